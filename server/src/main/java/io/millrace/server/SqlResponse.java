package io.millrace.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.javalin.http.Context;
import io.millrace.connectors.output.Layout;
import io.millrace.connectors.output.RowWriter;
import io.millrace.driver.RunningQuery;
import io.millrace.driver.Warning;
import io.millrace.driver.remote.Errand;
import io.millrace.executor.io.Parallel;
import io.millrace.parser.ast.Statement;
import io.millrace.plan.MillraceException;
import io.millrace.server.http.Json;
import io.millrace.server.http.Peer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The JSON Lines that answer some statements. Its beginning is held back for a moment, so that a failure can still be
 * told by the status and a warning by a header. Later they are lines, {@code _error} and {@code _warning}.
 */
final class SqlResponse {
    private static final int HELD_BYTES = 64 << 10;
    private static final long HELD_NANOS = TimeUnit.MILLISECONDS.toNanos(500);
    private static final int HEADER_BYTES = 4 << 10;

    private final Context context;
    private final long results;
    private final boolean endsWithResult;
    private final List<RowWriter> writers = new ArrayList<>();
    private final ByteArrayOutputStream lines = new ByteArrayOutputStream();
    private int headerBytes;
    private boolean isEndless;
    private boolean hasBegun;
    private long heldSinceNanos;

    /** A statement's failure, which follows the rows that the statements before it have given. */
    private @Nullable MillraceException refusal;

    SqlResponse(Context context, List<Statement> statements) {
        this.context = context;
        this.results = statements.stream().filter(Statement::givesRows).count();
        this.endsWithResult = statements.get(statements.size() - 1).givesRows();
    }

    /** Returns when the errand is over, has failed, or has lost its client. */
    void relay(Errand errand) throws IOException, InterruptedException {
        Peer peer = new Peer(context);
        context.contentType("application/x-ndjson");
        boolean isIdle = false;
        while (!errand.isOver()) {
            Errand.Event event = errand.next(isIdle ? Peer.LOOK_MILLIS : 0);
            if (event != null) {
                if (!take(event)) {
                    break;
                }
                if (refusal != null) {
                    errand.windUp();
                }
            } else if (isIdle && peer.hasGone()) {
                return;
            }
            isIdle = event == null;
            boolean isDue = lines.size() > 0 && (hasBegun || System.nanoTime() - heldSinceNanos > HELD_NANOS);
            if (lines.size() > HELD_BYTES || (isIdle && isDue)) {
                send();
            }
        }
        if (refusal != null) {
            fail(refusal);
        }
        lines.writeTo(context.res().getOutputStream());
    }

    /** Returns false if that was the last. */
    private boolean take(Errand.Event event) throws IOException {
        if (lines.size() == 0) {
            heldSinceNanos = System.nanoTime();
        }
        if (event instanceof Errand.Rows rows) {
            writers.get(rows.number()).write(rows.rows(), Parallel.THIS_THREAD);
        } else if (event instanceof Errand.Started started) {
            start(started.query());
        } else if (event instanceof Errand.Warned warned) {
            warn(warned.warning());
        } else if (event instanceof Errand.Late late) {
            warn(Warning.late(late.stream(), late.rows()));
        } else if (event instanceof Errand.Failed failed) {
            return refusal != null || fail(failed.failure());
        } else if (event instanceof Errand.Over over) {
            return over.state() == RunningQuery.State.ENDED
                    || refusal != null
                    || fail(requireNonNullElse(over.failure(), SubscribeRoute.cancellation()));
        } else if (event instanceof Errand.Returned returned) {
            finish(returned);
        }
        return true;
    }

    /** Of several results, each row says which it belongs to. */
    private void start(RunningQuery query) throws IOException {
        Layout layout = query.layout();
        String label = results > 1 ? String.valueOf(writers.size() + 1) : null;
        writers.add(RowWriter.jsonLines(new Layout(layout.fields(), layout.time(), layout.changes(), label), lines));
        isEndless |= query.isEndless();
        if (isEndless && endsWithResult && writers.size() == results) {
            send();
        }
    }

    /** The status tells the client that its queries are running, so that it can begin to feed them. */
    private void finish(Errand.Returned returned) throws IOException {
        if (returned.isCancelled()) {
            throw new CancellationException();
        }
        refusal = returned.failure();
        if (refusal != null && !hasBegun) {
            throw refusal;
        }
        if (isEndless) {
            send();
        }
    }

    private void warn(Warning warning) {
        String json = Json.text(Json.warning(warning));
        headerBytes += json.length() + 32;
        if (hasBegun || headerBytes > HEADER_BYTES) {
            line("_warning", json);
        } else {
            context.res().addHeader("Millrace-Warning", json);
        }
    }

    private boolean fail(MillraceException error) {
        if (!hasBegun) {
            throw error;
        }
        line("_error", Json.text(Json.error(error)));
        return false;
    }

    private void line(String name, String json) {
        lines.writeBytes(("{\"" + name + "\":" + json + "}\n").getBytes(UTF_8));
    }

    private void send() throws IOException {
        hasBegun = true;
        lines.writeTo(context.res().getOutputStream());
        lines.reset();
        context.res().flushBuffer();
    }
}
