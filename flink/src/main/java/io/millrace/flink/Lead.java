package io.millrace.flink;

/**
 * How many turns of its readers the head may be ahead of the tail. That bounds the rows that wait where a fast path
 * meets a slow one, and those that still come when an outlet has said that it is full.
 */
final class Lead {
    private static final int MAX_TURNS = 32;
    private static final long MAX_BYTES = 64 << 20;

    private int turns = 1;
    private long lastNumber;
    private long lastBytes;
    private long bytesForATurn;

    /**
     * Returns the lead after a round. It starts small, since the first turns give no rows.
     *
     * @param bytes all that outlets have had to keep so far
     */
    int after(long number, long bytes) {
        bytesForATurn = Math.max(bytesForATurn / 2, (bytes - lastBytes) / (number - lastNumber));
        lastNumber = number;
        lastBytes = bytes;
        turns = (int) Math.max(1, Math.min(Math.min(MAX_TURNS, turns + 1), MAX_BYTES / Math.max(1, bytesForATurn)));
        return turns;
    }
}
