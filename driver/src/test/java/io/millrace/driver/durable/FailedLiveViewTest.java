package io.millrace.driver.durable;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.driver.RunningQuery;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Replacing a view that has failed, and whose source may not have its rows any more. */
@Timeout(60)
class FailedLiveViewTest {
    private static final String STREAM = "CREATE STREAM s (v INT) TIMESTAMP BY POSITION WITH (%s, header = FALSE);";
    private static final String VIEW = "CREATE OR REPLACE MATERIALIZED VIEW m AS SELECT %s AS n FROM s;";
    private static final String ROWS = "3\n100000\n4\n";

    @TempDir
    Path folder;

    @Test
    void whatCameThroughASocketIsKept() throws Exception {
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        try (Visit visit = Visit.to(folder)
                .run(STREAM.formatted("connector = 'socket', format = 'csv', port = " + port)
                        + VIEW.formatted("v * v"))) {
            send(port, ROWS);
            awaitFailure(visit);
            visit.run(VIEW.formatted("v"));
            assertThat(visit.select("SELECT * FROM m")).containsExactly("9");

            send(port, "5\n");
            while (visit.select("SELECT * FROM m").size() < 2) {
                Thread.sleep(10);
            }
            assertThat(visit.select("SELECT * FROM m ORDER BY n")).containsExactly("5", "9");
        }
    }

    @Test
    void whatCameFromAFollowedFileGoesOnlyByDrop() throws Exception {
        Files.writeString(folder.resolve("s.csv"), ROWS);
        try (Visit visit =
                Visit.to(folder).run(STREAM.formatted("path = 's.csv', follow = TRUE") + VIEW.formatted("v * v"))) {
            awaitFailure(visit);
            assertThatThrownBy(() -> visit.run(VIEW.formatted("v")))
                    .hasMessage("m has failed, and so has lost its place in s, which may no longer hold all its rows");
            assertThat(visit.select("SELECT * FROM m")).containsExactly("9");
        }
    }

    private static void send(int port, String rows) throws IOException {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            socket.getOutputStream().write(rows.getBytes(UTF_8));
        }
    }

    private static void awaitFailure(Visit visit) throws InterruptedException {
        assertThat(visit.engine.standingQueries().get(0).await()).isEqualTo(RunningQuery.State.FAILED);
    }
}
