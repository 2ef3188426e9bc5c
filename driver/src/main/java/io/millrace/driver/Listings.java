package io.millrace.driver;

import static java.util.Objects.requireNonNull;

import io.millrace.catalog.Definition;
import io.millrace.parser.ast.Name;
import io.millrace.parser.ast.Query;
import io.millrace.parser.ast.Statement;
import io.millrace.plan.Expr;
import io.millrace.plan.Feed;
import io.millrace.plan.Field;
import io.millrace.plan.Options;
import io.millrace.plan.PlanText;
import io.millrace.plan.Position;
import io.millrace.plan.Timing;
import io.millrace.planner.Planner;
import io.millrace.planner.PreparedQuery;
import io.millrace.planner.expression.FunctionNames;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs {@code SHOW}, {@code DESCRIBE} and {@code EXPLAIN}. None shows the value of an option, which may be a secret.
 */
final class Listings {
    private final Registry registry;
    private final Scheduler scheduler;
    private final Launcher launcher;
    private final Planner planner;

    Listings(Registry registry, Scheduler scheduler, Launcher launcher, Planner planner) {
        this.registry = registry;
        this.scheduler = scheduler;
        this.launcher = launcher;
        this.planner = planner;
    }

    RunningQuery show(Statement.Show statement) {
        Position position = statement.position();
        return switch (statement.kind()) {
            case STREAM ->
                launcher.list(
                        List.of("name", "time", "source"),
                        feeds(true)
                                .map(feed -> List.of(feed.name(), time(feed), source(feed)))
                                .toList(),
                        position);
            case TABLE ->
                launcher.list(
                        List.of("name", "source"),
                        feeds(false)
                                .map(feed -> List.of(feed.name(), source(feed)))
                                .toList(),
                        position);
            case VIEW ->
                launcher.list(
                        List.of("name", "kind", "query"),
                        definitions(Definition.class)
                                .filter(definition -> definition.noun().equals("view"))
                                .map(Listings::view)
                                .toList(),
                        position);
            case QUERY -> launcher.listValues(QueryReport.FIELDS, queries(), position);
            case FUNCTION ->
                launcher.list(
                        List.of("name", "kind", "signature"),
                        FunctionNames.with(registry.catalog().functions()).stream()
                                .map(function -> List.of(function.name(), function.kind(), function.signature()))
                                .toList(),
                        position);
        };
    }

    RunningQuery describe(Statement.Describe statement) {
        Name name = statement.name();
        Registry.Standing standing = registry.standing(name.text());
        boolean isQuery =
                standing != null && registry.catalog().find(name.text()).isEmpty();
        List<Field> fields;
        Table table = null;
        if (isQuery) {
            fields = requireNonNull(standing).query().layout().fields();
        } else {
            Definition definition = planner.resolve(name);
            fields = definition.fields();
            table = registry.table(definition.name());
        }
        List<List<String>> rows = new ArrayList<>();
        for (int c = 0; c < fields.size(); c++) {
            String key = table != null && table.isInPrimaryKey(c) ? "PRIMARY KEY" : "";
            rows.add(List.of(fields.get(c).name(), fields.get(c).type().toString(), key));
        }
        return launcher.list(List.of("column", "type", "key"), rows, statement.position());
    }

    RunningQuery explain(Statement.ExplainNamed statement) {
        Registry.Standing standing = registry.standing(statement.name().text());
        if (standing == null) {
            return explain(
                    Modifications.select(statement.name(), List.of(), null), statement.analyze(), statement.position());
        }
        List<PlanText.Line> lines = scheduler.call(() -> {
            scheduler.awaitIdle(job -> statement.analyze() && job.isStanding());
            return standing.job().figures().explain(standing.query(), statement.analyze());
        });
        return listPlan(lines, statement.position());
    }

    /** With {@code analyze}, runs the query and drops its rows. */
    RunningQuery explain(Query text, boolean analyze, Position position) {
        PreparedQuery query = planner.prepare(text, null, false);
        if (!analyze) {
            return listPlan(PlanText.lines(planner.plan(List.of(query)), 0, null), position);
        }
        launcher.requireFinite(
                query,
                "EXPLAIN ANALYZE",
                text.position(),
                "start it with CREATE QUERY, insert rows, then EXPLAIN ANALYZE its name");
        RunningJob job = launcher.run(planner, Request.of(query, position), null);
        return listPlan(scheduler.call(() -> job.figures().explain(job.queries().get(0), true)), position);
    }

    private RunningQuery listPlan(List<PlanText.Line> lines, Position position) {
        return launcher.list(
                List.of("plan"),
                lines.stream().map(line -> List.of(line.toString())).toList(),
                position);
    }

    private List<List<@Nullable Object>> queries() {
        return new Inspector(registry, scheduler)
                .reports().stream().map(QueryReport::row).toList();
    }

    private <T extends Definition> Stream<T> definitions(Class<T> kind) {
        return registry.catalog().all().stream().filter(kind::isInstance).map(kind::cast);
    }

    private Stream<Feed> feeds(boolean streams) {
        return definitions(Definition.Stored.class)
                .filter(stored -> !stored.isMaterialized())
                .map(Definition.Stored::feed)
                .filter(feed -> feed.isStream() == streams);
    }

    private static List<String> view(Definition definition) {
        if (definition instanceof Definition.View view) {
            return List.of(
                    view.name(),
                    view.isStream() ? "stream" : "relation",
                    oneLine(view.body().text()));
        }
        return List.of(
                definition.name(), "materialized", oneLine(requireNonNull(((Definition.Stored) definition).query())));
    }

    private static String time(Feed stream) {
        Timing timing = requireNonNull(stream.timing());
        Expr expression = timing.expression();
        String basis = expression == null
                ? timing.basis().name()
                : expression.text(stream.fields().stream().map(Field::name).toList());
        return basis
                + (timing.slackText() == null ? "" : " SLACK " + timing.slackText())
                + (stream.hasTimeout() ? " TIMEOUT " + timing.kind().length(timing.timeoutMillis()) : "");
    }

    private static String source(Feed feed) {
        Options options = feed.options();
        return options == null
                ? "statements"
                : options.find("connector").map(Options.Option::value).orElse("file");
    }

    private static String oneLine(String text) {
        return text.lines().map(String::strip).collect(Collectors.joining(" "));
    }
}
