package io.millrace.planner.sql;

import io.millrace.catalog.UserFunction;
import io.millrace.parser.ast.Expression;
import io.millrace.plan.Expr;
import io.millrace.plan.Exprs;
import io.millrace.plan.MillraceException;
import io.millrace.plan.Register;
import io.millrace.plan.Type;
import io.millrace.planner.expression.FunctionNames;
import io.millrace.planner.expression.Literals;
import io.millrace.planner.expression.Resolver;
import io.millrace.planner.expression.SqlCalls;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Translates the expressions of {@code MEASURES} and {@code DEFINE} into ones whose columns are {@link Term}s. */
final class PatternExpressions {
    /** LAST keeps a value for each row of its offset. */
    private static final int MAX_OFFSET = 100;

    /** What an expression reads of a match: a register, or with none the match's number. */
    record Term(@Nullable Register register, boolean isFinal) {}

    private final Conversion conversion;
    private final Scope scope;
    private final PatternVariables variables;
    private final PatternInput input;
    private final List<Term> terms = new ArrayList<>();

    /** The variables that qualify the columns of the argument that is being translated. */
    private final Set<List<Integer>> qualifiers = new HashSet<>();

    private boolean defining;

    PatternExpressions(Conversion conversion, Scope scope, PatternVariables variables, PatternInput input) {
        this.conversion = conversion;
        this.scope = scope;
        this.variables = variables;
        this.input = input;
    }

    Term term(int column) {
        return terms.get(column);
    }

    Expr measure(Expression expression) {
        defining = false;
        return translate(expression);
    }

    Expr condition(Expression expression) {
        defining = true;
        return Resolver.condition(translate(expression), "DEFINE", expression.position());
    }

    private Expr translate(Expression expression) {
        return new PlainExpressions(clause(), column -> navigate(column, false, 0, 0, false), conversion::function)
                .withCalls(call -> ofMatch(call, false))
                .translate(expression);
    }

    private String clause() {
        return defining ? "DEFINE" : "MEASURES";
    }

    /** Null if the call is of an ordinary function. */
    private @Nullable Expr ofMatch(Expression.Call call, boolean isFinal) {
        if (call.over() != null) {
            throw Errors.invalid("OVER cannot be used in " + clause(), call.position(), "PREV reads earlier rows");
        }
        return switch (nameOf(call)) {
            case "RUNNING", "FINAL" -> ofMatch(modified(call), isFinal(call));
            case "FIRST", "LAST" -> navigateTo(call, 0, isFinal);
            case "PREV" -> previous(call);
            case "CLASSIFIER" -> navigate(call, false, 0, 0, isFinal);
            case "MATCH_NUMBER" -> matchNumber(call);
            case "NEXT" ->
                throw Errors.unsupported(
                        "NEXT in MATCH_RECOGNIZE",
                        call.position(),
                        "give the next row a variable of its own, and look back with PREV");
            default -> isAggregate(call) ? total(call, isFinal) : null;
        };
    }

    private boolean isFinal(Expression.Call modifier) {
        boolean isFinal = nameOf(modifier).equals("FINAL");
        if (isFinal && defining) {
            throw Errors.invalid(
                    "FINAL cannot be used in DEFINE", modifier.position(), "a condition sees only the rows so far");
        }
        return isFinal;
    }

    /** The call after RUNNING or FINAL. */
    private Expression.Call modified(Expression.Call modifier) {
        if (modifier.arguments().size() == 1
                && modifier.arguments().get(0) instanceof Expression.Call call
                && isAggregate(call)) {
            return call;
        }
        throw Errors.invalid(
                nameOf(modifier) + " stands only before FIRST, LAST or an aggregate", modifier.position(), null);
    }

    private Expr matchNumber(Expression.Call call) {
        arguments(call, 0, 0);
        if (defining) {
            throw Errors.unsupported(
                    "MATCH_NUMBER in DEFINE", call.position(), "make it a measure, and test that in WHERE");
        }
        return column(new Term(null, false), Type.BIGINT);
    }

    private Expr previous(Expression.Call call) {
        if (arguments(call, 1, 2).get(0) instanceof Expression.Call inner) {
            boolean hasModifier = Set.of("RUNNING", "FINAL").contains(nameOf(inner));
            Expression.Call target = hasModifier ? modified(inner) : inner;
            if (Set.of("FIRST", "LAST").contains(nameOf(target))) {
                return navigateTo(target, offset(call, 1), isFinal(inner));
            }
        }
        return navigate(call, false, 0, 0, false);
    }

    private Expr navigateTo(Expression.Call call, long distance, boolean isFinal) {
        Expression argument = arguments(call, 1, 2).get(0);
        long offset = offset(call, 0);
        if (offset > MAX_OFFSET) {
            throw new MillraceException(
                    MillraceException.Kind.LIMIT,
                    "the offset of " + nameOf(call) + " is more than " + MAX_OFFSET,
                    call.position(),
                    "give that row a variable of its own");
        }
        return navigate(argument, nameOf(call).equals("FIRST"), (int) offset, distance, isFinal);
    }

    private Expr navigate(Expression argument, boolean first, int offset, long distance, boolean isFinal) {
        qualifiers.clear();
        Expr value = ofRow(argument, distance);
        Register register = new Register.Navigation(qualifier(argument), first, offset, value);
        return column(new Term(register, isFinal), value.type());
    }

    private Expr total(Expression.Call call, boolean isFinal) {
        qualifiers.clear();
        RunningAggregates.Typed typed = RunningAggregates.type(call, argument -> ofRow(argument, 0));
        if (typed != null) {
            Errors.refuseSumOfTrends(typed.aggregate(), "MATCH_RECOGNIZE", call.position());
        }
        if (typed == null || !typed.aggregate().isMergeable()) {
            throw Errors.unsupported(
                    nameOf(call) + (call.distinct() ? " with DISTINCT" : "") + " in MATCH_RECOGNIZE",
                    call.position(),
                    "ask for ALL ROWS PER MATCH, and group them by MATCH_NUMBER()");
        }
        Register register = new Register.Total(qualifier(call), typed.aggregate(), typed.arguments());
        return column(new Term(register, isFinal), register.type());
    }

    private List<Integer> qualifier(Expression expression) {
        if (qualifiers.size() > 1) {
            throw Errors.invalid(
                    expression.position().text() + " reads the rows of more than one variable",
                    expression.position(),
                    "qualify all its columns with the same one; SUBSET makes one of several");
        }
        return qualifiers.stream().findFirst().orElseGet(() -> variables.membersOf(null));
    }

    /** An expression over the classified row, as it was {@code distance} rows back; NULL if there is no such row. */
    private Expr ofRow(Expression expression, long distance) {
        Expr value = new PlainExpressions(
                        "the argument of FIRST, LAST, PREV or an aggregate",
                        column -> columnOfRow(column, distance),
                        conversion::function)
                .withCalls(call -> callOfRow(call, distance))
                .translate(expression);
        return distance == 0 || value instanceof Expr.Ref
                ? value
                : Exprs.caseWhen(input.exists(distance), value, new Expr.Literal(null, value.type()));
    }

    private Expr columnOfRow(Expression.Column column, long distance) {
        qualifiers.add(variables.membersOf(column.qualifier()));
        if (column.name().text().equals("*") && !column.name().quoted()) {
            return Exprs.TRUE;
        }
        return input.column(
                ((Expr.Ref) scope.plainColumn(new Expression.Column(null, column.name(), column.position()))).index(),
                distance);
    }

    private @Nullable Expr callOfRow(Expression.Call call, long distance) {
        return switch (nameOf(call)) {
            case "PREV" -> ofRow(arguments(call, 1, 2).get(0), distance + offset(call, 1));
            case "CLASSIFIER" -> classifier(call, distance);
            case "RUNNING", "FINAL", "MATCH_NUMBER", "NEXT" ->
                throw Errors.invalid(
                        nameOf(call) + " cannot be used in the argument of FIRST, LAST, PREV or an aggregate",
                        call.position(),
                        null);
            default -> null;
        };
    }

    private Expr classifier(Expression.Call call, long distance) {
        if (distance > 0) {
            throw Errors.unsupported("CLASSIFIER within PREV", call.position(), "write LAST(CLASSIFIER(), 1)");
        }
        for (Expression argument : arguments(call, 0, 1)) {
            if (!(argument instanceof Expression.Column subset && subset.qualifier() == null)) {
                throw Errors.invalid("CLASSIFIER takes the name of a subset, or nothing", argument.position(), null);
            }
            qualifiers.add(variables.membersOf(subset.name()));
        }
        return new Expr.Ref(Register.CLASSIFIER, Type.VARCHAR);
    }

    private Expr column(Term term, Type type) {
        if (!terms.contains(term)) {
            terms.add(term);
        }
        return new Expr.Ref(terms.indexOf(term), type);
    }

    private boolean isAggregate(Expression.Call call) {
        return SqlCalls.isAggregate(nameOf(call))
                || conversion
                        .function(call.function().text())
                        .filter(UserFunction::isAggregate)
                        .isPresent();
    }

    private static List<Expression> arguments(Expression.Call call, int least, int most) {
        FunctionNames.requireCount(nameOf(call), call.arguments().size(), least, most, call.position());
        if (call.distinct() || call.filter() != null || !call.order().isEmpty()) {
            throw Errors.invalid(
                    nameOf(call) + " takes no DISTINCT, FILTER or ORDER BY in a pattern", call.position(), null);
        }
        return call.arguments();
    }

    /** The call's second argument, which counts rows. */
    static long offset(Expression.Call call, long otherwise) {
        if (call.arguments().size() < 2) {
            return otherwise;
        }
        Expression written = call.arguments().get(1);
        Expr.Literal constant = written instanceof Expression.Parameter parameter
                ? parameter.value()
                : written instanceof Expression.Literal literal && literal.kind() == Expression.Literal.Kind.INTEGER
                        ? Literals.number(literal.text(), literal.position())
                        : null;
        if (constant != null
                && constant.type().isInteger()
                && constant.value() instanceof Long rows
                && rows >= 0
                && rows <= Integer.MAX_VALUE) {
            return rows;
        }
        throw Errors.invalid(
                "the offset of " + nameOf(call) + " must be a constant number of rows, from 0 to " + Integer.MAX_VALUE,
                written.position(),
                null);
    }

    static String nameOf(Expression.Call call) {
        return call.function().text().toUpperCase(Locale.ROOT);
    }
}
