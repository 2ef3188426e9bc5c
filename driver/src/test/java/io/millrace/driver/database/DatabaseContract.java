package io.millrace.driver.database;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.Millrace;
import io.millrace.MillraceException;
import io.millrace.connectors.Connectors;
import io.millrace.driver.Engine;
import io.millrace.driver.Listener;
import io.millrace.driver.RunningQuery;
import io.millrace.driver.Session;
import io.millrace.driver.Storage;
import io.millrace.driver.Warning;
import io.millrace.driver.database.FaultyDriver.Fault;
import io.millrace.executor.io.Bookmark;
import io.millrace.executor.io.Source;
import io.millrace.parser.Parser;
import io.millrace.parser.ast.Statement.CreateTable;
import io.millrace.plan.Feed;
import io.millrace.plan.Field;
import io.millrace.plan.Script;
import io.millrace.plan.Type;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code connector = 'jdbc'} does with any database. */
abstract class DatabaseContract {
    private static final String USER = "millrace";
    private static final String PASSWORD = "only-for-tests";
    private static final String STREAM = "CREATE STREAM S (n INT, k INT) TIMESTAMP BY n;";

    @TempDir
    Path folder;

    abstract String url();

    /** The SQL that drops everything. */
    abstract String emptying();

    @BeforeEach
    void empty() throws SQLException {
        sql(emptying());
    }

    @Test
    void everyTypeReadsBackAsItWasWritten() {
        String values =
                "SELECT TRUE AS b, 1 AS i, 9007199254740993 AS l, 0.1e0 AS d, CAST(-12.5 AS DECIMAL(30, 2)) AS m,"
                        + " '東京 '' ; --' AS \"a \"\" b\", DATE '1500-03-01' AS \"day\", TIME '10:00:00.123' AS t,"
                        + " TIMESTAMP '2024-03-31 02:30:00.456' AS ts, ARRAY[1, NULL] AS ints, ARRAY['a,b', ''] AS texts";
        String query = values + " UNION ALL SELECT NULL" + ", NULL".repeat(10);
        try (Millrace engine = Millrace.open(2)) {
            engine.execute("CREATE QUERY q INTO " + table("t; DROP TABLE x") + " AS " + query + ";"
                    + "CREATE TABLE T WITH " + table("t; DROP TABLE x"));

            assertThat(rows(engine, "SELECT * FROM T"))
                    .hasSize(2)
                    .containsExactlyInAnyOrderElementsOf(rows(engine, query));
        }
    }

    @Test
    void aTableIsReadByNameInTheOrderOfItsKey() throws SQLException {
        sql(
                "CREATE SCHEMA sales; CREATE TABLE sales.\"Items\" (id INT PRIMARY KEY, weight REAL, seen TIMESTAMP WITH TIME ZONE);"
                        + "INSERT INTO sales.\"Items\" VALUES (2, NULL, NULL), (1, 0.1, '2024-03-01 10:00:00+02')");
        try (Millrace engine = Millrace.open(2)) {
            engine.execute(
                    "CREATE TABLE T (SEEN TIMESTAMP, weight DOUBLE, id VARCHAR) WITH " + table("sales.\"Items\""));

            assertThat(rows(engine, "SELECT * FROM T")).containsExactly("2024-03-01 08:00:00|0.1|1", "null|null|2");
            assertThat(rows(engine, "SELECT COUNT(*) FROM T")).containsExactly("2");
        }
    }

    @Test
    void aTableThatIsHalfReadResumesOnlyIfThatHalfIsTheSame() throws SQLException {
        sql("CREATE TABLE t (n INT PRIMARY KEY); INSERT INTO t SELECT * FROM GENERATE_SERIES(1, 5000)");
        CreateTable declared =
                (CreateTable) Parser.parse(new Script("test", "CREATE TABLE T WITH " + table("t")), Map.of())
                        .get(0);
        Feed feed = new Feed("T", List.of(new Field("n", Type.INT)), null, declared.options());
        Bookmark half;
        try (Source first = Connectors.open(feed, List.of(0))) {
            first.next().badRows();
            half = first.bookmark();
        }
        try (Source same = Connectors.open(feed, List.of(0));
                Source changed = Connectors.open(feed, List.of(0))) {
            same.seek(half);
            changed.seek(half);
            assertThat(same.next().decode().columns[0].get(0)).isEqualTo(half.number("rows") + 1);
            sql("DELETE FROM t WHERE n = 7");

            assertThatThrownBy(changed::next).hasMessageContaining("has changed since");
        }
    }

    @Test
    void aValueThatDoesNotFitIsABadRow() throws SQLException {
        sql("CREATE TABLE t (n DECIMAL(20, 1) PRIMARY KEY); INSERT INTO t VALUES (1), (2.5), (3000000000)");
        try (Millrace engine = Millrace.open(1)) {
            engine.execute("CREATE TABLE T (n INT) WITH " + table("t") + "; CREATE TABLE U (n INT) WITH "
                    + table("t").replace("(", "(on_error = 'skip', "));

            assertThatThrownBy(() -> engine.query("SELECT * FROM T"))
                    .hasMessageContaining("row 2 of the database's table 't', column n: 2.5 does not fit INT");
            assertThat(rows(engine, "SELECT * FROM U")).containsExactly("1");
        }
    }

    @Test
    void aQueryCannotEmptyTheTableThatItReads() throws SQLException {
        sql("CREATE TABLE t (k INT); INSERT INTO t VALUES (1), (1)");
        try (Millrace engine = Millrace.open(1)) {
            engine.execute(STREAM + "CREATE TABLE T WITH " + table("t") + "; CREATE VIEW V AS SELECT k FROM T");
            for (String query : List.of("SELECT DISTINCT * FROM T", "SELECT k FROM S [ROWS 9] JOIN V USING (k)")) {
                assertThatThrownBy(() -> engine.execute("CREATE QUERY q INTO " + table("T") + " AS " + query))
                        .hasMessageContaining("the query would empty the database's table 'T', which it reads");
            }
            engine.execute("CREATE QUERY copy INTO " + table("u") + " AS SELECT DISTINCT * FROM T");
            engine.execute("CREATE QUERY adds INTO " + table("t") + " AS SELECT k FROM S JOIN T USING (k)");
            assertThat(rows(engine, "SELECT * FROM T")).containsExactly("1", "1");
        }
    }

    @Test
    void mistakesAreRefusedWhenTheyAreDeclared() throws SQLException {
        sql("CREATE TABLE t (price INT, sold DATE)");
        String counts = " INTO " + table("t") + " AS SELECT COUNT(*) AS price FROM S";
        Map<String, String> errors = Map.of(
                "CREATE TABLE T WITH " + table("u"),
                "cannot read the database's table 'u'",
                "CREATE TABLE T (prize INT) WITH " + table("t"),
                "has no column \"prize\"",
                "CREATE TABLE T (sold INT) WITH " + table("t"),
                "cannot be read as INT",
                "CREATE STREAM T (price INT) WITH " + table("t"),
                "a database gives a table, not a stream",
                "CREATE TABLE T WITH (connector = 'jdbc', url = 'jdbc:none:x', table = 't')",
                "no JDBC driver takes",
                "CREATE QUERY q INTO " + table("t") + " AS SELECT n AS sold FROM S",
                "cannot take a value of type INT",
                "CREATE QUERY q" + counts + "; CREATE QUERY r" + counts,
                "keeps it equal to a relation",
                "CREATE QUERY q INTO (connector = 'jbdc') AS SELECT 1",
                "connector cannot be 'jbdc'");
        try (Millrace engine = Millrace.open(1)) {
            engine.execute(STREAM);
            errors.forEach((statement, error) ->
                    assertThatThrownBy(() -> engine.execute(statement)).hasMessageContaining(error));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"k, MOD(n, 2) AS v FROM S [ROWS 9]", "k, SUM(n) AS v FROM S [ROWS 9] WHERE k > 0 GROUP BY k"})
    void aTableStaysEqualToARelationAcrossRestarts(String relation) throws SQLException {
        sql("CREATE TABLE t (k INT" + (relation.contains("GROUP") ? " PRIMARY KEY" : "") + ", v BIGINT);"
                + "INSERT INTO t VALUES (99, 99)");
        Random random = new Random(1);
        int n = 0;
        for (int run = 0; run < 3; run++) {
            try (Millrace engine = Millrace.open(folder, 1 + run)) {
                engine.execute(STREAM + "CREATE QUERY q INTO " + table("t") + " AS SELECT " + relation
                        + "; CREATE MATERIALIZED VIEW V AS SELECT " + relation
                        + "; CREATE TABLE T (k INT, v BIGINT) WITH " + table("t"));
                for (int step = 0; step < 4; step++) {
                    for (int rows = 1 + random.nextInt(8); rows > 0; rows--) {
                        engine.execute("INSERT INTO S VALUES (?, NULLIF(?, 0))", ++n, random.nextInt(4));
                    }
                    assertThat(rows(engine, "SELECT * FROM T"))
                            .containsExactlyInAnyOrderElementsOf(rows(engine, "SELECT * FROM V"));
                }
            }
        }
        assertThat(sql("SELECT * FROM t")).isNotEmpty();
    }

    @Test
    void aReplacedQueryGoesOnWithItsTable() {
        String query = "CREATE OR REPLACE QUERY q INTO " + table("t") + " AS SELECT k, COUNT(*) AS c FROM S";
        try (Millrace engine = Millrace.open(folder, 1)) {
            engine.execute(
                    STREAM + query + " GROUP BY k; INSERT INTO S VALUES (1, 1), (2, 2), (3, 2); HEARTBEAT S AT 3");
            engine.execute(query + " GROUP BY (k); INSERT INTO S VALUES (4, 2); HEARTBEAT S AT 4");
            engine.execute("CREATE TABLE T WITH " + table("t"));
            assertThat(rows(engine, "SELECT * FROM T")).containsExactlyInAnyOrder("1|1", "2|3");

            engine.execute("INSERT INTO S VALUES (5, 2); HEARTBEAT S AT 5; DROP QUERY q");
            engine.execute(query + " GROUP BY k; INSERT INTO S VALUES (6, 7); HEARTBEAT S AT 6");
        }
        try (Millrace engine = Millrace.open(folder, 1)) {
            assertThat(rows(engine, "SELECT * FROM T")).containsExactly("7|1");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void eachRowArrivesOnceWhateverBecomesOfACommit(boolean takesEffect) throws SQLException {
        try (FaultyDriver driver = new FaultyDriver()) {
            String script =
                    STREAM + "CREATE QUERY q INTO " + table(FaultyDriver.over(url()), "t") + " AS SELECT n FROM S;";
            driver.faults.add(new Fault("commit", takesEffect, FaultyDriver.LOST));
            run(script + "INSERT INTO S VALUES (1, 0), (2, 0)");
            driver.faults.add(new Fault("commit", takesEffect, FaultyDriver.REFUSED));
            assertThatThrownBy(() -> run(script + "INSERT INTO S VALUES (3, 0)"))
                    .hasMessageContaining("cannot write the database's table 't'")
                    .hasMessageNotContaining(PASSWORD)
                    .hasMessageNotContaining("jdbc:faulty");
            assertThat(sql("SELECT n FROM t")).hasSize(takesEffect ? 3 : 2);
            run(script + "INSERT INTO S VALUES (4, 0)");

            assertThat(driver.faults).isEmpty();
            assertThat(sql("SELECT * FROM t ORDER BY n")).containsExactly("1|1", "2|2", "3|3", "4|4");
        }
    }

    @Test
    void withoutADirectoryOnlyACommitInDoubtFailsTheQuery() throws SQLException {
        try (FaultyDriver driver = new FaultyDriver();
                Millrace engine = Millrace.open(1)) {
            engine.execute(STREAM + "CREATE QUERY q INTO " + table(FaultyDriver.over(url()), "t")
                    + " AS SELECT n FROM S; CREATE TABLE T (n INT) WITH " + table("t"));
            driver.faults.add(new Fault("prepareStatement", false, FaultyDriver.LOST));
            engine.execute("INSERT INTO S VALUES (1, 0)");
            assertThat(rows(engine, "SELECT * FROM T")).containsExactly("1");

            driver.faults.add(new Fault("commit", true, FaultyDriver.LOST));
            engine.execute("INSERT INTO S VALUES (2, 0)");
            engine.endInput();
            assertThat(engine.warnings()).singleElement().asString().contains("may or may not have reached");
        }
    }

    @Test
    void aRowThatTheDatabaseHasRoundedIsMissedAloud() throws SQLException {
        sql("CREATE TABLE t (v DECIMAL(5, 1))");
        try (Millrace engine = Millrace.open(1)) {
            engine.execute(STREAM + "CREATE QUERY q INTO " + table("t") + " AS SELECT n / 4e0 AS v FROM S [ROWS 1];"
                    + "CREATE TABLE T WITH " + table("t") + "; INSERT INTO S VALUES (1, 0); HEARTBEAT S AT 1");
            assertThat(rows(engine, "SELECT * FROM T")).containsExactly("0.3");
            engine.execute("INSERT INTO S VALUES (2, 0)");
            engine.endInput();

            assertThat(engine.warnings()).singleElement().asString().contains("does not have the row (0.25)");
        }
    }

    @Test
    void aSecretIsNeitherStoredNorShown() throws IOException, SQLException {
        String options = "(connector = 'jdbc', url = '${url}', table = 't', user = '" + USER + "', password = '${pw}')";
        String script =
                STREAM + "CREATE QUERY q INTO " + options + " AS SELECT n FROM S; CREATE TABLE T WITH " + options;
        run(script, Map.of("url", url(), "pw", PASSWORD));
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                assertThat(Files.readString(file, ISO_8859_1)).doesNotContain(PASSWORD, url());
            }
        }
        assertThatThrownBy(() -> Millrace.open(folder))
                .isInstanceOf(MillraceException.class)
                .hasMessageContaining("the data directory keeps no secrets, and ${url} has no value");
        assertThatThrownBy(() -> run("CREATE TABLE U WITH " + options, Map.of("url", url(), "pw", "a-wrong-one")))
                .hasMessageContaining("cannot read")
                .satisfies(error ->
                        assertThat(error).hasMessageNotContaining("a-wrong-one").hasNoCause());

        run(script + "; INSERT INTO S VALUES (1, 0)", Map.of("url", url(), "pw", PASSWORD));
        assertThat(sql("SELECT n FROM t")).containsExactly("1");
    }

    private void run(String script) {
        run(script, Map.of());
    }

    private void run(String script, Map<String, String> variables) {
        Listener deaf = new Listener() {
            @Override
            public void started(RunningQuery query) {}

            @Override
            public void warn(Warning warning) {}
        };
        try (Engine engine = Engine.open(1, new Storage(folder).with(variables), deaf)) {
            engine.session(deaf, Session.PRINTING).runScript(Parser.parse(new Script("test", script), variables));
        }
    }

    final String table(String name) {
        return table(url(), name);
    }

    private static String table(String url, String name) {
        return "(connector = 'jdbc', url = '%s', table = '%s', user = '%s', password = '%s')"
                .formatted(url, name, USER, PASSWORD);
    }

    static List<String> rows(Millrace engine, String query) {
        return engine.query(query).stream()
                .map(row -> IntStream.range(0, row.columns().size())
                        .mapToObj(c -> String.valueOf(row.getString(c)))
                        .collect(joining("|")))
                .toList();
    }

    /** Asks the database itself. */
    final List<String> sql(String text) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url(), USER, PASSWORD);
                Statement statement = connection.createStatement()) {
            List<String> lines = new ArrayList<>();
            for (ResultSet rows = statement.execute(text) ? statement.getResultSet() : null;
                    rows != null && rows.next(); ) {
                List<String> cells = new ArrayList<>();
                for (int c = 1; c <= rows.getMetaData().getColumnCount(); c++) {
                    cells.add(rows.getString(c));
                }
                lines.add(String.join("|", cells));
            }
            return lines;
        }
    }
}
