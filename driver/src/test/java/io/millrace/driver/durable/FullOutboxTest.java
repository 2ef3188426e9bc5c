package io.millrace.driver.durable;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Rows for a database leave only after a checkpoint, so nothing that keeps checkpoints away may wait for them. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class FullOutboxTest {
    private static final String WIDE = "REPEAT('x', 100000) AS wide";

    @TempDir
    Path folder;

    private final String url = "jdbc:h2:mem:" + UUID.randomUUID();
    private final String into = "CREATE QUERY q INTO (connector = 'jdbc', url = '" + url + "', table = 't') AS ";
    private Connection database;

    @BeforeEach
    void openDatabase() throws SQLException {
        database = DriverManager.getConnection(url);
    }

    @AfterEach
    void closeDatabase() throws SQLException {
        database.close();
    }

    @Test
    void aCheckpointWithAFullOutboxIsRecovered() throws Exception {
        Visit first = Visit.to(folder)
                .run("SET checkpoint_interval = '1 hour'; CREATE STREAM s (n INT) TIMESTAMP BY n;" + into + "SELECT n, "
                        + WIDE + " FROM s");
        first.run(IntStream.rangeClosed(1, 360)
                .mapToObj(n -> "(" + n + ")")
                .collect(Collectors.joining(",", "INSERT INTO s VALUES ", "")));
        while (count() == 0) {
            Thread.sleep(10);
        }
        first.run("INSERT INTO s VALUES (361); HEARTBEAT s AT 400").crash();

        Visit.to(folder).close();
        assertThat(count()).isEqualTo(361);
    }

    @Test
    void aOneTimeStandingQueryWaitsForAFileThatFillsAnOutbox() throws Exception {
        try (Visit visit = Visit.to(folder)
                .run("""
                CREATE TABLE t (n INT);
                CREATE STREAM s (id BIGINT) WITH (connector = 'generate', dataset = 'trades', rows = 4000000);""" + into + "SELECT id, " + WIDE + " FROM s WHERE id % 10000 = 0;"
                        + "CREATE QUERY report INTO (path = 'report.csv') AS SELECT COUNT(*) AS n FROM t")) {
            visit.settle();
        }
        assertThat(folder.resolve("report.csv")).hasContent("n\n0\n");
        assertThat(count()).isEqualTo(400);
    }

    private long count() throws SQLException {
        try (ResultSet rows = database.createStatement().executeQuery("SELECT COUNT(*) FROM t")) {
            rows.next();
            return rows.getLong(1);
        }
    }
}
