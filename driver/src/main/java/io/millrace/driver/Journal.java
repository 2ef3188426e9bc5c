package io.millrace.driver;

import io.millrace.connectors.file.OutputFile;
import io.millrace.executor.io.Disk;
import io.millrace.plan.MillraceException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What the rest of the engine sees of a data directory. Without one, it does nothing.
 *
 * <p>Rows and the like are logged. A change to the catalog is not, and ends with a checkpoint, so that a restart never
 * plans a query again. If either cannot be written the engine halts, since it would otherwise hold what a restart
 * cannot repeat.
 */
final class Journal {
    private final Scheduler scheduler;

    /** Null without a directory, and while that is being recovered. */
    private volatile @Nullable Checkpointer checkpointer;

    /** The last entry that a statement must wait for, and the last that only a checkpoint can make safe. */
    private volatile long awaited;

    private volatile long unrepeatable;

    Journal(Scheduler scheduler) {
        this.scheduler = scheduler;
    }

    void start(Checkpointer started) {
        checkpointer = started;
    }

    boolean isOn() {
        return checkpointer != null;
    }

    /** Not during a recovery or a {@link #change}. The round lock must be held. */
    boolean mayCheckpoint() {
        Checkpointer on = checkpointer;
        return on != null && on.mayCut();
    }

    Disk disk() {
        Checkpointer on = checkpointer;
        return on == null ? new Disk() : on.disk();
    }

    /** Logs an event before any query sees it. The round lock must be held. */
    void log(Supplier<Entry.Event> event) {
        Checkpointer on = checkpointer;
        if (on == null || scheduler.hasHalted()) {
            return;
        }
        boolean isIdle = !scheduler.isBusy(RunningJob::isStanding);
        halting(() -> {
            Entry entry = new Entry(scheduler.clock().getAsLong(), isIdle, event.get());
            long number = on.log().append(entry);
            awaited = entry.event() instanceof Entry.Tick ? awaited : number;
            unrepeatable = isRepeatable(entry, on) ? unrepeatable : number;
        });
    }

    /** Waits until all that has been logged is safe. No lock may be held. */
    void acknowledge() {
        Checkpointer on = checkpointer;
        if (on != null && unrepeatable > on.last().entries()) {
            on.checkpoint();
        } else if (on != null) {
            halting(() -> on.log().sync(awaited));
        }
        // Nothing is logged once the engine has halted.
        scheduler.checkNotHalted();
    }

    /** Whether a restart would know the stream, so that its rows can be logged. */
    boolean knows(PushedStream stream) {
        Checkpointer on = checkpointer;
        return on == null || on.last().streams().contains(stream);
    }

    /** Changes the catalog or the standing queries, and makes that safe. The statement lock must be held. */
    <T> T change(Supplier<T> action) {
        Checkpointer on = checkpointer;
        if (on == null) {
            return action.get();
        }
        on.beginChange();
        try {
            return action.get();
        } finally {
            on.endChange();
        }
    }

    /** Lets checkpoints go on during a long wait within a {@link #change}, which must be whole so far. */
    void pauseChange(Runnable waiting) {
        Checkpointer on = checkpointer;
        if (on == null) {
            waiting.run();
            return;
        }
        on.endChange();
        try {
            waiting.run();
        } finally {
            on.beginChange();
        }
    }

    /** Has a query write its file. The round lock must be held. */
    void open(RunningQuery query, OutputFile file, Listener listener) {
        Checkpointer on = checkpointer;
        if (on != null) {
            log(() -> new Entry.Opening(file.options(), file.length(), file.overwrites()));
            halting(() -> on.log().sync(awaited));
        }
        FileSubscriber.connect(query, file.open(disk()), listener, scheduler);
    }

    /** Takes back what a query that could not start has done to its file, or else leaves that to a restart. */
    void revert(OutputFile file, long length) {
        try {
            file.revert(length, disk());
        } catch (MillraceException e) {
            throw isOn() ? scheduler.halt(e) : e;
        }
    }

    /** A standing query is over, which a restart should know before anyone takes its files away. */
    void noteEnd() {
        hurry();
    }

    /** Asks for a checkpoint soon. */
    void hurry() {
        Checkpointer on = checkpointer;
        if (on != null) {
            on.hurry();
        }
    }

    /** Waits for a checkpoint. No lock may be held. */
    void checkpoint() {
        Checkpointer on = checkpointer;
        if (on != null) {
            on.checkpoint();
        }
    }

    void setInterval(long millis) {
        Checkpointer on = checkpointer;
        if (on != null) {
            on.setInterval(millis);
        }
    }

    /** Takes the last checkpoint of an engine that has stopped, while its jobs are still there. */
    void finish() {
        Checkpointer on = checkpointer;
        if (on != null) {
            on.finish();
        }
    }

    /** Lets go of the directory, once nothing is written any more. */
    void close() {
        Checkpointer on = checkpointer;
        if (on != null) {
            on.close();
        }
    }

    /**
     * The log cannot say where an event fell among the rows of a source that was still giving some. That matters to a
     * table's readers, and to a stream that queries write too.
     */
    private boolean isRepeatable(Entry entry, Checkpointer on) {
        boolean isPlaced = entry.afterIdle()
                && scheduler.jobs().stream().noneMatch(job -> job.isStanding() && job.waitsForSource());
        return isPlaced
                || (entry.event() instanceof Entry.OfStream event
                        ? !on.last().written().contains(event.stream())
                        : !(entry.event() instanceof Entry.Change));
    }

    private void halting(Runnable writing) {
        try {
            writing.run();
        } catch (RuntimeException | Error problem) {
            throw scheduler.halt(Failures.explain(problem));
        }
    }
}
