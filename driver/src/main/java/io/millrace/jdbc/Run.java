package io.millrace.jdbc;

import static java.util.Objects.requireNonNull;

import io.millrace.driver.Conversation;
import io.millrace.driver.Listener;
import io.millrace.driver.Result;
import io.millrace.driver.RowBuffer;
import io.millrace.driver.RunningQuery;
import io.millrace.driver.Subscriber;
import io.millrace.driver.Warning;
import io.millrace.executor.batch.Batch;
import io.millrace.parser.ast.Statement;
import io.millrace.plan.Expr.Literal;
import io.millrace.plan.Field;
import io.millrace.plan.MillraceException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One execution of a statement, from the call until its rows are closed. Any thread may stop it: that interrupts the
 * call if it is still waiting in the engine, and ends the query.
 */
final class Run implements Listener {
    private final Client client;
    private final Conversation session;
    private final Warnings warnings = new Warnings();
    private volatile @Nullable Supplier<SQLException> stopped;
    private volatile boolean closed;
    private volatile boolean wantsRows;
    private volatile boolean justWarned;
    private volatile boolean holdsRows;

    // Guarded by this.
    private @Nullable Thread caller;
    private boolean interruptedCaller;
    private @Nullable RowBuffer rows;
    private @Nullable Future<?> deadline;

    Run(Client client) {
        this.client = client;
        this.session = client.session().heardBy(this);
    }

    /** What a statement does in the engine. */
    interface Work<T> {
        T perform() throws SQLException;
    }

    /** Does the work on this thread. The timeout, if not 0, also covers the reading of any rows. */
    <T> T perform(int timeoutSeconds, Work<T> work) throws SQLException {
        synchronized (this) {
            checkRunning();
            caller = Thread.currentThread();
            if (timeoutSeconds > 0) {
                deadline = client.database().after(timeoutSeconds, () -> expire(timeoutSeconds));
            }
        }
        try {
            return work.perform();
        } finally {
            leave();
        }
    }

    /** Runs a command that gives no rows, and returns how many its last statement changed. */
    long update(Command command, List<Literal> parameters) throws SQLException {
        List<Field> columns = parameters.isEmpty() ? List.of() : command.markedColumns(client);
        if (!columns.isEmpty()) {
            ParameterBatch row = new ParameterBatch.OfColumns(command, columns);
            row.add(parameters);
            return row.run(this, new ArrayList<>())[0];
        }
        return execute(command, parameters) instanceof Result.Changed changed ? changed.rows() : 0;
    }

    RowBuffer query(Command command, List<Literal> parameters) throws SQLException {
        execute(command, parameters);
        synchronized (this) {
            return requireNonNull(rows);
        }
    }

    void insertEach(Statement.Insert insert, Batch parameters) throws SQLException {
        try {
            call(() -> session.insertEach(insert, parameters));
        } catch (MillraceException e) {
            throw SqlState.translate(e);
        }
        client.noteChange();
    }

    Client client() {
        return client;
    }

    Warnings warnings() {
        return warnings;
    }

    /** Throws the reason, if the run was stopped. */
    void checkRunning() throws SQLException {
        Supplier<SQLException> reason = stopped;
        if (reason != null) {
            throw reason.get();
        }
    }

    boolean isClosed() {
        return closed;
    }

    /** Whether it has a result that is neither closed nor read to its end. */
    boolean holdsRows() {
        return holdsRows;
    }

    void cancel() {
        stop(() -> SqlState.CANCELLED.error("the statement was cancelled"));
    }

    void close() {
        closed = true;
        stop(this::whyClosed);
    }

    SQLException whyClosed() {
        if (client.isClosed()) {
            return SqlState.connectionClosed();
        }
        return wantsRows
                ? SqlState.NO_CURRENT_ROW.error("the result set is closed")
                : SqlState.STATEMENT_CLOSED.error("the statement is closed");
    }

    /** Ends the query and frees its state. */
    synchronized void release() {
        if (rows != null && holdsRows) {
            holdsRows = false;
            client.release(rows);
        }
        if (deadline != null) {
            deadline.cancel(false);
        }
    }

    @Override
    public synchronized void started(RunningQuery query) {
        if (query.name() != null) {
            query.subscribe(Subscriber.of(unused -> {}, this::failed));
        } else if (wantsRows) {
            rows = client.buffer(query);
            holdsRows = true;
            if (stopped != null) {
                release();
            }
        }
    }

    /** A standing query outlives the run that started it, and then warns the connection. */
    @Override
    public void warn(Warning warning) {
        justWarned = true;
        (closed ? client.warnings() : warnings).add(SqlState.text(warning.message(), null, warning.hint()));
    }

    /** The engine's own warning says more, but comes at most once a minute. */
    @Override
    public void droppedLate(String stream, int count) {
        if (!justWarned) {
            warnings.add(stream + " dropped " + count + (count == 1 ? " late row" : " late rows"));
        }
    }

    private Result execute(Command command, List<Literal> parameters) throws SQLException {
        List<Statement> statements = command.bind(parameters);
        wantsRows = command.isQuery();
        if (statements.size() > 1) {
            // The first may take effect though a later one fails.
            client.noteChange();
        }
        try {
            Result result = call(() -> session.executeUpTo(statements));
            if (!command.isQuery()) {
                client.noteChange();
            }
            return result;
        } catch (MillraceException e) {
            throw SqlState.translate(command.blame(e, parameters));
        }
    }

    private Result call(Supplier<Result> action) throws SQLException {
        checkRunning();
        justWarned = false;
        try {
            return action.get();
        } catch (CancellationException e) {
            checkRunning();
            throw client.interruption();
        }
    }

    private synchronized void leave() {
        caller = null;
        if (interruptedCaller) {
            Thread.interrupted();
        }
        if (rows == null) {
            release();
        }
    }

    /** The rows of a query that ended in time may be read at leisure. */
    private synchronized void expire(int seconds) {
        if (caller != null || (rows != null && rows.query().state() == RunningQuery.State.RUNNING)) {
            stop(() ->
                    SqlState.TIMED_OUT.error("the statement has run for longer than its timeout of " + seconds + " s"));
        }
    }

    private synchronized void stop(Supplier<SQLException> reason) {
        if (stopped == null) {
            stopped = reason;
            if (caller != null) {
                interruptedCaller = true;
                caller.interrupt();
            }
            release();
        }
    }
}
