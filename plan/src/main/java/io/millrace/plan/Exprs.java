package io.millrace.plan;

import io.millrace.plan.Expr.Call;
import io.millrace.plan.Expr.Literal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds expressions from operands that already have the right types. */
public final class Exprs {
    public static final Literal TRUE = new Literal(true, Type.BOOLEAN);
    public static final Literal FALSE = new Literal(false, Type.BOOLEAN);

    private Exprs() {}

    /** A call that keeps its position only if an error could point there. */
    public static Call call(String function, List<Expr> arguments, Type type, @Nullable Position position) {
        Call unplaced = new Call(function, List.copyOf(arguments), type, null);
        return unplaced.failsItself() || function.equals("LITERAL")
                ? new Call(function, unplaced.arguments(), type, position)
                : unplaced;
    }

    public static Literal bigint(long value) {
        return new Literal(value, Type.BIGINT);
    }

    public static Expr and(List<Expr> conditions) {
        return junction("AND", conditions, TRUE);
    }

    public static Expr and(Expr... conditions) {
        return and(List.of(conditions));
    }

    public static Expr or(List<Expr> conditions) {
        return junction("OR", conditions, FALSE);
    }

    public static Expr or(Expr... conditions) {
        return or(List.of(conditions));
    }

    /** The conditions that all hold where {@code condition} does. */
    public static List<Expr> conjuncts(Expr condition) {
        return terms("AND", List.of(condition), TRUE);
    }

    public static Expr not(Expr condition) {
        return condition instanceof Call call && call.function().equals("NOT")
                ? call.arguments().get(0)
                : test("NOT", condition);
    }

    public static Expr equal(Expr left, Expr right) {
        return test("=", left, right);
    }

    public static Expr notDistinct(Expr left, Expr right) {
        return test("IS NOT DISTINCT FROM", left, right);
    }

    public static Expr lessThan(Expr left, Expr right) {
        return test("<", left, right);
    }

    public static Expr isNull(Expr value) {
        return test("IS NULL", value);
    }

    public static Expr isTrue(Expr condition) {
        return test("IS TRUE", condition);
    }

    /** An instant moved later by some ticks. It stops at the end of BIGINT's range and never fails. */
    public static Expr plus(Expr instant, Expr ticks) {
        return new Call("PLUS TICKS", List.of(instant, ticks), instant.type(), null);
    }

    /** As {@link #plus}, but earlier. */
    public static Expr minus(Expr instant, Expr ticks) {
        return new Call("MINUS TICKS", List.of(instant, ticks), instant.type(), null);
    }

    public static Expr caseWhen(Expr condition, Expr result, Expr otherwise) {
        return new Call("CASE", List.of(condition, result, otherwise), result.type(), null);
    }

    public static Expr coalesce(Expr first, Expr second) {
        return new Call("COALESCE", List.of(first, second), first.type(), null);
    }

    /** A value in which each call that fails gives NULL, and is not counted. Such calls do not nest. */
    public static Expr attempt(Expr value) {
        return value.canFail() ? new Call("TRY", List.of(value), value.type(), null) : value;
    }

    /** Whether a call fails in {@link #attempt}. */
    public static Expr fails(Expr value) {
        return value.canFail() ? test("FAILS", value) : FALSE;
    }

    public static Expr cast(Expr value, Type type) {
        return value.type().equals(type) ? value : new Call("CAST", List.of(value), type, null);
    }

    private static Expr test(String function, Expr... operands) {
        return new Call(function, List.of(operands), Type.BOOLEAN, null);
    }

    private static Expr junction(String function, List<Expr> conditions, Literal neutral) {
        List<Expr> terms = terms(function, conditions, neutral);
        return switch (terms.size()) {
            case 0 -> neutral;
            case 1 -> terms.get(0);
            default -> new Call(function, terms, Type.BOOLEAN, null);
        };
    }

    private static List<Expr> terms(String function, List<Expr> conditions, Literal neutral) {
        return conditions.stream()
                .flatMap(term -> term instanceof Call call && call.function().equals(function)
                        ? terms(function, call.arguments(), neutral).stream()
                        : List.of(term).stream())
                .filter(term -> !term.equals(neutral))
                .toList();
    }
}
