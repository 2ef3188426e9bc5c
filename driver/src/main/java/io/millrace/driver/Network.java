package io.millrace.driver;

import io.millrace.connectors.file.OutputFile;
import io.millrace.connectors.sink.Export;
import io.millrace.plan.Feed;
import io.millrace.plan.Position;
import io.millrace.plan.TimeKind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The queries that are running or about to, as joined by the streams, tables and files that they write. */
final class Network {
    private final List<Wiring> members = new ArrayList<>();
    private final List<Wiring> writers = new ArrayList<>();

    Network(Stream<Wiring> running) {
        running.forEach(this::include);
    }

    /** Adds a query, or refuses one that does not fit. */
    void add(Wiring query) {
        for (Wiring other : query.hasTarget() ? members : writers) {
            check(query, other, query.position());
            check(other, query, query.position());
        }
        OutputFile file = query.file();
        if (file != null && query.feeds().stream().anyMatch(file::isSourceOf)) {
            throw Failures.invalid(
                    "the query would write '" + file.name() + "', which it reads", query.position(), null);
        }
        Export export = query.export();
        if (export != null
                && export.destination().isExclusive()
                && query.feeds().stream().anyMatch(export.destination()::isSourceOf)) {
            throw Failures.invalid(
                    "the query would empty " + export.destination().name() + ", which it reads",
                    query.position(),
                    "write to another table");
        }
        Feed target = query.target();
        if (target != null
                && upstream(query).stream().anyMatch(feed -> feed.name().equals(target.name()))) {
            throw Failures.invalid(
                    query.label() + " would make a cycle: it writes " + target.name() + ", which it depends on",
                    query.position(),
                    "write to another " + (target.isStream() ? "stream" : "table"));
        }
        include(query);
    }

    /** A pushed stream that the query waits for, itself or through the writers of its tables. */
    Optional<Feed> pushedStream(Wiring query) {
        return query.time() == null
                ? Optional.empty()
                : upstream(query).stream()
                        .filter(feed -> feed.isStream() && feed.isPushed())
                        .findFirst();
    }

    /** As {@link #pushedStream}, or a live one. */
    Optional<Feed> endlessStream(Wiring query) {
        return pushedStream(query)
                .or(() -> upstream(query).stream()
                        .filter(feed -> query.time() != null && feed.isLive())
                        .findFirst());
    }

    private void include(Wiring query) {
        members.add(query);
        if (query.hasTarget()) {
            writers.add(query);
        }
    }

    /** What the query reads, what the writers of that read, and so on. */
    private List<Feed> upstream(Wiring query) {
        List<Feed> found = new ArrayList<>(query.feeds());
        Set<Wiring> visited = Collections.newSetFromMap(new IdentityHashMap<>());
        for (int i = 0; i < found.size(); i++) {
            for (Wiring writer : writers) {
                if (writer.writes(found.get(i).name()) && visited.add(writer)) {
                    found.addAll(writer.feeds());
                }
            }
        }
        return found;
    }

    private static void check(Wiring writer, Wiring other, Position position) {
        OutputFile file = writer.file();
        if (file != null
                && ((other.file() != null && file.isSameAs(other.file()))
                        || other.feeds().stream().anyMatch(file::isSourceOf))) {
            throw Failures.invalid(
                    writer.label() + " cannot write '" + file.name() + "' while " + other.label() + " uses it",
                    position,
                    null);
        }
        Export export = writer.export();
        if (export != null
                && export.isSameAs(other.export())
                && export.destination().isExclusive()) {
            throw Failures.invalid(
                    other.label() + " cannot write " + export.destination().name() + " while " + writer.label()
                            + " keeps it equal to a relation",
                    position,
                    "write their UNION ALL from one query");
        }
        Feed target = writer.target();
        if (target == null) {
            return;
        }
        boolean sharesTarget = other.writes(target.name());
        if (sharesTarget && writer.ownsTable()) {
            throw Failures.invalid(
                    other.label() + " cannot write " + target.name() + " while " + writer.label()
                            + " keeps it equal to a relation",
                    position,
                    "write their UNION ALL from one query");
        }
        boolean sharesTime =
                sharesTarget ? Target.isMerged(target) : !target.isStream() && other.readsFeed(target.name());
        if (sharesTime && writer.time() != null && other.time() != null && writer.time() != other.time()) {
            throw Failures.invalid(
                    writer.label() + " writes " + target.name() + " in " + word(writer.time()) + " time, but "
                            + other.label() + " has " + word(other.time()) + " time",
                    position,
                    "give their streams the same kind of time");
        }
    }

    private static String word(TimeKind time) {
        return time.name().toLowerCase(Locale.ROOT);
    }
}
