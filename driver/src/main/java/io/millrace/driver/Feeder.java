package io.millrace.driver;

import io.millrace.executor.batch.Batch;
import io.millrace.executor.snapshot.Frozen;
import io.millrace.plan.Position;
import io.millrace.plan.Punctuation;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Takes what comes from outside to the log, and then to the jobs that read it. The round lock must be held. */
final class Feeder {
    private final Scheduler scheduler;

    Feeder(Scheduler scheduler) {
        this.scheduler = scheduler;
    }

    /** Admits rows to a stream, and returns whether it has any reader. */
    boolean push(PushedStream stream, Batch rows, IntFunction<String> place, Listener listener) {
        Batch admitted = stream.admit(rows, place, listener);
        log(stream, () -> new Entry.Rows(stream.name(), Frozen.of(rows)));
        return scheduler.publish(stream, admitted);
    }

    /** As {@link #push}, and warns when the stream's rows begin to go unread. */
    void pushOrWarn(
            PushedStream stream, Batch rows, IntFunction<String> place, Listener listener, @Nullable Position target) {
        boolean hasReader = push(stream, rows, place, listener);
        if (rows.size > 0 && stream.becameUnread(hasReader)) {
            listener.warn(new Warning(
                    "no query reads " + stream.name() + ", so these rows are gone",
                    target,
                    "a stream keeps no rows: start its queries first"));
        }
    }

    void heartbeat(PushedStream stream, long instant) {
        stream.heartbeat(instant);
        log(stream, () -> new Entry.Heartbeat(stream.name(), instant));
        scheduler.publish(stream, stream.noRows());
    }

    void punctuate(PushedStream stream, Punctuation punctuation) {
        scheduler.timekeeper().followClock();
        log(stream, () -> new Entry.Punctuate(stream.name(), punctuation));
        scheduler.feed(job -> job.streams().contains(stream), job -> job.punctuate(stream, punctuation));
    }

    /** Changes a table, once its readers have taken in all that came before. */
    void change(Table table, Supplier<Batch> change) {
        scheduler.awaitIdle(job -> job.isStanding() || job.follows(table));
        scheduler.timekeeper().followClock();
        Batch changes = change.get();
        if (changes.size > 0) {
            scheduler.journal().log(() -> new Entry.Change(table.name(), Frozen.of(changes)));
            scheduler.feed(job -> job.follows(table), job -> job.changeTable(table, changes));
        }
    }

    /** An appender may have found its stream just before that was dropped. */
    private void log(PushedStream stream, Supplier<Entry.Event> event) {
        if (scheduler.journal().isOn() && scheduler.residents().has(stream)) {
            scheduler.journal().log(event);
        }
    }
}
