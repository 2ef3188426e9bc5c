package io.millrace.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.server.http.Bodies;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.http.HttpRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Appending and subscribing. */
@Timeout(60)
class RowsRouteTest {
    private static final String TRADES = "/api/streams/trades";
    private static final String ALL = "/api/queries/every/rows";

    private final Running server = Running.of(Running.TRADES + """
            CREATE QUERY every AS SELECT symbol, price FROM Trades;
            CREATE QUERY last AS SELECT symbol FROM Trades [ROWS 1];
            CREATE TABLE T (n INT);""");

    @AfterEach
    void stop() {
        server.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            text/csv                  |                          | 1,é,2.5~
            text/csv                  |                          | `\uFEFFprice,SYMBOL,t\r~2.5,"é",1`
            text/csv                  |                          | ~symbol,t,price~é,1,2.5~
            text/csv                  |                          | sep=;~symbol;t;price~é;1;2.5~
            text/csv                  |                          | My export,,~,,~symbol,t,price~é,1,2.5~
            text/csv                  | ?skip=1                  | a,b,c~symbol,t,price~é,1,2.5~
            text/csv                  | ?separator=:             | symbol:t:price~é:1:2.5~
            text/tab-separated-values |                          | `1\té\t2.5`
            text/plain                | ?separator=;&decimal=,   | 1;é;2,5
            application/x-ndjson      |                          | {"t":1,"symbol":"é","price":2.5}~~
            text/plain                |                          | {"price":2.5,"symbol":"é","t":1}
            """)
    void aBodyIsReadAsAFileWouldBe(String type, String parameters, String body) throws Exception {
        try (Running.Reading rows = server.open(ALL, "")) {
            String path = TRADES + requireNonNullElse(parameters, "").replace(";", "%3B");

            assertThat(server.send(server.posting(path, body.replace('~', '\n')).header("Content-Type", type)))
                    .isEqualTo(new Running.Answer(200, "{\"rows\":1,\"late\":0}\n"));
            server.ok("HEARTBEAT Trades AT 1");
            assertThat(rows.next(1)).containsExactly("data: {\"_time\":1,\"symbol\":\"é\",\"price\":2.5}");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            UTF-16       | text/plain                     | ?encoding=UTF-16 | symbol,t,price~é,1,2.5
            UTF-16       | text/plain; charset=UTF-16     |                  | {"t":1,"symbol":"é","price":2.5}
            windows-1252 | text/csv; charset=windows-1252 |                  | 1,é,2.5
            """)
    void theTypeOrTheUrlNamesTheEncoding(String encoding, String type, String parameters, String body)
            throws Exception {
        try (Running.Reading rows = server.open(ALL, "")) {
            byte[] bytes = body.replace('~', '\n').getBytes(encoding);
            server.send(server.request(TRADES + requireNonNullElse(parameters, ""))
                    .header("Content-Type", type)
                    .POST(HttpRequest.BodyPublishers.ofByteArray(bytes)));

            assertThat(server.post(TRADES, "2,next,1").status()).isEqualTo(200);
            assertThat(rows.next(1)).containsExactly("data: {\"_time\":1,\"symbol\":\"é\",\"price\":2.5}");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            t,symbol,price,note1,a,1,x2,b,1,y | --data-binary
            1,T,2.5                           | header = FALSE
            1,a~2,b,1                         | the row has 2 fields
            [{"t":1}]                         | array
            """)
    void aDoubtfulBodyIsRefusedWithItsCause(String body, String words) throws Exception {
        Running.Answer answer = server.post(TRADES, body.replace('~', '\n'));

        assertThat(answer.status()).isEqualTo(400);
        assertThat(answer.body()).contains(words);
    }

    @Test
    void aRefusedBatchAppendsNothing() throws Exception {
        try (Running.Reading rows = server.open(ALL, "")) {
            assertThat(server.post(TRADES, "1,a,1\n2,b,x\n").refusal())
                    .startsWith("400 the body:2")
                    .contains("\"x\" is not a DOUBLE");
            assertThat(server.post(TRADES, "5,a,1\n6,a,1\n4,b,1\n").refusal())
                    .startsWith("400 the body:3")
                    .contains("out of order");
            assertThat(server.post(TRADES + "?on_error=skip", "1,a,1").status()).isEqualTo(400);
            assertThat(server.post(TRADES + "?path=x", "1,a,1").status()).isEqualTo(400);
            assertThat(server.post("/api/streams/Trade", "1,a,1").refusal())
                    .isEqualTo("404 there is no stream \"Trade\"");
            assertThat(server.post("/api/streams/T", "1").refusal()).isEqualTo("404 T is not a pushed stream");
            assertThat(server.post(TRADES, "").body()).isEqualTo("{\"rows\":0,\"late\":0}\n");

            server.post(TRADES, "1,first,1\n2,second,1");
            assertThat(rows.next(1)).containsExactly("data: {\"_time\":1,\"symbol\":\"first\",\"price\":1}");
        }
    }

    @Test
    void aBodyIsLimitedAfterItIsUnpacked() throws Exception {
        assertThat(sendPacked(Bodies.MAX_BYTES).body()).isEqualTo("{\"rows\":0,\"late\":0}\n");
        assertThat(sendPacked(Bodies.MAX_BYTES + 1).refusal()).isEqualTo("413 the body has more than 64 MB");
        assertThat(server.send(server.posting(TRADES, "1,a,1").header("Content-Encoding", "gzip"))
                        .refusal())
                .isEqualTo("400 cannot read the request: Not in GZIP format");
    }

    @Test
    void aRelationStartsWithItsPresentRowsAndADropIsTheLastEvent() throws Exception {
        server.post(TRADES, "1,a,1\n2,b,1\n3,c,1");
        Running.until(() -> server.metric("query_rows_out_total{query=\"last\"}") == 3);

        try (Running.Reading rows = server.open("/api/queries/last/rows", "")) {
            assertThat(rows.next(1)).containsExactly("data: {\"_time\":2,\"_op\":\"+\",\"symbol\":\"b\"}");
            server.ok("DROP QUERY last");
            assertThat(rows.rest()).hasSize(2).startsWith("event: error");
        }
        assertThat(server.get("/api/queries/last/rows").refusal()).isEqualTo("404 there is no query \"last\"");
    }

    @Test
    void aStalledSubscriberFailsAloneAndIsToldWhy() throws Exception {
        String text = "x".repeat(1 << 20);
        try (Running.Reading stalled = server.open(ALL, "");
                Running.Reading other = server.open(ALL, "")) {
            for (int t = 1; t <= 110; t++) {
                assertThat(server.post(TRADES, t + "," + text + ",1").status()).isEqualTo(200);
                assertThat(other.next(1).get(0)).startsWith("data: {\"_time\":" + t);
            }

            List<String> rest = stalled.rest();
            assertThat(rest.get(rest.size() - 1)).startsWith("data: {\"error\":\"the reader has fallen behind");
            assertThat(server.metric("query_running{query=\"every\"}")).isOne();
        }
    }

    @Test
    void subscribersAreLimitedAndOneThatVanishesMakesRoom() throws Exception {
        List<Running.Reading> readers = new ArrayList<>();
        for (int i = 0; i < Server.SEATS; i++) {
            readers.add(server.open(ALL, ""));
        }
        assertThat(server.get(ALL).refusal()).isEqualTo("429 the server has its 256 subscribers");

        server.post(TRADES, "1,a,1");
        for (Running.Reading reader : readers) {
            assertThat(reader.next(1)).containsExactly("data: {\"_time\":1,\"symbol\":\"a\",\"price\":1}");
            reader.close();
        }
        Running.until(() -> server.metric("subscribers") == 0);
    }

    private Running.Answer sendPacked(int size) throws IOException, InterruptedException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write((" ".repeat(1023) + "\n").repeat(size / 1024 + 1).getBytes(UTF_8), 0, size);
        }
        return server.send(server.request(TRADES + "?format=jsonl")
                .header("Content-Encoding", "gzip")
                .POST(HttpRequest.BodyPublishers.ofByteArray(packed.toByteArray())));
    }

    @Test
    void rowsThatNoQueryReadsGetAWarning() throws Exception {
        server.ok("CREATE STREAM Quiet (n INT)");
        assertThat(server.post("/api/streams/Quiet", "1")
                        .json()
                        .at("/warnings/0/warning")
                        .asText())
                .isEqualTo("no query reads Quiet, so these rows are gone");
    }

    @ParameterizedTest
    @ValueSource(strings = {"QUERY", "MATERIALIZED VIEW"})
    void aRelationWhoseInputHasEndedStillHasItsRows(String kind) throws Exception {
        server.ok("""
                CREATE STREAM G (id BIGINT) TIMESTAMP BY POSITION WITH (connector = 'generate', dataset = 'trades', rows = 3);
                CREATE %s total AS SELECT SUM(id) AS n FROM G;
                SELECT 1""".formatted(kind));
        assertThat(server.get("/api/queries/total/rows").body())
                .isEqualTo("data: {\"_time\":3,\"_op\":\"+\",\"n\":6}\n\nevent: end\ndata: {}\n\n");
    }
}
