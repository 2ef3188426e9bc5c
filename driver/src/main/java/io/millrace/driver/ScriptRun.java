package io.millrace.driver;

import io.millrace.parser.ast.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Runs a session's statements in order. New standing queries are held back while the statements after them begin to
 * read their output.
 */
final class ScriptRun {
    private final Session session;
    private final Scheduler scheduler;
    private final List<RunningJob> held = new ArrayList<>();

    ScriptRun(Session session, Scheduler scheduler) {
        this.session = session;
        this.scheduler = scheduler;
    }

    /** As {@link Conversation#executeAll} if it {@code waits}, and else as {@link Session#startAll}. */
    boolean run(List<Statement> statements, boolean waits, Consumer<Result> each) {
        List<Statement.Create> group = new ArrayList<>();
        try {
            for (Statement statement : statements) {
                if (statement instanceof Statement.Create create) {
                    group.add(create);
                    continue;
                }
                held.addAll(session.create(group, true));
                group.clear();
                if (!(statement instanceof Statement.Select || statement instanceof Statement.Subscribe)) {
                    release();
                }
                Result result = session.execute(statement);
                each.accept(result);
                if (waits && result instanceof Result.Rows rows && !goesOnAfter(rows.query())) {
                    return false;
                }
            }
            session.create(group, false);
            return true;
        } finally {
            release();
        }
    }

    /** Waits for a query, unless later statements are to feed it. */
    private boolean goesOnAfter(RunningQuery query) {
        if (query.readsPushedStream()) {
            return true;
        }
        release();
        if (query.awaitOrCancel() == RunningQuery.State.ENDED) {
            return true;
        }
        scheduler.checkRunning();
        return false;
    }

    private void release() {
        if (!held.isEmpty()) {
            held.forEach(job -> job.setHeld(false));
            held.clear();
            scheduler.wake();
        }
    }
}
