package io.millrace.jdbc;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.millrace.driver.remote.Desk;
import io.millrace.plan.MillraceException;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.apache.calcite.avatica.AvaticaSeverity;
import org.apache.calcite.avatica.Meta;
import org.apache.calcite.avatica.metrics.noop.NoopMetricsSystem;
import org.apache.calcite.avatica.remote.AvaticaRuntimeException;
import org.apache.calcite.avatica.remote.Handler.HandlerResponse;
import org.apache.calcite.avatica.remote.JsonHandler;
import org.apache.calcite.avatica.remote.JsonService;
import org.apache.calcite.avatica.remote.LocalService;
import org.apache.calcite.avatica.remote.Service;

/** Answers Avatica's JSON protocol, for its clients in any language. This is for the server, and not for users. */
public final class AvaticaEndpoint implements AutoCloseable {
    public static final int MAX_CONNECTIONS = 256;

    /** A connection that has asked nothing for this long is closed. */
    private static final long IDLE_NANOS = TimeUnit.MINUTES.toNanos(10);

    private final EngineMeta meta;
    private final JsonHandler handler;
    private final Map<String, Long> lastHeardNanos = new ConcurrentHashMap<>();

    /** A status of HTTP, and its JSON. */
    public record Answer(int status, String json) {}

    public AvaticaEndpoint(Desk desk) {
        this.meta = new EngineMeta(desk);
        this.handler = new Handler(new LocalService(meta));
    }

    /** A request that has been read. */
    public final class Request {
        private final JsonNode json;

        private Request(JsonNode json) {
            this.json = json;
        }

        /** Whether it only makes room, and so must be answered even by a server that is full. */
        public boolean isClosing() {
            return Set.of("closeStatement", "closeConnection")
                    .contains(json.path("request").asText());
        }

        public Answer answer() {
            return AvaticaEndpoint.this.answer(json);
        }
    }

    public Request read(byte[] body) {
        return new Request(parse(body));
    }

    private Answer answer(JsonNode request) {
        // Jackson would load any class that a signature names, and the server has its own copy of each.
        request.findParents("signature").forEach(parent -> ((ObjectNode) parent).remove("signature"));
        String connection = request.findPath("connectionId").asText();
        String kind = request.path("request").asText();
        if (kind.equals("closeConnection")) {
            lastHeardNanos.remove(connection);
        } else if (kind.equals("openConnection") && lastHeardNanos.size() >= MAX_CONNECTIONS) {
            throw new MillraceException(
                    MillraceException.Kind.LIMIT, "the server has its " + MAX_CONNECTIONS + " connections by Avatica");
        } else if (kind.equals("openConnection") || lastHeardNanos.containsKey(connection)) {
            lastHeardNanos.put(connection, System.nanoTime());
        }
        HandlerResponse<String> response = handler.apply(request.toString());
        return new Answer(response.getStatusCode(), response.getResponse());
    }

    /** Closes the connections whose clients seem to have gone. */
    public void closeIdle() {
        lastHeardNanos.forEach((connection, nanos) -> {
            if (System.nanoTime() - nanos > IDLE_NANOS) {
                close(connection);
            }
        });
    }

    @Override
    public void close() {
        lastHeardNanos.keySet().forEach(this::close);
    }

    private void close(String connection) {
        lastHeardNanos.remove(connection);
        meta.closeConnection(new Meta.ConnectionHandle(connection));
    }

    private static JsonNode parse(byte[] body) {
        try {
            JsonNode request = JsonService.MAPPER.readTree(body);
            if (request.has("request")) {
                return request;
            }
        } catch (IOException e) {
            // Said below.
        }
        throw new MillraceException(
                MillraceException.Kind.SYNTAX,
                "the body is not a request in Avatica's JSON",
                null,
                "give the client serialization=JSON");
    }

    /** Leaves the stack traces out of errors. Avatica's clients read an error only from a status of 500. */
    private static final class Handler extends JsonHandler {
        Handler(Service service) {
            super(service, NoopMetricsSystem.getInstance());
        }

        @Override
        public HandlerResponse<String> convertToErrorResponse(Exception problem) {
            AvaticaRuntimeException known = problem instanceof AvaticaRuntimeException is ? is : null;
            Service.ErrorResponse error = new Service.ErrorResponse(
                    List.of(),
                    known == null ? "the request is not one that Millrace answers" : known.getErrorMessage(),
                    0,
                    known == null ? "08P01" : known.getSqlState(),
                    AvaticaSeverity.ERROR,
                    null);
            return new HandlerResponse<>(JsonService.MAPPER.valueToTree(error).toString(), 500);
        }
    }
}
