package io.millrace.driver;

import static java.util.Objects.requireNonNull;

import io.millrace.executor.batch.Batch;
import io.millrace.executor.operator.cube.Unsent;
import io.millrace.executor.snapshot.JobState;
import io.millrace.executor.view.CubeView;
import io.millrace.executor.view.RowView;
import io.millrace.executor.view.StoredView;
import io.millrace.plan.Cube;
import io.millrace.plan.Feed;
import io.millrace.plan.Field;
import io.millrace.plan.MillraceException;
import io.millrace.plan.Operation;
import io.millrace.plan.Options;
import io.millrace.plan.Plan;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * {@code CREATE OR REPLACE} of a standing query in a data directory: the new one goes on from the old one's place in
 * its sources, with what state it can use. Its methods need the round lock.
 */
final class Replacement {
    private final Scheduler scheduler;
    private final Registry registry;
    private final Listener listener;
    private final RunningQuery old;
    private final RunningJob oldJob;
    private final Wiring wiring;

    /** The rows of the materialized view that is replaced, if it is one. */
    private final @Nullable Table oldRows;

    private boolean continuesOutput;

    /** What the old query's operators held, and no new one has taken over. */
    private @Nullable JobState leftOver;

    Replacement(
            Scheduler scheduler,
            Registry registry,
            Listener listener,
            Registry.Standing old,
            Wiring wiring,
            @Nullable Table oldRows) {
        this.scheduler = scheduler;
        this.registry = registry;
        this.listener = listener;
        this.old = old.query();
        this.oldJob = old.job();
        this.wiring = wiring;
        this.oldRows = oldRows;
    }

    /** Whether a query's successor gives again the rows that it gave, for want of a place to go on from. */
    static boolean rereads(RunningQuery query) {
        boolean hasPlace = query.state() == RunningQuery.State.RUNNING || query.state() == RunningQuery.State.ENDED;
        return query.wiring().time() == null
                || (!hasPlace && query.wiring().feeds().stream().anyMatch(Replacement::startsOver));
    }

    /** The state that the new job starts with; null if there is none. The old query is left as it is. */
    @Nullable
    JobState takeOver(Plan plan) {
        scheduler.drain();
        refuseToLoseHistory();
        JobState state = old.state() == RunningQuery.State.RUNNING ? inherit(plan) : afterEnd(plan);
        if (oldRows != null) {
            Table rows = requireNonNull(
                    registry.table(requireNonNull(wiring.target()).name()));
            if (oldRows.stored() instanceof CubeView cube) {
                keepHistory(cube, rows, plan);
            } else if (continuesOutput || !(wiring.ownsTable() || old.wiring().ownsTable() || rereads(old))) {
                keepRows(oldRows, rows);
            }
        }
        return state;
    }

    /** Whether a table that is kept equal to a relation already is. */
    boolean keepsTable() {
        return continuesOutput;
    }

    /** A target's readers and other writers must not see the moment at which neither query writes it. */
    void dropOld() {
        if (oldRows == null) {
            old.cancel();
            oldJob.applyCancellations();
        } else {
            registry.drop(old);
        }
    }

    /** A view that starts over can be computed again only from sources that are sure to be whole. */
    private void refuseToLoseHistory() {
        StoredView rows = oldRows == null ? null : oldRows.stored();
        boolean isHistory =
                rows != null && (rows instanceof CubeView || !old.wiring().ownsTable()) && !rows.isEmpty();
        for (Feed feed : old.wiring().feeds()) {
            if (isHistory && rereads(old) && (feed.isLive() || isFleeting(feed))) {
                throw Failures.invalid(
                        old.name() + " has failed, and so has lost its place in " + feed.name()
                                + ", which may no longer hold all its rows",
                        wiring.position(),
                        "give the new view another name, or DROP this one and its rows");
            }
        }
    }

    private @Nullable JobState inherit(Plan plan) {
        JobState state = requireNonNull(oldJob.snapshot());
        int index = oldJob.queries().indexOf(old);
        JobState.Fault fault = requireNonNull(state.queries().get(index)).failure();
        if (fault != null) {
            throw Failures.invalid(
                    old.name() + " cannot be replaced, because it is about to fail: "
                            + fault.problem().message(),
                    wiring.position(),
                    "DROP it first");
        }
        if (rereads(old)) {
            return null;
        }
        Inheritance inheritance = new Inheritance(oldJob.plan(), index, state, plan, hasSameTarget(), this::warn);
        continuesOutput = inheritance.continuesOutput();
        leftOver = inheritance.leftOver();
        return inheritance.state();
    }

    /** A table that is kept equal to a relation starts empty, so its files are read again rather than not at all. */
    private @Nullable JobState afterEnd(Plan plan) {
        Predicate<Feed> hasEnded = feed -> old.state() == RunningQuery.State.ENDED
                && isReadStream(feed)
                && old.wiring().readsFeed(feed.name());
        boolean startsEmpty = (wiring.ownsTable() && !(oldRows != null && oldRows.stored() instanceof CubeView))
                || (wiring.export() != null && wiring.changes());
        if (rereads(old) || startsEmpty || wiring.feeds().stream().noneMatch(hasEnded)) {
            return null;
        }
        listener.warn(new Warning(
                old.name() + " had read its files to their end, and its replacement goes on from there",
                wiring.position(),
                "to read them again, DROP it first"));
        return Inheritance.afterEnd(plan, hasEnded);
    }

    private void keepHistory(CubeView from, Table to, Plan plan) {
        Cube cube = storedCube(plan, plan.queries().get(0));
        if (cube == null) {
            throw Failures.invalid(
                    to.name() + " is a stored cube, whose history only SELECT * FROM DIMENSIONS(...) can keep",
                    wiring.position(),
                    "put a view over it, or DROP it first");
        }
        if (!rereads(old)) {
            Plan.Query query = oldJob.plan().queries().get(oldJob.queries().indexOf(old));
            Batch unsent = Unsent.of(oldJob.plan(), query.input().node(), leftOver);
            try {
                requireNonNull(registry.viewStore()).adopt(to, from.successor(to.fields(), cube, unsent));
            } catch (MillraceException e) {
                throw e.at(wiring.position());
            }
        }
    }

    private static @Nullable Cube storedCube(Plan plan, Plan.Query query) {
        return plan.nodes().get(query.input().node()).operation() instanceof Operation.CubeCells cells && cells.stored()
                ? cells.cube()
                : null;
    }

    private void keepRows(Table from, Table to) {
        if (to.stored() instanceof CubeView) {
            throw Failures.invalid(
                    "a stored cube cannot take over the rows of " + from.name(), wiring.position(), "DROP it first");
        }
        List<Integer> sources = IntStream.range(0, to.fields().size())
                .mapToObj(c -> continuesOutput ? c : sourceOf(to.fields().get(c), from))
                .toList();
        RowView rows = (RowView) requireNonNull(from.stored());
        requireNonNull(registry.viewStore()).adopt(to, rows.reshaped(to.fields(), sources));
    }

    private int sourceOf(Field field, Table from) {
        for (int c = 0; c < from.fields().size(); c++) {
            Field was = from.fields().get(c);
            if (was.name().equalsIgnoreCase(field.name())) {
                if (!was.type().equals(field.type())
                        && !requireNonNull(from.stored()).isEmpty()) {
                    throw Failures.invalid(
                            from.name() + " has rows whose " + was.name() + " is a " + was.type() + ", not a "
                                    + field.type(),
                            wiring.position(),
                            "give the column another name, or DROP the view and its rows");
                }
                return was.type().equals(field.type()) ? c : -1;
            }
        }
        return -1;
    }

    private boolean hasSameTarget() {
        Wiring was = old.wiring();
        if (wiring.export() != null) {
            return wiring.export().isSameAs(was.export());
        }
        if (wiring.file() != null) {
            return was.file() != null
                    && wiring.file().isSameAs(was.file())
                    && !wiring.file().overwrites();
        }
        return wiring.target() == null
                ? !was.hasTarget()
                : was.target() != null
                        && was.target().name().equalsIgnoreCase(wiring.target().name());
    }

    private void warn(String message) {
        listener.warn(new Warning(old.name() + " is replaced, and " + message, wiring.position(), null));
    }

    private static boolean isReadStream(Feed feed) {
        return feed.isStream() && !feed.isPushed();
    }

    private static boolean startsOver(Feed feed) {
        return isReadStream(feed) && !isFleeting(feed);
    }

    private static boolean isFleeting(Feed feed) {
        Options options = feed.options();
        return options != null && options.isFleeting();
    }
}
