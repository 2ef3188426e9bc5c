package io.millrace.planner.physical;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.plan.Plan;
import io.millrace.plan.PlanText;
import io.millrace.planner.Planning;
import io.millrace.planner.PreparedQuery;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each fusion rule and strategy where it applies, and next to that where it must not. */
class PhysicalPlanTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SELECT k, SUM(v + 1) FROM s [RANGE 6 SLIDE 2] WHERE v > 0 GROUP BY k               | as reports        | Window [
            SELECT k, SUM(v + 1) FROM s [RANGE 1 SLIDE 2] GROUP BY k                           | Window [          | Slice
            SELECT k, SUM(v) FROM s [RANGE 6] GROUP BY k                                       | as changes        | Slice (
            SELECT k, MEDIAN(v) FROM s [RANGE 6 SLIDE 2] GROUP BY k                            | Report            | Slice
            SELECT k, SUM(v) FROM s [ROWS 6] GROUP BY k                                        | Window [ROWS 6]   | Slice
            ISTREAM (SELECT k, SUM(v) * 2e0 FROM s [RANGE 6 SLIDE 2] GROUP BY k)               | as changes        | Window [
            SELECT WINDOW_END, k, SUM(v) FROM s [RANGE 6 SLIDE 2] GROUP BY k                   | as reports        | Bounds
            SELECT WINDOW_END, SUM(v) FROM s [RANGE 6 SLIDE 2]                                 | Bounds            | as reports
            SELECT k, SUM(v) AS n FROM s [RANGE 6 SLIDE 2] GROUP BY k ORDER BY n LIMIT 3       | the best rows     | Rank
            SELECT k, v FROM s [ROWS 6] ORDER BY v LIMIT 3                                     | Rank              | the best rows
            SELECT k, v FROM s [RANGE 6] QUALIFY RANK() OVER (PARTITION BY k ORDER BY v) = 1   | Rank              | the best rows
            SELECT k, j, SUM(v) FROM (SELECT k, t % 2 AS j, v FROM s) [RANGE 2 SLIDE 2] GROUP BY ROLLUP (k), j | as reports | Report
            SELECT v FROM s [RANGE 2] UNION ALL SELECT w FROM r [RANGE 3]                      | Window [RANGE 3]  | Report
            RSTREAM (SELECT v FROM s [NOW])                                                    | Scan s (v)        | Report
            RSTREAM (SELECT v FROM s [RANGE 2])                                                | Report            | Net
            SELECT v, m FROM s JOIN (SELECT k, MAX(w) AS m FROM r [RANGE 9] GROUP BY k) a USING (k) | looked up by each row | LookUp
            SELECT v, m FROM s JOIN (SELECT k, MAX(w) AS m FROM r [RANGE 9] GROUP BY k) a ON v < m  | LookUp   | looked up
            SELECT v, name FROM s JOIN names USING (k)                                         | to every worker   | Exchange by
            SELECT v, name FROM s [RANGE 5] JOIN names USING (k)                               | Join INNER        | LookUp
            SELECT v, f FROM s [RANGE 5] JOIN (SELECT 'a' AS k, 1 AS f) c USING (k)            | LookUp            | Join
            SELECT ISTREAM(a.t, b.t) FROM s [RANGE 5] a JOIN r [RANGE 5] b USING (k)           | insertions only   | Net
            SELECT ISTREAM(a.t, b.w) FROM s [RANGE 5] a JOIN r [RANGE 5] b USING (k)           | Net insertions    | insertions only
            SELECT v, w FROM s [RANGE 5] a LEFT JOIN r [RANGE 5] b USING (k)                   | Join LEFT         | WindowJoin
            SELECT v, w FROM s a JOIN r b ON b.t BETWEEN a.t - 1 AND a.t + 4                   | [RANGE 5] [RANGE 2] | UNBOUNDED
            SELECT v, w FROM s a JOIN r b ON ABS(a._time - b._time) <= 4                       | [RANGE 5] [RANGE 5] | UNBOUNDED
            SELECT v, w FROM s a JOIN r b ON b.w BETWEEN a.v AND a.v + 4                       | UNBOUNDED         | [RANGE 5]
            SELECT v, w FROM s a LEFT JOIN r b ON b.t BETWEEN a.t AND a.t + 4                  | can still match   | WindowJoin
            SELECT v, w FROM s [RANGE 5] a JOIN r [RANGE 5] b ON a.v = b.w + 1                 | Exchange by v     | Window [
            SELECT k, SUM(v) FROM s GROUP BY k                                                 | UNBOUNDED         | Window [
            """)
    void thePlanHasOneThingAndNotAnother(String query, String present, String absent) {
        assertThat(explain(true, query)).contains(present).doesNotContain(absent);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "b.at - a.at BETWEEN -INTERVAL '5' MINUTE AND 5 * INTERVAL '1' MINUTE",
                "b.at BETWEEN TIMESTAMPADD(MINUTE, -5, a.at) AND TIMESTAMPADD(MINUTE, 5, a.at)"
            })
    void aComputedConstantLengthBoundsAJoin(String condition) {
        assertThat(explain(
                        true,
                        "CREATE STREAM timed (at TIMESTAMP) TIMESTAMP BY at; SELECT 1 FROM timed a JOIN timed b ON "
                                + condition))
                .contains("[RANGE 300001 MILLISECONDS] [RANGE 300001 MILLISECONDS]");
    }

    @Test
    void aGuardLeavesASubqueryItsBound() {
        assertThat(explain(true, """
                SELECT v FROM s a WHERE k = 'z'
                  OR EXISTS (SELECT 1 FROM r b WHERE b.w = CAST(a.k AS INT) AND b.t BETWEEN a.t - 5 AND a.t)""")).contains("CASE", "can still match");
    }

    @Test
    void aGuardedSubqueryIsJoinedOnce() {
        assertThat(explain(true, """
                SELECT CASE WHEN v > 0 THEN CASE (SELECT MAX(name) FROM names WHERE k = CAST(v * v AS VARCHAR))
                  WHEN 'a' THEN 1 WHEN 'b' THEN 2 END END FROM s""")).containsOnlyOnce("LookUp");
    }

    @Test
    void aSlidingTopKIsSlicedAndRankedOnEachWorkerBeforeRowsMove() {
        assertThat(explain(true, "SELECT k, COUNT(*) AS n FROM s [RANGE 6 SLIDE 2] GROUP BY k ORDER BY n DESC LIMIT 3"))
                .containsSubsequence(
                        "Sort", "to one worker", "Sort", "SlicedAggregate", "Exchange by k", "Slice", "Scan s (k)");
    }

    @Test
    void onlyEachInstantsBestRowsEnterARankedWindow() {
        assertThat(explain(true, "SELECT k, v FROM s [RANGE 6] ORDER BY v LIMIT 3"))
                .containsSubsequence("Rank", "Window [RANGE 6]", "the best rows", "Scan");
    }

    @Test
    void aDivisionByAConstantMovesBelowALookUpUnlessItCanOverflow() {
        String query = "SELECT v, name FROM s LEFT JOIN names USING (k) WHERE v / %d > 1";
        assertThat(explain(true, query.formatted(10))).containsSubsequence("LookUp", "WHERE");
        assertThat(explain(true, query.formatted(-1))).containsSubsequence("WHERE", "LookUp");
    }

    @Test
    void rowsThatAreAlreadySpreadByTheKeyDoNotMoveAgain() {
        assertThat(explain(true, "SELECT k, SUM(v) FROM s [PARTITION BY k ROWS 3] GROUP BY k"))
                .containsOnlyOnce("Exchange by");
        assertThat(explain(true, "SELECT v, COUNT(*) FROM s [PARTITION BY k ROWS 3] GROUP BY v"))
                .contains("Exchange by k", "Exchange by v");
    }

    @Test
    void changesAreNettedBeforeAnExpressionOnlyIfThatCanFail() {
        String join = " FROM s [RANGE 5] a LEFT JOIN r [RANGE 5] b USING (k))";
        assertThat(explain(true, "RSTREAM (SELECT v + w" + join)).contains("Net");
        assertThat(explain(true, "RSTREAM (SELECT v < w" + join)).doesNotContain("Net");
    }

    @Test
    void queriesShareASourceAndEqualSubplans() {
        String average = "SELECT k, AVG(v) AS mean FROM s [RANGE 6 SLIDE 2] GROUP BY k";
        Plan plan = plan(true, average, average + " HAVING AVG(v) > 1", "SELECT t FROM s");
        assertThat(plan.nodes())
                .extracting(node -> node.operation().getClass().getSimpleName())
                .containsOnlyOnce("Scan", "Slice", "SlicedAggregate");
    }

    @Test
    void withoutRulesNothingIsFused() {
        assertThat(explain(false, "SELECT k, SUM(v) FROM s [RANGE 6 SLIDE 2] GROUP BY k"))
                .containsSubsequence("Report", "Aggregate", "Window [RANGE 6 SLIDE 2]")
                .doesNotContain("Slice");
    }

    private static String explain(boolean rules, String query) {
        return String.join("\n", PlanText.explain(plan(rules, query), 0, null));
    }

    private static Plan plan(boolean rules, String... queries) {
        Planning planning = new Planning(rules);
        List<PreparedQuery> prepared =
                Stream.of(queries).map(query -> planning.run(query).last()).toList();
        return planning.planner().plan(prepared);
    }
}
