package io.millrace.server.dashboard;

import io.millrace.executor.batch.Batch;
import io.millrace.plan.Type;
import java.util.List;

/** The latest rows of a result, within a bound on their number and their size. */
final class Tail {
    static final int ROWS = 5000;

    private static final long BYTES = 2 << 20;

    /** Always the last of {@link #count}, with none left out between them. */
    private Batch kept;

    private long keptBytes;
    private long count;

    Tail(List<Type> types) {
        this.kept = new Batch(types, false, false);
    }

    /** The rows that have ever been added. */
    long count() {
        return count;
    }

    void add(Batch rows, int from, int to) {
        count += to - from;
        int first = firstToKeep(rows, from, to, ROWS);
        if (first > from) {
            kept.size = 0;
            keptBytes = 0;
        }
        kept.append(rows, first, to);
        keptBytes += rows.bytes(first, to);
        if (kept.size > 2 * ROWS || keptBytes > 2 * BYTES) {
            kept = after(0, ROWS);
            keptBytes = kept.bytes(0, kept.size);
        }
    }

    /** How many of the first rows it could add and still give all that it ever had. There is always room for one. */
    int roomFor(Batch rows) {
        int size = 0;
        for (long bytes = keptBytes; size < rows.size && count + size < ROWS; size++) {
            bytes += rows.bytes(size, size + 1);
            if (bytes > BYTES && count + size > 0) {
                break;
            }
        }
        return size;
    }

    /** A copy of the last rows that came after the first {@code seen}. */
    Batch after(long seen, int most) {
        int from = (int) Math.max(0, Math.min(kept.size, kept.size - (count - seen)));
        Batch copy = kept.emptyCopy();
        copy.append(kept, firstToKeep(kept, from, kept.size, most), kept.size);
        return copy;
    }

    private static int firstToKeep(Batch rows, int from, int to, int most) {
        int size = Math.min(most, to - from);
        while (size > 1 && rows.bytes(to - size, to) > BYTES) {
            size /= 2;
        }
        return to - size;
    }
}
