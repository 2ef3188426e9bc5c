package io.millrace.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TestCommandTest {
    private static final String TABLE = "CREATE TABLE t (n INT); INSERT INTO t VALUES (1), (2);\n";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            1e0 / 3               | 0.3333333333 | 0
            1e0 / 3               | 0.33333333   | 1
            2e0                   | 2            | 0
            10000000001           | 10000000000  | 1
            '7'                   | 7            | 1
            '7'                   | "7"          | 0
            7                     | "7"          | 1
            ''                    | ""           | 0
            ''                    | ~~           | 1
            CAST(NULL AS VARCHAR) | ~~           | 0
            CAST(NULL AS VARCHAR) | ""           | 1
            CAST('NaN' AS DOUBLE) | NaN          | 0
            'a,"b"'               | "a,""b\"""   | 0
            """)
    void comparesACell(String value, String expected, int status) throws IOException {
        assertThat(test("SELECT " + value + " AS v;\n--> v\n--> " + expected + "\n")
                        .status())
                .isEqualTo(status);
    }

    @Test
    void mindsOrderOnlyUnderOrderBy() throws IOException {
        assertThat(test(TABLE + "SELECT n FROM t;\n--> n\n--> 2\n--> 1\n").status())
                .isZero();
        assertThat(test(TABLE + "SELECT n FROM t ORDER BY n;\n--> n\n--> 2\n--> 1\n")
                        .status())
                .isEqualTo(1);
    }

    @Test
    void aCarriageReturnInAValueStaysInItsComment() throws IOException {
        String select = "SELECT 'a' || CHR(13) || 'DROP TABLE t' || CHR(13) || CHR(10) AS v;\n";
        String lines = "--> v\n--> \"a␍DROP TABLE t␍\n--> \"\n";
        assertThat(test(select).out()).contains(lines.replace("-->", "+-->"));
        assertThat(test(select + lines).status()).isZero();
    }

    @Test
    void showsADiff() throws IOException {
        assertThat(test(TABLE + "SELECT n FROM t;\n--> n\n--> 1\n--> 3\n"))
                .isEqualTo(new Outcome(1, "FAIL " + script() + "\n" + """
                        --- expected
                        +++ actual
                        @@ -2,5 +2,5 @@
                         SELECT n FROM t;
                         --> n
                         --> 1
                        ---> 3
                        +--> 2
                        \s

                        0 passed, 1 failed
                        """, ""));
    }

    @Test
    void failsOnRowsErrorsOrWarningsThatDoNotMatch() throws IOException {
        assertThat(test("SELECT 1 AS a;\n--> a\n--> 1\nSELECT 2 AS b;\n").out()).contains("+--> b\n+--> 2\n");
        assertThat(test(TABLE + "--> error: anything\n").out()).contains("---> error: anything\n");
        assertThat(test(TABLE + "--> warning: late\n").out()).contains("---> warning: late\n");
        assertThat(test(TABLE + "DROP VIEW t;\n--> error: DROP VIEW t;\n").out())
                .contains("+--> error: t is a table, not a view\n");
        assertThat(test(TABLE).out()).contains("so it tests nothing");
    }

    @Test
    void updateRewritesOnlyWhatDiffers() throws IOException {
        String kept = TABLE + "SELECT n / 3e0 AS v FROM t;\n--> v\n--> 0.6666666667\n";
        String added = "\n-- A comment stays.\nSELECT 'a\nb' AS k, '1' AS n;\n";

        Outcome outcome = test(kept + "--> 9\n" + added, "--update");

        assertThat(outcome.out()).isEqualTo("UPDATED " + script() + "\n0 passed, 1 updated, 0 failed\n");
        assertThat(script())
                .hasContent(kept + "--> 0.3333333333333333\n" + added + "--> k,n\n--> \"a\n--> b\",\"1\"\n");
        assertThat(Outcome.of("test", folder.toString()).status()).isZero();
    }

    @Test
    void updateLeavesABrokenScriptAlone() throws IOException {
        String broken = TABLE + "SELECT m FROM t;\n--> n\n--> 1\n";

        Outcome outcome = test(broken, "--update");

        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.out()).contains(" 2 | SELECT m FROM t;");
        assertThat(script()).hasContent(broken);
    }

    private Path script() {
        return folder.resolve("case.cql");
    }

    private Outcome test(String text, String... options) throws IOException {
        Files.writeString(script(), text);
        return Outcome.of(Stream.concat(Stream.of("test", script().toString()), Stream.of(options))
                .toArray(String[]::new));
    }
}
