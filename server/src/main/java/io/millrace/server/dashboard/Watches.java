package io.millrace.server.dashboard;

import io.millrace.driver.RunningQuery;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The open {@link Watch}es. One that no page has polled for a while is closed. Any thread may call. */
public final class Watches implements AutoCloseable {
    static final int MAX_OPEN = 128;

    /** So many standing queries are watched from their start, so that their charts open with a past. */
    private static final int MAX_TAILS = 64;

    /** A browser may wake a hidden tab only once a minute. */
    private static final long IDLE_NANOS = TimeUnit.SECONDS.toNanos(90);

    private final LongSupplier clockNanos;
    private final Map<String, Entry> entries = new HashMap<>();

    /** A watch, and the standing query for which all pages share it, if any. */
    private static final class Entry {
        final Watch watch;
        final @Nullable RunningQuery standing;
        final boolean isTail;
        long polledNanos;

        Entry(Watch watch, @Nullable RunningQuery standing, boolean isTail) {
            this.watch = watch;
            this.standing = standing;
            this.isTail = isTail;
        }

        boolean isDropped() {
            return standing != null && standing.isDropped();
        }
    }

    public Watches(LongSupplier clockNanos) {
        this.clockNanos = clockNanos;
    }

    /** A relation is left out, since its present rows could cost as much again as its query. */
    public void keepTail(RunningQuery standing) {
        if (!standing.layout().changes()) {
            Watch watch = new Watch(standing);
            if (add(new Entry(watch, standing, true), MAX_TAILS)) {
                standing.subscribe(watch);
            }
        }
    }

    /**
     * Watches a query that has just started, or cancels it and returns null if there is no room.
     *
     * @param standing the query whose rows it repeats, if it is to be shared
     */
    @Nullable
    Watch open(RunningQuery query, @Nullable RunningQuery standing) {
        Watch watch = new Watch(query);
        if (!add(new Entry(watch, standing, false), MAX_OPEN)) {
            query.cancel();
            return null;
        }
        query.subscribe(watch);
        return watch;
    }

    @SuppressWarnings("ReferenceEquality")
    synchronized Optional<Watch> sharedFor(RunningQuery standing) {
        return entries.values().stream()
                .filter(entry -> entry.standing == standing)
                .map(entry -> entry.watch)
                .findAny();
    }

    /** Null if it has been closed, or its standing query has been dropped. */
    synchronized @Nullable Watch poll(String id) {
        Entry entry = entries.get(id);
        if (entry == null || entry.isDropped()) {
            return null;
        }
        entry.polledNanos = clockNanos.getAsLong();
        return entry.watch;
    }

    /** A shared one stays for the other pages. */
    void release(String id) {
        closeIf(entry -> entry.standing == null && entry.watch.id.equals(id));
    }

    /** A query's tail lasts until the query is dropped. */
    public void closeIdle() {
        long now = clockNanos.getAsLong();
        closeIf(entry -> entry.isDropped() || (!entry.isTail && now - entry.polledNanos > IDLE_NANOS));
    }

    @Override
    public void close() {
        closeIf(entry -> true);
    }

    private synchronized boolean add(Entry entry, int most) {
        if (entries.values().stream()
                        .filter(other -> other.isTail == entry.isTail)
                        .count()
                >= most) {
            return false;
        }
        entry.polledNanos = clockNanos.getAsLong();
        entries.put(entry.watch.id, entry);
        return true;
    }

    private void closeIf(Predicate<Entry> isDone) {
        List<Entry> done;
        synchronized (this) {
            done = entries.values().stream().filter(isDone).toList();
            done.forEach(entry -> entries.remove(entry.watch.id));
        }
        done.forEach(entry -> entry.watch.close());
    }
}
