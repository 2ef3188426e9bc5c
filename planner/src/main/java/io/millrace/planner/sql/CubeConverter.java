package io.millrace.planner.sql;

import io.millrace.parser.ast.Expression;
import io.millrace.parser.ast.Length;
import io.millrace.parser.ast.Window;
import io.millrace.plan.Aggregate;
import io.millrace.plan.Cube;
import io.millrace.plan.End;
import io.millrace.plan.Expr;
import io.millrace.plan.Field;
import io.millrace.plan.Grid;
import io.millrace.plan.Grouping;
import io.millrace.plan.MillraceException;
import io.millrace.plan.Position;
import io.millrace.plan.Rounding;
import io.millrace.plan.Spelling;
import io.millrace.plan.TimeKind;
import io.millrace.plan.Type;
import io.millrace.planner.expression.Coercions;
import io.millrace.planner.expression.RexExprs;
import io.millrace.planner.rel.Cubed;
import io.millrace.planner.rel.Nodes;
import io.millrace.planner.rel.Step;
import io.millrace.planner.sql.SqlExpressions.Clause;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** Converts a call of DIMENSIONS. Its measures are validated as the aggregates of a SELECT are. */
final class CubeConverter {
    static final TableFunction DIMENSIONS = new TableFunction(
            "DIMENSIONS",
            List.of(
                    "keys",
                    "measures",
                    "buckets",
                    "combinations",
                    "schema",
                    "refresh",
                    "time",
                    "retention",
                    "time_zone"),
            call -> new CubeConverter(call).convert());

    private final TableCall call;
    private final Conversion conversion;
    private final Source stream;
    private final CubeSchema schema;
    private final @Nullable ZoneId zone;
    private final @Nullable ArgumentValue time;

    private CubeConverter(TableCall call) {
        this.call = call;
        this.conversion = call.conversion();
        this.stream = call.stream();
        this.schema = CubeArguments.read(call, stream.scope());
        this.zone = call.optional("time_zone").map(CubeConverter::zone).orElse(null);
        this.time = call.optional("time").orElse(null);
    }

    private Relation convert() {
        Grid refresh = call.optional("refresh")
                .map(period -> grid(period.positiveLength(), conversion.time()))
                .orElse(null);
        List<RexNode> leading = new ArrayList<>(schema.keys.stream()
                .map(key -> rex(plain("keys", key.expression())))
                .toList());
        if (time != null) {
            if (refresh == null) {
                throw Errors.invalid(
                        "time needs refresh, because a late row may change any bucket",
                        time.position(),
                        "add refresh => 1 SECOND");
            }
            leading.add(rex(timestamp(time)));
        }
        Pipeline pipeline = new Pipeline(conversion, stream);
        List<Aggregate> measures = measures(pipeline, leading);
        RelNode rows = pipeline.node();
        List<Type> types = Nodes.range(0, Nodes.width(rows)).stream()
                .map(column -> Nodes.type(rows, column))
                .toList();
        Cube cube = new Cube(
                new Grouping(types, Nodes.range(0, schema.keys.size()), measures, false),
                sizes(),
                schema.combinations(),
                time == null ? null : schema.keys.size(),
                refresh);
        List<Field> fields = fields(cube);
        List<List<Rounding>> roundings = roundings(cube, pipeline.behaviour());
        RelNode node = new Cubed(rows, cube, fields, new End(List.of(), roundings));
        return new Relation(
                node, fields.stream().map(Field::name).toList(), List.of(), behaviour(cube, node, roundings));
    }

    /** Leaves the pipeline with the {@code leading} columns and the measures' arguments. */
    private List<Aggregate> measures(Pipeline pipeline, List<RexNode> leading) {
        Clause clause = new Clause("measures", true, false, Aliases.NONE);
        SqlExpressions expressions = new SqlExpressions(conversion, Environment.EMPTY, stream.scope());
        List<SqlNode> items = new ArrayList<>();
        for (CubeSchema.Column measure : schema.measures) {
            SqlExpressions alone = new SqlExpressions(conversion, Environment.EMPTY, stream.scope());
            alone.translate(measure.expression(), clause);
            if (!alone.sawAggregate()) {
                throw notOneAggregate(items.size());
            }
            items.add(expressions.translate(measure.expression(), clause));
        }
        GroupBy none = new GroupBy(
                List.of(), new SelectList(List.of(), stream.scope(), expressions), expressions, stream.scope());
        List<Aggregate> aggregates = new Aggregation(
                        conversion, pipeline, none, expressions.select(), items, call.position())
                .project(leading, this::notOneAggregate);
        for (int i = 0; i < aggregates.size(); i++) {
            Position position = schema.measures.get(i).expression().position();
            Errors.refuseSumOfTrends(aggregates.get(i), "DIMENSIONS", position);
            if (!aggregates.get(i).isMergeable()) {
                throw Errors.invalid(
                        position.text() + " cannot be a measure, because its partial results cannot be merged",
                        position,
                        "compute it with GROUP BY CUBE over a window");
            }
        }
        if (!pipeline.behaviour().isStream()) {
            throw Errors.unsupported("a subquery of a stream in measures", call.position(), null);
        }
        return aggregates;
    }

    private MillraceException notOneAggregate(int measure) {
        Expression expression = schema.measures.get(measure).expression();
        return Errors.invalid(
                "a measure must be one aggregate, not " + expression.position().text(),
                expression.position(),
                "list aggregates such as SUM(x) AS total here, and compute with them in SELECT");
    }

    private Expr plain(String clause, Expression expression) {
        return new PlainExpressions(clause, stream.scope()::plainColumn, conversion::function).translate(expression);
    }

    private RexNode rex(Expr expression) {
        return RexExprs.toRex(conversion.builder(), expression, index -> Nodes.column(stream.node(), index));
    }

    private Expr timestamp(ArgumentValue argument) {
        Expr value = plain("time", argument.syntax("a TIMESTAMP"));
        if (!value.type().equals(Type.TIMESTAMP) && !value.type().equals(Type.DATE)) {
            throw Errors.invalid(
                    "time must be a TIMESTAMP or a DATE, but "
                            + argument.position().text() + " is " + value.type(),
                    argument.position(),
                    value.type().isInteger() ? "TIMESTAMP_MILLIS makes one of a number" : null);
        }
        if (value.type().equals(Type.DATE) && zone != null) {
            throw Errors.invalid(
                    argument.position().text() + " is a DATE, which is the same day in every time zone",
                    argument.position(),
                    "leave time_zone out");
        }
        return Coercions.cast(value, Type.TIMESTAMP, false, argument.position());
    }

    private List<Cube.Size> sizes() {
        Map<String, Long> retentions = new HashMap<>();
        call.optional("retention").ifPresent(list -> list.items().forEach(item -> addRetention(item, retentions)));
        List<Cube.Size> sizes = new ArrayList<>();
        for (CubeSchema.Size size : schema.sizes) {
            if (size.length() != null && time == null && conversion.time() == TimeKind.LOGICAL) {
                throw Errors.invalid(
                        "the bucket '" + size.name() + "' needs physical time, but the stream has logical time",
                        size.position(),
                        "declare the stream with TIMESTAMP BY a TIMESTAMP column, or add time => such a column");
            }
            Grid grid = size.length() == null ? null : grid(size.length(), TimeKind.PHYSICAL);
            sizes.add(new Cube.Size(size.name(), grid, retentions.getOrDefault(size.name(), TimeKind.NEVER)));
        }
        return sizes;
    }

    private void addRetention(ArgumentValue.Item item, Map<String, Long> retentions) {
        ArgumentValue value = item.value();
        if (item.length() == null || item.alias() != null || item.length().amount() <= 0) {
            throw Errors.invalid(
                    "retention must give each bucket a length of time above 0",
                    value.position(),
                    "write retention => ('1m' 7 DAYS, '1h' 90 DAYS)");
        }
        List<String> names = schema.sizes.stream()
                .filter(size -> size.length() != null)
                .map(CubeSchema.Size::name)
                .toList();
        if (!names.contains(value.text())) {
            throw Errors.invalid(
                    "retention names '" + value.text() + "', which is not a bucket that closes",
                    value.position(),
                    names.isEmpty() ? null : "the buckets that close are " + Spelling.list(names, "and"));
        }
        if (conversion.time() == TimeKind.LOGICAL) {
            throw Errors.invalid(
                    "retention needs physical time, but the stream has logical time",
                    value.position(),
                    "declare the stream with TIMESTAMP BY a TIMESTAMP column, or BY ARRIVAL");
        }
        if (retentions.put(value.text(), Lengths.ticks(item.length(), TimeKind.PHYSICAL)) != null) {
            throw CubeSchema.twice("the retention of '" + value.text() + "'", value.position());
        }
    }

    private Grid grid(Length period, TimeKind kind) {
        ZoneId aligning = kind == TimeKind.PHYSICAL ? zone : null;
        return TimeWindows.of(new Window.Range(List.of(), null, period, null, aligning, period.position()), kind)
                .grid();
    }

    private static ZoneId zone(ArgumentValue argument) {
        try {
            return ZoneId.of(argument.text());
        } catch (DateTimeException e) {
            String near = Spelling.hint(
                    argument.text(),
                    ZoneId.getAvailableZoneIds().stream().sorted().toList());
            throw argument.mustBe("a time zone such as 'Europe/Paris' or '+05:30'", near);
        }
    }

    private List<Field> fields(Cube cube) {
        List<String> names = new ArrayList<>(List.of("bucket", "bucket_start", "combination"));
        Stream.concat(schema.keys.stream(), schema.measures.stream()).forEach(column -> names.add(column.name()));
        List<Type> types = new ArrayList<>(List.of(Type.VARCHAR, Type.TIMESTAMP, Type.VARCHAR));
        types.addAll(cube.grouping().keyTypes());
        types.addAll(cube.grouping().aggregateTypes());
        List<String> unique = Relation.uniqueNames(List.of(), names);
        return Nodes.range(0, types.size()).stream()
                .map(column -> new Field(unique.get(column), types.get(column)))
                .toList();
    }

    /** The input's end is rounded up until every row shows. Open buckets show at the next refresh, if there is one. */
    private static List<List<Rounding>> roundings(Cube cube, Behaviour input) {
        List<Grid> grids = cube.refresh() != null ? List.of(cube.refresh()) : closings(cube);
        return grids.isEmpty()
                ? input.roundings()
                : grids.stream()
                        .flatMap(grid -> input.roundingsUnder(grid).stream())
                        .distinct()
                        .toList();
    }

    private Behaviour behaviour(Cube cube, RelNode node, List<List<Rounding>> roundings) {
        if (!cube.changes()) {
            return Behaviour.stream(Behaviour.Growth.UNORDERED, conversion.clock(node), roundings);
        }
        RelNode clock = conversion.clock(stream.node());
        List<Step> steps = Stream.concat(Stream.ofNullable(cube.refresh()), closings(cube).stream())
                .distinct()
                .map(grid -> new Step(clock, grid))
                .toList();
        return new Behaviour(Behaviour.Growth.CHANGES, false, steps, List.of(), roundings);
    }

    /** The grids on which buckets close. */
    private static List<Grid> closings(Cube cube) {
        return cube.time() != null
                ? List.of()
                : cube.sizes().stream()
                        .map(Cube.Size::grid)
                        .filter(Objects::nonNull)
                        .toList();
    }
}
