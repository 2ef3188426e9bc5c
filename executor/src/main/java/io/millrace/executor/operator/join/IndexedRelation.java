package io.millrace.executor.operator.join;

import io.millrace.executor.batch.Batch;
import io.millrace.executor.batch.Column;
import io.millrace.executor.batch.Columns;
import io.millrace.executor.batch.Selection;
import io.millrace.executor.state.KeyTable;
import io.millrace.executor.state.Slots;
import io.millrace.plan.Type;
import java.util.List;

/** One side of a join: distinct rows with their multiplicities, in a list for each key. A row is freed at zero. */
final class IndexedRelation {
    final JoinKey key;

    /** For each row, the number of rows of the other side that it matches, if its user tracks that. */
    final Column matches;

    KeyTable keys;
    private Column firsts;
    private boolean onTrial;
    private final KeyTable rows;
    private final Column counts;
    private final Column keyOf;
    private final Column next;
    private final Column previous;

    IndexedRelation(List<Type> types, JoinKey key) {
        this.key = key;
        this.onTrial = key.onTrial != key;
        this.keys = new KeyTable(key.onTrial.columns.stream().map(types::get).toList());
        this.firsts = keys.slots().attachNumber();
        this.rows = new KeyTable(types);
        this.counts = rows.slots().attachNumber();
        this.matches = rows.slots().attachNumber();
        this.keyOf = rows.slots().attachNumber();
        this.next = rows.slots().attachNumber();
        this.previous = rows.slots().attachNumber();
    }

    Column[] columns() {
        return rows.keys();
    }

    long count(int row) {
        return counts.words[row];
    }

    /** For each row of the other side the first row here with its key, as {@link KeyTable#find} gives slots. */
    int[] firstCandidates(JoinKey otherKey, Column[] others, int from, int to) {
        JoinKey probe = indexedBy(otherKey, others, from, to);
        int[] found = keys.find(probe.of(others), from, to);
        Column[] strict = probe.strictOf(others);
        boolean mayHaveNulls = Columns.mayHaveNulls(strict);
        for (int i = 0; i < to - from; i++) {
            found[i] = mayHaveNulls && Columns.anyNull(strict, from + i) ? Slots.NONE : (int) firsts.words[found[i]];
        }
        return found;
    }

    int nextCandidate(int row) {
        return (int) next.words[row];
    }

    /** Applies changes, and returns their rows' slots. Those that have fallen to zero are already free. */
    int[] add(Batch changes, int from, int to) {
        JoinKey indexed = indexedBy(key, changes.columns, from, to);
        int[] keySlots = keys.insert(indexed.of(changes.columns), from, to);
        int[] slots = rows.insert(changes.columns, from, to);
        for (int i = 0; i < to - from; i++) {
            if (keyOf.words[slots[i]] == Slots.NONE) {
                link(slots[i], keySlots[i]);
            }
            counts.words[slots[i]] += changes.weight(from + i);
        }
        for (int i = 0; changes.weighted && i < to - from; i++) {
            if (counts.words[slots[i]] == 0 && rows.contains(slots[i])) {
                unlink(slots[i]);
            }
        }
        return slots;
    }

    /** The form of either side's key that the index has, once it is ready for these rows. */
    private JoinKey indexedBy(JoinKey ofRows, Column[] source, int from, int to) {
        if (onTrial && ofRows.hasFailed(source, from, to)) {
            endTrial();
        }
        return onTrial ? ofRows.onTrial : ofRows;
    }

    /** Indexes the rows by the join's own keys alone, from now on. */
    void endTrial() {
        if (!onTrial) {
            return;
        }
        onTrial = false;
        keys = new KeyTable(Columns.types(key.of(columns())));
        firsts = keys.slots().attachNumber();
        for (int row : rows.slotsInUse()) {
            previous.words[row] = Slots.NONE;
            link(row, keys.insert(key.of(columns()), row, row + 1)[0]);
        }
    }

    /** Drops a key, by its slot, with all its rows. */
    void forget(int keySlot) {
        for (int row = (int) firsts.words[keySlot]; row != Slots.NONE; ) {
            int after = nextCandidate(row);
            rows.remove(row);
            row = after;
        }
        keys.remove(keySlot);
    }

    /** Drops the key of a row, unless that has gone already. */
    void forgetKeyOf(int row) {
        if (rows.contains(row)) {
            forget((int) keyOf.words[row]);
        }
    }

    /** The rows, weighted, and then their matches as a further column. */
    Batch save() {
        return Batch.copyOf(Columns.concat(columns(), matches), counts, rows.slotsInUse());
    }

    void restore(Batch saved) {
        int width = columns().length;
        Batch view = new Batch(new Column[width], true, false);
        view.view(saved, new Selection(Selection.range(0, width)));
        view.inRuns((changes, from, to) -> {
            int[] slots = add(changes, from, to);
            for (int row = from; row < to; row++) {
                matches.copy(slots[row - from], saved.columns[width], row);
            }
        });
    }

    long bytes() {
        return keys.bytes() + rows.bytes();
    }

    private void link(int row, int keySlot) {
        int first = (int) firsts.words[keySlot];
        keyOf.words[row] = keySlot;
        next.words[row] = first;
        if (first != Slots.NONE) {
            previous.words[first] = row;
        }
        firsts.words[keySlot] = row;
    }

    private void unlink(int row) {
        int before = (int) previous.words[row];
        int after = (int) next.words[row];
        int keySlot = (int) keyOf.words[row];
        if (after != Slots.NONE) {
            previous.words[after] = before;
        }
        if (before != Slots.NONE) {
            next.words[before] = after;
        } else if (after != Slots.NONE) {
            firsts.words[keySlot] = after;
        } else {
            keys.remove(keySlot);
        }
        rows.remove(row);
    }
}
