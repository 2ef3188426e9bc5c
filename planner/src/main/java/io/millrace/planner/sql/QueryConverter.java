package io.millrace.planner.sql;

import io.millrace.parser.ast.Name;
import io.millrace.parser.ast.Query;
import io.millrace.parser.ast.SelectItem;
import io.millrace.parser.ast.SortItem;
import io.millrace.plan.End;
import io.millrace.plan.Position;
import io.millrace.planner.rel.Nodes;
import io.millrace.planner.rel.Ranked;
import io.millrace.planner.rel.ToStream;
import io.millrace.planner.sql.Behaviour.Growth;
import java.util.List;
import org.apache.calcite.rel.RelNode;

/** Converts a query of any form. */
final class QueryConverter {
    private final Conversion conversion;
    private final Environment environment;

    QueryConverter(Conversion conversion, Environment environment) {
        this.conversion = conversion;
        this.environment = environment;
    }

    Relation convert(Query query) {
        Relation relation;
        if (query instanceof Query.Select select) {
            relation = select(select, List.of());
        } else if (query instanceof Query.Trends trends) {
            relation = new TrendConverter(conversion, environment, trends).convert(List.of());
        } else if (query instanceof Query.Ordered ordered) {
            relation = limit(orderBy(ordered), ordered);
        } else if (query instanceof Query.With with) {
            relation = within(with).convert(with.body());
        } else if (query instanceof Query.ToStream toStream) {
            ToStream.Kind kind = ToStream.Kind.valueOf(toStream.operator().name());
            relation = toStream(kind, convert(toStream.input()), toStream.position());
        } else if (query instanceof Query.SetOperation operation) {
            relation = SetOperations.combine(operation, convert(operation.left()), convert(operation.right()));
        } else {
            relation = values((Query.Values) query);
        }
        conversion.checkSize(relation.node(), query.position());
        return relation.withoutWindows();
    }

    /** A converter that also knows the queries that {@code with} names. */
    QueryConverter within(Query.With with) {
        Definitions.distinctNames(
                with.definitions().stream().map(Query.Definition::name).toList(), "query");
        QueryConverter converter = this;
        for (Query.Definition definition : with.definitions()) {
            Relation relation = with.recursive()
                    ? new RecursionConverter(conversion, converter.environment, definition).convert()
                    : converter.define(definition);
            Relation input = relation.asInput();
            converter = new QueryConverter(
                    conversion, converter.environment.with(definition.name().text(), name -> input));
        }
        return converter;
    }

    /** Its own name means something outside it. If nothing there has the name, a recursion was meant. */
    private Relation define(Query.Definition definition) {
        Name name = definition.name();
        boolean hides =
                conversion.knows(name) || environment.localNames().stream().anyMatch(name.text()::equalsIgnoreCase);
        Environment inner =
                hides ? environment : environment.refusing(name, name + " cannot read itself", "write WITH RECURSIVE");
        return new QueryConverter(conversion, inner).convert(definition.query()).renamed(name, definition.columns());
    }

    private Relation select(Query.Select select, List<SortItem> orderBy) {
        Source source = new FromConverter(conversion, environment)
                .wantingStream(OverCalls.wantsStream(select))
                .convert(select.from());
        return new SelectConverter(conversion, environment, source, select).convert(orderBy);
    }

    private Relation orderBy(Query.Ordered ordered) {
        if (ordered.input() instanceof Query.Select select) {
            return select(select, ordered.orderBy());
        }
        if (ordered.input() instanceof Query.Trends trends) {
            return new TrendConverter(conversion, environment, trends).convert(ordered.orderBy());
        }
        if (ordered.orderBy().isEmpty()) {
            return convert(ordered.input());
        }
        Source source = new FromConverter(conversion, environment).source(convert(ordered.input()), null);
        Query.Select all = selectOf(List.of(new SelectItem.Star(null, ordered.position())), ordered.position());
        return new SelectConverter(conversion, environment, source, all).convert(ordered.orderBy());
    }

    /** The rows that LIMIT and OFFSET keep at each instant. */
    static Relation limit(Relation input, Query.Ordered clause) {
        if (clause.limit() == null && clause.offset() == 0) {
            return input;
        }
        long limit = clause.limit() == null || clause.limit() >= Ranked.NO_LIMIT - clause.offset()
                ? Ranked.NO_LIMIT
                : clause.limit();
        RelNode node = new Ranked(
                input.node(),
                input.windows(),
                input.order(),
                Ranked.Function.ROW_NUMBER,
                clause.offset(),
                limit,
                false);
        return new Relation(
                node, input.names(), input.order(), input.behaviour().atMost(Growth.CHANGES), input.windows());
    }

    Relation toStream(ToStream.Kind kind, Relation input, Position position) {
        Behaviour behaviour = input.behaviour();
        if (!behaviour.readsStream()) {
            throw Errors.invalid(
                    kind + " needs a query that reads a stream, since only streams have time",
                    position,
                    "leave " + kind + " out to read tables once");
        }
        if (environment.correlation() != null && Decorrelator.hasParameters(input.node())) {
            throw Decorrelator.beneath(kind.name(), position);
        }
        RelNode node = input.node();
        int visible = input.names().size();
        if (kind == ToStream.Kind.FINAL) {
            // The end's streams are those of the whole statement, which Analyzer fills in.
            node = new ToStream(kind, node, behaviour.steps(), visible, new End(List.of(), behaviour.roundings()));
        } else if (kind != ToStream.Kind.ISTREAM || !behaviour.isStream()) {
            node = new ToStream(kind, node, behaviour.steps(), visible, null);
        }
        return new Relation(
                node,
                input.names(),
                input.order(),
                Behaviour.stream(Growth.UNORDERED, conversion.clock(node), behaviour.roundings()));
    }

    private Relation values(Query.Values values) {
        List<Relation> rows = values.rows().stream()
                .map(row -> row.values().stream()
                        .<SelectItem>map(value -> new SelectItem.Value(value, null, value.position()))
                        .toList())
                .map(items -> select(selectOf(items, values.position()), List.of()))
                .toList();
        List<String> names = Nodes.range(1, rows.get(0).names().size() + 1).stream()
                .map(number -> "column" + number)
                .toList();
        Behaviour behaviour = rows.stream().map(Relation::behaviour).reduce(Behaviour.CONSTANT, Behaviour::and);
        List<RelNode> inputs =
                SetOperations.unify("VALUES", rows.stream().map(Relation::node).toList(), names, values.position());
        return new Relation(Nodes.unionAll(inputs), names, List.of(), behaviour);
    }

    private static Query.Select selectOf(List<SelectItem> items, Position position) {
        return new Query.Select(false, items, null, null, List.of(), null, null, position);
    }
}
