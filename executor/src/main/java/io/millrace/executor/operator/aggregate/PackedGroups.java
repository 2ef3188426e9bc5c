package io.millrace.executor.operator.aggregate;

import io.millrace.executor.batch.Batch;
import io.millrace.executor.batch.Column;
import io.millrace.executor.batch.Columns;
import io.millrace.executor.operator.Saved;
import io.millrace.executor.state.KeyTable;
import io.millrace.plan.Grouping;
import io.millrace.plan.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Folds appended rows into groups. A group spread over thirty columns costs each row thirty passes, and as many cache
 * misses. So while groups get several rows each, a group also has one run of words: its key, its count of rows, and the
 * sums and extremes of plain columns. Generated loops update those, and {@link #unpack} adds them to the columns. Other
 * accumulators work on their columns as usual.
 */
public final class PackedGroups {
    /** So many groups stay in the nearest cache from one pass to the next. */
    private static final int RUN = 128;

    /**
     * These keep the generated methods small. With more keys the table compares them all, and further state is not
     * packed.
     */
    private static final int MAX_KEYS = 16;

    private static final int MAX_STATE_COLUMNS = 512;

    /** Packing pays from about this many rows for each group, once so many more have come as to be worth compiling. */
    private static final int ROWS_FOR_A_GROUP = 4;

    private static final int ROWS_TO_COMPILE = 1 << 16;

    static final int NULL_KEYS = 0;
    static final int COUNT = 1;
    static final int FIRST_KEY = 2;

    public final KeyTable table;

    /** Complete only after {@link #unpack}. */
    public final Column[] state;

    private final Layout layout;
    private final List<Layout.Part> counts = new ArrayList<>();
    private final List<PackedValue> values = new ArrayList<>();
    private final List<Layout.Part> others = new ArrayList<>();
    private final int firstValue;
    private final int stride;
    private final long[] empty;
    private final int[] groups = new int[RUN];

    private final long[] wrong = new long[RUN];
    private final List<Type> packedKeys;
    private final PackedLoops.Spill spill;

    private @Nullable PackedLoops loops;
    private long[] packed;

    /** The rows so far, less those that their groups need to be worth packing. Earlier slices count for ever less. */
    private long surplus;

    /** The groups below this have their words. */
    private int limit = 1;

    /** @param grouping its aggregates, all mergeable; its keys are not used */
    public PackedGroups(List<Type> keyTypes, Grouping grouping) {
        this.layout = new Layout(grouping, false);
        this.table = new KeyTable(keyTypes);
        this.state = table.slots().attach(layout.stateTypes());
        layout.parts().forEach(part -> assign(part, grouping.input()));
        this.packedKeys = keyTypes.size() <= MAX_KEYS ? keyTypes : List.of();
        this.firstValue = FIRST_KEY
                + packedKeys.stream().mapToInt(type -> type.isWide() ? 2 : 1).sum();
        int next = firstValue;
        for (PackedValue value : values) {
            next = value.place(next);
        }
        this.stride = next;
        this.empty = new long[stride];
        values.forEach(value -> value.empty(empty));
        this.packed = new long[stride];
        // No key is that of the slot that stands for none.
        packed[NULL_KEYS] = -1;

        this.spill = (value, group, word) -> values.get(value).spill(state, group, word);
    }

    private void assign(Layout.Part part, List<Type> input) {
        Accumulator accumulator = part.accumulator();
        if (part.at() >= MAX_STATE_COLUMNS) {
            others.add(part);
        } else if (accumulator instanceof Count) {
            counts.add(part);
        } else if (accumulator instanceof IntegerSum sum && sum.part() == IntegerSum.Part.WHOLE) {
            value(sum.argument(), input).sum = part.at();
        } else if (accumulator instanceof DoubleSum sum
                && sum.term() == DoubleSum.Term.X
                && sum.arguments().size() == 1
                && value(sum.x(), input).sum == PackedValue.ABSENT) {
            value(sum.x(), input).sum = part.at();
        } else if (accumulator instanceof Extreme extreme
                && extreme.arguments().size() == 1
                && !extreme.types().get(0).isWide()) {
            PackedValue value = value(extreme.arguments().get(0), input);
            value.most = extreme.greatest() ? part.at() : value.most;
            value.least = extreme.greatest() ? value.least : part.at();
        } else {
            others.add(part);
        }
    }

    private PackedValue value(int argument, List<Type> input) {
        for (PackedValue value : values) {
            if (value.argument == argument) {
                return value;
            }
        }
        values.add(new PackedValue(argument, input.get(argument)));
        return values.get(values.size() - 1);
    }

    /** Adds unweighted rows, each to the group of its key. */
    public void add(Column[] key, Batch rows, int from, int to) {
        int before = table.size();
        if (surplus < ROWS_TO_COMPILE || layout.isSampled()) {
            layout.add(state, table.insert(key, from, to), rows, from, to);
        } else {
            loops = loops == null ? PackedSource.compile(packedKeys, values, stride) : loops;
            addPacked(loops, key, rows, from, to);
        }
        surplus += to - from - (long) ROWS_FOR_A_GROUP * (table.size() - before);
    }

    private void addPacked(PackedLoops loops, Column[] key, Batch rows, int from, int to) {
        packNewGroups();
        for (int start = from; start < to; start += RUN) {
            int end = Math.min(to, start + RUN);
            find(loops, key, start, end);
            loops.add(packed, groups, rows.columns, start, end, spill);
            uncountNulls(rows, start, end);
            for (int i = 0; i < others.size(); i++) {
                others.get(i).accumulator().add(state, others.get(i).at(), groups, rows, start, end);
            }
        }
    }

    private int[] insert(Column[] key, int from, int to) {
        int[] found = table.insert(key, from, to);
        packNewGroups();
        return found;
    }

    /** Brings {@link #state} up to date. */
    public void unpack() {
        for (int first = 1; first < limit; first += RUN) {
            int end = Math.min(limit, first + RUN);
            for (int i = 0; i < values.size(); i++) {
                values.get(i).unpack(packed, stride, state, first, end);
            }
            for (int i = 0; i < counts.size(); i++) {
                long[] rows = state[counts.get(i).at()].words;
                for (int group = first; group < end; group++) {
                    rows[group] += packed[group * stride + COUNT];
                }
            }
            for (int group = first; group < end; group++) {
                packed[group * stride + COUNT] = 0;
                System.arraycopy(empty, firstValue, packed, group * stride + firstValue, stride - firstValue);
            }
        }
    }

    public void clear() {
        table.clear();
        limit = 1;
        surplus -= surplus / 16;
    }

    /** Every group's key and state. Any worker may take them up. */
    public Saved save() {
        unpack();
        return Saved.keyed(Batch.copyOf(Columns.concat(table.keys(), state), null, table.slotsInUse()), List.of());
    }

    public void restore(Batch saved) {
        Column[] keys = Arrays.copyOf(saved.columns, table.keys().length);
        Column[] partial = Arrays.copyOfRange(saved.columns, keys.length, saved.columns.length);
        saved.inRuns((rows, from, to) ->
                Layout.merge(layout.parts(), state, table.insert(keys, from, to), partial, from, to, 1));
    }

    public int bytesForEachGroup() {
        return Long.BYTES * (stride + firstValue + state.length);
    }

    public long bytes() {
        return table.bytes() + (long) Long.BYTES * packed.length;
    }

    /** Guesses each group by its hash, and checks that against the packed key. */
    private void find(PackedLoops loops, Column[] key, int from, int to) {
        boolean guesses = isComparedByWords(key);
        System.arraycopy(guesses ? table.guess(key, from, to) : insert(key, from, to), 0, groups, 0, to - from);
        if (loops.check(packed, groups, key, from, to, wrong) && guesses) {
            for (int i = 0; i < to - from; i++) {
                if (wrong[i] != 0) {
                    groups[i] = insert(key, from + i, from + i + 1)[0];
                }
            }
        }
    }

    private boolean isComparedByWords(Column[] key) {
        for (Column column : key) {
            if (column.refs != null) {
                return false;
            }
        }
        return packedKeys.size() == key.length;
    }

    /** Every count is that of all rows, less those that it skips. */
    private void uncountNulls(Batch rows, int from, int to) {
        for (int i = 0; i < counts.size(); i++) {
            List<Integer> arguments = ((Count) counts.get(i).accumulator()).arguments();
            if (Count.maySkip(arguments, rows)) {
                for (int row = from; row < to; row++) {
                    if (Count.skips(arguments, rows, row)) {
                        state[counts.get(i).at()].words[groups[row - from]]--;
                    }
                }
            }
        }
    }

    private void packNewGroups() {
        int end = table.slots().limit();
        if ((long) end * stride > packed.length) {
            packed = Arrays.copyOf(packed, Math.multiplyExact(end + end / 2, stride));
        }
        for (Column[] keys = table.keys(); limit < end; limit++) {
            int at = limit * stride;
            System.arraycopy(empty, 0, packed, at, stride);
            for (int c = 0, word = at + FIRST_KEY; c < packedKeys.size(); c++) {
                packed[at + NULL_KEYS] |= keys[c].isNull(limit) ? 1L << c : 0;
                packed[word++] = keys[c].words[limit];
                if (keys[c].wide) {
                    packed[word++] = keys[c].lows[limit];
                }
            }
        }
    }
}
