package io.millrace.driver;

import io.millrace.executor.feed.Progress;
import io.millrace.executor.runtime.Job;
import io.millrace.plan.Feed;
import io.millrace.plan.Operation;
import io.millrace.plan.Plan;
import io.millrace.plan.TimeKind;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The pushed streams that a job reads, and what it waits for from them. Guarded by the round lock. */
final class JobStreams {
    /** How often to look again while what is due first waits for another stream, and so hides what else is due. */
    private static final long HELD_BACK_MILLIS = 50;

    private final Plan plan;
    private final List<RunningQuery> queries;
    private final Set<PushedStream> streams;
    private final Supplier<@Nullable Job> running;

    /** @param running gives null once the job is over */
    JobStreams(Plan plan, List<RunningQuery> queries, Set<PushedStream> streams, Supplier<@Nullable Job> running) {
        this.plan = plan;
        this.queries = queries;
        this.streams = streams;
        this.running = running;
    }

    Set<PushedStream> all() {
        return streams;
    }

    boolean contains(PushedStream stream) {
        return streams.contains(stream);
    }

    boolean followClock() {
        return streams.stream().anyMatch(PushedStream::followsClock);
    }

    /** Whether the job reads a stream, and all that it reads are pushed. Its tables may be files. */
    boolean areItsOnlyStreams() {
        return !streams.isEmpty() && scannedFeeds().noneMatch(feed -> feed.isStream() && !feed.isPushed());
    }

    boolean readsNoConnector() {
        return scannedFeeds().allMatch(Feed::isPushed);
    }

    long latestBeside(PushedStream stream) {
        Job job = running.get();
        return job == null || !streams.contains(stream) ? Progress.NONE.latest() : job.latestBeside(stream.name());
    }

    /** The first instant that the clock has yet to close for the job, and whose closing could give output. */
    long nextDueByClock() {
        Job job = running.get();
        long closed = streams.stream()
                .filter(PushedStream::followsClock)
                .mapToLong(stream -> stream.progress().frontier())
                .min()
                .orElse(TimeKind.NEVER);
        if (job == null || closed == TimeKind.NEVER) {
            return TimeKind.NEVER;
        }
        long due = job.nextDue();
        return due > closed ? due : closed + HELD_BACK_MILLIS;
    }

    /** What keeps an idle job from reporting up to where its queries would end, if their input ended now. */
    List<Backlog.Wait> waits() {
        Job job = running.get();
        long latest = streams.stream()
                .mapToLong(stream -> stream.progress().latest())
                .max()
                .orElse(TimeKind.BEGINNING - 1);
        if (job == null || latest < TimeKind.BEGINNING) {
            return List.of();
        }
        long end = IntStream.range(0, queries.size())
                .filter(index -> queries.get(index).state() == RunningQuery.State.RUNNING)
                .mapToLong(index -> plan.queries().get(index).end().after(latest))
                .max()
                .orElse(latest);
        boolean isDue = job.nextDue() <= end;
        return streams.stream()
                .filter(stream -> isDue && stream.progress().frontier() < end)
                .map(stream -> new Backlog.Wait(stream.name(), stream.timing(), end))
                .toList();
    }

    private Stream<Feed> scannedFeeds() {
        return plan.nodes().stream()
                .flatMap(node ->
                        node.operation() instanceof Operation.Scan scan ? Stream.of(scan.feed()) : Stream.empty());
    }
}
