package io.millrace.executor.runtime;

import io.millrace.executor.snapshot.JobState;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What the head knows as it sends some rows, and what the hosts on the way to the tail add to that.
 *
 * @param run differs whenever the head has started again, since numbers then begin anew
 * @param number how many turns the head's readers have had, up to its end
 * @param goals by query
 * @param figures by name; where paths meet, the largest stands
 */
public record Round(
        String run,
        long number,
        List<Goal> goals,
        List<JobState.Fault> faults,
        List<String> warnings,
        Map<String, Long> figures) {
    public static final String ROWS_READ = "read";
    public static final String LATE_ROWS = "late";
    public static final String BAD_ROWS = "bad";
    public static final String PER_MILLE_READ = "progress";

    /** Present if a task holds too many rows for an input that is behind. */
    static final String CROWDED = "crowded";

    /** Before the id of a SESSION window: where its input ends, and when its last session closes. */
    static final String END_OF = "end ";

    static final String CLOSE_OF = "close ";

    /** Before a host and a copy: how many failures gave NULL there. */
    static final String NULLED_IN = "nulled ";

    /**
     * How far a query may run.
     *
     * @param isEnd whether the horizon is the end of its input
     * @param isReading whether one of its sources is still being read
     * @param isOver whether the head has heard that it has ended or failed
     */
    public record Goal(long horizon, boolean isEnd, boolean isReading, boolean isOver) {}

    /**
     * What the tail tells the head.
     *
     * @param lead how many turns further the head may read
     * @param over the indexes of the queries that have ended or failed
     * @param figures only those that the head acts on
     */
    public record Answer(String run, long number, int lead, List<Integer> over, Map<String, Long> figures) {
        /**
         * The most turns of one round, which costs every host a message on each channel. The tail must answer again
         * after so many.
         */
        public int stride() {
            return Math.max(1, lead / 4);
        }

        public boolean saysSameAs(Answer other) {
            return run.equals(other.run) && over.equals(other.over) && figures.equals(other.figures);
        }
    }

    public long figure(String name) {
        return figures.getOrDefault(name, 0L);
    }

    public long nulledFailures() {
        return figures.keySet().stream()
                .filter(name -> name.startsWith(NULLED_IN))
                .mapToLong(this::figure)
                .sum();
    }

    Answer answer(int lead, List<Integer> over) {
        Map<String, Long> wanted = new HashMap<>(figures);
        wanted.keySet().removeIf(name -> !name.equals(CROWDED) && !name.startsWith(CLOSE_OF));
        return new Answer(run, number, lead, over, wanted);
    }
}
