package io.millrace.shell.interactive;

import static java.util.Objects.requireNonNull;

import io.millrace.connectors.output.Layout;
import io.millrace.driver.Listener;
import io.millrace.driver.RunningQuery;
import io.millrace.driver.Warning;
import io.millrace.parser.ast.Statement;
import io.millrace.plan.MillraceException;
import io.millrace.plan.Position;
import io.millrace.shell.print.Format;
import io.millrace.shell.view.BackgroundView;
import io.millrace.shell.view.Lines;
import io.millrace.shell.view.PlotView;
import io.millrace.shell.view.RelationView;
import io.millrace.shell.view.StreamView;
import io.millrace.shell.view.View;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Decides where each query's rows go, and in what form. Queries are announced on the thread that runs their statement,
 * which is the only one to change anything here.
 */
final class Results implements Listener, AutoCloseable {
    private final Screen screen;

    /** Standing queries, and those of {@code SELECT} statements that run on beside what feeds them. */
    private final List<Presentation> background = new ArrayList<>();

    private volatile Format format;
    private @Nullable OutputFile file;
    private boolean plotsNext;
    private @Nullable Statement statement;
    private boolean isFollowed;
    private @Nullable Presentation foreground;

    Results(Screen screen, Format format) {
        this.screen = screen;
        this.format = format;
    }

    Format format() {
        return format;
    }

    void format(Format chosen) {
        format = chosen;
    }

    /** Closes the file so far. With null, results go to the terminal. */
    void sendTo(@Nullable OutputFile next) {
        OutputFile previous = file;
        file = next;
        if (previous != null) {
            previous.close();
        }
    }

    boolean goToFile() {
        return file != null;
    }

    /** Returns whether the next query will now be plotted. */
    boolean togglePlot() {
        plotsNext = !plotsNext;
        return plotsNext;
    }

    /** Names the statement that is about to run, and says whether others follow it that could feed its query. */
    void expect(Statement next, boolean othersFollow) {
        statement = next;
        isFollowed = othersFollow;
    }

    /** The query of the last statement, if it holds the prompt. */
    Optional<Presentation> takeForeground() {
        Optional<Presentation> taken = Optional.ofNullable(foreground);
        foreground = null;
        return taken;
    }

    @Override
    public void started(RunningQuery query) {
        String name = query.name();
        if (name != null) {
            screen.post(List.of(Lines.faint(name + " runs behind the prompt, and prints its rows here")));
            showBehindPrompt(query, name);
            return;
        }
        if (statement instanceof Statement.Select select) {
            Pitfalls.of(select.query(), query.layout()).forEach(this::warn);
        }
        boolean isQuery = statement instanceof Statement.Select || statement instanceof Statement.Subscribe;
        if (plotsNext && isQuery) {
            plotsNext = false;
            if (PlotView.hasNumbers(query.layout())) {
                foreground = Presentation.start(query, new PlotView(query.layout()), null, screen);
                return;
            }
            warn(new Warning("there is nothing to plot: the query gives no numbers", null, null));
        }
        if (isFollowed && query.readsPushedStream() && file == null) {
            showBehindPrompt(query, label(query.position()));
        } else {
            foreground = Presentation.start(query, view(query), null, screen);
        }
    }

    @Override
    public boolean pushesWithoutEnd() {
        return true;
    }

    @Override
    public void warn(Warning warning) {
        screen.post(screen.lines(warning));
    }

    @Override
    public void failed(MillraceException error) {
        screen.post(screen.lines(error));
    }

    Presentation showBehindPrompt(RunningQuery query, String label) {
        Presentation presentation =
                Presentation.start(query, new BackgroundView(query.layout(), label, this::format), label, screen);
        background.removeIf(other -> !other.isRunning());
        background.add(presentation);
        return presentation;
    }

    /** What shows a standing query, if it is running and has ever been on show. */
    Optional<Presentation> standing(String name) {
        return background.stream()
                .filter(each ->
                        each.isRunning() && name.equalsIgnoreCase(each.query().name()))
                .findFirst();
    }

    /** The queries of {@code SELECT} statements that are running behind the prompt. */
    List<Presentation> unnamed() {
        return background.stream()
                .filter(each -> each.isRunning() && each.query().name() == null)
                .toList();
    }

    @Override
    public void close() {
        sendTo(null);
    }

    private static String label(Position position) {
        String script = position.script().name();
        return (script.equals(Shell.INPUT) ? "line " : script.substring(script.lastIndexOf('/') + 1) + ":")
                + position.line();
    }

    private View view(RunningQuery query) {
        Layout layout = query.layout();
        if (file != null) {
            return file.view(layout, format);
        }
        Statement source = requireNonNull(statement);
        if (format == Format.TABLE
                && (source instanceof Statement.Explain || source instanceof Statement.ExplainNamed)) {
            return StreamView.ofProse(layout);
        }
        if (format == Format.TABLE && layout.changes() && !query.lacksEarlierRows()) {
            return new RelationView(
                    layout,
                    source instanceof Statement.Select select
                            ? OrderBy.keys(select.query(), layout.fields())
                            : List.of());
        }
        return new StreamView(layout, format);
    }
}
