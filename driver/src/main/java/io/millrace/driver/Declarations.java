package io.millrace.driver;

import static java.util.Objects.requireNonNull;

import io.millrace.catalog.Definition;
import io.millrace.catalog.UserFunction;
import io.millrace.connectors.Connectors;
import io.millrace.parser.ast.Name;
import io.millrace.parser.ast.Statement;
import io.millrace.plan.Feed;
import io.millrace.planner.Planner;
import io.millrace.planner.PreparedQuery;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Runs a group of {@code CREATE} statements, whose queries then start together. */
final class Declarations {
    private static final int[] NO_KEY = {};

    private final Registry registry;
    private final Scheduler scheduler;
    private final Launcher launcher;
    private final Planner planner;
    private final Listener listener;
    private final Removals removals;
    private final Map<String, Request> pending = new LinkedHashMap<>();

    /** For each materialized view that a pending one replaces, what brings it back. It runs until the new one does. */
    private final Map<String, Runnable> replacedViews = new HashMap<>();

    /** With a data directory, the origins of the pending queries. */
    private final Map<String, Origin> pendingOrigins = new HashMap<>();

    Declarations(Registry registry, Scheduler scheduler, Launcher launcher, Planner planner, Listener listener) {
        this.listener = listener;
        this.registry = registry;
        this.scheduler = scheduler;
        this.launcher = launcher;
        this.planner = planner;
        this.removals = new Removals(registry, planner);
    }

    void create(Statement.Create statement) {
        if (!scheduler.isDurable()) {
            define(statement);
            return;
        }
        Origin origin = Origin.of(statement);
        String name = key(statement.name().text());
        Request before = pending.get(name);
        if (before == null && new Reruns(registry, removals, listener).isDone(statement, origin)) {
            return;
        }
        define(statement);
        if (!Objects.equals(pending.get(name), before)) {
            pendingOrigins.put(Origin.key(statement), origin);
        } else if (before == null || !pendingOrigins.containsKey(Origin.key(statement))) {
            registry.origins().put(Origin.key(statement), origin);
        }
    }

    private void define(Statement.Create statement) {
        if (statement instanceof Statement.CreateQuery query) {
            createQuery(query);
        } else if (statement instanceof Statement.CreateStream stream && claims(stream, "stream")) {
            declare(planner.stream(stream), NO_KEY);
        } else if (statement instanceof Statement.CreateTable table && claims(table, "table")) {
            Feed feed = planner.table(table);
            if (!feed.isPushed() && !table.primaryKey().isEmpty()) {
                throw Failures.unsupported(
                        "a PRIMARY KEY on a file", table.primaryKey().get(0).position(), null);
            }
            declare(feed, ColumnNames.resolve(feed, table.primaryKey()));
        } else if (statement instanceof Statement.CreateView view && claims(view, "view")) {
            createView(view);
        } else if (statement instanceof Statement.CreateFunction function) {
            createFunction(function);
        }
    }

    /** Starts the queries that have been declared, all or none. Returns their job if it is {@code held}. */
    List<RunningJob> startQueries(boolean held) {
        if (pending.isEmpty()) {
            return List.of();
        }
        RunningJob job = launcher.start(planner, List.copyOf(pending.values()), held);
        pending.clear();
        replacedViews.clear();
        registry.origins().putAll(pendingOrigins);
        pendingOrigins.clear();
        registry.putStanding(job);
        return held ? List.of(job) : List.of();
    }

    /** After a failure: takes back the materialized views whose queries will now never start. */
    void abandonQueries() {
        for (String name : pending.keySet()) {
            Runnable restore = replacedViews.get(name);
            if (restore != null && registry.standing(name) != null) {
                registry.catalog().readersOf(name).forEach(removals::dropWithUsers);
                restore.run();
            } else if (registry.isMaterializedView(name)) {
                removals.dropWithUsers(registry.catalog().find(name).orElseThrow());
            }
        }
    }

    private void createFunction(Statement.CreateFunction statement) {
        UserFunction old =
                registry.catalog().findFunction(statement.name().text()).orElse(null);
        if (old != null) {
            if (!replaces(statement, old.isAggregate() ? "user aggregate" : "function", old.name())) {
                return;
            }
            refuseIfUsed(old.reference(), statement.name());
        }
        registry.catalog().put(planner.function(statement));
    }

    private void declare(Feed feed, int[] primaryKey) {
        if (!feed.isPushed()) {
            Connectors.check(feed);
        }
        registry.put(new Definition.Stored(feed), primaryKey);
    }

    /** A materialized view of tables alone is kept as a plain view, which is always equal to it. */
    private void createView(Statement.CreateView statement) {
        String name = statement.name().text();
        Definition.View view = planner.view(statement);
        boolean wasMaterialized = registry.isMaterializedView(name);
        PreparedQuery query =
                statement.materialized() && view.time() != null ? planner.prepareMaterialized(statement) : null;
        if (query != null && !wasMaterialized && isQuery(name)) {
            throw Failures.invalid(
                    "there is already a query named " + name,
                    statement.name().position(),
                    "a materialized view is a query too");
        }
        if (wasMaterialized && query != null) {
            replacedViews.putIfAbsent(key(name), registry.restorerOf(name));
        } else if (wasMaterialized) {
            pending.remove(key(name));
            pendingOrigins.remove(Origin.ofDefinition(name));
            removals.dropWithUsers(registry.catalog().find(name).orElseThrow());
        }
        if (query == null) {
            registry.put(view, NO_KEY);
        } else {
            Feed table = new Feed(name, view.fields(), null, null);
            Table oldRows = wasMaterialized
                    ? registry.table(registry.catalog().find(name).orElseThrow().name())
                    : null;
            registry.put(new Definition.Stored(table, view.body().text()), NO_KEY);
            ViewStore store = registry.viewStore();
            if (store != null) {
                store.create(requireNonNull(registry.table(name)), query.cube());
            }
            enqueue(name, Request.of(query, statement.position(), table, null), oldRows);
        }
    }

    /** A query that goes on from another starts alone, since those beside it read their files from the start. */
    private void enqueue(String name, Request request, @Nullable Table oldRows) {
        pending.put(key(name), request);
        Registry.Standing old = predecessor(name);
        if (old != null) {
            Replacement replacement = new Replacement(scheduler, registry, listener, old, request.wiring(), oldRows);
            registry.putStanding(launcher.replace(planner, request, replacement));
            pending.remove(key(name));
            replacedViews.remove(key(name));
        }
    }

    private Registry.@Nullable Standing predecessor(String name) {
        return scheduler.isDurable() ? registry.standing(name) : null;
    }

    /** Whether the statement may have its name. False if it is to do nothing. */
    private boolean claims(Statement.Create statement, String noun) {
        Name name = statement.name();
        Definition old = registry.catalog().find(name.text()).orElse(null);
        if (old == null) {
            return true;
        }
        if (!old.noun().equals(noun)) {
            throw Failures.invalid(
                    "there is already a " + old.noun() + " named " + old.name(),
                    name.position(),
                    "streams, tables and views share their names");
        }
        if (statement.ifExists() == Statement.IfExists.REPLACE) {
            refuseIfUsed(old.name(), name);
        }
        return replaces(statement, noun, old.name());
    }

    private void refuseIfUsed(String declared, Name name) {
        removals.refuseIfUsed(
                declared,
                pending.values().stream().map(Request::wiring).toList(),
                "replaced",
                name,
                "drop those first");
    }

    private static boolean replaces(Statement.Create statement, String noun, String oldName) {
        if (statement.ifExists() == Statement.IfExists.FAIL) {
            throw Failures.invalid(
                    "there is already a " + noun + " named " + oldName,
                    statement.name().position(),
                    "use CREATE OR REPLACE, or IF NOT EXISTS");
        }
        return statement.ifExists() == Statement.IfExists.REPLACE;
    }

    private void createQuery(Statement.CreateQuery statement) {
        String name = statement.name().text();
        if (registry.isMaterializedView(name)) {
            throw Failures.invalid(
                    "there is already a materialized view named " + name,
                    statement.name().position(),
                    null);
        }
        if (isQuery(name) && !replaces(statement, "query", name)) {
            return;
        }
        Registry.Standing old = predecessor(name);
        Request request = StandingQueries.request(statement, planner, old == null ? null : old.query());
        Wiring wiring = request.wiring();
        if (wiring.export() != null) {
            // Now, since the next statement may declare the same place as a source.
            wiring.export().destination().prepare(scheduler.isDurable());
        }
        if (wiring.time() == null && wiring.feeds().stream().anyMatch(Feed::isPushed)) {
            // As any one-time query, it waits for those that may write its tables.
            startQueries(false);
            scheduler.journal().pauseChange(() -> scheduler.perform(() -> scheduler.awaitIdle(RunningJob::isStanding)));
        }
        enqueue(name, request, null);
    }

    private boolean isQuery(String name) {
        return pending.containsKey(key(name)) || registry.standing(name) != null;
    }

    private static String key(String name) {
        return name.toLowerCase(Locale.ROOT);
    }
}
