package io.millrace.executor.operator.join;

import io.millrace.executor.batch.Column;
import io.millrace.executor.batch.Selection;
import io.millrace.plan.JoinCondition;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The key of one side of a join. */
final class JoinKey {
    private static final int NO_TRIAL = -1;

    final List<Integer> columns;

    /** This key and those of the {@link JoinCondition.Trial}, by which rows are indexed until one has failed. */
    final JoinKey onTrial;

    private final Selection all;
    private final Selection strict;
    private final int failed;

    JoinKey(JoinCondition condition, boolean isLeft) {
        this(condition.keys(), condition.trial(), isLeft);
    }

    private JoinKey(List<JoinCondition.Key> keys, JoinCondition.@Nullable Trial trial, boolean isLeft) {
        this.columns = columnsOf(keys.stream(), isLeft);
        this.all = new Selection(columns);
        this.strict = new Selection(columnsOf(keys.stream().filter(key -> !key.nullMatches()), isLeft));
        this.failed = trial == null ? NO_TRIAL : isLeft ? trial.leftFailed() : trial.rightFailed();
        this.onTrial = trial == null
                ? this
                : new JoinKey(
                        Stream.concat(keys.stream(), trial.keys().stream()).toList(), null, isLeft);
    }

    private static List<Integer> columnsOf(Stream<JoinCondition.Key> keys, boolean isLeft) {
        return keys.map(key -> isLeft ? key.left() : key.right()).toList();
    }

    Column[] of(Column[] rows) {
        return all.of(rows);
    }

    /** The columns in which a NULL matches nothing. */
    Column[] strictOf(Column[] rows) {
        return strict.of(rows);
    }

    /** Whether a key on trial has failed on any of these rows. */
    boolean hasFailed(Column[] rows, int from, int to) {
        long any = 0;
        for (int row = from; failed != NO_TRIAL && row < to; row++) {
            any |= rows[failed].words[row];
        }
        return any != 0;
    }
}
