package io.millrace.flink;

import io.millrace.connectors.sink.Courier;
import io.millrace.connectors.sink.Export;
import io.millrace.connectors.sink.Outbox;
import io.millrace.executor.batch.Batch;
import io.millrace.plan.MillraceException;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.apache.flink.runtime.execution.SuppressRestartsException;
import org.jspecify.annotations.Nullable;

/**
 * A topic or a database. Rows wait in the checkpoint, and leave in numbered transactions once that is complete. So a
 * restart would only meet a refusal again.
 */
final class ExportOutlet implements Outlet, Courier.Listener {
    private static final long PATIENCE_MILLIS = 15_000;

    private final @Nullable String writer;
    private final Courier courier;
    private final Consumer<String> warnings;
    private final NavigableMap<Long, Outbox.State> uncommitted = new TreeMap<>();
    private long bytesKept;

    /** @param warnings any thread may call */
    ExportOutlet(Export export, @Nullable String writer, Outbox.State state, Consumer<String> warnings) {
        this.writer = writer;
        this.warnings = warnings;
        this.courier = new Courier(export.destination(), writer, state, this);
        courier.release(state);
        courier.start();
    }

    @Override
    public void write(Batch rows) {
        try {
            courier.add(rows);
        } catch (MillraceException tooMany) {
            throw new SuppressRestartsException(tooMany);
        }
        bytesKept += rows.bytes(0, rows.size);
    }

    @Override
    public long bytesKept() {
        return bytesKept;
    }

    @Override
    public void advance(long frontier) {
        courier.advance(frontier);
    }

    @Override
    public boolean isFull() {
        checkNotRefused();
        return courier.isFull();
    }

    @Override
    public Place save(long checkpoint) {
        Outbox.State state = courier.save();
        uncommitted.put(checkpoint, state);
        return new Place(null, writer, state);
    }

    @Override
    public void commit(long checkpoint) {
        uncommitted.headMap(checkpoint, true).values().forEach(courier::release);
        uncommitted.headMap(checkpoint, true).clear();
    }

    @Override
    public void flush() {
        try {
            courier.flush(PATIENCE_MILLIS);
        } catch (MillraceException undelivered) {
            checkNotRefused();
            throw undelivered;
        }
    }

    @Override
    public void close() {
        courier.close();
    }

    @Override
    public void delivered() {}

    @Override
    public void warn(String message) {
        warnings.accept(message);
    }

    private void checkNotRefused() {
        MillraceException error = courier.failure();
        if (error != null) {
            throw new SuppressRestartsException(error);
        }
    }
}
