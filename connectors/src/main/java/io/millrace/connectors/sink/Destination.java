package io.millrace.connectors.sink;

import io.millrace.executor.batch.Batch;
import io.millrace.plan.Feed;
import io.millrace.plan.MillraceException;
import org.jspecify.annotations.Nullable;

/**
 * The place in another system where one query's rows go. A failure that may pass is {@link Unreachable}, and any other
 * is a {@link MillraceException}. Neither shows a secret.
 */
public interface Destination {
    /** What messages call it, such as {@code the topic 'alerts'}. */
    String name();

    /** A text that is equal for two that are surely the same place. It may hold a secret. */
    String address();

    /** Whether no other query may write it meanwhile. */
    default boolean isExclusive() {
        return false;
    }

    /** Whether a feed surely reads this place. Only an exclusive one need tell. */
    default boolean isSourceOf(Feed feed) {
        return false;
    }

    /** Before a new query starts: creates the place if it is missing, and refuses one that cannot take the rows. */
    void prepare(boolean isDurable);

    /**
     * Connects, and keeps any earlier link of this writer from committing more.
     *
     * @param writer under which name the numbers of its parcels are committed; null if none are to be
     */
    Link connect(@Nullable String writer);

    /** A connection, for one thread. After any failure it is closed. */
    interface Link extends AutoCloseable {
        /** The number of the last parcel that this link's writer has committed, or 0 if none is on record. */
        long committed();

        /**
         * Writes the parcels up to number {@code last} in one transaction. With no writer it throws {@link Unreachable}
         * only if it has surely written nothing.
         *
         * @param isFirst whether a relation starts here, from nothing
         */
        void send(boolean isFirst, long last, Iterable<Batch> parcels);

        @Override
        void close();
    }

    /** The other system does not answer just now. */
    final class Unreachable extends RuntimeException {
        private static final long serialVersionUID = 1;

        public Unreachable(String reason) {
            super(reason);
        }
    }
}
