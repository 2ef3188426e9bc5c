package io.millrace.executor.operator.join;

import io.millrace.executor.batch.Batch;
import io.millrace.executor.batch.Column;
import io.millrace.executor.batch.Columns;
import io.millrace.executor.batch.Hasher;
import io.millrace.executor.operator.window.WindowQueue;
import io.millrace.executor.state.RowQueue;
import io.millrace.plan.TimeWindow;
import io.millrace.plan.Type;
import java.util.Arrays;
import java.util.List;

/**
 * A time window's rows, by key. Each bucket points at its newest row and each row at the one before it, so a chain
 * simply ends where it passes the head of the queue: expiry never touches the index.
 *
 * <p>The two sides of a join interleave their buckets in one array, so a row finds its partners and links itself in
 * with one cache miss.
 */
final class IndexedWindow {
    /** In {@link #partners}: the row has had several. */
    static final long SEVERAL = -1;

    final WindowQueue window;
    final RowQueue queue;
    final JoinKey key;
    final Column[] columns;

    /** For each row 0 if it has had no partner, and the position plus 1 of its partner if it has had one. */
    final Column partners = new Column(Type.BIGINT, 0);

    /** For each row its hash, and below that the distance to the row before it in its bucket. */
    private final Column links = new Column(Type.BIGINT, 0);

    private final int side;
    private final Hasher hasher = new Hasher();

    /** At {@code 2 * bucket + side}, the position of the bucket's newest row plus 1. */
    private long[] buckets = {};

    private int shift;
    private JoinKey hashed;

    /** Walks in progress: each a row of the probing side, and the next row here to try. */
    static final class Chains {
        final int[] rows = new int[Batch.ROWS];
        final int[] hitRows = new int[Batch.ROWS];
        final int[] hitMatches = new int[Batch.ROWS];
        int hits;

        private final int[] next = new int[Batch.ROWS];
        private final long[] loaded = new long[Batch.ROWS];
    }

    IndexedWindow(int side, TimeWindow window, List<Type> types, JoinKey key) {
        this.side = side;
        this.columns = Columns.of(types, 0);
        this.window = new WindowQueue(window, new Batch(Columns.concat(columns, links, partners), false, false));
        this.queue = this.window.queue();
        this.key = key;
        this.hashed = key.onTrial;
    }

    /** Adds rows that have yet to enter. */
    void append(Batch source, int from, int to) {
        int count = to - from;
        queue.reserve(count);
        Batch rows = queue.rows();
        for (int c = 0; c < columns.length; c++) {
            columns[c].copy(rows.size, source.columns[c], from, to);
        }
        System.arraycopy(source.instants, from, rows.instants, rows.size, count);
        hash(source.columns, from, to, rows.size);
        Arrays.fill(partners.words, rows.size, rows.size + count, 0);
        rows.size += count;
    }

    boolean failsTrial(Batch source, int from, int to) {
        return hashed != key && key.hasFailed(source.columns, from, to);
    }

    /** Hashes the rows by the join's own keys alone, from now on. They must then be {@link #reindex}ed. */
    void endTrial() {
        hashed = key;
        int size = queue.rows().size;
        for (int from = queue.head(); from < size; from += Batch.ROWS) {
            hash(columns, from, Math.min(size, from + Batch.ROWS), from);
        }
    }

    private void hash(Column[] source, int from, int to, int at) {
        long[] hashes = hasher.hash(hashed.of(source), from, to);
        for (int i = 0; i < to - from; i++) {
            links.words[at + i] = (long) Hasher.finish(hashes[i]) << 32;
        }
    }

    /**
     * Starts a walk for each of the first {@code count} of {@code chains.rows}, and returns how many have a row to try.
     */
    int startChains(IndexedWindow probing, int count, Chains chains) {
        long[] probes = probing.links.words;
        long first = queue.position(0) + 1;
        long head = queue.head();
        for (int i = 0; i < count; i++) {
            chains.loaded[i] = buckets[bucket(probes[chains.rows[i]])] - first;
        }
        Column[] strict = probing.hashed.strictOf(probing.columns);
        boolean mayHaveNulls = Columns.mayHaveNulls(strict);
        int walking = 0;
        for (int i = 0; i < count; i++) {
            int row = chains.rows[i];
            long newest = mayHaveNulls && Columns.anyNull(strict, row) ? -1 : chains.loaded[i];
            chains.rows[walking] = row;
            chains.next[walking] = (int) newest;
            walking += (int) ((head - 1 - newest) >>> 63);
        }
        return walking;
    }

    /** Notes the walks whose next row has their hash, moves each on, and returns how many have not ended. */
    int followChains(IndexedWindow probing, int walking, Chains chains) {
        long[] probes = probing.links.words;
        long head = queue.head();
        for (int i = 0; i < walking; i++) {
            chains.loaded[i] = links.words[chains.next[i]];
        }
        int hits = 0;
        int count = 0;
        for (int i = 0; i < walking; i++) {
            int row = chains.rows[i];
            int candidate = chains.next[i];
            long link = chains.loaded[i];
            chains.hitRows[hits] = row;
            chains.hitMatches[hits] = candidate;
            hits += (int) ((((link ^ probes[row]) >>> 32) - 1) >>> 63);
            int older = candidate - (int) link;
            chains.rows[count] = row;
            chains.next[count] = older;
            count += (int) ((head - 1 - older) >>> 63);
        }
        chains.hits = hits;
        return count;
    }

    /** Notes that each listed row has met the listed row of the other side. */
    void notePartners(int[] rows, IndexedWindow other, int[] otherRows, int count) {
        long[] noted = partners.words;
        long first = other.queue.position(0) + 1;
        for (int i = 0; i < count; i++) {
            long earlier = noted[rows[i]];
            noted[rows[i]] = (first + otherRows[i]) | ((earlier | -earlier) >> 63);
        }
    }

    /** Lets the waiting rows before {@code end} in. */
    void enter(int end) {
        link(window.waiting(), end);
        window.enterBefore(end);
    }

    /** Moves to another, empty array of buckets, whose length is a power of two. */
    void reindex(long[] shared) {
        buckets = shared;
        shift = Integer.numberOfLeadingZeros(shared.length) + 2;
        link(queue.head(), window.waiting());
    }

    private void link(int from, int to) {
        for (int row = from; row < to; row++) {
            long link = links.words[row];
            long position = queue.position(row) + 1;
            int bucket = bucket(link);
            links.words[row] = (link & 0xFFFFFFFF00000000L) | Math.min(position - buckets[bucket], Integer.MAX_VALUE);
            buckets[bucket] = position;
        }
    }

    private int bucket(long link) {
        return 2 * ((int) (link >>> 32) >>> shift) + side;
    }
}
