package io.millrace.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.millrace.driver.Engine;
import io.millrace.driver.Listener;
import io.millrace.driver.RunningQuery;
import io.millrace.driver.Session;
import io.millrace.driver.Storage;
import io.millrace.driver.Warning;
import io.millrace.parser.Parser;
import io.millrace.plan.Script;
import io.millrace.server.http.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;

/** A server on a free port of loopback, and a client of it. */
final class Running implements AutoCloseable {
    static final String TOKEN = "secret";
    static final String TRADES = "CREATE STREAM Trades (t BIGINT, symbol VARCHAR, price DOUBLE) TIMESTAMP BY t;";

    private static final HttpClient CLIENT = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();

    final Engine engine;
    final Server server;
    final List<String> log = new CopyOnWriteArrayList<>();

    /** A status and a body. */
    record Answer(int status, String body) {
        JsonNode json() throws IOException {
            return Json.read(body.getBytes(UTF_8));
        }

        /** The status and the message of an error. */
        String refusal() throws IOException {
            return status + " " + json().path("error").asText();
        }
    }

    Running(ServerSettings settings, String script) {
        engine =
                new Engine(2, System::currentTimeMillis, settings.data() == null ? null : new Storage(settings.data()));
        server = new Server(engine, settings, new Listener() {
            @Override
            public void started(RunningQuery query) {}

            @Override
            public void warn(Warning warning) {
                log.add(warning.message());
            }
        });
        try {
            engine.resume(server.listener());
            engine.session(server.listener(), Session.PRINTING).executeAll(Parser.parse(new Script("script", script)));
            server.start();
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    static Running of(String script) {
        return new Running(settings(List.of(), null), script);
    }

    static Running allowing(Path folder, String script) {
        return new Running(settings(List.of(folder), null), script);
    }

    static ServerSettings settings(List<Path> folders, Path data) {
        return new ServerSettings("127.0.0.1", 0, List.of("stream.example"), TOKEN, null, folders, List.of(), data);
    }

    /** Waits for something that another thread brings about. The test's timeout bounds this. */
    static void until(Callable<Boolean> condition) throws Exception {
        while (!condition.call()) {
            Thread.sleep(20);
        }
    }

    int port() {
        return URI.create(server.address()).getPort();
    }

    String jdbcUrl() {
        return "jdbc:millrace://127.0.0.1:" + port();
    }

    HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create(server.address() + path))
                .setHeader("Authorization", "Bearer " + TOKEN);
    }

    Answer send(HttpRequest.Builder request) throws IOException, InterruptedException {
        HttpResponse<String> response = exchange(request);
        return new Answer(response.statusCode(), response.body());
    }

    HttpResponse<String> exchange(HttpRequest.Builder request) throws IOException, InterruptedException {
        return CLIENT.send(request.build(), HttpResponse.BodyHandlers.ofString());
    }

    Answer get(String path) throws IOException, InterruptedException {
        return send(request(path));
    }

    HttpRequest.Builder posting(String path, String body) {
        return request(path).POST(HttpRequest.BodyPublishers.ofString(body));
    }

    Answer post(String path, String body) throws IOException, InterruptedException {
        return send(posting(path, body));
    }

    Answer sql(String statements) throws IOException, InterruptedException {
        return post("/api/sql", statements);
    }

    /** Sends statements, and does not wait for the answer. */
    void begin(String statements) {
        Future<?> unused =
                CLIENT.sendAsync(posting("/api/sql", statements).build(), HttpResponse.BodyHandlers.discarding());
    }

    /** The body of statements that must succeed. */
    String ok(String statements) throws IOException, InterruptedException {
        Answer answer = sql(statements);
        assertThat(answer.status()).as(answer.body()).isEqualTo(200);
        return answer.body();
    }

    long metric(String name) throws IOException, InterruptedException {
        return get("/metrics")
                .body()
                .lines()
                .filter(line -> line.startsWith("millrace_" + name + " "))
                .mapToLong(line -> Long.parseLong(line.substring(line.lastIndexOf(' ') + 1)))
                .findFirst()
                .orElseThrow();
    }

    /** Returns once the server has begun to answer. With no body it is a GET. */
    Reading open(String path, String body) throws IOException {
        return new Reading(port(), (body.isEmpty() ? "GET " : "POST ") + path, "127.0.0.1", body);
    }

    @Override
    public void close() {
        engine.stop();
        server.close();
        engine.close();
    }

    /** A response that is read line by line from a socket of its own. HTTP/1.0 has no chunks to undo. */
    static final class Reading implements AutoCloseable {
        final int status;

        private final Socket socket = new Socket();
        private final BufferedReader lines;

        Reading(int port, String start, String host, String body) throws IOException {
            socket.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
            socket.setSoTimeout(50_000);
            String head = "%s HTTP/1.0\r\nHost: %s\r\nAuthorization: Bearer %s\r\nContent-Length: %d\r\n\r\n";
            socket.getOutputStream()
                    .write((head.formatted(start, host, TOKEN, body.getBytes(UTF_8).length) + body).getBytes(UTF_8));
            lines = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
            status = Integer.parseInt(lines.readLine().substring(9, 12));
            assertThat(lines.lines().anyMatch(String::isEmpty))
                    .as("the end of the headers")
                    .isTrue();
        }

        /** The next lines that are not blank or comments. */
        List<String> next(long count) {
            return lines.lines()
                    .filter(line -> !line.isEmpty() && !line.startsWith(":"))
                    .limit(count)
                    .toList();
        }

        List<String> rest() {
            return next(Long.MAX_VALUE);
        }

        @Override
        public void close() throws IOException {
            socket.close();
        }
    }
}
