package io.millrace.planner.physical;

import io.millrace.plan.Expr;
import io.millrace.plan.Exprs;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A join's condition, split into equalities that can be hashed and the rest.
 *
 * <p>A key is computed for every row, matched or not, so one that can fail needs care. Sums and products are still
 * keys: a value too large for its type equals nothing. Any other, such as a CAST, is a key only if it leads a condition
 * that has none, where every pair would have computed it. Otherwise it is a key on trial, and stays in the rest too.
 *
 * @param overflowMatchesNothing whether the keys that can fail are of the first kind
 */
record Equalities(List<Key> keys, List<Expr> rest, boolean overflowMatchesNothing) {
    /** An expression over each side's own columns. */
    record Key(Expr left, Expr right, boolean nullMatches) {}

    static Equalities of(Expr condition, int leftWidth) {
        List<Key> keys = new ArrayList<>();
        List<Expr> rest = new ArrayList<>();
        for (Expr conjunct : Exprs.conjuncts(condition)) {
            Key key = keyOf(conjunct, leftWidth);
            if (key != null && (!conjunct.canFail() || (!key.nullMatches && onlyOverflows(conjunct)))) {
                keys.add(key);
            } else {
                rest.add(conjunct);
            }
        }
        Key leading = keys.isEmpty() && !rest.isEmpty() ? keyOf(rest.get(0), leftWidth) : null;
        return leading == null
                ? new Equalities(keys, rest, true)
                : new Equalities(List.of(leading), rest.subList(1, rest.size()), false);
    }

    /** The equalities among the rest. */
    List<Key> onTrial(int leftWidth) {
        return rest.stream()
                .map(conjunct -> keyOf(conjunct, leftWidth))
                .filter(Objects::nonNull)
                .toList();
    }

    /** What the rest asks of one side's own columns and cannot fail, as an expression over that side. */
    Expr guardOf(boolean isLeft, int leftWidth) {
        return Exprs.and(rest.stream()
                .filter(test -> !test.canFail()
                        && (isLeft
                                ? test.refs().length() <= leftWidth
                                : test.refs().nextSetBit(0) >= leftWidth))
                .map(test -> isLeft ? test : shift(test, -leftWidth))
                .toList());
    }

    private static @Nullable Key keyOf(Expr conjunct, int leftWidth) {
        if (!(conjunct instanceof Expr.Call call)
                || !List.of("=", "IS NOT DISTINCT FROM").contains(call.function())) {
            return null;
        }
        for (int first = 0; first < 2; first++) {
            Expr left = call.arguments().get(first);
            Expr right = call.arguments().get(1 - first);
            BitSet leftRefs = left.refs();
            if (!leftRefs.isEmpty()
                    && leftRefs.length() <= leftWidth
                    && right.refs().nextSetBit(0) >= leftWidth
                    && left.type().equals(right.type())) {
                return new Key(left, shift(right, -leftWidth), !call.function().equals("="));
            }
        }
        return null;
    }

    private static Expr shift(Expr expr, int by) {
        if (expr instanceof Expr.Call call) {
            List<Expr> arguments =
                    call.arguments().stream().map(each -> shift(each, by)).toList();
            return call.withArguments(arguments);
        }
        return expr instanceof Expr.Ref ref ? new Expr.Ref(ref.index() + by, ref.type()) : expr;
    }

    /** Whether only the last step of each side can fail, by overflowing. */
    private static boolean onlyOverflows(Expr equality) {
        return ((Expr.Call) equality)
                .arguments().stream()
                        .allMatch(side -> !side.canFail()
                                || (side instanceof Expr.Call call
                                        && List.of("+", "-", "*").contains(call.function())
                                        && call.arguments().stream().noneMatch(Expr::canFail)));
    }
}
