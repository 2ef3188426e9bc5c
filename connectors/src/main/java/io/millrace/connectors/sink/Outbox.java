package io.millrace.connectors.sink;

import io.millrace.connectors.output.Layout;
import io.millrace.executor.batch.Batch;
import io.millrace.executor.snapshot.Frozen;
import io.millrace.plan.Field;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;

/**
 * Rows on their way out, in parcels that are numbered from 1. The first is empty, so that a destination hears of a
 * query that has no rows. A parcel of a relation's changes ends where an instant does. A parcel is freed once it is
 * confirmed.
 */
public final class Outbox {
    private static final int PARCEL_ROWS = 4096;
    private static final int PARCEL_BYTES = 1 << 20;
    private static final int LOAD_ROWS = 1 << 16;
    private static final int LOAD_BYTES = 8 << 20;

    /** Some rows that are sent together or not at all. */
    public record Parcel(int rows, Frozen content) {
        long bytes() {
            return content.blocks().stream().mapToLong(block -> block.length).sum();
        }
    }

    /**
     * What a checkpoint holds.
     *
     * @param confirmed the number of the parcel before the first of {@code parcels}
     * @param loose the changes of an instant that is not complete
     * @param continues whether the first changes apply to rows that an earlier query wrote
     */
    public record State(long confirmed, List<Parcel> parcels, Frozen loose, boolean continues) {
        /** That of a new query. */
        public static State first(Layout layout, boolean continues) {
            Frozen none = Frozen.of(new Batch(Field.types(layout.fields()), layout.changes(), false));
            return new State(0, List.of(new Parcel(0, none)), none, continues);
        }

        public long last() {
            return confirmed + parcels.size();
        }
    }

    /** The parcels of one transaction. */
    record Load(long after, List<Parcel> parcels) {
        long last() {
            return after + parcels.size();
        }

        Iterable<Batch> rows() {
            return () -> parcels.stream().map(parcel -> parcel.content().thaw()).iterator();
        }
    }

    private final ArrayDeque<Parcel> parcels;
    private final boolean continues;
    private Batch loose;

    /** How many of the loose rows may go into a parcel. */
    private int complete;

    private long completeBytes;
    private long confirmed;
    private long bytes;

    Outbox(State state) {
        this.parcels = new ArrayDeque<>(state.parcels());
        this.continues = state.continues();
        this.loose = state.loose().thaw();
        this.confirmed = state.confirmed();
        this.bytes = parcels.stream().mapToLong(Parcel::bytes).sum();
    }

    void add(Batch rows) {
        for (int from = 0; from < rows.size; from += PARCEL_ROWS) {
            loose.append(rows, from, Math.min(rows.size, from + PARCEL_ROWS));
            advance(loose.weighted ? loose.instants[loose.size - 1] - 1 : Long.MAX_VALUE);
        }
    }

    /** All rows up to this instant have been added. */
    void advance(long frontier) {
        int before = complete;
        complete = loose.firstAfter(frontier, complete, loose.size);
        completeBytes += loose.bytes(before, complete);
        if (complete >= PARCEL_ROWS || completeBytes >= PARCEL_BYTES) {
            pack();
        }
    }

    /** Makes a parcel of whatever rows may go into one. */
    void pack() {
        if (complete > 0) {
            Batch rest = loose.emptyCopy();
            rest.append(loose, complete, loose.size);
            loose.size = complete;
            Parcel parcel = new Parcel(complete, Frozen.of(loose));
            parcels.add(parcel);
            bytes += parcel.bytes();
            loose = rest;
            complete = 0;
            completeBytes = 0;
        }
    }

    State save() {
        pack();
        return new State(confirmed, List.copyOf(parcels), Frozen.of(loose), continues);
    }

    boolean continues() {
        return continues;
    }

    /** The oldest parcels, none beyond number {@code limit}. */
    Load load(long limit) {
        List<Parcel> taken = new ArrayList<>();
        long takenRows = 0;
        long takenBytes = 0;
        for (Parcel parcel : parcels) {
            if (confirmed + taken.size() >= limit || takenRows >= LOAD_ROWS || takenBytes >= LOAD_BYTES) {
                break;
            }
            taken.add(parcel);
            takenRows += parcel.rows();
            takenBytes += parcel.bytes();
        }
        return new Load(confirmed, taken);
    }

    /** The parcels up to this number have arrived. */
    void confirm(long number) {
        for (; confirmed < number; confirmed++) {
            bytes -= parcels.remove().bytes();
        }
    }

    long confirmed() {
        return confirmed;
    }

    /** The number of the last parcel, counting one that {@link #pack} would make. */
    long last() {
        return confirmed + parcels.size() + (complete > 0 ? 1 : 0);
    }

    long rows() {
        return complete + parcels.stream().mapToLong(Parcel::rows).sum();
    }

    /** The size of the parcels. */
    long bytes() {
        return bytes;
    }
}
