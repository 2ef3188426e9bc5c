package io.millrace.executor.operator.cube;

import io.millrace.executor.batch.Batch;
import io.millrace.executor.batch.Column;
import io.millrace.executor.operator.Operator;
import io.millrace.executor.operator.Output;
import io.millrace.executor.operator.Saved;
import io.millrace.executor.operator.aggregate.PackedGroups;
import io.millrace.executor.operator.aggregate.States;
import io.millrace.plan.Cube;
import io.millrace.plan.TimeKind;
import io.millrace.plan.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/**
 * The first phase of a cube: folds each row that its worker gets into one cell, that of all the keys. It keeps the
 * cells of one slice, and rolls them up and sends them on when the slice ends, or sooner when there are too many.
 */
public final class CubeSlice implements Operator {
    /** Its cells take about this much at most. */
    private static final int MAX_BYTES = 64 << 20;

    private final Cube cube;
    private final int[] keyColumns;
    private final Buckets finest;
    private final PackedGroups cells;
    private final Column[] key;
    private final RollUp rollUp;
    private final int maxCells;

    /** The last instant of the slice of the latest row. */
    private long sliceEnd = Long.MIN_VALUE;

    private CubeSlice(Cube cube, Lattice lattice, Output out) {
        this.cube = cube;
        this.keyColumns =
                lattice.keys().stream().map(cube.grouping().keys()::get).toArray();
        this.finest = new Buckets(cube.sizes().stream()
                .map(Cube.Size::grid)
                .filter(Objects::nonNull)
                .toList());
        this.cells = new PackedGroups(
                withTime(
                        cube,
                        Arrays.stream(keyColumns)
                                .mapToObj(cube.grouping().input()::get)
                                .toList()),
                cube.grouping());
        this.key = new Column[cells.table.keys().length];
        this.rollUp = new RollUp(
                lattice, cube.keyCount(), withTime(cube, cube.grouping().keyTypes()), new States(cube.grouping()), out);
        this.maxCells = MAX_BYTES / cells.bytesForEachGroup();
    }

    public static Function<Output, Operator> factory(Cube cube) {
        Lattice lattice = Lattice.of(cube);
        return out -> new CubeSlice(cube, lattice, out);
    }

    /** The index of the combination, the keys, the time if that is a column, and the state. */
    public static List<Type> outputTypes(Cube cube) {
        List<Type> types = new ArrayList<>(List.of(Type.INT));
        types.addAll(withTime(cube, cube.grouping().keyTypes()));
        types.addAll(new States(cube.grouping()).types());
        return types;
    }

    private static List<Type> withTime(Cube cube, List<Type> keys) {
        List<Type> types = new ArrayList<>(keys);
        if (cube.time() != null) {
            types.add(Type.TIMESTAMP);
        }
        return types;
    }

    @Override
    public long lastOfRun(long instant) {
        if (instant <= sliceEnd) {
            return sliceEnd;
        }
        long last = TimeKind.NEVER;
        for (Cube.Size size : cube.sizes()) {
            last = Math.min(last, cube.shownAt(size, instant));
        }
        return last;
    }

    @Override
    public void accept(int input, Batch rows, int from, int to) {
        if (input == 1) {
            send(rows.instants[from]);
            return;
        }
        sliceEnd = lastOfRun(rows.instants[from]);
        for (int i = 0; i < keyColumns.length; i++) {
            key[i] = rows.columns[keyColumns[i]];
        }
        if (cube.time() != null) {
            finest.round(rows.columns[cube.time()], from, to);
            key[keyColumns.length] = finest.starts;
        }
        cells.add(key, rows, from, to);
        if (cells.table.size() >= maxCells) {
            send(rows.instants[to - 1]);
        }
    }

    @Override
    public long nextDue() {
        return cells.table.size() == 0 ? TimeKind.NEVER : sliceEnd;
    }

    @Override
    public void close(long instant, long quietUntil) {
        send(instant);
    }

    private void send(long instant) {
        cells.unpack();
        rollUp.emit(
                instant, cells.table.keys(), cells.state, cells.table.slots().limit());
        cells.clear();
    }

    @Override
    public List<Saved> save() {
        return List.of(cells.save());
    }

    @Override
    public void restore(List<Batch> tables, long frontier) {
        Batch saved = tables.get(0);
        cells.restore(saved);
        if (saved.size > 0) {
            sliceEnd = lastOfRun(frontier + 1);
        }
    }

    @Override
    public long stateBytes() {
        return cells.bytes() + rollUp.bytes();
    }
}
