package io.millrace.executor.batch;

import io.millrace.plan.Type;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rows with their instants. On an edge they are in time order. A batch is reused by its owner, so whoever is handed one
 * copies what it wants to keep.
 */
public final class Batch {
    /** The most rows that an operator is handed at once: few enough that their columns stay in the cache. */
    public static final int ROWS = 1024;

    private static final long[] ABSENT = {};

    public final Column[] columns;

    /** Whether rows have {@link #weights}; if not, each counts once. */
    public final boolean weighted;

    /** Whether rows have a {@link #sequence}. */
    public final boolean sequenced;

    public long[] instants;

    /** How many copies of a row are added, or if negative removed. */
    public long[] weights;

    /** Numbers that order the rows of one instant. */
    public long[] sequence;

    public int size;

    /** An empty batch with no capacity yet. */
    public Batch(List<Type> types, boolean weighted, boolean sequenced) {
        this(Columns.of(types, 0), weighted, sequenced);
    }

    /** A batch over columns that the caller sizes or replaces. */
    public Batch(Column[] columns, boolean weighted, boolean sequenced) {
        this.columns = columns;
        this.weighted = weighted;
        this.sequenced = sequenced;
        this.instants = ABSENT;
        this.weights = ABSENT;
        this.sequence = ABSENT;
    }

    /** A copy of listed rows of some columns, all at instant 0, with weights from {@code counts} if given. */
    public static Batch copyOf(Column[] source, @Nullable Column counts, int[] rows) {
        Batch copy = new Batch(Columns.types(source), counts != null, false);
        copy.reserve(rows.length);
        Columns.gather(copy.columns, 0, 0, source, rows, 0, rows.length);
        if (counts != null) {
            Column.gather(copy.weights, 0, counts.words, rows, 0, rows.length);
        }
        copy.size = rows.length;
        return copy;
    }

    /** These rows, each after the listed row of some other columns. */
    public Batch prefixedWith(Column[] prefix, int[] prefixRows) {
        Batch both = new Batch(Columns.concat(copyOf(prefix, null, prefixRows).columns, columns), weighted, sequenced);
        both.instants = instants;
        both.weights = weights;
        both.sequence = sequence;
        both.size = size;
        return both;
    }

    /** A new empty batch of this one's shape. */
    public Batch emptyCopy() {
        return new Batch(Columns.types(columns), weighted, sequenced);
    }

    /** Makes this batch show some columns of another, which has the weights and sequence that this one should. */
    public void view(Batch source, Selection picked) {
        System.arraycopy(picked.of(source.columns), 0, columns, 0, columns.length);
        instants = source.instants;
        weights = source.weights;
        sequence = source.sequence;
        size = source.size;
    }

    public int capacity() {
        return instants.length;
    }

    /** Makes room for {@code more} rows after the present ones. The arrays may be replaced. */
    public void reserve(int more) {
        if (size + more > capacity()) {
            resize(Math.max(Math.addExact(size, more), capacity() + capacity() / 2));
        }
    }

    public void resize(int capacity) {
        Columns.resize(columns, capacity);
        instants = Arrays.copyOf(instants, capacity);
        weights = weighted ? Arrays.copyOf(weights, capacity) : ABSENT;
        sequence = sequenced ? Arrays.copyOf(sequence, capacity) : ABSENT;
    }

    public long weight(int row) {
        return weighted ? weights[row] : 1;
    }

    /** Adds a row whose columns the caller then sets, and returns its index. */
    public int add(long instant, long weight) {
        reserve(1);
        instants[size] = instant;
        if (weighted) {
            weights[size] = weight;
        }
        return size++;
    }

    /** Appends rows of a batch that has at least this one's columns, which may be this one. */
    public void append(Batch source, int from, int to) {
        reserve(to - from);
        for (int c = 0; c < columns.length; c++) {
            columns[c].copy(size, source.columns[c], from, to);
        }
        appendHeaders(source, from, to);
    }

    /** As {@link #append}, for rows whose columns the caller has already written. */
    public void appendHeaders(Batch source, int from, int to) {
        int count = to - from;
        System.arraycopy(source.instants, from, instants, size, count);
        if (weighted && source.weighted) {
            System.arraycopy(source.weights, from, weights, size, count);
        } else if (weighted) {
            Arrays.fill(weights, size, size + count, 1);
        }
        if (sequenced && source.sequenced) {
            System.arraycopy(source.sequence, from, sequence, size, count);
        }
        size += count;
    }

    /** Appends the rows of {@code source} that are listed from {@code rows[from]} up to {@code rows[to]}. */
    public void gather(Batch source, int[] rows, int from, int to) {
        reserve(to - from);
        for (int c = 0; c < columns.length; c++) {
            columns[c].gather(size, source.columns[c], rows, from, to);
        }
        gatherHeaders(source, rows, from, to);
    }

    /** As {@link #gather}, for rows whose columns the caller has already written. */
    public void gatherHeaders(Batch source, int[] rows, int from, int to) {
        Column.gather(instants, size, source.instants, rows, from, to);
        if (weighted && source.weighted) {
            Column.gather(weights, size, source.weights, rows, from, to);
        } else if (weighted) {
            Arrays.fill(weights, size, size + to - from, 1);
        }
        if (sequenced && source.sequenced) {
            Column.gather(sequence, size, source.sequence, rows, from, to);
        }
        size += to - from;
    }

    /** Of the rows {@code from} up to {@code to}, in time order, the first that is later than {@code instant}. */
    public int firstAfter(long instant, int from, int to) {
        return firstAbove(instants, instant, from, to);
    }

    /**
     * The first index from {@code from} whose value is above {@code limit}, or {@code to}. Near ones are found fastest.
     */
    public static int firstAbove(long[] ascending, long limit, int from, int to) {
        int low = from;
        int high = from;
        for (int stride = 1; high < to && ascending[high] <= limit; stride *= 2) {
            low = high + 1;
            high += stride;
        }
        high = Math.min(high, to);
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (ascending[middle] <= limit) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** Hands all the rows to {@code target}, at most {@link #ROWS} at a time. */
    public void inRuns(Runs target) {
        for (int from = 0; from < size; from += ROWS) {
            target.accept(this, from, Math.min(size, from + ROWS));
        }
    }

    /** Takes rows, which are valid only during the call. */
    public interface Runs {
        void accept(Batch rows, int from, int to);
    }

    /** What a copy of some rows would take. */
    public long bytes(int from, int to) {
        long bytes = (weighted ? 16L : 8L) * (to - from);
        for (Column column : columns) {
            bytes += (column.wide ? 16L : 8L) * (to - from) + References.bytes(column, from, to);
        }
        return bytes;
    }

    /** The size of the arrays, and of the long texts in them. */
    public long bytes() {
        return Columns.bytes(columns) + 8L * (instants.length + weights.length + sequence.length);
    }

    /** Numbers some rows as if the batch's first had the sequence number {@code first}. */
    public void number(int from, int to, long first) {
        long[] numbers = sequence;
        for (int row = from; row < to; row++) {
            numbers[row] = first + row;
        }
    }
}
