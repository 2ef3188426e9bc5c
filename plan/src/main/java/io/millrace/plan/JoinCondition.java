package io.millrace.plan;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * When two rows match: their keys are equal, and they meet the residual.
 *
 * @param residual over the left row's columns and then the right row's
 */
public record JoinCondition(
        List<Key> keys, @Nullable Trial trial, @Nullable Expr residual, boolean nullOnError) implements Serializable {
    /**
     * A column of each side, of one type.
     *
     * @param nullMatches whether NULL equals NULL
     */
    public record Key(int left, int right, boolean nullMatches) implements Serializable {}

    /**
     * Further keys, whose expressions can fail. A row on which one has failed is a candidate whatever they hold, and
     * the residual, which repeats their equalities behind their guards, decides whether that is an error. So rows are
     * never sent to workers by these keys.
     *
     * @param leftFailed a BOOLEAN column
     */
    public record Trial(List<Key> keys, int leftFailed, int rightFailed) implements Serializable {}

    public List<Integer> leftKey() {
        return keys.stream().map(Key::left).toList();
    }

    public List<Integer> rightKey() {
        return keys.stream().map(Key::right).toList();
    }
}
