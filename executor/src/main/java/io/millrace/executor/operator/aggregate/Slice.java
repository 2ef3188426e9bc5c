package io.millrace.executor.operator.aggregate;

import io.millrace.executor.batch.Batch;
import io.millrace.executor.batch.Columns;
import io.millrace.executor.batch.Selection;
import io.millrace.executor.operator.Operator;
import io.millrace.executor.operator.Output;
import io.millrace.executor.operator.Saved;
import io.millrace.plan.Grouping;
import io.millrace.plan.Operation;
import io.millrace.plan.TimeKind;
import io.millrace.plan.TimeWindow;
import io.millrace.plan.Type;
import java.util.List;
import java.util.stream.Stream;

/**
 * The first phase of a sliced aggregate: folds whatever rows its worker gets into one partial state for each key. It
 * sends them on when the slice ends, or sooner when there are too many for the cache.
 */
public final class Slice implements Operator {
    private static final int MAX_GROUPS = 1 << 16;

    private final TimeWindow window;
    private final Selection key;
    private final PackedGroups groups;
    private final Batch partials;
    private final Output out;
    private long sliceEnd;

    public Slice(Operation.Slice slice, Output out) {
        this.window = slice.window();
        this.key = new Selection(slice.grouping().keys());
        this.groups = new PackedGroups(slice.grouping().keyTypes(), slice.grouping());
        this.partials = new Batch(Columns.concat(groups.table.keys(), groups.state), false, false);
        this.out = out;
    }

    /** The keys, and then the columns of the state. */
    public static List<Type> outputTypes(Grouping grouping) {
        return Stream.concat(grouping.keyTypes().stream(), new Layout(grouping, false).stateTypes().stream())
                .toList();
    }

    @Override
    public long lastOfRun(long instant) {
        return window.sliceEnd(instant);
    }

    @Override
    public void accept(int input, Batch rows, int from, int to) {
        sliceEnd = window.sliceEnd(rows.instants[from]);
        groups.add(key.of(rows.columns), rows, from, to);
        if (groups.table.size() >= MAX_GROUPS) {
            send(rows.instants[to - 1]);
        }
    }

    @Override
    public long nextDue() {
        return groups.table.size() == 0 ? TimeKind.NEVER : sliceEnd;
    }

    @Override
    public void close(long instant, long quietUntil) {
        send(instant);
    }

    private void send(long instant) {
        groups.unpack();
        out.emit(instant, 1, partials, 1, groups.table.slots().limit());
        groups.clear();
    }

    @Override
    public List<Saved> save() {
        return List.of(groups.save());
    }

    @Override
    public void restore(List<Batch> tables, long frontier) {
        groups.restore(tables.get(0));
        sliceEnd = window.sliceEnd(frontier + 1);
    }

    @Override
    public long stateBytes() {
        return groups.bytes();
    }
}
