package io.millrace.connectors.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A block of rows whose values have been found but not converted. It is small enough to stay in the cache. */
final class Cells {
    private static final int TARGET_CELLS = 2048;

    final int width;
    final int capacity;
    /**
     * For each row, for each field, the start and the end of its value in {@link #bytes}. The start of a quoted value
     * is complemented. A value that is empty and not quoted is NULL.
     */
    final int[] bounds;
    /** For each row, the lines of the chunk before it. */
    final int[] lines;
    /** For each row, its start and its end in the chunk. */
    final int[] extents;
    /** For each row, the first thing that is wrong with it. */
    final @Nullable Problem[] problems;

    byte[] bytes = {};
    int rows;
    boolean anyProblem;

    /** The first thing that is worse than a bad row. Its row is rejected too. */
    @Nullable
    Unreadable fault;

    /** Why a row is bad, and the remedy. */
    record Problem(String cause, String hint) {}

    Cells(int width) {
        this.width = width;
        this.capacity = Math.max(1, TARGET_CELLS / width);
        this.bounds = new int[2 * width * capacity];
        this.lines = new int[capacity];
        this.extents = new int[2 * capacity];
        this.problems = new Problem[capacity];
    }

    static int quoted(int start) {
        return ~start;
    }

    static int start(int bound) {
        return bound < 0 ? ~bound : bound;
    }

    static String text(byte[] bytes, int[] bounds, int index) {
        int start = start(bounds[index]);
        return new String(bytes, start, bounds[index + 1] - start, UTF_8);
    }

    /** Where a cell's two bounds are. */
    int index(int row, int field) {
        return 2 * (row * width + field);
    }

    void clear() {
        if (anyProblem) {
            Arrays.fill(problems, null);
        }
        anyProblem = false;
        fault = null;
        rows = 0;
    }

    void setNulls(int row) {
        Arrays.fill(bounds, index(row, 0), index(row + 1, 0), 0);
    }

    void fail(int row, Unreadable cause) {
        fault = fault == null ? cause : fault;
        reject(row, cause);
    }

    /** The cause replaces any other, which may be its consequence. */
    void reject(int row, Unreadable cause) {
        setNulls(row);
        problems[row] = cause.asProblem();
        anyProblem = true;
    }

    void reject(int row, String cause, String hint) {
        if (problems[row] == null) {
            problems[row] = new Problem(cause, hint);
            anyProblem = true;
        }
    }
}
