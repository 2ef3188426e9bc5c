package io.millrace.driver;

import io.millrace.parser.Declaration;
import io.millrace.parser.ast.Statement;
import io.millrace.plan.MillraceException;
import org.jspecify.annotations.Nullable;

/** Decides what a {@code CREATE} does when a data directory already has its object. */
final class Reruns {
    private final Registry registry;
    private final Removals removals;
    private final Listener listener;

    Reruns(Registry registry, Removals removals, Listener listener) {
        this.registry = registry;
        this.removals = removals;
        this.listener = listener;
    }

    /** Whether there is nothing to do. Refuses a plain {@code CREATE} that has changed. */
    boolean isDone(Statement.Create statement, Origin origin) {
        String name = statement.name().text();
        Origin old = registry.origins().get(Origin.key(statement));
        if (old == null || !exists(statement)) {
            return false;
        }
        if (statement.ifExists() == Statement.IfExists.KEEP) {
            return !isOfOtherKind(statement);
        }
        boolean replaces = statement.ifExists() == Statement.IfExists.REPLACE;
        Declaration.Difference difference = origin.differenceFrom(old).orElse(null);
        if (difference != null && !replaces && !isOfOtherKind(statement)) {
            throw Failures.invalid(
                    "the data directory has another " + name + ", from "
                            + old.statement().position() + ": " + difference.what(),
                    difference.position(),
                    "use CREATE OR REPLACE, or DROP it first");
        }
        if (difference != null) {
            return false;
        }
        MillraceException failure = failure(statement);
        if (failure != null && !replaces) {
            listener.failed(new MillraceException(
                    failure.kind(),
                    "in an earlier run, " + failure.getMessage(),
                    statement.name().position(),
                    "CREATE OR REPLACE starts it anew"));
        }
        boolean empties = statement instanceof Statement.CreateTable && !removals.isUsed(name);
        return !(replaces && (failure != null || empties));
    }

    private boolean exists(Statement.Create statement) {
        String name = statement.name().text();
        if (statement instanceof Statement.CreateQuery) {
            return registry.standing(name) != null && !registry.isMaterializedView(name);
        }
        return statement instanceof Statement.CreateFunction
                ? registry.catalog().findFunction(name).isPresent()
                : registry.catalog().find(name).isPresent();
    }

    /** As when a stream asks for a table's name, which is an error of its own. */
    private boolean isOfOtherKind(Statement.Create statement) {
        if (statement instanceof Statement.CreateQuery || statement instanceof Statement.CreateFunction) {
            return false;
        }
        String noun =
                registry.catalog().find(statement.name().text()).orElseThrow().noun();
        return !noun.equals(
                statement instanceof Statement.CreateView
                        ? "view"
                        : statement instanceof Statement.CreateTable ? "table" : "stream");
    }

    private @Nullable MillraceException failure(Statement.Create statement) {
        String name = statement.name().text();
        boolean runs = statement instanceof Statement.CreateQuery
                || (statement instanceof Statement.CreateView && registry.isMaterializedView(name));
        Registry.Standing standing = runs ? registry.standing(name) : null;
        if (standing != null && standing.query().state() == RunningQuery.State.CANCELLED) {
            return new MillraceException(
                    MillraceException.Kind.IO, "query " + name + " was stopped for a replacement that did not start");
        }
        return standing == null ? null : standing.query().failure();
    }
}
