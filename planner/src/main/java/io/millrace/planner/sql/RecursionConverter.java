package io.millrace.planner.sql;

import io.millrace.parser.ast.Name;
import io.millrace.parser.ast.Query;
import io.millrace.planner.fused.LookedUp;
import io.millrace.planner.rel.Flattened;
import io.millrace.planner.rel.Nodes;
import io.millrace.planner.rel.Parameter;
import io.millrace.planner.rel.Recursed;
import io.millrace.planner.rel.Rexes;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexNode;

/**
 * Converts a definition of {@code WITH RECURSIVE}: a start, {@code UNION ALL}, and a step that reads the definition.
 */
final class RecursionConverter {
    /** The step's types may widen the start's, and so its own. A DECIMAL that is added to would never stop. */
    private static final int MAX_WIDENINGS = 3;

    private static final String NEEDS_ALL =
            "a recursion needs UNION ALL, not UNION; remove duplicates where it is read";
    private static final String NEEDS_START = "write it as start UNION ALL step, where only the step reads it";

    private final Conversion conversion;
    private final Environment environment;
    private final Query.Definition definition;
    private final Name name;
    private final List<RelNode> inputs = new ArrayList<>();

    RecursionConverter(Conversion conversion, Environment environment, Query.Definition definition) {
        this.conversion = conversion;
        this.environment = environment;
        this.definition = definition;
        this.name = definition.name();
    }

    Relation convert() {
        if (!(definition.query() instanceof Query.SetOperation union)
                || union.operator() != Query.SetOperator.UNION
                || !union.all()) {
            boolean lacksAll = definition.query() instanceof Query.SetOperation other
                    && other.operator() == Query.SetOperator.UNION;
            return withoutItself(definition.query(), lacksAll ? NEEDS_ALL : NEEDS_START);
        }
        Relation start = withoutItself(union.left(), NEEDS_START).asInput();
        RelNode rows = start.node();
        for (int widenings = 0; ; widenings++) {
            Parameter latest = new Parameter(0, rows);
            Relation itself = new Relation(latest, start.names(), List.of(), Behaviour.CONSTANT);
            Relation step = new QueryConverter(conversion, environment.with(name.text(), mention -> itself))
                    .convert(union.right());
            Relation typed = new Relation(rows, start.names(), List.of(), start.behaviour());
            Relation united = SetOperations.combine(union, typed, step);
            if (!reads(step.node(), latest)) {
                return united;
            }
            RelNode widened = united.node().getInput(0);
            int changed = firstDifference(rows, widened);
            if (changed < 0) {
                return recursed(typed, united.node().getInput(1), latest, step.behaviour());
            }
            if (widenings == MAX_WIDENINGS) {
                throw Errors.invalid(
                        "the type of " + start.names().get(changed) + " grows with each step of " + name,
                        union.right().position(),
                        "CAST it, after UNION ALL, to a type that holds all its values");
            }
            rows = widened;
        }
    }

    private Relation withoutItself(Query query, String hint) {
        Environment refusing = environment.refusing(name, name + " cannot read itself here", hint);
        return new QueryConverter(conversion, refusing).convert(query).renamed(name, definition.columns());
    }

    private Relation recursed(Relation start, RelNode step, Parameter latest, Behaviour consulted) {
        Behaviour behaviour = start.behaviour().unwindowed().consulting(consulted);
        if (!behaviour.isStream() && behaviour.readsStream()) {
            throw Errors.invalid(
                    name + " reads a stream, so its first query must give a stream too",
                    name.position(),
                    "make that query a stream with ISTREAM, DSTREAM or RSTREAM");
        }
        FromConverter from = new FromConverter(conversion, environment);
        from.refuseCorrelation(start.node(), "WITH RECURSIVE", name.position());
        from.refuseCorrelation(step, "WITH RECURSIVE", name.position());
        inputs.add(start.node());
        RelNode path = path(step, latest);
        return new Relation(
                new Recursed(inputs, path, name.position()),
                start.names(),
                List.of(),
                behaviour.isStream()
                        ? behaviour.withGrowth(Behaviour.Growth.UNORDERED)
                        : start.behaviour().and(consulted));
    }

    /** The step with the latest rows on the left of each join, and a parameter on the right. */
    private RelNode path(RelNode node, Parameter latest) {
        if (node.equals(latest)) {
            return node;
        }
        if (node instanceof Filter || node instanceof Project || node instanceof Flattened) {
            return node.copy(node.getTraitSet(), List.of(path(node.getInput(0), latest)));
        }
        if (node instanceof Join join && !reads(join.getRight(), latest) && LookedUp.supports(join.getJoinType())) {
            return Nodes.join(
                    join.getJoinType(),
                    path(join.getLeft(), latest),
                    parameter(join.getRight()),
                    List.of(join.getCondition()));
        }
        if (node instanceof Join join
                && !reads(join.getLeft(), latest)
                && (join.getJoinType() == JoinRelType.INNER || join.getJoinType() == JoinRelType.RIGHT)) {
            return path(mirrored(join), latest);
        }
        throw Errors.invalid(
                "each step of " + name + " must treat each of its rows alone",
                name.position(),
                "after UNION ALL, read " + name
                        + " once, and only filter it, compute columns, and join it to tables, or to streams that have a window");
    }

    private Parameter parameter(RelNode relation) {
        inputs.add(relation);
        return new Parameter(inputs.size() - 1, relation);
    }

    private static RelNode mirrored(Join join) {
        RelNode relation = join.getLeft();
        RelNode rows = join.getRight();
        int left = Nodes.width(relation);
        int right = Nodes.width(rows);
        RexNode condition =
                Rexes.renumber(join.getCondition(), column -> column < left ? column + right : column - left);
        return Nodes.keep(
                Nodes.join(join.getJoinType().swap(), rows, relation, List.of(condition)),
                Nodes.concat(Nodes.range(right, right + left), Nodes.range(0, right)));
    }

    private static boolean reads(RelNode node, Parameter latest) {
        return node.equals(latest) || node.getInputs().stream().anyMatch(input -> reads(input, latest));
    }

    /** The first column whose type differs, or -1. */
    private static int firstDifference(RelNode one, RelNode other) {
        return IntStream.range(0, Nodes.width(one))
                .filter(column -> !Nodes.type(one, column).equals(Nodes.type(other, column))
                        || SetOperations.isUntyped(Nodes.column(one, column))
                                != SetOperations.isUntyped(Nodes.column(other, column)))
                .findFirst()
                .orElse(-1);
    }
}
