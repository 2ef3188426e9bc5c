package io.millrace.server.dashboard;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.millrace.connectors.output.Layout;
import io.millrace.connectors.output.RowWriter;
import io.millrace.driver.Failures;
import io.millrace.driver.Inspector;
import io.millrace.driver.RunningQuery;
import io.millrace.driver.remote.Desk;
import io.millrace.executor.batch.Batch;
import io.millrace.executor.io.Parallel;
import io.millrace.parser.Lexeme;
import io.millrace.parser.ast.Statement;
import io.millrace.plan.MillraceException;
import io.millrace.server.http.Bodies;
import io.millrace.server.http.Json;
import io.millrace.server.http.Peer;
import io.millrace.server.http.Refusal;
import io.millrace.server.http.Seats;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** The routes under {@code /ui}. They change with the page, and are promised to nobody else. */
public record Dashboard(Desk desk, Watches watches, Shelf shelf, Bodies bodies, Seats seats) {
    public void route(RoutesConfig routes) {
        routes.post("/ui/run", context -> run(context, statements(context), null));
        routes.post("/ui/select", this::select);
        routes.post("/ui/follow", this::follow);
        routes.post("/ui/poll", this::poll);
        routes.delete("/ui/watches/{id}", context -> watches.release(context.pathParam("id")));
        routes.get("/ui/watches/{id}/csv", this::download);
        routes.get("/ui/features", context -> Json.send(context, Features.of(inspector())));
        routes.get("/ui/plan", context -> Json.send(context, inspector().plan(named(context))));
        routes.get(
                "/ui/series",
                context ->
                        Json.send(context, inspector().series(named(context), Set.copyOf(context.queryParams("id")))));
        routes.get("/ui/dashboards", context -> Json.send(context, shelf.dashboards()));
        routes.post("/ui/dashboards", this::save);
    }

    /** Opening a dashboard's link must change nothing. */
    private void select(Context context) throws IOException, InterruptedException {
        List<Statement> statements = statements(context);
        if (statements.size() != 1 || !statements.get(0).givesRows()) {
            throw new MillraceException(MillraceException.Kind.INVALID, "a widget shows one query, and nothing else");
        }
        run(context, statements, null);
    }

    private void follow(Context context) throws InterruptedException {
        RunningQuery standing = inspector().query(named(context));
        Optional<Watch> shared = watches.sharedFor(standing);
        if (shared.isPresent()) {
            Json.send(context, Map.of("results", List.of(WatchJson.opening(shared.get()))));
        } else {
            run(context, desk.parse("SUBSCRIBE " + Lexeme.quote(named(context))), standing);
        }
    }

    private void run(Context context, List<Statement> statements, @Nullable RunningQuery standing)
            throws InterruptedException {
        Peer peer = new Peer(context);
        FutureTask<ObjectNode> task = new FutureTask<>(() -> new EditorRun(desk, watches, standing).run(statements));
        try (Seats.Seat seat = seats.take()) {
            Future<?> unused = desk.submit(task);
            while (true) {
                try {
                    Json.send(context, task.get(Peer.LOOK_MILLIS, TimeUnit.MILLISECONDS));
                    return;
                } catch (TimeoutException e) {
                    if (peer.hasGone()) {
                        return;
                    }
                }
            }
        } catch (ExecutionException e) {
            throw e.getCause() instanceof CancellationException stopped
                    ? stopped
                    : Failures.explain(requireNonNull(e.getCause()));
        } finally {
            task.cancel(true);
        }
    }

    private void poll(Context context) throws IOException, InterruptedException {
        JsonNode cursors = json(context);
        if (cursors.size() > Watches.MAX_OPEN) {
            throw new MillraceException(
                    MillraceException.Kind.LIMIT, "a page may show " + Watches.MAX_OPEN + " results");
        }
        List<ObjectNode> news = new ArrayList<>();
        cursors.forEach(
                cursor -> news.add(WatchJson.news(watches.poll(cursor.path("id").asText()), cursor)));
        Json.send(context, news);
    }

    /** A relation's present rows, or else the rows that are kept. */
    private void download(Context context) throws IOException {
        Watch watch = watches.poll(context.pathParam("id"));
        if (watch == null) {
            throw new Refusal(404, MillraceException.Kind.INVALID, "the result has been closed", "run the query again");
        }
        Watch.News news = watch.since(0, -1, Tail.ROWS);
        Batch present = news.present();
        Layout layout = watch.query.layout();
        context.contentType("text/csv; charset=utf-8");
        RowWriter writer = RowWriter.csv(
                new Layout(layout.fields(), present == null ? layout.time() : null, false, null),
                true,
                context.res().getOutputStream());
        writer.writeHeader();
        if (present == null) {
            writer.write(news.rows(), Parallel.THIS_THREAD);
            return;
        }
        Batch one = present.emptyCopy();
        for (int row = 0; row < present.size; row++) {
            one.size = 0;
            one.append(present, row, row + 1);
            for (long copy = 0; copy < present.weight(row); copy++) {
                writer.write(one, Parallel.THIS_THREAD);
            }
        }
    }

    private void save(Context context) throws IOException, InterruptedException {
        JsonNode dashboard = json(context);
        shelf.save(dashboard.path("name").asText(), dashboard.path("widgets"), dashboard.path("was"));
        Json.send(context, shelf.dashboards());
    }

    private List<Statement> statements(Context context) throws IOException, InterruptedException {
        try (Bodies.Body body = bodies.read(context)) {
            return desk.parseApart(body.text());
        }
    }

    private JsonNode json(Context context) throws IOException, InterruptedException {
        try (Bodies.Body body = bodies.read(context)) {
            return Json.read(body.bytes());
        }
    }

    private Inspector inspector() {
        return desk.engine().inspector();
    }

    private static String named(Context context) {
        return requireNonNullElse(context.queryParam("query"), "");
    }
}
