package io.millrace.server;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.millrace.connectors.live.Upload;
import io.millrace.driver.Engine;
import io.millrace.driver.Listener;
import io.millrace.driver.RunningQuery;
import io.millrace.driver.Session;
import io.millrace.driver.Warning;
import io.millrace.plan.Feed;
import io.millrace.plan.MillraceException;
import io.millrace.plan.Options;
import io.millrace.plan.Position;
import io.millrace.plan.Script;
import io.millrace.server.http.Bodies;
import io.millrace.server.http.Json;
import io.millrace.server.http.Refusal;
import io.millrace.server.http.Seats;
import java.net.URL;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * {@code POST /api/streams/NAME}: appends all of the body's rows or none. The URL's parameters are a file's options.
 */
record AppendRoute(Engine engine, Bodies bodies, Seats seats) implements Handler {
    private static final Position URL = new Position(new Script("the URL", ""), 0, 0);
    private static final List<Map.Entry<String, String>> FORMATS =
            List.of(Map.entry("csv", "csv"), Map.entry("tab-separated", "tsv"), Map.entry("json", "jsonl"));
    private static final Pattern CHARSET = Pattern.compile("charset=\"?([^\";\\s]+)");

    @Override
    public void handle(Context context) throws Exception {
        Feed feed = Refusal.unlessFound(() -> engine.pushedStream(context.pathParam("name")));
        Receipt receipt = new Receipt();
        try (Seats.Seat seat = seats.take();
                Bodies.Body body = bodies.read(context)) {
            Upload upload = new Upload("the body", body.bytes(), options(context), feed);
            int rows = upload.rows().size;
            engine.session(receipt, Session.PRINTING).append(feed.name(), upload.rows(), upload::place);
            Json.send(context, receipt.json(rows));
        } catch (MillraceException e) {
            // Its place, if any, is in the stream's declaration or in no text at all.
            throw new MillraceException(e.kind(), e.getMessage(), null, e.hint(), e);
        }
    }

    /** Tools such as curl send a type of their own choosing, so any other than these says nothing of the format. */
    private static Options options(Context context) {
        String type = requireNonNullElse(context.contentType(), "").toLowerCase(Locale.ROOT);
        Map<String, String> values = new LinkedHashMap<>();
        FORMATS.stream()
                .filter(word -> type.contains(word.getKey()))
                .findFirst()
                .ifPresent(word -> values.put("format", word.getValue()));
        Matcher charset = CHARSET.matcher(type);
        if (charset.find()) {
            values.put("encoding", charset.group(1));
        }
        context.queryParamMap().forEach((name, given) -> values.put(name, String.join(",", given)));
        List<Options.Option> entries = values.entrySet().stream()
                .map(entry -> new Options.Option(entry.getKey(), entry.getValue(), URL, URL))
                .toList();
        return new Options(entries, ".", URL);
    }

    /** What the engine says of the rows. */
    private static final class Receipt implements Listener {
        private final List<ObjectNode> warnings = new ArrayList<>();
        private int late;

        @Override
        public void started(RunningQuery query) {}

        @Override
        public synchronized void warn(Warning warning) {
            warnings.add(Json.warning(warning));
        }

        @Override
        public synchronized void droppedLate(String stream, int rows) {
            late += rows;
        }

        synchronized ObjectNode json(int rows) {
            ObjectNode json = Json.object().put("rows", rows).put("late", late);
            return warnings.isEmpty() ? json : json.set("warnings", Json.tree(warnings));
        }
    }
}
