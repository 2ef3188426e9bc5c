package io.millrace.driver;

import io.millrace.executor.batch.Batch;
import io.millrace.executor.io.Sink;
import io.millrace.executor.memory.MemoryLimit;
import io.millrace.executor.runtime.Footprint;
import io.millrace.executor.runtime.Job;
import io.millrace.executor.runtime.Workers;
import io.millrace.executor.snapshot.JobState;
import io.millrace.plan.MillraceException;
import io.millrace.plan.Plan;
import io.millrace.plan.Punctuation;
import io.millrace.plan.TimeKind;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** A job with its queries and the pushed streams and tables that it reads. Guarded by the round lock. */
final class RunningJob {
    private final Plan plan;
    private final List<RunningQuery> queries;
    private final Map<String, Table> tables;
    private final JobFigures figures;
    private final JobStreams pushed;
    private final BitSet detached = new BitSet();

    /** Null once every query is over, which frees their state. */
    private @Nullable Job job;

    private @Nullable Throwable crashCause;
    private boolean busy = true;

    /** Whether sources whose rows come when they come have given it work. No statement waits for that. */
    private boolean flowing;

    private int waiters;
    private long steps;

    /** Whether it has been given input and has no stream to read from a file, so that it will soon be idle. */
    private boolean followsInput;

    private volatile boolean held;

    /** While its queries have yet to get their readers, it must give no rows. */
    private boolean isStarting;

    private RunningJob(Plan plan, List<RunningQuery> queries, Set<PushedStream> streams, Map<String, Table> tables) {
        this.plan = plan;
        this.queries = queries;
        this.figures = new JobFigures(plan, queries, streams, () -> job);
        this.pushed = new JobStreams(plan, queries, streams, () -> job);
        this.tables = tables;
    }

    /** @param state what it goes on from; null if it starts afresh */
    RunningJob(
            Plan plan,
            List<RunningQuery> queries,
            List<Sink> sinks,
            Set<PushedStream> streams,
            Map<String, Table> tables,
            Workers workers,
            MemoryLimit memory,
            Listener listener,
            LongSupplier clockMillis,
            Runnable wakeEngine,
            @Nullable JobState state) {
        this(plan, queries, streams, tables);
        this.job = new Job(
                plan, sinks, workers, new JobEnvironment(tables, memory, listener, clockMillis, wakeEngine), state);
    }

    /** A job that had nothing left to do before a restart. */
    static RunningJob over(Plan plan, List<RunningQuery> queries) {
        return new RunningJob(plan, queries, Set.of(), Map.of());
    }

    Plan plan() {
        return plan;
    }

    /** Runs a round that reads no source, and returns whether there was anything to do. */
    boolean drain() {
        if (job == null || !(busy || flowing)) {
            return false;
        }
        AtomicBoolean stepped = new AtomicBoolean(true);
        apply(running -> stepped.set(running.drain()));
        return stepped.get();
    }

    /** The state of a job that is drained; null if it is over. */
    @Nullable
    JobState snapshot() {
        return job == null ? null : job.snapshot();
    }

    /** A number that grows whenever its state may have changed. */
    long steps() {
        return steps;
    }

    List<RunningQuery> queries() {
        return queries;
    }

    JobStreams streams() {
        return pushed;
    }

    JobFigures figures() {
        return figures;
    }

    boolean isStanding() {
        return queries.get(0).name() != null;
    }

    /** Whether it must be told of the table's changes. A one-time query has its copy. */
    boolean follows(Table table) {
        return tables.containsValue(table)
                && (isStanding() || queries.get(0).layout().time() != null);
    }

    boolean isOver() {
        return job == null;
    }

    /** Whether it has not yet taken in all that it has been given, or a pipe to its end. */
    boolean isBusy() {
        return job != null && (busy || job.readsPipe());
    }

    /** Whether more rows may come from a live source or a replay. */
    boolean waitsForSource() {
        return job != null && job.waitsForSource();
    }

    /** How long its sources will give it nothing to do, unless they wake the engine. */
    long restMillis() {
        return job == null || busy || flowing || !job.waitsForSource() ? TimeKind.NEVER : job.restMillis();
    }

    /** Notices that its sources have something to do. */
    void poll() {
        flowing |= restMillis() == 0;
    }

    /** Makes the next catching up leave it at rest, so that the tables that it writes hold whole instants. */
    void settle() {
        if (flowing && !busy) {
            give(running -> {});
        }
    }

    /** Whether it should have a turn. A full subscriber must not keep a statement waiting for ever. */
    boolean isRunnable() {
        return job != null
                && (busy || flowing)
                && queries.stream().noneMatch(RunningQuery::isBehind)
                && (waiters > 0 || (!held && queries.stream().noneMatch(RunningQuery::isFull)));
    }

    /** Whether a few steps will take it through what it has just been given. */
    boolean isCatchingUp() {
        return job != null && busy && followsInput && !isStarting;
    }

    /** Keeps a new job from starting, so that queries that read its output can begin with it. Needs no lock. */
    void setHeld(boolean held) {
        this.held = held;
    }

    void setStarting(boolean isStarting) {
        this.isStarting = isStarting;
    }

    boolean isAwaitedAndIdle() {
        return waiters > 0 && !isBusy();
    }

    void addWaiters(int count) {
        waiters += count;
    }

    void step() {
        apply(running -> {
            boolean worked = busy ? running.stepWithoutWaiting() : running.step();
            boolean waits = running.waitsForSource();
            flowing = waits && (worked || busy);
            busy = worked && (busy || !waits);
            steps += worked ? 1 : 0;
        });
    }

    void push(PushedStream stream, Batch rows) {
        give(running -> running.push(stream.name(), rows, stream.progress()));
    }

    void punctuate(PushedStream stream, Punctuation punctuation) {
        give(running -> running.punctuate(stream.name(), punctuation));
    }

    void changeTable(Table table, Batch changes) {
        give(running -> running.changeTable(table.name(), changes));
    }

    void writeTable(Table table, Batch changes, long frontier) {
        give(running -> running.writeTable(table.name(), changes, frontier));
    }

    void endInput(PushedStream stream) {
        give(running -> running.endInput(stream.name()));
    }

    List<Backlog.Wait> waits() {
        return busy ? List.of() : pushed.waits();
    }

    /** Detaches the queries that have asked to be cancelled. */
    void applyCancellations() {
        for (int i = 0; i < queries.size(); i++) {
            if (queries.get(i).isUnwanted() && !detached.get(i)) {
                detached.set(i);
                steps++;
                int index = i;
                apply(running -> {
                    queries.get(index).finish(RunningQuery.State.CANCELLED, null);
                    running.cancel(index);
                });
            }
        }
    }

    /** Fails all its queries. Their state goes first, since the heap may be full. */
    void crash(Throwable problem) {
        crashCause = crashCause == null ? problem : crashCause;
        try {
            release();
            reportCrash();
        } catch (OutOfMemoryError again) {
            // The state is unreachable now, and the report is repeated before the job is forgotten.
        }
    }

    /** Tells the queries that have not yet heard of a crash. */
    void reportCrash() {
        if (crashCause != null) {
            MillraceException error = Failures.explain(crashCause);
            for (RunningQuery query : queries) {
                query.fail(error);
            }
        }
    }

    /** Ends the job where it stands. */
    void abandon() {
        figures.keepStatistics();
        release();
        queries.forEach(query -> query.finish(RunningQuery.State.CANCELLED, null));
    }

    /** Null if the query has failed or was cancelled, or had ended before a restart. */
    @Nullable
    PresentRows presentRows(RunningQuery query) {
        int index = queries.indexOf(query);
        return job == null || query.state() != RunningQuery.State.RUNNING
                ? query.lastRows()
                : new PresentRows(job.frontier(index), job.presentRows(index));
    }

    /** Null once it is over. */
    @Nullable
    Footprint footprint() {
        return job == null ? null : job.footprint();
    }

    Totals totals() {
        return figures.totals(isBusy() || flowing);
    }

    private boolean readsFileStream() {
        return queries.stream()
                .flatMap(query -> query.wiring().feeds().stream())
                .anyMatch(feed -> feed.isStream() && !feed.isPushed());
    }

    private void give(Consumer<Job> input) {
        steps++;
        followsInput = followsInput || !busy || !readsFileStream();
        busy = true;
        apply(input);
    }

    /** A job hands a query's own failure to its sink. Whatever it throws instead leaves it unfit to go on. */
    private void apply(Consumer<Job> action) {
        try {
            if (job != null) {
                action.accept(job);
            }
            if (job != null && job.isFinished()) {
                figures.keepStatistics();
                figures.keepStatuses();
                release();
            }
        } catch (RuntimeException | Error problem) {
            crash(problem);
        }
    }

    private void release() {
        steps++;
        Job released = job;
        job = null;
        if (released != null) {
            released.close();
        }
    }
}
