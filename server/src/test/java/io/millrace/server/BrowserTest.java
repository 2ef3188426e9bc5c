package io.millrace.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

@Timeout(120)
class BrowserTest {
    private static final String MARKUP = "<img src=x onerror=alert(1)>";

    @TempDir
    static Path downloads;

    private static Browser browser;

    private Running server;

    @BeforeAll
    static void startBrowser() {
        if (!Browser.isInstalled()) {
            System.err.println("The dashboard's tests are skipped: chromium and chromedriver are not both on PATH.");
        }
        assumeTrue(Browser.isInstalled());
        browser = new Browser(downloads);
    }

    @AfterAll
    static void stopBrowser() {
        if (browser != null) {
            browser.close();
        }
    }

    @AfterEach
    void stop() {
        List<String> complaints = browser.complaints();
        browser.driver.get("about:blank");
        server.close();
        assertThat(complaints).isEmpty();
    }

    @Test
    void theSamplesPageIsAliveAndFitsAPhone() throws IOException {
        open(Files.readString(Path.of("../samples/dashboard.cql")));

        assertThat(browser.driver.getCurrentUrl()).doesNotContain(Running.TOKEN);
        browser.eventually(() -> assertThat(browser.texts("canvas")).hasSize(4));
        assertThat(browser.texts("h2"))
                .containsExactly("ad_spend", "comoving_stocks", "stock_price", "throughput", "top_talkers");
        assertThat(browser.texts("tbody tr")).hasSize(10);
        List<String> before = browser.texts(".rows-card .legend");
        browser.eventually(() -> assertThat(browser.texts(".rows-card .legend")).isNotEqualTo(before));
        assertThat(browser.texts(".notice")).isEmpty();

        browser.resize(380, 800);
        browser.eventually(() -> assertThat(browser.script("return document.documentElement.scrollWidth <= innerWidth"))
                .isEqualTo(true));
        browser.resize(1440, 900);
    }

    @Test
    void withoutTheTokenThePageAsksForIt() {
        server = Running.of("CREATE QUERY one AS SELECT 1");
        browser.open(server.server.address() + "/#/queries");

        browser.type(".sign-in input", "guess", Keys.ENTER);
        browser.eventually(
                () -> assertThat(browser.texts(".sign-in p")).containsExactly("That is not the server's token."));
        browser.type(".sign-in input", Running.TOKEN, Keys.ENTER);
        browser.eventually(() -> assertThat(browser.texts("td a")).containsExactly("one"));
    }

    @Test
    void theEditorMarksAnErrorAndFollowsAQueryUntilItIsStopped() throws Exception {
        open(Running.TRADES);
        browser.click("nav a", "Editor");

        browser.type(
                "textarea",
                "SELECT symbol,\n  SUM(prize) AS total FROM Trades GROUP BY symbol",
                Keys.chord(Keys.CONTROL, Keys.ENTER));
        browser.eventually(() -> assertThat(browser.texts("mark")).containsExactly("prize"));
        assertThat(browser.texts(".notice"))
                .containsExactly("line 2:7 unknown column \"prize\"did you mean \"price\"?");

        browser.type("textarea", "SELECT symbol, SUM(price) AS total FROM Trades GROUP BY symbol");
        browser.click("button", "Run");
        browser.eventually(() -> assertThat(browser.texts(".state")).containsExactly("live"));
        server.post("/api/streams/Trades", "1,a,1\n2,b,2\n3,a,4\n4,b,0");
        browser.eventually(() -> assertThat(browser.texts("td")).containsExactly("a", "5", "b", "2"));

        browser.click("button", "Stop");
        assertThat(browser.texts("button:disabled")).containsExactly("CSV");
        Running.until(() -> server.sql("DROP STREAM Trades").status() == 200);
    }

    @Test
    void textStaysTextInThePageAndInADownload() throws Exception {
        open(Running.TRADES
                + "CREATE QUERY \"%1$s\" AS SELECT symbol AS \"=%1$s\", 9007199254740993 AS n FROM Trades"
                        .formatted(MARKUP));
        server.post("/api/streams/Trades", "1,=cmd()" + MARKUP + ",1");

        browser.eventually(() -> assertThat(browser.texts(".entry span")).containsExactly("=cmd()" + MARKUP));
        browser.click("option", "Table");
        browser.eventually(() -> assertThat(browser.texts("h2, th, td"))
                .containsExactly(MARKUP, "_time", "=" + MARKUP, "n", "1", "=cmd()" + MARKUP, "9007199254740993"));
        assertThat(browser.texts("main img")).isEmpty();

        browser.click("button", "CSV");
        browser.eventually(() ->
                assertThat(downloads.toFile().list()).singleElement().asString().endsWith(".csv"));
        assertThat(downloads.toFile().listFiles()[0])
                .hasContent("_time,\"'=%1$s\",n\n1,\"'=cmd()%1$s\",9007199254740993\n".formatted(MARKUP));

        browser.click("nav a", "Queries");
        browser.click("td a", MARKUP);
        browser.eventually(() -> assertThat(browser.texts(".operator b")).contains("Output", "Scan"));
        assertThat(browser.texts("main img")).isEmpty();
    }

    @Test
    void theExplorerDrawsHistoryKeepsDrawingAndIsSavedWithItsChoices() throws Exception {
        open("""
                CREATE STREAM Ads (time TIMESTAMP, brand VARCHAR, clicks BIGINT) TIMESTAMP BY time;
                CREATE MATERIALIZED VIEW cube AS SELECT * FROM DIMENSIONS(Ads,
                  keys => brand, measures => (SUM(clicks) AS clicks, COUNT(*) AS shown), buckets => ('1m', '1h'), refresh => 1 SECOND)""");
        String odd = "o'${x}";
        server.post(
                "/api/streams/Ads",
                "2024-01-01 09:00:00,tea,3\n2024-01-01 09:01:00,tea,4\n2024-01-01 09:01:00," + odd
                        + ",9\n2024-01-01 09:02:00,tea,5");

        browser.eventually(() -> assertThat(browser.texts(".entry *")).containsExactly(odd, "9", "tea", "4"));
        browser.click("option", "1h");
        browser.type("[aria-label=brand]", "tea", Keys.TAB);
        browser.eventually(() -> assertThat(browser.texts(".entry *")).containsExactly("tea", "7"));

        browser.click(".head button", "Save");
        browser.type("dialog input", "tea / time", Keys.ENTER);
        browser.click("dialog a", "tea / time");
        browser.open(browser.driver.getCurrentUrl());
        server.ok("HEARTBEAT Ads AT TIMESTAMP '2024-01-01 09:03:00'");
        browser.eventually(() -> assertThat(browser.texts("h1, .entry *")).containsExactly("tea / time", "tea", "12"));

        browser.click("button", "Remove");
        browser.eventually(() ->
                assertThat(browser.texts(".empty")).singleElement().asString().startsWith("Press Save"));
    }

    @Test
    void aPairIsDrawnOverEachOther() throws Exception {
        open(Running.TRADES + """
                CREATE QUERY pairs AS SELECT * FROM CORRELATE(Trades,
                  series => symbol, value => price, window_size => 3, min_corr => 0.99, search_inverse => TRUE)""");
        server.post("/api/streams/Trades", "1,a,1\n1,b,30\n2,a,2\n2,b,20\n3,a,3\n3,b,10");
        server.ok("HEARTBEAT Trades AT 3");

        browser.eventually(() -> assertThat(browser.texts(".pair-list button *, .entry *"))
                .containsExactly("a · b", "-1.000", "a", "1.22474", "b, inverted", "1.22474"));
    }

    @Test
    void pairsSayWhenTheyAreASample() throws Exception {
        open(Running.TRADES + """
                CREATE QUERY pairs AS SELECT * FROM CORRELATE(Trades,
                  series => symbol, value => price, window_size => 3, min_corr => 0.99)""");
        server.post(
                "/api/streams/Trades",
                IntStream.range(0, 3 * 120)
                        .mapToObj(row -> (1 + row / 120) + ",s" + row % 120 + "," + row)
                        .collect(Collectors.joining("\n")));
        server.ok("HEARTBEAT Trades AT 3");
        browser.eventually(() ->
                assertThat(browser.texts("main")).singleElement().asString().contains("a sample of"));
    }

    @Test
    void aSavedWidgetRunsNoStatementButAQuery() throws Exception {
        open(Running.TRADES);
        server.post(
                "/ui/dashboards",
                "{\"name\": \"d\", \"widgets\": [{\"kind\": \"rows\", \"sql\": \"DROP STREAM Trades\"}]}");

        browser.open(server.server.address() + "/#/dashboards/d");

        browser.eventually(() ->
                assertThat(browser.texts(".notice")).containsExactly("a widget shows one query, and nothing else"));
        assertThat(server.ok("DESCRIBE Trades")).contains("symbol");
    }

    private void open(String script) {
        server = Running.of(script);
        browser.open(server.server.address() + "/#token=" + Running.TOKEN);
        browser.eventually(() -> assertThat(browser.texts(".summary")).hasSize(1));
    }
}
