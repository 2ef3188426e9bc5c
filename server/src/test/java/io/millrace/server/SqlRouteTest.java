package io.millrace.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.http.HttpRequest;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class SqlRouteTest {
    private final Running server = Running.of(Running.TRADES + "CREATE TABLE T (n INT PRIMARY KEY);");

    @AfterEach
    void stop() {
        server.close();
    }

    @Test
    void rowsAreJsonLinesAndSeveralResultsAreNumbered() throws Exception {
        assertThat(server.ok("INSERT INTO T VALUES (1), (2); SELECT n, 'é\"' AS s FROM T ORDER BY n"))
                .isEqualTo("{\"n\":1,\"s\":\"é\\\"\"}\n{\"n\":2,\"s\":\"é\\\"\"}\n");
        assertThat(server.ok("SELECT 1 AS a; SELECT 2 AS b"))
                .isEqualTo("{\"_query\":\"1\",\"a\":1}\n{\"_query\":\"2\",\"b\":2}\n");
    }

    @Test
    void aRefusedStatementHasTheShellsMessageAndItsPlace() throws Exception {
        assertThat(server.sql("SELECT 1;\nSELECT '😀', prize FROM Trades")).isEqualTo(new Running.Answer(400, """
                {"error":"unknown column \\"prize\\"","kind":"invalid","hint":"did you mean \\"price\\"?","line":2,"column":13,"length":5}
                """));
        assertThat(server.sql("SELEKT").refusal()).isEqualTo("400 expected a statement, but found \"SELEKT\"");
        assertThat(server.sql("INSERT INTO T VALUES (1), (1)").refusal()).startsWith("409 T would have two rows");
        assertThat(server.sql("SELECT CAST('x' || n AS INT) FROM (VALUES (1)) v (n)")
                        .refusal())
                .startsWith("400 \"x1\" is not an INT");
        assertThat(server.sql(" -- nothing").refusal()).isEqualTo("400 the body has no statement");
        assertThat(server.sql("SELECT " + "(".repeat(100_000)).refusal()).contains("400", "200 deep");
        assertThat(server.send(server.request("/api/sql").POST(HttpRequest.BodyPublishers.ofByteArray(new byte[] {-1})))
                        .refusal())
                .isEqualTo("400 the body is not UTF-8 text");
        assertThat(server.log).isEmpty();
    }

    @Test
    void aContinuousQueryStreamsUntilItFails() throws Exception {
        try (Running.Reading rows = server.open("/api/sql", "SELECT CAST(symbol AS INT) AS n FROM Trades")) {
            server.ok("INSERT INTO Trades (t, symbol) VALUES (1, '5'), (2, 'x')");
            assertThat(rows.next(1)).containsExactly("{\"_time\":1,\"n\":5}");

            server.ok("HEARTBEAT Trades AT 2");
            assertThat(rows.rest())
                    .singleElement()
                    .asString()
                    .startsWith("{\"_error\":{\"error\":\"\\\"x\\\" is not an INT");
        }
    }

    @Test
    void aQueryEndsWhenItsClientLeavesThoughNoRowComes() throws Exception {
        try (Running.Reading rows = server.open("/api/sql", "SELECT * FROM Trades")) {
            assertThat(List.of(rows.status, server.sql("DROP STREAM Trades").status()))
                    .containsExactly(200, 400);
        }
        Running.until(() -> server.metric("requests") == 0);

        assertThat(server.ok("DROP STREAM Trades")).isEmpty();
    }

    @Test
    void aLongResultComesWhole() throws Exception {
        String body = server.ok("""
                CREATE STREAM G (time TIMESTAMP, id BIGINT) TIMESTAMP BY time WITH (connector = 'generate', dataset = 'trades', rows = 300000);
                SELECT id FROM G""");

        assertThat(body.lines().count()).isEqualTo(300_000);
        assertThat(body).endsWith("\"id\":300000}\n");
    }

    @Test
    void lateRowsAreAWarningInAHeader() throws Exception {
        server.ok(
                "CREATE STREAM S (t BIGINT) TIMESTAMP BY t SLACK 1; CREATE QUERY q AS SELECT * FROM S; INSERT INTO S VALUES (10), (3)");

        assertThat(server.exchange(server.posting("/api/sql", "INSERT INTO S VALUES (4), (5)"))
                        .headers()
                        .allValues("Millrace-Warning"))
                .containsExactly("{\"warning\":\"2 rows came too late for S, and were dropped\"}");
    }

    @Test
    void theCatalogAndTheMetricsShowAQueryWhateverItsName() throws Exception {
        server.ok("CREATE QUERY \"a\"\"\\\" AS SELECT symbol FROM Trades; INSERT INTO Trades (t) VALUES (1), (2), (3)");
        Running.until(() ->
                server.get("/api/catalog").json().at("/queries/0/rows_out").asInt() == 3);
        JsonNode catalog = server.get("/api/catalog").json();

        assertThat(catalog.path("tables").toString())
                .isEqualTo(
                        "[{\"name\":\"T\",\"pushed\":true,\"materialized\":false,\"columns\":[{\"name\":\"n\",\"type\":\"INT\"}]}]");
        assertThat(catalog.at("/queries/0/name").asText()).isEqualTo("a\"\\");
        assertThat(server.get("/metrics").body())
                .contains(
                        "# TYPE millrace_query_rows_out_total counter\nmillrace_query_rows_out_total{query=\"a\\\"\\\\\"} 3\n");
        assertThat(server.metric("rows_read_total")).isEqualTo(3);
    }

    @Test
    void aStandingQuerysFailureIsLoggedAndAStoppedEngineIsNotHealthy() throws Exception {
        server.ok(
                "CREATE QUERY q AS SELECT CAST(symbol AS INT) FROM Trades; INSERT INTO Trades (t, symbol) VALUES (1, 'x'), (2, '')");
        Running.until(() -> !server.log.isEmpty());
        assertThat(server.log).singleElement().asString().startsWith("query q failed");

        server.engine.stop();
        assertThat(server.get("/health").status()).isEqualTo(503);
        assertThat(server.sql("SELECT 1").refusal()).isEqualTo("503 the server is stopping");
    }

    @Test
    void avaticasOwnDriverWorks() throws Exception {
        try (Connection remote = byAvatica()) {
            PreparedStatement insert = remote.prepareStatement("INSERT INTO T VALUES (?)");
            for (int n = 0; n < 250; n++) {
                insert.setInt(1, n);
                insert.addBatch();
            }
            assertThat(insert.executeBatch()).hasSize(250);

            PreparedStatement select = remote.prepareStatement("SELECT * FROM T WHERE n > ? ORDER BY n");
            select.setInt(1, 9);
            List<Integer> numbers = new ArrayList<>();
            for (ResultSet rows = select.executeQuery(); rows.next(); ) {
                numbers.add(rows.getInt(1));
            }
            assertThat(numbers).isEqualTo(IntStream.range(10, 250).boxed().toList());
            assertThat(remote.getMetaData().getTables(null, null, "T", null).next())
                    .isTrue();
            assertThatThrownBy(() -> remote.createStatement().execute("CREATE FUNCTION f AS 'java.lang.Long.reverse'"))
                    .hasMessageContaining("a remote statement may not load a class");
        }
    }

    @Test
    void aLaterStatementsFailureFollowsAllOfAnEarlierResult() throws Exception {
        server.ok("""
                CREATE STREAM G (time TIMESTAMP, id BIGINT) TIMESTAMP BY time
                  WITH (connector = 'generate', dataset = 'trades', rows = 300000)""");
        List<String> lines = server.ok("SELECT t FROM Trades; SELECT id FROM G; SELECT prize FROM Trades")
                .lines()
                .toList();
        assertThat(lines).hasSize(300_001);
        assertThat(lines.get(300_000)).startsWith("{\"_error\":{\"error\":\"unknown column");
    }

    @Test
    void theCatalogAnswersDuringALongStatement() throws Exception {
        server.ok("""
                CREATE STREAM G (time TIMESTAMP, id BIGINT) TIMESTAMP BY time
                  WITH (connector = 'generate', dataset = 'trades', rows = 1000000000000)""");
        server.begin("EXPLAIN ANALYZE SELECT id FROM G WHERE id < 0");
        Running.until(() -> server.metric("rows_read_total") > 0);
        assertThat(server.get("/api/catalog").json().at("/streams/0/name").asText())
                .isEqualTo("G");
        assertThat(server.post("/api/streams/T", "1").refusal()).isEqualTo("404 T is not a pushed stream");
    }

    @Test
    void avaticasOpenResultsAreLimitedUntilOneIsClosed() throws Exception {
        try (Connection remote = byAvatica()) {
            server.ok("INSERT INTO T VALUES (0)");
            List<Statement> open = new ArrayList<>();
            while (open.size() < 256) {
                open.add(remote.createStatement());
                open.get(open.size() - 1).executeQuery("SELECT n FROM T");
            }
            Statement further = remote.createStatement();
            assertThatThrownBy(() -> further.executeQuery("SELECT n FROM T")).hasMessageContaining("256 open results");
            assertThat(further.executeUpdate("INSERT INTO T VALUES (1)")).isEqualTo(1);
            open.get(0).close();
            assertThat(further.executeQuery("SELECT n FROM T").next()).isTrue();
        }
    }

    private Connection byAvatica() throws SQLException {
        return DriverManager.getConnection("jdbc:avatica:remote:url=" + server.server.address()
                + "/jdbc;timeZone=UTC;authentication=BASIC;avatica_user=any;avatica_password=" + Running.TOKEN);
    }
}
