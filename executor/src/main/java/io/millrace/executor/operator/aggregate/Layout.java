package io.millrace.executor.operator.aggregate;

import io.millrace.executor.batch.ArrayBuilder;
import io.millrace.executor.batch.Batch;
import io.millrace.executor.batch.Column;
import io.millrace.executor.batch.Selection;
import io.millrace.executor.state.KeyTable;
import io.millrace.plan.Aggregate;
import io.millrace.plan.Grouping;
import io.millrace.plan.MillraceException;
import io.millrace.plan.Type;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One operator's aggregates: their accumulators, where each lies in a group's state, and how they are finished. */
final class Layout {
    /** The column of the state that counts a group's rows. */
    static final int ROW_COUNT = 0;

    /** An accumulator and its first column. */
    record Part(Accumulator accumulator, int at) {}

    /** @param distinct the arguments whose distinct values it sees; empty if it sees every row */
    private record Use<T>(T what, List<Integer> distinct) {}

    private record DistinctParts(DistinctValues values, List<Part> parts) {}

    private final Grouping grouping;
    private final boolean seesRemovals;
    private final List<Type> types = new ArrayList<>();
    private final List<Part> parts = new ArrayList<>();
    private final Map<List<Integer>, DistinctParts> distinctParts = new LinkedHashMap<>();
    private final Map<Use<Accumulator>, Integer> places = new LinkedHashMap<>();
    private final Map<Use<SortedValues.Key>, SortedValues> sorted = new LinkedHashMap<>();
    private final List<GroupedValues> savedWithGroups = new ArrayList<>();
    private final List<Finisher> finishers = new ArrayList<>();
    private final DistinctParts[] distinct;
    private @Nullable Sampled sampled;
    private long nulledFailures;

    /** @param seesRemovals whether single rows are taken away, in any order */
    Layout(Grouping grouping, boolean seesRemovals) {
        this.grouping = grouping;
        this.seesRemovals = seesRemovals;
        use(new Count(List.of()));
        for (Aggregate aggregate : grouping.aggregates()) {
            finishers.add(define(aggregate));
        }
        this.distinct = distinctParts.values().toArray(DistinctParts[]::new);
    }

    private Finisher define(Aggregate aggregate) {
        return switch (aggregate.function()) {
            case COUNT -> Count.define(aggregate, this);
            case SUM, AVG -> Sums.define(aggregate, this);
            case MIN, MAX, ARG_MIN, ARG_MAX -> Extreme.define(aggregate, this);
            case VAR_POP, VAR_SAMP, STDDEV_POP, STDDEV_SAMP, COVAR_POP, COVAR_SAMP, CORR, REGR_SLOPE, REGR_INTERCEPT ->
                Moments.define(aggregate, this);
            case PERCENTILE_CONT -> Percentile.define(aggregate, this);
            case LISTAGG -> ListAgg.define(aggregate, this);
            case ARRAY_AGG -> new ArrayAgg(ListAgg.inOrder(aggregate, this), new ArrayBuilder());
            case APPROX_COUNT_DISTINCT, DISTINCT_SKETCH, APPROX_PERCENTILE, HISTOGRAM, FREQUENT ->
                Synopses.define(aggregate, this);
            case SAMPLED -> {
                sampled = new Sampled(aggregate, grouping.aggregates(), this);
                yield sampled;
            }
            case PCA -> new PrincipalComponents(aggregate, this);
            case USER -> UserClass.define(aggregate, this);
        };
    }

    Type typeOf(int inputColumn) {
        return grouping.input().get(inputColumn);
    }

    boolean seesRemovals() {
        return seesRemovals;
    }

    boolean nullsOnError() {
        return grouping.nullOnError();
    }

    void saveWithGroups(GroupedValues values) {
        savedWithGroups.add(values);
    }

    /** Adds an accumulator of every row unless there is an equal one, and returns its first column. */
    int use(Accumulator accumulator) {
        return place(new Use<>(accumulator, List.of()));
    }

    /** As {@link #use(Accumulator)}, for the rows that an aggregate sees. */
    int use(Accumulator accumulator, Aggregate aggregate) {
        return place(new Use<>(accumulator, distinctOf(aggregate)));
    }

    /** The column that counts the rows that an aggregate sees. */
    int count(Aggregate aggregate) {
        return use(new Count(aggregate.arguments()), aggregate);
    }

    SortedValues sorted(SortedValues.Key key, Aggregate aggregate) {
        return sorted.computeIfAbsent(new Use<>(key, distinctOf(aggregate)), unused -> {
            SortedValues values = new SortedValues(
                    key, key.columns().stream().map(this::typeOf).toList(), types.size());
            use(values, aggregate);
            return values;
        });
    }

    /** Fails the query or, under {@code on_error = 'null'}, counts a result that does not fit its type. */
    void overflow(Aggregate aggregate, BigDecimal value) {
        if (!grouping.nullOnError()) {
            throw new MillraceException(
                    MillraceException.Kind.DATA,
                    "overflow in " + aggregate.text() + ": " + value.toPlainString() + " does not fit "
                            + aggregate.type(),
                    null,
                    "CAST its argument to DOUBLE or a wider DECIMAL, or give the query on_error = 'null'");
        }
        nulledFailures++;
    }

    /** Fails the query or, under {@code on_error = 'null'}, counts the failure. */
    void fail(MillraceException failure) {
        if (!grouping.nullOnError()) {
            throw failure;
        }
        nulledFailures++;
    }

    long nulledFailures() {
        return nulledFailures;
    }

    /** Whether it gives rows weights of its own. */
    boolean isSampled() {
        return sampled != null;
    }

    /** See {@link Sampled#takeDispersion}. */
    double takeDispersion() {
        return sampled == null ? Double.NaN : sampled.takeDispersion();
    }

    List<Type> stateTypes() {
        return types;
    }

    /** The accumulators that see every row. */
    List<Part> parts() {
        return parts;
    }

    List<SortedValues> sortedValues() {
        return List.copyOf(sorted.values());
    }

    List<GroupedValues> groupedValues() {
        return Stream.of(
                        sorted.values().stream(),
                        Stream.of(distinct).map(DistinctParts::values),
                        savedWithGroups.stream())
                .<GroupedValues>flatMap(values -> values)
                .toList();
    }

    /** Restores the {@link #groupedValues}, each from its table, once the groups and their states are back. */
    void restoreValues(KeyTable groups, Column[] state, List<Batch> tables) {
        sortedValues().forEach(values -> values.forgetRoots(state));
        int keyWidth = groups.keys().length;
        Selection savedKey = new Selection(Selection.range(0, keyWidth));
        int table = 0;
        for (GroupedValues values : groupedValues()) {
            tables.get(table++)
                    .inRuns((saved, from, to) -> values.restore(
                            state, groups.find(savedKey.of(saved.columns), from, to), saved, keyWidth, from, to));
        }
    }

    void add(Column[] state, int[] groups, Batch rows, int from, int to) {
        add(parts, state, groups, sampled == null ? rows : sampled.weigh(rows, from, to), from, to);
        for (DistinctParts some : distinct) {
            add(some.parts, state, groups, some.values.weigh(groups, rows, from, to), from, to);
        }
    }

    private static void add(List<Part> some, Column[] state, int[] groups, Batch rows, int from, int to) {
        for (int i = 0; i < some.size(); i++) {
            some.get(i).accumulator.add(state, some.get(i).at, groups, rows, from, to);
        }
    }

    /** Merges some parts of a layout whose aggregates are all mergeable. */
    static void merge(List<Part> some, Column[] state, int[] groups, Column[] partial, int from, int to, int sign) {
        for (int i = 0; i < some.size(); i++) {
            ((Accumulator.Mergeable) some.get(i).accumulator)
                    .merge(state, some.get(i).at, groups, partial, from, to, sign);
        }
    }

    Finisher finisher(int aggregate) {
        return finishers.get(aggregate);
    }

    /** Writes the aggregates of the listed groups to the columns from {@code firstColumn} on. */
    void finish(Column[] state, int[] groups, int count, Column[] results, int firstColumn, int at) {
        for (int i = 0; i < finishers.size(); i++) {
            finishers.get(i).finish(state, groups, count, results[firstColumn + i], at);
        }
    }

    private static List<Integer> distinctOf(Aggregate aggregate) {
        return aggregate.distinct() ? aggregate.arguments() : List.of();
    }

    private int place(Use<Accumulator> use) {
        return places.computeIfAbsent(use, unused -> {
            Part part = new Part(use.what, types.size());
            types.addAll(use.what.stateTypes());
            (use.distinct.isEmpty() ? parts : partsOfDistinct(use.distinct)).add(part);
            return part.at;
        });
    }

    private List<Part> partsOfDistinct(List<Integer> arguments) {
        return distinctParts.computeIfAbsent(
                        arguments,
                        unused -> new DistinctParts(new DistinctValues(arguments, grouping.input()), new ArrayList<>()))
                .parts;
    }
}
