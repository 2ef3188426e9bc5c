package io.millrace.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConnectionTest extends JdbcTest {
    @Test
    void aNamedEngineIsSharedWhileAConnectionIsOpen() throws SQLException {
        try (Connection second = DriverManager.getConnection("jdbc:millrace:mem:shared")) {
            try (Connection first = DriverManager.getConnection("jdbc:millrace:mem:shared?wait=1s", "ann", "")) {
                first.createStatement().execute("CREATE TABLE T (n INT)");
            }
            assertThat(rest(second.createStatement().executeQuery("SHOW TABLES"), "name"))
                    .containsExactly("T");
        }
        try (Connection later = DriverManager.getConnection("jdbc:millrace:mem:shared")) {
            assertThat(rest(later.createStatement().executeQuery("SHOW TABLES")))
                    .isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            //localhost:port|08001 the URL names no server; write it as jdbc:millrace://HOST:PORT
            //localhost;memory=1g|08001 the URL has the unknown property "memory"; the properties are wait, tls and password, as in wait=2s
            mem:|08001 "jdbc:millrace:mem:" names no engine; use jdbc:millrace:, jdbc:millrace:mem:NAME, jdbc:millrace:file:DIR or jdbc:millrace://HOST:PORT
            mem:a;wiat=1s|08001 the URL has the unknown property "wiat"; the properties are wait, parallelism and memory, as in wait=2s
            wait=2|08001 wait must be a length such as 500ms, 2s, 5m or 1h, not "2"
            parallelism=0|08001 parallelism must be from 1 to 128, not "0"
            """)
    void aBadUrlIsExplained(String rest, String expected) {
        assertThat(failure(() -> DriverManager.getConnection("jdbc:millrace:" + rest)))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            SELEKT 1|42601 unexpected "SELEKT" (line 1, column 1); did you mean SELECT?
            SELECT prize FROM Trades|42000 unknown column "prize" (line 1, column 8); did you mean "price"?
            SELECT NOW()|0A000 NOW is not supported: a query must give the same rows whenever it reads the same input (line 1, column 8); use _time, the row's instant
            INSERT INTO Trades (t) VALUES (2), (1)|22000 row 2: this row of Trades is out of order: its time is 1, but it comes after 2 (line 1, column 36); declare the stream with SLACK 1, or more, to admit it
            INSERT INTO Stocks VALUES ('a', 1), ('a', 2)|23000 Stocks would have two rows with the primary key symbol = a (line 1, column 1); INSERT OR REPLACE keeps the newer one
            SELECT 1; SELECT 2|0A000 only the last of several statements may give rows (line 1, column 1); run it on its own
            -- nothing|42601 there is no statement to run
            """)
    void aFailedStatementHasAStateAndLeavesTheConnectionUsable(String sql, String expected) throws SQLException {
        assertThat(failure(() -> statement.execute(sql))).isEqualTo(expected);
        assertThat(rest(statement.executeQuery("SELECT COUNT(*) FROM Stocks"))).containsExactly("0");
    }

    @Test
    void aStatementOfTheWrongKindIsNotRun() throws SQLException {
        assertThat(failure(() -> statement.executeQuery("DROP TABLE Stocks")))
                .isEqualTo("07005 this statement gives no rows; run it with execute or executeUpdate");
        assertThat(failure(() -> statement.executeUpdate("SELECT * FROM Trades")))
                .isEqualTo("07005 this statement gives rows; run it with execute or executeQuery");
        assertThat(statement.executeUpdate("DROP STREAM Trades; DROP TABLE Stocks"))
                .isZero();
    }

    @Test
    void whatIsClosedSaysSo() throws SQLException {
        DatabaseMetaData catalog = connection.getMetaData();
        PreparedStatement prepared = connection.prepareStatement("SELECT ?");
        statement.close();
        assertThat(failure(() -> statement.execute("SELECT 1"))).isEqualTo("26000 the statement is closed");

        connection.close();

        assertThat(connection.isValid(0)).isFalse();
        assertThat(List.of(
                        failure(connection::createStatement),
                        failure(() -> prepared.setInt(1, 0)),
                        failure(() -> catalog.getTables(null, null, null, null)),
                        failure(catalog::getSchemas)))
                .containsOnly("08003 the connection is closed");
    }

    @Test
    void aRollbackFailsOnlyIfThereWasSomethingToUndo() throws SQLException {
        connection.setAutoCommit(false);
        assertThat(connection.getWarnings().getMessage())
                .isEqualTo("auto-commit stays on: every statement commits itself");
        query("SELECT 1");
        connection.rollback();

        statement.execute("INSERT INTO Stocks VALUES ('IBM', 1)");

        assertThat(failure(connection::rollback))
                .isEqualTo("0A000 rolling back is not supported: every statement has committed itself");
    }

    @Test
    void aRollbackFailsAfterATextThatRanInPart() throws SQLException {
        connection.commit();
        failure(() -> statement.execute("INSERT INTO Stocks VALUES ('b', 1); INSERT INTO Stocks VALUES ('b', 1)"));
        assertThat(failure(connection::rollback)).startsWith("0A000");
    }

    @Test
    void aStandingQuerysFailureIsAWarningOfItsConnection() throws SQLException {
        assumeFalse(isRemote());
        statement.execute("CREATE QUERY q AS SELECT CAST(symbol AS INT) FROM Trades");
        statement.execute("INSERT INTO Trades VALUES (1, 'x', 1), (2, '1', 1)");
        assertThat(connection.getWarnings().getMessage()).startsWith("query q failed");
    }

    @Test
    void aSubscriptionMissesNoRowOfTheQueryBeforeIt() throws SQLException {
        assertThat(rest(query("""
                CREATE STREAM G (id BIGINT) WITH (connector = 'generate', dataset = 'trades', rows = 100);
                CREATE QUERY q AS SELECT id FROM G;
                SUBSCRIBE q"""))).hasSize(100);
    }

    @Test
    void everyInsertWithLateRowsWarns() throws SQLException {
        statement.execute("CREATE STREAM S (t BIGINT) TIMESTAMP BY t SLACK 1");
        query("SELECT * FROM S");

        statement.execute("INSERT INTO S VALUES (10), (3)");
        assertThat(warnings(statement.getWarnings()))
                .containsExactly(
                        "S dropped 1 late row of 2 (50.0%); SLACK 7 would have kept them (the row at 3 came after time had moved to 10)");
        statement.execute("INSERT INTO S VALUES (4), (5), (11)");
        assertThat(warnings(statement.getWarnings())).containsExactly("S dropped 2 late rows");
        statement.execute("INSERT INTO S VALUES (12)");
        assertThat(warnings(statement.getWarnings())).isEmpty();
    }

    @Test
    void theRowsThatAFileLostAreWarningsOfItsQuery(@TempDir Path folder) throws Exception {
        Path file = Files.writeString(folder.resolve("s.csv"), "t\n1\nbad\n2\n");
        statement.execute("CREATE STREAM S (t BIGINT) TIMESTAMP BY t WITH (path = '" + file + "', on_error = 'skip')");

        ResultSet rows = statement.executeQuery("SELECT t FROM S");

        assertThat(rest(rows)).containsExactly("1|1", "2|2");
        assertThat(warnings(rows.getWarnings()))
                .singleElement()
                .asString()
                .startsWith("S skipped 1 bad row of 3 (33.3%), such as ");
    }

    private static List<String> warnings(SQLWarning first) {
        return Stream.iterate(first, warning -> warning != null, SQLWarning::getNextWarning)
                .map(SQLWarning::getMessage)
                .toList();
    }
}
