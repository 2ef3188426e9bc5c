package io.millrace.driver;

import static java.util.Objects.requireNonNull;

import io.millrace.catalog.Definition;
import io.millrace.catalog.UserFunction;
import io.millrace.driver.disk.DataDirectory;
import io.millrace.driver.disk.Log;
import io.millrace.executor.io.Bookmark;
import io.millrace.executor.io.Participant;
import io.millrace.executor.snapshot.Frozen;
import io.millrace.executor.snapshot.JobState;
import io.millrace.executor.snapshot.Problem;
import io.millrace.plan.MillraceException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One checkpoint on its way: first a copy of the engine at rest, then files, then a word to its participants. */
final class Cut {
    /** A smaller table is written with every checkpoint, and a larger one only when it has changed. */
    private static final int MIN_ROWS_OF_FILE = 4096;

    private final Scheduler scheduler;
    private final Registry registry;
    private final Summary previous;

    private final Map<RunningQuery, Participant.Prepared> prepared = new LinkedHashMap<>();
    private final Map<Table, Frozen> changedTables = new HashMap<>();
    private final Map<Table, TableFile> tableFiles = new HashMap<>();
    private final Map<Table, Long> versions = new HashMap<>();
    private final Map<String, Manifest.SavedTable> tables = new TreeMap<>();
    private final List<Supplier<Manifest.SavedJob>> jobs = new ArrayList<>();
    private @Nullable Function<List<Manifest.SavedJob>, Manifest> manifest;
    private @Nullable Summary summary;
    private ViewStore.@Nullable Marks views;

    /** The file that holds one version of a table. */
    record TableFile(long version, long number) {}

    /**
     * What the engine remembers of a checkpoint.
     *
     * @param entries how many had been logged
     * @param steps a number that grows with all that standing jobs do
     * @param written the streams and tables that queries were writing
     */
    record Summary(
            long firstSegment,
            long entries,
            long steps,
            Set<PushedStream> streams,
            Set<String> written,
            List<RunningQuery> running,
            Map<Table, TableFile> tables) {
        static Summary of(
                long firstSegment, long entries, Scheduler scheduler, Registry registry, Map<Table, TableFile> tables) {
            return new Summary(
                    firstSegment,
                    entries,
                    stepsOf(registry),
                    Set.copyOf(registry.streams()),
                    scheduler.targets().written(),
                    registry.standingQueries().stream()
                            .filter(query -> query.state() == RunningQuery.State.RUNNING)
                            .toList(),
                    tables);
        }

        Set<Long> tableFiles() {
            return tables.values().stream().map(TableFile::number).collect(Collectors.toSet());
        }
    }

    Cut(Scheduler scheduler, Registry registry, Summary previous) {
        this.scheduler = scheduler;
        this.registry = registry;
        this.previous = previous;
    }

    /** Whether anything has happened since the previous checkpoint. The round lock must be held. */
    boolean hasNews(Log<Entry> log) {
        return log.appended() > previous.entries
                || stepsOf(registry) != previous.steps
                || scheduler.deliveries().hasNews();
    }

    /** Copies the engine, and returns false if it has halted meanwhile. The round lock must be held. */
    boolean take(Log<Entry> log, long intervalMillis) {
        scheduler.drain();
        Set<RunningJob> standing = registry.standingJobs();
        Stream.concat(scheduler.jobs().stream().filter(standing::contains), standing.stream())
                .distinct()
                .forEach(this::takeJob);
        registry.tables().stream().filter(table -> table.stored() == null).forEach(this::takeTable);
        views = requireNonNull(registry.viewStore()).mark(registry.tables());
        List<Manifest.SavedRoute> routes = scheduler.targets().save(this::nameOf);
        List<Manifest.SavedDelivery> deliveries = scheduler.deliveries().save();
        Map<String, Bookmark> streams =
                registry.streams().stream().collect(Collectors.toMap(PushedStream::name, PushedStream::save));
        List<Definition> definitions = registry.catalog().all();
        List<UserFunction> functions = registry.catalog().functions();
        Map<String, Origin> origins = registry.originsInUse();
        long clockMillis = scheduler.clock().getAsLong();
        long firstSegment = halting(log::startSegment);
        summary = Summary.of(firstSegment, log.appended(), scheduler, registry, tableFiles);
        manifest = saved -> new Manifest(
                firstSegment,
                clockMillis,
                intervalMillis,
                origins,
                functions,
                only(Definition.Stored.class, definitions).toList(),
                only(Definition.View.class, definitions).map(Cut::save).toList(),
                streams,
                tables,
                saved,
                routes,
                deliveries);
        return !scheduler.hasHalted();
    }

    /** What no restart can have seen is taken back after a failure, since the log may need its room. */
    Summary write(DataDirectory directory) {
        try {
            writeFiles(directory);
        } catch (MillraceException | OutOfMemoryError e) {
            requireNonNull(views).abandon();
            changedTables.keySet().stream()
                    .filter(tableFiles::containsKey)
                    .forEach(table -> directory.deleteTable(requireNonNull(tableFiles.get(table)).number));
            throw e;
        }
        directory.adoptNextCheckpoint();
        return requireNonNull(summary);
    }

    void commit() {
        prepared.values().forEach(Participant.Prepared::commit);
        requireNonNull(views).commit();
        scheduler.deliveries().release();
    }

    private void writeFiles(DataDirectory directory) {
        for (Participant.Prepared participant : prepared.values()) {
            halting(() -> {
                participant.sync();
                return true;
            });
        }
        requireNonNull(views)
                .write()
                .forEach(
                        (table, saved) -> tables.put(table.name(), new Manifest.SavedTable(List.of(), null, 0, saved)));
        changedTables.forEach((table, rows) -> {
            long file = directory.writeTable(rows);
            tableFiles.put(table, new TableFile(requireNonNull(versions.get(table)), file));
            tables.put(table.name(), new Manifest.SavedTable(table.keyColumns(), null, file));
        });
        directory.writeNextCheckpoint(
                requireNonNull(manifest).apply(jobs.stream().map(Supplier::get).toList()), Manifest.class);
    }

    private void takeTable(Table table) {
        TableFile file = previous.tables.get(table);
        if (file != null && file.version == table.version()) {
            tableFiles.put(table, file);
            tables.put(table.name(), new Manifest.SavedTable(table.keyColumns(), null, file.number));
        } else if (table.size() < MIN_ROWS_OF_FILE) {
            tables.put(table.name(), new Manifest.SavedTable(table.keyColumns(), table.freeze(), 0));
        } else {
            changedTables.put(table, table.freeze());
            versions.put(table, table.version());
        }
    }

    private void takeJob(RunningJob job) {
        List<Supplier<Manifest.@Nullable SavedQuery>> queries =
                job.queries().stream().map(this::takeQuery).toList();
        JobState state = job.snapshot();
        jobs.add(() -> {
            List<Manifest.@Nullable SavedQuery> saved = new ArrayList<>();
            queries.forEach(query -> saved.add(query.get()));
            return new Manifest.SavedJob(job.plan(), saved, state);
        });
    }

    /** A participant gives its bookmark only later. */
    private Supplier<Manifest.@Nullable SavedQuery> takeQuery(RunningQuery query) {
        if (nameOf(query) == null) {
            return () -> null;
        }
        Participant participant = query.participant();
        Participant.Prepared sink = participant == null ? null : halting(participant::prepare);
        if (sink != null) {
            prepared.put(query, sink);
        }
        Wiring wiring = query.wiring();
        RunningQuery.State state = query.state();
        MillraceException failure = query.failure();
        long rowsOut = query.rowsOut();
        return () -> new Manifest.SavedQuery(
                wiring.position(),
                wiring.reads(),
                wiring.feeds(),
                wiring.target(),
                wiring.file() == null ? null : wiring.file().options(),
                wiring.export() == null ? null : wiring.export().options(),
                query.readsPushedStream(),
                state,
                failure == null ? null : Problem.of(failure),
                rowsOut,
                sink == null ? null : sink.bookmark());
    }

    /** Null if the query has been dropped or replaced. */
    private @Nullable String nameOf(RunningQuery query) {
        Registry.Standing standing = query.name() == null ? null : registry.standing(query.name());
        return standing != null && standing.query() == query ? query.name() : null;
    }

    /** For a write after whose failure rows may be missing, which no later checkpoint would notice. */
    private <T> T halting(Supplier<T> writing) {
        try {
            return writing.get();
        } catch (MillraceException e) {
            throw scheduler.halt(e);
        }
    }

    private static long stepsOf(Registry registry) {
        return registry.standingJobs().stream().mapToLong(RunningJob::steps).sum();
    }

    private static Manifest.SavedView save(Definition.View view) {
        return new Manifest.SavedView(view.name(), view.fields(), view.reads(), view.time(), view.isStream());
    }

    private static <T> Stream<T> only(Class<T> kind, List<Definition> definitions) {
        return definitions.stream().filter(kind::isInstance).map(kind::cast);
    }
}
