package io.millrace.planner.expression;

import io.millrace.plan.Expr;
import io.millrace.plan.Expr.Literal;
import io.millrace.plan.Exprs;
import io.millrace.plan.MillraceException;
import io.millrace.plan.Position;
import io.millrace.plan.Type;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Constants as they are written. A text constant, and NULL, take the type that their place asks for. */
public final class Literals {
    public static final Literal NULL = new Literal(null, Type.VARCHAR);

    private static final Pattern NUMBER = Pattern.compile("[+-]?(\\d++\\.?+\\d*+|\\.\\d++)([eE][+-]?\\d++)?");

    /** Longer digit strings are too slow to read as a BigDecimal, and too long for a DECIMAL unless padded. */
    private static final int MAX_EXACT_LENGTH = 100;

    private Literals() {}

    public static Literal text(String value) {
        return new Literal(value, Type.VARCHAR);
    }

    /** The narrowest of INT, BIGINT and DECIMAL that holds it; a DOUBLE if it has an exponent or too many digits. */
    public static Literal number(String text, @Nullable Position position) {
        if (text.length() <= MAX_EXACT_LENGTH && !text.toLowerCase(Locale.ROOT).contains("e")) {
            BigDecimal value = new BigDecimal(text);
            int bits = value.unscaledValue().bitLength();
            if (value.scale() == 0 && bits < Long.SIZE) {
                return new Literal(value.longValue(), bits < Integer.SIZE ? Type.INT : Type.BIGINT);
            }
            if (typeOf(value).precision() <= Type.MAX_PRECISION) {
                return new Literal(value, typeOf(value));
            }
        }
        double value = Double.parseDouble(text);
        if (Double.isInfinite(value)) {
            throw new MillraceException(
                    MillraceException.Kind.INVALID, "overflow: this number is too large for a DOUBLE", position, null);
        }
        return new Literal(value + 0.0, Type.DOUBLE);
    }

    /** A text that is read as a value of {@code type} before the query starts. */
    public static Expr typed(String text, Type type, @Nullable Position position) {
        return Exprs.call("LITERAL", List.of(text(text)), type, position);
    }

    static boolean isNull(Expr expr) {
        return expr.equals(NULL);
    }

    /** Whether it is a text constant or NULL. */
    static boolean isUntyped(Expr expr) {
        return expr instanceof Literal && expr.type().equals(Type.VARCHAR);
    }

    /** Whether it is a text constant with a time of day, which a DATE would lose. */
    static boolean hasClock(Expr expr) {
        return expr instanceof Literal literal && literal.value() instanceof String text && text.contains(":");
    }

    /** The number that a text constant spells; any other expression as it is. */
    static Expr numberIfSpelled(Expr expr, @Nullable Position position) {
        return expr instanceof Literal literal
                        && literal.value() instanceof String text
                        && NUMBER.matcher(text.strip()).matches()
                ? number(text.strip(), position)
                : expr;
    }

    /** The value of an integer or DECIMAL constant, else null. */
    static @Nullable BigDecimal exactValue(Expr expr) {
        if (!(expr instanceof Literal literal)) {
            return null;
        }
        if (literal.value() instanceof Long value && literal.type().isInteger()) {
            return BigDecimal.valueOf(value);
        }
        return literal.value() instanceof BigDecimal value ? value : null;
    }

    /** The narrowest DECIMAL that holds every value of an exact expression. */
    static Type decimalTypeOf(Expr expr) {
        BigDecimal value = exactValue(expr);
        return value != null && expr.type().isInteger()
                ? typeOf(value)
                : expr.type().asDecimal();
    }

    private static Type typeOf(BigDecimal value) {
        return Type.decimal(Math.max(value.precision(), value.scale()), value.scale());
    }
}
