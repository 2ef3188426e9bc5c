package io.millrace.server.dashboard;

import io.millrace.driver.RunningQuery;
import io.millrace.driver.Subscriber;
import io.millrace.executor.batch.Batch;
import io.millrace.executor.io.Parallel;
import io.millrace.executor.state.Bag;
import io.millrace.plan.Field;
import io.millrace.plan.MillraceException;
import io.millrace.plan.Type;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What pages can show of one result: the rows that came last, and of a relation also its present rows. It never holds
 * up its query. Any thread may call.
 */
final class Watch implements Subscriber {
    /** A relation that outgrows this is shown by its new rows only. */
    private static final long PRESENT_BYTES = 16 << 20;

    final String id = UUID.randomUUID().toString();
    final RunningQuery query;

    private final Tail tail;
    private @Nullable Bag present;
    private long version;
    private RunningQuery.State state = RunningQuery.State.RUNNING;

    /**
     * How a result stands.
     *
     * @param count the rows that have ever entered it
     * @param version changes whenever {@code present} does
     * @param present distinct rows with their multiplicities; null if they are unchanged, or are not kept
     */
    record News(
            RunningQuery.State state,
            long count,
            Batch rows,
            long version,
            boolean keepsPresent,
            @Nullable Batch present) {}

    Watch(RunningQuery query) {
        List<Type> types = Field.types(query.layout().fields());
        this.query = query;
        this.tail = new Tail(types);
        this.present = query.layout().changes() && !query.lacksEarlierRows() ? new Bag(types) : null;
    }

    /** @param most a bound on the rows, of which the latest are given */
    synchronized News since(long seenCount, long seenVersion, int most) {
        Batch rows = present == null || seenVersion == version ? null : present.copy();
        return new News(state, tail.count(), tail.after(seenCount, most), version, present != null, rows);
    }

    /** A standing query goes on. */
    void close() {
        query.unsubscribe(this);
        if (query.name() == null) {
            query.cancel();
        }
    }

    @Override
    public synchronized void accept(Batch rows, Parallel workers) {
        if (query.layout().time() == null) {
            keepFirst(rows);
        } else if (!rows.weighted) {
            tail.add(rows, 0, rows.size);
        } else {
            change(rows);
        }
    }

    @Override
    public synchronized void end() {
        state = RunningQuery.State.ENDED;
    }

    @Override
    public synchronized void fail(MillraceException error) {
        state = RunningQuery.State.FAILED;
    }

    @Override
    public synchronized void cancelled() {
        state = RunningQuery.State.CANCELLED;
    }

    /** Of a one-time result the beginning matters. */
    private void keepFirst(Batch rows) {
        int room = tail.roomFor(rows);
        tail.add(rows, 0, room);
        if (room < rows.size) {
            state = RunningQuery.State.CANCELLED;
            close();
        }
    }

    private void change(Batch rows) {
        for (int from = 0, to = 0; to <= rows.size; to++) {
            if (to == rows.size || rows.weights[to] < 0) {
                tail.add(rows, from, to);
                from = to + 1;
            }
        }
        version++;
        if (present != null) {
            rows.inRuns(present::add);
            present = present.bytes() > PRESENT_BYTES ? null : present;
        }
    }
}
