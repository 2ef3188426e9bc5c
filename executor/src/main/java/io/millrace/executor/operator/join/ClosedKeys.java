package io.millrace.executor.operator.join;

import io.millrace.executor.batch.Batch;
import io.millrace.executor.batch.Column;
import io.millrace.executor.batch.Columns;
import io.millrace.executor.batch.Selection;
import io.millrace.executor.operator.Coverage;
import io.millrace.executor.operator.Saved;
import io.millrace.executor.state.KeyTable;
import java.util.List;

/**
 * What punctuations do to a join of appends. A row is kept only for the other side's later rows, so once that side has
 * closed a key, this side's rows with it go, and its later ones are matched and not kept. For that the key is
 * remembered until both sides have closed it. Of a range, only the keys that have rows at the time are remembered.
 */
final class ClosedKeys {
    private final List<IndexedRelation> sides;
    private final Coverage[] coverages;
    private final KeyTable closed;

    /** The side that has closed each key, plus 1. */
    private final Column closers;

    ClosedKeys(IndexedRelation left, IndexedRelation right) {
        this.sides = List.of(left, right);
        this.closed = new KeyTable(Columns.types(left.key.of(left.columns())));
        this.closers = closed.slots().attachNumber();
        this.coverages =
                new Coverage[] {new Coverage(Columns.types(closed.keys())), new Coverage(Columns.types(closed.keys()))};
    }

    void punctuate(int side, Batch tests, int from, int to) {
        sides.forEach(IndexedRelation::endTrial);
        coverages[side].accept(tests, from, to, instant -> close(side, coverages[side]));
    }

    /** Drops those of the rows that a side has just added, with these slots, whose keys the other side has closed. */
    void dropUnneeded(int side, Batch rows, int from, int to, int[] slots) {
        if (closed.size() == 0) {
            return;
        }
        IndexedRelation own = sides.get(side);
        int[] found = closed.find(own.key.of(rows.columns), from, to);
        for (int i = 0; i < to - from; i++) {
            if (closers.words[found[i]] == 2 - side) {
                own.forgetKeyOf(slots[i]);
            }
        }
    }

    Saved save() {
        Batch rows = Batch.copyOf(Columns.concat(closed.keys(), closers), null, closed.slotsInUse());
        return Saved.keyed(rows, Selection.range(0, closed.keys().length));
    }

    void restore(Batch saved) {
        closed.load(saved, new Column[] {closers});
    }

    long bytes() {
        return closed.bytes();
    }

    private void close(int side, Coverage coverage) {
        IndexedRelation own = sides.get(side);
        IndexedRelation other = sides.get(1 - side);
        coverage.insertInto(closed);
        coverage.forEach(own.keys, key -> closed.insert(own.keys.keys(), key, key + 1));
        coverage.forEach(other.keys, key -> {
            closed.insert(other.keys.keys(), key, key + 1);
            other.forget(key);
        });
        coverage.forEach(closed, key -> {
            if (closers.words[key] == 2 - side) {
                closed.remove(key);
            } else {
                closers.words[key] = side + 1L;
            }
        });
    }
}
