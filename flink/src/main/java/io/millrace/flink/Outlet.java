package io.millrace.flink;

import io.millrace.connectors.file.OutputFile;
import io.millrace.connectors.output.Layout;
import io.millrace.connectors.sink.Export;
import io.millrace.connectors.sink.Outbox;
import io.millrace.executor.batch.Batch;
import io.millrace.executor.io.Bookmark;
import io.millrace.executor.io.Disk;
import io.millrace.plan.MillraceException;
import io.millrace.plan.Options;
import io.millrace.plan.Plan;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.flink.runtime.execution.SuppressRestartsException;
import org.jspecify.annotations.Nullable;

/** Where the tail puts one query's rows. A failure to write is thrown, so that Flink starts again and loses no row. */
interface Outlet extends AutoCloseable {
    /** How far an outlet has come: the end of its file, or its writer's name and the rows that have yet to leave. */
    record Place(@Nullable Bookmark file, @Nullable String writer, Outbox.@Nullable State outbox) {
        static final Place NONE = new Place(null, null, null);
    }

    /**
     * On the client, before the job starts: creates the file, topic or table. A restart with no checkpoint comes back
     * here.
     *
     * @param hasCheckpoints whether rows are to leave for another system only once a checkpoint holds them
     */
    static Place prepare(Plan.Query query, @Nullable Options target, boolean hasCheckpoints) {
        if (target == null) {
            return Place.NONE;
        }
        Export export = Export.of(target, layout(query));
        if (export != null) {
            export.destination().prepare(hasCheckpoints);
            return new Place(
                    null,
                    hasCheckpoints ? "millrace-" + UUID.randomUUID() : null,
                    Outbox.State.first(layout(query), false));
        }
        try (Outlet file = new FileOutlet(new OutputFile(target, layout(query)).open(new Disk()))) {
            return file.save(0);
        }
    }

    static Outlet open(Plan.Query query, Options target, Place place, Consumer<String> warnings) {
        Export export = Export.of(target, layout(query));
        if (export != null && place.outbox() != null) {
            return new ExportOutlet(export, place.writer(), place.outbox(), warnings);
        }
        if (export == null && place.file() != null) {
            return new FileOutlet(OutputFile.unchecked(target, layout(query)).resume(place.file(), new Disk()));
        }
        throw new SuppressRestartsException(new MillraceException(
                MillraceException.Kind.INVALID,
                "the savepoint is of another script: " + query.name() + " had another kind of target",
                null,
                "submit the script that made it, or start without --savepoint"));
    }

    private static Layout layout(Plan.Query query) {
        return new Layout(query.fields(), query.time(), query.changes(), null);
    }

    void write(Batch rows);

    /** All rows up to this instant have been written. */
    default void advance(long frontier) {}

    /** Whether it should be given no more for now. Throws the failure of rows that it has taken. */
    default boolean isFull() {
        return false;
    }

    /** The size of all the rows that it has had to keep for a while, whether or not they have left. */
    default long bytesKept() {
        return 0;
    }

    Place save(long checkpoint);

    /** No restart will go back beyond this checkpoint. */
    default void commit(long checkpoint) {}

    /** Waits until the rows that may leave have arrived. */
    default void flush() {}

    @Override
    void close();
}
