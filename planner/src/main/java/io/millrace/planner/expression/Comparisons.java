package io.millrace.planner.expression;

import io.millrace.plan.Expr;
import io.millrace.plan.Exprs;
import io.millrace.plan.Position;
import io.millrace.plan.Type;
import io.millrace.plan.Type.Kind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Types a comparison, so that neither side loses anything by meeting the other. */
final class Comparisons {
    private Comparisons() {}

    /** @param written two operands, or for {@code IN} the value and then the list */
    static Expr of(String operator, List<Expr> written, @Nullable Position position) {
        boolean isNumeric = written.stream().anyMatch(operand -> operand.type().isNumeric());
        List<Expr> operands = written.stream()
                .map(operand -> isNumeric ? Literals.numberIfSpelled(operand, position) : operand)
                .toList();
        if (lackCommonDecimal(operands)) {
            return operator.equals("IN")
                    ? Exprs.or(operands.stream()
                            .skip(1)
                            .map(item -> of("=", List.of(operands.get(0), item), position))
                            .toList())
                    : ofDecimals(operator, asDecimal(operands.get(0)), asDecimal(operands.get(1)), position);
        }
        Type temporal = operands.stream()
                .map(Expr::type)
                .filter(List.of(Type.DATE, Type.TIME, Type.TIMESTAMP)::contains)
                .findFirst()
                .orElse(Type.VARCHAR);
        List<Expr> read = operands.stream()
                .map(operand -> operand.type().equals(Type.VARCHAR) ? readAs(operand, temporal, position) : operand)
                .toList();
        return Exprs.call(
                operator, Coercions.unify(read, "cannot compare %s with %s", position), Type.BOOLEAN, position);
    }

    /** Text that is compared with a date or a time is read as one. Beside a DATE it keeps any time of day. */
    private static Expr readAs(Expr text, Type type, @Nullable Position position) {
        boolean mayHaveClock = !Literals.isUntyped(text) || Literals.hasClock(text);
        return Coercions.convert(text, mayHaveClock && type.equals(Type.DATE) ? Type.TIMESTAMP : type, position);
    }

    /** Whether they are exact numbers, of which no DECIMAL holds them all. */
    private static boolean lackCommonDecimal(List<Expr> operands) {
        List<Expr> typed = operands.stream()
                .filter(operand -> !Literals.isUntyped(operand))
                .toList();
        boolean areExact = typed.stream()
                .map(Expr::type)
                .allMatch(type -> type.isInteger() || (type.kind() == Kind.DECIMAL && !type.isUnbounded()));
        return areExact
                && (operands.size() > 2 || typed.size() == 2)
                && !DecimalTypes.haveLosslessCommon(
                        typed.stream().map(Literals::decimalTypeOf).toList());
    }

    /**
     * Only the order of two such decimals can be computed. Their equality also has a conjunct in one type, which a join
     * can hash: a value that does not fit that type equals nothing.
     */
    private static Expr ofDecimals(String operator, Expr left, Expr right, @Nullable Position position) {
        Type common = DecimalTypes.common(left.type(), right.type());
        Expr leftKey = Coercions.cast(left, common, true, position);
        Expr rightKey = Coercions.cast(right, common, true, position);
        return switch (operator) {
            case "=" ->
                Exprs.and(
                        Exprs.equal(leftKey, rightKey),
                        ofDecimals("<=", left, right, position),
                        ofDecimals(">=", left, right, position));
            case "<>" -> Exprs.not(ofDecimals("=", left, right, position));
            case "IS NOT DISTINCT FROM" ->
                Exprs.and(Exprs.notDistinct(leftKey, rightKey), Exprs.equal(Exprs.isNull(left), Exprs.isNull(right)));
            default -> Exprs.call(operator, List.of(left, right), Type.BOOLEAN, position);
        };
    }

    private static Expr asDecimal(Expr exact) {
        return Coercions.convert(exact, Literals.decimalTypeOf(exact), null);
    }
}
