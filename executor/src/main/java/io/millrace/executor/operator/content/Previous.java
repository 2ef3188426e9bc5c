package io.millrace.executor.operator.content;

import io.millrace.executor.batch.Batch;
import io.millrace.executor.batch.Column;
import io.millrace.executor.batch.Columns;
import io.millrace.executor.batch.Selection;
import io.millrace.executor.operator.Operator;
import io.millrace.executor.operator.Output;
import io.millrace.executor.operator.Saved;
import io.millrace.executor.state.KeyTable;
import io.millrace.executor.state.SlotList;
import io.millrace.executor.state.Slots;
import io.millrace.plan.Operation;
import io.millrace.plan.TimeKind;
import io.millrace.plan.Type;
import java.util.Arrays;
import java.util.List;

/**
 * PREV and LAG: appends some columns of an earlier row, by key. It keeps those of each key's last rows for ever, in a
 * ring that grows until it has {@code distance} of them.
 */
public final class Previous implements Operator {
    private final Selection key;
    private final Selection remembered;
    private final long distance;
    private final Output out;
    private final KeyTable keys;
    private final Column newest;
    private final Column counts;
    private final Slots slots = new Slots();
    private final Column next = slots.attachNumber();
    private final Column[] values;

    public Previous(Operation.Previous previous, List<Type> types, Output out) {
        this.key = new Selection(previous.partition());
        this.remembered = new Selection(previous.columns());
        this.distance = previous.distance();
        this.out = out;
        this.keys = new KeyTable(previous.partition().stream().map(types::get).toList());
        this.newest = keys.slots().attachNumber();
        this.counts = keys.slots().attachNumber();
        this.values = slots.attach(previous.columns().stream().map(types::get).toList());
    }

    @Override
    public long lastOfRun(long instant) {
        return TimeKind.NEVER;
    }

    @Override
    public void accept(int input, Batch rows, int from, int to) {
        int[] found = keys.insert(key.of(rows.columns), from, to);
        for (int i = 0; i < to - from; i++) {
            found[i] = turn(found[i]);
        }
        Batch target = out.reserve(to - from);
        int width = rows.columns.length;
        for (int c = 0; c < width; c++) {
            target.columns[c].copy(target.size, rows.columns[c], from, to);
        }
        Column[] present = remembered.of(rows.columns);
        for (int c = 0; c < values.length; c++) {
            values[c].exchange(found, present[c], from, to, target.columns[width + c], target.size);
        }
        target.appendHeaders(rows, from, to);
    }

    /** Makes the oldest slot of a full ring the newest, or adds one of NULLs. */
    private int turn(int ring) {
        int last = (int) newest.words[ring];
        if (counts.words[ring] < distance) {
            int added = slots.allocate();
            for (Column column : values) {
                column.setNull(added);
            }
            last = counts.words[ring]++ == 0 ? added : last;
            next.words[added] = next.words[last];
            next.words[last] = added;
        }
        newest.words[ring] = next.words[last];
        return (int) next.words[last];
    }

    @Override
    public List<Saved> save() {
        SlotList owners = new SlotList();
        SlotList all = new SlotList();
        for (int ring : keys.slotsInUse()) {
            int slot = (int) newest.words[ring];
            for (long count = counts.words[ring]; count > 0; count--) {
                slot = (int) next.words[slot];
                owners.add(ring);
                all.add(slot);
            }
        }
        Batch rows = Batch.copyOf(values, null, all.toArray()).prefixedWith(keys.keys(), owners.toArray());
        return List.of(Saved.keyed(rows, Selection.range(0, keys.keys().length)));
    }

    @Override
    public void restore(List<Batch> tables, long frontier) {
        Column[] columns = tables.get(0).columns;
        Column[] savedValues = Arrays.copyOfRange(columns, keys.keys().length, columns.length);
        tables.get(0).inRuns((saved, from, to) -> {
            int[] found = keys.insert(Arrays.copyOf(columns, keys.keys().length), from, to);
            for (int row = from; row < to; row++) {
                Columns.copy(values, turn(found[row - from]), savedValues, row);
            }
        });
    }

    @Override
    public long stateBytes() {
        return keys.bytes() + slots.bytes();
    }
}
