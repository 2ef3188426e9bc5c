package io.millrace.executor.feed;

import io.millrace.executor.batch.Batch;
import io.millrace.executor.batch.Parcel;
import io.millrace.executor.io.Bookmark;
import io.millrace.executor.io.LiveSource;
import io.millrace.executor.io.Source;
import io.millrace.executor.snapshot.JobState;
import io.millrace.plan.Expr;
import io.millrace.plan.Feed;
import io.millrace.plan.MillraceException;
import io.millrace.plan.TimeKind;
import io.millrace.plan.Timing;
import io.millrace.plan.Type;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads a connector's source as a pipeline. In one round a serial task admits the pieces that the last round decoded
 * and cuts new ones, while other tasks decode those that the last round cut. When a live source has nothing, or a
 * replay is ahead of the clock, the reader <em>rests</em> until the source wakes it or its alarm rings.
 */
public final class Reader implements AutoCloseable {
    /** Bounds the memory in flight when pieces have few rows, as they do when rows are long. */
    private static final int MAX_PIECES = 64;

    /** While more rows than this wait for a slow partition, the others are paused. */
    private static final int MAX_HELD_ROWS = 1 << 17;

    /** What a reader needs from the engine around it. */
    public interface Host {
        Source open(Feed feed, List<Integer> columns);

        void warn(String message);

        /** A reader that rested has something to do. Any thread may call. */
        default void wake() {}

        default long clockMillis() {
            return System.currentTimeMillis();
        }
    }

    private final Feed feed;
    private final Host host;
    private final Source source;
    private final @Nullable LiveSource live;
    private final List<Type> types;
    private final @Nullable Expr time;
    private final Gate gate;
    private final int rowsPerRound;
    private final List<Stamper> stampers = new ArrayList<>();
    private final List<Source.Piece> cut = new ArrayList<>();
    private final List<Decoding> decoding = new ArrayList<>();
    private final ArrayDeque<Decoding> decoded = new ArrayDeque<>();
    private final Queue<String> warnings = new ConcurrentLinkedQueue<>();

    private int piecesPerRound = 1;
    private boolean exhausted;
    private @Nullable MillraceException cutFailure;
    private @Nullable MillraceException failure;
    private long neighbours = Progress.NONE.latest();
    private BitSet paused = new BitSet();
    private boolean rests;
    private long alarmMillis = TimeKind.NEVER;
    private volatile boolean woken;
    private long caughtUpMillis;
    private boolean wasResting = true;

    /** A reader at the start of its source, or where another stood. */
    public Reader(Feed feed, List<Integer> columns, Host host, int rowsPerRound, JobState.@Nullable Intake saved) {
        Timing timing = feed.timing();
        List<Integer> read = new ArrayList<>(columns);
        this.feed = feed;
        this.host = host;
        this.time = timing == null || timing.expression() == null ? null : over(read, timing.expression(), feed);
        this.types = read.stream().map(c -> feed.fields().get(c).type()).toList();
        this.rowsPerRound = rowsPerRound;
        boolean isSpent = saved != null
                && (saved.failure() != null || Progress.of(saved.time()).hasEnded());
        this.source = saved != null && isSpent
                ? new SpentSource(saved.place())
                : SortedSource.ifWanted(host.open(feed, read), feed, types, time);
        this.live = source instanceof LiveSource each ? each : null;
        try {
            this.gate = new Gate(
                    feed, read, columns.size(), source.skipsBadRows(), saved != null && saved.held() != null, host);
            if (saved != null) {
                failure = saved.failure() == null ? null : saved.failure().error();
                gate.restore(saved);
                if (!saved.place().equals(Bookmark.NONE)) {
                    source.seek(saved.place());
                }
            }
            if (live != null) {
                live.start(new Signals());
            }
        } catch (RuntimeException e) {
            source.close();
            throw e;
        }
    }

    /** Rewrites {@code time} to refer to the columns in {@code read}, adding those that it needs. */
    private static Expr over(List<Integer> read, Expr time, Feed feed) {
        return time.mapRefs(column -> {
            if (!read.contains(column)) {
                read.add(column);
            }
            return new Expr.Ref(read.indexOf(column), feed.fields().get(column).type());
        });
    }

    /** Between rounds, once all that was admitted has been collected. Pieces that are only cut will be cut again. */
    public JobState.Intake save() {
        return gate.save(source.bookmark(), failure);
    }

    public Feed feed() {
        return feed;
    }

    /** Whether its rows come when they come, rather than as fast as they are taken. */
    public boolean waits() {
        return live != null || (feed.timing() != null && feed.timing().speed() > 0);
    }

    /** Whether it waits for rows, but only up to an end that is sure to come. */
    public boolean isPipe() {
        return live != null && !feed.isLive();
    }

    /** Whether a turn now would find nothing to do. */
    public boolean isResting() {
        return rests && !woken && (alarmMillis == TimeKind.NEVER || host.clockMillis() < alarmMillis);
    }

    /**
     * Before each round: how long it is since the source last had no row waiting. No row that it has can have waited
     * for longer.
     */
    public long millisBehind(long nowMillis) {
        boolean isResting = isResting() || !waits() || progress().hasEnded();
        caughtUpMillis = isResting || wasResting ? nowMillis : caughtUpMillis;
        wasResting = isResting;
        return Math.max(0, nowMillis - caughtUpMillis);
    }

    /** Whether it had nothing at its last turn. */
    public boolean hasRunDry() {
        return rests;
    }

    /**
     * Sets its alarm while the job is idle, and tells how long it will rest unless it is woken.
     *
     * @param due the next instant whose closing would make the job do something
     */
    public long restMillis(LongSupplier due) {
        if (!isResting()) {
            return 0;
        }
        long millis = Math.min(gate.millisUntil(due.getAsLong()), live == null ? TimeKind.NEVER : live.pollMillis());
        if (millis == TimeKind.NEVER) {
            return millis;
        }
        long now = host.clockMillis();
        alarmMillis = Math.min(alarmMillis, now + millis);
        return Math.max(0, alarmMillis - now);
    }

    /** Tells it the time of the streams that it is read with. */
    public void setNeighbours(long latest) {
        neighbours = latest;
    }

    /** Adds this round's tasks. Unless {@code admits}, it only reads a bounded way ahead. */
    public void schedule(boolean admits, List<Runnable> tasks) {
        if (failure != null || progress().hasEnded()) {
            return;
        }
        for (Source.Piece piece : cut) {
            if (time != null && stampers.size() == decoding.size()) {
                stampers.add(new Stamper(types, time));
            }
            decoding.add(new Decoding(piece, time == null ? null : stampers.get(decoding.size())));
        }
        cut.clear();
        if (admits) {
            tasks.add(this::takeTurn);
        }
        tasks.addAll(decoding);
    }

    /** Between rounds: hands over the rows that were admitted. */
    public void collect(Consumer<List<Parcel>> target) {
        decoded.addAll(decoding);
        decoding.clear();
        gate.collect(target);
        for (String warning = warnings.poll(); warning != null; warning = warnings.poll()) {
            host.warn(feed.name() + ": " + warning);
        }
        gate.losses.warnIfDue(rowsRead(), progress().hasEnded() || failure != null);
    }

    public Progress progress() {
        return gate.progress();
    }

    /** Why reading stopped early. Every row before the cause has been admitted. */
    public @Nullable MillraceException failure() {
        return failure;
    }

    /** The size of the rows that wait for SLACK to close their instants. */
    public long heldBytes() {
        return gate.heldBytes();
    }

    public long rowsRead() {
        return gate.rowsRead();
    }

    public long lateRows() {
        return gate.losses.late();
    }

    public long badRows() {
        return gate.losses.bad();
    }

    public double shareRead() {
        return progress().hasEnded() ? 1 : waits() ? Double.NaN : source.progress();
    }

    /** Why its time is no further, for people. */
    public String describe() {
        return live != null && gate.time != null ? gate.time.describe(live) : waits() ? "replaying" : "being read";
    }

    @Override
    public void close() {
        gate.discard();
        gate.losses.warnIfDue(rowsRead(), true);
        source.close();
    }

    private void takeTurn() {
        woken = false;
        boolean isDrained = false;
        try {
            if (live != null && gate.time != null) {
                gate.time.grow(live.partitions());
            }
            while (!decoded.isEmpty() && !gate.waitsForPace()) {
                Decoding done = decoded.remove();
                // A live source's small piece says nothing of its next one.
                int size = Math.max(done.rows().size, live == null ? 1 : 8 * Batch.ROWS);
                piecesPerRound = Math.min(MAX_PIECES, Math.max(1, rowsPerRound / size));
                gate.admit(done);
            }
            if (decoded.isEmpty()) {
                cutPieces();
            }
            isDrained = cut.isEmpty() && decoding.isEmpty() && decoded.isEmpty();
            if (exhausted && isDrained) {
                failure = cutFailure;
                if (failure == null) {
                    gate.finish();
                }
            } else if (live != null && gate.time != null) {
                gate.time.followClock(live, this::isInFlight, neighbours);
                pauseLeaders(live, gate.time);
            }
        } catch (RuntimeException e) {
            failure = asError(e);
        }
        gate.publish(exhausted && isDrained && failure == null, failure != null, isDrained);
        rests = gate.waitsForPace() || (isDrained && !exhausted && live != null);
        caughtUpMillis = rests ? host.clockMillis() : caughtUpMillis;
        boolean ticks = rests
                && (gate.millisUntil(TimeKind.NEVER) != TimeKind.NEVER
                        || (live != null && live.pollMillis() != TimeKind.NEVER));
        alarmMillis = ticks ? host.clockMillis() + Timeout.TICK_MILLIS : TimeKind.NEVER;
    }

    private void cutPieces() {
        try {
            while (!exhausted && cut.size() < piecesPerRound) {
                Source.Piece piece = source.next();
                if (piece == null) {
                    exhausted = live == null || live.hasEnded();
                    caughtUpMillis = host.clockMillis();
                    return;
                }
                cut.add(piece);
            }
        } catch (RuntimeException e) {
            cutFailure = asError(e);
            exhausted = true;
        }
    }

    private boolean isInFlight(int partition) {
        return cut.stream().anyMatch(piece -> piece.partition() == partition)
                || decoding.stream().anyMatch(each -> each.piece.partition() == partition);
    }

    private void pauseLeaders(LiveSource partitioned, StreamTime streamTime) {
        BitSet leaders = gate.rowsHeld() > MAX_HELD_ROWS ? streamTime.leaders() : new BitSet();
        if (!leaders.equals(paused)) {
            paused = leaders;
            partitioned.pause((BitSet) leaders.clone());
            woken = true;
        }
    }

    private static MillraceException asError(RuntimeException e) {
        return e instanceof MillraceException known ? known : MillraceException.internal(e);
    }

    private final class Signals implements LiveSource.Listener {
        @Override
        public void wake() {
            woken = true;
            host.wake();
        }

        @Override
        public void warn(String message) {
            warnings.add(message);
            wake();
        }
    }
}
