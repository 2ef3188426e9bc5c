package io.millrace.plan;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How EXPLAIN words one node: what it does, and what bounds its state. */
final class OperationText {
    static final String UNBOUNDED = "UNBOUNDED";

    private final Plan plan;
    private final Plan.Node node;
    private final Growth growth;
    private final TimeKind time;
    private String title = "";
    private @Nullable String state;

    OperationText(Plan plan, Plan.Node node) {
        this.plan = plan;
        this.node = node;
        this.growth = new Growth(plan, node);
        this.time = node.time() == null ? TimeKind.LOGICAL : node.time();
        describeSourcesAndWindows(node.operation());
        describeContentWindows(node.operation());
        describeAggregates(node.operation());
        describeJoins(node.operation());
        describeTheRest(node.operation());
    }

    String title() {
        return title;
    }

    /** Null if it keeps nothing. */
    @Nullable
    String state() {
        return state;
    }

    static String names(Plan.Node node, List<Integer> columns) {
        return columns.stream().map(names(node)::get).collect(joining(", "));
    }

    private static List<String> names(Plan.Node node) {
        return node.fields().stream().map(Field::name).toList();
    }

    private void describeSourcesAndWindows(Operation operation) {
        if (operation instanceof Operation.Scan scan) {
            Timing timing = scan.feed().timing();
            String kept = timing == null || !timing.reorders()
                    ? null
                    : timing.slackRows() > 0
                            ? "the latest " + timing.slackRows() + " rows"
                            : "rows of the last " + timing.slackText();
            say(
                    "Scan " + scan.feed().name() + " " + columns(),
                    timing != null && timing.sortsFirst() ? "all rows, sorted on disk" : kept);
        } else if (operation instanceof Operation.TableChanges table) {
            say("Scan " + table.feed().name() + " " + columns() + (node.weighted() ? " and its changes" : ""), null);
        } else if (operation instanceof Operation.StoreScan scan) {
            String seeks = scan.condition().equals(Exprs.TRUE) ? "" : ", seeking where its index allows";
            say("Scan " + scan.feed().name() + " " + columns() + " in the store" + seeks, null);
        } else if (operation instanceof Operation.Values values) {
            say("Values (" + values.rows().size() + (values.rows().size() == 1 ? " row)" : " rows)"), null);
        } else if (operation instanceof Operation.EndOfInput) {
            say("EndOfInput", null);
        } else if (operation instanceof Operation.Window window) {
            say(
                    "Window " + text(window.window()),
                    rowsOf(
                            window.window().isBounded()
                                    ? window.window()
                                    : TimeWindow.tumbling(window.window().grid())));
        } else if (operation instanceof Operation.RowsWindow window) {
            describe(window);
        } else if (operation instanceof Operation.Delay delay) {
            say("Delay " + time.length(delay.ticks()), "rows of the last " + time.length(delay.ticks()));
        }
    }

    private void describe(Operation.RowsWindow window) {
        boolean partitioned = !window.partition().isEmpty();
        boolean expires = window.range() != TimeKind.NEVER;
        String keys = expires ? " of the last " + time.length(window.range()) : ", and keys are " + UNBOUNDED;
        say(
                "Window [" + (partitioned ? "PARTITION BY " + names(node, window.partition()) + " " : "") + "ROWS "
                        + window.rows()
                        + (window.slide() > 1 ? " SLIDE " + window.slide() : "")
                        + (expires ? " RANGE " + time.length(window.range()) : "") + "]",
                (window.rows() + window.slide() - 1) + " rows" + (partitioned ? " for each key" + keys : ""));
    }

    private void describeContentWindows(Operation operation) {
        if (operation instanceof Operation.Expiring window) {
            say("Window [UNTIL " + names(node).get(window.expires()) + "]", "rows until they expire");
        } else if (operation instanceof Operation.ContentWindow window) {
            say("Window " + WindowText.of(window, names(node), time), "the rows of open windows");
        } else if (operation instanceof Operation.Punctuations punctuations) {
            say("Punctuations of " + punctuations.stream().name(), null);
        } else if (operation instanceof Operation.Previous previous) {
            boolean keyed = !previous.partition().isEmpty();
            String rows = previous.distance() == 1 ? "one row" : previous.distance() + " rows";
            say(
                    "Previous (" + names(node, previous.columns()) + ")"
                            + (previous.distance() == 1 ? "" : " " + rows + " back")
                            + (keyed ? " by " + names(node, previous.partition()) : ""),
                    keyed ? rows + " for each key, and keys are " + UNBOUNDED : rows);
        }
    }

    private void describeAggregates(Operation operation) {
        if (operation instanceof Operation.Slice slice) {
            say("Slice " + text(slice.grouping()), "each key of one slice");
        } else if (operation instanceof Operation.SlicedAggregate sliced) {
            String emit = switch (sliced.emit()) {
                case REPORTS -> "as reports";
                case CHANGES -> "as changes";
                case LOOK_UP -> "looked up by each row";
            };
            boolean slices = sliced.window().isBounded() && node.time() != null;
            say(
                    "SlicedAggregate " + (node.time() == null ? "" : text(sliced.window()) + " ")
                            + text(sliced.grouping()) + ", " + emit,
                    slices
                            ? "each key's slices of the last " + WindowText.range(sliced.window(), time)
                            : groups(sliced.grouping()));
        } else if (operation instanceof Operation.GroupAggregate aggregate) {
            boolean keepsValues = !aggregate.grouping().aggregates().stream().allMatch(Aggregate::isMergeable);
            say(
                    "Aggregate " + text(aggregate.grouping()),
                    node.inputs().size() > 1
                            ? punctuated(keepsValues ? "each group's values" : "each group", 1)
                            : keepsValues ? following("each group's values") : groups(aggregate.grouping()));
        } else if (operation instanceof Operation.Trends trends) {
            say(
                    TrendText.title(trends.query(), text(trends.query().window()), names(input(0))),
                    TrendText.state(trends.query(), names(input(0))));
        } else if (operation instanceof Operation.CubeSlice slice) {
            say(CubeText.slice(slice.cube(), text(slice.cube().grouping())), "the finest cells of one slice");
        } else if (operation instanceof Operation.CubeCells cells) {
            say(CubeText.cells(cells, time), CubeText.state(cells, UNBOUNDED));
        } else if (operation instanceof Operation.Correlate stage) {
            say(PairText.title(stage, time), PairText.state(stage));
        } else if (operation instanceof Operation.SortInRuns sort) {
            say("Sort in runs of " + sort.rows() + " rows", null);
        } else if (operation instanceof Operation.Approximate approximate) {
            ApproximationText text = ApproximationText.of(approximate, input(0), time);
            say(text.title(), text.state());
        } else if (operation instanceof Operation.Hold) {
            say("Hold each report until the next", "one report");
        } else if (operation instanceof Operation.Over over) {
            Frame frame = over.frame();
            String keys = over.grouping().keys().isEmpty() ? "" : " for each key, and keys are " + UNBOUNDED;
            boolean keepsValues = !over.grouping().aggregates().stream().allMatch(Aggregate::isMergeable);
            say(
                    "Over " + text(over.grouping()) + " " + frame.text(time),
                    !frame.isBounded()
                            ? (keepsValues ? "all values, " + UNBOUNDED : "one group" + keys)
                            : frame.rows()
                                    ? (frame.preceding() + 1) + " rows" + keys
                                    : "rows of the last " + time.length(frame.preceding() + 1));
        } else if (operation instanceof Operation.OrDefault) {
            say("OrDefault, so that no rows give one", null);
        }
    }

    private void describeJoins(Operation operation) {
        if (operation instanceof Operation.Join join) {
            boolean band = join.leftRange() != TimeKind.NEVER && join.rightRange() != TimeKind.NEVER;
            say(
                    "Join " + join.type() + text(join.condition(), input(0), input(1)),
                    band
                            ? "rows that can still match"
                            : node.inputs().size() > 2
                                    ? punctuated("both inputs' rows of each key", 2)
                                    : following("both inputs"));
        } else if (operation instanceof Operation.LookUp lookUp) {
            say(
                    "LookUp " + lookUp.type() + text(lookUp.condition(), input(1), input(0)),
                    "the first input" + (growth.grows(input(0)) ? ", " + UNBOUNDED : ""));
        } else if (operation instanceof Operation.Recurse recurse) {
            List<Plan.Node> relations = IntStream.range(0, node.inputs().size() - 1)
                    .mapToObj(this::input)
                    .toList();
            say(
                    "Recurse " + recurse.position().text(),
                    relations.isEmpty()
                            ? null
                            : "all inputs but the last"
                                    + (relations.stream().anyMatch(growth::grows) ? ", " + UNBOUNDED : ""));
        } else if (operation instanceof Operation.WindowJoin join) {
            say(
                    "WindowJoin " + text(join.left()) + " " + text(join.right())
                            + text(join.condition(), input(0), input(1)) + (node.weighted() ? "" : ", insertions only"),
                    rowsOf(join.left()) + " and " + rowsOf(join.right()));
        }
    }

    private void describeTheRest(Operation operation) {
        if (operation instanceof Operation.Calc calc) {
            List<String> names = names(input(0));
            String projections =
                    calc.projections().stream().map(expr -> expr.text(names)).collect(joining(", ", "(", ")"));
            say(
                    "Calc " + projections
                            + (calc.filter() == null
                                    ? ""
                                    : " WHERE " + calc.filter().text(names)),
                    null);
        } else if (operation instanceof Operation.Unnest unnest) {
            say("Unnest " + names(node).get(unnest.array()), null);
        } else if (operation instanceof Operation.Union) {
            say(node.inputs().size() == 1 ? "Renumber" : "Union", null);
        } else if (operation instanceof Operation.SetOperation set) {
            boolean isPunctuated = set.kind() == Operation.SetOperation.Kind.DISTINCT
                    && node.inputs().size() > 1;
            say(
                    "SetOperation " + set.kind().name().replace('_', ' '),
                    isPunctuated ? punctuated("each distinct row", 1) : following("each distinct row"));
        } else if (operation instanceof Operation.Rank rank) {
            boolean cut = rank.ranking().isLimited() && !input(0).weighted();
            say(
                    "Rank" + text(rank.ranking()),
                    !cut
                            ? following("its input")
                            : rank.ranking().partition().isEmpty()
                                    ? "the kept rows"
                                    : following("each partition's kept rows"));
        } else if (operation instanceof Operation.Sort sort) {
            boolean cut =
                    sort.ranking().isLimited() && sort.ranking().partition().isEmpty();
            say("Sort" + text(sort.ranking()), cut ? "the best rows of one instant" : "one instant");
        } else if (operation instanceof Operation.Net net) {
            say("Net " + net.keep().name().toLowerCase(Locale.ROOT), "one instant");
        } else if (operation instanceof Operation.Recognize recognize) {
            describe(recognize.recognition());
        } else if (operation instanceof Operation.Ticks ticks) {
            say("Ticks" + (ticks.grid().slide() == 1 ? "" : " every " + WindowText.slide(ticks.grid(), time)), null);
        } else if (operation instanceof Operation.Report) {
            say("Report at each step", following("its input"));
        } else if (operation instanceof Operation.Start) {
            say("Start at the first step", "its input until then");
        } else if (operation instanceof Operation.Bounds bounds) {
            say("Bounds of " + text(bounds.window()), following("its input"));
        }
    }

    private void describe(Recognition recognition) {
        boolean expires = recognition.within() != TimeKind.NEVER;
        boolean keyed = recognition.keyCount() > 0;
        say(
                "Recognize " + recognition.text() + (expires ? " WITHIN " + time.length(recognition.within()) : "")
                        + (keyed ? " by " + String.join(", ", names(node).subList(0, recognition.keyCount())) : ""),
                "partial matches" + (recognition.allRows() ? " and their rows" : "")
                        + (expires ? " of the last " + time.length(recognition.within()) : "")
                        + (keyed && (!expires || recognition.numbered()) ? ", and keys are " + UNBOUNDED : ""));
    }

    private void say(String what, @Nullable String keeps) {
        title = what;
        state = keeps;
    }

    private Plan.Node input(int index) {
        return plan.nodes().get(node.inputs().get(index).node());
    }

    private String columns() {
        return "(" + String.join(", ", names(node)) + ")";
    }

    private String groups(Grouping grouping) {
        return grouping.keys().isEmpty() ? "one group" : following("each group");
    }

    /** State that the inputs from {@code first} on free. Statements may never come, but a declaration is a promise. */
    private String punctuated(String what, int first) {
        boolean isPromised =
                node.inputs().stream().skip(first).allMatch(input -> Provenance.isInData(plan, input.node()));
        return what + (isPromised ? " until punctuated" : ", " + UNBOUNDED + " unless punctuated");
    }

    /** State that is as large as the inputs are. */
    private String following(String what) {
        return what + (growth.grows(node) ? ", " + UNBOUNDED : "");
    }

    private String rowsOf(TimeWindow window) {
        return window.isBounded() ? "rows of " + WindowText.range(window, time) : "all rows, " + UNBOUNDED;
    }

    private String text(TimeWindow window) {
        return WindowText.of(window, time);
    }

    private String text(Grouping grouping) {
        boolean merges = node.operation() instanceof Operation.SlicedAggregate sliced && sliced.partial();
        List<String> keys = merges
                ? names(input(0))
                : grouping.keys().stream().map(names(input(0))::get).toList();
        return grouping.aggregates().stream().map(Aggregate::text).collect(joining(", ", "(", ")"))
                + (keys.isEmpty() ? "" : " by " + String.join(", ", keys));
    }

    private static String text(JoinCondition condition, Plan.Node left, Plan.Node right) {
        List<String> terms = new ArrayList<>();
        for (JoinCondition.Key key : condition.keys()) {
            String equals = key.nullMatches() ? " IS NOT DISTINCT FROM " : " = ";
            terms.add(names(left).get(key.left()) + equals + names(right).get(key.right()));
        }
        if (condition.residual() != null) {
            terms.add(condition
                    .residual()
                    .text(Stream.concat(names(left).stream(), names(right).stream())
                            .toList()));
        }
        return terms.isEmpty() ? "" : " ON " + String.join(" AND ", terms);
    }

    private String text(Ranking ranking) {
        List<String> names = names(input(0));
        String order = ranking.order().stream()
                .map(key -> names.get(key.column()) + (key.descending() ? " DESC" : ""))
                .collect(joining(", "));
        return (ranking.onlyCuts() ? "" : " " + ranking.function())
                + (ranking.partition().isEmpty() ? "" : " PARTITION BY " + names(input(0), ranking.partition()))
                + (order.isEmpty() ? "" : " ORDER BY " + order)
                + (ranking.isLimited() ? " LIMIT " + (ranking.last() - ranking.offset()) : "")
                + (ranking.offset() == 0 ? "" : " OFFSET " + ranking.offset());
    }
}
