package io.millrace.driver.job;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.executor.batch.Batch;
import io.millrace.plan.PlanText;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The reference hides each equality in a CASE, so that it is computed for every pair with the other key. */
class FallibleJoinKeysTest {
    private static final String STREAMS = """
            CREATE STREAM a (t BIGINT, k INT, v INT, x VARCHAR) TIMESTAMP BY t;
            CREATE STREAM b (t BIGINT, k INT, v INT, x VARCHAR) TIMESTAMP BY t;
            """;
    private static final String QUERIES = """
            SELECT a.t, b.t FROM a [RANGE 9] JOIN b [RANGE 5] ON a.k = b.k AND {CAST(a.x AS INT) = b.v};
            SELECT a.t, b.t FROM a [RANGE 9 SLIDE 3] JOIN b [RANGE 6 SLIDE 3] ON a.k = b.k AND {a.v = CAST(b.x AS INT)};
            SELECT a.t, b.t FROM a [ROWS 9] FULL JOIN b [RANGE 7] ON a.k = b.k AND {CAST(a.x AS INT) = (b.v + b.k) % 3};
            SELECT a.t, b.t FROM a LEFT JOIN b [ROWS 12]
              ON a.k = b.k AND {CAST(a.x AS INT) IS NOT DISTINCT FROM CAST(b.x AS INT)} AND {(a.v + 1) / 2 = b.v};
            SELECT a.t, b.t FROM a [RANGE 4] LEFT JOIN b [RANGE 4] ON a.x <> 'junk' AND {CAST(a.x AS INT) = b.v};
            SELECT t FROM a [RANGE 6] WHERE NOT EXISTS (
              SELECT 1 FROM b [RANGE 6] WHERE a.k = b.k AND {COALESCE(CAST(a.x AS INT), 0) = b.v});
            SELECT a.t, b.t FROM a [RANGE 3] JOIN b [RANGE 3]
              ON a.k = b.k AND a.v * b.v > 0 AND {CAST(a.x AS INT) = CAST(b.x AS INT)};
            """;
    private static final String KEYED = STREAMS + QUERIES.replaceAll("[{}]", "");
    private static final String HIDDEN =
            STREAMS + QUERIES.replace("{", "CASE WHEN ").replace("}", " THEN TRUE END");

    /** Text that is no number comes with a key that the other stream lacks, until in some runs it gets that too. */
    @ParameterizedTest(name = "seed {0}")
    @ValueSource(ints = {0, 1, 2, 3, 4, 5})
    void anIndexChangesNeitherRowsNorFailures(int seed) {
        try (PlannedJob keyed = new PlannedJob(KEYED, true, 1 + seed % 3);
                PlannedJob hidden = new PlannedJob(HIDDEN, true, 1)) {
            Random random = new Random(seed);
            boolean meets = seed % 2 == 1;
            for (int step = 0; step < 900; step++) {
                String stream = random.nextBoolean() ? "a" : "b";
                boolean isJunk = step > 300 && random.nextInt(30) == 0;
                long key = isJunk ? (stream.equals("a") ? 7 : 8) : random.nextInt(meets && step > 700 ? 9 : 2);
                Long value = random.nextInt(8) == 0 ? null : (long) random.nextInt(3);
                String text = isJunk ? "junk" : random.nextInt(8) == 0 ? null : "" + random.nextInt(3);
                Object[] row = {step / 4L, key, value, text};
                keyed.push(stream, row);
                hidden.push(stream, row);
                if (random.nextInt(150) == 0 && step < 700) {
                    keyed.restore(keyed.plan, 1 + random.nextInt(3));
                } else if (random.nextInt(5) == 0) {
                    keyed.runUntilIdle();
                }
            }
            keyed.finish();
            hidden.finish();
            assertThat(hidden.outputs).allMatch(output -> output.rows > 0);
            assertThat(hidden.outputs.stream().anyMatch(output -> output.outcome.contains("junk")))
                    .isEqualTo(meets);
            assertThat(keyed.outputs).hasToString(hidden.outputs.toString());
            for (int query = 0; query < keyed.outputs.size(); query++) {
                assertThat(PlanText.explain(keyed.plan, query, null)).anyMatch(line -> line.contains("TRY("));
                assertThat(PlanText.explain(hidden.plan, query, null)).noneMatch(line -> line.contains("TRY("));
            }
        }
    }

    /** Comparing every pair would be ten billion comparisons for each query. */
    @Test
    void rowsThatShareTheOtherKeyAreNotAllCompared() {
        String condition = " ON a.k = b.k AND (a.v + a.k) % 1000000 = CAST(b.x AS INT);";
        String queries = Stream.of("a [RANGE 9] JOIN b [RANGE 9]", "a JOIN b", "a LEFT JOIN b [ROWS 100000]")
                .map(from -> "SELECT a.v FROM " + from + condition)
                .collect(Collectors.joining());
        try (PlannedJob run = new PlannedJob(STREAMS + queries, true, 2)) {
            for (String stream : List.of("b", "a")) {
                Batch rows = run.newBatch(stream);
                for (long row = 0; row < 100_000; row++) {
                    PlannedJob.add(rows, 1L, 0L, row, "" + 2 * row);
                }
                run.push(stream, rows);
            }
            run.finish();
            assertThat(run.outputs).extracting(output -> output.rows).containsExactly(50_000L, 50_000L, 100_000L);
        }
    }
}
