package io.millrace.driver.durable;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code CREATE} and {@code CREATE OR REPLACE} of what a data directory already has. */
class RunAgainTest {
    private static final String STREAM = "CREATE STREAM s (t BIGINT, k VARCHAR, v INT, w INT) TIMESTAMP BY t;";
    private static final String EARLIER =
            "INSERT INTO s VALUES (1, 'a', 1, 10), (2, 'b', 5, 20), (3, 'a', 2, 30), (5, 'b', 1, 1);";
    private static final String LATER =
            "INSERT INTO s VALUES (6, 'a', 4, 40), (8, 'c', 9, 2), (13, 'b', 3, 3); HEARTBEAT s AT 30;";

    @TempDir
    Path folder;

    @Test
    void anIdenticalCreateDoesNothingAndAnInsertRunsAgain() {
        Visit.to(folder).run(STREAM + """
                CREATE TABLE t (k INT);
                CREATE QUERY q INTO (path = 'out.csv') AS SELECT v FROM s JOIN t ON v = t.k;
                INSERT INTO t VALUES (1)""").close();

        try (Visit visit = Visit.to(folder).run(STREAM.replace("CREATE", "CREATE OR REPLACE") + """
                create or replace table T ( k int ); -- in use, so it is not emptied
                CREATE QUERY q INTO (path = 'out.csv') AS
                  SELECT v FROM s /* the same */ JOIN t ON v = t.k;
                INSERT INTO t VALUES (1);
                INSERT INTO s VALUES (1, 'a', 1, 1)""")) {
            assertThat(visit.warnings).isEmpty();
        }
        assertThat(folder.resolve("out.csv")).hasContent("_time,v\n1,1\n1,1\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            CREATE TABLE t (k BIGINT)                          | it has "INT)" where this has "BIGINT)"
            CREATE VIEW v AS SELECT k FROM t                   | it has "WHERE 'a' = '...'" where this has nothing more
            CREATE VIEW v AS SELECT k FROM t WHERE 'a' = 'c'   | the text after "'a' =" differs
            """)
    void aChangedCreateNamesWhatDiffers(String changed, String difference) {
        Visit.to(folder)
                .run("CREATE TABLE t (k INT);\nCREATE VIEW v AS SELECT k FROM t WHERE 'a' = 'b'")
                .close();

        try (Visit visit = Visit.to(folder)) {
            assertThatThrownBy(() -> visit.run(changed))
                    .hasMessageMatching("the data directory has another ., from test:\\d:1: .*")
                    .hasMessageEndingWith(difference);
        }
    }

    @Test
    void aChangedSchemaFileIsADifference() throws IOException {
        String schema =
                "{'keys': [], 'values': [{'name': 'v', 'type': 'integer', 'aggregators': ['SUM']}]}".replace('\'', '"');
        String script = STREAM + "CREATE QUERY q AS SELECT * FROM DIMENSIONS(s, schema => 'cube.json')";
        Files.writeString(folder.resolve("cube.json"), schema);
        Visit.to(folder).run(script).close();

        try (Visit visit = Visit.to(folder).run(script)) {
            Files.writeString(folder.resolve("cube.json"), schema.replace("SUM", "MAX"));
            assertThatThrownBy(() -> visit.run(script)).hasMessageEndingWith("the file 'cube.json' has changed");
        }
    }

    @Test
    void aFailedQueryIsReportedUntilItIsReplaced() {
        String query = "CREATE QUERY q AS SELECT v * v FROM s;";
        Visit.to(folder)
                .run(STREAM + query + "INSERT INTO s VALUES (1, 'a', 100000, 0)")
                .close();

        try (Visit visit = Visit.to(folder).run(query)) {
            assertThat(visit.warnings).singleElement().asString().startsWith("in an earlier run, query q failed");
            visit.run(query.replace("CREATE", "CREATE OR REPLACE") + "INSERT INTO s VALUES (2, 'a', 3, 0)");
            assertThat(visit.output("q")).containsExactly("2: 9");
        }
    }

    /** From the replacement on, the rows are those of a query that had been the new one all along. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SELECT k, SUM(v) FROM s [RANGE 10 SLIDE 5] GROUP BY k       | SELECT k, SUM(v) * 2 FROM s [RANGE 10 SLIDE 5] GROUP BY k HAVING SUM(v) > 3
            SELECT ISTREAM(k, SUM(v)) FROM s GROUP BY k                 | SELECT DSTREAM(k, SUM(v) + 1) FROM s GROUP BY k
            SELECT ISTREAM(k, SUM(v)) FROM s GROUP BY k                 | SELECT RSTREAM(k, SUM(v)) FROM s GROUP BY k ORDER BY 2 DESC LIMIT 2
            SELECT ISTREAM(k, MAX(v)) FROM s [RANGE 9] GROUP BY k       | SELECT ISTREAM(k, MAX(v)) FROM s [RANGE 9] GROUP BY k HAVING MAX(v) < 5
            SELECT ISTREAM(SUM(v)) FROM s [ROWS 5]                      | SELECT ISTREAM(MIN(v), COUNT(*)) FROM s [ROWS 5]
            SELECT DSTREAM(k, v) FROM s [RANGE 9]                       | SELECT RSTREAM(k, v) FROM s [RANGE 9]
            SELECT ISTREAM(k, SUM(v)) FROM s WHERE w < 35 GROUP BY k    | SELECT ISTREAM(k, SUM(v)) FROM s WHERE w < 99 GROUP BY k
            SELECT a.v, b.v FROM s a JOIN s b ON a.k = b.k              | SELECT a.v - b.v FROM s a JOIN s b ON a.k = b.k
            SELECT v FROM s                                             | SELECT w, v FROM s
            SELECT a.v, b.v FROM s a JOIN s b ON a.k = b.k AND b.t BETWEEN a.t - 4 AND a.t | SELECT a.v - b.v FROM s a JOIN s b ON a.k = b.k AND b.t BETWEEN a.t - 4 AND a.t
            """)
    void unchangedOperatorsKeepTheirState(String before, String after) throws IOException {
        List<String> expected;
        try (Visit always = Visit.inMemory(folder).run(STREAM + "CREATE QUERY q AS " + after + ";" + EARLIER)) {
            int earlier = always.output("q").size();
            List<String> all = always.run(LATER).output("q");
            expected = all.subList(earlier, all.size());
        }
        Visit first = Visit.to(folder).run(STREAM + "CREATE QUERY q AS " + before + ";" + EARLIER);
        List<String> given = first.output("q");
        first.run("CREATE OR REPLACE QUERY q AS " + after).crash();

        assertThat(first.output("q")).isEqualTo(given);
        try (Visit visit = Visit.to(folder, 3, new FaultyDisk()).run(LATER)) {
            assertThat(visit.output("q")).isNotEmpty().isEqualTo(expected);
        }
    }

    @Test
    void aChangedOperatorStartsAfreshWithAWarning() {
        try (Visit visit = Visit.to(folder)
                .run(STREAM + "CREATE MATERIALIZED VIEW m AS SELECT k, SUM(v) FROM s GROUP BY k;" + EARLIER)) {
            visit.run("CREATE OR REPLACE MATERIALIZED VIEW m AS SELECT k, SUM(w) FROM s GROUP BY k;" + LATER);

            assertThat(visit.warnings)
                    .containsExactly(
                            "m is replaced, and what its GroupAggregate held is gone, so it counts only rows from now on");
            assertThat(visit.select("SELECT * FROM m ORDER BY 1")).containsExactly("a,40", "b,3", "c,2");
        }
    }

    @Test
    void aViewOfARelationIsRightAtOnce() {
        String view = "CREATE OR REPLACE MATERIALIZED VIEW m AS SELECT k, SUM(v) %s FROM s GROUP BY k;";
        try (Visit visit = Visit.to(folder).run(STREAM + view.formatted("") + EARLIER)) {
            assertThat(visit.run(view.formatted("AS total")).select("SELECT k, total FROM m ORDER BY 1"))
                    .containsExactly("a,3", "b,5");
            assertThat(visit.run(view.formatted("* 10")).select("SELECT * FROM m ORDER BY 1"))
                    .containsExactly("a,30", "b,50");
            assertThat(visit.run(LATER).select("SELECT * FROM m ORDER BY 1")).containsExactly("a,70", "b,90", "c,90");
            assertThat(visit.warnings).isEmpty();
        }
    }

    @Test
    void aViewOfAStreamKeepsItsRowsWithNewColumnsNull() {
        String view = "CREATE OR REPLACE MATERIALIZED VIEW m AS SELECT %s FROM s WHERE k = 'a';";
        try (Visit visit =
                Visit.to(folder).run(STREAM + view.formatted("t, v") + EARLIER + view.formatted("w, t") + LATER)) {
            assertThatThrownBy(() -> visit.run(view.formatted("k AS w")))
                    .hasMessage("m has rows whose w is a INT, not a VARCHAR");
            assertThat(visit.select("SELECT * FROM m ORDER BY t")).containsExactly("null,1", "null,3", "40,6");
        }
    }

    @Test
    void aFileGoesOnFromItsPlaceIntoTheSameFile() throws IOException {
        String query =
                "CREATE OR REPLACE QUERY q INTO (path = 'out.csv') AS SELECT id FROM ids WHERE id %% 5000 = 0 AND id <> %d;";
        try (Visit visit = Visit.to(folder)) {
            visit.run(
                    "CREATE STREAM ids (id BIGINT) WITH (connector = 'generate', dataset = 'trades', rows = 3000000);");
            for (int i = 1; i <= 5; i++) {
                visit.run(query.formatted(i));
            }
            visit.settle().run(query.formatted(6)).settle();

            assertThat(visit.warnings)
                    .contains("q had read its files to their end, and its replacement goes on from there");
            assertThatThrownBy(() -> visit.run(query.formatted(6).replace("SELECT id", "SELECT id, id")))
                    .hasMessage("'out.csv' holds rows of the query that is replaced, which has other columns");
        }
        assertThat(Files.readAllLines(folder.resolve("out.csv")).stream().skip(1))
                .isEqualTo(IntStream.rangeClosed(1, 600)
                        .mapToObj(i -> i * 5000 + "," + i * 5000)
                        .toList());
    }

    @Test
    void otherWritersOfTheTargetGoOnWaitingForIt() {
        try (Visit visit = Visit.to(folder).run(STREAM + """
                CREATE STREAM ahead (t BIGINT) TIMESTAMP BY t;
                CREATE STREAM merged (t BIGINT) TIMESTAMP BY t;
                CREATE QUERY fast INTO merged AS SELECT t FROM ahead;
                CREATE QUERY slow INTO merged AS SELECT t FROM s WHERE k = 'b';
                CREATE QUERY reader AS SELECT t FROM merged;
                INSERT INTO ahead VALUES (7), (50);""" + EARLIER)) {
            visit.run("CREATE OR REPLACE QUERY slow INTO merged AS SELECT t FROM s WHERE k = 'a';" + LATER);

            assertThat(visit.output("reader")).containsExactly("2: 2", "5: 5", "6: 6", "7: 7");
        }
    }

    @Test
    void aViewThatReadsAnotherIsRightAtOnce() {
        String view =
                "CREATE OR REPLACE MATERIALIZED VIEW m AS SELECT s.k, SUM(v * top) %s FROM s JOIN tops ON s.k = tops.k GROUP BY s.k;";
        try (Visit visit = Visit.to(folder).run(STREAM + """
                CREATE STREAM p (t BIGINT, k VARCHAR, price INT) TIMESTAMP BY t;
                CREATE MATERIALIZED VIEW tops AS SELECT k, MAX(price) AS top FROM p GROUP BY k;""" + view.formatted("") + """
                INSERT INTO p VALUES (1, 'a', 3); INSERT INTO s VALUES (2, 'a', 2, 0);
                HEARTBEAT p AT 5; HEARTBEAT s AT 5""")) {
            assertThat(visit.run(view.formatted("+ 1")).select("SELECT * FROM m"))
                    .containsExactly("a,7");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aReplacementThatCannotOpenItsFileLeavesTheOldQueryRunning(boolean isDurable) {
        String query = "CREATE OR REPLACE QUERY q INTO (path = '%s.csv') AS SELECT v FROM s;";
        try (Visit visit =
                (isDurable ? Visit.to(folder) : Visit.inMemory(folder)).run(STREAM + query.formatted("out"))) {
            assertThatThrownBy(() -> visit.run(query.formatted("x".repeat(300))))
                    .hasMessageStartingWith("cannot write");
            visit.run("INSERT INTO s VALUES (1, 'a', 7, 0)");
        }
        assertThat(folder.resolve("out.csv")).hasContent("_time,v\n1,7\n");
    }

    @Test
    void jsonLinesWithOtherColumnsAreNotAddedToTheSameFile() {
        String query = "CREATE OR REPLACE QUERY q INTO (path = 'out.jsonl'%s) AS SELECT %s FROM s;";
        try (Visit visit = Visit.to(folder).run(STREAM + query.formatted("", "v") + EARLIER)) {
            assertThatThrownBy(() -> visit.run(query.formatted("", "w"))).hasMessageEndingWith("has other columns");
            visit.run(query.formatted(", mode = 'overwrite'", "w") + "INSERT INTO s VALUES (6, 'a', 4, 40)");
        }
        assertThat(folder.resolve("out.jsonl")).hasContent("{\"_time\":6,\"w\":40}\n");
    }
}
