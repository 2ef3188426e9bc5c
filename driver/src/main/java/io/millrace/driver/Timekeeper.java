package io.millrace.driver;

import io.millrace.executor.feed.Timeout;
import io.millrace.plan.TimeKind;
import java.util.List;

/** Moves the pushed streams that follow the clock, and knows when the engine must wake. Needs the round lock. */
final class Timekeeper {
    /** The longest sleep until an instant by the clock, which may be set meanwhile. */
    private static final long MAX_SLEEP_MILLIS = 60_000;

    private final Scheduler scheduler;
    private final List<RunningJob> jobs;
    private final List<PushedStream> streams;

    Timekeeper(Scheduler scheduler, List<RunningJob> jobs, List<PushedStream> streams) {
        this.scheduler = scheduler;
        this.jobs = jobs;
        this.streams = streams;
    }

    /** Closes the instants of {@code ARRIVAL} streams that have passed, and those that a TIMEOUT has. */
    void followClock() {
        for (PushedStream stream : streams) {
            if (stream.catchUpWithClock()) {
                if (scheduler.journal().isOn()
                        && jobs.stream()
                                .anyMatch(
                                        job -> job.isStanding() && job.streams().contains(stream))) {
                    scheduler.journal().log(Entry.Tick::new);
                }
                scheduler.publish(stream, stream.noRows());
            }
            if (stream.feed().hasTimeout()
                    && !scheduler.clock().isHeld()
                    && scheduler.journal().knows(stream)) {
                followTimeout(stream);
            }
        }
    }

    private void followTimeout(PushedStream stream) {
        long closed = stream.timedOut(jobs.stream()
                .mapToLong(job -> job.streams().latestBeside(stream))
                .max()
                .orElse(TimeKind.BEGINNING));
        if (closed > stream.progress().frontier()
                && jobs.stream().anyMatch(job -> job.streams().contains(stream))) {
            scheduler.feeder().heartbeat(stream, closed);
        }
    }

    /** How long an idle engine may sleep, unless it is woken. */
    long sleepMillis() {
        return Math.min(millisUntilDue(), restMillis());
    }

    /** How long until a source is to be looked at, or a TIMEOUT may move a pushed stream. */
    private long restMillis() {
        long millis = TimeKind.NEVER;
        for (RunningJob job : jobs) {
            boolean ticks = job.streams().all().stream()
                    .anyMatch(stream -> stream.feed().hasTimeout());
            millis = Math.min(millis, Math.min(job.restMillis(), ticks ? Timeout.TICK_MILLIS : TimeKind.NEVER));
        }
        return millis;
    }

    /** How long until the clock closes an instant that matters to a reader of an {@code ARRIVAL} stream. */
    private long millisUntilDue() {
        long due = jobs.stream()
                .mapToLong(job -> job.streams().nextDueByClock())
                .min()
                .orElse(TimeKind.NEVER);
        long now = scheduler.clock().getAsLong();
        return due == TimeKind.NEVER ? due : Math.min(Math.max(due, now) - now + 1, MAX_SLEEP_MILLIS);
    }
}
