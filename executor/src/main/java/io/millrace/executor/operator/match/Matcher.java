package io.millrace.executor.operator.match;

import io.millrace.executor.batch.Column;
import io.millrace.executor.state.Slots;
import io.millrace.plan.MillraceException;
import io.millrace.plan.Recognition;
import io.millrace.plan.TimeKind;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Moves a partition's list of partial matches on by one row.
 *
 * <p>The list is ordered by attempt and then by preference. One that accepts is the last of its attempt, since nothing
 * less preferred can win. Within an attempt, one with the same future as an earlier one can never win either. Under
 * PAST LAST ROW that holds across attempts too: if the earlier one matches, the later attempt is skipped.
 */
final class Matcher {
    private static final int NO_GUARD = -1;

    private final Recognition recognition;
    private final Automaton automaton;
    private final Partials partials;
    private final Registers registers;
    private final Futures futures;
    /** For each state, the column of its variable's guard. */
    private final int[] guards;

    /** For each state, the words of that column. */
    private final long[] @Nullable [] passes;

    private final boolean skipsPastLastRow;
    private final boolean expires;

    private Column[] input = {};
    private int row;
    private long number;

    // The list that is being made.
    private int head;
    private int tail;
    private int size;

    /** Attempts that start before this row will be skipped. */
    private long skippedBefore;

    /** The furthest row at which the search may resume if a match in the list grows no more. */
    private long lastResumption;

    Matcher(Recognition recognition, Automaton automaton, Partials partials) {
        this.recognition = recognition;
        this.automaton = automaton;
        this.partials = partials;
        this.registers = partials.registers;
        this.futures = new Futures(recognition, automaton, registers);
        this.guards = IntStream.range(0, automaton.size()).map(this::guardOf).toArray();
        this.passes = new long[guards.length][];
        this.skipsPastLastRow = recognition.skip() instanceof Recognition.Skip.PastLastRow;
        this.expires = recognition.within() != TimeKind.NEVER;
    }

    /** Makes sure that later rows are numbered after a restored one. */
    void numberAfter(long other) {
        number = Math.max(number, other);
    }

    /** Makes {@link #step} read the rows of these columns that come before {@code limit}. */
    void read(Column[] columns, int limit) {
        input = columns;
        registers.read(columns, limit);
        for (int state = 0; state < guards.length; state++) {
            passes[state] = guards[state] == NO_GUARD ? null : columns[guards[state]].words;
        }
    }

    /** Offers a row to each partial match of a list and to a new attempt, and returns the new list. */
    int step(int list, int index, long instant) {
        row = index;
        number++;
        head = Slots.NONE;
        tail = Slots.NONE;
        size = 0;
        skippedBefore = 0;
        lastResumption = 0;
        futures.clear();
        for (int partial = list; partial != Slots.NONE; ) {
            partial = stepAttempt(partial);
        }
        int[] entries = automaton.followers(Automaton.START);
        if (number >= skippedBefore
                && (nextFitting(entries, 0) < entries.length || automaton.accepts(Automaton.START))) {
            stepAttempt(partials.begin(number, instant));
        }
        return head;
    }

    /** Whether the last step left an attempt that began with its row. */
    boolean began() {
        return tail != Slots.NONE && partials.start.words[tail] == number;
    }

    private int guardOf(int state) {
        if (state <= Automaton.COMPLETE) {
            return NO_GUARD;
        }
        Integer guard = recognition.variables().get(automaton.variable(state)).guard();
        return guard == null ? NO_GUARD : guard;
    }

    /** Steps the partial matches of one attempt, and returns the first of the next. */
    private int stepAttempt(int first) {
        long start = partials.start.words[first];
        if (tail != Slots.NONE && !sharesFate(tail, first)) {
            futures.clear();
        }
        boolean decided = start < skippedBefore;
        int partial = first;
        while (partial != Slots.NONE && partials.start.words[partial] == start) {
            int next = partials.next(partial);
            if (decided) {
                partials.free(partial);
            } else {
                decided = advance(partial);
            }
            partial = next;
        }
        return partial;
    }

    /** Whether a later attempt is skipped whenever an earlier one takes a further row and matches, or is skipped. */
    private boolean sharesFate(int earlier, int later) {
        return skipsPastLastRow
                && partials.start.words[earlier] >= lastResumption
                && (!expires || partials.firstInstant.words[earlier] == partials.firstInstant.words[later]);
    }

    /** Replaces a partial match by its successors, and tells whether one accepts. The last takes over its slot. */
    private boolean advance(int parent) {
        int[] followers = automaton.followers(partials.state(parent));
        boolean accepts = automaton.accepts(partials.state(parent));
        for (int at = nextFitting(followers, 0); at < followers.length; ) {
            int state = followers[at];
            boolean wins = automaton.accepts(state) && !registers.hasCondition(automaton.variable(state));
            at = wins ? followers.length : nextFitting(followers, at + 1);
            if (at == followers.length && (wins || !accepts)) {
                return take(parent, state);
            }
            if (take(partials.fork(parent), state)) {
                partials.free(parent);
                return true;
            }
        }
        if (accepts) {
            complete(parent);
        } else {
            partials.free(parent);
        }
        return accepts;
    }

    /** The first of some states, from an index on, whose guard the row passes. */
    private int nextFitting(int[] states, int from) {
        for (int at = from; at < states.length; at++) {
            long[] guard = passes[states[at]];
            if (guard == null || guard[row] != 0) {
                return at;
            }
        }
        return states.length;
    }

    /** Moves a partial match to a state with the row, or frees it. Tells whether that made a match. */
    private boolean take(int partial, int state) {
        int variable = automaton.variable(state);
        registers.take(partial, variable, row, number);
        boolean fits = registers.meetsCondition(partial, variable);
        if (fits && futures.add(partial, state)) {
            partials.state.words[partial] = state;
            partials.end.words[partial] = number;
            remember(partial, variable);
            append(partial);
        } else {
            partials.free(partial);
        }
        return fits && automaton.accepts(state);
    }

    private void complete(int match) {
        if (partials.state(match) == Automaton.START) {
            remember(match, Histories.UNMATCHED);
        }
        partials.state.words[match] = Automaton.COMPLETE;
        lastResumption = Math.max(lastResumption, partials.end.words[match] + 1);
        append(match);
    }

    private void remember(int partial, int variable) {
        if (recognition.allRows()) {
            partials.history.words[partial] =
                    partials.histories.extend(partials.history(partial), variable, input, row);
        }
    }

    private void append(int partial) {
        if (++size > Recognition.MAX_PARTIAL_MATCHES) {
            throw tooMany();
        }
        if (tail == Slots.NONE) {
            head = partial;
        } else {
            partials.next.words[tail] = partial;
        }
        partials.next.words[partial] = Slots.NONE;
        tail = partial;
        // The first attempt cannot be skipped, and its match can only grow.
        if (skipsPastLastRow
                && automaton.accepts(partials.state(partial))
                && partials.start.words[partial] == partials.start.words[head]) {
            skippedBefore = partials.end.words[partial] + 1;
        }
    }

    private MillraceException tooMany() {
        return new MillraceException(
                MillraceException.Kind.LIMIT,
                "the pattern " + recognition.text() + " has more than 10,000 partial matches in one partition",
                null,
                (expires ? "shorten its WITHIN" : "bound it with WITHIN, as in PATTERN (...) WITHIN 10 MINUTES")
                        + ", or make its conditions stricter");
    }
}
