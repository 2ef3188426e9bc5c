package io.millrace.jdbc;

import io.millrace.plan.Expr.Literal;
import java.sql.BatchUpdateException;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement's side of the engine: its limits, and its latest run. Any thread may cancel or close it. */
final class Execution {
    private final Client client;
    private volatile @Nullable Run latest;
    private volatile boolean closed;
    private int timeoutSeconds;

    Execution(Client client) {
        this.client = client;
    }

    /** What a command gave: rows, or else how many it changed. */
    record Outcome(@Nullable Rows rows, long count) {}

    /** Returns as soon as a query has started. {@code maxRows} has no effect unless it is positive. */
    Outcome execute(Command command, List<Literal> parameters, long maxRows) throws SQLException {
        Run run = begin();
        return run.perform(
                timeoutSeconds,
                () -> command.isQuery()
                        ? new Outcome(new Rows(run, run.query(command, parameters), maxRows), -1)
                        : new Outcome(null, run.update(command, parameters)));
    }

    /** Runs each text up to the first that fails. */
    long[] executeAll(List<String> texts) throws SQLException {
        return executeBatch((run, counts) -> {
            for (String text : texts) {
                counts.add(run.update(client.parse(text).require(false), List.of()));
            }
            return Work.toArray(counts);
        });
    }

    long[] executeBatch(Work batch) throws SQLException {
        Run run = begin();
        List<Long> counts = new ArrayList<>();
        try {
            return run.perform(timeoutSeconds, () -> batch.run(run, counts));
        } catch (SQLException e) {
            throw new BatchUpdateException(e.getMessage(), e.getSQLState(), 0, Work.toArray(counts), e);
        }
    }

    /** A batch. */
    interface Work {
        /**
         * Returns a count for each of its parts. If it throws, {@code counts} has those of the parts that took effect.
         */
        long[] run(Run run, List<Long> counts) throws SQLException;

        static long[] toArray(List<Long> counts) {
            return counts.stream().mapToLong(Long::longValue).toArray();
        }
    }

    Client client() {
        return client;
    }

    int timeoutSeconds() throws SQLException {
        checkOpen();
        return timeoutSeconds;
    }

    void setTimeoutSeconds(int seconds) throws SQLException {
        checkOpen();
        if (seconds < 0) {
            throw SqlState.OUT_OF_RANGE.error("a timeout cannot be negative");
        }
        timeoutSeconds = seconds;
    }

    @Nullable
    SQLWarning warnings() throws SQLException {
        checkOpen();
        Run run = latest;
        return run == null ? null : run.warnings().chain();
    }

    void clearWarnings() throws SQLException {
        checkOpen();
        Run run = latest;
        if (run != null) {
            run.warnings().clear();
        }
    }

    void cancel() throws SQLException {
        checkOpen();
        Run run = latest;
        if (run != null) {
            run.cancel();
        }
    }

    boolean isClosed() {
        return closed || client.isClosed();
    }

    boolean holdsRows() {
        Run run = latest;
        return run != null && run.holdsRows();
    }

    void checkOpen() throws SQLException {
        client.checkOpen();
        if (closed) {
            throw SqlState.STATEMENT_CLOSED.error("the statement is closed");
        }
    }

    synchronized void close() {
        closed = true;
        closeLatest();
    }

    private synchronized Run begin() throws SQLException {
        checkOpen();
        closeLatest();
        Run run = new Run(client);
        latest = run;
        return run;
    }

    private void closeLatest() {
        Run run = latest;
        if (run != null) {
            run.close();
        }
    }
}
