package io.millrace.driver;

import static java.util.Objects.requireNonNull;

import io.millrace.catalog.Catalog;
import io.millrace.catalog.Definition;
import io.millrace.executor.io.Sink;
import io.millrace.executor.snapshot.JobState;
import io.millrace.executor.view.CubeView;
import io.millrace.parser.ast.Name;
import io.millrace.plan.Feed;
import io.millrace.plan.MillraceException;
import io.millrace.plan.Plan;
import io.millrace.plan.Spelling;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What names mean: the catalog, what stands behind its pushed streams and tables, and the standing queries, whose names
 * are apart from the catalog's. Guarded by its own statement lock, except that streams and standing queries can be
 * found without it.
 */
final class Registry {
    /** A standing query, and the job that runs or ran it. */
    record Standing(RunningQuery query, RunningJob job) {}

    private final ReentrantLock lock = new ReentrantLock(true);
    private final Scheduler scheduler;
    private final Catalog catalog = new Catalog();
    private final Map<String, PushedStream> streams = new ConcurrentSkipListMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<String, Table> tables = new ConcurrentHashMap<>();
    private final Map<String, Standing> standing = new ConcurrentSkipListMap<>(String.CASE_INSENSITIVE_ORDER);

    /** With a data directory, the statement that last made each thing, by {@link Origin#key}. */
    private final Map<String, Origin> origins = new HashMap<>();

    private volatile @Nullable ViewStore viewStore;
    private volatile List<Outline> outlines = List.of();
    private long outlinedVersion;

    Registry(Scheduler scheduler) {
        this.scheduler = scheduler;
        scheduler.perform(() -> scheduler.memory().count(tables.values()));
    }

    <T> T locked(Supplier<T> action) {
        scheduler.admitCaller();
        try {
            lock.lockInterruptibly();
        } catch (InterruptedException e) {
            throw Scheduler.interrupted();
        }
        try {
            return action.get();
        } finally {
            try {
                if (lock.getHoldCount() == 1) {
                    publishOutlines();
                }
            } finally {
                lock.unlock();
            }
        }
    }

    /** The catalog as the last statement to finish left it. Needs no lock. */
    List<Outline> outlines() {
        return outlines;
    }

    void publishOutlines() {
        if (outlinedVersion != catalog.version()) {
            outlines = catalog.all().stream()
                    .map(definition -> Outline.of(definition, table(definition.name())))
                    .toList();
            outlinedVersion = catalog.version();
        }
    }

    Catalog catalog() {
        return catalog;
    }

    @Nullable
    PushedStream stream(String name) {
        return streams.get(name);
    }

    Feed pushedStream(String name) {
        PushedStream stream = streams.get(name);
        if (stream != null) {
            return stream.feed();
        }
        Outline other = outlines.stream()
                .filter(each -> each.name().equalsIgnoreCase(name))
                .findAny()
                .orElse(null);
        throw new MillraceException(
                MillraceException.Kind.INVALID,
                other == null ? "there is no stream \"" + name + "\"" : other.name() + " is not a pushed stream",
                null,
                other == null
                        ? Spelling.hint(name, streams.keySet())
                        : "only a stream that is declared without WITH takes rows");
    }

    Collection<Standing> standing() {
        return standing.values();
    }

    /** The rows behind a declared name, unless a connector supplies them. */
    @Nullable
    Table table(String name) {
        return tables.get(name);
    }

    @Nullable
    Standing standing(String name) {
        return standing.get(name);
    }

    /** The standing query of that name, or an error that suggests another. */
    RunningQuery resolveQuery(Name name) {
        Standing found = standing.get(name.text());
        if (found == null) {
            throw Failures.invalid(
                    "there is no query \"" + name + "\"",
                    name.position(),
                    Spelling.hint(name.text(), standing.keySet()));
        }
        return found.query();
    }

    Collection<PushedStream> streams() {
        return streams.values();
    }

    Collection<Table> tables() {
        return tables.values();
    }

    Map<String, Origin> origins() {
        return origins;
    }

    /** Forgets the origins of what has been dropped, and returns a copy of the rest. */
    Map<String, Origin> originsInUse() {
        Set<String> keys = new HashSet<>();
        catalog.all().forEach(definition -> keys.add(Origin.ofDefinition(definition.name())));
        catalog.functions().forEach(function -> keys.add(Origin.ofFunction(function.name())));
        standing.keySet().forEach(name -> keys.add(Origin.ofQuery(name)));
        origins.keySet().retainAll(keys);
        return Map.copyOf(origins);
    }

    Set<RunningJob> standingJobs() {
        return standing.values().stream().map(Standing::job).collect(Collectors.toCollection(LinkedHashSet::new));
    }

    /** A job for queries, which is not yet scheduled. The round lock must be held. */
    RunningJob job(Plan plan, List<RunningQuery> queries, Listener listener, @Nullable JobState state) {
        Set<PushedStream> pushed = new LinkedHashSet<>();
        Map<String, Table> read = new HashMap<>();
        for (RunningQuery query : queries) {
            for (Feed feed : query.wiring().feeds()) {
                if (feed.isPushed() && feed.isStream()) {
                    pushed.add(requireNonNull(stream(feed.name())));
                } else if (feed.isPushed()) {
                    read.put(feed.name(), requireNonNull(table(feed.name())));
                }
            }
        }
        return new RunningJob(
                plan,
                queries,
                queries.stream().map(this::sinkOf).toList(),
                pushed,
                read,
                scheduler.workers(),
                scheduler.memory().limit(),
                listener,
                scheduler::clockMillis,
                scheduler::wake,
                state);
    }

    private Sink sinkOf(RunningQuery query) {
        Feed target = query.wiring().target();
        Table table = target == null ? null : table(target.name());
        return table != null && table.stored() instanceof CubeView cube
                ? new CubeSink(scheduler, requireNonNull(viewStore), table, cube, query)
                : query.sink();
    }

    /** Null without a data directory. */
    @Nullable
    ViewStore viewStore() {
        return viewStore;
    }

    void setViewStore(ViewStore store) {
        viewStore = store;
    }

    /** The names of the materialized views that are in the store. */
    Set<String> storedViews() {
        return tables.values().stream()
                .filter(table -> table.stored() != null)
                .map(Table::name)
                .collect(Collectors.toSet());
    }

    List<RunningQuery> standingQueries() {
        return standing.values().stream().map(Standing::query).toList();
    }

    /** Declares a name, in place of what it meant before. */
    void put(Definition definition, int[] primaryKey) {
        catalog.find(definition.name()).ifPresent(this::remove);
        if (definition instanceof Definition.Stored stored && stored.feed().isPushed()) {
            Feed feed = stored.feed();
            if (feed.isStream()) {
                streams.put(
                        feed.name(), scheduler.call(() -> scheduler.residents().addStream(feed, scheduler.clock())));
            } else {
                tables.put(feed.name(), new Table(feed, primaryKey));
            }
        }
        catalog.put(definition);
    }

    /** What makes a table's name mean again what it does now, with the same rows. */
    Runnable restorerOf(String name) {
        Definition definition = catalog.find(name).orElseThrow();
        Table rows = requireNonNull(tables.get(definition.name()));
        return () -> {
            catalog.find(name).ifPresent(this::remove);
            tables.put(definition.name(), rows);
            catalog.put(definition);
        };
    }

    void remove(Definition definition) {
        PushedStream stream = streams.remove(definition.name());
        if (stream != null) {
            scheduler.perform(() -> scheduler.residents().removeStream(stream));
        }
        tables.remove(definition.name());
        catalog.remove(definition.name());
    }

    /** Registers a job's standing queries. */
    void putStanding(RunningJob job) {
        job.queries().forEach(query -> putStanding(query, job));
    }

    void putStanding(RunningQuery query, RunningJob job) {
        standing.put(requireNonNull(query.name()), new Standing(query, job));
        query.whenOver(scheduler.journal()::noteEnd);
        if (query.state() != RunningQuery.State.RUNNING) {
            scheduler.journal().noteEnd();
        }
    }

    /** Cancels a query and forgets its name, if it has one. */
    void drop(RunningQuery query) {
        query.drop();
        scheduler.perform(scheduler::catchUp);
        if (query.name() != null) {
            standing.remove(query.name());
        }
    }

    /** The standing queries, and the continuous ones that are running in the foreground. */
    List<RunningQuery> queries() {
        List<RunningQuery> foreground = scheduler.call(() -> scheduler.jobs().stream()
                .filter(job -> !job.isStanding())
                .map(job -> job.queries().get(0))
                .filter(query -> query.layout().time() != null && !query.isUnwanted())
                .toList());
        return Stream.concat(standingQueries().stream(), foreground.stream()).toList();
    }

    boolean isMaterializedView(String name) {
        return catalog.find(name).orElse(null) instanceof Definition.Stored stored && stored.isMaterialized();
    }
}
