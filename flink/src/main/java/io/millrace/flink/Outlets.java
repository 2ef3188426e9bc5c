package io.millrace.flink;

import io.millrace.driver.Submission;
import io.millrace.executor.batch.Batch;
import io.millrace.executor.io.Parallel;
import io.millrace.executor.io.Sink;
import io.millrace.executor.snapshot.Frozen;
import io.millrace.executor.snapshot.Problem;
import io.millrace.plan.MillraceException;
import io.millrace.plan.Options;
import io.millrace.plan.Plan;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The sinks of a job's queries: each writes to its {@link Outlet}, or else sends its rows to the client. */
final class Outlets implements AutoCloseable {
    /** The queries' own. */
    final List<Problem> failures;

    private final Map<Integer, Outlet> byQuery = new HashMap<>();
    private final int queries;
    private final Consumer<Notice> notices;
    private final Queue<String> warnings = new ConcurrentLinkedQueue<>();
    private @Nullable RuntimeException writeFailure;
    private long rowsWritten;

    Outlets(
            Plan plan,
            List<Submission.Output> outputs,
            List<Outlet.Place> places,
            List<Problem> failures,
            Consumer<Notice> notices) {
        this.queries = outputs.size();
        this.failures = new CopyOnWriteArrayList<>(failures);
        this.notices = notices;
        failures.forEach(failure -> warnings.add("a query stays stopped, since it had failed: " + failure.message()));
        try {
            for (int query = 0; query < queries; query++) {
                Options target = outputs.get(query).target();
                if (target != null) {
                    byQuery.put(
                            query, Outlet.open(plan.queries().get(query), target, places.get(query), warnings::add));
                }
            }
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    List<Sink> sinks() {
        return IntStream.range(0, queries)
                .<Sink>mapToObj(query -> new QuerySink(query, byQuery.get(query)))
                .toList();
    }

    long rowsWritten() {
        return rowsWritten;
    }

    /**
     * Passes on the outlets' warnings, and throws any failure to write, which the executor would blame on the query.
     */
    void check() {
        Stream.generate(warnings::poll)
                .takeWhile(Objects::nonNull)
                .map(Notice.Warned::new)
                .forEach(notices);
        if (writeFailure != null) {
            throw writeFailure;
        }
    }

    long bytesKept() {
        return byQuery.values().stream().mapToLong(Outlet::bytesKept).sum();
    }

    boolean isFull() {
        return byQuery.values().stream().filter(Outlet::isFull).count() > 0;
    }

    List<Outlet.Place> save(long checkpoint) {
        return IntStream.range(0, queries)
                .mapToObj(byQuery::get)
                .map(outlet -> outlet == null ? Outlet.Place.NONE : outlet.save(checkpoint))
                .toList();
    }

    void commit(long checkpoint) {
        byQuery.values().forEach(outlet -> outlet.commit(checkpoint));
    }

    void flush() {
        byQuery.values().forEach(Outlet::flush);
    }

    @Override
    public void close() {
        byQuery.values().forEach(Outlet::close);
    }

    private final class QuerySink implements Sink {
        private final int query;
        private final @Nullable Outlet outlet;

        QuerySink(int query, @Nullable Outlet outlet) {
            this.query = query;
            this.outlet = outlet;
        }

        @Override
        public void accept(Batch rows, Parallel workers) {
            try {
                if (outlet == null) {
                    Frozen frozen = Frozen.of(rows);
                    frozen.blocks()
                            .forEach(block -> notices.accept(new Notice.Rows(query, frozen.with(List.of(block)))));
                } else if (writeFailure == null) {
                    outlet.write(rows);
                    rowsWritten += rows.size;
                }
            } catch (RuntimeException e) {
                writeFailure = e;
            }
        }

        @Override
        public void advance(long frontier) {
            if (outlet != null) {
                outlet.advance(frontier);
            }
        }

        @Override
        public void end() {
            advance(Long.MAX_VALUE);
            notices.accept(new Notice.Over(query, null));
        }

        @Override
        public void fail(MillraceException error) {
            failures.add(Problem.of(error));
            notices.accept(new Notice.Over(query, Problem.of(error)));
        }
    }
}
