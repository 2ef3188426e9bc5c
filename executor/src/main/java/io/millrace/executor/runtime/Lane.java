package io.millrace.executor.runtime;

import io.millrace.executor.batch.Batch;
import io.millrace.executor.batch.Parcel;
import io.millrace.executor.feed.Progress;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;

/** The rows that one task has sent another, in time order. The sender touches it only between rounds. */
final class Lane {
    /** Of a column's objects, and thrice over of a parcel's: most of its size if rows are pushed one by one. */
    private static final int OBJECT_BYTES = 64;

    private final ArrayDeque<Parcel> parcels = new ArrayDeque<>();
    private final List<Parcel> taken = new ArrayList<>();
    private long frontier = Progress.NONE.frontier();
    private long size;
    private int next;
    private boolean isFirstNumbered;

    void add(Parcel parcel) {
        if (parcels.isEmpty()) {
            next = parcel.from();
        }
        parcels.add(parcel);
        size += parcel.to() - parcel.from();
    }

    /** Also gives the parcels that have been taken back to their owners. */
    void advance(long closed) {
        frontier = Math.max(frontier, closed);
        for (int i = 0; i < taken.size(); i++) {
            taken.get(i).release().run();
        }
        taken.clear();
    }

    long frontier() {
        return frontier;
    }

    long size() {
        return size;
    }

    Parcel first() {
        Parcel first = parcels.element();
        if (!isFirstNumbered) {
            isFirstNumbered = true;
            first.number();
        }
        return first;
    }

    /** That of the next row. */
    long instant() {
        return parcels.element().rows().instants[next];
    }

    /** The index of the next row in the first parcel's batch. */
    int next() {
        return next;
    }

    void takeBefore(int index) {
        size -= index - next;
        next = index;
        if (next == first().to()) {
            taken.add(parcels.remove());
            isFirstNumbered = false;
            next = parcels.isEmpty() ? 0 : parcels.element().from();
        }
    }

    /** A source's batch may be split among lanes, which then share its size. */
    long bytes() {
        long bytes = 0;
        for (Parcel parcel : parcels) {
            Batch rows = parcel.rows();
            boolean isWhole = parcel.from() == 0 && parcel.to() == rows.size;
            bytes += (isWhole ? rows.bytes() : rows.bytes(parcel.from(), parcel.to()))
                    + OBJECT_BYTES * (rows.columns.length + 3L);
        }
        return bytes;
    }

    void copyTo(Batch target) {
        boolean first = true;
        for (Parcel parcel : parcels) {
            parcel.number();
            target.append(parcel.rows(), first ? next : parcel.from(), parcel.to());
            first = false;
        }
    }

    /** Moves its rows to a batch, and gives their parcels back. */
    void drainTo(Batch target) {
        copyTo(target);
        taken.addAll(parcels);
        clear();
        advance(frontier);
    }

    void clear() {
        parcels.clear();
        isFirstNumbered = false;
        size = 0;
    }
}
