package io.millrace.driver;

import io.millrace.executor.feed.Timeout;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Ends the pushed streams, waits for the others to end, and tells which results only an end would bring. */
final class InputEnds {
    private final Scheduler scheduler;
    private final List<RunningJob> jobs;
    private final List<PushedStream> streams;

    InputEnds(Scheduler scheduler, List<RunningJob> jobs, List<PushedStream> streams) {
        this.scheduler = scheduler;
        this.jobs = jobs;
        this.streams = streams;
    }

    /** Does not wait for a reader that also reads a file, which may take long. */
    Backlog backlog(PushedStream stream) {
        Predicate<RunningJob> reads = job -> job.streams().contains(stream);
        scheduler.awaitIdle(reads.and(job -> job.streams().readsNoConnector()));
        Map<String, Backlog.Wait> earliest = new TreeMap<>();
        jobs.stream()
                .filter(reads)
                .flatMap(job -> job.waits().stream())
                .sorted(Comparator.comparingLong(Backlog.Wait::instant))
                .forEach(wait -> earliest.putIfAbsent(wait.stream(), wait));
        return new Backlog(jobs.stream().anyMatch(reads), List.copyOf(earliest.values()));
    }

    /** Ends every pushed stream, each after the queries that write it, and waits for the last rows. */
    void endInput() {
        scheduler.perform(() -> {
            List<PushedStream> open = new ArrayList<>(streams);
            do {
                List<PushedStream> ending = open.stream()
                        .filter(stream -> !scheduler.targets().isWritten(stream.name()))
                        .toList();
                open.removeAll(ending);
                for (PushedStream stream : ending) {
                    stream.finish();
                    jobs.stream().filter(job -> job.streams().contains(stream)).forEach(job -> job.endInput(stream));
                }
                scheduler.awaitIdle(job -> true);
            } while (open.stream().anyMatch(stream -> !scheduler.targets().isWritten(stream.name()))
                    || awaitLiveJobs(open));
        });
    }

    /** Waits until every source has ended, and leaves pushed streams open. */
    void awaitSources() {
        scheduler.perform(() -> {
            do {
                scheduler.awaitIdle(job -> true);
            } while (awaitLiveJobs(List.of()));
        });
    }

    /** Waits for live sources and replays to end, or the writers of an open stream, and tells if it had to. */
    private boolean awaitLiveJobs(List<PushedStream> open) {
        boolean waited = false;
        while (jobs.stream().anyMatch(RunningJob::waitsForSource)
                && open.stream().allMatch(stream -> scheduler.targets().isWritten(stream.name()))) {
            scheduler.pause(Timeout.TICK_MILLIS);
            waited = true;
        }
        return waited;
    }
}
