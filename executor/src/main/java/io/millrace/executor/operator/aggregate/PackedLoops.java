package io.millrace.executor.operator.aggregate;

import static java.lang.Double.doubleToRawLongBits;
import static java.lang.Double.longBitsToDouble;

import io.millrace.executor.batch.Column;
import io.millrace.executor.batch.Doubles;
import io.millrace.executor.exact.Expansion;
import io.millrace.executor.exact.Overflow;

/**
 * The loops of {@link PackedGroups} over a run of rows. {@link PackedSource} writes a subclass for each layout, in
 * which one loop does for a row what would take a pass for each word.
 */
public abstract class PackedLoops {
    /** It keeps the compiler from dropping the loads. */
    protected long fetched;

    /** Takes a value that the words of its group cannot add exactly. */
    public interface Spill {
        void add(int value, int group, long word);
    }

    /**
     * Reads every cache line of each row's group, in a loop so short that many misses overlap.
     *
     * @param wrong gets for each row the bits in which its key differs from its group's
     * @return whether any does
     */
    public abstract boolean check(long[] packed, int[] groups, Column[] key, int from, int to, long[] wrong);

    /** Counts each row in the group {@code groups[row - from]}, and adds its values. */
    public abstract void add(long[] packed, int[] groups, Column[] columns, int from, int to, Spill spill);

    /** Adds to a sum of two doubles, unless that would round. The word of a NULL reads as 0, here and for integers. */
    public static boolean addDouble(long[] packed, int at, long word) {
        double value = Doubles.decode(word);
        double oldHigh = longBitsToDouble(packed[at]);
        double oldLow = longBitsToDouble(packed[at + 1]);
        double high = oldHigh + value;
        double error = Expansion.error(oldHigh, value, high);
        double low = oldLow + error;
        if (Math.abs(value) < Overflow.HUGE && Expansion.error(oldLow, error, low) == 0) {
            packed[at] = doubleToRawLongBits(high);
            packed[at + 1] = doubleToRawLongBits(low);
            return true;
        }
        return false;
    }

    /** Adds to a sum, unless that would overflow. */
    public static boolean addInteger(long[] packed, int at, long word) {
        long old = packed[at];
        long total = old + word;
        if (((old ^ total) & (word ^ total)) >= 0) {
            packed[at] = total;
            return true;
        }
        return false;
    }

    /** Offers a word to the least and, after it, the most. */
    public static void addExtremes(long[] packed, int at, long word) {
        packed[at] = Math.min(packed[at], word);
        packed[at + 1] = Math.max(packed[at + 1], word);
    }
}
