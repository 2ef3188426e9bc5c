package io.millrace.executor.expression;

import io.millrace.executor.batch.Column;
import io.millrace.plan.Expr;
import io.millrace.plan.Expr.Call;
import io.millrace.plan.Expr.Literal;
import io.millrace.plan.Type;
import io.millrace.plan.UserMethod;
import java.util.ArrayList;
import java.util.List;

/** Writes the statements that compute an expression, and hands each kind of call to its own writer. */
final class ExprWriter {
    /** The most operands of a call that are written in one method. */
    static final int MAX_OPERANDS = 16;

    private final Code code;

    ExprWriter(Code code) {
        this.code = code;
    }

    Code code() {
        return code;
    }

    /** A value in whichever form is cheapest. */
    Value value(Expr expr) {
        return write(expr, false);
    }

    Value words(Expr expr) {
        return code.encode(value(expr));
    }

    List<Value> words(List<Expr> exprs) {
        List<Value> values = new ArrayList<>();
        for (Expr expr : exprs) {
            values.add(words(expr));
        }
        return values;
    }

    /** A BOOLEAN whose reader makes no difference between FALSE and NULL. */
    Value condition(Expr expr) {
        return write(expr, true);
    }

    Value write(Expr expr, boolean isCondition) {
        if (expr instanceof Expr.Ref ref) {
            return column(ref);
        }
        if (expr instanceof Literal literal) {
            return literal(literal);
        }
        if (!(expr instanceof Call call)) {
            String array = code.hoist("long[]", expr instanceof Expr.RowInstant ? "input.instants" : "input.sequence");
            return Value.of(expr.type(), Value.NEVER, code.local("long", array + "[i]"));
        }
        int operands = 1 + Math.min(call.arguments().size(), MAX_OPERANDS);
        if (!code.hasRoomFor(operands)) {
            return code.part(call.type(), part -> part.encode(new ExprWriter(part).write(call, isCondition)));
        }
        code.reserve(operands);
        return call(call, isCondition);
    }

    private Value call(Call call, boolean isCondition) {
        return switch (call.function()) {
            case "AND", "OR" -> new LogicWriter(this).junction(regrouped(call), isCondition);
            case "NOT" -> new LogicWriter(this).not(call);
            case "IS TRUE" -> condition(call.arguments().get(0)).withNull(Value.NEVER);
            case "IS NULL" -> new LogicWriter(this).isNull(call);
            case "CASE" -> new LogicWriter(this).choice(call);
            case "COALESCE" -> new LogicWriter(this).coalesce(regrouped(call));
            case "TRY", "FAILS" -> new LogicWriter(this).attempt(call);
            case "SINGLE_VALUE" -> new LogicWriter(this).singleValue(call);
            case "=", "<>", "<", "<=", ">", ">=" -> new ComparisonWriter(this).compare(call);
            case "IS NOT DISTINCT FROM" -> new ComparisonWriter(this).notDistinct(call);
            case "IN" -> new ComparisonWriter(this).in(call, isCondition);
            case "NULLIF" -> new ComparisonWriter(this).nullIf(call);
            case "GREATEST", "LEAST" -> new ComparisonWriter(this).extreme(regrouped(call));
            case "CAST", "TRY_CAST" -> new CastWriter(this).cast(call);
            case "FINITE" -> new FunctionWriter(this).finite(call);
            case "ARRAY" -> new ArrayWriter(this).build(call);
            case "ELEMENT_AT" -> new ArrayWriter(this).element(call);
            case "CARDINALITY" -> new ArrayWriter(this).cardinality(call);
            case "PLUS TICKS", "MINUS TICKS" -> new FunctionWriter(this).shift(call);
            case UserMethod.CALL -> new UserCallWriter(this).call(call);
            default -> new FunctionWriter(this).call(call);
        };
    }

    private Value column(Expr.Ref ref) {
        Type type = code.source().inputType(ref.index());
        if (type.isWide() != ref.type().isWide()) {
            throw new IllegalArgumentException("column " + ref.index() + " is a " + type + ", not a " + ref.type());
        }
        String column = code.hoist("Column", "input.columns[" + ref.index() + "]");
        String nulls = code.hoist("boolean[]", column + ".nulls");
        return code.load(
                ref.type(),
                code.local("boolean", nulls + " != null && " + nulls + "[i]"),
                code.hoist("long[]", column + ".words") + "[i]",
                type.isWide() ? code.hoist("long[]", column + ".lows") + "[i]" : Value.NO_LOW,
                column + ".getRef(i)");
    }

    private Value literal(Literal literal) {
        if (literal.value() == null) {
            return code.variable(literal.type(), "true");
        }
        Column column = Constants.column(literal);
        Object ref = column.getRef(0);
        return new Value(
                literal.type(),
                Value.NEVER,
                code.bind(column.words[0]),
                column.wide ? code.bind(column.lows[0]) : Value.NO_LOW,
                ref == null ? Value.NO_REF : code.bind(Object.class, () -> ref),
                false);
    }

    /** A call of an associative function with few enough operands, which are calls of it in turn. */
    static Call regrouped(Call call) {
        if (call.arguments().size() <= MAX_OPERANDS) {
            return call;
        }
        List<Expr> groups = groups(call.arguments(), MAX_OPERANDS).stream()
                .<Expr>map(group -> new Call(call.function(), group, call.type(), null))
                .toList();
        return new Call(call.function(), groups, call.type(), null);
    }

    /** Cuts a list into at most {@code fanOut} runs, all but the last as long as a power of {@code fanOut}. */
    static <T> List<List<T>> groups(List<T> items, int fanOut) {
        int length = fanOut;
        while ((long) length * fanOut < items.size()) {
            length *= fanOut;
        }
        List<List<T>> groups = new ArrayList<>();
        for (int from = 0; from < items.size(); from += length) {
            groups.add(items.subList(from, Math.min(items.size(), from + length)));
        }
        return groups;
    }
}
