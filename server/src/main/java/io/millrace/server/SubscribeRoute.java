package io.millrace.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.millrace.connectors.output.RowWriter;
import io.millrace.driver.RunningQuery;
import io.millrace.driver.Session;
import io.millrace.driver.remote.Desk;
import io.millrace.driver.remote.Errand;
import io.millrace.executor.batch.Batch;
import io.millrace.parser.Lexeme;
import io.millrace.parser.ast.Statement;
import io.millrace.plan.MillraceException;
import io.millrace.server.http.Json;
import io.millrace.server.http.Peer;
import io.millrace.server.http.Refusal;
import io.millrace.server.http.Seats;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;

/** {@code GET /api/queries/NAME/rows}: {@code SUBSCRIBE}, with a server-sent event for each row. */
record SubscribeRoute(Desk desk, Seats seats) implements Handler {
    /** Proxies close a connection that is quiet for long. */
    private static final long BEAT_NANOS = TimeUnit.SECONDS.toNanos(15);

    private static final byte[] DATA = "data: ".getBytes(UTF_8);
    private static final byte[] EVENT_END = "\n\n".getBytes(UTF_8);

    static MillraceException cancellation() {
        return new MillraceException(
                MillraceException.Kind.IO, "the query was dropped or replaced, or the server is stopping");
    }

    @Override
    public void handle(Context context) throws Exception {
        RunningQuery query = Refusal.unlessFound(() -> desk.engine().inspector().query(context.pathParam("name")));
        Statement subscribe = desk.parse("SUBSCRIBE " + Lexeme.quote(requireNonNull(query.name())))
                .get(0);
        try (Seats.Seat seat = seats.take();
                Errand errand = desk.errand(false)) {
            Session session = desk.engine().session(errand.listener(), Session.PRINTING);
            errand.begin(() -> session.execute(subscribe));
            relay(errand, context);
        }
    }

    private static void relay(Errand errand, Context context) throws IOException, InterruptedException {
        Peer peer = new Peer(context);
        OutputStream out = new BufferedOutputStream(context.res().getOutputStream(), 16 << 10);
        RowWriter writer = null;
        boolean hasWritten = false;
        long flushedNanos = System.nanoTime();
        while (!errand.isOver()) {
            Errand.Event event = errand.next(hasWritten ? 0 : Peer.LOOK_MILLIS);
            if (event instanceof Errand.Rows rows) {
                write(rows.rows(), requireNonNull(writer), out);
            } else if (event instanceof Errand.Started started) {
                context.contentType("text/event-stream").header("X-Accel-Buffering", "no");
                writer = RowWriter.jsonLines(started.query().layout(), out);
            } else if (event instanceof Errand.Warned warned) {
                context.res().addHeader("Millrace-Warning", Json.text(Json.warning(warned.warning())));
            } else if (event instanceof Errand.Over over) {
                out.write(ending(over).getBytes(UTF_8));
            } else if (event instanceof Errand.Returned returned && returned.failure() != null) {
                throw returned.failure();
            } else if (event instanceof Errand.Returned returned && returned.isCancelled()) {
                throw new CancellationException();
            } else if (event == null
                    && writer != null
                    && (hasWritten || System.nanoTime() - flushedNanos > BEAT_NANOS)) {
                out.write(hasWritten ? new byte[0] : ":\n\n".getBytes(UTF_8));
                out.flush();
                flushedNanos = System.nanoTime();
            } else if (event == null && peer.hasGone()) {
                return;
            }
            hasWritten = event != null;
        }
        out.flush();
    }

    private static void write(Batch rows, RowWriter writer, OutputStream out) throws IOException {
        for (int row = 0; row < rows.size; row++) {
            out.write(DATA);
            out.write(writer.message(rows, row));
            out.write(EVENT_END);
        }
    }

    private static String ending(Errand.Over over) {
        return over.state() == RunningQuery.State.ENDED
                ? "event: end\ndata: {}\n\n"
                : "event: error\ndata: " + Json.text(Json.error(requireNonNullElse(over.failure(), cancellation())))
                        + "\n\n";
    }
}
