package io.millrace.executor.runtime;

import io.millrace.executor.feed.Reader;
import io.millrace.plan.MillraceException;
import io.millrace.plan.TimeKind;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Predicate;

/**
 * A job's connector sources. Of the sources that queries connect, only the one furthest behind is read, so that no
 * operator has to hold one input while it waits for another.
 */
final class Readers implements AutoCloseable {
    private final List<Entry> entries = new ArrayList<>();
    private final Consumer<String> warnings;
    private final BitSet laggards = new BitSet();

    private static final class Entry {
        final int node;
        final boolean isTable;
        final Reader reader;
        final Inlet inlet;
        int group;
        boolean closed;
        boolean mayRead;
        boolean wasPaused;

        Entry(int node, boolean isTable, Reader reader, Inlet inlet) {
            this.node = node;
            this.isTable = isTable;
            this.reader = reader;
            this.inlet = inlet;
        }

        boolean isOpen() {
            return !closed && !reader.progress().hasEnded();
        }

        /** Tables come before streams; of equals, the earlier node, which is the side that a join keeps. */
        boolean lags(Entry other) {
            int order = isTable != other.isTable
                    ? Boolean.compare(other.isTable, isTable)
                    : Long.compare(
                            reader.progress().frontier(),
                            other.reader.progress().frontier());
            return order < 0 || (order == 0 && node < other.node);
        }
    }

    Readers(Consumer<String> warnings) {
        this.warnings = warnings;
    }

    void add(int node, boolean isTable, Reader reader, Inlet inlet) {
        entries.add(new Entry(node, isTable, reader, inlet));
    }

    List<Reader> all() {
        return entries.stream().map(entry -> entry.reader).toList();
    }

    /** Closes the sources that none of the queries reads, and groups those that they connect. */
    void serve(List<RunningQuery> queries) {
        for (Entry entry : entries) {
            entry.group = entry.node;
            if (!entry.closed && queries.stream().noneMatch(query -> query.nodes.get(entry.node))) {
                entry.closed = true;
                entry.reader.close();
            }
        }
        for (RunningQuery query : queries) {
            BitSet groups = new BitSet();
            entries.stream().filter(entry -> query.nodes.get(entry.node)).forEach(entry -> groups.set(entry.group));
            entries.stream()
                    .filter(entry -> groups.get(entry.group))
                    .forEach(entry -> entry.group = groups.nextSetBit(0));
        }
    }

    /** Between rounds: sends on what was read. */
    void send(Consumer<Failure> failures) {
        for (Entry entry : entries) {
            if (entry.closed) {
                continue;
            }
            entry.reader.collect(entry.inlet::send);
            long frontier = entry.reader.progress().frontier();
            entry.inlet.advance(frontier);
            MillraceException error = entry.reader.failure();
            if (error != null) {
                failures.accept(new Failure(entry.node, frontier + 1, error, true));
            }
        }
    }

    /**
     * Chooses what to read next.
     *
     * @param waiting whether to read the sources whose rows come when they come
     * @param crowded whether many rows wait for an input that is behind
     * @param slowestGiven see {@link Inputs#slowestGiven}
     */
    void choose(boolean waiting, boolean crowded, long slowestGiven) {
        laggards.clear();
        for (Entry entry : entries) {
            Reader reader = entry.reader;
            entry.mayRead = entry.isOpen()
                    && reader.failure() == null
                    && !(crowded && reader.waits() && reader.progress().frontier() > slowestGiven)
                    && isLaggard(entry, crowded);
            if (entry.mayRead && (waiting || !reader.waits()) && !reader.isResting()) {
                laggards.set(entry.node);
            }
        }
    }

    /** How long an idle job's sources will have nothing to do, unless they are woken. */
    long restMillis(LongSupplier due) {
        long millis = TimeKind.NEVER;
        for (Entry entry : entries) {
            millis = entry.mayRead && entry.isOpen() ? Math.min(millis, entry.reader.restMillis(due)) : millis;
        }
        return millis;
    }

    /** Whether any open source is of some kind. */
    boolean anyOpen(Predicate<Reader> kind) {
        for (Entry entry : entries) {
            if (entry.isOpen() && kind.test(entry.reader)) {
                return true;
            }
        }
        return false;
    }

    List<Reader> of(BitSet nodes) {
        return entries.stream()
                .filter(entry -> nodes.get(entry.node))
                .map(entry -> entry.reader)
                .toList();
    }

    /** Whether reading goes on for any source that is connected to these nodes. */
    boolean isReading(BitSet nodes) {
        for (Entry laggard : entries) {
            for (Entry entry : entries) {
                if (laggards.get(laggard.node) && entry.group == laggard.group && nodes.get(entry.node)) {
                    return true;
                }
            }
        }
        return false;
    }

    void schedule(boolean admits, List<Runnable> tasks) {
        for (Entry entry : entries) {
            if (!entry.closed) {
                entry.reader.schedule(admits && laggards.get(entry.node), tasks);
            }
        }
    }

    @Override
    public void close() {
        serve(List.of());
    }

    /** A source that has run dry holds the others back only once too many of their rows wait for it. */
    private boolean isLaggard(Entry entry, boolean crowded) {
        for (Entry other : entries) {
            if (other.group != entry.group || !other.isOpen() || !other.lags(entry)) {
                continue;
            }
            boolean isDry = other.reader.hasRunDry() && other.reader.failure() == null;
            if (isDry && crowded && !entry.wasPaused && other.reader.feed().isLive()) {
                entry.wasPaused = true;
                warnings.accept(entry.reader.feed().name() + " is paused until "
                        + other.reader.feed().name() + " catches up with it (" + other.reader.describe() + ")");
            }
            if (!isDry || crowded) {
                return false;
            }
        }
        return true;
    }
}
