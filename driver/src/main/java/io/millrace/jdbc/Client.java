package io.millrace.jdbc;

import static java.util.Objects.requireNonNullElse;

import io.millrace.driver.Conversation;
import io.millrace.driver.Listener;
import io.millrace.driver.RowBuffer;
import io.millrace.driver.RunningQuery;
import io.millrace.driver.Session;
import io.millrace.driver.Warning;
import io.millrace.driver.remote.Desk;
import io.millrace.plan.MillraceException;
import io.millrace.plan.Script;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A connection's side of the engine. Any thread may call. */
final class Client implements Listener {
    private final Database database;
    private final long waitMillis;
    private final @Nullable Desk desk;
    private final Conversation session;
    private final Warnings warnings = new Warnings();
    private volatile boolean closed;
    private volatile boolean changedSinceCommit;

    Client(Address address) {
        this.database = Database.acquire(address, this);
        this.waitMillis = address.waitMillis();
        this.desk = null;
        this.session = database.engine().session(this, Session.PRINTING);
    }

    /** For a server's client. */
    Client(Desk desk, long waitMillis) {
        this.database = Database.borrow(desk.engine());
        this.waitMillis = waitMillis;
        this.desk = desk;
        this.session = database.engine().session(this, Session.PRINTING);
    }

    /** A text as a command, which for a server's client is held to what that may do. */
    Command parse(@Nullable String sql) throws SQLException {
        String text = requireNonNullElse(sql, "");
        if (desk == null) {
            return Command.parse(new Script("statement", text));
        }
        Command command = Command.parse(desk.script(text, Map.of(), List.of()));
        ask(unused -> desk.admit(command.statements()));
        return command;
    }

    /** Holds a query's rows, until it is {@linkplain #release released}. */
    RowBuffer buffer(RunningQuery query) {
        return desk == null ? RowBuffer.subscribe(query) : desk.buffer(query);
    }

    /** Must be called once for each buffer. */
    void release(RowBuffer buffer) {
        buffer.close();
        if (desk != null) {
            desk.leave(1);
        }
    }

    Database database() {
        return database;
    }

    long waitMillis() {
        return waitMillis;
    }

    Warnings warnings() {
        return warnings;
    }

    Conversation session() {
        return session;
    }

    /** Asks the session something that starts no query and changes nothing. */
    <T> T ask(Function<Conversation, T> question) throws SQLException {
        checkOpen();
        try {
            return question.apply(session);
        } catch (MillraceException e) {
            throw SqlState.translate(e);
        } catch (CancellationException e) {
            throw interruption();
        }
    }

    /** Why the engine gave up a call that nobody had cancelled. */
    SQLException interruption() {
        return closed ? SqlState.connectionClosed() : SqlState.CANCELLED.error("the thread was interrupted");
    }

    void noteChange() {
        changedSinceCommit = true;
    }

    void commit() {
        changedSinceCommit = false;
    }

    /** Pools and frameworks roll back as a matter of course, which is harmless if there is nothing to undo. */
    void rollBack() throws SQLException {
        if (changedSinceCommit) {
            changedSinceCommit = false;
            throw SqlState.UNSUPPORTED.error("rolling back is not supported: every statement has committed itself");
        }
    }

    boolean isClosed() {
        return closed;
    }

    void checkOpen() throws SQLException {
        if (closed) {
            throw SqlState.connectionClosed();
        }
    }

    /** Must be called once. The statements are stopped before the engine, so that they can say why. */
    void close(List<Execution> statements) {
        closed = true;
        statements.forEach(Execution::close);
        database.release();
    }

    @Override
    public void started(RunningQuery query) {
        // Each run listens for its own query.
    }

    @Override
    public void warn(Warning warning) {
        warnings.add(SqlState.text(warning.message(), null, warning.hint()));
    }
}
