package io.millrace.executor.operator.match;

import io.millrace.executor.batch.Batch;
import io.millrace.executor.batch.Column;
import io.millrace.executor.batch.Columns;
import io.millrace.executor.operator.aggregate.RunningAggregate;
import io.millrace.executor.state.Slots;
import io.millrace.plan.Expr;
import io.millrace.plan.Register;
import io.millrace.plan.Type;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One {@link Register} of every partial match, in columns that are attached to their slots. */
sealed interface Cell {
    /** Holds the register's value after {@link #finish}. */
    Column value();

    /** Slots that agree in these columns have the same value after any further rows. */
    Column[] state();

    /** Nearly every row frees a slot, so other columns keep what they held. */
    Column[] zeroedWhenFree();

    /** Prepares a free slot to stand for no rows. */
    default void begin(int slot) {}

    /** Gives a free slot the state of another. */
    void fork(int slot, int source);

    /** Takes in a classified row. */
    void take(int slot, Batch rows, int row);

    default void finish(int slot) {}

    long nulledFailures();

    /** FIRST keeps a value and how many rows it has seen. LAST keeps the last {@code offset + 1} values. */
    final class Navigation implements Cell {
        private final boolean first;
        private final int offset;
        private final Column[] state;
        private final int column;
        private final @Nullable RowKernel kernel;

        Navigation(Register.Navigation register, List<Type> input, boolean nullOnError, Slots slots) {
            this.first = register.first();
            this.offset = register.offset();
            this.state = slots.attach(
                    first ? List.of(register.type(), Type.BIGINT) : Collections.nCopies(offset + 1, register.type()));
            this.column = register.value() instanceof Expr.Ref ref ? ref.index() : -1;
            this.kernel = column < 0 ? new RowKernel(input, null, List.of(register.value()), nullOnError) : null;
        }

        @Override
        public Column value() {
            return state[0];
        }

        @Override
        public Column[] state() {
            return state;
        }

        @Override
        public Column[] zeroedWhenFree() {
            return state[0].type.isBytes() ? state : new Column[0];
        }

        @Override
        public void begin(int slot) {
            for (int c = first ? 0 : offset; c >= 0; c--) {
                state[c].setNull(slot);
            }
            if (first) {
                state[1].words[slot] = 0;
            }
        }

        @Override
        public void fork(int slot, int source) {
            Columns.copy(state, slot, state, source);
        }

        @Override
        public void take(int slot, Batch rows, int row) {
            if (!first) {
                for (int c = 0; c < offset; c++) {
                    state[c].copy(slot, state[c + 1], slot);
                }
                write(state[offset], slot, rows, row);
            } else if (state[1].words[slot] <= offset && state[1].words[slot]++ == offset) {
                write(state[0], slot, rows, row);
            }
        }

        private void write(Column target, int slot, Batch rows, int row) {
            if (kernel == null) {
                target.copy(slot, rows.columns[column], row);
            } else {
                kernel.run(rows, row);
                target.copy(slot, kernel.results().columns[0], 0);
            }
        }

        @Override
        public long nulledFailures() {
            return kernel == null ? 0 : kernel.nulledFailures();
        }
    }

    /** An aggregate, whose arguments are computed only for the rows that it takes. */
    final class Total implements Cell {
        private final RowKernel arguments;
        private final RunningAggregate aggregate;

        Total(Register.Total register, List<Type> input, boolean nullOnError, Slots slots) {
            this.arguments = new RowKernel(input, null, register.arguments(), nullOnError);
            this.aggregate = new RunningAggregate(
                    register.aggregate(), Columns.types(arguments.results().columns), nullOnError, slots);
        }

        @Override
        public Column value() {
            return aggregate.result();
        }

        @Override
        public Column[] state() {
            return aggregate.state();
        }

        @Override
        public Column[] zeroedWhenFree() {
            return aggregate.columns();
        }

        @Override
        public void fork(int slot, int source) {
            aggregate.fork(slot, source);
        }

        @Override
        public void take(int slot, Batch rows, int row) {
            arguments.run(rows, row);
            aggregate.add(slot, arguments.results(), 0);
        }

        @Override
        public void finish(int slot) {
            aggregate.finish(slot);
        }

        @Override
        public long nulledFailures() {
            return arguments.nulledFailures() + aggregate.nulledFailures();
        }
    }
}
