package io.millrace.driver;

import static java.util.Objects.requireNonNull;

import io.millrace.catalog.Definition;
import io.millrace.driver.disk.DataDirectory;
import io.millrace.driver.disk.Log;
import io.millrace.parser.ast.Statement;
import io.millrace.planner.Planner;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;

/**
 * Brings a new engine to where a data directory's last one stood: restores the checkpoint, cuts the sinks back to it,
 * and repeats the log. A recovery that fails or is killed has changed nothing that the next one needs.
 */
final class Recovery {
    private final Scheduler scheduler;
    private final Registry registry;
    private final Storage storage;
    private final DataDirectory directory;
    private final ViewStore views;
    private final Listener listener;
    private final Log<Entry> log;

    private final Map<Table, Cut.TableFile> tableFiles = new HashMap<>();
    private final List<Entry.Opening> openings = new ArrayList<>();
    private boolean hasEntries;

    private Recovery(Scheduler scheduler, Registry registry, Storage storage, Listener listener) {
        this.scheduler = scheduler;
        this.registry = registry;
        this.storage = storage;
        this.directory = DataDirectory.open(storage.directory(), storage.disk());
        this.listener = listener;
        this.views =
                new ViewStore(scheduler, directory.home().resolve("views"), storage.disk(), storage.storeBufferBytes());
        registry.setViewStore(views);
        this.log = new Log<>(directory, Entry.class);
    }

    /** If this throws, the engine has been closed. */
    static void run(Scheduler scheduler, Registry registry, Storage storage, Listener listener) {
        Recovery recovery = null;
        try {
            recovery = new Recovery(scheduler, registry, storage, listener);
            recovery.recover();
        } catch (RuntimeException | Error problem) {
            boolean isOwner = !scheduler.journal().isOn();
            scheduler.close();
            if (recovery != null && isOwner) {
                recovery.views.close();
                recovery.log.close();
                recovery.directory.close();
            }
            throw problem instanceof CancellationException stopped ? stopped : Failures.explain(problem);
        }
    }

    private void recover() {
        Manifest manifest = directory.readCheckpoint(Manifest.class, storage.variables());
        if (manifest == null) {
            scheduler.perform(scheduler.clock()::release);
            start(0, Checkpointer.DEFAULT_INTERVAL_MILLIS, Set.of()).checkpoint();
            return;
        }
        log.read(manifest.firstSegment(), this::preview);
        Set<String> written = scheduler.call(() -> restore(manifest));
        registry.publishOutlines();
        if (hasEntries) {
            log.read(manifest.firstSegment(), new Replay(scheduler, registry, listener)::apply);
        }
        log.resume();
        Checkpointer checkpointer = start(manifest.firstSegment(), manifest.intervalMillis(), written);
        if (hasEntries || !storage.abandoned().isEmpty()) {
            checkpointer.checkpoint();
        }
    }

    /** The whole log is checked before anything is touched. */
    private void preview(Entry entry) {
        hasEntries = true;
        if (entry.event() instanceof Entry.Opening opening) {
            openings.add(opening);
        }
    }

    /** Files are read from here on, but for what the log has had to wait for. */
    private Checkpointer start(long firstSegment, long intervalMillis, Set<String> written) {
        return scheduler.call(() -> {
            Cut.Summary now = Cut.Summary.of(firstSegment, 0, scheduler, registry, tableFiles);
            Cut.Summary saved =
                    new Cut.Summary(firstSegment, 0, now.steps(), now.streams(), written, now.running(), tableFiles);
            Checkpointer checkpointer =
                    new Checkpointer(scheduler, registry, directory, log, saved, intervalMillis, listener);
            scheduler.journal().start(checkpointer);
            scheduler.deliveries().release();
            checkpointer.start();
            scheduler.clock().release();
            scheduler.jobs().forEach(job -> job.setHeld(false));
            return checkpointer;
        });
    }

    /** Returns the streams and tables that queries write. */
    private Set<String> restore(Manifest manifest) {
        scheduler.clock().hold(manifest.clockMillis());
        restoreCatalog(manifest);
        Resumption resumption = new Resumption(scheduler, registry, storage, listener);
        resumption.restore(manifest.jobs(), manifest.deliveries());
        resumption.connect(openings);
        for (Manifest.SavedRoute route : manifest.routes()) {
            scheduler.targets().restore(route, registry, listener);
        }
        return scheduler.targets().written();
    }

    private void restoreCatalog(Manifest manifest) {
        registry.origins().putAll(manifest.origins());
        manifest.functions().forEach(registry.catalog()::put);
        for (Definition.Stored stored : manifest.stored()) {
            Manifest.SavedTable table = manifest.tables().get(stored.name());
            List<Integer> key = table == null ? List.of() : table.primaryKey();
            registry.put(stored, key.stream().mapToInt(column -> column).toArray());
            if (table != null) {
                restoreTable(requireNonNull(registry.table(stored.name())), table);
            }
        }
        manifest.streams()
                .forEach((name, time) -> requireNonNull(registry.stream(name)).restore(time));
        views.deleteStrays();
        for (Manifest.SavedView view : manifest.views()) {
            Origin origin = requireNonNull(manifest.origins().get(Origin.ofDefinition(view.name())));
            Definition.View.Body body =
                    Planner.viewBody((Statement.CreateView) origin.statement().parse());
            registry.catalog()
                    .put(new Definition.View(
                            view.name(), view.fields(), view.reads(), view.time(), view.isStream(), body));
        }
    }

    private void restoreTable(Table table, Manifest.SavedTable saved) {
        if (saved.stored() != null) {
            views.open(table, saved.stored());
            return;
        }
        table.load(
                saved.rows() != null
                        ? saved.rows().thaw()
                        : directory.readTable(saved.file()).thaw());
        if (saved.rows() == null) {
            tableFiles.put(table, new Cut.TableFile(table.version(), saved.file()));
        }
    }
}
