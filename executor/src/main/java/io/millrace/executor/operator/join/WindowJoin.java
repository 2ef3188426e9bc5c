package io.millrace.executor.operator.join;

import io.millrace.executor.batch.Batch;
import io.millrace.executor.batch.Column;
import io.millrace.executor.batch.Columns;
import io.millrace.executor.operator.Operator;
import io.millrace.executor.operator.Output;
import io.millrace.executor.operator.Saved;
import io.millrace.plan.Operation;
import io.millrace.plan.Type;
import java.util.Arrays;
import java.util.List;

/**
 * The inner join of two time windows, which expires their rows itself. A pair is inserted when the later of its rows
 * enters and, if the output is weighted, removed when the earlier one leaves. Rows leave before others enter, so only
 * rows that were there together ever meet. It keeps each row until it leaves its window.
 */
public final class WindowJoin implements Operator {
    private final Operation.WindowJoin join;
    private final IndexedWindow left;
    private final IndexedWindow right;
    private final Pairs pairs;
    private final Output out;
    private final IndexedWindow.Chains chains = new IndexedWindow.Chains();
    private int bucketCount;

    public WindowJoin(Operation.WindowJoin join, List<Type> leftTypes, List<Type> rightTypes, Pairs pairs, Output out) {
        this.join = join;
        this.left = new IndexedWindow(0, join.left(), leftTypes, new JoinKey(join.condition(), true));
        this.right = new IndexedWindow(1, join.right(), rightTypes, new JoinKey(join.condition(), false));
        this.pairs = pairs;
        this.out = out;
    }

    @Override
    public long lastOfRun(long instant) {
        return Math.min(join.left().sliceEnd(instant), join.right().sliceEnd(instant));
    }

    @Override
    public void accept(int input, Batch rows, int from, int to) {
        IndexedWindow side = input == 0 ? left : right;
        if (side.window.admits(rows.instants[from])) {
            append(side, rows, from, to);
        }
    }

    private void append(IndexedWindow side, Batch rows, int from, int to) {
        if (side.failsTrial(rows, from, to)) {
            left.endTrial();
            right.endTrial();
            reindex();
        }
        side.append(rows, from, to);
    }

    @Override
    public long nextDue() {
        return Math.min(left.window.nextChange(), right.window.nextChange());
    }

    @Override
    public void close(long instant, long quietUntil) {
        leave(left, right, instant);
        leave(right, left, instant);
        enter(left, right, instant);
        enter(right, left, instant);
    }

    /** A row that has had one partner, or none, needs no search. */
    private void leave(IndexedWindow side, IndexedWindow other, long instant) {
        int end = side.window.endOfLeaving(instant);
        long firstHeld = other.queue.position(other.queue.head()) + 1;
        for (int from = side.queue.head(); out.weighted() && from < end; from += Batch.ROWS) {
            int searching = 0;
            for (int row = from; row < Math.min(end, from + Batch.ROWS); row++) {
                long partner = side.partners.words[row];
                if (partner >= firstHeld) {
                    addPair(side, row, other.queue.index(partner - 1));
                } else if (partner == IndexedWindow.SEVERAL) {
                    chains.rows[searching++] = row;
                }
            }
            emit(instant, -1);
            search(side, other, searching, instant, -1);
        }
        side.queue.dropBefore(end);
    }

    private void enter(IndexedWindow side, IndexedWindow other, long instant) {
        int end = side.window.endOfEntering(instant);
        reserveBuckets(end - side.queue.head());
        for (int from = side.window.waiting(); from < end; from += Batch.ROWS) {
            int count = Math.min(end - from, Batch.ROWS);
            for (int i = 0; i < count; i++) {
                chains.rows[i] = from + i;
            }
            search(side, other, count, instant, 1);
        }
        side.enter(end);
    }

    private void reserveBuckets(int rows) {
        if (rows >= bucketCount / 2) {
            bucketCount = 4 * Integer.highestOneBit(Math.max(rows, 4));
            reindex();
        }
    }

    private void reindex() {
        long[] buckets = new long[2 * bucketCount];
        left.reindex(buckets);
        right.reindex(buckets);
    }

    /**
     * Walks the chains of the first {@code count} of {@code chains.rows} together, a link at a time. No pass branches
     * on what it has just loaded, so their cache misses overlap.
     */
    private void search(IndexedWindow side, IndexedWindow other, int count, long instant, int weight) {
        for (int walking = other.startChains(side, count, chains); walking > 0; ) {
            walking = other.followChains(side, walking, chains);
            addMatches(side, other);
            if (pairs.size >= Batch.ROWS || walking == 0) {
                pairs.filter(left.columns, right.columns);
                if (weight > 0 && out.weighted()) {
                    left.notePartners(pairs.left, right, pairs.right, pairs.size);
                    right.notePartners(pairs.right, left, pairs.left, pairs.size);
                }
                emit(instant, weight);
            }
        }
    }

    /** Adds the pairs with equal hashes whose keys are equal too, as nearly all are. */
    private void addMatches(IndexedWindow side, IndexedWindow other) {
        Column[] key = side.key.of(side.columns);
        Column[] otherKey = other.key.of(other.columns);
        int[] rows = chains.hitRows;
        int[] matches = chains.hitMatches;
        boolean allEqual = Columns.surelySame(key, rows, otherKey, matches, chains.hits);
        for (int i = 0; i < chains.hits; i++) {
            if (allEqual || Columns.same(key, rows[i], otherKey, matches[i])) {
                addPair(side, rows[i], matches[i]);
            }
        }
    }

    private void addPair(IndexedWindow side, int row, int match) {
        pairs.add(side == left ? row : match, side == left ? match : row);
    }

    private void emit(long instant, int weight) {
        if (pairs.size > 0) {
            pairs.emit(left.columns, right.columns, instant, weight, out);
            pairs.size = 0;
        }
    }

    @Override
    public List<Saved> save() {
        return List.of(
                Saved.keyed(left.queue.copy(), left.key.columns), Saved.keyed(right.queue.copy(), right.key.columns));
    }

    @Override
    public void restore(List<Batch> tables, long frontier) {
        restore(left, tables.get(0), frontier);
        restore(right, tables.get(1), frontier);
    }

    /** Positions do not outlive a snapshot, so a restored row is searched for when it leaves. */
    private void restore(IndexedWindow side, Batch saved, long frontier) {
        saved.inRuns((rows, from, to) -> append(side, rows, from, to));
        Arrays.fill(side.partners.words, IndexedWindow.SEVERAL);
        reserveBuckets(saved.size);
        side.enter(side.window.endOfEntering(frontier));
    }

    @Override
    public long stateBytes() {
        return left.queue.bytes() + right.queue.bytes() + 16L * bucketCount;
    }

    @Override
    public long nulledFailures() {
        return pairs.nulledFailures();
    }
}
