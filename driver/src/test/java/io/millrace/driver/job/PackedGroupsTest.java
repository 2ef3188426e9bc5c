package io.millrace.driver.job;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.executor.batch.Batch;
import io.millrace.plan.PlanText;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Slices pack their groups only after more rows than the random queries have. The plain plan never does. */
class PackedGroupsTest {
    private static final String STREAM =
            "CREATE STREAM s (t BIGINT, k VARCHAR, j INT, v INT, big BIGINT, x DOUBLE, y DOUBLE) TIMESTAMP BY t;";
    private static final String FEW =
            "COUNT(*), COUNT(v), SUM(v), MIN(v), AVG(big), MAX(big), SUM(x), MIN(x), MAX(x), MAX(k)";
    private static final String MANY = list(8, "SUM(y + %1$d), MAX(v - %1$d)");
    private static final List<String> QUERIES = List.of(
            query("j", FEW),
            query("k, j", FEW),
            query("k || ' and more than fifteen bytes'", "SUM(x), MIN(y)"),
            query(list(17, "j + %d"), "SUM(v)"),
            query("j", MANY),
            "SELECT " + FEW + " FROM s [RANGE 200 SLIDE 100]");

    @Test
    void packedGroupsGiveWhatPlainOnesDo() {
        String script = STREAM + String.join(";", QUERIES);
        try (PlannedJob plain = new PlannedJob(script, false, 1);
                PlannedJob packed = new PlannedJob(script, true, 1)) {
            Random random = new Random(1);
            for (int epoch = 0; epoch < 14; epoch++) {
                Batch rows = plain.newBatch("s");
                for (int row = 0; row < 10_000; row++) {
                    addRow(rows, 30L * epoch + row / 1000, epoch > 9, random);
                }
                for (PlannedJob run : List.of(plain, packed)) {
                    run.push("s", rows);
                    run.runUntilIdle();
                }
                if (epoch == 12) {
                    packed.restore(packed.plan, 3);
                }
            }
            plain.finish();
            packed.finish();
            assertThat(plain.outputs).allMatch(output -> output.rows > 0 && output.outcome.equals("ended"));
            assertThat(packed.outputs).hasToString(plain.outputs.toString());
            for (int query = 0; query < QUERIES.size(); query++) {
                assertThat(PlanText.explain(packed.plan, query, null)).anyMatch(line -> line.contains(" Slice "));
            }
        }
    }

    /**
     * Sums of {@code big} overflow a word, those of {@code x} need more than two doubles, and a NULL key has the word
     * of 0.
     */
    private static void addRow(Batch rows, long time, boolean hasNulls, Random random) {
        boolean isOdd = hasNulls && random.nextInt(30) == 0;
        PlannedJob.add(
                rows,
                time,
                isOdd && random.nextBoolean() ? null : "k".repeat(random.nextInt(15)),
                isOdd && random.nextBoolean() ? null : Long.valueOf(random.nextInt(20)),
                isOdd && random.nextBoolean() ? null : Long.valueOf(1 + random.nextInt(1000)),
                random.nextLong(),
                isOdd && random.nextBoolean() ? null : Math.scalb(random.nextGaussian(), random.nextInt(200) - 100),
                random.nextInt(30_000) == 0 ? Double.POSITIVE_INFINITY : random.nextInt(100) / 4.0);
    }

    private static String query(String keys, String aggregates) {
        return "SELECT " + keys + ", " + aggregates + " FROM s [RANGE 200 SLIDE 100] GROUP BY " + keys;
    }

    private static String list(int count, String form) {
        return IntStream.rangeClosed(1, count).mapToObj(form::formatted).collect(Collectors.joining(", "));
    }
}
