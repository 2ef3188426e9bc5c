package io.millrace.driver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.executor.io.Disk;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StoredCubeTest {
    private static final String STREAM = "CREATE STREAM s (t TIMESTAMP, k VARCHAR, j INT, v BIGINT) TIMESTAMP BY t;";

    @TempDir
    Path directory;

    private static String cube(String arguments) {
        return "CREATE OR REPLACE MATERIALIZED VIEW cube AS SELECT * FROM DIMENSIONS(s, " + arguments + ");";
    }

    private static String row(String time, String key, long value) {
        return "INSERT INTO s VALUES ('1970-01-01 " + time + "', '" + key + "', 0, " + value + ");";
    }

    private static String heartbeat(String time) {
        return "HEARTBEAT s AT TIMESTAMP '1970-01-01 " + time + "';";
    }

    /** The row at 01:10 is still in the operators when the cube is replaced. */
    @ParameterizedTest
    @ValueSource(strings = {"", ", refresh => 1 MINUTE", ", refresh => 1 MINUTE, time => t"})
    void aNewMeasureIsNullForThePast(String more) throws InterruptedException {
        try (StoreUser user = new StoreUser(directory)) {
            user.execute(STREAM + cube("measures => (MIN(v), SUM(v) AS total), buckets => '1h'" + more));
            user.execute(row("00:10:00", "a", 1) + row("01:10:00", "a", 2));
            List<String> before = user.select("SELECT bucket_start, total FROM cube");
            user.execute(cube("measures => (COUNT(*) AS n, SUM(v) AS renamed), buckets => '1h'" + more));
            assertThat(user.select("SELECT bucket_start, renamed FROM cube"))
                    .isEqualTo(before)
                    .containsExactly("0,1");
            assertThat(user.user.warnings).isEmpty();

            user.restart(3);
            user.execute(row("01:20:00", "a", 4) + row("02:10:00", "a", 8) + heartbeat("03:00:00"));
            assertThat(user.select("SELECT bucket_start, n, renamed FROM cube"))
                    .containsExactly("0,null,1", "3600000,1,6", "7200000,1,8");
        }
    }

    @Test
    void aCubeThatOnlyGainsAFilterCountsNoRowTwice() throws InterruptedException {
        String arguments = "measures => SUM(v), buckets => '1h', refresh => 1 MINUTE";
        try (StoreUser user = new StoreUser(directory)) {
            user.execute(STREAM + cube(arguments) + row("00:10:00", "a", 1) + row("00:20:00", "a", 2));
            user.execute(cube(arguments).replace("(s,", "((SELECT * FROM s WHERE v < 8),"));
            user.execute(row("00:30:00", "a", 4) + row("00:40:00", "a", 8) + heartbeat("01:00:00"));
            assertThat(user.select("SELECT * FROM cube")).containsExactly("1h,0,,7");
        }
    }

    @Test
    void keysAndSizesComeAndGo() throws InterruptedException {
        String rest = ", measures => (SUM(v) AS v), refresh => 1 SECOND";
        try (StoreUser user = new StoreUser(directory)) {
            user.execute(STREAM + cube("keys => k, buckets => ('1h', '1d')" + rest) + row("00:10:00", "a", 1));
            user.execute(cube("keys => (j, k), combinations => ((k), (k, j)), buckets => ('1d', 'all')" + rest));
            user.execute(row("00:20:00", "a", 2) + heartbeat("01:00:00"));
            assertThat(user.select("SELECT bucket, combination, j, k, v FROM cube"))
                    .containsExactly("1d,j,k,0,a,2", "1d,k,null,a,3", "all,j,k,0,a,2", "all,k,null,a,2");

            user.execute(cube("keys => (k, j), combinations => ((), (k, j)), buckets => ('1h', '1d')" + rest));
            assertThat(user.select("SELECT bucket, combination, k, j, v FROM cube"))
                    .containsExactly("1d,k,j,a,0,2");
        }
    }

    @Test
    void whatHasLeftDoesNotComeBack() throws InterruptedException {
        String arguments = "measures => SUM(v), buckets => '1m', retention => ('1m' %d HOURS)";
        try (StoreUser user = new StoreUser(directory)) {
            user.execute(STREAM + cube(arguments.formatted(1)) + row("00:00:00", "a", 1) + row("00:30:00", "a", 2));
            user.execute(heartbeat("01:00:59.998"));
            assertThat(user.select("SELECT bucket_start FROM cube")).containsExactly("0", "1800000");
            user.execute(heartbeat("01:00:59.999") + cube(arguments.formatted(9)));
            user.restart(1);
            user.execute(heartbeat("05:00:00"));
            assertThat(user.select("SELECT bucket_start FROM cube")).containsExactly("1800000");
        }
    }

    @Test
    void aReplacementUnderAnotherSeedIsRefused() throws InterruptedException {
        String arguments = "measures => APPROX_PERCENTILE(v, 0.5), refresh => 1 SECOND, buckets => ";
        try (StoreUser user = new StoreUser(directory)) {
            user.execute("SET seed = 7;" + STREAM + cube(arguments + "'1h'") + row("00:10:00", "a", 1)
                    + heartbeat("01:00:00"));
            user.restart(1);
            assertThatThrownBy(() -> user.execute(cube(arguments + "('1h', '1d')")))
                    .hasMessageEndingWith("was made under SET seed = 7");

            user.execute("SET seed = 7;" + cube(arguments + "('1h', '1d')"));
            assertThat(user.select("SELECT * FROM cube WHERE bucket = '1h'"))
                    .singleElement()
                    .asString()
                    .endsWith(",1.0");
        }
    }

    @Test
    void aReplacementThatWouldMisreadTheHistoryIsRefused() throws InterruptedException {
        String rest = ", measures => SUM(v), buckets => '1d', combinations => ((k)), refresh => 1 SECOND";
        try (StoreUser user = new StoreUser(directory)) {
            user.execute(STREAM + cube("keys => k" + rest) + row("00:10:00", "a", 1));
            assertThatThrownBy(() -> user.execute(cube("keys => (j AS k)" + rest)))
                    .hasMessage("the cube cannot keep its history, because its key k is VARCHAR, not INT");
            assertThatThrownBy(() -> user.execute(cube("keys => k, time_zone => 'Asia/Tokyo'" + rest)))
                    .hasMessage(
                            "the cube cannot keep its history, because its buckets of '1d' are in another time zone");
            assertThatThrownBy(() -> user.execute(cube("keys => k" + rest).replace("*", "k")))
                    .hasMessage("cube is a stored cube, whose history only SELECT * FROM DIMENSIONS(...) can keep");

            user.execute(row("00:20:00", "a", 2) + heartbeat("01:00:00"));
            user.restart(1);
            assertThat(user.select("SELECT * FROM cube")).containsExactly("1d,0,k,a,3");
        }
    }

    @Test
    void aSubscriberGetsThePresentRowsAndThenTheirChanges() {
        try (StoreUser user = new StoreUser(directory)) {
            user.execute(STREAM
                    + cube("measures => SUM(v), buckets => '1m', refresh => 1 SECOND, retention => ('1m' 1 MINUTE)"));
            user.execute(row("00:00:01", "a", 1) + heartbeat("00:00:02"));
            RecordingUser.Recording changes = user.user.start("SUBSCRIBE cube");
            user.execute(row("00:00:03", "a", 2) + row("00:00:04", "a", 0) + heartbeat("00:05:00"));
            assertThat(changes.events)
                    .containsExactly("2000: 1m,0,,1", "3999: 1m,0,,1", "3999: 1m,0,,3", "119999: 1m,0,,3");
        }
    }

    @Test
    void oneKeyIsFoundWithoutReadingTheOthersAndADroppedViewLeavesNoFile() throws Exception {
        AtomicLong blocks = new AtomicLong();
        Disk counting = new Disk() {
            @Override
            public RandomAccessFile open(Path file) throws IOException {
                return new RandomAccessFile(file.toFile(), "r") {
                    @Override
                    public void seek(long position) throws IOException {
                        // Merges go on in the background, whatever is asked.
                        if (!Thread.currentThread().getName().equals("millrace-store")) {
                            blocks.incrementAndGet();
                        }
                        super.seek(position);
                    }
                };
            }
        };
        try (StoreUser user = new StoreUser(directory, counting)) {
            user.execute("""
                    CREATE STREAM s (time TIMESTAMP, symbol VARCHAR, volume BIGINT) TIMESTAMP BY time
                      WITH (connector = 'generate', dataset = 'trades', rate = 2000, rows = 200000);
                    """ + cube("keys => symbol, measures => (COUNT(*) AS n), buckets => '1s'"));
            assertThat(user.select("SELECT SUM(n) FROM cube")).containsExactly("400000");
            user.restart(2);

            blocks.set(0);
            assertThat(user.select("SELECT SUM(n) FROM cube")).containsExactly("400000");
            long all = blocks.getAndSet(0);
            assertThat(user.select("""
                            SELECT n FROM cube WHERE bucket = '1s' AND combination = 'symbol' AND symbol = 'AAA'
                              AND bucket_start >= '2024-01-01 00:01:00'
                            """)).hasSizeBetween(25, 40);
            // It takes a few blocks of each run, and how many runs are yet to be merged is a matter of chance.
            assertThat(blocks.get()).isPositive().isLessThan(all / 2);

            user.execute("DROP VIEW cube");
        }
        try (Stream<Path> files = Files.list(directory.resolve("views"))) {
            assertThat(files).isEmpty();
        }
    }
}
