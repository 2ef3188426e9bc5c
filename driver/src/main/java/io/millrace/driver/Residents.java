package io.millrace.driver;

import io.millrace.plan.Feed;
import io.millrace.plan.MillraceException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/**
 * The jobs, pushed streams and subscriptions of an engine, from when they come until they go. Guarded by the round
 * lock.
 */
final class Residents {
    private final List<RunningJob> jobs;
    private final List<PushedStream> streams;

    /** The queries of {@code SUBSCRIBE}, which have no job. */
    private final List<RunningQuery> relays = new ArrayList<>();

    /** Of the jobs and streams that are gone. */
    private Totals retired = Totals.NONE;

    /** Both lists are the scheduler's own. */
    Residents(List<RunningJob> jobs, List<PushedStream> streams) {
        this.jobs = jobs;
        this.streams = streams;
    }

    void addRelay(RunningQuery relay) {
        relays.add(relay);
    }

    PushedStream addStream(Feed feed, Clock clock) {
        PushedStream stream = new PushedStream(feed, clock);
        streams.add(stream);
        return stream;
    }

    void removeStream(PushedStream stream) {
        streams.remove(stream);
        stream.finish();
        retired = retired.plus(stream.totals());
    }

    /** Whether the stream has not been dropped. */
    boolean has(PushedStream stream) {
        return streams.contains(stream);
    }

    Totals totals() {
        return Stream.concat(
                        jobs.stream().map(RunningJob::totals), streams.stream().map(PushedStream::totals))
                .reduce(retired, Totals::plus);
    }

    /** Lets go of what is over, and returns whether that included a job. */
    boolean retire(boolean isStopped) {
        for (RunningQuery relay : relays) {
            if (relay.isUnwanted() || isStopped) {
                relay.finish(RunningQuery.State.CANCELLED, null);
            }
        }
        relays.removeIf(relay -> relay.state() != RunningQuery.State.RUNNING);
        int before = jobs.size();
        for (Iterator<RunningJob> each = jobs.iterator(); each.hasNext(); ) {
            RunningJob job = each.next();
            if (job.isOver()) {
                job.reportCrash();
                each.remove();
                retired = retired.plus(job.totals());
            }
        }
        return jobs.size() < before;
    }

    void failForeground(MillraceException error) {
        relays.forEach(relay -> relay.fail(error));
        jobs.stream().filter(job -> !job.isStanding()).forEach(job -> job.crash(error));
    }

    /**
     * The heap ran out between steps, or the engine is at fault. The jobs that were at work go, or else all do. This
     * must not need memory, so it has no iterator or lambda.
     */
    void crash(Throwable problem) {
        boolean anyAtWork = false;
        for (int i = 0; i < jobs.size(); i++) {
            RunningJob job = jobs.get(i);
            if (job.isBusy() || job.waitsForSource() || job.isOver()) {
                anyAtWork = true;
                job.crash(problem);
            }
        }
        for (int i = 0; !anyAtWork && i < jobs.size(); i++) {
            jobs.get(i).crash(problem);
        }
    }
}
