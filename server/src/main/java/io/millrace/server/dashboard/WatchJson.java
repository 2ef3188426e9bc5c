package io.millrace.server.dashboard;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.millrace.connectors.output.Layout;
import io.millrace.executor.batch.Batch;
import io.millrace.executor.batch.Column;
import io.millrace.executor.value.ValueFormatter;
import io.millrace.plan.MillraceException;
import io.millrace.plan.TimeKind;
import io.millrace.server.http.Json;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A {@link Watch} as a page gets it. Values are text as the shell prints it, since JavaScript would round a BIGINT. */
final class WatchJson {
    /** The most rows that a page gets of a relation, or of what is new since it last asked. */
    private static final int POLL_ROWS = 1000;

    private static final int CELL_CHARACTERS = 500;

    private WatchJson() {}

    static ObjectNode opening(Watch watch) {
        Layout layout = watch.query.layout();
        return Json.object()
                .put("id", watch.id)
                .put("sql", watch.query.name() == null ? watch.query.position().text() : null)
                .put("time", layout.time() == null ? null : layout.time().name().toLowerCase(Locale.ROOT))
                .put("changes", layout.changes())
                .put("lacksEarlierRows", watch.query.lacksEarlierRows())
                .set("columns", Json.tree(Json.columns(layout.fields())));
    }

    /** @param cursor the {@code count} and {@code version} that the page last got */
    static ObjectNode news(@Nullable Watch watch, JsonNode cursor) {
        if (watch == null) {
            return Json.object().put("state", "gone");
        }
        TimeKind time = watch.query.layout().time();
        long seen = cursor.path("count").asLong();
        Watch.News news =
                watch.since(seen, cursor.path("version").asLong(), seen == 0 || time == null ? Tail.ROWS : POLL_ROWS);
        ObjectNode json = Json.object()
                .put("state", news.state().name().toLowerCase(Locale.ROOT))
                .put("count", news.count())
                .put("version", news.version())
                .put("keepsPresent", news.keepsPresent());
        ArrayNode rows = json.putArray("rows");
        for (int row = 0; row < news.rows().size; row++) {
            add(news.rows(), row, time, rows);
        }
        if (news.present() != null) {
            addPresent(news.present(), json);
        }
        MillraceException failure = watch.query.failure();
        return failure == null ? json : json.set("failure", Json.error(failure));
    }

    private static void addPresent(Batch present, ObjectNode json) {
        ArrayNode rows = json.putArray("present");
        long size = 0;
        for (int row = 0; row < present.size; row++) {
            size += present.weight(row);
            while (rows.size() < Math.min(size, POLL_ROWS)) {
                add(present, row, null, rows);
            }
        }
        json.put("size", size);
    }

    private static void add(Batch batch, int row, @Nullable TimeKind time, ArrayNode rows) {
        ArrayNode cells = rows.addArray();
        if (time != null) {
            cells.add(time.instant(batch.instants[row]));
        }
        for (Column column : batch.columns) {
            String text = column.isNull(row) ? null : ValueFormatter.toString(column, row);
            cells.add(
                    text == null || text.length() <= CELL_CHARACTERS ? text : text.substring(0, CELL_CHARACTERS) + "…");
        }
    }
}
