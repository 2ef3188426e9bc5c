package io.millrace.executor.batch;

/**
 * Rows on their way to a stage, in time order and not empty.
 *
 * @param release run between rounds, once the rows have been taken, to give the batch back to its owner
 * @param firstSequence the number of the batch's first row, if writing the numbers is left to the worker that takes
 *     them
 */
public record Parcel(Batch rows, int from, int to, Runnable release, long firstSequence) {
    /** As {@code firstSequence}: the rows have their numbers, or need none. */
    public static final long NUMBERED = -1;

    public Parcel(Batch rows, int from, int to, Runnable release) {
        this(rows, from, to, release, NUMBERED);
    }

    /** All the rows of a batch that nobody will reuse. */
    public static Parcel of(Batch rows) {
        return new Parcel(rows, 0, rows.size, () -> {});
    }

    /** Writes the numbers that are owed. */
    public void number() {
        if (firstSequence != NUMBERED) {
            rows.number(from, to, firstSequence);
        }
    }
}
