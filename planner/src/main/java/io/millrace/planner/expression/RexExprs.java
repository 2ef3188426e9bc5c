package io.millrace.planner.expression;

import io.millrace.plan.Expr;
import io.millrace.plan.Exprs;
import io.millrace.plan.Position;
import io.millrace.plan.Type;
import io.millrace.plan.UserMethod;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/** Converts expressions between the plan and Calcite. */
public final class RexExprs {
    /** The operators that mean the same to Calcite, and that its rules need to see. */
    private static final Map<String, SqlOperator> TRANSPARENT = Map.ofEntries(
            Map.entry("AND", SqlStdOperatorTable.AND),
            Map.entry("OR", SqlStdOperatorTable.OR),
            Map.entry("NOT", SqlStdOperatorTable.NOT),
            Map.entry("=", SqlStdOperatorTable.EQUALS),
            Map.entry("<>", SqlStdOperatorTable.NOT_EQUALS),
            Map.entry("<", SqlStdOperatorTable.LESS_THAN),
            Map.entry("<=", SqlStdOperatorTable.LESS_THAN_OR_EQUAL),
            Map.entry(">", SqlStdOperatorTable.GREATER_THAN),
            Map.entry(">=", SqlStdOperatorTable.GREATER_THAN_OR_EQUAL),
            Map.entry("IS NOT DISTINCT FROM", SqlStdOperatorTable.IS_NOT_DISTINCT_FROM),
            Map.entry("IS NULL", SqlStdOperatorTable.IS_NULL),
            Map.entry("IS TRUE", SqlStdOperatorTable.IS_TRUE));

    private RexExprs() {}

    /** Whether some row could make it fail. It may hold correlated columns and subqueries. */
    public static boolean canFail(RexNode node) {
        if (!(node instanceof RexCall call)) {
            return false;
        }
        for (RexNode operand : call.getOperands()) {
            if (canFail(operand)) {
                return true;
            }
        }
        return canFailItself(call);
    }

    /** Whether a call could fail once its operands have been computed. */
    public static boolean canFailItself(RexCall call) {
        if (!(call.getOperator() instanceof OpaqueOperator opaque)) {
            return false;
        }
        List<Expr> standIns = call.getOperands().stream()
                .map(operand -> operand instanceof RexLiteral
                        ? toExpr(operand)
                        : new Expr.Ref(0, RelTypes.toType(operand.getType())))
                .toList();
        return opaque(opaque, standIns, RelTypes.toType(call.getType())).canFail();
    }

    /** The one value of a subquery that gave {@code count} rows. It fails if there were several. */
    public static RexNode singleValue(RexBuilder builder, RexNode value, RexNode count, @Nullable Position position) {
        return builder.makeCall(
                new OpaqueOperator("SINGLE_VALUE", RelTypes.toType(value.getType()), position), value, count);
    }

    /** Converts an expression of columns and constants, with what {@code refs} gives for each column. */
    public static RexNode toRex(RexBuilder builder, Expr expr, IntFunction<RexNode> refs) {
        if (expr instanceof Expr.Ref ref) {
            return refs.apply(ref.index());
        }
        if (expr instanceof Expr.Literal literal) {
            return RexLiterals.toRex(builder, literal);
        }
        Expr.Call call = (Expr.Call) expr;
        List<RexNode> operands = new ArrayList<>();
        for (Expr argument : call.arguments()) {
            operands.add(toRex(builder, argument, refs));
        }
        SqlOperator operator = TRANSPARENT.get(call.function());
        if (operator == null || ordersText(call, operator)) {
            return builder.makeCall(
                    new OpaqueOperator(call.function(), call.type(), call.position(), call.user()), operands);
        }
        boolean nullable = !call.function().startsWith("IS ")
                && operands.stream().anyMatch(operand -> operand.getType().isNullable());
        RelDataType type = RelTypes.toRel(builder.getTypeFactory(), Type.BOOLEAN);
        return builder.makeCall(
                builder.getTypeFactory().createTypeWithNullability(type, nullable),
                operator,
                RexUtil.flatten(operands, operator));
    }

    /** Converts an expression that holds no subquery, correlated column or {@code OVER}. */
    public static Expr toExpr(RexNode node) {
        if (node instanceof RexLiteral literal) {
            return RexLiterals.toLiteral(literal);
        }
        Type type = RelTypes.toType(node.getType());
        if (node instanceof RexInputRef ref) {
            return new Expr.Ref(ref.getIndex(), type);
        }
        RexCall call = (RexCall) node;
        if (call.getOperator().equals(SqlStdOperatorTable.SEARCH)) {
            return toExpr(RexUtil.expandSearch(new RexBuilder(Dialect.typeFactory()), null, call));
        }
        List<Expr> arguments = new ArrayList<>();
        for (RexNode operand : call.getOperands()) {
            arguments.add(toExpr(operand));
        }
        return call.getOperator() instanceof OpaqueOperator opaque
                ? opaque(opaque, arguments, type)
                : Coercions.cast(standard(call, arguments, type), type, false, null);
    }

    /** Calcite would order text constants by UTF-16 units, not by code points. */
    private static boolean ordersText(Expr.Call call, SqlOperator operator) {
        return SqlKind.ORDER_COMPARISON.contains(operator.getKind())
                && call.arguments().get(0).type().equals(Type.VARCHAR);
    }

    private static Expr opaque(OpaqueOperator operator, List<Expr> arguments, Type type) {
        return operator.function().equals(UserMethod.CALL)
                ? new Expr.Call(UserMethod.CALL, List.copyOf(arguments), type, operator.position(), operator.user())
                : Exprs.call(operator.function(), arguments, type, operator.position());
    }

    /** A call of one of Calcite's operators, which its rules may have made. */
    private static Expr standard(RexCall call, List<Expr> arguments, Type type) {
        return switch (call.getKind()) {
            case CAST -> cast(call, arguments.get(0), type);
            case AND, OR -> Resolver.call(call.getOperator().getName(), guardsFirst(arguments), null);
            default -> Resolver.call(call.getOperator().getName(), arguments, null);
        };
    }

    /** A column whose values are all a bare NULL converts to any type. */
    private static Expr cast(RexCall call, Expr value, Type type) {
        return call.getOperands().get(0).getType().getSqlTypeName() == SqlTypeName.NULL
                ? new Expr.Literal(null, type)
                : value;
    }

    /** Calcite reorders conditions, and may put one that can fail before the one that guarded it. */
    private static List<Expr> guardsFirst(List<Expr> conditions) {
        return conditions.stream().sorted(Comparator.comparing(Expr::canFail)).toList();
    }
}
