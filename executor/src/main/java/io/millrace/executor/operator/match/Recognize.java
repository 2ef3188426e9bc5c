package io.millrace.executor.operator.match;

import io.millrace.executor.batch.Batch;
import io.millrace.executor.batch.Column;
import io.millrace.executor.batch.Columns;
import io.millrace.executor.batch.Selection;
import io.millrace.executor.operator.InstantFailure;
import io.millrace.executor.operator.Operator;
import io.millrace.executor.operator.Output;
import io.millrace.executor.operator.Saved;
import io.millrace.executor.state.KeyTable;
import io.millrace.executor.state.RowQueue;
import io.millrace.executor.state.Slots;
import io.millrace.plan.MillraceException;
import io.millrace.plan.Operation;
import io.millrace.plan.Recognition;
import io.millrace.plan.TimeKind;
import io.millrace.plan.Type;
import java.util.List;
import java.util.stream.Stream;

/**
 * MATCH_RECOGNIZE over its first input; the second has a row at the end of input. It keeps each partition's list of
 * partial matches, and frees a partition whose list is empty, unless its matches are numbered.
 */
public final class Recognize implements Operator {
    private static final int LEAST_SWEPT = 4096;

    private final Recognition recognition;
    private final Selection partition;
    private final Automaton automaton;
    private final Partials partials;
    private final Matcher matcher;
    private final MatchWriter writer;
    private final KeyTable keys;
    private final Column lists;
    private final Column matchCounts;

    /**
     * For each attempt, its key at the instant at which WITHIN runs out. The attempt or the key may be gone by then.
     */
    private final RowQueue deadlines = new RowQueue(new Batch(List.of(Type.BIGINT), false, false));

    /** With so many deadlines, those of attempts that are gone are dropped. */
    private int sweepAt = LEAST_SWEPT;

    public Recognize(Operation.Recognize operation, List<Type> input, Output out) {
        this.recognition = operation.recognition();
        this.partition = new Selection(Selection.range(0, recognition.keyCount()));
        this.automaton = new Automaton(recognition.pattern());
        this.partials = new Partials(recognition, input, operation.nullOnError());
        this.matcher = new Matcher(recognition, automaton, partials);
        this.writer = new MatchWriter(recognition, partials, out);
        this.keys = new KeyTable(input.subList(0, recognition.keyCount()));
        this.lists = keys.slots().attachNumber();
        this.matchCounts = keys.slots().attachNumber();
    }

    /** The last instant of an attempt that starts at {@code instant}. */
    @Override
    public long lastOfRun(long instant) {
        return recognition.within() == TimeKind.NEVER ? TimeKind.NEVER : instant + recognition.within() - 1;
    }

    @Override
    public void accept(int input, Batch rows, int from, int to) {
        if (input == 1) {
            for (int key : keys.slotsInUse()) {
                endAttempts(key, TimeKind.NEVER, rows.instants[from]);
            }
            return;
        }
        int[] found = keys.insert(partition.of(rows.columns), from, to);
        matcher.read(rows.columns, to);
        for (int row = from; row < to; row++) {
            try {
                step(found[row - from], rows, row, to);
            } catch (MillraceException error) {
                throw new InstantFailure(rows.instants[row], error);
            }
        }
        for (int i = 0; i < to - from; i++) {
            freeIfIdle(found[i]);
        }
        if (deadlines.size() >= sweepAt) {
            sweepDeadlines();
        }
    }

    private void sweepDeadlines() {
        Batch rows = deadlines.rows();
        long[] owners = rows.columns[0].words;
        int kept = deadlines.head();
        for (int row = kept; row < rows.size; row++) {
            if (hasDeadline((int) owners[row], rows.instants[row])) {
                owners[kept] = owners[row];
                rows.instants[kept++] = rows.instants[row];
            }
        }
        rows.size = kept;
        sweepAt = Math.max(LEAST_SWEPT, 2 * deadlines.size());
    }

    private boolean hasDeadline(int key, long deadline) {
        int partial = (int) lists.words[key];
        while (partial != Slots.NONE && lastOfRun(partials.firstInstant.words[partial]) < deadline) {
            partial = partials.next(partial);
        }
        return partial != Slots.NONE && lastOfRun(partials.firstInstant.words[partial]) == deadline;
    }

    private void step(int key, Batch rows, int row, int to) {
        long instant = rows.instants[row];
        lists.words[key] = matcher.step((int) lists.words[key], row, instant);
        if (matcher.began()) {
            setDeadline(key, instant);
        }
        if (emitDecided(key, instant) && recognition.allRows()) {
            matcher.read(rows.columns, to);
        }
    }

    private void setDeadline(int key, long firstInstant) {
        if (recognition.within() != TimeKind.NEVER) {
            deadlines.reserve(1);
            int row = deadlines.rows().add(lastOfRun(firstInstant), 1);
            deadlines.rows().columns[0].words[row] = key;
        }
    }

    @Override
    public long nextDue() {
        return deadlines.isEmpty() ? TimeKind.NEVER : deadlines.rows().instants[deadlines.head()];
    }

    @Override
    public void close(long instant, long quietUntil) {
        for (; nextDue() <= instant; deadlines.dropBefore(deadlines.head() + 1)) {
            endAttempts((int) deadlines.rows().columns[0].words[deadlines.head()], instant, instant);
        }
    }

    /** Ends the attempts whose deadline is no later than {@code deadline}. They lead the list. */
    private void endAttempts(int key, long deadline, long instant) {
        int partial = (int) lists.words[key];
        while (partial != Slots.NONE && lastOfRun(partials.firstInstant.words[partial]) <= deadline) {
            if (automaton.accepts(partials.state(partial))) {
                partials.state.words[partial] = Automaton.COMPLETE;
            } else {
                lists.words[key] = partials.free(partial);
            }
            emitDecided(key, instant);
            partial = (int) lists.words[key];
        }
        freeIfIdle(key);
    }

    /** Emits the complete matches that lead a list, drops the attempts that they skip, and tells if there were any. */
    private boolean emitDecided(int key, long instant) {
        boolean emitted = false;
        int first = (int) lists.words[key];
        while (first != Slots.NONE && automaton.isComplete(partials.state(first))) {
            long resumption = resumption(first);
            long number = ++matchCounts.words[key];
            if (recognition.allRows()) {
                writer.writeAllRows(first, number, instant);
            } else {
                writer.writeOneRow(first, number, instant, keys.keys(), key);
            }
            while (first != Slots.NONE && partials.start.words[first] < resumption) {
                first = partials.free(first);
            }
            lists.words[key] = first;
            emitted = true;
        }
        return emitted;
    }

    /** The number of the row at which the search goes on after a match. */
    private long resumption(int match) {
        long start = partials.start.words[match];
        if (partials.isEmpty(match) || recognition.skip() instanceof Recognition.Skip.ToNextRow) {
            return start + 1;
        }
        if (!(recognition.skip() instanceof Recognition.Skip.ToVariable skip)) {
            return partials.end.words[match] + 1;
        }
        Column row = partials.registers.value(skip.register(), match);
        if (row.isNull(match) || row.words[match] == start) {
            throw new MillraceException(
                    MillraceException.Kind.DATA,
                    row.isNull(match)
                            ? "AFTER MATCH SKIP names a variable that has no row in the match"
                            : "AFTER MATCH SKIP leads back to the first row of the match",
                    skip.position(),
                    "skip TO NEXT ROW, or to a variable that every match has after its first row");
        }
        return row.words[match];
    }

    private void freeIfIdle(int key) {
        if (lists.words[key] == Slots.NONE
                && keys.contains(key)
                && !(recognition.numbered() && matchCounts.words[key] > 0)) {
            keys.remove(key);
        }
    }

    @Override
    public List<Saved> save() {
        Batch counts = Batch.copyOf(Columns.concat(keys.keys(), matchCounts), null, keys.slotsInUse());
        SavedLists saved = new SavedLists(keys, lists, partials);
        return Stream.of(counts, saved.saveHistories(), saved.savePartials())
                .map(rows -> Saved.keyed(rows, Selection.range(0, recognition.keyCount())))
                .toList();
    }

    @Override
    public void restore(List<Batch> tables, long frontier) {
        keys.load(tables.get(0), new Column[] {matchCounts});
        new SavedLists(keys, lists, partials).restore(tables.get(1), tables.get(2), (key, partial) -> {
            matcher.numberAfter(Math.max(partials.start.words[partial], partials.end.words[partial]));
            setDeadline(key, partials.firstInstant.words[partial]);
        });
    }

    @Override
    public long stateBytes() {
        return keys.bytes() + partials.bytes() + deadlines.bytes();
    }

    @Override
    public long nulledFailures() {
        return partials.registers.nulledFailures();
    }
}
