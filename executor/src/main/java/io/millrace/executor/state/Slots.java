package io.millrace.executor.state;

import io.millrace.executor.batch.Column;
import io.millrace.executor.batch.Columns;
import io.millrace.plan.Type;
import java.util.Arrays;
import java.util.List;

/**
 * Hands out row numbers in columns that grow together. Slot {@link #NONE} is never handed out, and it and every free
 * slot are zero in all columns, unless {@linkplain #freeAsItIs freed as it is}. Allocating may replace the columns'
 * arrays.
 */
public final class Slots {
    public static final int NONE = 0;

    private Column[] columns = {};
    private int capacity = 8;
    private int limit = 1;
    private int[] free = {};
    private int freeCount;

    /** Adds columns. */
    public Column[] attach(List<Type> types) {
        Column[] added = Columns.of(types, capacity);
        columns = Columns.concat(columns, added);
        return added;
    }

    /** Adds a column for a count or a link. */
    public Column attachNumber() {
        return attach(List.of(Type.BIGINT))[0];
    }

    public int allocate() {
        if (freeCount > 0) {
            return free[--freeCount];
        }
        if (limit == capacity) {
            capacity = Math.addExact(capacity, capacity / 2);
            Columns.resize(columns, capacity);
        }
        return limit++;
    }

    public void free(int slot) {
        Columns.zero(columns, slot);
        freeAsItIs(slot);
    }

    /** For a user that needs no zeros in a new slot. */
    public void freeAsItIs(int slot) {
        if (freeCount == free.length) {
            free = Arrays.copyOf(free, Math.max(8, 2 * freeCount));
        }
        free[freeCount++] = slot;
    }

    /** Frees distinct slots, a column at a time. */
    public void freeAll(int[] listed, int count) {
        for (Column column : columns) {
            for (int i = 0; i < count; i++) {
                column.zero(listed[i]);
            }
        }
        if (freeCount + count > free.length) {
            free = Arrays.copyOf(free, 2 * (freeCount + count));
        }
        System.arraycopy(listed, 0, free, freeCount, count);
        freeCount += count;
    }

    /** Frees every slot. Numbers then start from 1 again, with no gaps. */
    public void clear() {
        for (Column column : columns) {
            column.zero(0, limit);
        }
        limit = 1;
        freeCount = 0;
    }

    /** Every slot in use is below this. */
    public int limit() {
        return limit;
    }

    public int size() {
        return limit - 1 - freeCount;
    }

    public long bytes() {
        return Columns.bytes(columns) + 4L * free.length;
    }
}
