package io.millrace.driver;

import static java.util.Objects.requireNonNull;

import io.millrace.connectors.sink.Courier;
import io.millrace.connectors.sink.Export;
import io.millrace.connectors.sink.Outbox;
import io.millrace.executor.batch.Batch;
import io.millrace.executor.io.Parallel;
import io.millrace.plan.MillraceException;
import org.jspecify.annotations.Nullable;

/**
 * Hands a query's rows to a {@link Courier}. As with a file, a write that is refused fails the query, or with a data
 * directory halts the engine, so that a restart loses no row.
 */
final class Delivery implements Subscriber, Courier.Listener {
    /** How long a query that is over, or an engine that stops, waits for a destination that takes nothing. */
    private static final long PATIENCE_MILLIS = 15_000;

    private final String name;
    private final Export export;
    private final @Nullable String writer;
    private final Listener listener;
    private final Scheduler scheduler;
    private final Courier courier;

    /** Null once it gives no more rows. */
    private volatile @Nullable RunningQuery query;

    /** What the checkpoint that is being written holds, or else the last. Null before the first. */
    private volatile Outbox.@Nullable State saved;

    /** @param writer null without a data directory */
    Delivery(
            String name,
            Export export,
            @Nullable String writer,
            Outbox.State state,
            Listener listener,
            Scheduler scheduler) {
        this.name = name;
        this.export = export;
        this.writer = writer;
        this.listener = listener;
        this.scheduler = scheduler;
        this.courier = new Courier(export.destination(), writer, state, this);
    }

    void start(@Nullable RunningQuery source) {
        query = source;
        courier.start();
        if (source != null) {
            source.subscribe(this);
        }
    }

    @Override
    public void accept(Batch rows, Parallel workers) {
        courier.add(rows);
        if (courier.needsCheckpoint()) {
            scheduler.journal().hurry();
        }
    }

    @Override
    public void advance(long frontier) {
        courier.advance(frontier);
    }

    /** Rows that leave only after a checkpoint must not hold up what that checkpoint waits for. */
    @Override
    public boolean isBehind() {
        return courier.isFull() && (writer == null || scheduler.journal().mayCheckpoint());
    }

    @Override
    public void end() {
        courier.advance(Long.MAX_VALUE);
        cancelled();
    }

    @Override
    public void cancelled() {
        boolean wasOver = query == null;
        query = null;
        if (writer == null && !wasOver) {
            try {
                flush();
            } catch (MillraceException e) {
                throw asOwn(e);
            } finally {
                close();
            }
        }
    }

    @Override
    public void fail(MillraceException error) {
        listener.failed(error);
        cancelled();
    }

    @Override
    public void delivered() {
        if (writer != null && isDone()) {
            scheduler.journal().hurry();
        }
        scheduler.wake();
    }

    @Override
    public void warn(String message) {
        scheduler.deliveries().post(() -> listener.warn(Warning.of("query " + name + ": " + message)));
    }

    @Override
    public void failed(MillraceException error) {
        RunningQuery running = query;
        if (writer != null) {
            String hint = error.hint() == null ? "put that right and start again" : error.hint();
            scheduler.halt(asOwn(new MillraceException(
                    error.kind(), error.getMessage(), error.position(), hint + "; or give up with --abandon " + name)));
        } else if (running != null) {
            scheduler.deliveries().post(() -> running.fail(error));
        }
    }

    /** Tells of rows that did not arrive in time, unless the engine has halted and says so itself. */
    void report(MillraceException error) {
        if (writer != null && !scheduler.hasHalted()) {
            listener.failed(asOwn(error));
        }
    }

    /** Whether its rows must wait for those of a query that wrote the same place before. */
    boolean follows(Delivery earlier) {
        return earlier.query == null && !earlier.isEmpty() && export.isSameAs(earlier.export);
    }

    boolean isEmpty() {
        return courier.isEmpty();
    }

    boolean isDone() {
        return query == null && isEmpty();
    }

    boolean hasNews() {
        Outbox.State state = saved;
        return isDone() || state == null || courier.confirmed() != state.confirmed();
    }

    Manifest.SavedDelivery save() {
        Outbox.State state = courier.save();
        saved = state;
        return new Manifest.SavedDelivery(
                name, query != null, export.options(), export.layout(), requireNonNull(writer), state);
    }

    void release() {
        Outbox.State state = saved;
        if (state != null) {
            courier.release(state);
        }
    }

    void flush() {
        courier.flush(PATIENCE_MILLIS);
    }

    void close() {
        courier.close();
        scheduler.deliveries().remove(this);
    }

    private MillraceException asOwn(MillraceException error) {
        return error.reworded("query " + name + " failed: " + error.getMessage());
    }
}
