package io.millrace.connectors.sink;

import io.millrace.connectors.sink.Destination.Link;
import io.millrace.connectors.sink.Destination.Unreachable;
import io.millrace.executor.batch.Batch;
import io.millrace.plan.MillraceException;
import io.millrace.plan.MillraceException.Kind;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Carries one query's rows to their destination, and tries again for as long as that is away. Any thread may call. */
public final class Courier implements AutoCloseable {
    /** With this much waiting, the query is asked to pause. Half of it is worth an early checkpoint. */
    private static final long FULL_BYTES = 32 << 20;

    /** Pushed rows come even then. */
    private static final long MAX_BYTES = 8 * FULL_BYTES;

    private static final long FIRST_PAUSE_MILLIS = 50;
    private static final long LAST_PAUSE_MILLIS = 2000;
    private static final long JOIN_MILLIS = 5000;

    /** What a courier's thread tells the engine. It holds no lock meanwhile. */
    public interface Listener {
        /** It may no longer be {@linkplain #isFull full}. */
        void delivered();

        void warn(String message);

        /** It has given up. */
        default void failed(MillraceException error) {}
    }

    private final Destination destination;
    private final @Nullable String writer;
    private final Outbox outbox;
    private final Listener listener;
    private final Thread thread = new Thread(this::run, "millrace-courier");

    /** The last parcel that may leave. */
    private long released;

    /** The size of the parcels that were made since the last {@link #save}. */
    private long unsavedBytes;

    private @Nullable String outage;
    private @Nullable MillraceException failure;
    private boolean closed;

    /**
     * A courier that has not started.
     *
     * @param writer a name that no other courier has, if rows leave only when {@linkplain #release released}
     */
    public Courier(Destination destination, @Nullable String writer, Outbox.State state, Listener listener) {
        this.destination = destination;
        this.writer = writer;
        this.outbox = new Outbox(state);
        this.listener = listener;
        this.released = writer == null ? Long.MAX_VALUE : state.confirmed();
    }

    public void start() {
        thread.setDaemon(true);
        thread.start();
    }

    /** If far too much is waiting, and the destination is taking it, waits for that. */
    public synchronized void add(Batch rows) {
        try {
            while (outbox.bytes() > 2 * FULL_BYTES && hasWork() && outage == null && failure == null) {
                long before = outbox.confirmed();
                notifyAll();
                wait(JOIN_MILLIS);
                if (outbox.confirmed() == before) {
                    break;
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        if (outbox.bytes() > MAX_BYTES) {
            throw new MillraceException(
                    Kind.LIMIT,
                    "more than " + (MAX_BYTES >> 20) + " MB of rows are waiting for " + destination.name(),
                    null,
                    "push rows more slowly, or read them from a source that can be made to wait");
        }
        long before = outbox.bytes();
        outbox.add(rows);
        unsavedBytes += outbox.bytes() - before;
    }

    /** All rows up to this instant have been added. */
    public synchronized void advance(long frontier) {
        outbox.advance(frontier);
        if (hasWork()) {
            notifyAll();
        }
    }

    public synchronized boolean isFull() {
        return outbox.bytes() >= FULL_BYTES && failure == null;
    }

    /** Why it has given up, if it has. */
    public synchronized @Nullable MillraceException failure() {
        return failure;
    }

    /** Whether it will be full soon, unless a checkpoint releases its rows. */
    public synchronized boolean needsCheckpoint() {
        return writer != null && unsavedBytes >= FULL_BYTES / 2;
    }

    /** The number of the last parcel that is known to have arrived. */
    public synchronized long confirmed() {
        return outbox.confirmed();
    }

    public synchronized boolean isEmpty() {
        return outbox.confirmed() == outbox.last();
    }

    public synchronized Outbox.State save() {
        unsavedBytes = 0;
        return outbox.save();
    }

    /** A checkpoint holds this state, so its parcels may leave. */
    public synchronized void release(Outbox.State saved) {
        released = Math.max(released, saved.last());
        notifyAll();
    }

    /**
     * Waits until all rows that may leave now have arrived.
     *
     * @param patienceMillis for how long no parcel may arrive
     * @throws MillraceException if they have not
     */
    public synchronized void flush(long patienceMillis) {
        long last = Math.min(released, outbox.last());
        notifyAll();
        while (outbox.confirmed() < last) {
            long before = outbox.confirmed();
            long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(patienceMillis);
            while (outbox.confirmed() == before) {
                if (failure != null) {
                    throw failure;
                }
                if (closed || deadline - System.nanoTime() <= 0) {
                    throw undelivered(outage == null ? "it does not answer" : outage);
                }
                try {
                    TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
                } catch (InterruptedException e) {
                    Thread.currentThread().interrupt();
                    throw undelivered("the wait was interrupted");
                }
            }
        }
    }

    /** Stops, whatever is left. */
    @Override
    public void close() {
        synchronized (this) {
            closed = true;
            notifyAll();
            if (hasWork()) {
                thread.interrupt();
            }
        }
        try {
            thread.join(JOIN_MILLIS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private MillraceException undelivered(String reason) {
        return new MillraceException(
                Kind.IO,
                outbox.rows() + " rows may not have reached " + destination.name() + ": " + reason,
                null,
                writer == null
                        ? "with --data they would be kept, and sent at the next start"
                        : "the data directory keeps them, and they are sent at the next start");
    }

    private boolean hasWork() {
        return outbox.confirmed() < Math.min(released, outbox.last());
    }

    private void run() {
        try {
            for (long pause = FIRST_PAUSE_MILLIS; awaitWork(); pause = Math.min(2 * pause, LAST_PAUSE_MILLIS)) {
                try (Link link = destination.connect(writer)) {
                    if (writer != null) {
                        resumeAfter(link.committed());
                    }
                    while (awaitWork()) {
                        Outbox.Load load = load();
                        link.send(load.after() == 0 && !outbox.continues(), load.last(), load.rows());
                        confirm(load.last());
                        pause = FIRST_PAUSE_MILLIS;
                    }
                } catch (Unreachable e) {
                    // A connection that was merely stale is not worth a warning.
                    noteOutage(pause == FIRST_PAUSE_MILLIS ? null : e.getMessage());
                    Thread.sleep(pause);
                }
            }
        } catch (InterruptedException e) {
            // It has been closed.
        } catch (RuntimeException | Error e) {
            giveUp(e instanceof MillraceException known ? known : MillraceException.internal(e));
        }
    }

    private synchronized boolean awaitWork() throws InterruptedException {
        while (!closed && !hasWork()) {
            wait();
        }
        return !closed;
    }

    private synchronized Outbox.Load load() {
        if (writer == null) {
            outbox.pack();
        }
        return outbox.load(released);
    }

    private void resumeAfter(long committed) {
        long confirmed;
        synchronized (this) {
            confirmed = outbox.confirmed();
            if (committed > released) {
                throw new MillraceException(
                        Kind.IO,
                        destination.name() + " has later rows of this query than the data directory knows of",
                        null,
                        "is the directory an older copy? Drop the query and create it again");
            }
        }
        if (committed < confirmed) {
            listener.warn(destination.name() + " has lost its record of what was written to it, so rows from just"
                    + " before may be missing or may be repeated");
        }
        confirm(committed);
    }

    private void confirm(long number) {
        boolean wasAway;
        synchronized (this) {
            outbox.confirm(number);
            wasAway = outage != null;
            outage = null;
            notifyAll();
        }
        if (wasAway) {
            listener.warn(destination.name() + " can be written again");
        }
        listener.delivered();
    }

    private void noteOutage(@Nullable String reason) {
        synchronized (this) {
            if (reason == null || outage != null || closed) {
                return;
            }
            outage = reason;
        }
        listener.warn("cannot write " + destination.name() + ", so its rows wait: " + reason);
    }

    private void giveUp(MillraceException error) {
        synchronized (this) {
            if (closed) {
                return;
            }
            failure = error;
            notifyAll();
        }
        listener.failed(error);
    }
}
