package io.millrace.driver.remote;

import static java.util.Objects.requireNonNull;

import io.millrace.connectors.output.Layout;
import io.millrace.driver.Conversation;
import io.millrace.driver.Listener;
import io.millrace.driver.Result;
import io.millrace.executor.batch.Batch;
import io.millrace.parser.Declaration;
import io.millrace.parser.ast.Statement;
import io.millrace.plan.Field;
import io.millrace.planner.PlannerSettings;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * A conversation with a server, which is sent the settings with each call.
 *
 * @param settings shared with the conversations that {@link #heardBy} makes
 */
record RemoteSession(RemoteService service, Listener listener, AtomicReference<PlannerSettings> settings)
        implements Conversation {
    @Override
    public Conversation heardBy(Listener other) {
        return new RemoteSession(service, other, settings);
    }

    @Override
    public Layout layout(Statement.Select select) {
        return value(begin(Wire.Verb.LAYOUT, List.of(select), null), Layout.class);
    }

    @Override
    public List<Field> markedColumns(Statement.Insert insert) {
        return List.of(value(begin(Wire.Verb.MARKED_COLUMNS, List.of(insert), null), Field[].class));
    }

    @Override
    public Result insertEach(Statement.Insert insert, Batch parameters) {
        return result(begin(Wire.Verb.INSERT_EACH, List.of(insert), Values.of(parameters)));
    }

    @Override
    public Result execute(Statement statement) {
        return executeUpTo(List.of(statement));
    }

    @Override
    public Result executeUpTo(List<Statement> statements) {
        return result(begin(Wire.Verb.EXECUTE, statements, null));
    }

    @Override
    public boolean executeAll(List<Statement> statements) {
        return statements.isEmpty() || value(begin(Wire.Verb.EXECUTE_ALL, statements, null), Boolean.class);
    }

    /** The rows of the statements before one that fails may still be on their way. */
    @Override
    public void runScript(List<Statement> statements) {
        Exchange exchange = begin(Wire.Verb.RUN_SCRIPT, statements, null);
        try {
            value(exchange, Boolean.class);
        } finally {
            exchange.awaitEnd();
        }
    }

    private Exchange begin(Wire.Verb verb, List<Statement> statements, @Nullable Values rows) {
        List<Wire.Text> texts = statements.stream()
                .map(Declaration::of)
                .map(each -> new Wire.Text(each.position().text(), each.variables(), Values.of(each.parameters())))
                .toList();
        return service.begin(
                new Wire.Run(verb, texts, requireNonNull(settings.get()), service.hearsStanding(), rows),
                statements.stream().map(Statement::position).toList(),
                listener);
    }

    private Result result(Exchange exchange) {
        Wire.Outcome outcome = value(exchange, Wire.Outcome.class);
        if (outcome.changed() != null) {
            return new Result.Changed(outcome.changed());
        }
        return outcome.givesRows() ? new Result.Rows(exchange.lastQuery()) : new Result.Done();
    }

    private <T> T value(Exchange exchange, Class<T> type) {
        return Wire.JSON.convertValue(exchange.awaitValue(settings::set), type);
    }
}
