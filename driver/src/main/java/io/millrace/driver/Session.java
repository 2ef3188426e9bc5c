package io.millrace.driver;

import static java.util.Objects.requireNonNull;

import io.millrace.connectors.Connectors;
import io.millrace.connectors.output.Layout;
import io.millrace.executor.batch.Batch;
import io.millrace.executor.batch.Columns;
import io.millrace.executor.memory.MemoryLimit;
import io.millrace.parser.Parser;
import io.millrace.parser.ast.Statement;
import io.millrace.plan.Field;
import io.millrace.plan.MillraceException;
import io.millrace.planner.Planner;
import io.millrace.planner.PlannerSettings;
import io.millrace.planner.PreparedQuery;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A conversation with an engine in this process. */
public final class Session implements Conversation {
    /** The settings for rows that people read, which come in the same order on any number of workers. */
    public static final PlannerSettings PRINTING = new PlannerSettings(true, true, true);

    private final Registry registry;
    private final Scheduler scheduler;
    private final Listener listener;
    private final Launcher launcher;
    private final AtomicReference<PlannerSettings> settings;

    Session(Registry registry, Scheduler scheduler, Listener listener, PlannerSettings settings) {
        this(registry, scheduler, listener, new AtomicReference<>(settings));
    }

    private Session(
            Registry registry, Scheduler scheduler, Listener listener, AtomicReference<PlannerSettings> settings) {
        this.registry = registry;
        this.scheduler = scheduler;
        this.listener = listener;
        this.launcher = new Launcher(registry, scheduler, listener);
        this.settings = settings;
    }

    @Override
    public Session heardBy(Listener other) {
        return new Session(registry, scheduler, other, settings);
    }

    @Override
    public Layout layout(Statement.Select select) {
        return placed(
                select,
                () -> registry.locked(() -> {
                    PreparedQuery query = planner().prepare(select.query(), null, false);
                    return new Layout(query.fields(), query.time(), query.changes(), null);
                }));
    }

    @Override
    public List<Field> markedColumns(Statement.Insert insert) {
        return placed(insert, () -> registry.locked(() -> modifications().markedColumns(insert)));
    }

    @Override
    public Result insertEach(Statement.Insert insert, Batch parameters) {
        return placed(
                insert, () -> acknowledged(registry.locked(() -> modifications().insertEach(insert, parameters))));
    }

    @Override
    public Result execute(Statement statement) {
        if (statement instanceof Statement.Create create) {
            create(List.of(create), false);
            return new Result.Done();
        }
        return placed(statement, () -> {
            if (statement instanceof Statement.Select select) {
                return new Result.Rows(select(select));
            }
            return acknowledged(registry.locked(() -> dispatch(statement)));
        });
    }

    @Override
    public Result executeUpTo(List<Statement> statements) {
        List<Result> results = new ArrayList<>();
        startAll(statements, results::add);
        boolean endsWithCreate = statements.get(statements.size() - 1) instanceof Statement.Create;
        return endsWithCreate ? new Result.Done() : results.get(results.size() - 1);
    }

    @Override
    public boolean executeAll(List<Statement> statements) {
        return new ScriptRun(this, scheduler).run(statements, true, result -> {});
    }

    /**
     * As {@link #executeAll}, but waits for no query.
     *
     * @param each is told the result of each statement but {@code CREATE}, and may end the run by throwing
     */
    public void startAll(List<Statement> statements, Consumer<Result> each) {
        new ScriptRun(this, scheduler).run(statements, false, each);
    }

    @Override
    public void runScript(List<Statement> statements) {
        if (!executeAll(statements)) {
            return;
        }
        if (scheduler.isDurable()) {
            scheduler.inputEnds().awaitSources();
        } else {
            endInput();
        }
    }

    /** What {@code SET} has made of its settings. */
    public PlannerSettings settings() {
        return requireNonNull(settings.get());
    }

    /** Ends the pushed input of every query, and waits for its last rows. */
    public void endInput() {
        if (scheduler.isDurable()) {
            // No checkpoint is taken during the change, so files are read before it.
            scheduler.perform(() -> scheduler.awaitIdle(RunningJob::isStanding));
            changing(() -> done(scheduler.inputEnds()::endInput));
        } else {
            scheduler.inputEnds().endInput();
        }
    }

    /**
     * Feeds a pushed stream, with no parsing or planning and without waiting for other statements. In a data directory
     * the rows are safe when it returns.
     *
     * @param rows an unweighted, sequenced batch of the stream's columns; the engine overwrites its instants and
     *     sequence, and keeps nothing of it
     * @param place the words by which an error names a row
     */
    public void append(String stream, Batch rows, IntFunction<String> place) {
        offer(stream, rows, place);
        acknowledge();
    }

    /** As {@link #append}, but the rows are safe only after the next {@link #acknowledge}. */
    public void offer(String stream, Batch rows, IntFunction<String> place) {
        PushedStream target = pushed(stream);
        if (target == null
                || !Columns.types(rows.columns).equals(Field.types(target.feed().fields()))) {
            throw new MillraceException(
                    MillraceException.Kind.INVALID,
                    "there is no pushed stream \"" + stream + "\" with the columns " + Columns.types(rows.columns));
        }
        scheduler.perform(() -> scheduler.feeder().pushOrWarn(target, rows, place, listener, null));
    }

    /** Waits until all that has been pushed would survive a crash. */
    public void acknowledge() {
        scheduler.journal().acknowledge();
    }

    /** As {@code HEARTBEAT}, with no parsing and without waiting for other statements. */
    public void heartbeat(String stream, long instant) {
        PushedStream target = pushed(stream);
        if (target == null) {
            throw new MillraceException(MillraceException.Kind.INVALID, "there is no pushed stream \"" + stream + "\"");
        }
        scheduler.perform(() -> scheduler.feeder().heartbeat(target, instant));
        acknowledge();
    }

    /** Waits until queries have taken in all that was pushed, except those whose other streams may go on for long. */
    public void awaitPushedRows() {
        scheduler.admitCaller();
        scheduler.perform(() -> scheduler.awaitIdle(job -> job.streams().areItsOnlyStreams()));
    }

    /** Waits for the statement that is creating the stream, if its checkpoint is yet to be written. */
    private @Nullable PushedStream pushed(String name) {
        scheduler.admitCaller();
        PushedStream stream = registry.stream(name);
        return stream == null || scheduler.journal().knows(stream)
                ? stream
                : registry.locked(() -> registry.stream(name));
    }

    private Result acknowledged(Result result) {
        acknowledge();
        return result;
    }

    private <T> T changing(Supplier<T> action) {
        return registry.locked(() -> scheduler.journal().change(action));
    }

    /** Returns the jobs that it started and left held. */
    List<RunningJob> create(List<Statement.Create> group, boolean holds) {
        if (group.isEmpty()) {
            return List.of();
        }
        return changing(() -> {
            Declarations declarations = new Declarations(registry, scheduler, launcher, planner(), listener);
            try {
                for (Statement.Create statement : group) {
                    placed(statement, () -> done(() -> declarations.create(statement)));
                }
                return placed(group.get(group.size() - 1), () -> declarations.startQueries(holds));
            } catch (MillraceException e) {
                declarations.abandonQueries();
                throw e;
            }
        });
    }

    /** A one-time query is checked before it waits, so that a mistake shows at once, and waits without the lock. */
    private RunningQuery select(Statement.Select statement) {
        awaitDatabases(statement);
        while (true) {
            Optional<RunningQuery> started = registry.locked(() -> {
                Planner planner = planner();
                PreparedQuery query = planner.prepare(statement.query(), null, false);
                if (query.time() == null && scheduler.call(() -> scheduler.isBusy(RunningJob::isStanding))) {
                    return Optional.empty();
                }
                Request request = Request.of(query, statement.position());
                return Optional.of(launcher.start(planner, List.of(request), false)
                        .queries()
                        .get(0));
            });
            if (started.isPresent()) {
                return started.get();
            }
            scheduler.perform(() -> scheduler.awaitIdle(RunningJob::isStanding));
        }
    }

    /** A one-time query of a database's table sees what standing queries have written to it. */
    private void awaitDatabases(Statement.Select statement) {
        if (scheduler.deliveries().isEmpty()) {
            return;
        }
        PreparedQuery query = registry.locked(() -> planner().prepare(statement.query(), null, false));
        if (query.time() == null
                && query.feeds().stream()
                        .anyMatch(feed -> feed.options() != null
                                && feed.options().find("table").isPresent())) {
            scheduler.perform(() -> scheduler.awaitIdle(RunningJob::isStanding));
            scheduler.deliveries().settle();
        }
    }

    private Result dispatch(Statement statement) {
        Planner planner = planner();
        Modifications modifications = modifications();
        Listings listings = new Listings(registry, scheduler, launcher, planner);
        if (statement instanceof Statement.Insert insert) {
            return modifications.insert(insert);
        } else if (statement instanceof Statement.Update update) {
            return modifications.update(update);
        } else if (statement instanceof Statement.Delete delete) {
            return modifications.delete(delete);
        } else if (statement instanceof Statement.Heartbeat heartbeat) {
            return modifications.heartbeat(heartbeat);
        } else if (statement instanceof Statement.Punctuate punctuate) {
            return modifications.punctuate(punctuate);
        } else if (statement instanceof Statement.Drop drop) {
            return changing(() -> done(() -> new Removals(registry, planner).drop(drop)));
        } else if (statement instanceof Statement.SetOption set
                && set.option().name().equals("checkpoint_interval")) {
            long millis = Parser.millis(set.option().value(), set.option().valuePosition());
            return changing(() -> done(() -> scheduler.journal().setInterval(millis)));
        } else if (statement instanceof Statement.SetOption set
                && set.option().name().equals("memory")) {
            return done(() -> scheduler
                    .memory()
                    .limit()
                    .set(MemoryLimit.parse(set.option().value())));
        } else if (statement instanceof Statement.SetOption set) {
            return done(() -> settings.updateAndGet(old -> SessionSettings.with(old, set.option())));
        } else if (statement instanceof Statement.Show show) {
            return new Result.Rows(listings.show(show));
        } else if (statement instanceof Statement.Describe describe) {
            return new Result.Rows(listings.describe(describe));
        } else if (statement instanceof Statement.Explain explain) {
            return new Result.Rows(listings.explain(explain.query(), explain.analyze(), explain.position()));
        } else if (statement instanceof Statement.ExplainNamed explain) {
            return new Result.Rows(listings.explain(explain));
        }
        return new Result.Rows(launcher.subscribe((Statement.Subscribe) statement));
    }

    private Modifications modifications() {
        return new Modifications(registry, scheduler, launcher, planner(), listener);
    }

    private Planner planner() {
        return new Planner(registry.catalog(), settings(), Connectors::columns);
    }

    private static Result done(Runnable action) {
        action.run();
        return new Result.Done();
    }

    /** Whatever goes wrong becomes an error with a place, the statement's if it has none of its own. */
    private <T> T placed(Statement statement, Supplier<T> action) {
        scheduler.admitCaller();
        try {
            return action.get();
        } catch (CancellationException e) {
            throw e;
        } catch (RuntimeException | Error problem) {
            throw Failures.explain(problem).at(statement.position());
        }
    }
}
