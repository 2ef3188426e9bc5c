package io.millrace.planner.sql;

import io.millrace.plan.Expr;
import io.millrace.plan.Exprs;
import io.millrace.planner.expression.RexExprs;
import io.millrace.planner.rel.Nodes;
import io.millrace.planner.rel.Placeholder;
import io.millrace.planner.rel.Rexes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/**
 * The tests that a row passes before {@code CASE}, {@code COALESCE}, {@code AND} or {@code OR} evaluate a part. A
 * subquery is joined to every row, so what it takes from a row that fails them is made NULL, lest it fail the query.
 */
record Guards(List<Guard> outermostFirst) {
    static final Guards NONE = new Guards(List.of());

    /** What an operand must be for the next one to be evaluated. */
    private static final Map<String, Test> LEAVING_OPEN =
            Map.of("CASE", Test.NOT_TRUE, "OR", Test.NOT_TRUE, "AND", Test.NOT_FALSE, "COALESCE", Test.NULL);

    /** A test of a value whose subqueries have been computed. */
    record Guard(RexNode value, Test test) {}

    /** What a row's value must be. */
    enum Test {
        TRUE,
        NOT_TRUE,
        NOT_FALSE,
        NULL;

        Expr of(Expr value) {
            return switch (this) {
                case TRUE -> Exprs.isTrue(value);
                case NOT_TRUE -> Exprs.not(Exprs.isTrue(value));
                case NOT_FALSE -> Exprs.not(Exprs.isTrue(Exprs.not(value)));
                case NULL -> Exprs.isNull(value);
            };
        }
    }

    /** Whether it holds a subquery that some row's values could make fail. */
    static boolean areNeededIn(RexNode expression) {
        return Placeholder.find(List.of(expression), Subquery.class).stream()
                .anyMatch(call -> !RiskyOperands.of(call).isEmpty());
    }

    /** Whether every row that passes the others passes these. */
    boolean lead(Guards others) {
        int size = outermostFirst.size();
        return size <= others.outermostFirst.size()
                && others.outermostFirst.subList(0, size).equals(outermostFirst);
    }

    boolean isEmpty() {
        return outermostFirst.isEmpty();
    }

    /** The value, or NULL for a row that fails a test. */
    RexNode around(RexNode value, RexBuilder builder) {
        RexNode guarded = value;
        for (int i = outermostFirst.size() - 1; i >= 0; i--) {
            Guard guard = outermostFirst.get(i);
            guarded = Rexes.build(
                    builder,
                    List.of(guard.value, guarded),
                    parts -> Exprs.caseWhen(
                            guard.test.of(parts.get(0)),
                            parts.get(1),
                            new Expr.Literal(null, parts.get(1).type())));
        }
        return guarded;
    }

    /** Resolves each operand of a call under the guards that lead to it; null if the call evaluates them all. */
    @Nullable
    RexNode resolve(RexCall call, BiFunction<RexNode, Guards, RexNode> resolver) {
        String function = call.getOperator().getName();
        Test leavingOpen = LEAVING_OPEN.get(function);
        if (leavingOpen == null) {
            return null;
        }
        List<RexNode> operands = new ArrayList<>(call.getOperands());
        Guards open = this;
        Guards taken = this;
        for (int i : orderOfEvaluation(call)) {
            boolean isResult = function.equals("CASE") && i % 2 == 1;
            RexNode operand = resolver.apply(operands.get(i), isResult ? taken : open);
            operands.set(i, operand);
            if (!isResult) {
                taken = open.and(operand, Test.TRUE);
                open = open.and(operand, leavingOpen);
            }
        }
        return call.clone(call.getType(), isJunction(call) ? RexUtil.flatten(operands, call.getOperator()) : operands);
    }

    private Guards and(RexNode value, Test test) {
        return new Guards(Nodes.concat(outermostFirst, List.of(new Guard(value, test))));
    }

    /** Of conditions, those that cannot fail go first. */
    private static List<Integer> orderOfEvaluation(RexCall call) {
        List<RexNode> operands = call.getOperands();
        return Nodes.range(0, operands.size()).stream()
                .sorted(Comparator.comparing(
                        i -> isJunction(call) && (RexExprs.canFail(operands.get(i)) || areNeededIn(operands.get(i)))))
                .toList();
    }

    private static boolean isJunction(RexCall call) {
        return call.isA(SqlKind.AND) || call.isA(SqlKind.OR);
    }
}
