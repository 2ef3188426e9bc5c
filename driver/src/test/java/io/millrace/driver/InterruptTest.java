package io.millrace.driver;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.executor.batch.Batch;
import io.millrace.plan.Type;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A thread that pushes rows runs other users' queries, and so its interrupt must not break their files. */
@Timeout(60)
class InterruptTest {
    private static final int ROWS = 1_000_000;

    @TempDir
    Path folder;

    @Test
    void anInterruptedFeederReadsOnInATableAndWritesItsRejects() throws Exception {
        Path file = Files.write(
                folder.resolve("f.csv"),
                IntStream.rangeClosed(0, ROWS)
                        .mapToObj(t -> t == 0 ? "t" : t == ROWS ? "x" : "" + t)
                        .toList());
        Path rejects = folder.resolve("rejects.jsonl");
        try (Engine engine = new Engine(1)) {
            RecordingUser user = new RecordingUser(engine);
            user.execute("""
                    CREATE STREAM p (t BIGINT) TIMESTAMP BY t;
                    CREATE TABLE f (t BIGINT) WITH (path = '%s', on_error = 'skip', rejects = '%s');
                    CREATE QUERY q AS SELECT p.t FROM p [NOW] JOIN f ON p.t = f.t""".formatted(file, rejects));

            Batch row = new Batch(List.of(Type.BIGINT), false, true);
            row.columns[0].setWord(row.add(0, 1), ROWS - 1);
            Thread.currentThread().interrupt();
            user.session.offer("p", row, unused -> "the row");
            assertThat(Thread.interrupted()).isTrue();

            user.session.endInput();
            RunningQuery query = engine.standingQueries().get(0);
            assertThat(query.await()).as("%s", query.failure()).isEqualTo(RunningQuery.State.ENDED);
            assertThat(query.rowsOut()).isPositive();
            assertThat(Files.readAllLines(rejects)).hasSize(1);
        }
    }
}
