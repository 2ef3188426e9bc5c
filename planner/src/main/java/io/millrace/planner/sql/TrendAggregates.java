package io.millrace.planner.sql;

import io.millrace.catalog.UserFunction;
import io.millrace.parser.ast.Expression;
import io.millrace.plan.Aggregate;
import io.millrace.plan.Expr;
import io.millrace.plan.Exprs;
import io.millrace.plan.Field;
import io.millrace.plan.Position;
import io.millrace.plan.TrendQuery;
import io.millrace.plan.Type;
import io.millrace.planner.expression.AggregateOperator;
import io.millrace.planner.expression.Coercions;
import io.millrace.planner.expression.Literals;
import io.millrace.planner.expression.Resolver;
import io.millrace.planner.expression.SqlCalls;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * The aggregates that a trend query asks for. Each is computed from <em>totals</em>, which add up over partitions: the
 * number of trends, and then the measures.
 */
final class TrendAggregates {
    private static final Set<String> KNOWN = Set.of("COUNT", "SUM", "AVG", "MIN", "MAX");
    private static final Expr TRENDS = new Expr.Ref(0, Type.UNBOUNDED_DECIMAL);

    private final Conversion conversion;
    private final TrendGraph graph;
    private final TrendEvents events;
    private final TrendConditions conditions;
    private final List<TrendQuery.Measure> measures = new ArrayList<>();
    private final List<Field> totals = new ArrayList<>(List.of(new Field("COUNT(*)", Type.UNBOUNDED_DECIMAL)));

    TrendAggregates(Conversion conversion, TrendGraph graph, TrendEvents events, TrendConditions conditions) {
        this.conversion = conversion;
        this.graph = graph;
        this.events = events;
        this.conditions = conditions;
    }

    List<TrendQuery.Measure> measures() {
        return List.copyOf(measures);
    }

    List<Field> totals() {
        return List.copyOf(totals);
    }

    /** What gives a group's totals from those of its partitions, which follow {@code keyCount} other columns. */
    List<Aggregate> merges(int keyCount) {
        List<Aggregate> merges = new ArrayList<>();
        for (int i = 0; i < totals.size(); i++) {
            Aggregate.Function function = i == 0 || measures.get(i - 1).adds()
                    ? Aggregate.Function.SUM
                    : measures.get(i - 1).function();
            Field total = totals.get(i);
            merges.add(
                    new Aggregate(function, List.of(keyCount + i), false, List.of(), "", total.type(), total.name()));
        }
        return merges;
    }

    boolean isAggregate(Expression.Call call) {
        String name = call.function().text();
        return call.over() == null
                && (SqlCalls.isAggregate(name)
                        || conversion
                                .function(name)
                                .filter(UserFunction::isAggregate)
                                .isPresent());
    }

    /** The value of an aggregate, over the totals. */
    Expr translate(Expression.Call call) {
        String name = call.function().text().toUpperCase(Locale.ROOT);
        check(name, call);
        if (call.arguments().isEmpty()) {
            return TRENDS;
        }
        Expression written = call.arguments().get(0);
        if (name.equals("COUNT") && written instanceof Expression.Column column && column.qualifier() == null) {
            int variable = graph.find(column.name());
            if (variable != TrendQuery.NONE) {
                return total(Aggregate.Function.COUNT, variable, TrendQuery.NONE, call);
            }
        }
        int implied = graph.variables().size() == 1 ? 0 : TrendQuery.NONE;
        TrendExpression argument =
                new TrendExpression(written, "another aggregate", implied, graph, events, conversion);
        if (name.equals("COUNT") && argument.value() instanceof Expr.Literal constant && constant.value() != null) {
            return TRENDS;
        }
        return translate(
                Aggregate.Function.valueOf(name), variableOf(argument), argument.overStream(argument.value()), call);
    }

    private Expr translate(Aggregate.Function function, int variable, Expr value, Expression.Call call) {
        if (function != Aggregate.Function.SUM && function != Aggregate.Function.AVG) {
            return total(function, variable, conditions.column(variable, value), call);
        }
        Position position = call.position();
        Type type = value.type();
        if (!type.isNumeric()) {
            throw Errors.invalid(function + " needs a number, not a value of type " + type, position, null);
        }
        List<Integer> columns = terms(value, call.arguments().get(0).position()).stream()
                .map(term -> conditions.column(variable, term))
                .toList();
        Expr sum = columns.stream()
                .map(column -> total(Aggregate.Function.SUM, variable, column, call))
                .reduce((whole, fraction) -> Resolver.call("+", List.of(whole, fraction), position))
                .orElseThrow();
        Expr count = total(Aggregate.Function.COUNT, variable, columns.get(0), call);
        if (function == Aggregate.Function.SUM) {
            Expr hasValues = Resolver.call(">", List.of(count, Exprs.bigint(0)), position);
            return Exprs.caseWhen(hasValues, sum, new Expr.Literal(null, sum.type()));
        }
        Expr quotient = Resolver.call("/", List.of(sum, count), position);
        return Coercions.cast(quotient, AggregateOperator.averageOf(type), false, position);
    }

    /**
     * What adds up to a value. A sum over trends is a DECIMAL, so it has no NaN and no infinity. It keeps 63 bits of
     * each term, which a long fraction would use up, so that is a term of its own.
     */
    private static List<Expr> terms(Expr value, Position position) {
        Type type = value.type();
        if (type.isUnbounded()) {
            return List.of(Coercions.cast(value, Type.DOUBLE, false, position));
        }
        if (type.isWide() && type.scale() > 0) {
            Expr fraction = Resolver.call("%", List.of(value, Literals.number("1", position)), position);
            return List.of(Resolver.call("TRUNCATE", List.of(value), position), fraction);
        }
        return List.of(type.equals(Type.DOUBLE) ? Exprs.call("FINITE", List.of(value), Type.DOUBLE, position) : value);
    }

    private Expr total(Aggregate.Function function, int variable, int column, Expression.Call call) {
        String name = graph.name(variable);
        if (graph.isNegated(variable)) {
            throw Errors.invalid(
                    name + " stands after NOT, so no trend holds its events",
                    call.position(),
                    "aggregate one of the other variables");
        }
        TrendQuery.Measure measure = new TrendQuery.Measure(function, variable, column);
        if (!measures.contains(measure)) {
            measures.add(measure);
            totals.add(new Field(
                    function + "(" + call.arguments().get(0).position().text() + ")",
                    measure.adds()
                            ? Type.UNBOUNDED_DECIMAL
                            : events.field(column).type()));
        }
        int index = 1 + measures.indexOf(measure);
        return new Expr.Ref(index, totals.get(index).type());
    }

    private static int variableOf(TrendExpression argument) {
        List<TrendExpression.Reader> readers = argument.readers();
        if (readers.size() != 1 || readers.get(0).isNext()) {
            throw Errors.invalid(
                    "an aggregate of trends takes an expression of one variable",
                    argument.position(),
                    "aggregate each variable by itself, as in SUM(A.x) - SUM(B.x), or use MATCH_RECOGNIZE");
        }
        return readers.get(0).variable();
    }

    private static void check(String name, Expression.Call call) {
        if (!KNOWN.contains(name) || call.distinct()) {
            throw Errors.invalid(
                    name + (call.distinct() ? " with DISTINCT" : "")
                            + " cannot be computed without building every trend",
                    call.position(),
                    "a trend query has COUNT, SUM, AVG, MIN and MAX; MATCH_RECOGNIZE gives matches one by one");
        }
        if (call.filter() != null || !call.order().isEmpty() || call.arguments().size() > 1) {
            throw Errors.invalid(
                    "an aggregate of trends takes one argument, and no FILTER or ORDER BY",
                    call.position(),
                    "choose events with CASE, as in SUM(CASE WHEN A.x > 0 THEN A.x END)");
        }
    }
}
