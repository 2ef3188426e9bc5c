package io.millrace.driver;

import io.millrace.executor.batch.Batch;
import io.millrace.executor.io.Parallel;
import io.millrace.executor.io.Sink;
import io.millrace.executor.state.Bag;
import io.millrace.executor.view.CellChanges;
import io.millrace.executor.view.CubeView;
import io.millrace.plan.Field;
import io.millrace.plan.MillraceException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Takes a stored cube's increments to its view. The rows that change are worked out, and passed on as the query's own,
 * only while a query or a subscriber follows them.
 */
final class CubeSink implements Sink {
    private final Scheduler scheduler;
    private final ViewStore store;
    private final Table table;
    private final CubeView view;
    private final RunningQuery query;
    private final Sink followers;

    /** The increments that have come, and so far count as no rows of the query's. */
    private long uncounted;

    CubeSink(Scheduler scheduler, ViewStore store, Table table, CubeView view, RunningQuery query) {
        this.scheduler = scheduler;
        this.store = store;
        this.table = table;
        this.view = view;
        this.query = query;
        this.followers = query.sink();
    }

    @Override
    public void accept(Batch increments, Parallel workers) {
        view.add(increments);
        uncounted += increments.size;
    }

    @Override
    public void advance(long frontier) {
        show(changes -> view.advance(frontier, changes));
        followers.advance(frontier);
    }

    @Override
    public void lastInstant(long instant, @Nullable Bag present) {
        followers.lastInstant(instant, present);
    }

    @Override
    public void end() {
        show(view::end);
        followers.end();
    }

    @Override
    public void fail(MillraceException error) {
        followers.fail(error);
    }

    private void show(Consumer<@Nullable Batch> step) {
        Batch changes = isFollowed() ? new Batch(Field.types(table.fields()), true, false) : null;
        try {
            store.writing(() -> step.accept(changes));
            if (changes == null) {
                query.addRows(uncounted);
            } else {
                followers.accept(CellChanges.inOrder(changes, query.layout().changes()), scheduler.workers());
            }
            uncounted = 0;
        } catch (RuntimeException e) {
            query.fail(Failures.explain(e));
        }
    }

    /** The query's first subscriber is its table. */
    private boolean isFollowed() {
        return query.subscriberCount() > 1 || scheduler.jobs().stream().anyMatch(job -> job.follows(table));
    }
}
