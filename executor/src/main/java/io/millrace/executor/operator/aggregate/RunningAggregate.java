package io.millrace.executor.operator.aggregate;

import io.millrace.executor.batch.Batch;
import io.millrace.executor.batch.Column;
import io.millrace.executor.batch.Columns;
import io.millrace.executor.state.Slots;
import io.millrace.plan.Aggregate;
import io.millrace.plan.Grouping;
import io.millrace.plan.Type;
import java.util.Arrays;
import java.util.List;

/** One mergeable aggregate for each of some slots, which takes rows in one at a time and can be forked. */
public final class RunningAggregate {
    private final Layout layout;
    private final Column[] state;
    private final Column[] result;
    private final int[] group = new int[1];

    /** Attaches its state and its result to {@code slots}. */
    public RunningAggregate(Aggregate aggregate, List<Type> input, boolean nullOnError, Slots slots) {
        this.layout = new Layout(new Grouping(input, List.of(), List.of(aggregate), nullOnError), false);
        this.state = slots.attach(layout.stateTypes());
        this.result = slots.attach(List.of(aggregate.type()));
    }

    /** The columns that decide its results, provided that the aggregate has arguments. */
    public Column[] state() {
        return Arrays.copyOfRange(state, Layout.ROW_COUNT + 1, state.length);
    }

    /** All that it has attached. */
    public Column[] columns() {
        return Columns.concat(state, result);
    }

    /** What {@link #finish} writes. */
    public Column result() {
        return result[0];
    }

    public void add(int slot, Batch rows, int row) {
        group[0] = slot;
        layout.add(state, group, rows, row, row + 1);
    }

    /** Gives a slot that has no rows those of another. */
    public void fork(int slot, int source) {
        group[0] = slot;
        Layout.merge(layout.parts(), state, group, state, source, source + 1, 1);
    }

    public void finish(int slot) {
        group[0] = slot;
        layout.finish(state, group, 1, result, 0, slot);
    }

    public long nulledFailures() {
        return layout.nulledFailures();
    }
}
