package io.millrace.planner.sql;

import io.millrace.parser.ast.Name;
import io.millrace.planner.rel.Nodes;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a query can name beyond the catalog and its own {@code FROM}.
 *
 * @param locals the queries that {@code WITH} has named, innermost first
 * @param correlation the row of the enclosing query, if this is a subquery in an expression
 */
record Environment(List<Local> locals, @Nullable Correlation correlation) {
    static final Environment EMPTY = new Environment(List.of(), null);

    /** @param relation what a mention of it reads */
    record Local(String name, Function<Name, Relation> relation) {}

    Environment with(String name, Function<Name, Relation> relation) {
        return new Environment(Nodes.concat(List.of(new Local(name, relation)), locals), correlation);
    }

    /** With a name that it is an error to mention. */
    Environment refusing(Name name, String message, String hint) {
        return with(name.text(), mention -> {
            throw Errors.invalid(message, mention.position(), hint);
        });
    }

    Optional<Relation> find(Name name) {
        return locals.stream()
                .filter(local -> name.matches(local.name()))
                .findFirst()
                .map(local -> local.relation().apply(name));
    }

    List<String> localNames() {
        return locals.stream().map(Local::name).toList();
    }
}
