package io.millrace.driver;

import static java.util.Objects.requireNonNull;

import io.millrace.executor.runtime.QueryStatus;
import io.millrace.plan.Feed;
import io.millrace.plan.Field;
import io.millrace.plan.MillraceException;
import io.millrace.plan.TimeKind;
import io.millrace.plan.Type;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Where a standing query stands, as {@code SHOW QUERIES} has it.
 *
 * @param time the last instant whose result is complete; null if there is none
 * @param lag how far that is behind the latest row, or for a live source behind the clock
 */
public record QueryReport(
        RunningQuery query,
        RunningQuery.State state,
        @Nullable Long time,
        @Nullable Long lag,
        long rowsIn,
        long rowsOut,
        long late,
        long bad,
        long stateBytes,
        @Nullable String waitsFor) {
    /** The columns of {@code SHOW QUERIES}. */
    public static final List<Field> FIELDS = List.of(
            new Field("name", Type.VARCHAR),
            new Field("state", Type.VARCHAR),
            new Field("time", Type.VARCHAR),
            new Field("lag", Type.BIGINT),
            new Field("rows_in", Type.BIGINT),
            new Field("rows_out", Type.BIGINT),
            new Field("late", Type.BIGINT),
            new Field("bad", Type.BIGINT),
            new Field("state_bytes", Type.BIGINT),
            new Field("waits_for", Type.VARCHAR),
            new Field("error", Type.VARCHAR));

    /** Needs the round lock. */
    static QueryReport of(Registry.Standing standing, long nowMillis) {
        RunningQuery query = standing.query();
        QueryStatus status = standing.job().figures().status(query);
        TimeKind kind = query.layout().time();
        boolean runs = query.state() == RunningQuery.State.RUNNING;
        boolean hasTime = kind != null && Math.abs(status.time()) <= TimeKind.MAX_INSTANT;
        boolean isLive =
                kind == TimeKind.PHYSICAL && query.wiring().feeds().stream().anyMatch(Feed::isLive);
        long present = isLive ? Math.max(nowMillis, status.latest()) : status.latest();
        return new QueryReport(
                query,
                query.state(),
                hasTime ? Long.valueOf(status.time()) : null,
                hasTime && runs ? Long.valueOf(Math.max(0, present - status.time())) : null,
                status.rowsIn(),
                query.rowsOut(),
                status.lateRows(),
                status.badRows(),
                runs ? status.stateBytes() : 0,
                runs ? status.waitsFor() : null);
    }

    public String name() {
        return requireNonNull(query.name());
    }

    /** The values of {@link #FIELDS}. */
    public List<@Nullable Object> row() {
        MillraceException failure = query.failure();
        return Arrays.asList(
                name(),
                state.name().toLowerCase(Locale.ROOT),
                time == null ? null : requireNonNull(query.layout().time()).instant(time),
                lag,
                rowsIn,
                rowsOut,
                late,
                bad,
                stateBytes,
                waitsFor,
                failure == null ? null : failure.getMessage());
    }
}
