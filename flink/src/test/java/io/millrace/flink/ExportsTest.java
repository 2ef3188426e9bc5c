package io.millrace.flink;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.plan.MillraceException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Jobs that write to a database, with checkpoints and restarts as on a cluster. */
@Timeout(120)
class ExportsTest {
    private static final Map<String, String> RESTARTING = Map.of("restart-strategy.type", "exponential-delay");

    @TempDir
    Path folder;

    @Test
    void aRefusedRowStopsTheJobWithItsCause() throws SQLException {
        String url = "jdbc:h2:mem:refusing";
        try (Connection database = DriverManager.getConnection(url)) {
            database.createStatement().execute("CREATE TABLE ids (id BIGINT CHECK (id <> 7))");
            String script = """
                    SET checkpoint_interval = '100 ms';
                    CREATE STREAM Trades (id BIGINT) TIMESTAMP BY POSITION WITH (connector = 'generate', dataset = 'trades', rows = 100);
                    CREATE QUERY q INTO (connector = 'jdbc', url = '%s', table = 'ids') AS SELECT id FROM Trades;
                    """.formatted(url);
            assertThatThrownBy(() -> Printed.onFlink(Printed.parse(script, folder), 2, RESTARTING))
                    .isInstanceOf(MillraceException.class)
                    .hasMessageContaining("Check constraint violation");
        }
    }

    /** The first two turns give no rows. */
    @ParameterizedTest
    @CsvSource({"0, 32", "1, 32", "8, 8", "40, 1", "200, 1"})
    void theLeadKeepsWhatIsOnItsWayWithin64Megabytes(long megabytesForATurn, int expected) {
        Lead lead = new Lead();
        int turns = 0;
        for (long number = 1; number <= 100; number++) {
            turns = lead.after(number, Math.max(0, number - 2) * (megabytesForATurn << 20));
            assertThat(turns).isBetween(1, number <= 2 ? 3 : expected);
        }
        assertThat(turns).isEqualTo(expected);
    }
}
