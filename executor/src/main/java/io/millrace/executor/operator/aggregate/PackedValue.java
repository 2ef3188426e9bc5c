package io.millrace.executor.operator.aggregate;

import static java.lang.Double.longBitsToDouble;

import io.millrace.executor.batch.Column;
import io.millrace.executor.batch.Doubles;
import io.millrace.executor.exact.ExactSums;
import io.millrace.plan.Type;

/**
 * The sum, least and most of one column of one word, as words of a {@link PackedGroups} group. What does not fit there
 * goes straight to the accumulators' columns.
 */
final class PackedValue {
    static final int ABSENT = -1;

    final int argument;

    /** The first column of each accumulator that it stands for. */
    int sum = ABSENT;

    int least = ABSENT;
    int most = ABSENT;

    final boolean isDouble;
    int sumWord;
    int leastWord;

    PackedValue(int argument, Type type) {
        this.argument = argument;
        this.isDouble = type.kind() == Type.Kind.DOUBLE;
    }

    /** Takes the words that it needs from {@code first} on, and returns the next. */
    int place(int first) {
        sumWord = first;
        leastWord = first + (sum == ABSENT ? 0 : isDouble ? 2 : 1);
        return leastWord + (hasExtremes() ? 2 : 0);
    }

    /** Sets the words of a group with no rows, where they are not 0. */
    void empty(long[] group) {
        if (hasExtremes()) {
            group[leastWord] = Long.MAX_VALUE;
            group[leastWord + 1] = Long.MIN_VALUE;
        }
    }

    /** Adds a value straight to its sum's accumulator. */
    void spill(Column[] state, int group, long word) {
        if (isDouble) {
            ExactSums.add(state[sum], state[sum + 1], group, Doubles.decode(word));
        } else {
            IntegerSum.add(state, sum, group, word);
        }
    }

    /** Adds the words of the groups {@code from} up to {@code to} to their accumulators. */
    void unpack(long[] packed, int stride, Column[] state, int from, int to) {
        for (int group = from; group < to; group++) {
            int at = group * stride;
            if (sum != ABSENT && isDouble) {
                ExactSums.add(state[sum], state[sum + 1], group, longBitsToDouble(packed[at + sumWord]));
                ExactSums.add(state[sum], state[sum + 1], group, longBitsToDouble(packed[at + sumWord + 1]));
            } else if (sum != ABSENT) {
                IntegerSum.add(state, sum, group, packed[at + sumWord]);
            }
            if (hasExtremes() && packed[at + leastWord] <= packed[at + leastWord + 1]) {
                offer(state, least, group, packed[at + leastWord], false);
                offer(state, most, group, packed[at + leastWord + 1], true);
            }
        }
    }

    boolean hasExtremes() {
        return least != ABSENT || most != ABSENT;
    }

    private static void offer(Column[] state, int at, int group, long word, boolean greatest) {
        if (at != ABSENT) {
            long best = state[at + 1].words[group];
            if (state[at].words[group] == 0 || (greatest ? word > best : word < best)) {
                state[at].words[group] = 1;
                state[at + 1].words[group] = word;
            }
        }
    }
}
