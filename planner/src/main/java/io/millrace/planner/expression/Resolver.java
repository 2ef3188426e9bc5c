package io.millrace.planner.expression;

import io.millrace.plan.Expr;
import io.millrace.plan.Expr.Literal;
import io.millrace.plan.Exprs;
import io.millrace.plan.Position;
import io.millrace.plan.ScalarFunctions;
import io.millrace.plan.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Types a call: checks its arguments, converts them, and spells it in the forms that {@link Expr.Call} lists. What is
 * not a form of its own here is looked up in {@link ScalarFunctions}.
 */
public final class Resolver {
    private final String name;
    private final List<Expr> arguments;
    private final @Nullable Position position;

    private Resolver(String name, List<Expr> arguments, @Nullable Position position) {
        this.name = name;
        this.arguments = arguments;
        this.position = position;
    }

    /** Types a call of a function, named in any letter case, or of an operator as SQL spells it. */
    public static Expr call(String name, List<Expr> arguments, @Nullable Position position) {
        FunctionNames.requireScalar(name, position);
        return new Resolver(name.toUpperCase(Locale.ROOT), arguments, position).resolve();
    }

    /** A value that must be a BOOLEAN, for the sake of {@code user}. */
    public static Expr condition(Expr value, String user, @Nullable Position position) {
        if (!value.type().equals(Type.BOOLEAN) && !Literals.isUntyped(value)) {
            throw Coercions.invalid(
                    user + " needs a condition, not a value of type " + value.type(),
                    position,
                    "compare the value with something");
        }
        return Coercions.convert(value, Type.BOOLEAN, position);
    }

    private Expr resolve() {
        return switch (name) {
            case "AND" -> Exprs.and(conditions());
            case "OR" -> Exprs.or(conditions());
            case "NOT" -> Exprs.not(condition(argument(0), name, position));
            case "IS NULL" -> Exprs.isNull(argument(0));
            case "IS TRUE" -> Exprs.isTrue(condition(argument(0), name, position));
            case "IS FALSE" -> Exprs.isTrue(Exprs.not(condition(argument(0), name, position)));
            case "IS NOT NULL", "IS NOT TRUE", "IS NOT FALSE" ->
                Exprs.not(call(name.replace("NOT ", ""), arguments, position));
            case "IS DISTINCT FROM" -> Exprs.not(compare("IS NOT DISTINCT FROM", exactly(2)));
            case "=", "<>", "<", "<=", ">", ">=", "IS NOT DISTINCT FROM" -> compare(name, exactly(2));
            case "IN" -> compare(arguments.size() == 2 ? "=" : name, atLeast(2));
            case "BETWEEN" ->
                Exprs.and(
                        compare(">=", List.of(argument(0), argument(1))),
                        compare("<=", List.of(argument(0), argument(2))));
            case "CASE" -> choice(atLeast(3));
            case "CASE OF" -> choice(comparedWithFirst());
            case "IF" -> choice(exactly(3));
            case "COALESCE", "GREATEST", "LEAST" -> oneOf(name, atLeast(1));
            case "IFNULL", "NVL" -> oneOf("COALESCE", exactly(2));
            case "NULLIF" -> nullIf();
            default -> resolveFunction();
        };
    }

    private Expr resolveFunction() {
        boolean binary = arguments.size() == 2;
        return switch (name) {
            case "+", "-" -> binary ? sum() : signed();
            case "MOD" -> Overloads.call("%", exactly(2), position);
            case "CONCAT" -> concatenate(atLeast(1));
            case "ARRAY" -> ArrayCalls.build(arguments, position);
            case "ELEMENT_AT" -> ArrayCalls.element(exactly(2).get(0), argument(1), position);
            case "CARDINALITY" -> ArrayCalls.cardinality(exactly(1).get(0), position);
            case "CONCAT_WS" -> concatenateWithSeparator();
            case "PI" -> {
                exactly(0);
                yield new Literal(Math.PI, Type.DOUBLE);
            }
            case "DATE" -> Coercions.cast(exactly(1).get(0), Type.DATE, false, position);
            case "EXTRACT" -> TimeCalls.extract(exactly(2).get(0), argument(1), position);
            case "DATE_TRUNC" -> TimeCalls.truncate(exactly(2).get(0), argument(1), position);
            case "TIMESTAMPDIFF" -> TimeCalls.difference(exactly(3).get(0), argument(1), argument(2), position);
            case "TIMESTAMPADD" -> TimeCalls.add(exactly(3).get(0), argument(1), argument(2), position);
            case "FLOOR" -> binary ? TimeCalls.truncate(argument(1), argument(0), position) : overload();
            case "CEIL", "CEILING" -> binary ? TimeCalls.ceil(argument(0), argument(1), position) : overload();
            default -> overload();
        };
    }

    private Expr overload() {
        return Overloads.call(name, arguments, position);
    }

    private Expr sum() {
        Expr left = name.equals("+") ? TimeCalls.inDaysBeside(argument(1), argument(0)) : argument(0);
        return Overloads.call(name, List.of(left, TimeCalls.inDaysBeside(argument(0), argument(1))), position);
    }

    private Expr signed() {
        Expr negated = Overloads.call("NEGATE", exactly(1), position);
        return name.equals("-") ? negated : Coercions.convert(argument(0), negated.type(), position);
    }

    private Expr compare(String operator, List<Expr> operands) {
        return Comparisons.of(operator, operands, position);
    }

    private List<Expr> comparedWithFirst() {
        List<Expr> branches = new ArrayList<>(atLeast(4).subList(1, arguments.size()));
        for (int i = 0; i < branches.size() - 1; i += 2) {
            branches.set(i, compare("=", List.of(argument(0), branches.get(i))));
        }
        return branches;
    }

    /** @param branches a condition and a result in turn, and then the result for all other rows */
    private Expr choice(List<Expr> branches) {
        int last = branches.size() - 1;
        List<Expr> results = new ArrayList<>();
        for (int i = 1; i < last; i += 2) {
            results.add(branches.get(i));
        }
        results.add(branches.get(last));
        results = Coercions.unify(results, "one result is of type %s and another of type %s", position);
        List<Expr> typed = new ArrayList<>();
        for (int i = 0; i <= last; i++) {
            boolean isCondition = i % 2 == 0 && i < last;
            typed.add(
                    isCondition
                            ? condition(branches.get(i), name.equals("IF") ? name : "WHEN", position)
                            : results.get(i / 2));
        }
        return Exprs.call("CASE", typed, results.get(0).type(), position);
    }

    private Expr oneOf(String function, List<Expr> values) {
        List<Expr> unified = Coercions.unify(values, name + " cannot take both %s and %s", position);
        return Exprs.call(function, unified, unified.get(0).type(), position);
    }

    private Expr nullIf() {
        Expr result = oneOf(name, exactly(2));
        Expr value = argument(0);
        return Literals.isUntyped(value) || result.type().equals(value.type())
                ? result
                : Exprs.caseWhen(compare("=", arguments), new Literal(null, value.type()), value);
    }

    private Expr concatenate(List<Expr> parts) {
        if (parts.size() == 1) {
            return Coercions.convert(parts.get(0), Type.VARCHAR, position);
        }
        int half = parts.size() / 2;
        Expr head = concatenate(parts.subList(0, half));
        return Overloads.call("||", List.of(head, concatenate(parts.subList(half, parts.size()))), position);
    }

    /** Puts the separator before each part that is not NULL, and cuts the first one off. */
    private Expr concatenateWithSeparator() {
        Expr separator = atLeast(2).get(0);
        List<Expr> parts = arguments.stream()
                .skip(1)
                .map(part -> Exprs.coalesce(concatenate(List.of(separator, part)), Literals.text("")))
                .toList();
        Expr start = Exprs.plus(
                Exprs.cast(Overloads.call("LENGTH", List.of(separator), position), Type.BIGINT), Exprs.bigint(1));
        return Overloads.call("SUBSTRING", List.of(concatenate(parts), start), position);
    }

    private List<Expr> conditions() {
        return arguments.stream().map(value -> condition(value, name, position)).toList();
    }

    private Expr argument(int index) {
        return atLeast(index + 1).get(index);
    }

    private List<Expr> exactly(int count) {
        FunctionNames.requireCount(name, arguments.size(), count, count, position);
        return arguments;
    }

    private List<Expr> atLeast(int count) {
        FunctionNames.requireCount(name, arguments.size(), count, Integer.MAX_VALUE, position);
        return arguments;
    }
}
