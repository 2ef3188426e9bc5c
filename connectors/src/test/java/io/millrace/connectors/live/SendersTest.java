package io.millrace.connectors.live;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.connectors.Feeds;
import io.millrace.executor.io.Bookmark;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is sent to a socket. In the texts, a tilde is a line end. */
@Timeout(20)
class SendersTest {
    private static final String COLUMNS = "id INT, msg VARCHAR";

    private int port;

    @BeforeEach
    void findPort() throws IOException {
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        csv   | 0,a~1,"abc~2,"def"~       | 3,b~                | runs into a value on a later line
        jsonl | {"id":0,"msg":"a"}~DEEP~  | {"id":3,"msg":"b"}~ | nested deeper than the limit
        """)
    void aSenderWhoseTextIsUnreadableIsDisconnectedAlone(String format, String bad, String good, String warning)
            throws Exception {
        try (Tap tap = listen(format, "skip");
                Socket wrong = connect();
                Socket right = connect()) {
            send(wrong, bad.replace("DEEP", "[".repeat(201) + "]".repeat(201)));
            assertThat(tap.await(2).badRows()).hasSize(1);
            assertThat(tap.warnings).singleElement().asString().contains(warning, "the connection was closed");
            send(wrong, good.replace('3', '4'));
            assertThat(wrong.getInputStream().read()).isEqualTo(-1);
            send(right, good);
            assertThat(tap.await(3).rows()).containsExactly("0|a", "3|b");
        }
    }

    @Test
    void unreadableTextFailsAQueryThatSkipsNothing() throws Exception {
        try (Tap tap = listen("csv", "fail");
                Socket socket = connect()) {
            send(socket, "1,\"abc~2,\"def\"~");
            assertThatThrownBy(() -> tap.await(1)).hasMessageContaining("runs into a value on a later line");
        }
    }

    @Test
    void invalidBytesInTheFirstLinesAreABadRow() throws Exception {
        try (Tap tap = listen("csv", "skip");
                Socket socket = connect()) {
            send(socket, "msg,id~café,1~b,2~");
            tap.await(1);
            assertThat(tap.warnings).isEmpty();
            assertThat(tap.await(2).rows()).containsExactly("2|b");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        1,msg~                 | 2,b~
        Report,~msg,id~msg,1~  | b,2~
        My title~msg,id~msg,1~ | b,2~
        """)
    void aHeaderIsToldFromARowAndFromATitleForALaterQueryToo(String first, String more) throws Exception {
        try (Tap tap = listen("csv", "skip");
                Socket socket = connect()) {
            send(socket, first);
            assertThat(tap.await(1).rows()).containsExactly("1|msg");
            try (Tap later = listen("csv", "skip")) {
                send(socket, more);
                assertThat(later.await(1).rows()).containsExactly("2|b");
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '!', textBlock = """
        sent|msg|ok,1~b,2~  ! sent|msg|ok|1
        got, msg, ok;1~b;2~ ! got, msg, ok|1
        """)
    void aRowIsNoWrongHeaderUnderAnotherSeparator(String text, String first) throws Exception {
        try (Tap tap = listen("msg VARCHAR, n INT", "csv", "skip");
                Socket socket = connect()) {
            send(socket, text);
            socket.shutdownOutput();
            assertThat(tap.await(1).badRows()).isEmpty();
            assertThat(tap.await(2).rows()).containsExactly(first, "b|2");
        }
    }

    private Tap listen(String format, String onError) {
        return listen(COLUMNS, format, onError);
    }

    private Tap listen(String columns, String format, String onError) {
        return new Tap(
                Feeds.feed(
                        Path.of("."),
                        columns,
                        "connector=socket",
                        "port=" + port,
                        "format=" + format,
                        "on_error=" + onError),
                Bookmark.NONE);
    }

    private Socket connect() throws IOException {
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), port);
        socket.setSoTimeout(15_000);
        return socket;
    }

    private static void send(Socket socket, String text) throws IOException {
        socket.getOutputStream().write(text.replace('~', '\n').getBytes(ISO_8859_1));
    }
}
