package io.millrace.planner.expression;

import io.millrace.plan.Expr;
import io.millrace.plan.Type;
import java.math.BigDecimal;
import java.util.List;

/**
 * The precision and scale of DECIMAL results. Each is wide enough for any value unless that takes more than 38 digits;
 * then products and quotients give up some digits after the point, and a value that is still too large overflows.
 */
public final class DecimalTypes {
    private static final int QUOTIENT_SCALE = 16;
    private static final int LEAST_QUOTIENT_SCALE = 10;
    private static final int LEAST_PRODUCT_SCALE = 20;
    private static final int LEAST_AVERAGE_SCALE = 6;

    private DecimalTypes() {}

    static Type common(Type left, Type right) {
        return of(Math.max(digits(left), digits(right)), Math.max(left.scale(), right.scale()));
    }

    /** Whether {@link #common} holds every value of them all. */
    static boolean haveLosslessCommon(List<Type> types) {
        int digits = types.stream().mapToInt(DecimalTypes::digits).max().orElse(0);
        return types.stream().allMatch(type -> digits + type.scale() <= Type.MAX_PRECISION);
    }

    /** The type of SUM of any numbers. */
    public static Type sumOf(Type argument) {
        return argument.isInteger()
                ? Type.BIGINT
                : argument.kind() != Type.Kind.DECIMAL || argument.isUnbounded()
                        ? argument
                        : Type.decimal(Type.MAX_PRECISION, argument.scale());
    }

    static Type average(Type argument) {
        return argument.isUnbounded()
                ? argument
                : Type.decimal(Type.MAX_PRECISION, Math.max(argument.scale(), LEAST_AVERAGE_SCALE));
    }

    /** @param method the {@link io.millrace.plan.ScalarFunction#method} that gives the result */
    static Type result(String method, List<Expr> arguments) {
        Type first = arguments.get(0).type();
        Type last = arguments.get(arguments.size() - 1).type();
        return switch (method) {
            case "add", "subtract" ->
                of(Math.max(digits(first), digits(last)) + 1, Math.max(first.scale(), last.scale()));
            case "multiply" -> product(first, last);
            case "divide" -> quotient(first, last);
            case "remainder" -> of(Math.min(digits(first), digits(last)), Math.max(first.scale(), last.scale()));
            case "sign" -> Type.decimal(1, 0);
            case "floor", "ceil" -> of(digits(first) + 1, 0);
            case "round", "truncate" -> of(digits(first) + 1, keptScale(arguments));
            default -> first;
        };
    }

    private static Type product(Type left, Type right) {
        int digits = digits(left) + digits(right);
        int least = Math.max(LEAST_PRODUCT_SCALE, Math.max(left.scale(), right.scale()));
        int room = Math.max(least, Type.MAX_PRECISION - digits);
        return of(digits, Math.min(left.scale() + right.scale(), room));
    }

    private static Type quotient(Type dividend, Type divisor) {
        int digits = digits(dividend) + divisor.scale();
        int room = Math.max(LEAST_QUOTIENT_SCALE, Type.MAX_PRECISION - digits);
        return of(digits, Math.max(dividend.scale(), Math.min(QUOTIENT_SCALE, room)));
    }

    private static int keptScale(List<Expr> arguments) {
        int scale = arguments.get(0).type().scale();
        BigDecimal places = arguments.size() == 1 ? BigDecimal.ZERO : Literals.exactValue(arguments.get(1));
        return places == null ? scale : (int) Math.max(0, Math.min(scale, places.longValue()));
    }

    /** How many digits stand before the point. */
    private static int digits(Type type) {
        return type.precision() - type.scale();
    }

    private static Type of(int digits, int scale) {
        return Type.decimal(
                Math.min(Math.max(1, digits + scale), Type.MAX_PRECISION), Math.min(scale, Type.MAX_PRECISION));
    }
}
