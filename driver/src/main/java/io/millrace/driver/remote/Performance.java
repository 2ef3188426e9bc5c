package io.millrace.driver.remote;

import static java.util.Objects.requireNonNull;

import io.millrace.driver.Engine;
import io.millrace.driver.Mirror;
import io.millrace.driver.Result;
import io.millrace.driver.Session;
import io.millrace.driver.Warning;
import io.millrace.executor.snapshot.Frozen;
import io.millrace.parser.Parser;
import io.millrace.parser.ast.Statement;
import io.millrace.plan.MillraceException;
import io.millrace.plan.Script;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One {@link Wire.Call} as the server carries it out, and its events in the client's terms. */
final class Performance {
    private final Desk desk;
    private final Errand errand;
    private final Wire.Call call;
    private final Session session;
    private volatile List<Script> scripts = List.of();

    Performance(Desk desk, Errand errand, Wire.Call call) {
        this.desk = desk;
        this.errand = errand;
        this.call = call;
        this.session = desk.engine()
                .session(errand.listener(), call instanceof Wire.Run run ? run.settings() : Session.PRINTING);
    }

    /** Does what was asked, and returns the value for the client. */
    @Nullable
    Object perform() {
        return call instanceof Wire.Run run ? run(run) : answer((Wire.Ask) call);
    }

    Wire.Reply reply(Errand.Event event) {
        if (event instanceof Errand.Rows rows) {
            return new Wire.Rows(rows.number(), Frozen.of(rows.rows()));
        } else if (event instanceof Errand.Started started) {
            return new Wire.Started(
                    Mirror.Traits.of(started.query()), Place.of(started.query().position(), scripts));
        } else if (event instanceof Errand.Over over) {
            return new Wire.Over(over.number(), over.state(), over.failure() == null ? null : fault(over.failure()));
        } else if (event instanceof Errand.Warned warned) {
            Warning warning = warned.warning();
            return new Wire.Warned(warning.message(), Place.of(warning.position(), scripts), warning.hint());
        } else if (event instanceof Errand.Late late) {
            return new Wire.Late(late.stream(), late.rows());
        } else if (event instanceof Errand.Failed failed) {
            return new Wire.Failed(fault(failed.failure()));
        }
        Errand.Returned returned = (Errand.Returned) event;
        return new Wire.Returned(
                Wire.JSON.valueToTree(returned.value()),
                returned.failure() == null ? null : fault(returned.failure()),
                returned.isCancelled(),
                session.settings());
    }

    private @Nullable Object answer(Wire.Ask ask) {
        Engine engine = desk.engine();
        return switch (ask.topic()) {
            case NOTHING -> null;
            case OUTLINES -> engine.outlines();
            case FUNCTIONS -> engine.functions();
            case BACKLOG -> engine.backlog(ask.name());
            case QUERIES ->
                engine.standingQueries().stream()
                        .map(query -> new Wire.Standing(Mirror.Traits.of(query), query.state(), query.rowsOut()))
                        .toList();
        };
    }

    private Object run(Wire.Run run) {
        scripts = run.statements().stream()
                .map(text -> desk.script(
                        text.text(), text.variables(), text.parameters().literals()))
                .toList();
        List<Statement> statements = desk.admit(scripts.stream()
                .flatMap(script -> Parser.parse(script).stream())
                .toList());
        return switch (run.verb()) {
            case LAYOUT -> session.layout((Statement.Select) statements.get(0));
            case MARKED_COLUMNS -> session.markedColumns((Statement.Insert) statements.get(0));
            case INSERT_EACH -> insertEach((Statement.Insert) statements.get(0), requireNonNull(run.rows()));
            case EXECUTE -> outcome(session.executeUpTo(statements));
            case EXECUTE_ALL -> session.executeAll(statements);
            case RUN_SCRIPT -> runScript(statements);
        };
    }

    private Wire.Outcome insertEach(Statement.Insert insert, Values rows) {
        return outcome(session.insertEach(insert, rows.batch()));
    }

    /** Others may feed the same streams, so their input does not end with the script. */
    private boolean runScript(List<Statement> statements) {
        try {
            boolean succeeded = session.executeAll(statements);
            session.awaitPushedRows();
            return succeeded;
        } finally {
            errand.windUp();
        }
    }

    private static Wire.Outcome outcome(Result result) {
        return new Wire.Outcome(
                result instanceof Result.Changed changed ? Long.valueOf(changed.rows()) : null,
                result instanceof Result.Rows);
    }

    private Wire.Fault fault(MillraceException error) {
        return new Wire.Fault(error.kind(), error.getMessage(), Place.of(error.position(), scripts), error.hint());
    }
}
