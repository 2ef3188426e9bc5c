package io.millrace.driver;

import io.millrace.executor.io.Disk;
import io.millrace.executor.store.Store;
import io.millrace.executor.store.Version;
import io.millrace.executor.view.StoredView;
import io.millrace.executor.view.ViewState;
import io.millrace.plan.Cube;
import io.millrace.plan.MillraceException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The materialized views of a data directory, and their part in its checkpoints. A file stays until a checkpoint that
 * does not need it has been written, so a restart finds every view as its checkpoint left it.
 */
final class ViewStore implements AutoCloseable {
    private final Scheduler scheduler;
    private final Store store;

    /** With those that have been dropped or replaced since the last cut. */
    private final Set<StoredView> views = ConcurrentHashMap.newKeySet();

    /** Those of the last checkpoint that is known to be written, and of each that may have been since. */
    private final List<Version> pinned = new ArrayList<>();

    ViewStore(Scheduler scheduler, Path folder, Disk disk, int memoryBytes) {
        this.scheduler = scheduler;
        this.store = new Store(folder, disk, memoryBytes);
    }

    /** Keeps a new table's rows from now on, as the cells of a cube if it is one. */
    void create(Table table, @Nullable Cube cube) {
        adopt(table, StoredView.create(store, table.fields(), cube));
    }

    void open(Table table, ViewState saved) {
        StoredView view = StoredView.open(store, table.fields(), saved);
        pinned.add(view.mark().version());
        adopt(table, view);
    }

    void adopt(Table table, StoredView view) {
        views.add(view);
        table.keepIn(view, this);
    }

    /** Once every view of the checkpoint is open. */
    void deleteStrays() {
        store.deleteStrays();
    }

    /**
     * Changes a view. If the disk fails, the engine halts: a checkpoint would otherwise record that the view's query
     * has failed, and the rows that the log still holds would never reach it.
     */
    void writing(Runnable change) {
        try {
            change.run();
        } catch (MillraceException e) {
            throw e.kind() == MillraceException.Kind.IO ? scheduler.halt(e) : e;
        }
    }

    /** Marks the views of these tables, and lets go of all others. The round lock must be held. */
    Marks mark(Collection<Table> tables) {
        Map<Table, StoredView.Mark> marks = new HashMap<>();
        List<StoredView> dead = new ArrayList<>(views);
        for (Table table : tables) {
            StoredView view = table.stored();
            if (view != null) {
                marks.put(table, view.mark());
                dead.remove(view);
            }
        }
        dead.forEach(views::remove);
        dead.forEach(StoredView::close);
        Marks all = new Marks(marks, pinned.size());
        marks.values().forEach(mark -> pinned.add(mark.version()));
        return all;
    }

    @Override
    public void close() {
        store.close();
    }

    /** The views at one cut, for the thread that writes the checkpoint. */
    final class Marks {
        private final Map<Table, StoredView.Mark> marks;
        private final int earlier;

        private Marks(Map<Table, StoredView.Mark> marks, int earlier) {
            this.marks = marks;
            this.earlier = earlier;
        }

        /** A write that fails can be tried again, but what a failed sync has lost cannot be known. */
        Map<Table, ViewState> write() {
            marks.values().forEach(mark -> mark.version().write());
            Map<Table, ViewState> saved = new HashMap<>();
            marks.forEach((table, mark) -> {
                writing(mark.version()::sync);
                saved.put(table, mark.saved());
            });
            if (!marks.isEmpty()) {
                writing(store::sync);
            }
            return saved;
        }

        void commit() {
            unpin(pinned.subList(0, earlier));
        }

        /** For a checkpoint that no restart can find. */
        void abandon() {
            unpin(pinned.subList(earlier, pinned.size()));
        }

        private static void unpin(List<Version> versions) {
            versions.forEach(Version::close);
            versions.clear();
        }
    }
}
