package io.millrace.driver.job;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.plan.Expr;
import io.millrace.plan.NodeStatistics;
import io.millrace.plan.PlanText;
import io.millrace.plan.Punctuation;
import io.millrace.plan.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Without rules nothing is freed, so that plan is the reference. */
class PunctuatedStateTest {
    private static final String STREAMS = """
            CREATE STREAM a (t BIGINT, k INT, v BIGINT, done BOOLEAN) TIMESTAMP BY t SLACK 2 %1$s;
            CREATE STREAM b (t BIGINT, k BIGINT, v BIGINT, done BOOLEAN) TIMESTAMP BY t %1$s;
            """;
    private static final String DECLARED = "PUNCTUATE (k) WHEN done";
    private static final String QUERIES = """
            SELECT k, COUNT(*), SUM(v), COUNT(DISTINCT v), MEDIAN(v) FROM a GROUP BY k;
            SELECT v % 2, k, MAX(v) FROM b WHERE NOT done GROUP BY v % 2, k;
            SELECT DISTINCT v, k FROM a;
            SELECT a.k, a.v, b.v FROM a JOIN b ON a.k = b.k WHERE a.v > 2;
            SELECT a.k, a.v, b.v FROM a FULL JOIN b ON a.k = b.k AND a.v < b.v;
            SELECT a.k, a.v, b.v FROM a JOIN b ON a.k = b.k AND (a.v + a.k) % 3 = b.v % 3;
            SELECT x.k, y.t FROM b AS x JOIN b AS y ON x.v = y.v AND x.k = y.k;
            SELECT k, v FROM a [RANGE UNBOUNDED] WHERE NOT EXISTS (SELECT 1 FROM b [RANGE UNBOUNDED] WHERE a.k = b.k);
            """;

    @Test
    void freeingChangesNoResult() {
        for (int seed = 0; seed < Integer.getInteger("millrace.seeds", 6); seed++) {
            String script = STREAMS.formatted(seed % 3 == 0 ? "" : DECLARED) + QUERIES;
            try (PlannedJob freeing = new PlannedJob(script, true, 1 + seed % 3);
                    PlannedJob keeping = new PlannedJob(script, false, 1)) {
                Random pauses = new Random(seed);
                new Auctions(seed, seed % 3 != 0, freeing).run(400, () -> {
                    if (pauses.nextInt(40) == 0) {
                        freeing.restore(freeing.plan, 1 + pauses.nextInt(3));
                    } else if (pauses.nextInt(5) == 0) {
                        freeing.runUntilIdle();
                    }
                });
                new Auctions(seed, seed % 3 != 0, keeping).run(400, () -> {});
                freeing.finish();
                keeping.finish();

                assertThat(keeping.outputs).allMatch(output -> output.rows > 0 && output.outcome.equals("ended"));
                assertThat(freeing.outputs).as("seed %d", seed).hasToString(keeping.outputs.toString());
            }
        }
    }

    @Test
    void stateStaysFlat() {
        for (boolean isDeclared : new boolean[] {true, false}) {
            try (PlannedJob run = new PlannedJob(STREAMS.formatted(isDeclared ? DECLARED : "") + QUERIES, true, 2)) {
                Auctions auctions = new Auctions(1, isDeclared, run);
                auctions.run(1000, run::runUntilIdle);
                long early = stateBytes(run);
                auctions.run(4000, run::runUntilIdle);

                assertThat(stateBytes(run)).isLessThan(early * 3 / 2);
                for (int query = 0; query < run.outputs.size(); query++) {
                    assertThat(String.join("\n", PlanText.explain(run.plan, query, null)))
                            .contains(isDeclared ? " until punctuated" : ", UNBOUNDED unless punctuated");
                }
            }
        }
    }

    private static long stateBytes(PlannedJob run) {
        return run.job.gauges().statistics().nodes().stream()
                .mapToLong(NodeStatistics::stateBytes)
                .sum();
    }

    /**
     * Each stream has a few open keys, and closes them in its own order: by a row, or by a statement of either kind.
     */
    private static final class Auctions {
        private final Random random;
        private final boolean closesByRow;
        private final PlannedJob run;
        private final List<List<Long>> open = List.of(new ArrayList<>(), new ArrayList<>());
        private final long[] nextKeys = new long[2];
        private long time;

        Auctions(long seed, boolean closesByRow, PlannedJob run) {
            this.random = new Random(seed);
            this.closesByRow = closesByRow;
            this.run = run;
        }

        void run(int rows, Runnable afterEach) {
            for (int row = 0; row < rows; row++) {
                time += random.nextInt(2);
                int behind = nextKeys[0] < nextKeys[1] ? 0 : 1;
                step(random.nextInt(4) == 0 ? 1 - behind : behind);
                afterEach.run();
            }
        }

        private void step(int side) {
            String stream = side == 0 ? "a" : "b";
            List<Long> keys = open.get(side);
            while (keys.size() < 4) {
                keys.add(nextKeys[side]++);
            }
            Long key = keys.get(random.nextInt(keys.size()));
            boolean isLast = random.nextInt(3) == 0;
            boolean byRow = isLast && closesByRow && random.nextInt(4) > 0;
            run.push(stream, new Object[] {time, key, (long) random.nextInt(5), byRow});
            if (isLast && !byRow) {
                boolean isRange = key.equals(keys.get(0)) && key < nextKeys[1 - side] - 4 && random.nextBoolean();
                int passing = Punctuation.Test.EQUAL | (isRange ? Punctuation.Test.BELOW : 0);
                Expr.Literal value = new Expr.Literal(key, side == 0 ? Type.INT : Type.BIGINT);
                run.job.punctuate(stream, new Punctuation(List.of(List.of(new Punctuation.Test(1, passing, value)))));
            }
            if (isLast) {
                keys.remove(key);
            }
        }
    }
}
