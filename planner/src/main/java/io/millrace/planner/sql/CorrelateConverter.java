package io.millrace.planner.sql;

import io.millrace.parser.ast.Length;
import io.millrace.parser.ast.Window;
import io.millrace.plan.Expr;
import io.millrace.plan.Grid;
import io.millrace.plan.PairQuery;
import io.millrace.plan.Type;
import io.millrace.planner.expression.Coercions;
import io.millrace.planner.expression.Literals;
import io.millrace.planner.expression.Resolver;
import io.millrace.planner.rel.Correlated;
import io.millrace.planner.rel.Held;
import io.millrace.planner.rel.Nodes;
import io.millrace.planner.rel.Renewals;
import io.millrace.planner.rel.Rexes;
import io.millrace.planner.rel.Step;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Converts a call of CORRELATE or REGRESS to the relation that holds the latest report of a {@link Correlated}. */
final class CorrelateConverter {
    private static final List<String> PARAMETERS = List.of(
            "series",
            "value",
            "window_size",
            "window_slide",
            "step",
            "fill",
            "min_corr",
            "search_inverse",
            "targets",
            "method",
            "linear_search",
            "sketch_size",
            "cell_size",
            "threshold",
            "seed");

    static final TableFunction CORRELATE =
            new TableFunction("CORRELATE", PARAMETERS, call -> new CorrelateConverter(call).convert(0));
    static final TableFunction REGRESS = new TableFunction(
            "REGRESS", Nodes.concat(PARAMETERS, List.of("max_predictors")), CorrelateConverter::regress);

    private static final int MAX_WINDOW_SIZE = 100_000;
    private static final int MAX_PREDICTORS = 1000;
    private static final int MAX_MATRIX = 10_000_000;

    private final TableCall call;
    private final Source stream;
    private final boolean ignoresScale;

    private CorrelateConverter(TableCall call) {
        this.call = call;
        this.stream = call.stream();
        Double fill = call.optional("fill").map(CorrelateConverter::fill).orElse(null);
        this.ignoresScale = call.name().equals("CORRELATE") && (fill == null || fill == 0);
    }

    private static Relation regress(TableCall call) {
        call.required("targets");
        return new CorrelateConverter(call)
                .convert(call.optional("max_predictors")
                        .map(most -> (int) most.integer(1, MAX_PREDICTORS))
                        .orElse(10));
    }

    private Relation convert(int maxPredictors) {
        boolean isWide =
                call.optional("series").isEmpty() && call.optional("value").isEmpty();
        List<Scope.Column> wide = isWide ? numericColumns() : List.of();
        RelNode values = Nodes.project(
                stream.node(),
                isWide
                        ? wide.stream()
                                .map(column -> asDouble(call.conversion().reference(column)))
                                .toList()
                        : List.of(id(), value()));
        PairQuery query = query(wide.stream().map(Scope.Column::name).toList(), maxPredictors);
        checkMatrices(query);
        RelNode renewals = new Renewals(call.conversion().clock(stream.node()), query);
        RelNode node = new Held(new Correlated(values, query), renewals);
        Grid step = query.points().step();
        Behaviour behaviour = new Behaviour(
                Behaviour.Growth.CHANGES,
                true,
                List.of(new Step(renewals, null)),
                List.of(),
                step == null
                        ? stream.behaviour().roundings()
                        : stream.behaviour().roundingsUnder(step));
        return new Relation(node, node.getRowType().getFieldNames(), List.of(), behaviour);
    }

    private PairQuery query(List<String> wide, int maxPredictors) {
        PairQuery.Points points = new PairQuery.Points(
                (int) call.required("window_size").integer(2, MAX_WINDOW_SIZE),
                call.optional("window_slide")
                        .map(slide -> (int) slide.integer(1, Integer.MAX_VALUE))
                        .orElse(1),
                call.optional("step").map(this::step).orElse(null));
        double minCorr = call.required("min_corr").number("a number above 0 and at most 1", r -> r > 0 && r <= 1);
        PairQuery.Method method = method();
        return new PairQuery(
                wide,
                points,
                call.optional("fill").map(CorrelateConverter::fill).orElse(null),
                minCorr,
                call.optional("search_inverse").map(ArgumentValue::bool).orElse(false),
                call.optional("targets").map(CorrelateConverter::pattern).orElse(null),
                method,
                method == PairQuery.Method.SKETCH ? SketchTuning.of(call, points.size(), minCorr) : null,
                maxPredictors);
    }

    /** The random vectors are one matrix as high as the window, and so are a target's predictors. */
    private void checkMatrices(PairQuery query) {
        int sketchSize = query.sketch() == null ? 0 : query.sketch().size();
        int width = Math.max(sketchSize, query.maxPredictors());
        if ((long) width * query.points().size() > MAX_MATRIX) {
            throw call.required("window_size")
                    .mustBe(
                            "at most " + MAX_MATRIX / width + " when "
                                    + (width == sketchSize ? "sketch_size" : "max_predictors") + " is " + width,
                            "a larger matrix would take too much memory");
        }
    }

    /** The stream's own time is no series. */
    private List<Scope.Column> numericColumns() {
        List<Scope.Column> columns = stream.scope().columns().stream()
                .filter(column -> column.type().isNumeric() && !Lineage.isTime(stream.node(), column.index()))
                .toList();
        if (columns.size() < 2) {
            throw Errors.invalid(
                    "without series and value, " + call.name() + " takes each numeric column as a series, but there "
                            + (columns.isEmpty()
                                    ? "is none"
                                    : "is only " + columns.get(0).name()),
                    call.position(),
                    "name the columns, as in series => symbol, value => price");
        }
        return columns;
    }

    private RexNode id() {
        ArgumentValue argument = call.required("series");
        RexNode id = argument.expression(stream);
        if (Rexes.type(id).isArray()) {
            throw argument.mustBe("one value, such as a text or a number", null);
        }
        return id;
    }

    private RexNode value() {
        ArgumentValue argument = call.required("value");
        RexNode value = argument.expression(stream);
        if (!Rexes.type(value).isNumeric()) {
            throw argument.mustBe("a number", "it is " + Rexes.type(value) + "; CAST it to DOUBLE");
        }
        return asDouble(value);
    }

    private RexNode asDouble(RexNode number) {
        return Rexes.build(
                call.conversion().builder(),
                List.of(number),
                operands -> Coercions.cast(inUnits(operands.get(0)), Type.DOUBLE, false, call.position()));
    }

    /** A DOUBLE holds a whole number of cents exactly, but not their fraction of a billion. */
    private Expr inUnits(Expr number) {
        Type type = number.type();
        return ignoresScale && type.kind() == Type.Kind.DECIMAL && type.scale() > 0 && !type.isWide()
                ? Resolver.call(
                        "*", List.of(number, Literals.number("1" + "0".repeat(type.scale()), null)), call.position())
                : number;
    }

    private Grid step(ArgumentValue argument) {
        Length length = argument.positiveLength();
        if (length.measure() == Length.Measure.MONTHS) {
            throw argument.mustBe("a fixed length of time", "aggregate by month in a subquery, and leave step out");
        }
        Window.Range periods = new Window.Range(List.of(), null, length, null, null, argument.position());
        return TimeWindows.of(periods, call.conversion().time()).grid();
    }

    private static @Nullable Double fill(ArgumentValue argument) {
        String wanted = "'previous' or a number";
        return argument.constant(wanted).value() instanceof String text && text.equalsIgnoreCase("previous")
                ? null
                : argument.number(wanted, any -> true);
    }

    private static String pattern(ArgumentValue argument) {
        try {
            return Pattern.compile(argument.text()).pattern();
        } catch (PatternSyntaxException e) {
            throw argument.mustBe("a regular expression", e.getDescription().toLowerCase(Locale.ROOT));
        }
    }

    /** Several arguments can choose it, and they must agree. */
    private PairQuery.Method method() {
        PairQuery.Method method = call.optional("method")
                .map(name -> PairQuery.Method.valueOf(
                        name.choice("exact", "sketch", "linear").toUpperCase(Locale.ROOT)))
                .orElse(null);
        ArgumentValue linear = call.optional("linear_search").orElse(null);
        if (linear != null && linear.bool()) {
            method = agree(method, PairQuery.Method.LINEAR, linear);
        }
        for (String parameter : List.of("sketch_size", "cell_size", "threshold")) {
            if (call.optional(parameter).isPresent()) {
                method = agree(method, PairQuery.Method.SKETCH, call.required(parameter));
            }
        }
        method = Objects.requireNonNullElse(method, PairQuery.Method.EXACT);
        if (call.optional("seed").isPresent()) {
            agree(method, PairQuery.Method.SKETCH, call.required("seed"));
        }
        return method;
    }

    private static PairQuery.Method agree(
            PairQuery.@Nullable Method chosen, PairQuery.Method implied, ArgumentValue argument) {
        if (chosen != null && chosen != implied) {
            throw Errors.invalid(
                    argument.name() + " belongs to the method '"
                            + implied.name().toLowerCase(Locale.ROOT) + "', but the method is '"
                            + chosen.name().toLowerCase(Locale.ROOT) + "'",
                    argument.position(),
                    "leave " + argument.name() + " out, or change the method");
        }
        return implied;
    }
}
