package io.millrace.driver;

import io.millrace.catalog.Definition;
import io.millrace.executor.memory.MemoryLimit;
import io.millrace.plan.Feed;
import io.millrace.planner.Planner;
import io.millrace.planner.PlannerSettings;
import io.millrace.planner.expression.FunctionNames;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Streams, tables, views and the queries that run over them. It is safe for many threads, prints nothing, uses no CPU
 * while idle, and leaves no thread behind when closed. Once it is stopped, a call that waits or changes something
 * throws {@link CancellationException}.
 */
public final class Engine implements Service {
    private final Scheduler scheduler;
    private final Registry registry;
    private final @Nullable Storage storage;

    /** An empty engine whose queries run on {@code parallelism} workers. */
    public Engine(int parallelism) {
        this(parallelism, System::currentTimeMillis);
    }

    /** An empty engine whose {@code ARRIVAL} streams follow {@code clockMillis}. */
    public Engine(int parallelism, LongSupplier clockMillis) {
        this(parallelism, clockMillis, null);
    }

    /** An engine that must {@link #resume} before it is used. Without {@code storage} it lives in memory. */
    public Engine(int parallelism, LongSupplier clockMillis, @Nullable Storage storage) {
        this.scheduler = Scheduler.start(parallelism, clockMillis, storage != null);
        this.registry = new Registry(scheduler);
        this.storage = storage;
    }

    /** An engine that has {@linkplain #resume resumed}. */
    public static Engine open(int parallelism, @Nullable Storage storage, Listener listener) {
        Engine engine = new Engine(parallelism, System::currentTimeMillis, storage);
        engine.resume(listener);
        return engine;
    }

    @Override
    public void resume(Listener listener) {
        if (storage != null) {
            Recovery.run(scheduler, registry, storage, listener);
        }
    }

    /** Loads what the first statement will need. A program may call it on a spare thread while it starts. */
    public static void warmUp() {
        Planner.warmUp();
    }

    /** Sets how much its queries and tables may hold together, which is {@link MemoryLimit#DEFAULT_BYTES} at first. */
    public void limitMemory(long bytes) {
        scheduler.memory().limit().set(bytes);
    }

    @Override
    public Session session(Listener listener, PlannerSettings settings) {
        return new Session(registry, scheduler, listener, settings);
    }

    /** Every stream, table and view, in the order of their names. */
    public List<Definition> definitions() {
        return registry.locked(() -> registry.catalog().all());
    }

    @Override
    public List<FunctionNames.Entry> functions() {
        return registry.locked(() -> FunctionNames.with(registry.catalog().functions()));
    }

    @Override
    public List<Outline> outlines() {
        scheduler.admitCaller();
        return registry.outlines();
    }

    /** The pushed stream of a name, in any letter case, or an error that says why there is none. */
    public Feed pushedStream(String name) {
        return registry.pushedStream(name);
    }

    /** Looks at the standing queries without waiting for any statement. */
    public Inspector inspector() {
        return new Inspector(registry, scheduler);
    }

    /** False once it has been stopped, or has halted because its data directory cannot be written. */
    public boolean isRunning() {
        return scheduler.isRunning();
    }

    @Override
    public List<RunningQuery> standingQueries() {
        return registry.locked(registry::standingQueries);
    }

    @Override
    public @Nullable Backlog backlog(String stream) {
        scheduler.admitCaller();
        PushedStream pushed = registry.stream(stream);
        return pushed == null
                ? null
                : scheduler.call(() -> scheduler.inputEnds().backlog(pushed));
    }

    @Override
    public Totals totals() {
        return scheduler.totals();
    }

    @Override
    public void stop() {
        scheduler.stop();
    }

    @Override
    public void close() {
        scheduler.close();
        scheduler.checkNotHalted();
    }

    Registry registry() {
        return registry;
    }
}
