package io.millrace.driver.remote;

import io.millrace.driver.Failures;
import io.millrace.driver.Listener;
import io.millrace.driver.RowBuffer;
import io.millrace.driver.RunningQuery;
import io.millrace.driver.Subscriber;
import io.millrace.driver.Warning;
import io.millrace.executor.batch.Batch;
import io.millrace.executor.io.Parallel;
import io.millrace.plan.MillraceException;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Statements that run for a client on a thread of their own, so that another can send it what happens and notice when
 * it leaves. The engine never waits for that one: rows lie in a {@link RowBuffer} until it takes them.
 */
public final class Errand implements AutoCloseable {
    /** Something to tell the client. A query's rows follow its start and precede its end. */
    public sealed interface Event {}

    public record Started(RunningQuery query) implements Event {}

    /** Rows that are valid until the next event is asked for. */
    public record Rows(int number, RunningQuery query, Batch rows) implements Event {}

    public record Over(
            int number, RunningQuery.State state, @Nullable MillraceException failure) implements Event {}

    public record Warned(Warning warning) implements Event {}

    public record Late(String stream, int rows) implements Event {}

    /** A query that writes to a target has failed. */
    public record Failed(MillraceException failure) implements Event {}

    /** The work has given a value, or failed, or been cancelled. It may overtake the rows of its queries. */
    public record Returned(@Nullable Object value, @Nullable MillraceException failure, boolean isCancelled)
            implements Event {}

    /** A query that is being read. */
    private record Outlet(int number, RowBuffer buffer) {}

    private final Desk desk;
    private final boolean hearsStanding;
    private final Queue<Event> notices = new ConcurrentLinkedQueue<>();
    private final List<RowBuffer> buffers = new CopyOnWriteArrayList<>();
    private final Semaphore bell = new Semaphore(0);
    private final Bell ringer = new Bell();
    private volatile boolean isClosed;
    private volatile boolean isWindingUp;
    private volatile @Nullable Future<?> work;

    // Of the thread that takes events.
    private final Deque<Outlet> outlets = new ArrayDeque<>();
    private int announced;
    private boolean hasReturned;

    Errand(Desk desk, boolean hearsStanding) {
        this.desk = desk;
        this.hearsStanding = hearsStanding;
    }

    /** What the session that does the work must report to. */
    public Listener listener() {
        return new Hearing();
    }

    /** Starts the work. */
    public void begin(Supplier<?> task) {
        work = desk.submit(() -> post(outcomeOf(task)));
    }

    /** The next event; null if none came in time, or none is left. */
    public @Nullable Event next(long millis) throws InterruptedException {
        bell.drainPermits();
        Event event = poll();
        return event == null && !isOver() && bell.tryAcquire(millis, TimeUnit.MILLISECONDS) ? poll() : event;
    }

    /** Whether the last event has been taken, or it was closed. */
    public boolean isOver() {
        return isClosed || (hasReturned && outlets.isEmpty());
    }

    /** Stops reading one query, which ends it unless it is a standing one. Any thread may call. */
    public void cancel(int number) {
        buffers.get(number).close();
        bell.release();
    }

    /** The queries that it has started so far. */
    List<RunningQuery> queries() {
        return buffers.stream().map(RowBuffer::query).toList();
    }

    /** Stops reading each query once the rows that it has given so far are taken. */
    public void windUp() {
        isWindingUp = true;
    }

    /** Interrupts the work, and stops reading its queries. Any thread may call. */
    @Override
    public void close() {
        synchronized (this) {
            if (isClosed) {
                return;
            }
            isClosed = true;
        }
        Future<?> running = work;
        if (running != null) {
            running.cancel(true);
        }
        for (RowBuffer buffer : buffers) {
            buffer.close();
            buffer.query().unsubscribe(ringer);
        }
        desk.leave(buffers.size());
        notices.clear();
        bell.release();
    }

    private static Returned outcomeOf(Supplier<?> task) {
        try {
            return new Returned(task.get(), null, false);
        } catch (CancellationException e) {
            return new Returned(null, null, true);
        } catch (RuntimeException | Error e) {
            return new Returned(null, Failures.explain(e), false);
        }
    }

    private @Nullable Event poll() throws InterruptedException {
        Event notice = notices.poll();
        if (notice instanceof Started) {
            outlets.add(new Outlet(announced, buffers.get(announced++)));
        }
        hasReturned |= notice instanceof Returned;
        return notice != null ? notice : pollOutlets();
    }

    /** Results that are complete go out whole and in order. The others take turns. */
    private @Nullable Event pollOutlets() throws InterruptedException {
        Outlet complete = outlets.stream()
                .filter(outlet -> outlet.buffer.query().state() != RunningQuery.State.RUNNING)
                .min(Comparator.comparingInt(Outlet::number))
                .orElse(null);
        Event event = complete == null ? null : take(complete);
        for (int turns = outlets.size(); event == null && turns > 0; turns--) {
            outlets.add(outlets.remove());
            event = take(outlets.getLast());
        }
        return event;
    }

    private @Nullable Event take(Outlet outlet) throws InterruptedException {
        RowBuffer buffer = outlet.buffer;
        Batch rows = buffer.take(0, TimeUnit.MILLISECONDS);
        if (rows != null) {
            return new Rows(outlet.number, buffer.query(), rows);
        }
        if (isWindingUp && hasReturned && buffer.query().readsPushedStream()) {
            buffer.close();
        }
        RunningQuery.State state = buffer.state();
        if (state == RunningQuery.State.RUNNING) {
            return null;
        }
        outlets.remove(outlet);
        return new Over(outlet.number, state, buffer.failure());
    }

    private void post(Event event) {
        notices.add(event);
        bell.release();
    }

    /** The queries that it starts keep this, so what comes after the client has gone goes to the server's listener. */
    private final class Hearing implements Listener {
        @Override
        public void started(RunningQuery query) {
            if (query.name() != null) {
                desk.listener().started(query);
            }
            synchronized (Errand.this) {
                if (isClosed && query.name() == null) {
                    query.cancel();
                } else if (!isClosed && (query.name() == null || hearsStanding)) {
                    buffers.add(desk.buffer(query));
                    query.subscribe(ringer);
                    post(new Started(query));
                }
            }
        }

        @Override
        public void warn(Warning warning) {
            if (isClosed) {
                desk.listener().warn(warning);
            } else {
                post(new Warned(warning));
            }
        }

        @Override
        public void droppedLate(String stream, int rows) {
            if (!isClosed) {
                post(new Late(stream, rows));
            }
        }

        @Override
        public void failed(MillraceException error) {
            desk.listener().failed(error);
            if (!isClosed) {
                post(new Failed(error));
            }
        }

        @Override
        public boolean pushesWithoutEnd() {
            return true;
        }
    }

    /** Wakes the thread that takes events. It subscribes after the buffer, and so rings once that has the news. */
    private final class Bell implements Subscriber {
        @Override
        public void accept(Batch rows, Parallel workers) {
            bell.release();
        }

        @Override
        public void end() {
            bell.release();
        }

        @Override
        public void fail(MillraceException error) {
            bell.release();
        }

        @Override
        public void cancelled() {
            bell.release();
        }
    }
}
