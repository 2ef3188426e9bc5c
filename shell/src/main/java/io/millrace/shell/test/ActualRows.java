package io.millrace.shell.test;

import io.millrace.connectors.output.Layout;
import io.millrace.executor.batch.Batch;
import io.millrace.plan.Field;
import io.millrace.shell.print.Cells;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A query's output, and the expected lines that would describe it. */
final class ActualRows {
    private final Layout layout;
    private final List<Field> columns;
    private final boolean ordered;
    private final List<@Nullable String[]> rows = new ArrayList<>();

    ActualRows(Layout layout, boolean ordered) {
        this.layout = layout;
        this.columns = Cells.columns(layout);
        this.ordered = ordered && !layout.changes();
    }

    void add(Batch batch) {
        for (int row = 0; row < batch.size; row++) {
            rows.add(Arrays.stream(Cells.of(layout, batch, row))
                    .map(cell -> cell == null ? null : CaseCells.visible(cell))
                    .toArray(String[]::new));
        }
    }

    boolean isEmpty() {
        return rows.isEmpty();
    }

    /** A header and rows that describe this output, keeping the wording and order of {@code expected} where it may. */
    List<String> describe(List<String> expected) {
        List<String> names =
                columns.stream().map(Field::name).map(CaseCells::visible).toList();
        boolean headerAgrees = !expected.isEmpty()
                && CaseCells.split(expected.get(0)).stream()
                        .map(CaseCells::unquote)
                        .toList()
                        .equals(names);
        List<String> lines = new ArrayList<>();
        lines.add(headerAgrees ? expected.get(0) : CaseCells.header(names));

        Map<List<String>, List<ExpectedRow>> byInstant = new HashMap<>();
        for (int i = 1; i < expected.size(); i++) {
            List<String> cells = CaseCells.split(expected.get(i));
            if (cells.size() == columns.size()) {
                byInstant
                        .computeIfAbsent(cells.subList(0, leadingColumns()), key -> new ArrayList<>())
                        .add(new ExpectedRow(i, expected.get(i), cells));
            }
        }
        for (int from = 0, to = 0; from < rows.size(); from = to) {
            List<String> instant = instantOf(from);
            while (to < rows.size() && instantOf(to).equals(instant)) {
                to++;
            }
            lines.addAll(describe(rows.subList(from, to), byInstant.getOrDefault(instant, new ArrayList<>())));
        }
        return lines;
    }

    /** The rows of one instant, and for changes of one sign. Matched candidates are used up. */
    private List<String> describe(List<@Nullable String[]> group, List<ExpectedRow> candidates) {
        List<ExpectedRow> described = new ArrayList<>();
        for (@Nullable String[] row : group) {
            int match = 0;
            while (match < candidates.size()
                    && !CaseCells.agree(candidates.get(match).cells(), row, columns)) {
                match++;
            }
            described.add(
                    match < candidates.size()
                            ? candidates.remove(match)
                            : new ExpectedRow(Integer.MAX_VALUE, CaseCells.row(row, columns), List.of()));
        }
        if (!ordered) {
            described.sort(Comparator.comparingInt(ExpectedRow::index));
        }
        return described.stream().map(ExpectedRow::line).toList();
    }

    private List<String> instantOf(int row) {
        return Arrays.stream(rows.get(row), 0, leadingColumns())
                .map(String::valueOf)
                .toList();
    }

    /** How many of {@code _time} and {@code _op} there are. */
    private int leadingColumns() {
        return columns.size() - layout.fields().size();
    }

    private record ExpectedRow(int index, String line, List<String> cells) {}
}
