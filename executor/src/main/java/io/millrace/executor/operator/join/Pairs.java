package io.millrace.executor.operator.join;

import static java.util.Objects.requireNonNull;

import io.millrace.executor.batch.Batch;
import io.millrace.executor.batch.Column;
import io.millrace.executor.batch.Columns;
import io.millrace.executor.expression.Kernel;
import io.millrace.executor.expression.Kernels;
import io.millrace.executor.expression.RowFailure;
import io.millrace.executor.operator.Output;
import io.millrace.plan.Expr;
import io.millrace.plan.Exprs;
import io.millrace.plan.JoinCondition;
import io.millrace.plan.Type;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Candidate matches, as the indexes of a left and a right row. */
public final class Pairs {
    private static final Column[] NO_RESULTS = {};

    int[] left = new int[Batch.ROWS];
    int[] right = new int[Batch.ROWS];
    int size;

    private final @Nullable Kernel residual;
    private final int[] tested;
    private final int leftWidth;
    private final Batch candidates;
    private final int[] kept = new int[Batch.ROWS];

    private Pairs(@Nullable Kernel residual, int[] tested, List<Type> types, int leftWidth) {
        this.residual = residual;
        this.tested = tested;
        this.leftWidth = leftWidth;
        this.candidates = new Batch(types, false, false);
        candidates.reserve(residual == null ? 0 : Batch.ROWS);
    }

    /** Compiles the condition's residual once for all workers. */
    public static Supplier<Pairs> compile(JoinCondition condition, List<Type> left, List<Type> right) {
        List<Type> types = Stream.concat(left.stream(), right.stream()).toList();
        Expr residual = testOf(condition, types, left.size());
        if (residual == null) {
            return () -> new Pairs(null, new int[0], types, left.size());
        }
        Supplier<Kernel> kernels = Kernels.compile(types, residual, List.of(), condition.nullOnError());
        return () -> new Pairs(kernels.get(), residual.refs().stream().toArray(), types, left.size());
    }

    /** The residual, after what an index of the keys on trial tests, so that no answer depends on having one. */
    private static @Nullable Expr testOf(JoinCondition condition, List<Type> types, int leftWidth) {
        JoinCondition.Trial trial = condition.trial();
        if (trial == null) {
            return condition.residual();
        }
        IntFunction<Expr> left = column -> new Expr.Ref(column, types.get(column));
        IntFunction<Expr> right = column -> left.apply(leftWidth + column);
        List<Expr> equalities = trial.keys().stream()
                .map(key -> key.nullMatches()
                        ? Exprs.notDistinct(left.apply(key.left()), right.apply(key.right()))
                        : Exprs.equal(left.apply(key.left()), right.apply(key.right())))
                .toList();
        return Exprs.and(
                Exprs.or(left.apply(trial.leftFailed()), right.apply(trial.rightFailed()), Exprs.and(equalities)),
                requireNonNull(condition.residual()));
    }

    void add(int leftRow, int rightRow) {
        if (size == left.length) {
            left = Arrays.copyOf(left, 2 * size);
            right = Arrays.copyOf(right, 2 * size);
        }
        left[size] = leftRow;
        right[size++] = rightRow;
    }

    /** Keeps the pairs that meet the residual, in their order. */
    void filter(Column[] leftRows, Column[] rightRows) {
        if (residual == null) {
            return;
        }
        int survivors = 0;
        for (int from = 0; from < size; from += Batch.ROWS) {
            int to = Math.min(size, from + Batch.ROWS);
            for (int c : tested) {
                Column source = c < leftWidth ? leftRows[c] : rightRows[c - leftWidth];
                candidates.columns[c].gather(0, source, c < leftWidth ? left : right, from, to);
            }
            int count;
            try {
                count = residual.run(candidates, 0, to - from, kept, NO_RESULTS, 0);
            } catch (RowFailure failure) {
                throw failure.error();
            }
            for (int i = 0; i < count; i++, survivors++) {
                left[survivors] = left[from + kept[i]];
                right[survivors] = right[from + kept[i]];
            }
        }
        size = survivors;
    }

    /** Emits the pairs with one weight, and returns the batch whose last rows they are. */
    Batch emit(Column[] leftRows, Column[] rightRows, long instant, long weight, Output out) {
        Batch target = out.reserve(size);
        Columns.gather(target.columns, 0, target.size, leftRows, left, 0, size);
        Columns.gather(target.columns, leftWidth, target.size, rightRows, right, 0, size);
        out.commit(size, instant, weight);
        return target;
    }

    long nulledFailures() {
        return residual == null ? 0 : residual.nulledFailures();
    }
}
