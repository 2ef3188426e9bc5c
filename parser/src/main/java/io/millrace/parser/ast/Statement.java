package io.millrace.parser.ast;

import io.millrace.plan.Options;
import io.millrace.plan.Position;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One statement of a script. Its position leaves out the semicolon. */
public sealed interface Statement {
    Position position();

    /** The statements as they start: consecutive {@code CREATE}s together, and each other one alone. */
    static List<List<Statement>> inGroups(List<Statement> statements) {
        List<List<Statement>> groups = new ArrayList<>();
        for (int from = 0, to = 1; from < statements.size(); from = to++) {
            while (statements.get(from) instanceof Create
                    && to < statements.size()
                    && statements.get(to) instanceof Create) {
                to++;
            }
            groups.add(statements.subList(from, to));
        }
        return groups;
    }

    default boolean startsStandingQuery() {
        return this instanceof CreateQuery || (this instanceof CreateView view && view.materialized());
    }

    /** Whether it starts a query in the foreground. */
    default boolean givesRows() {
        return this instanceof Select
                || this instanceof Subscribe
                || this instanceof Show
                || this instanceof Describe
                || this instanceof Explain
                || this instanceof ExplainNamed;
    }

    /** A query that runs in the foreground. */
    record Select(Query query, Position position) implements Statement {}

    /** A statement that gives a name a meaning. */
    sealed interface Create extends Statement {
        Name name();

        IfExists ifExists();
    }

    /** What a {@link Create} does when its name is taken: plain, {@code OR REPLACE} or {@code IF NOT EXISTS}. */
    enum IfExists {
        FAIL,
        REPLACE,
        KEEP
    }

    /**
     * {@code CREATE STREAM}.
     *
     * @param timestampBy the words {@code POSITION} and {@code ARRIVAL} are columns here
     * @param columns none if they are to be taken from the source
     * @param slackRows those of {@code SLACK n ROWS}, or {@link Long#MAX_VALUE} for {@code SLACK UNBOUNDED}
     * @param options null for a pushed stream
     */
    record CreateStream(
            Name name,
            IfExists ifExists,
            List<ColumnDefinition> columns,
            @Nullable Expression timestampBy,
            @Nullable Length slack,
            @Nullable Long slackRows,
            @Nullable Length timeout,
            @Nullable Closing closing,
            @Nullable Options options,
            Position position)
            implements Create {}

    /** {@code PUNCTUATE (key) WHEN condition}, in a stream's declaration. */
    record Closing(List<Name> key, Expression condition) {}

    record CreateTable(
            Name name,
            IfExists ifExists,
            List<ColumnDefinition> columns,
            List<Name> primaryKey,
            @Nullable Options options,
            Position position)
            implements Create {}

    record ColumnDefinition(Name name, TypeName type, Position position) {}

    record CreateView(
            Name name, IfExists ifExists, boolean materialized, List<Name> columns, Query query, Position position)
            implements Create {}

    record CreateQuery(
            Name name,
            IfExists ifExists,
            @Nullable Target into,
            @Nullable Options options,
            Query query,
            Position position)
            implements Create {}

    /** What follows {@code INTO}. */
    sealed interface Target {
        Position position();

        /** A pushed stream or a table. */
        record Named(Name name, Position position) implements Target {}

        /** A file or a connection. */
        record External(Options options, Position position) implements Target {}
    }

    /** {@code CREATE FUNCTION} or {@code CREATE AGGREGATE}, with the name of a Java method or class. */
    record CreateFunction(
            Name name, IfExists ifExists, boolean aggregate, Expression.Literal implementation, Position position)
            implements Create {}

    /** With no columns listed, the source gives all of the target's. */
    record Insert(Name target, boolean replace, List<Name> columns, Query source, Position position)
            implements Statement {}

    record Update(
            Name table,
            List<Assignment> assignments,
            @Nullable Expression where,
            Position position) implements Statement {}

    record Assignment(Name column, Expression value, Position position) {}

    record Delete(Name table, @Nullable Expression where, Position position) implements Statement {}

    record Heartbeat(Name stream, Expression instant, Position position) implements Statement {}

    record Punctuate(Name stream, Expression condition, Position position) implements Statement {}

    /** What can be dropped or shown. A materialized view is a view, and an aggregate a function. */
    enum ObjectKind {
        STREAM,
        TABLE,
        VIEW,
        QUERY,
        FUNCTION
    }

    record Drop(ObjectKind kind, Name name, boolean ifExists, boolean cascade, Position position)
            implements Statement {}

    record Show(ObjectKind kind, Position position) implements Statement {}

    record Describe(Name name, Position position) implements Statement {}

    record SetOption(Options.Option option, Position position) implements Statement {}

    record Subscribe(Name query, Position position) implements Statement {}

    /** {@code EXPLAIN} of a query's text. */
    record Explain(boolean analyze, Query query, Position position) implements Statement {}

    /** {@code EXPLAIN} of a standing query or a view. */
    record ExplainNamed(boolean analyze, Name name, Position position) implements Statement {}
}
