package io.millrace.planner.expression;

import io.millrace.plan.Expr;
import io.millrace.plan.Exprs;
import io.millrace.plan.MillraceException;
import io.millrace.plan.Position;
import io.millrace.plan.ScalarFunction;
import io.millrace.plan.ScalarFunctions;
import io.millrace.plan.Type;
import io.millrace.plan.Type.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Picks the signature of a function that its arguments reach by the least conversion. */
final class Overloads {
    private static final List<Kind> WIDENING = List.of(Kind.INT, Kind.BIGINT, Kind.DECIMAL, Kind.DOUBLE);
    private static final int READ_TEXT = 4;
    private static final int WRITE_TEXT = 16;
    static final int IMPOSSIBLE = 1 << 10;

    private Overloads() {}

    /** A call of one of the {@link ScalarFunctions}. The operands of {@code +} and {@code *} fit in either order. */
    static Expr call(String name, List<Expr> arguments, @Nullable Position position) {
        Expr call = tryCall(name, arguments, position);
        if (call == null && arguments.size() == 2 && (name.equals("+") || name.equals("*"))) {
            call = tryCall(name, List.of(arguments.get(1), arguments.get(0)), position);
        }
        if (call == null) {
            throw mismatch(name, arguments, position);
        }
        return call.type().equals(Type.INTERVAL) || call.type().equals(Type.MONTHS) ? TimeCalls.folded(call) : call;
    }

    private static @Nullable Expr tryCall(String name, List<Expr> arguments, @Nullable Position position) {
        Expr unbounded = UnboundedCalls.tryCall(name, arguments, position);
        if (unbounded != null) {
            return unbounded;
        }
        ScalarFunction best = null;
        int least = IMPOSSIBLE;
        for (ScalarFunction candidate : ScalarFunctions.named(name)) {
            int cost = cost(candidate.parameters(), arguments, position);
            if (cost < least) {
                best = candidate;
                least = cost;
            }
        }
        if (best == null) {
            return null;
        }
        List<Expr> converted = new ArrayList<>();
        for (Kind parameter : best.parameters()) {
            converted.add(convert(arguments.get(converted.size()), parameter, position));
        }
        Type type = best.result() == Kind.DECIMAL
                ? DecimalTypes.result(best.method(), converted)
                : new Type(best.result(), 0, 0);
        return Exprs.call(name, converted, type, position);
    }

    static int cost(List<Kind> parameters, List<Expr> arguments, @Nullable Position position) {
        if (parameters.size() != arguments.size()) {
            return IMPOSSIBLE;
        }
        int total = 0;
        for (int i = 0; i < arguments.size(); i++) {
            total += cost(arguments.get(i), parameters.get(i), position);
        }
        return total;
    }

    private static int cost(Expr argument, Kind parameter, @Nullable Position position) {
        Kind kind = argument.type().kind();
        if (kind == parameter) {
            return 0;
        }
        if (parameter == Kind.VARCHAR) {
            return kind == Kind.ARRAY ? IMPOSSIBLE : WRITE_TEXT;
        }
        if (Literals.isNull(argument)) {
            return READ_TEXT;
        }
        if (Literals.isUntyped(argument) && WIDENING.contains(parameter)) {
            Expr number = Literals.numberIfSpelled(argument, position);
            return number.type().isNumeric() ? READ_TEXT + cost(number, parameter, position) : IMPOSSIBLE;
        }
        if (parameter == Kind.DATE && Literals.hasClock(argument)) {
            return IMPOSSIBLE;
        }
        if (Literals.isUntyped(argument)) {
            return Coercions.isCastable(Type.VARCHAR, new Type(parameter, 0, 0)) ? READ_TEXT : IMPOSSIBLE;
        }
        if (WIDENING.contains(kind) && WIDENING.indexOf(parameter) > WIDENING.indexOf(kind)) {
            return WIDENING.indexOf(parameter) - WIDENING.indexOf(kind);
        }
        return kind == Kind.DATE && parameter == Kind.TIMESTAMP ? 1 : IMPOSSIBLE;
    }

    static Expr convert(Expr argument, Kind parameter, @Nullable Position position) {
        Expr value = WIDENING.contains(parameter) ? Literals.numberIfSpelled(argument, position) : argument;
        if (parameter != Kind.DECIMAL) {
            return Coercions.convert(value, new Type(parameter, 0, 0), position);
        }
        return Coercions.convert(
                value, Literals.isNull(value) ? Type.decimal(1, 0) : Literals.decimalTypeOf(value), position);
    }

    static List<String> typeNames(List<Expr> arguments) {
        return arguments.stream()
                .map(argument ->
                        Literals.isNull(argument) ? "NULL" : argument.type().toString())
                .toList();
    }

    private static MillraceException mismatch(String name, List<Expr> arguments, @Nullable Position position) {
        List<String> types = typeNames(arguments);
        if (name.equals("NEGATE") || !Character.isLetter(name.charAt(0))) {
            return Coercions.invalid(
                    "cannot apply " + (name.equals("NEGATE") ? "-" : name) + " to " + String.join(" and ", types),
                    position,
                    operatorHint(types));
        }
        String accepted = ScalarFunctions.named(name).stream()
                .map(ScalarFunction::parameterList)
                .collect(Collectors.joining(" or "));
        return Coercions.invalid(
                name + " cannot take (" + String.join(", ", types) + ")", position, "it takes " + accepted);
    }

    private static @Nullable String operatorHint(List<String> types) {
        if (types.contains("VARCHAR")) {
            return "join texts with ||, or CAST a text to a number";
        }
        return types.contains("TIMESTAMP") || types.contains("TIME")
                ? "move a time by a length with a unit, such as INTERVAL '5' MINUTE"
                : null;
    }
}
