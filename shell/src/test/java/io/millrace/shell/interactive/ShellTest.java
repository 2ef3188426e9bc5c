package io.millrace.shell.interactive;

import static io.millrace.shell.interactive.PseudoTerminal.CTRL_C;
import static io.millrace.shell.interactive.PseudoTerminal.CTRL_D;
import static io.millrace.shell.interactive.PseudoTerminal.CTRL_R;
import static io.millrace.shell.interactive.PseudoTerminal.CTRL_U;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jline.terminal.Attributes.LocalFlag;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The tests share one shell, and each declares names of its own. Only Linux is sure to have {@code setsid}. */
@EnabledOnOs(OS.LINUX)
class ShellTest {
    private static final String TRADES = "(time TIMESTAMP, id BIGINT, symbol VARCHAR, price DOUBLE) TIMESTAMP BY time"
            + " WITH (connector = 'generate', dataset = 'trades', rows = ";

    @TempDir
    static Path folder;

    private static PseudoTerminal shell;

    @BeforeAll
    static void open() throws IOException {
        shell = new PseudoTerminal(folder);
        shell.run("CREATE STREAM Endless " + TRADES + "100000000000);");
        shell.run("CREATE STREAM Finite " + TRADES + "50000);");
    }

    @AfterAll
    static void close() throws IOException {
        shell.close();
    }

    @Test
    void aStatementRunsAtItsSemicolonAndNotAtOneInText() {
        assertThat(shell.run("SELECT 'a;\rb' AS text, -- it's;\r'東京' AS city\r;"))
                .isEqualTo("""
                ┌───────┬──────┐
                │ text  │ city │
                ├───────┼──────┤
                │ a;\\nb │ 東京 │
                └───────┴──────┘
                1 row""");
    }

    @Test
    void inputIsColoured() {
        shell.run("SELECT 'coloured';");

        assertThat(shell.raw()).containsPattern("\033\\[33m[^\033]*'coloured'");
    }

    @Test
    void aFailedStatementChangesNothingAndTheShellGoesOn() {
        shell.run("CREATE TABLE keyed (k INT PRIMARY KEY);");

        assertThat(shell.run("INSERT INTO keyed VALUES (1), (1); INSERT INTO keyed VALUES (2);"))
                .startsWith("error: ")
                .endsWith("the script stopped there");
        assertThat(shell.run("SELECT * FROM keyed;")).endsWith("0 rows");
        assertThat(shell.run("\\nope")).isEqualTo("error: there is no command \\nope\n  hint: \\? lists the commands");
    }

    @Test
    void controlCharactersInDataAndNamesAreMadeVisible() {
        for (String format : new String[] {"csv", "jsonl", "table"}) {
            shell.run("\\format " + format);
            assertThat(shell.run("SELECT CHR(27) || ']0;title' || CHR(155) AS t;"))
                    .contains("\\u001b]0;title\\u009b");
        }
        assertThat(shell.run("SELECT CAST(CHR(27) || ']0;title' AS INT);")).contains("\\u001b]0;title");
        assertThat(shell.raw()).doesNotContain("\033]0;title").doesNotContain("\u009b");
    }

    @Test
    void tabCompletesKeywordsStreamsColumnsAndFunctions() {
        shell.start("");
        shell.type("sel\tstddev_p\tpric\t) from endl\t");

        shell.await("select stddev_pop\\(price\\) from Endless$");
        shell.type(CTRL_U);
    }

    @Test
    void ctrlCCancelsAFastStreamWhoseRowsAreAllShownOrCounted() {
        shell.start("SELECT id FROM Endless;");
        shell.await("(?s)rows not shown.*Ctrl-C cancels");
        shell.type(CTRL_C);

        String screen = shell.await("cancelled: .*\nmillrace>$");
        Matcher counts = Pattern.compile("cancelled: ([\\d,]+) rows, ([\\d,]+) not shown")
                .matcher(screen);
        assertThat(counts.find()).isTrue();
        long rows = Long.parseLong(counts.group(1).replace(",", ""));
        assertThat(screen).doesNotContain("Ctrl-C").containsPattern(" " + rows + " │\n└");
        assertThat(shell.run("SELECT 1;")).endsWith("1 row");
    }

    @Test
    void aRelationIsOneTableThatFollowsTheTerminalsWidth() throws IOException {
        shell.start("SELECT COUNT(*) AS n, MAX(time) AS latest FROM Endless [ROWS 5];");
        String first =
                shell.await("│ 5 │ .* │\n└.*\nCtrl-C cancels").lines().toList().get(4);
        String later = shell.await(screen -> !screen.contains(first) && screen.contains("Ctrl-C cancels"));
        shell.resize(28);
        shell.await("│ 5 …");
        shell.restoreSize();
        shell.await("│ 5 │ .* │\n└.*\nCtrl-C cancels");
        shell.type(CTRL_C);

        assertThat(later).containsOnlyOnce("┌");
        assertThat(shell.awaitPrompt()).containsOnlyOnce("┌").contains("cancelled: 1 row at 2024-");
    }

    @Test
    void aRelationEndsInTheOrderThatItAsksFor() {
        assertThat(shell.run("SELECT id FROM Finite [ROWS 9] ORDER BY id DESC LIMIT 2;"))
                .startsWith("""
                        ┌───────┐
                        │    id │
                        ├───────┤
                        │ 50000 │
                        │ 49999 │
                        └───────┘
                        2 rows at 2024-01-01 00:00:49.999, after\s""");
    }

    @Test
    void rowsPrintAboveALineThatIsBeingTyped() {
        shell.start("CREATE QUERY flood AS SELECT id FROM Endless;");
        shell.type("SELECT '東京', 4");
        shell.await("(?s)flood │ ⋮ [\\d,]+ rows not shown.*\nmillrace> SELECT '東京', 4$");
        shell.type("2;\r");
        shell.await("waits for standing queries to read their files");
        shell.type(CTRL_C);
        shell.await("(?s)millrace> SELECT '東京', 42;\n.*cancelled\n.*millrace>$");
        shell.type("\\mute flood\r");
        shell.await("flood is muted");
        shell.type("DROP QUERY flood;\r");

        shell.await("flood has stopped: .* not shown.*\ndone\nmillrace>$");
    }

    @Test
    void aMutedQueryCountsItsRowsUntilItIsWatched() {
        shell.run("CREATE STREAM loud (v INT) TIMESTAMP BY POSITION; CREATE QUERY echo AS SELECT v FROM loud;");
        shell.run("\\mute echo");

        assertThat(shell.run("INSERT INTO loud VALUES (1), (2);")).isEqualTo("2 rows inserted");
        assertThat(shell.run("\\d")).containsPattern("│ echo +│ muted query +│ v ");
        assertThat(shell.run("\\watch echo")).isEqualTo("echo prints its rows here; 2 rows came while it was muted");
        assertThat(shell.run("INSERT INTO loud VALUES (7);")).isEqualTo("echo │ 3  v=7\n1 row inserted");
        assertThat(shell.run("\\watch ecko")).endsWith("did you mean \"echo\"?");
    }

    @Test
    void itSaysWhyNothingAppears() {
        shell.run("CREATE STREAM quiet (t BIGINT, v INT) TIMESTAMP BY t;");
        assertThat(shell.run("INSERT INTO quiet VALUES (1, 1);")).startsWith("warning: no query reads quiet");
        assertThat(shell.run("INSERT INTO quiet VALUES (2, 1);")).contains("note: no query reads quiet");

        shell.run("CREATE QUERY tens AS SELECT SUM(v) AS total FROM quiet [RANGE 10 SLIDE 10];");
        assertThat(shell.run("INSERT INTO quiet VALUES (3, 5);")).isEqualTo("""
                1 row inserted
                note: results wait for quiet to pass 9
                  hint: insert a later row, or: HEARTBEAT quiet AT 9;""");
        assertThat(shell.run("HEARTBEAT quiet AT 9;")).isEqualTo("tens │ 9  total=5\ndone");

        shell.start("SELECT * FROM quiet;");
        shell.await("note: this query waits for an INSERT, but none can be typed while it runs");
        shell.type(CTRL_C);
        assertThat(shell.awaitAnswer()).endsWith("cancelled: 0 rows");
    }

    @Test
    void itWarnsOfPitfalls() {
        assertThat(shell.run("SELECT ISTREAM(symbol) FROM Finite [NOW] WHERE id = 1 ORDER BY symbol;"))
                .contains("warning: ISTREAM over [NOW] drops", "warning: ORDER BY on a stream sorts only")
                .endsWith("1 row");
    }

    @Test
    void aPastedScriptRunsAtEnterWithItsSelectBesideWhatFeedsIt() {
        String script = "CREATE STREAM pasted (t BIGINT, v INT)\r\tTIMESTAMP BY t;\rSELECT v FROM pasted;\r"
                + "\\timing on\rINSERT INTO pasted VALUES (1, 5);\r\\timing off\r";

        assertThat(shell.run("\033[200~" + script + "\033[201~"))
                .containsPattern("line 3 │ 1  v=5\n1 row inserted\nTime: [\\d,.]+ ms\ntiming is off$");
        shell.type(CTRL_C);
        // If that is painted while the interrupted prompt is still up, an empty one stays on the screen.
        shell.await("line 3 has stopped: 1 row(\nmillrace>){1,2}$");
    }

    @Test
    void aScriptLeavesItsStreamsOpen() throws IOException {
        Files.writeString(folder.resolve("open.cql"), """
                CREATE STREAM opened (t BIGINT) TIMESTAMP BY t;
                CREATE QUERY fives AS SELECT COUNT(*) AS n FROM opened [RANGE 5 SLIDE 5];
                INSERT INTO opened VALUES (1);
                """);

        assertThat(shell.run("\\i ope\t")).contains("3 statements ran").doesNotContain("n=");
        assertThat(shell.run("INSERT INTO opened VALUES (2), (5);")).startsWith("fives │ 4  n=2");
        assertThat(shell.run("\\i absent.cql")).isEqualTo("error: there is no file absent.cql");
    }

    @Test
    void aFileGetsEveryRowOfAQueryThatStartsWithItsSubscriber() {
        shell.run("\\o early.csv");
        String answer = shell.run("CREATE QUERY early AS SELECT id FROM Finite WHERE id <= 3; SUBSCRIBE early;");
        shell.run("\\o");
        assertThat(answer).contains("3 rows written to early.csv");
    }

    @Test
    void aFileTakesOneQueryAtATime() {
        shell.run("\\o mixed.csv");
        String answer = shell.run("CREATE STREAM mixed (a INT, b INT); SELECT a FROM mixed; SELECT a, b FROM mixed;");
        shell.run("\\o");
        assertThat(answer).contains("error: an earlier query is still writing its rows to the file");
    }

    @Test
    void aSubscriptionToARelationIsATable() {
        shell.run("CREATE QUERY greatest AS SELECT MAX(id) AS n FROM Finite WHERE id = 1; SELECT 1;");
        assertThat(shell.run("SUBSCRIBE greatest;")).contains("│ n │\n├───┤\n│ 1 │");
    }

    @Test
    void aFileGetsEveryRow() throws IOException {
        shell.run("\\o ids.csv");
        String answer = shell.run("SELECT id FROM Finite;");
        shell.run("\\o");

        assertThat(answer).isEqualTo("50,000 rows written to ids.csv");
        assertThat(Files.readAllLines(folder.resolve("ids.csv")))
                .hasSize(50_001)
                .startsWith("_time,id")
                .endsWith("2024-01-01 00:00:49.999,50000");
    }

    @Test
    void onlyTheNextQueryIsPlotted() {
        shell.run("\\plot");

        assertThat(shell.run("SELECT id FROM Finite;"))
                .containsPattern("^50000 ┤ +[⠁-⣿]+\n")
                .containsPattern("2024-01-01 00:00:00 +2024-01-01 00:00:49.999\n  ━ id\n50,000 rows$");
        assertThat(shell.run("SELECT 1;")).startsWith("┌");
    }

    @Test
    void wideTextThatWrapsIsEditedInPlace() {
        String text = "一二三四五六七八九十".repeat(5);
        shell.start("");
        shell.type("\fSELECT '" + text + "'\001 ");

        shell.await(screen -> screen.replace("\n", "").equals("millrace>  SELECT '" + text + "'"));
        shell.type(CTRL_C);
        shell.awaitPrompt();
    }

    @Test
    void historyOutlivesTheShellWhichLeavesTheTerminalAsItWas() throws Exception {
        shell.run("SELECT 'remembered'\rAS word;");

        try (PseudoTerminal next = new PseudoTerminal(folder)) {
            next.type(CTRL_R + "REMEMB");
            next.await("(?s)SELECT 'remembered'\n.*AS word;.*search: REMEMB");
            next.type(CTRL_C);
            next.awaitPrompt();
            next.type(CTRL_D);

            assertThat(next.awaitExit()).isZero();
            assertThat(next.attributes().getLocalFlags()).contains(LocalFlag.ECHO, LocalFlag.ICANON);
        }
        assertThat(Files.getPosixFilePermissions(folder.resolve(".millrace_history")))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }
}
