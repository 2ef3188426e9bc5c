package io.millrace;

import io.millrace.MillraceException.Kind;
import io.millrace.catalog.Definition;
import io.millrace.driver.Session;
import io.millrace.plan.Feed;
import io.millrace.plan.Spelling;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;

/** An {@link Inlet} for each stream that has open appenders, and the thread that ticks while rows gather in any. */
final class Inlets {
    private static final long TICK_NANOS = 100_000;

    private final Session session;
    private final Warnings warnings;
    private final List<Inlet> open = new CopyOnWriteArrayList<>();
    private final Map<Inlet, Integer> appenders = new HashMap<>();
    private final Thread ticker = new Thread(this::tickUntilClosed, "millrace-appender");
    private volatile boolean closed;

    /** A permit alone would not do, since a tick that waits for the engine may use it up. */
    private volatile boolean woken;

    Inlets(Session session, Warnings warnings) {
        this.session = session;
        this.warnings = warnings;
        ticker.setDaemon(true);
    }

    synchronized Appender open(String stream, List<Definition> definitions) {
        if (closed) {
            throw Millrace.isClosed();
        }
        Feed feed = pushedStream(stream, definitions);
        Inlet inlet = open.stream()
                .filter(each -> each.feed().equals(feed))
                .findFirst()
                .orElseGet(() -> new Inlet(feed, session, warnings, this::wake));
        if (appenders.merge(inlet, 1, Integer::sum) == 1) {
            open.add(inlet);
        }
        if (ticker.getState() == Thread.State.NEW) {
            ticker.start();
        }
        return new Appender(inlet, () -> release(inlet));
    }

    void settle() {
        open.forEach(Inlet::settle);
    }

    /** Sends what has gathered, and refuses further rows. */
    void close() {
        synchronized (this) {
            closed = true;
        }
        open.forEach(Inlet::close);
        LockSupport.unpark(ticker);
        try {
            ticker.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized void release(Inlet inlet) {
        if (appenders.merge(inlet, -1, Integer::sum) == 0) {
            inlet.close();
            appenders.remove(inlet);
            open.remove(inlet);
        }
    }

    private void wake() {
        woken = true;
        LockSupport.unpark(ticker);
    }

    private void tickUntilClosed() {
        for (boolean needed = false; !closed; ) {
            if (!needed && !woken) {
                LockSupport.park(this);
                continue;
            }
            LockSupport.parkNanos(this, TICK_NANOS);
            woken = false;
            needed = false;
            for (Inlet inlet : open) {
                needed |= inlet.tick();
            }
        }
    }

    private static Feed pushedStream(String name, List<Definition> definitions) {
        Definition found = definitions.stream()
                .filter(definition -> definition.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new MillraceException(
                        Kind.INVALID,
                        "there is no stream \"" + name + "\"",
                        Spelling.hint(
                                name, definitions.stream().map(Definition::name).toList())));
        String refusal = "cannot append to " + found.name() + ", which is ";
        if (!(found instanceof Definition.Stored stored && stored.feed().isStream())) {
            String hint = found.noun().equals("table") ? "execute an INSERT with parameters" : null;
            throw new MillraceException(Kind.INVALID, refusal + "a " + found.noun(), hint);
        }
        if (!stored.feed().isPushed()) {
            throw new MillraceException(
                    Kind.INVALID, refusal + "read-only", "only a stream declared without WITH (...) takes rows");
        }
        return stored.feed();
    }
}
