package io.millrace.driver;

import io.millrace.connectors.output.Layout;
import io.millrace.executor.batch.Batch;
import io.millrace.parser.ast.Statement;
import io.millrace.plan.Field;
import io.millrace.plan.MillraceException;
import java.util.List;
import java.util.concurrent.CancellationException;

/**
 * Runs statements for one user, whose {@link Listener} hears of the queries that they start.
 *
 * <p>A statement that fails throws {@link MillraceException} and changes nothing. One whose thread is interrupted, or
 * whose engine stops, throws {@link CancellationException}. A query's failure is not its statement's: it goes to the
 * query's subscribers.
 */
public interface Conversation {
    /** This conversation, with its settings, for statements that another listener is to hear of. */
    Conversation heardBy(Listener other);

    /** The columns that a query would give. */
    Layout layout(Statement.Select select);

    /** Of an {@code INSERT} with {@code VALUES}, the column of each value that is nothing but a {@code ?}. */
    List<Field> markedColumns(Statement.Insert insert);

    /**
     * Runs an {@code INSERT} of one row of {@code VALUES} for many sets of parameters, as one statement.
     *
     * @param parameters a batch of its {@link #markedColumns}, of which the engine keeps nothing
     */
    Result insertEach(Statement.Insert insert, Batch parameters);

    /** Runs one statement. A {@code SELECT} returns once its query has started. */
    Result execute(Statement statement);

    /**
     * As {@link #executeAll}, for statements of which only the last may give rows. That one is run as by
     * {@link #execute}, and misses no row of the queries that the {@code CREATE}s just before it start.
     */
    Result executeUpTo(List<Statement> statements);

    /**
     * Runs statements in order, up to the first that fails, and leaves pushed streams open. The queries of consecutive
     * {@code CREATE} statements start together, or not at all. A {@code SELECT} is waited for, unless it reads a pushed
     * stream: then it runs on beside the statements that feed it.
     *
     * @return false if a {@code SELECT} that was waited for failed or was cancelled, and so ended the run
     */
    boolean executeAll(List<Statement> statements);

    /**
     * As {@link #executeAll}; then, if all went well, ends the pushed input of every query and waits for its last rows.
     * With a data directory or on a server pushed streams stay open, and it waits only until the other sources have
     * ended.
     */
    void runScript(List<Statement> statements);
}
