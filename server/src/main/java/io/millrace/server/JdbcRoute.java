package io.millrace.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.millrace.driver.remote.Calls;
import io.millrace.driver.remote.Desk;
import io.millrace.driver.remote.Wire;
import io.millrace.jdbc.AvaticaEndpoint;
import io.millrace.plan.MillraceException;
import io.millrace.server.http.Bodies;
import io.millrace.server.http.Peer;
import io.millrace.server.http.Refusal;
import io.millrace.server.http.Seats;
import java.io.IOException;

/** {@code POST /jdbc}: our own driver's calls, which stream their rows, or else Avatica's JSON. */
final class JdbcRoute implements Handler {
    private final Calls calls;
    private final AvaticaEndpoint avatica;
    private final Bodies bodies;
    private final Seats seats;

    JdbcRoute(Desk desk, AvaticaEndpoint avatica, Bodies bodies, Seats seats) {
        this.calls = new Calls(desk);
        this.avatica = avatica;
        this.bodies = bodies;
        this.seats = seats;
    }

    @Override
    public void handle(Context context) throws Exception {
        String type = requireNonNullElse(context.contentType(), "");
        if (type.equals(Wire.MEDIA_TYPE)) {
            answerCall(context);
        } else if (type.startsWith("application/vnd.millrace.")) {
            throw new Refusal(
                    415,
                    MillraceException.Kind.UNSUPPORTED,
                    "the driver is newer than the server",
                    "upgrade the server");
        } else {
            answerAvatica(context);
        }
    }

    private void answerAvatica(Context context) throws IOException, InterruptedException {
        try (Bodies.Body body = bodies.read(context)) {
            AvaticaEndpoint.Request request = avatica.read(body.bytes());
            try (Seats.Seat seat = request.isClosing() ? () -> {} : seats.take()) {
                AvaticaEndpoint.Answer answer = request.answer();
                context.status(answer.status())
                        .contentType("application/json")
                        .result(answer.json().getBytes(UTF_8));
            }
        }
    }

    private void answerCall(Context context) throws IOException, InterruptedException {
        Calls.Request request;
        try (Bodies.Body body = bodies.read(context)) {
            request = calls.read(body.bytes());
        }
        try (Seats.Seat seat = request.isCancellation() ? () -> {} : seats.take()) {
            context.contentType(Wire.MEDIA_TYPE);
            request.answer(context.res().getOutputStream(), new Peer(context)::hasGone);
        }
    }
}
