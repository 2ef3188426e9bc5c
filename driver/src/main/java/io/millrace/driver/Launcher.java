package io.millrace.driver;

import static java.util.Objects.requireNonNull;

import io.millrace.connectors.file.OutputFile;
import io.millrace.connectors.output.Layout;
import io.millrace.executor.batch.Batch;
import io.millrace.executor.io.Parallel;
import io.millrace.executor.snapshot.JobState;
import io.millrace.parser.ast.Statement;
import io.millrace.plan.Feed;
import io.millrace.plan.Field;
import io.millrace.plan.MillraceException;
import io.millrace.plan.Operation;
import io.millrace.plan.Plan;
import io.millrace.plan.Position;
import io.millrace.plan.TimeKind;
import io.millrace.plan.Type;
import io.millrace.planner.Planner;
import io.millrace.planner.PreparedQuery;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Starts the queries of one session's statements. Its callers hold the statement lock. */
final class Launcher {
    /** A look-up in the store needs no more. It takes them at once, rather than in turns with the view's own query. */
    private static final int LOOK_UP_STEPS = 10;

    private final Registry registry;
    private final Scheduler scheduler;
    private final Listener listener;

    Launcher(Registry registry, Scheduler scheduler, Listener listener) {
        this.registry = registry;
        this.scheduler = scheduler;
        this.listener = listener;
    }

    /**
     * Starts queries as one job, in place of any with the same names. The listener hears of those with no target.
     *
     * @param held whether the job waits to be released
     */
    RunningJob start(Planner planner, List<Request> requests, boolean held) {
        return start(planner, requests, held, listener::started, null);
    }

    /** Starts a query that goes on from the one with its name. */
    RunningJob replace(Planner planner, Request request, Replacement replacement) {
        return start(planner, List.of(request), false, listener::started, replacement);
    }

    /** Refuses a query that a statement would wait for in vain. */
    void requireFinite(PreparedQuery query, String statement, Position position, String hint) {
        Optional<Feed> endless =
                network(List.of()).endlessStream(Request.of(query, position).wiring());
        if (endless.isPresent()) {
            throw Failures.invalid(
                    statement + " would never end, because it reads the "
                            + (endless.get().isPushed() ? "pushed" : "live") + " stream "
                            + endless.get().name(),
                    position,
                    hint);
        }
    }

    /** Runs a finite query to its end, and throws its failure. Its rows are added to {@code kept}, if there is one. */
    RunningJob run(Planner planner, Request request, @Nullable Batch kept) {
        RunningJob job = start(planner, List.of(request), false, query -> query.subscribe(new Rows(kept)), null);
        RunningQuery query = job.queries().get(0);
        RunningQuery.State outcome = query.awaitOrCancel();
        if (outcome == RunningQuery.State.FAILED) {
            throw requireNonNull(query.failure());
        }
        if (outcome == RunningQuery.State.CANCELLED) {
            scheduler.checkNotHalted();
            throw new CancellationException("the engine has stopped");
        }
        return job;
    }

    /**
     * A foreground query that gives a standing one's relation if it has one, repeats its rows from now on, and is over
     * when that is.
     */
    RunningQuery subscribe(Statement.Subscribe statement) {
        RunningQuery source = registry.resolveQuery(statement.query());
        RunningJob job =
                requireNonNull(registry.standing(requireNonNull(source.name()))).job();
        Layout layout = source.layout();
        RunningQuery relay = new RunningQuery(
                new Layout(layout.fields(), layout.time(), layout.changes(), null),
                source.isOrdered(),
                statement.position(),
                Wiring.none(statement.position()),
                true,
                scheduler::wake);
        scheduler.perform(() -> {
            Batch first = layout.changes() ? presentRows(source, job) : null;
            if (layout.changes() && first == null && source.state() != RunningQuery.State.FAILED) {
                relay.beginMidway();
                listener.warn(new Warning(
                        "the present rows of " + source.name() + " are not kept, so only later changes follow",
                        statement.query().position(),
                        "a materialized view keeps its rows"));
            }
            listener.started(relay);
            scheduler.residents().addRelay(relay);
            Relay.connect(source, relay, first, scheduler.workers());
        });
        return relay;
    }

    private @Nullable Batch presentRows(RunningQuery source, RunningJob job) {
        Feed target = source.wiring().target();
        Table owned = target != null && source.wiring().ownsTable() ? registry.table(target.name()) : null;
        PresentRows present = job.presentRows(source);
        return present == null ? null : present.asChanges(owned);
    }

    /** Gives ready rows of text as a query's result. Empty text is NULL. */
    RunningQuery list(List<String> columns, List<List<String>> rows, Position position) {
        List<Field> fields =
                columns.stream().map(name -> new Field(name, Type.VARCHAR)).toList();
        return listValues(
                fields,
                rows.stream()
                        .map(row -> row.stream()
                                .<@Nullable Object>map(text -> text.isEmpty() ? null : text)
                                .toList())
                        .toList(),
                position);
    }

    /** Gives ready rows as a query's result. */
    RunningQuery listValues(List<Field> fields, List<List<@Nullable Object>> rows, Position position) {
        Batch batch = new Batch(Field.types(fields), false, false);
        for (List<@Nullable Object> values : rows) {
            int row = batch.add(TimeKind.BEGINNING, 1);
            for (int c = 0; c < values.size(); c++) {
                batch.columns[c].set(row, values.get(c));
            }
        }
        RunningQuery query = new RunningQuery(
                new Layout(fields, null, false, null), true, position, Wiring.none(position), false, () -> {});
        scheduler.perform(() -> {
            listener.started(query);
            try {
                query.sink().accept(batch, scheduler.workers());
                query.sink().end();
            } catch (RuntimeException e) {
                query.fail(Failures.explain(e));
            }
        });
        return query;
    }

    private RunningJob start(
            Planner planner,
            List<Request> requests,
            boolean held,
            Consumer<RunningQuery> announce,
            @Nullable Replacement replacement) {
        List<RunningQuery> replaced = requests.stream()
                .map(request -> request.query().name())
                .map(name -> name == null ? null : registry.standing(name))
                .filter(Objects::nonNull)
                .map(Registry.Standing::query)
                .toList();
        Network network = network(replaced);
        requests.forEach(request -> network.add(request.wiring()));
        Plan plan = planner.plan(requests.stream().map(Request::query).toList(), registry.storedViews());
        List<RunningQuery> queries = new ArrayList<>();

        for (int i = 0; i < requests.size(); i++) {
            Wiring wiring = requests.get(i).wiring();
            Plan.Query output = plan.queries().get(i);
            boolean isEndless = network.pushedStream(wiring).isPresent();
            queries.add(new RunningQuery(
                    Layout.of(output), output.ordered(), wiring.position(), wiring, isEndless, scheduler::wake));
            for (Feed feed : wiring.feeds()) {
                if (feed.isPushed() && !feed.isStream()) {
                    warnIfStale(feed.name(), wiring.position());
                }
            }
        }
        return scheduler.call(() -> {
            if (requests.stream()
                    .flatMap(request -> request.wiring().feeds().stream())
                    .anyMatch(feed -> !feed.isStream())) {
                scheduler.settle();
            }
            boolean readsStore =
                    plan.nodes().stream().anyMatch(node -> node.operation() instanceof Operation.StoreScan);
            if (readsStore) {
                // A view's query may have delivered only part of an instant.
                scheduler.drain();
            }
            JobState state = replacement == null ? null : replacement.takeOver(plan);
            RunningJob job = registry.job(plan, queries, listener, state);
            Map<OutputFile, Long> lengths = queries.stream()
                    .flatMap(query -> Stream.ofNullable(query.wiring().file()))
                    .filter(file -> !file.overwrites())
                    .collect(Collectors.toMap(file -> file, OutputFile::length));
            job.setHeld(held);
            job.setStarting(true);
            scheduler.jobs().add(job);
            try {
                scheduler.targets().introduce(job);
                // That may fail, so nothing is dropped before it but what still writes the same file.
                openFiles(queries, file -> !isWritten(file, replaced));
                if (replacement == null) {
                    replaced.forEach(registry::drop);
                } else {
                    replacement.dropOld();
                }
                openFiles(queries, file -> isWritten(file, replaced));
                connect(queries, announce, replacement != null && replacement.keepsTable());
                Growth.warn(plan, requests, listener);
            } catch (RuntimeException e) {
                job.abandon();
                lengths.forEach(scheduler.journal()::revert);
                throw e;
            } finally {
                job.setStarting(false);
                scheduler.catchUp();
            }
            for (int step = 0; readsStore && step < LOOK_UP_STEPS && job.isRunnable(); step++) {
                job.step();
            }
            return job;
        });
    }

    private void openFiles(List<RunningQuery> queries, Predicate<OutputFile> chosen) {
        for (RunningQuery query : queries) {
            OutputFile file = query.wiring().file();
            if (file != null && chosen.test(file)) {
                scheduler.journal().open(query, file, listener);
            }
        }
    }

    private static boolean isWritten(OutputFile file, List<RunningQuery> queries) {
        return queries.stream()
                .map(query -> query.wiring().file())
                .anyMatch(other -> other != null && file.isSameAs(other));
    }

    private void connect(List<RunningQuery> queries, Consumer<RunningQuery> announce, boolean keepsTable) {
        for (RunningQuery query : queries) {
            Feed target = query.wiring().target();
            if (target != null && target.isStream()) {
                scheduler.targets().addWriter(query, requireNonNull(registry.stream(target.name())), listener);
            } else if (target != null) {
                scheduler
                        .targets()
                        .addWriter(query, requireNonNull(registry.table(target.name())), listener, keepsTable);
            } else if (query.wiring().export() != null) {
                scheduler.deliveries().open(query, query.wiring().export(), listener, keepsTable);
            } else if (!query.wiring().hasTarget()) {
                announce.accept(query);
            }
        }
    }

    private Network network(List<RunningQuery> replaced) {
        return new Network(registry.queries().stream()
                .filter(query -> query.state() == RunningQuery.State.RUNNING && !replaced.contains(query))
                .map(RunningQuery::wiring));
    }

    private void warnIfStale(String table, Position position) {
        Registry.Standing writer = registry.isMaterializedView(table) ? registry.standing(table) : null;
        if (writer != null && writer.query().state() == RunningQuery.State.FAILED) {
            scheduler.perform(() -> listener.warn(new Warning(
                    table + " is out of date, because its query has failed", position, "SHOW QUERIES says why")));
        }
    }

    /** Takes only the rows; the outcome is read from the query. */
    private record Rows(@Nullable Batch kept) implements Subscriber {
        @Override
        public void accept(Batch rows, Parallel workers) {
            if (kept != null) {
                kept.append(rows, 0, rows.size);
            }
        }

        @Override
        public long pendingBytes() {
            return kept == null ? 0 : kept.bytes();
        }

        @Override
        public void end() {}

        @Override
        public void fail(MillraceException error) {}

        @Override
        public void cancelled() {}
    }
}
