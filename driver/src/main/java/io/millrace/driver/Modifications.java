package io.millrace.driver;

import static java.util.Objects.requireNonNull;

import io.millrace.catalog.Definition;
import io.millrace.executor.batch.Batch;
import io.millrace.executor.batch.Column;
import io.millrace.executor.expression.Constants;
import io.millrace.parser.ast.Expression;
import io.millrace.parser.ast.From;
import io.millrace.parser.ast.Name;
import io.millrace.parser.ast.Query;
import io.millrace.parser.ast.SelectItem;
import io.millrace.parser.ast.Statement;
import io.millrace.plan.Feed;
import io.millrace.plan.Field;
import io.millrace.plan.MillraceException;
import io.millrace.plan.Position;
import io.millrace.plan.Punctuation;
import io.millrace.plan.TimeKind;
import io.millrace.plan.Timing;
import io.millrace.planner.Planner;
import io.millrace.planner.PreparedQuery;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs {@code INSERT}, {@code UPDATE}, {@code DELETE}, {@code HEARTBEAT} and {@code PUNCTUATE}. Each works out all its
 * rows before it changes anything, so one that fails changes nothing. The statement lock keeps a table still in
 * between.
 */
final class Modifications {
    private final Registry registry;
    private final Scheduler scheduler;
    private final Launcher launcher;
    private final Planner planner;
    private final Listener listener;

    Modifications(Registry registry, Scheduler scheduler, Launcher launcher, Planner planner, Listener listener) {
        this.registry = registry;
        this.scheduler = scheduler;
        this.launcher = launcher;
        this.planner = planner;
        this.listener = listener;
    }

    Result insert(Statement.Insert statement) {
        Insertion insertion = insertion(statement);
        Batch given = statement.source() instanceof Query.Values values
                ? insertion.evaluate(values)
                : collect(statement.source(), insertion.targets(), statement);
        return store(statement, insertion, given);
    }

    List<Field> markedColumns(Statement.Insert statement) {
        Insertion insertion = insertion(statement);
        return statement.source() instanceof Query.Values values
                        && values.rows().size() == 1
                ? insertion.marked(values.rows().get(0))
                : List.of();
    }

    Result insertEach(Statement.Insert statement, Batch parameters) {
        Insertion insertion = insertion(statement);
        Query.Row written = ((Query.Values) statement.source()).rows().get(0);
        return store(statement, insertion, insertion.repeat(written, parameters));
    }

    /** Selects each row that the statement touches, followed by its new values. */
    Result update(Statement.Update statement) {
        Table table = table(statement.table(), "UPDATE");
        List<Statement.Assignment> assignments = statement.assignments();
        int[] assigned = ColumnNames.resolve(
                table.feed(),
                assignments.stream().map(Statement.Assignment::column).toList());
        List<Field> targets = new ArrayList<>(table.fields());
        Arrays.stream(assigned).mapToObj(table.fields()::get).forEach(targets::add);
        List<Expression> values =
                assignments.stream().map(Statement.Assignment::value).toList();
        Batch found = collect(select(statement.table(), values, statement.where()), targets, statement);

        int width = table.fields().size();
        Column[] updated = Arrays.copyOf(found.columns, width);
        for (int i = 0; i < assigned.length; i++) {
            updated[assigned[i]] = found.columns[width + i];
        }
        change(table, () -> table.change(found, withColumns(found, updated)));
        return new Result.Changed(found.size);
    }

    Result delete(Statement.Delete statement) {
        Table table = table(statement.table(), "DELETE from");
        Batch found = collect(select(statement.table(), List.of(), statement.where()), table.fields(), statement);
        change(table, () -> table.change(found, table.noRows()));
        return new Result.Changed(found.size);
    }

    Result heartbeat(Statement.Heartbeat statement) {
        Name name = statement.stream();
        PushedStream stream =
                registry.stream(writable(name, "send a HEARTBEAT to").name());
        if (stream == null) {
            throw Failures.invalid("cannot send a HEARTBEAT to " + name + ", which is a table", name.position(), null);
        }
        if (stream.timing().basis() != Timing.Basis.EXPRESSION) {
            throw Failures.invalid(
                    "cannot send a HEARTBEAT to " + name + ", whose time is its rows' "
                            + stream.timing().basis(),
                    name.position(),
                    "declare it with TIMESTAMP BY a column");
        }
        Long instant = (Long) Constants.evaluate(
                planner.constant(statement.instant(), stream.timing().kind().type()));
        if (instant == null || instant < -TimeKind.MAX_INSTANT || instant > TimeKind.MAX_INSTANT) {
            throw Failures.invalid(
                    instant == null ? "a heartbeat's instant cannot be NULL" : "an instant must be within 2^62 of 0",
                    statement.instant().position(),
                    null);
        }
        scheduler.perform(() -> scheduler.feeder().heartbeat(stream, instant));
        return new Result.Done();
    }

    Result punctuate(Statement.Punctuate statement) {
        Name name = statement.stream();
        PushedStream stream = registry.stream(writable(name, "PUNCTUATE").name());
        if (stream == null) {
            throw Failures.invalid("cannot PUNCTUATE " + name + ", which is a table", name.position(), null);
        }
        Punctuation punctuation = new Punctuations(stream.feed(), planner).of(statement.condition());
        scheduler.perform(() -> scheduler.feeder().punctuate(stream, punctuation));
        return new Result.Done();
    }

    /** {@code SELECT *, extras FROM name WHERE condition}. */
    static Query select(Name name, List<Expression> extras, @Nullable Expression condition) {
        Position position = name.position();
        List<SelectItem> items = new ArrayList<>(List.of(new SelectItem.Star(null, position)));
        extras.forEach(extra -> items.add(new SelectItem.Value(extra, null, extra.position())));
        return new Query.Select(
                false, items, new From.Named(name, position), condition, List.of(), null, null, position);
    }

    /** A pushed stream or a table that no running query writes. */
    private Feed writable(Name name, String verb) {
        Feed feed = pushed(planner, name, verb);
        boolean isWritten = !feed.isStream()
                && scheduler.call(() -> {
                    scheduler.awaitIdle(
                            job -> job.isStanding() && scheduler.targets().isWritten(feed.name()));
                    return scheduler.targets().isWritten(feed.name());
                });
        if (isWritten) {
            throw Failures.invalid(
                    "cannot " + verb + " " + feed.name() + " while a standing query writes it",
                    name.position(),
                    "drop that query first");
        }
        return feed;
    }

    /** A stream or a table that is neither a view nor a connector's. */
    static Feed pushed(Planner planner, Name name, String verb) {
        Definition definition = planner.resolve(name);
        if (definition instanceof Definition.Stored stored && stored.feed().isPushed() && !stored.isMaterialized()) {
            return stored.feed();
        }
        boolean isView = definition.noun().equals("view");
        throw Failures.invalid(
                "cannot " + verb + " " + definition.name() + ", which is " + (isView ? "a view" : "read-only"),
                name.position(),
                isView ? null : "only a " + definition.noun() + " declared without WITH (...) takes statements");
    }

    private Table table(Name name, String verb) {
        Table table = registry.table(writable(name, verb).name());
        if (table == null) {
            throw Failures.invalid(
                    "cannot " + verb + " " + name + ", which is a stream",
                    name.position(),
                    "a stream's rows never change");
        }
        return table;
    }

    private Insertion insertion(Statement.Insert statement) {
        Feed feed = writable(statement.target(), "INSERT into");
        Table table = registry.table(feed.name());
        if (statement.replace() && (table == null || !table.hasPrimaryKey())) {
            throw Failures.invalid(
                    "INSERT OR REPLACE needs a table with a PRIMARY KEY, and " + feed.name() + " has none",
                    statement.target().position(),
                    null);
        }
        return new Insertion(feed, statement.columns(), planner);
    }

    private Result store(Statement.Insert statement, Insertion insertion, Batch given) {
        Batch rows = insertion.spread(given);
        Table table = registry.table(insertion.feed().name());
        if (table == null) {
            push(requireNonNull(registry.stream(insertion.feed().name())), rows, statement);
        } else {
            scheduler.perform(() -> scheduler.memory().admit(table, rows));
            change(table, () -> statement.replace() ? table.replace(rows) : table.change(table.noRows(), rows));
        }
        return new Result.Changed(given.size);
    }

    /** All the rows of a query, which for an INSERT may also be a stream that comes from files. */
    private Batch collect(Query source, List<Field> targets, Statement statement) {
        PreparedQuery query = planner.prepareAssigned(source, targets);
        Position position = statement.position();
        if (query.time() != null && !(statement instanceof Statement.Insert)) {
            throw Failures.invalid("UPDATE and DELETE can read only tables, but this reads a stream", position, null);
        }
        launcher.requireFinite(
                query, "this INSERT", source.position(), "to keep inserting, use CREATE QUERY name INTO target AS ...");
        if (query.changes()) {
            throw Failures.invalid(
                    "INSERT needs rows, but this query is a relation that changes over time",
                    source.position(),
                    "wrap it in FINAL, ISTREAM, DSTREAM or RSTREAM");
        }
        scheduler.perform(() -> scheduler.awaitIdle(RunningJob::isStanding));
        Batch rows = new Batch(Field.types(targets), false, false);
        launcher.run(planner, Request.of(query, position), rows);
        return rows;
    }

    private static Batch withColumns(Batch rows, Column[] columns) {
        Batch other = new Batch(columns, false, false);
        other.instants = rows.instants;
        other.size = rows.size;
        return other;
    }

    private void change(Table table, Supplier<Batch> change) {
        scheduler.perform(() -> scheduler.feeder().change(table, change));
    }

    private void push(PushedStream stream, Batch rows, Statement.Insert statement) {
        // A stream names a row just before it refuses it, so the last one named is the place of the error.
        AtomicInteger named = new AtomicInteger(-1);
        IntFunction<String> place = row -> {
            named.set(row);
            return "row " + (row + 1);
        };
        try {
            scheduler.perform(() -> scheduler
                    .feeder()
                    .pushOrWarn(
                            stream, rows, place, listener, statement.target().position()));
        } catch (MillraceException e) {
            throw named.get() >= 0 && statement.source() instanceof Query.Values values
                    ? e.at(values.rows().get(named.get() % values.rows().size()).position())
                    : e;
        }
    }
}
