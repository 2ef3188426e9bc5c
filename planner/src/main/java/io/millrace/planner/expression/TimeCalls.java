package io.millrace.planner.expression;

import io.millrace.plan.CalendarUnit;
import io.millrace.plan.Expr;
import io.millrace.plan.Expr.Literal;
import io.millrace.plan.Exprs;
import io.millrace.plan.Position;
import io.millrace.plan.ScalarFunctions;
import io.millrace.plan.TimeKind;
import io.millrace.plan.Type;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Types the calls that depend on a unit of time, which is a text constant. */
final class TimeCalls {
    private static final long DAY = CalendarUnit.DAY.millis();

    private TimeCalls() {}

    static Expr extract(Expr part, Expr time, @Nullable Position position) {
        String name = unitName(part);
        if (ScalarFunctions.named(name).isEmpty()) {
            throw Coercions.invalid("EXTRACT needs a part of a date or a time, such as YEAR", position, null);
        }
        return Overloads.call(name, List.of(time), position);
    }

    static Expr truncate(Expr unit, Expr time, @Nullable Position position) {
        return Overloads.call("DATE_TRUNC", List.of(checked(unit, time, position), time), position);
    }

    static Expr ceil(Expr time, Expr unit, @Nullable Position position) {
        return Overloads.call("CEIL", List.of(time, checked(unit, time, position)), position);
    }

    static Expr difference(Expr unit, Expr from, Expr to, @Nullable Position position) {
        return Overloads.call("TIMESTAMPDIFF", List.of(checked(unit, from, position), from, to), position);
    }

    static Expr add(Expr unitName, Expr count, Expr time, @Nullable Position position) {
        CalendarUnit unit = unit(unitName, time, position);
        if (!count.type().isInteger() && !Literals.isUntyped(count)) {
            throw Coercions.invalid("TIMESTAMPADD needs a whole number of units, not " + count.type(), position, null);
        }
        Expr length = unit.months() > 0
                ? new Literal((long) unit.months(), Type.MONTHS)
                : inDaysBeside(time, new Literal(unit.millis(), Type.INTERVAL));
        return Overloads.call(
                "+", List.of(time, folded(Overloads.call("*", List.of(length, count), position))), position);
    }

    /** Beside a DATE, a constant length of whole days becomes their number, so that the result is a DATE too. */
    static Expr inDaysBeside(Expr other, Expr length) {
        return other.type().equals(Type.DATE)
                        && length.type().equals(Type.INTERVAL)
                        && length instanceof Literal literal
                        && literal.value() instanceof Long millis
                        && millis % DAY == 0
                ? Exprs.bigint(millis / DAY)
                : length;
    }

    /** A negated or multiplied constant length as a constant, which can bound a join. */
    static Expr folded(Expr length) {
        if (!(length instanceof Expr.Call call) || !List.of("NEGATE", "*").contains(call.function())) {
            return length;
        }
        long product = call.function().equals("*") ? 1 : -1;
        for (Expr factor : call.arguments()) {
            if (!(factor instanceof Literal literal
                    && literal.value() instanceof Long value
                    && Math.abs((double) product * value) <= TimeKind.MAX_LENGTH)) {
                return length;
            }
            product *= value;
        }
        return new Literal(product, length.type());
    }

    private static Expr checked(Expr unit, Expr time, @Nullable Position position) {
        return Literals.text(unit(unit, time, position).name());
    }

    private static CalendarUnit unit(Expr name, Expr time, @Nullable Position position) {
        CalendarUnit unit = Arrays.stream(CalendarUnit.values())
                .filter(candidate -> candidate.name().equals(unitName(name)))
                .findFirst()
                .orElseThrow(() -> Coercions.invalid(
                        "a unit of time is needed here",
                        position,
                        "use MILLISECOND, SECOND, MINUTE, HOUR, DAY, WEEK, MONTH, QUARTER or YEAR"));
        if (time.type().equals(Type.TIME) && unit.compareTo(CalendarUnit.HOUR) > 0) {
            throw Coercions.invalid("a TIME has no " + unit, position, "use HOUR or a smaller unit");
        }
        return unit;
    }

    private static String unitName(Expr unit) {
        return unit instanceof Literal literal && literal.value() instanceof String name
                ? name.toUpperCase(Locale.ROOT)
                : "";
    }
}
