package io.millrace.server.dashboard;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.millrace.driver.Listener;
import io.millrace.driver.Result;
import io.millrace.driver.RunningQuery;
import io.millrace.driver.Session;
import io.millrace.driver.Warning;
import io.millrace.driver.remote.Desk;
import io.millrace.parser.ast.Statement;
import io.millrace.plan.MillraceException;
import io.millrace.server.http.Json;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Runs a page's statements, without waiting for any query, and opens a {@link Watch} on each result. */
final class EditorRun implements Listener {
    private final Desk desk;
    private final Watches watches;
    private final @Nullable RunningQuery standing;
    private final List<Watch> opened = new CopyOnWriteArrayList<>();
    private final List<ObjectNode> warnings = new CopyOnWriteArrayList<>();
    private volatile boolean lacksRoom;
    private volatile boolean isOver;

    /** @param standing the query that the one statement subscribes to, if its watch is to be shared */
    EditorRun(Desk desk, Watches watches, @Nullable RunningQuery standing) {
        this.desk = desk;
        this.watches = watches;
        this.standing = standing;
    }

    /** If one fails, the results of those before it are closed. */
    ObjectNode run(List<Statement> statements) {
        Session session = desk.engine().session(this, Session.PRINTING);
        AtomicLong changed = new AtomicLong();
        try {
            session.startAll(statements, result -> {
                checkRoom();
                changed.addAndGet(result instanceof Result.Changed change ? change.rows() : 0);
            });
        } catch (RuntimeException e) {
            opened.forEach(watch -> watches.release(watch.id));
            throw e;
        } finally {
            isOver = true;
        }
        ObjectNode json = Json.object().put("statements", statements.size()).put("changed", changed.get());
        json.putArray("results").addAll(opened.stream().map(WatchJson::opening).toList());
        json.putArray("warnings").addAll(warnings);
        return json;
    }

    @Override
    public void started(RunningQuery query) {
        if (query.name() != null) {
            desk.listener().started(query);
            return;
        }
        Watch watch = watches.open(query, standing);
        if (watch == null) {
            lacksRoom = true;
        } else {
            opened.add(watch);
        }
    }

    @Override
    public void warn(Warning warning) {
        if (isOver) {
            desk.listener().warn(warning);
        } else {
            warnings.add(Json.warning(warning));
        }
    }

    @Override
    public void droppedLate(String stream, int rows) {
        warn(Warning.late(stream, rows));
    }

    @Override
    public void failed(MillraceException error) {
        desk.listener().failed(error);
    }

    @Override
    public boolean pushesWithoutEnd() {
        return true;
    }

    private void checkRoom() {
        if (lacksRoom) {
            throw new MillraceException(
                    MillraceException.Kind.LIMIT,
                    "the server's pages show their " + Watches.MAX_OPEN + " results",
                    null,
                    "close some");
        }
    }
}
