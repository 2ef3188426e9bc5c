package io.millrace.planner.sql;

import io.millrace.plan.Expr;
import io.millrace.plan.Exprs;
import io.millrace.plan.TimeWindow;
import io.millrace.planner.expression.RexExprs;
import io.millrace.planner.rel.Bounded;
import io.millrace.planner.rel.Delayed;
import io.millrace.planner.rel.Nodes;
import io.millrace.planner.rel.Placeholder;
import io.millrace.planner.rel.Rexes;
import io.millrace.planner.sql.Behaviour.Growth;
import io.millrace.planner.sql.Behaviour.Report;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a {@code SELECT} as its clauses are applied in turn. To compute a subquery or a window's bound it appends
 * columns, so an expression over its earlier columns stays valid.
 */
final class Pipeline {
    private final Conversion conversion;
    private RelNode node;
    private Behaviour behaviour;
    /** Whether the rows are still those of a stream with no window, which look a subquery up. */
    private boolean looksUp;
    /** The values of the placeholders computed so far, over the node's columns. */
    private final Map<RexNode, Computed> computed = new HashMap<>();

    private final Map<List<Report>, Integer> boundColumns = new HashMap<>();

    /** The source's windows that are shaped by content. */
    private List<Scope.Windows> shaped = List.of();

    /** Where the columns that tell those windows apart are now. */
    private List<Integer> windowColumns = List.of();

    /** A value that is right for the rows that pass some guards. */
    private record Computed(RexNode value, Guards guards) {}

    Pipeline(Conversion conversion, Source source) {
        this(conversion, source.node(), source.behaviour(), source.role() == Source.Role.STREAM);
        shaped = source.scope().windows();
        windowColumns = sourceWindowColumns();
    }

    Pipeline(Conversion conversion, RelNode node, Behaviour behaviour, boolean looksUp) {
        this.conversion = conversion;
        this.node = node;
        this.behaviour = behaviour;
        this.looksUp = looksUp;
    }

    RelNode node() {
        return node;
    }

    Behaviour behaviour() {
        return behaviour;
    }

    /** The columns that tell an instant's windows apart, to each of which grouping and ranking apply by itself. */
    List<RexNode> windowColumns() {
        return Nodes.columns(node, windowColumns);
    }

    /** Says where the {@link #windowColumns} are after {@link #replace}. */
    void keepWindowsAt(List<Integer> columns) {
        windowColumns = columns;
    }

    /** A row of the {@link #windowColumns} for each window, whether or not it has rows left; null if there is none. */
    @Nullable
    RelNode allWindows() {
        return shaped.size() == 1 && !windowColumns.isEmpty() ? shaped.get(0).all() : null;
    }

    private List<Integer> sourceWindowColumns() {
        return shaped.stream().flatMap(windows -> windows.identity().stream()).toList();
    }

    /** The rows so far, under the names of the source that they started as. */
    Source toSource(Source start) {
        boolean stopped = start.role() == Source.Role.STREAM && !behaviour.isStream();
        return new Source(node, start.scope(), behaviour, stopped ? Source.Role.WINDOWED : start.role());
    }

    /** Goes on from a node with other columns, made by an operator that promises at most {@code growth}. */
    void replace(RelNode other, Growth growth) {
        node = other;
        limitTo(growth);
        computed.clear();
        boundColumns.clear();
        windowColumns = List.of();
    }

    /** Goes on from a node that has the same rows with more columns. */
    void widen(RelNode other) {
        node = other;
    }

    /**
     * Does the look-ups in {@code expressions} now, if one of their other subqueries is a stream. That one holds all
     * its rows so far, and so leaves a relation, whose rows no longer have an instant to look anything up at.
     */
    void lookUpFirst(List<RexNode> expressions) {
        if (looksUp && expressions.stream().anyMatch(Pipeline::hasStreamSubquery)) {
            Placeholder.find(expressions, Subquery.class).stream()
                    .filter(call -> !hasStreamSubquery(call) && !Placeholder.occursIn(call, Rankings.Rank.class))
                    .forEach(this::resolve);
        }
    }

    /** Keeps the rows that meet all the conditions. */
    void filter(List<RexNode> conditions) {
        List<RexNode> conjuncts = conditions.stream()
                .flatMap(condition -> Rexes.conjuncts(condition).stream())
                .toList();
        lookUpFirst(conjuncts);
        // Plain tests go first, so that equalities reach their joins and subqueries see few rows. But tests of an
        // outer query's columns go after look-ups, whose history must be the same for every outer row.
        List<RexNode> pending = new ArrayList<>(conjuncts.stream()
                .filter(each -> isPlain(each) && !(looksUp && isCorrelated(each)))
                .toList());
        Set<RexNode> first = Set.copyOf(pending);
        List<RexNode> rest =
                conjuncts.stream().filter(each -> !first.contains(each)).toList();
        List<RexNode> last = new ArrayList<>();
        for (RexNode conjunct : rest) {
            if (needsNodes(conjunct)) {
                node = Nodes.filter(node, pending);
                pending.clear();
                test(conjunct);
            } else if (isPlain(conjunct)) {
                last.add(conjunct);
            } else {
                pending.addAll(last);
                last.clear();
                pending.add(conjunct);
            }
        }
        node = Nodes.filter(node, Nodes.concat(pending, last));
    }

    /** The expressions with their subqueries and bounds computed. */
    List<RexNode> resolve(List<RexNode> expressions) {
        lookUpFirst(expressions);
        return expressions.stream().map(this::resolve).toList();
    }

    /** Whether it holds a subquery or a window's bound. */
    static boolean needsNodes(RexNode expression) {
        return !partsNeedingNodes(expression).isEmpty();
    }

    /** Its outermost subqueries and bounds. */
    static List<RexNode> partsNeedingNodes(RexNode expression) {
        if (Placeholder.meaningOf(expression, Subquery.class) != null
                || Placeholder.meaningOf(expression, Scope.Bound.class) != null) {
            return List.of(expression);
        }
        List<RexNode> parts = new ArrayList<>();
        if (expression instanceof RexCall call) {
            call.getOperands().forEach(operand -> parts.addAll(partsNeedingNodes(operand)));
        }
        return parts;
    }

    /** The index of {@code expression} in {@code expressions}, to which it is added if need be. */
    static int indexIn(List<RexNode> expressions, RexNode expression) {
        if (!expressions.contains(expression)) {
            expressions.add(expression);
        }
        return expressions.indexOf(expression);
    }

    private static boolean hasStreamSubquery(RexNode expression) {
        return Placeholder.find(List.of(expression), Subquery.class).stream()
                .anyMatch(call -> subqueryOf(call).relation().behaviour().isStream());
    }

    private static boolean isPlain(RexNode conjunct) {
        return !needsNodes(conjunct) && !RexExprs.canFail(conjunct);
    }

    private static boolean isCorrelated(RexNode conjunct) {
        return Placeholder.occursIn(conjunct, Correlation.Parameter.class);
    }

    /** Applies one conjunct, as a semi-join or an anti-join if it is no more than a test of a subquery. */
    private void test(RexNode conjunct) {
        boolean negated = conjunct.isA(SqlKind.NOT);
        RexNode tested = negated ? ((RexCall) conjunct).getOperands().get(0) : conjunct;
        Subquery subquery = Placeholder.meaningOf(tested, Subquery.class);
        if (subquery != null
                && !computed.containsKey(tested)
                && (subquery.kind() == Subquery.Kind.EXISTS || (subquery.kind() == Subquery.Kind.ANY && !negated))) {
            node = join((RexCall) tested, Guards.NONE).filter(negated);
        } else {
            RexNode resolved = resolve(conjunct);
            node = Nodes.filter(node, List.of(resolved));
        }
    }

    private RexNode resolve(RexNode expression) {
        return resolve(expression, Guards.NONE);
    }

    private RexNode resolve(RexNode expression, Guards guards) {
        return Rexes.replace(expression, part -> {
            Computed earlier = computed.get(part);
            RexNode known = earlier != null && earlier.guards.lead(guards) ? earlier.value : null;
            Scope.Bound bound = Placeholder.meaningOf(part, Scope.Bound.class);
            if (known != null || bound != null) {
                return known != null ? known : bound(Objects.requireNonNull(bound));
            }
            if (Placeholder.meaningOf(part, Subquery.class) == null) {
                return Guards.areNeededIn(part) ? guards.resolve((RexCall) part, this::resolve) : null;
            }
            Guards needed = Guards.areNeededIn(part) ? guards : Guards.NONE;
            SubqueryJoin join = join((RexCall) part, needed);
            RexNode value = join.value();
            node = join.node();
            computed.put(part, new Computed(value, needed));
            return value;
        });
    }

    private SubqueryJoin join(RexCall call, Guards guards) {
        Subquery subquery = subqueryOf(call);
        List<RexNode> operands = new ArrayList<>();
        call.getOperands().forEach(operand -> operands.add(resolve(operand, guards)));
        for (int index : guards.isEmpty() ? List.<Integer>of() : RiskyOperands.of(call)) {
            node = Nodes.append(node, List.of(guards.around(operands.get(index), conversion.builder())));
            operands.set(index, Nodes.column(node, Nodes.width(node) - 1));
        }
        behaviour = behaviour.consulting(subquery.relation().behaviour());
        if (!looksUp || subquery.relation().behaviour().isStream()) {
            limitTo(Growth.CHANGES);
        }
        SubqueryJoin join = new SubqueryJoin(node, looksUp, subquery, operands);
        conversion.checkSize(node, subquery.position());
        return join;
    }

    /** A delayed window's bounds are those of its report as it was. */
    private RexNode bound(Scope.Bound bound) {
        if (bound.column() != null) {
            return Nodes.column(
                    node,
                    windowColumns.get(
                            sourceWindowColumns().indexOf(bound.column().index())));
        }
        Report report = bound.reports().get(0);
        long delay = report.delay();
        if (!boundColumns.containsKey(bound.reports())) {
            RelNode clock = Nodes.unionAll(
                    bound.reports().stream().map(Report::clock).distinct().toList());
            TimeWindow window = report.window().shifted(delay);
            boundColumns.put(bound.reports(), Nodes.width(node));
            node = new Bounded(node, delay == 0 ? clock : new Delayed(clock, delay), window, conversion.time());
            limitTo(Growth.CHANGES);
        }
        int start = Objects.requireNonNull(boundColumns.get(bound.reports()));
        if (bound.isStart() && report.since() != null) {
            return Rexes.build(
                    conversion.builder(),
                    List.of(Nodes.column(node, start + 1), report.since()),
                    operands -> Exprs.caseWhen(
                            Exprs.isNull(operands.get(0)), new Expr.Literal(null, bound.type()), operands.get(1)));
        }
        RexNode column = Nodes.column(node, bound.isStart() ? start : start + 1);
        return delay == 0
                ? column
                : Rexes.build(
                        conversion.builder(),
                        List.of(column),
                        shifted -> Exprs.minus(shifted.get(0), Exprs.bigint(delay)));
    }

    private void limitTo(Growth growth) {
        behaviour = behaviour.atMost(growth);
        looksUp &= behaviour.isStream();
    }

    private static Subquery subqueryOf(RexCall call) {
        return ((Placeholder) call.getOperator()).meaning(Subquery.class);
    }
}
