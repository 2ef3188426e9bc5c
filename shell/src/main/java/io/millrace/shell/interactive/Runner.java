package io.millrace.shell.interactive;

import io.millrace.driver.Backlog;
import io.millrace.driver.Conversation;
import io.millrace.driver.Outline;
import io.millrace.driver.Result;
import io.millrace.driver.RunningQuery;
import io.millrace.driver.Service;
import io.millrace.driver.Session;
import io.millrace.driver.Totals;
import io.millrace.parser.ast.Name;
import io.millrace.parser.ast.Statement;
import io.millrace.plan.MillraceException;
import io.millrace.plan.Position;
import io.millrace.shell.view.Lines;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;

/**
 * Runs statements as a script would, up to the first that fails, and says what they did. Pushed streams stay open.
 * Interrupting the thread cancels the statement and the queries that hold the prompt.
 */
final class Runner {
    private static final int STATUS_MILLIS = 200;

    private final Service engine;
    private final Conversation session;
    private final Results results;
    private final Screen screen;
    private final Silence silence = new Silence();
    private boolean isTiming;

    Runner(Service engine, Results results, Screen screen) {
        this.engine = engine;
        this.session = engine.session(results, Session.PRINTING);
        this.results = results;
        this.screen = screen;
    }

    boolean isTiming() {
        return isTiming;
    }

    void timing(boolean isOn) {
        isTiming = isOn;
    }

    /**
     * Returns false if a statement or a query that held the prompt failed or was cancelled, which has then been said.
     *
     * @param isFollowed whether the input has more statements after a command
     */
    boolean run(List<Statement> statements, boolean isFollowed) {
        long startNanos = System.nanoTime();
        Run run = new Run(statements, isFollowed);
        screen.beginStatement();
        boolean succeeded = false;
        try {
            succeeded = run.all();
        } catch (CancellationException e) {
            screen.say("cancelled");
        } catch (MillraceException e) {
            screen.print(screen.lines(e));
        } finally {
            run.holding.forEach(Presentation::cancel);
            screen.endStatement();
        }
        if (!succeeded && statements.size() > 1 && !run.hasRunAll) {
            screen.say("the script stopped there"
                    + (run.isStartingQueries ? ", and no query declared with it started" : ""));
        }
        if (isTiming) {
            screen.say(String.format(Locale.ROOT, "Time: %,.1f ms", (System.nanoTime() - startNanos) / 1e6));
        }
        return succeeded;
    }

    /** The rows that the queries behind the prompt have given. */
    private long rowsGiven() {
        return Stream.concat(
                        engine.standingQueries().stream(),
                        results.unnamed().stream().map(Presentation::query))
                .mapToLong(RunningQuery::rowsOut)
                .sum();
    }

    private Optional<Outline> definition(Name name) {
        return engine.outlines().stream()
                .filter(definition -> name.matches(definition.name()))
                .findFirst();
    }

    /** One input's statements. Of several, only the outcome of the whole is reported. */
    private final class Run {
        private final List<Statement> statements;
        private final boolean isFollowed;

        /** Queries that hold the prompt, but let the statements that feed them run first. */
        private final List<Presentation> holding = new ArrayList<>();

        /** Where input has gone, and whether the last of it was rows rather than a heartbeat. */
        private final Map<String, Boolean> fed = new LinkedHashMap<>();

        private final long rowsGivenBefore = rowsGiven();
        private final int unnamedBefore = results.unnamed().size();
        private long rowsReadBefore;
        private boolean isStartingQueries;
        private boolean hasRunAll;
        private String outcome = "";

        Run(List<Statement> statements, boolean isFollowed) {
            this.isFollowed = isFollowed;
            this.statements = statements;
        }

        boolean all() {
            for (Iterator<List<Statement>> groups = groups().iterator(); groups.hasNext(); ) {
                List<Statement> group = groups.next();
                boolean creates = group.get(group.size() - 1) instanceof Statement.Create;
                if (Thread.currentThread().isInterrupted()) {
                    throw new CancellationException();
                }
                isStartingQueries = group.stream().anyMatch(Statement.CreateQuery.class::isInstance);
                hasRunAll = !creates && !groups.hasNext();
                if (creates) {
                    session.executeAll(group);
                    group.forEach(statement -> created((Statement.Create) statement));
                } else if (!upTo(group, isFollowed || !hasRunAll)) {
                    return false;
                }
            }
            hasRunAll = true;
            report();
            return List.copyOf(holding).stream().allMatch(this::await);
        }

        /** A reader goes with the standing queries just before it, so that it misses none of their rows. */
        private List<List<Statement>> groups() {
            List<List<Statement>> groups = new ArrayList<>();
            boolean startsQueries = false;
            for (List<Statement> group : Statement.inGroups(statements)) {
                if (startsQueries
                        && (group.get(0) instanceof Statement.Subscribe || group.get(0) instanceof Statement.Select)) {
                    groups.get(groups.size() - 1).addAll(group);
                } else {
                    groups.add(new ArrayList<>(group));
                }
                startsQueries = group.stream().anyMatch(Statement::startsStandingQuery);
            }
            return groups;
        }

        /** Runs a statement, after any {@code CREATE}s that go with it. */
        private boolean upTo(List<Statement> group, boolean othersFollow) {
            Statement statement = group.get(group.size() - 1);
            if (statement.givesRows() && results.goToFile() && !holding.isEmpty()) {
                throw new MillraceException(
                        MillraceException.Kind.INVALID,
                        "an earlier query is still writing its rows to the file of \\o",
                        statement.position(),
                        "give each a file of its own, with CREATE QUERY ... INTO");
            }
            Totals before = engine.totals();
            rowsReadBefore = before.rowsRead();
            // Only a statement on tables lasts long enough for this to show.
            screen.activity(before.progress() < 1 ? " · waits for standing queries to read their files" : "");
            results.expect(statement, othersFollow);
            Result result = execute(group);
            screen.activity("");
            outcome = outcome(statement, result);
            if (statement instanceof Statement.Insert insert) {
                fed.put(insert.target().text(), true);
            } else if (statement instanceof Statement.Heartbeat heartbeat) {
                fed.put(heartbeat.stream().text(), false);
            }
            Optional<Presentation> foreground = results.takeForeground();
            if (foreground.isEmpty()) {
                return true;
            }
            holding.add(foreground.get());
            if (statement instanceof Statement.Subscribe subscribe && !othersFollow) {
                return awaitInPlaceOf(subscribe.query(), foreground.get());
            }
            return (othersFollow && foreground.get().query().readsPushedStream()) || await(foreground.get());
        }

        private Result execute(List<Statement> group) {
            int last = group.size() - 1;
            try {
                Result result = session.executeUpTo(group);
                group.subList(0, last).forEach(statement -> created((Statement.Create) statement));
                isStartingQueries = false;
                return result;
            } catch (MillraceException e) {
                Position place = e.position();
                boolean isOfLast = place == null
                        || place.start() >= group.get(last).position().start();
                isStartingQueries &= !isOfLast;
                hasRunAll &= isOfLast || last == 0;
                throw e;
            }
        }

        private void created(Statement.Create statement) {
            Name name = statement.name();
            outcome = name + " is ready";
            if (statement instanceof Statement.CreateQuery query) {
                outcome = query.into() == null ? "" : name + " runs behind the prompt; \\watch shows its rows";
                engine.standingQueries().stream()
                        .filter(running -> name.matches(String.valueOf(running.name())))
                        .flatMap(running -> Pitfalls.of(query.query(), running.layout()).stream())
                        .forEach(results::warn);
            } else if (statement instanceof Statement.CreateView view) {
                boolean isStream = definition(name).map(Outline::stream).orElse(false);
                Pitfalls.of(view.query(), isStream).forEach(results::warn);
            }
        }

        private static String outcome(Statement statement, Result result) {
            if (result instanceof Result.Changed changed) {
                String verb = statement instanceof Statement.Insert
                        ? " inserted"
                        : statement instanceof Statement.Update ? " updated" : " deleted";
                return Lines.count(changed.rows(), "row") + verb;
            }
            return result instanceof Result.Rows ? "" : "done";
        }

        private void report() {
            List<Silence.Note> notes = new ArrayList<>();
            fed.forEach((name, wasInsert) -> {
                Backlog backlog = engine.backlog(name);
                if (backlog != null) {
                    boolean gaveRows = rowsGiven() != rowsGivenBefore || !holding.isEmpty();
                    notes.addAll(silence.explain(name, backlog, wasInsert, gaveRows));
                }
            });
            if (results.unnamed().size() > unnamedBefore) {
                notes.add(new Silence.Note(
                        "a SELECT reads a pushed stream, and runs on behind the prompt",
                        "Ctrl-C at an empty prompt cancels it"));
            }
            String said = statements.size() == 1 ? outcome : Lines.count(statements.size(), "statement") + " ran";
            if (!said.isEmpty()) {
                screen.say(said);
            }
            notes.forEach(note -> screen.print(Screen.note(note.message(), note.hint())));
        }

        /** Keeps a standing query's rows from printing a second time while they hold the prompt. */
        private boolean awaitInPlaceOf(Name standing, Presentation subscription) {
            Optional<Presentation> twin = results.standing(standing.text()).filter(shown -> !shown.isMuted());
            twin.ifPresent(Presentation::mute);
            try {
                return await(subscription);
            } finally {
                twin.ifPresent(Presentation::unmute);
            }
        }

        private boolean await(Presentation presentation) {
            RunningQuery query = presentation.query();
            boolean mayBeUnfed = query.readsPushedStream() && !engine.isShared();
            try {
                while (!presentation.awaitEnd(STATUS_MILLIS)) {
                    Totals totals = engine.totals();
                    screen.activity(activity(totals.rowsRead() - rowsReadBefore, totals.progress()));
                    if (mayBeUnfed && totals.progress() == 1) {
                        mayBeUnfed = false;
                        Silence.Note note =
                                Silence.unfed(statements.get(statements.size() - 1) instanceof Statement.Subscribe);
                        screen.post(Screen.note(note.message(), note.hint()));
                    }
                }
            } catch (InterruptedException e) {
                return false;
            }
            holding.remove(presentation);
            screen.print(List.of());
            return query.state() == RunningQuery.State.ENDED;
        }

        private static String activity(long rowsRead, double progress) {
            return (rowsRead == 0 ? "" : " · " + Lines.count(rowsRead, "row") + " read")
                    + (progress < 1 ? " (" + (int) (100 * progress) + "%)" : "");
        }
    }
}
