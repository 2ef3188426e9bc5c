package io.millrace.executor.operator.match;

import io.millrace.executor.batch.Batch;
import io.millrace.executor.batch.Column;
import io.millrace.executor.batch.Columns;
import io.millrace.executor.state.Slots;
import io.millrace.plan.Expr;
import io.millrace.plan.Recognition;
import io.millrace.plan.Register;
import io.millrace.plan.Type;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The registers of every partial match, and the conditions that read them. */
final class Registers {
    private final Cell[] cells;
    private final Column[] zeroed;
    private final Cell[][] takenBy;
    private final Cell[][] readBy;
    private final @Nullable RowKernel[] conditions;
    private final Batch values;
    private final Column names;
    private final Batch classified;
    private final boolean readsNames;

    Registers(Recognition recognition, List<Type> input, boolean nullOnError, Slots slots) {
        List<Type> types = Stream.concat(Stream.of(Type.VARCHAR, Type.BIGINT), input.stream())
                .toList();
        List<Register> registers = recognition.registers();
        this.classified = new Batch(types, false, false);
        this.readsNames = registers.stream()
                .flatMap(Registers::expressions)
                .anyMatch(each -> each.refs().get(Register.CLASSIFIER));
        this.cells = registers.stream()
                .map(register -> register instanceof Register.Navigation navigation
                        ? new Cell.Navigation(navigation, types, nullOnError, slots)
                        : new Cell.Total((Register.Total) register, types, nullOnError, slots))
                .toArray(Cell[]::new);
        this.zeroed =
                Stream.of(cells).map(Cell::zeroedWhenFree).flatMap(Stream::of).toArray(Column[]::new);
        this.values = new Batch(Stream.of(cells).map(Cell::value).toArray(Column[]::new), false, false);
        int count = recognition.variables().size();
        this.takenBy = new Cell[count][];
        this.readBy = new Cell[count][];
        this.conditions = new RowKernel[count];
        this.names = new Column(Type.VARCHAR, count);
        for (int index = 0; index < count; index++) {
            int variable = index;
            Expr condition = recognition.variables().get(variable).condition();
            names.setString(variable, recognition.variables().get(variable).name());
            takenBy[variable] = cells(IntStream.range(0, cells.length)
                    .filter(each -> registers.get(each).variables().contains(variable)));
            if (condition != null) {
                readBy[variable] = cells(condition.refs().stream());
                conditions[variable] = new RowKernel(Columns.types(values.columns), condition, List.of(), nullOnError);
            }
        }
    }

    private static Stream<Expr> expressions(Register register) {
        return register instanceof Register.Navigation navigation
                ? Stream.of(navigation.value())
                : ((Register.Total) register).arguments().stream();
    }

    private Cell[] cells(IntStream registers) {
        return registers.mapToObj(register -> cells[register]).toArray(Cell[]::new);
    }

    /** The columns that hold the state of some registers. */
    Column[] state(IntStream registers) {
        return Stream.of(cells(registers)).map(Cell::state).flatMap(Stream::of).toArray(Column[]::new);
    }

    Column[] state() {
        return state(IntStream.range(0, cells.length));
    }

    /** Makes {@link #take} read the rows of these columns that come before {@code limit}. */
    void read(Column[] input, int limit) {
        System.arraycopy(input, 0, classified.columns, Register.FIRST_INPUT, input.length);
        if (classified.columns[Register.ROW_NUMBER].words.length < limit) {
            classified.columns[Register.CLASSIFIER].resize(2 * limit);
            classified.columns[Register.ROW_NUMBER].resize(2 * limit);
        }
    }

    void begin(int slot) {
        for (Cell cell : cells) {
            cell.begin(slot);
        }
    }

    void fork(int slot, int source) {
        for (Cell cell : cells) {
            cell.fork(slot, source);
        }
    }

    void free(int slot) {
        Columns.zero(zeroed, slot);
    }

    /** Maps a row to a variable. */
    void take(int slot, int variable, int row, long number) {
        classified.columns[Register.ROW_NUMBER].words[row] = number;
        if (readsNames) {
            classified.columns[Register.CLASSIFIER].copy(row, names, variable);
        }
        for (Cell cell : takenBy[variable]) {
            cell.take(slot, classified, row);
        }
    }

    boolean hasCondition(int variable) {
        return conditions[variable] != null;
    }

    /** Whether the row that was just taken meets its variable's condition. */
    boolean meetsCondition(int slot, int variable) {
        RowKernel condition = conditions[variable];
        if (condition == null) {
            return true;
        }
        for (Cell cell : readBy[variable]) {
            cell.finish(slot);
        }
        return condition.run(values, slot);
    }

    /** A column that has the register's value in that slot. */
    Column value(int register, int slot) {
        cells[register].finish(slot);
        return values.columns[register];
    }

    long nulledFailures() {
        return Stream.of(cells).mapToLong(Cell::nulledFailures).sum()
                + Stream.of(conditions)
                        .filter(Objects::nonNull)
                        .mapToLong(RowKernel::nulledFailures)
                        .sum();
    }
}
