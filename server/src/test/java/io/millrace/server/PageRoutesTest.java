package io.millrace.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What the dashboard's page is told of results. */
@Timeout(60)
class PageRoutesTest {
    private static final String NUMBERS = """
            CREATE STREAM G (id BIGINT) TIMESTAMP BY POSITION WITH (connector = 'generate', dataset = 'trades', rows = 6000);
            CREATE TABLE T (id BIGINT);
            INSERT INTO T SELECT id FROM G;""";

    @TempDir
    Path folder;

    private Running server;

    @BeforeEach
    void start() {
        server = Running.allowing(folder, Running.TRADES + NUMBERS);
    }

    @AfterEach
    void stop() {
        server.close();
    }

    @Test
    void aStandingQueryGoesOnThoughThePageKeepsOnlyItsBeginning() throws Exception {
        assertThat(server.ok("CREATE QUERY q AS SELECT * FROM T; SUBSCRIBE q").lines())
                .hasSize(6000);
        assertThat(news(follow("q")).path("count").asInt()).isEqualTo(5000);
    }

    @Test
    void aWideResultIsCutAtItsEnd() throws Exception {
        JsonNode result = open("/ui/run", "SELECT id, '" + "x".repeat(1000) + "' FROM T ORDER BY id LIMIT 3000");
        JsonNode news = newsWhen(result, "cancelled");
        int count = news.path("count").asInt();

        assertThat(count).isBetween(1500, 2100);
        assertThat(server.get("/ui/watches/" + result.path("id").asText() + "/csv")
                        .body()
                        .lines()
                        .skip(1))
                .map(line -> line.substring(0, line.indexOf(',')))
                .isEqualTo(IntStream.rangeClosed(1, count)
                        .mapToObj(String::valueOf)
                        .toList());
    }

    @Test
    void theEditorsSubscriptionMissesNoRowOfANewQuery() throws Exception {
        JsonNode result = open("/ui/run", "CREATE QUERY q AS SELECT id FROM G; SELECT * FROM Trades; SUBSCRIBE q");
        assertThat(newsWhen(result, "ended").path("count").asInt()).isEqualTo(6000);
    }

    @Test
    void aFailedQueryThatIsReplacedIsOpenedAgain() throws Exception {
        server.ok("""
                CREATE QUERY q AS SELECT CAST(symbol AS INT) AS n FROM Trades;
                INSERT INTO Trades (t, symbol) VALUES (1, 'x'), (2, '1')""");
        JsonNode failed = follow("q");
        newsWhen(failed, "failed");

        server.ok("CREATE OR REPLACE QUERY q AS SELECT 1 AS n FROM Trades");
        assertThat(news(failed).path("state").asText()).isEqualTo("gone");
        assertThat(news(follow("q")).path("state").asText()).isEqualTo("running");
    }

    @Test
    void aRelationThatGoesToAFileIsShownByItsNewRows() throws Exception {
        server.ok("""
                CREATE QUERY q INTO (path = '%s') AS SELECT symbol, MAX(price) FROM Trades GROUP BY symbol;
                INSERT INTO Trades VALUES (1, 'a', 1), (2, 'b', 1)""".formatted(folder.resolve("q.csv")));
        JsonNode opened = server.post("/ui/follow?query=q", "").json();

        assertThat(opened.at("/warnings/0/warning").asText())
                .isEqualTo("the present rows of q are not kept, so only later changes follow");
        assertThat(news(opened.at("/results/0")).path("keepsPresent").asBoolean(true))
                .isFalse();
    }

    private JsonNode follow(String query) throws Exception {
        return open("/ui/follow?query=" + query, "");
    }

    /** The last result. */
    private JsonNode open(String route, String body) throws Exception {
        Running.Answer answer = server.post(route, body);
        assertThat(answer.status()).as(answer.body()).isEqualTo(200);
        JsonNode results = answer.json().path("results");
        return results.get(results.size() - 1);
    }

    private JsonNode news(JsonNode result) throws Exception {
        return server.post("/ui/poll", "[{\"id\": " + result.path("id") + "}]")
                .json()
                .get(0);
    }

    private JsonNode newsWhen(JsonNode result, String state) throws Exception {
        Running.until(() -> news(result).path("state").asText().equals(state));
        return news(result);
    }
}
