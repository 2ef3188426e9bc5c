package io.millrace.executor.feed;

import io.millrace.executor.batch.Batch;
import io.millrace.executor.batch.BatchPool;
import io.millrace.executor.batch.Parcel;
import io.millrace.executor.io.Bookmark;
import io.millrace.executor.io.Source;
import io.millrace.executor.snapshot.Frozen;
import io.millrace.executor.snapshot.JobState;
import io.millrace.executor.snapshot.Problem;
import io.millrace.plan.Feed;
import io.millrace.plan.MillraceException;
import io.millrace.plan.TimeKind;
import io.millrace.plan.Timing;
import io.millrace.plan.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Takes a source's decoded pieces in order, and lets their good rows through in the order of time. */
final class Gate {
    final Losses losses;

    /** Null for a table. */
    final @Nullable StreamTime time;

    private final Reader.Host host;
    private final boolean hasOwnTimes;
    private final boolean skipsBadRows;
    private final @Nullable Reorder reorder;
    private final @Nullable Pace pace;
    private final BatchPool copies;
    private final List<Parcel> admitted = new ArrayList<>();

    /** How far the rows that have been admitted go, and those that have been let through. */
    private Progress reached = Progress.NONE;

    private Progress progress = Progress.NONE;
    private long rowsRead;

    /** How many rows of a table were read before a restart. */
    private long firstRow;

    /**
     * @param columns those that are read, of which the first {@code width} are passed on
     * @param heldRows whether the gate that it goes on from did, as under options that the source no longer has
     */
    Gate(Feed feed, List<Integer> columns, int width, boolean skipsBadRows, boolean heldRows, Reader.Host host) {
        Timing timing = feed.timing();
        List<Type> types =
                columns.stream().map(c -> feed.fields().get(c).type()).toList();
        this.host = host;
        this.skipsBadRows = skipsBadRows;
        this.hasOwnTimes = timing != null && timing.expression() != null;
        this.losses = new Losses(feed, !feed.isLive(), host::clockMillis, host::warn);
        this.time = timing == null ? null : new StreamTime(feed, host::clockMillis, losses, columns);
        this.copies = new BatchPool(new Batch(types.subList(0, width), false, true));
        this.pace = timing == null || timing.speed() == 0 ? null : new Pace(timing.speed());
        boolean holdsRows =
                heldRows || pace != null || (timing != null && hasOwnTimes && (timing.reorders() || feed.isLive()));
        this.reorder = holdsRows ? new Reorder(copies.filling().emptyCopy()) : null;
    }

    Progress progress() {
        return progress;
    }

    long rowsRead() {
        return rowsRead;
    }

    int rowsHeld() {
        return reorder == null ? 0 : reorder.size();
    }

    long heldBytes() {
        return reorder == null ? 0 : reorder.bytes();
    }

    void discard() {
        if (reorder != null) {
            reorder.discard();
        }
    }

    /** Whether a replay has read all that is due. */
    boolean waitsForPace() {
        return pace != null && pace.isAhead(reached);
    }

    /** How long until the clock lets through a row, or closes the instant {@code due}. */
    long millisUntil(long due) {
        if (pace != null && reorder != null) {
            return pace.millisUntil(Math.min(due, reorder.first()));
        }
        if (time == null || !time.followsClock()) {
            return TimeKind.NEVER;
        }
        boolean isNear = !hasOwnTimes && due > progress.frontier() && due < progress.frontier() + Timeout.TICK_MILLIS;
        return isNear ? due - progress.frontier() : Timeout.TICK_MILLIS;
    }

    /** Admits a piece. If that throws, the rows before the cause have been admitted. */
    void admit(Decoding done) {
        Source.Piece piece = done.piece;
        Batch rows = done.rows();
        if (time == null) {
            admit(piece, rows, false, null);
            return;
        }
        StreamTime.Partition partition = time.begin(piece.partition());
        Jumps jumps = partition.jumps();
        long latest = time.reference(partition);
        if (jumps == null || jumps.passes(rows, latest)) {
            admit(piece, rows, done.isAscending(), partition.admission());
        } else {
            Source.Piece sifted = jumps.sift(piece, rows, latest);
            admit(sifted, sifted.decode(), false, partition.admission());
        }
        time.heardFrom(partition);
    }

    /** At the end of input, decides on the rows that {@code max_jump} holds. */
    void finish() {
        for (StreamTime.Partition partition : time == null ? List.<StreamTime.Partition>of() : time.partitions()) {
            Jumps jumps = partition.jumps();
            if (jumps != null) {
                Source.Piece rest =
                        jumps.finish(partition.admission().progress().latest());
                admit(rest, rest.decode(), false, partition.admission());
            }
        }
    }

    /**
     * Lets through the rows before which none can come any more.
     *
     * @param isUrgent whether it must, even if sorting so few new rows does not pay
     */
    void publish(boolean ended, boolean failed, boolean isUrgent) {
        reached = time == null ? Progress.NONE : time.progress();
        reached = ended ? reached.ended() : reached;
        if (reorder == null) {
            progress = reached;
        } else if (ended || failed || isUrgent || pace != null || reorder.isWorthSorting()) {
            progress = pace == null || failed ? reached : pace.limit(reached, reorder.first(), host.clockMillis());
            reorder.release(Math.min(progress.frontier() + 1, progress.latest()), copies.filling());
            shipCopies();
        }
    }

    /** Hands over the rows that were let through. */
    void collect(Consumer<List<Parcel>> target) {
        target.accept(admitted);
        admitted.clear();
    }

    JobState.Intake save(Bookmark place, @Nullable MillraceException failure) {
        return new JobState.Intake(
                progress.addTo(Bookmark.NONE.with("sequence", firstRow + rowsRead)),
                place,
                reorder == null ? null : Frozen.of(reorder.save()),
                failure == null ? null : Problem.of(failure),
                time == null ? List.of() : time.save());
    }

    void restore(JobState.Intake saved) {
        progress = Progress.of(saved.time());
        if (progress.hasEnded()) {
            return;
        }
        firstRow = saved.time().number("sequence");
        if (time != null) {
            time.restore(saved.partitions());
        }
        if (reorder != null && saved.held() != null) {
            reorder.add(saved.held().thaw());
        }
    }

    /** This is serial, so of rows that are known to be {@code ascending} it touches only the first and the last. */
    private void admit(Source.Piece piece, Batch rows, boolean ascending, @Nullable Admission admission) {
        losses.begin(piece);
        MillraceException error = cutAtBadRow(piece, rows);
        Batch good = rows;
        long firstSequence = Parcel.NUMBERED;
        if (admission == null) {
            Arrays.fill(rows.instants, 0, rows.size, TimeKind.BEGINNING);
            firstSequence = firstRow + rowsRead;
        } else if (!hasOwnTimes || ((ascending || Admission.isAscending(rows)) && admission.admitsAll(rows))) {
            firstSequence = admission.takeNumbers(rows.size);
            admission.takePlain(rows);
            if (hasOwnTimes && rows.size > 0) {
                losses.noteLatest(rows.instants[rows.size - 1], rows.size - 1);
            }
        } else {
            int refused = admission.firstRefused(rows, skipsBadRows);
            if (refused < rows.size) {
                error = admission.refusal(rows, refused, piece.place(refused));
                rows.size = refused;
            }
            good = admission.take(rows, piece::place);
        }
        losses.flush();
        rowsRead += rows.size;
        pass(new Parcel(good, 0, good.size, piece::release, firstSequence), good == rows);
        if (error != null) {
            throw error;
        }
    }

    /** Counts the piece's bad rows, or else drops the rows from the first of them on and returns the error. */
    private @Nullable MillraceException cutAtBadRow(Source.Piece piece, Batch rows) {
        for (Source.BadRow bad : piece.badRows()) {
            if (!skipsBadRows) {
                rows.size = bad.goodRowsBefore();
                return new MillraceException(MillraceException.Kind.DATA, bad.problem(), null, bad.hint());
            }
            rowsRead++;
            losses.countBad(bad);
        }
        return null;
    }

    private void pass(Parcel good, boolean inPiece) {
        Batch rows = good.rows();
        if (reorder == null && inPiece && rows.size > 0) {
            admitted.add(good);
            return;
        }
        good.number();
        if (reorder != null) {
            reorder.add(rows);
        } else {
            copies.filling().append(rows, 0, rows.size);
            shipCopies();
        }
        good.release().run();
    }

    private void shipCopies() {
        if (copies.filling().size > 0) {
            admitted.add(copies.ship());
        }
    }
}
