package io.millrace.driver;

import io.millrace.executor.batch.Batch;
import io.millrace.executor.batch.Columns;
import io.millrace.executor.state.Bag;
import org.jspecify.annotations.Nullable;

/**
 * A standing query's relation, with which a {@code SUBSCRIBE} starts.
 *
 * @param rows distinct, with their multiplicities; null if the query does not keep them itself
 */
record PresentRows(long instant, @Nullable Batch rows) {
    /** They no longer count against the memory limit once their query has ended. */
    private static final long MAX_BYTES_AFTER_END = 16 << 20;

    static PresentRows atEnd(long instant, @Nullable Bag present) {
        return new PresentRows(
                instant, present == null || present.bytes() > MAX_BYTES_AFTER_END ? null : present.copy());
    }

    /**
     * The changes that would make the relation at its instant; null if it is not known.
     *
     * @param owned the table that is kept equal to it, if any
     */
    @Nullable
    Batch asChanges(@Nullable Table owned) {
        Batch all = owned == null ? rows : owned.copy();
        if (all == null) {
            return null;
        }
        Batch changes = new Batch(Columns.types(all.columns), true, false);
        for (int row = 0; row < all.size; row++) {
            for (long copies = all.weight(row); copies > 0; copies--) {
                Columns.copy(changes.columns, changes.add(instant, 1), all.columns, row);
            }
        }
        return changes;
    }
}
