package io.millrace.executor.io;

import io.millrace.executor.batch.Batch;
import io.millrace.executor.state.Bag;
import io.millrace.plan.MillraceException;
import org.jspecify.annotations.Nullable;

/** Takes a query's output. All sinks of a job are called by the thread that drives it, while its workers are idle. */
public interface Sink {
    /**
     * Takes the next rows, in order. If the query prints changes the batch is weighted, and each weight is 1 or -1. The
     * batch may be long, and is valid only during the call. An exception fails the query.
     *
     * @param workers for spreading work such as formatting
     */
    void accept(Batch rows, Parallel workers);

    /** All the rows of the instants up to and including this one have been delivered. */
    default void advance(long frontier) {}

    /** Whether the job should keep the relation that its changes add up to, for readers that come later. */
    default boolean needsPresentRows() {
        return false;
    }

    /**
     * The query is about to {@link #end}.
     *
     * @param present null unless it {@link #needsPresentRows}
     */
    default void lastInstant(long instant, @Nullable Bag present) {}

    /** The query has reached its end. */
    void end();

    /** The query has failed. The rows of all earlier instants were delivered. */
    void fail(MillraceException error);
}
