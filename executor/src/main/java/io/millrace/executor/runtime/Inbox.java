package io.millrace.executor.runtime;

import io.millrace.executor.batch.Batch;
import io.millrace.executor.batch.Parcel;
import io.millrace.executor.feed.Progress;
import io.millrace.plan.TimeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One input of a task: merges its senders' lanes by instant and, if order matters, by sequence number. Long runs from
 * one lane are read in place; finely interleaved ones are first merged into a batch.
 */
final class Inbox {
    private static final int MIN_RUN_ROWS = 32;

    private final List<Lane> lanes = new ArrayList<>();
    private final boolean ordered;
    private final Batch staged;
    private final Batch merged;
    private final Lane mergedLane = new Lane();
    private final Interleaving interleaving = new Interleaving();

    private long frontier = TimeKind.BEGINNING - 1;
    private long lastVisible = frontier;
    private @Nullable Lane current;
    private int end;

    Inbox(Batch empty, int senders, boolean ordered) {
        this.ordered = ordered;
        this.staged = empty.emptyCopy();
        this.merged = empty.emptyCopy();
        for (int sender = 0; sender < senders; sender++) {
            lanes.add(new Lane());
        }
    }

    /** Senders must take their lanes before any restore. */
    Lane lane(int sender) {
        return lanes.get(sender);
    }

    /**
     * Between rounds: decides how far rows can be read.
     *
     * @param sendersAtRest whether no sender can still produce a row that comes before one that is here; until then an
     *     open instant's rows cannot be put in sequence
     */
    void open(boolean sendersAtRest) {
        frontier = TimeKind.NEVER;
        for (int i = 0; i < lanes.size(); i++) {
            frontier = Math.min(frontier, lanes.get(i).frontier());
        }
        lastVisible = ordered && lanes.size() > 1 && !sendersAtRest ? frontier : frontier + 1;
        mergedLane.advance(frontier);
    }

    long size() {
        long size = mergedLane.size();
        for (int i = 0; i < lanes.size(); i++) {
            size += lanes.get(i).size();
        }
        return size;
    }

    long bytes() {
        return staged.bytes()
                + merged.bytes()
                + lanes.stream().mapToLong(Lane::bytes).sum();
    }

    /** The instant of the earliest row, whether or not it can be read yet. */
    long firstWaiting() {
        return Stream.concat(Stream.of(mergedLane), lanes.stream())
                .filter(lane -> lane.size() > 0)
                .mapToLong(Lane::instant)
                .min()
                .orElse(TimeKind.NEVER);
    }

    /** Whether a run of rows can be read. */
    boolean hasRun() {
        return current != null || findRun();
    }

    /** The instant of the next row, or else the first for which one may yet come. */
    long nextInstant() {
        if (current != null) {
            return current.instant();
        }
        Lane first = earliest(null);
        return first == null ? frontier + 1 : first.instant();
    }

    /** As {@link #hasRun}, without doing the work of merging. */
    boolean hasRows() {
        return current != null || earliest(null) != null;
    }

    /** Offers the run to an operator, up to the instant {@code last}. */
    void feed(Runner runner, int input, long last) {
        Lane lane = current;
        if (lane != null) {
            int reached = runner.step(input, lane.first().rows(), lane.next(), end, last);
            lane.takeBefore(reached);
            current = reached == end ? null : lane;
        }
    }

    /** A copy of the rows that wait, lane by lane. */
    Batch save() {
        Batch rows = staged.emptyCopy();
        mergedLane.copyTo(rows);
        lanes.forEach(lane -> lane.copyTo(rows));
        return rows;
    }

    /** An empty batch for its rows. */
    Batch shape() {
        return staged.emptyCopy();
    }

    int senders() {
        return lanes.size();
    }

    void clear() {
        current = null;
        lanes.forEach(Lane::clear);
    }

    void restore(Batch rows) {
        clear();
        if (rows.size > 0) {
            // A lane of their own, since some may be later than what a sender has yet to send.
            Lane restored = new Lane();
            restored.add(Parcel.of(rows));
            restored.advance(Progress.ENDED);
            lanes.add(0, restored);
        }
    }

    private boolean findRun() {
        Lane first = earliest(null);
        if (first == null) {
            return false;
        }
        Lane second = earliest(first);
        Parcel parcel = first.first();
        Batch rows = parcel.rows();
        current = first;
        if (second == null) {
            end = rows.firstAfter(lastVisible, first.next(), parcel.to());
            return true;
        }
        end = rows.firstAfter(second.instant(), first.next(), parcel.to());
        if (ordered) {
            int tied = rows.firstAfter(second.instant() - 1, first.next(), end);
            end = Batch.firstAbove(rows.sequence, sequence(second), tied, end);
        }
        if (end - first.next() < MIN_RUN_ROWS && end < parcel.to()) {
            merge();
        }
        return true;
    }

    /** Merges rows until a batch is full or some lane's first parcel runs out. */
    private void merge() {
        int senders = lanes.size();
        int[] starts = new int[senders];
        int[] ends = new int[senders];
        stage(starts, ends);
        long[] ties = ordered ? staged.sequence : staged.instants;
        cutAtFirstEnd(ties, starts, ends);
        int count = 0;
        for (int sender = 0; sender < senders; sender++) {
            Lane lane = lanes.get(sender);
            if (ends[sender] > starts[sender]) {
                lane.takeBefore(lane.next() + ends[sender] - starts[sender]);
                count += ends[sender] - starts[sender];
            }
        }
        merged.size = 0;
        merged.gather(staged, interleaving.of(staged, ties, starts, ends), 0, count);
        mergedLane.add(Parcel.of(merged));
        current = mergedLane;
        end = count;
    }

    /** Copies the next rows of every lane side by side, and notes where each lane's lie. */
    private void stage(int[] starts, int[] ends) {
        staged.size = 0;
        int share = Math.max(MIN_RUN_ROWS, 2 * Batch.ROWS / lanes.size());
        for (int sender = 0; sender < lanes.size(); sender++) {
            Lane lane = lanes.get(sender);
            starts[sender] = staged.size;
            if (lane.size() > 0) {
                Parcel parcel = lane.first();
                staged.append(parcel.rows(), lane.next(), Math.min(parcel.to(), lane.next() + share));
            }
            ends[sender] = staged.size;
        }
    }

    /** Keeps the visible rows up to the first that ends a run, since that sender's next row is not known here. */
    private void cutAtFirstEnd(long[] ties, int[] starts, int[] ends) {
        long instant = lastVisible;
        long tie = Long.MAX_VALUE;
        int owner = starts.length;
        for (int sender = 0; sender < starts.length; sender++) {
            int last = ends[sender] - 1;
            if (last >= starts[sender]
                    && (staged.instants[last] < instant || (staged.instants[last] == instant && ties[last] < tie))) {
                instant = staged.instants[last];
                tie = ties[last];
                owner = sender;
            }
        }
        for (int sender = 0; sender < starts.length; sender++) {
            int later = staged.firstAfter(instant, starts[sender], ends[sender]);
            int tied = staged.firstAfter(instant - 1, starts[sender], later);
            ends[sender] = ordered ? Batch.firstAbove(ties, sender > owner ? tie - 1 : tie, tied, later) : later;
        }
    }

    /** The lane, other than {@code except}, whose next row comes first and can be read. */
    private @Nullable Lane earliest(@Nullable Lane except) {
        Lane best = null;
        for (int i = 0; i < lanes.size(); i++) {
            Lane lane = lanes.get(i);
            if (lane != except
                    && lane.size() > 0
                    && lane.instant() <= lastVisible
                    && (best == null || before(lane, best))) {
                best = lane;
            }
        }
        return best;
    }

    private boolean before(Lane lane, Lane other) {
        int difference = Long.compare(lane.instant(), other.instant());
        return difference < 0 || (difference == 0 && ordered && sequence(lane) < sequence(other));
    }

    private static long sequence(Lane lane) {
        return lane.first().rows().sequence[lane.next()];
    }
}
