package io.millrace.planner.expression;

import static java.util.Objects.requireNonNullElse;

import io.millrace.plan.Expr;
import io.millrace.plan.Expr.Literal;
import io.millrace.plan.Exprs;
import io.millrace.plan.MillraceException;
import io.millrace.plan.Position;
import io.millrace.plan.Type;
import io.millrace.plan.Type.Kind;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which types convert to which: when asked, when stored, and when they meet. */
public final class Coercions {
    private Coercions() {}

    /** {@code CAST}, or {@code TRY_CAST}. */
    public static Expr cast(Expr value, Type target, boolean isTry, @Nullable Position position) {
        if (!Literals.isNull(value) && !isCastable(value.type(), target)) {
            throw invalid("cannot cast " + value.type() + " to " + target, position, castHint(value.type(), target));
        }
        Expr folded = fold(value, target);
        return folded != null ? folded : Exprs.call(isTry ? "TRY_CAST" : "CAST", List.of(value), target, position);
    }

    /** A value that is stored in a column of type {@code target}. */
    public static Expr assign(Expr value, Type target, @Nullable Position position) {
        Type source = value.type();
        if (!Literals.isNull(value) && !isCastable(source, target)) {
            throw invalid(
                    "a value of type " + source + " cannot be stored as " + target, position, castHint(source, target));
        }
        return cast(value, target, false, position);
    }

    /** The type in which values of both types meet; null if there is none. */
    public static @Nullable Type common(Type left, Type right) {
        if (left.equals(right)) {
            return left;
        }
        if (left.isArray() && right.isArray()) {
            Type element = common(left.element(), right.element());
            return element == null ? null : Type.array(element);
        }
        if (isDateOrTimestamp(left) && isDateOrTimestamp(right)) {
            return Type.TIMESTAMP;
        }
        if (!left.isNumeric() || !right.isNumeric()) {
            return null;
        }
        if (left.isUnbounded() || right.isUnbounded()) {
            return Type.UNBOUNDED_DECIMAL;
        }
        if (left.kind() == Kind.DOUBLE || right.kind() == Kind.DOUBLE) {
            return Type.DOUBLE;
        }
        return left.isInteger() && right.isInteger()
                ? Type.BIGINT
                : DecimalTypes.common(left.asDecimal(), right.asDecimal());
    }

    /**
     * Brings values to one type.
     *
     * @param mismatch the error if there is none, with a {@code %s} for each of two types
     */
    static List<Expr> unify(List<Expr> values, String mismatch, @Nullable Position position) {
        boolean numeric = values.stream().anyMatch(value -> value.type().isNumeric());
        boolean decimal = values.stream().anyMatch(value -> value.type().kind() == Kind.DECIMAL);
        List<Expr> read = values.stream()
                .map(value -> numeric ? Literals.numberIfSpelled(value, position) : value)
                .toList();
        Type type = null;
        for (Expr value : read) {
            if (Literals.isUntyped(value)) {
                continue;
            }
            Type own = decimal && value.type().isInteger() ? Literals.decimalTypeOf(value) : value.type();
            Type both = type == null ? own : common(type, own);
            if (both == null) {
                throw invalid(
                        mismatch.formatted(type, value.type()),
                        position,
                        "use CAST or TRY_CAST to give them the same type");
            }
            type = both;
        }
        boolean needsClock = Type.DATE.equals(type) && read.stream().anyMatch(Literals::hasClock);
        Type target = needsClock ? Type.TIMESTAMP : requireNonNullElse(type, Type.VARCHAR);
        return read.stream().map(value -> convert(value, target, position)).toList();
    }

    /** A conversion that the user did not write. */
    static Expr convert(Expr value, Type target, @Nullable Position position) {
        if (value instanceof Literal literal
                && literal.value() instanceof String text
                && !target.equals(Type.VARCHAR)
                && isCastable(Type.VARCHAR, target)) {
            return Literals.typed(text, target, position);
        }
        return cast(value, target, false, position);
    }

    static boolean isCastable(Type source, Type target) {
        if (source.equals(target)) {
            return true;
        }
        return switch (target.kind()) {
            case VARCHAR -> true;
            case BOOLEAN, INT, BIGINT, DOUBLE, DECIMAL ->
                source.isNumeric() || source.kind() == Kind.BOOLEAN || source.kind() == Kind.VARCHAR;
            case DATE, TIMESTAMP -> isDateOrTimestamp(source) || source.kind() == Kind.VARCHAR;
            case TIME -> source.kind() == Kind.TIMESTAMP || source.kind() == Kind.VARCHAR;
            case ARRAY ->
                source.kind() == Kind.VARCHAR || (source.isArray() && isCastable(source.element(), target.element()));
            case INTERVAL, MONTHS, EXPANSION -> false;
        };
    }

    static MillraceException invalid(String message, @Nullable Position position, @Nullable String hint) {
        return new MillraceException(MillraceException.Kind.INVALID, message, position, hint);
    }

    /** The result of a cast if that needs no executor: the same type, NULL, or an exact constant that fits. */
    private static @Nullable Expr fold(Expr value, Type target) {
        if (value.type().equals(target)) {
            return value;
        }
        if (value instanceof Literal literal && literal.value() == null) {
            return new Literal(null, target);
        }
        BigDecimal exact = Literals.exactValue(value);
        if (exact == null || !target.isNumeric() || target.isUnbounded()) {
            return null;
        }
        if (target.kind() == Kind.DOUBLE) {
            return new Literal(Double.parseDouble(exact.toString()), target);
        }
        BigDecimal rounded = exact.setScale(target.scale(), RoundingMode.HALF_UP);
        if (target.isInteger()) {
            int bits = target.kind() == Kind.INT ? Integer.SIZE : Long.SIZE;
            return rounded.unscaledValue().bitLength() < bits ? new Literal(rounded.longValue(), target) : null;
        }
        return rounded.precision() <= target.precision() ? new Literal(rounded, target) : null;
    }

    private static boolean isDateOrTimestamp(Type type) {
        return type.kind() == Kind.DATE || type.kind() == Kind.TIMESTAMP;
    }

    private static @Nullable String castHint(Type source, Type target) {
        if (source.isNumeric() && isDateOrTimestamp(target)) {
            return "say what the number counts, with TIMESTAMP_MILLIS or TIMESTAMP_SECONDS";
        }
        if (isDateOrTimestamp(source) && target.isNumeric()) {
            return "say what to count, with UNIX_MILLIS or UNIX_SECONDS";
        }
        return source.kind() == Kind.INTERVAL && target.isNumeric() ? "count units with TIMESTAMPDIFF" : null;
    }
}
