package io.millrace.executor.feed;

import static java.util.Objects.requireNonNull;

import io.millrace.executor.batch.Batch;
import io.millrace.executor.io.Bookmark;
import io.millrace.plan.Expr;
import io.millrace.plan.Feed;
import io.millrace.plan.Field;
import io.millrace.plan.MillraceException;
import io.millrace.plan.TimeKind;
import io.millrace.plan.Timing;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The time of one stream: gives rows their instants and sequence numbers, and decides which of them come too late. */
public final class Admission {
    private final Feed stream;
    private final Timing timing;
    private final long slack;
    private final LongSupplier clockMillis;
    private final Losses losses;
    private final @Nullable LatestInstants buffer;
    private @Nullable Stamper stamper;
    private @Nullable Batch survivors;
    private int[] kept = {};

    private long frontier = Progress.NONE.frontier();
    private long latest = Progress.NONE.latest();
    private long heartbeat = Progress.NONE.frontier();
    private long rowsSeen;

    /** How many rows were numbered before a restart. */
    private long firstSequence;

    /** For a pushed stream. */
    public Admission(Feed stream, LongSupplier clockMillis, Consumer<String> warnings) {
        this(stream, clockMillis, new Losses(stream, false, clockMillis, warnings));
        Expr time = timing.expression();
        this.stamper = time == null ? null : new Stamper(Field.types(stream.fields()), time);
    }

    /** For rows that the caller has stamped already, if their time is an expression. */
    Admission(Feed stream, LongSupplier clockMillis, Losses losses) {
        this.stream = stream;
        this.timing = requireNonNull(stream.timing());
        this.slack = timing.slackTicks() == null ? 0 : timing.slackTicks();
        this.clockMillis = clockMillis;
        this.losses = losses;
        this.buffer = timing.slackRows() > 0 && timing.reorders() ? new LatestInstants(timing.slackRows()) : null;
    }

    /**
     * Stamps pushed rows, and drops and counts the late ones. If it throws, no row was admitted.
     *
     * @param rows all the stream's columns, unweighted and sequenced
     * @param place how an error names a row
     * @return the rows that count, in the order given; valid until the next call
     */
    public Batch admit(Batch rows, IntFunction<String> place) {
        if (stamper != null) {
            stamper.stamp(rows);
        }
        int refused = firstRefused(rows, false);
        if (refused < rows.size) {
            throw refusal(rows, refused, place.apply(refused));
        }
        Batch admitted = take(rows, place);
        losses.warnIfDue(rowsSeen, false);
        return admitted;
    }

    /** Closes every instant up to and including this one. */
    public void heartbeat(long instant) {
        if (!inRange(instant)) {
            throw new MillraceException(MillraceException.Kind.DATA, "a heartbeat's " + outOfRange(instant));
        }
        heartbeat = Math.max(heartbeat, instant);
        frontier = Math.max(frontier, instant);
        latest = Math.max(latest, instant);
    }

    /**
     * Learns that no more rows will come up to an instant, less any SLACK. Unlike a heartbeat, that does not prolong
     * the stream.
     */
    public void closeUpTo(long instant) {
        if (inRange(instant) && buffer == null) {
            heartbeat = Math.max(heartbeat, instant - slack);
            frontier = Math.max(frontier, instant - slack);
        }
    }

    public Progress progress() {
        return new Progress(frontier, latest);
    }

    public Bookmark save() {
        return (buffer == null ? Bookmark.NONE : Bookmark.NONE.with("buffer", buffer.save()))
                .with("closed", frontier)
                .with("reached", latest)
                .with("heartbeat", heartbeat)
                .with("sequence", firstSequence + rowsSeen);
    }

    /** Goes on from where another stood. Counts of rows start again. */
    public void restore(Bookmark saved) {
        frontier = saved.number("closed");
        latest = saved.number("reached");
        heartbeat = saved.number("heartbeat");
        firstSequence = saved.number("sequence");
        if (buffer != null) {
            buffer.restore(saved.text("buffer"));
        }
    }

    /** Makes its next rows follow those of another partition. */
    void numberAfter(Admission other) {
        firstSequence = other.firstSequence + other.rowsSeen - rowsSeen;
    }

    public long lateRows() {
        return losses.late();
    }

    /** Gives any warning that is still owed. */
    public void finish() {
        losses.warnIfDue(rowsSeen, true);
    }

    /** The first row that is an error, or the batch's size. Changes nothing. */
    int firstRefused(Batch rows, boolean skipsBadRows) {
        if (timing.basis() != Timing.Basis.EXPRESSION || isPlain(rows)) {
            return rows.size;
        }
        long closed = frontier;
        for (int row = 0; row < rows.size; row++) {
            long instant = rows.instants[row];
            if (!inRange(instant) ? !skipsBadRows : instant <= closed && timing.slackTicks() == null) {
                return row;
            }
            closed = inRange(instant) ? Math.max(closed, instant - 1) : closed;
        }
        return rows.size;
    }

    /** Whether the rows all have a time, are in order and are not late, as they nearly always are. */
    private boolean isPlain(Batch rows) {
        return isAscending(rows) && admitsAll(rows);
    }

    static boolean isAscending(Batch rows) {
        long[] instants = rows.instants;
        int size = rows.size;
        boolean ascending = true;
        for (int row = 1; row < size; row++) {
            ascending &= instants[row] >= instants[row - 1];
        }
        return ascending;
    }

    /** Whether rows that are in order all have a time and are not late. */
    boolean admitsAll(Batch ascending) {
        long[] instants = ascending.instants;
        return ascending.size == 0
                || (instants[0] > frontier && inRange(instants[0]) && inRange(instants[ascending.size - 1]));
    }

    MillraceException refusal(Batch rows, int row, String place) {
        long instant = rows.instants[row];
        if (!inRange(instant)) {
            String hint =
                    stream.isPushed() ? "every row of a stream needs a time" : "on_error = 'skip' skips such rows";
            return new MillraceException(MillraceException.Kind.DATA, timeless(instant, place), null, hint);
        }
        TimeKind time = timing.kind();
        String start =
                place + ": this row of " + stream.name() + " is out of order: its time is " + time.instant(instant);
        if (instant <= heartbeat) {
            return new MillraceException(
                    MillraceException.Kind.DATA,
                    start + ", but " + losses.closer() + " has closed everything up to " + time.instant(heartbeat),
                    null,
                    "send the heartbeat later, or declare the stream with SLACK 0 to drop and count such rows");
        }
        long reached = Math.max(
                latest,
                Arrays.stream(rows.instants, 0, row)
                        .filter(Admission::inRange)
                        .max()
                        .orElse(latest));
        return new MillraceException(
                MillraceException.Kind.DATA,
                start + ", but it comes after " + time.instant(reached),
                null,
                "declare the stream with SLACK " + time.length(reached - instant) + ", or more, to admit it");
    }

    /** Admits rows of which none is refused. */
    Batch take(Batch rows, IntFunction<String> place) {
        rows.number(0, rows.size, takeNumbers(rows.size));
        if (timing.basis() == Timing.Basis.EXPRESSION && !isPlain(rows)) {
            return withoutLosses(rows, place);
        }
        takePlain(rows);
        return rows;
    }

    /** Returns the first of so many sequence numbers. */
    long takeNumbers(int count) {
        rowsSeen += count;
        return firstSequence + rowsSeen - count;
    }

    /** Admits rows that are {@link #isPlain}, or whose time is not an expression. It does not number them. */
    void takePlain(Batch rows) {
        if (rows.size == 0) {
            return;
        }
        if (timing.basis() == Timing.Basis.POSITION) {
            long first = Math.max(latest, 0) + 1;
            for (int row = 0; row < rows.size; row++) {
                rows.instants[row] = first + row;
            }
            frontier = first + rows.size - 1;
        } else if (timing.basis() == Timing.Basis.ARRIVAL) {
            Arrays.fill(rows.instants, 0, rows.size, Math.max(clockMillis.getAsLong(), Math.max(latest, frontier + 1)));
        }
        for (int row = buffer == null ? rows.size - 1 : 0; row < rows.size; row++) {
            reach(rows.instants[row]);
        }
    }

    private void reach(long instant) {
        latest = Math.max(latest, instant);
        frontier = Math.max(frontier, (buffer == null ? instant - slack : buffer.add(instant, frontier + 1)) - 1);
    }

    private Batch withoutLosses(Batch rows, IntFunction<String> place) {
        if (kept.length < rows.size) {
            kept = new int[rows.size];
        }
        int count = 0;
        for (int row = 0; row < rows.size; row++) {
            long instant = rows.instants[row];
            if (!inRange(instant)) {
                losses.countBad(timeless(instant, place.apply(row)), row);
            } else if (instant <= frontier) {
                losses.countLate(row, timing.kind(), instant, latest, instant <= heartbeat);
            } else {
                if (instant > latest) {
                    losses.noteLatest(instant, row);
                }
                reach(instant);
                kept[count++] = row;
            }
        }
        if (count == rows.size) {
            return rows;
        }
        survivors = survivors == null ? rows.emptyCopy() : survivors;
        survivors.size = 0;
        survivors.gather(rows, kept, 0, count);
        return survivors;
    }

    private String timeless(long instant, String place) {
        return instant == Stamper.NO_TIME
                ? place + ": this row of " + stream.name() + " has no time: its TIMESTAMP BY gives no value"
                : place + ": this row's " + outOfRange(instant);
    }

    private static String outOfRange(long instant) {
        return "time, " + instant + ", is further from 0 than the limit of " + TimeKind.MAX_INSTANT;
    }

    static boolean inRange(long instant) {
        return instant >= -TimeKind.MAX_INSTANT && instant <= TimeKind.MAX_INSTANT;
    }
}
