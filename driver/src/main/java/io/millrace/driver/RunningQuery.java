package io.millrace.driver;

import io.millrace.connectors.output.Layout;
import io.millrace.executor.batch.Batch;
import io.millrace.executor.io.Parallel;
import io.millrace.executor.io.Participant;
import io.millrace.executor.io.Sink;
import io.millrace.executor.state.Bag;
import io.millrace.plan.Feed;
import io.millrace.plan.MillraceException;
import io.millrace.plan.Position;
import io.millrace.plan.Script;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A query that has started, standing or in the foreground. Any thread may call. */
public final class RunningQuery {
    /** A query leaves {@code RUNNING} once. */
    public enum State {
        RUNNING,
        ENDED,
        FAILED,
        CANCELLED
    }

    private final Layout layout;
    private final boolean ordered;
    private final Position position;
    private final Wiring wiring;
    private final boolean readsPushedStream;
    private final Runnable wakeEngine;
    private final List<Subscriber> subscribers = new CopyOnWriteArrayList<>();
    private final CountDownLatch over = new CountDownLatch(1);
    private volatile Runnable cleanUp = () -> {};
    private final AtomicLong rowsOut = new AtomicLong();
    private volatile long earlierRows;
    private volatile State state = State.RUNNING;
    private volatile @Nullable MillraceException failure;
    private volatile boolean cancelRequested;
    private volatile boolean isDropped;
    private volatile boolean lacksEarlierRows;
    private volatile @Nullable PresentRows lastRows;
    private volatile boolean isLive;
    private volatile Runnable whenSubscribed = () -> {};
    private @Nullable Participant participant;

    RunningQuery(
            Layout layout,
            boolean ordered,
            Position position,
            Wiring wiring,
            boolean readsPushedStream,
            Runnable wakeEngine) {
        this.layout = layout;
        this.ordered = ordered;
        this.position = position;
        this.wiring = wiring;
        this.readsPushedStream = readsPushedStream;
        this.wakeEngine = wakeEngine;
        this.isLive = wiring.feeds().stream().anyMatch(Feed::isLive);
    }

    /** Stands for a query that a stored plan still has, although it was dropped. */
    static RunningQuery dropped(Layout layout) {
        Position nowhere = new Position(new Script("a dropped query", ""), 0, 0);
        RunningQuery query = new RunningQuery(layout, false, nowhere, Wiring.none(nowhere), false, () -> {});
        query.finish(State.CANCELLED, null);
        return query;
    }

    /** A standing query's name; null in the foreground. */
    public @Nullable String name() {
        return layout.query();
    }

    /** The columns of its rows. */
    public Layout layout() {
        return layout;
    }

    /** Whether the order of an instant's rows is part of the result. */
    public boolean isOrdered() {
        return ordered;
    }

    /** The statement that started it. */
    public Position position() {
        return position;
    }

    /** Whether it waits for rows that statements or appenders supply, and so may never end by itself. */
    public boolean readsPushedStream() {
        return readsPushedStream;
    }

    /** Whether it reads a pushed or a live stream. */
    public boolean isEndless() {
        return readsPushedStream || isLive;
    }

    /** Whether it gives a relation's changes, but not the rows that the relation had when it began. */
    public boolean lacksEarlierRows() {
        return lacksEarlierRows;
    }

    /** Whether a statement has dropped or replaced it, which may happen after it is over. */
    public boolean isDropped() {
        return isDropped;
    }

    public State state() {
        return state;
    }

    /** Null unless the state is {@code FAILED}. */
    public @Nullable MillraceException failure() {
        return failure;
    }

    public long rowsOut() {
        return earlierRows + rowsOut.get();
    }

    /** Sends the subscriber all rows from now on. If the query is over, tells it how that came about. */
    public void subscribe(Subscriber subscriber) {
        boolean isAdded;
        synchronized (this) {
            isAdded = state == State.RUNNING && subscribers.add(subscriber);
        }
        if (isAdded) {
            whenSubscribed.run();
        } else {
            tellOutcome(subscriber);
        }
    }

    /** Says what no wiring can of a query that runs elsewhere, and who is to hear of its subscribers. */
    void runsElsewhere(boolean isEndless, Runnable subscribed) {
        isLive = isEndless;
        whenSubscribed = subscribed;
    }

    public void unsubscribe(Subscriber subscriber) {
        subscribers.remove(subscriber);
        resume();
    }

    /** Says that a subscriber may no longer be {@linkplain Subscriber#isFull full}. */
    public void resume() {
        wakeEngine.run();
    }

    /** Delivers no further batch, and returns at once. The query is over by the end of the present round. */
    public void cancel() {
        cancelRequested = true;
        wakeEngine.run();
    }

    /** Waits until the query is over and its subscribers have been told. */
    public State await() throws InterruptedException {
        over.await();
        return state;
    }

    /** As {@link #await}, but an interrupt cancels the query and the statement that waits. */
    State awaitOrCancel() {
        try {
            return await();
        } catch (InterruptedException e) {
            cancel();
            throw Scheduler.interrupted();
        }
    }

    void drop() {
        isDropped = true;
        cancel();
    }

    void beginMidway() {
        lacksEarlierRows = true;
    }

    /** Null unless it has ended in this process. */
    @Nullable
    PresentRows lastRows() {
        return lastRows;
    }

    /** Sets what to do when it is over, under the round lock. */
    void whenOver(Runnable action) {
        cleanUp = action;
    }

    /** Names its sink, which checkpoints must include. Guarded by the round lock. */
    void takePart(Participant sink) {
        participant = sink;
    }

    @Nullable
    Participant participant() {
        return participant;
    }

    /** Counts the rows from before a restart. */
    void countRows(long earlier) {
        earlierRows = earlier;
    }

    /** The rows of this run alone. */
    long newRowsOut() {
        return rowsOut.get();
    }

    Wiring wiring() {
        return wiring;
    }

    /** Whether its job should let go of it. */
    boolean isUnwanted() {
        return cancelRequested;
    }

    long pendingBytes() {
        return subscribers.stream().mapToLong(Subscriber::pendingBytes).sum();
    }

    /** Counts rows that went past its subscribers. */
    void addRows(long count) {
        rowsOut.addAndGet(count);
    }

    int subscriberCount() {
        return subscribers.size();
    }

    boolean isBehind() {
        return subscribers.stream().anyMatch(Subscriber::isBehind);
    }

    boolean isFull() {
        return subscribers.stream().anyMatch(Subscriber::isFull);
    }

    /** Where the job sends this query's output. */
    Sink sink() {
        return new Sink() {
            @Override
            public void accept(Batch rows, Parallel workers) {
                if (rows.size > 0 && !cancelRequested) {
                    rowsOut.addAndGet(rows.size);
                    for (Subscriber subscriber : subscribers) {
                        subscriber.accept(rows, workers);
                    }
                }
            }

            @Override
            public void advance(long frontier) {
                if (!cancelRequested) {
                    for (Subscriber subscriber : subscribers) {
                        subscriber.advance(frontier);
                    }
                }
            }

            @Override
            public boolean needsPresentRows() {
                return name() != null && !wiring.hasTarget();
            }

            @Override
            public void lastInstant(long instant, @Nullable Bag present) {
                lastRows = PresentRows.atEnd(instant, present);
            }

            @Override
            public void end() {
                finish(cancelRequested ? State.CANCELLED : State.ENDED, null);
            }

            @Override
            public void fail(MillraceException error) {
                RunningQuery.this.fail(error);
            }
        };
    }

    /** Fails it, whether or not its job knows why. */
    void fail(MillraceException error) {
        finish(State.FAILED, asOwn(error));
        cancel();
    }

    /** An error with this query's name and place. */
    MillraceException asOwn(MillraceException error) {
        String prefix = name() == null ? "" : "query " + name() + " failed: ";
        return error.at(position).reworded(prefix + error.getMessage());
    }

    void finish(State outcome, @Nullable MillraceException error) {
        synchronized (this) {
            if (state != State.RUNNING) {
                return;
            }
            failure = error;
            state = outcome;
        }
        try {
            subscribers.forEach(this::tellOutcome);
        } finally {
            subscribers.clear();
            cleanUp.run();
            over.countDown();
        }
    }

    /** A subscriber that cannot finish, say by writing its last rows, hears of that as a failure of its own. */
    private void tellOutcome(Subscriber subscriber) {
        MillraceException error = failure;
        try {
            if (state == State.ENDED) {
                subscriber.end();
            } else if (state == State.CANCELLED) {
                subscriber.cancelled();
            }
        } catch (RuntimeException | Error e) {
            error = Failures.explain(e);
        }
        try {
            if (error != null) {
                subscriber.fail(error);
            }
        } catch (RuntimeException | Error e) {
            // The subscriber has had its last word, and must not take other queries with it.
        }
    }
}
