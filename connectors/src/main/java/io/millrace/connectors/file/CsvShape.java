package io.millrace.connectors.file;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import io.millrace.plan.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds the separator and the header of CSV whose names are not known. The separator is the one that gives most rows
 * one width. A row is passed over as a title only on evidence, since a wrong header shows up in errors and a dropped
 * row does not.
 */
final class CsvShape {
    private final ReadOptions options;
    private final TypeGuess.Rules rules;
    private final List<CsvRow> rows;
    private final int width;
    private final long rowsOfWidth;

    private CsvShape(List<CsvRow> rows, ReadOptions options, TypeGuess.Rules rules) {
        this.options = options;
        this.rules = rules;
        this.rows = rows;
        Map<Integer, Long> widths = rows.stream()
                .filter(row -> !row.misquoted())
                .collect(groupingBy(CsvRow::width, LinkedHashMap::new, counting()));
        int commonest = 1;
        long most = 0;
        for (Map.Entry<Integer, Long> entry : widths.entrySet()) {
            if (entry.getValue() > most || (entry.getValue() == most && commonest == 1)) {
                commonest = entry.getKey();
                most = entry.getValue();
            }
        }
        this.width = commonest;
        this.rowsOfWidth = most;
    }

    /** The header, or without one the first row; null if there are no rows. */
    static @Nullable CsvRow firstRow(Text text, Start start, ReadOptions options, TypeGuess.Rules rules)
            throws IOException {
        List<CsvRow.Scan> scans = new ArrayList<>();
        CsvShape best = null;
        for (byte separator : options.separators(text.name())) {
            List<CsvRow> rows = new ArrayList<>();
            scans.add(CsvRow.scan(text, start, separator, options.header ? options.encoding : null, rows::add));
            CsvShape shape = new CsvShape(rows, options, rules);
            if (!rows.isEmpty() && (best == null || shape.beats(best))) {
                best = shape;
            }
        }
        if (best == null) {
            scans.get(0).throwFailure();
            return null;
        }
        return best.header();
    }

    /** A separator that does not split the header is only a character in the values. */
    private boolean beats(CsvShape other) {
        if (header().width() == 1) {
            return false;
        }
        long fit = width > 1 ? rowsOfWidth : 0;
        long otherFit = other.width > 1 ? other.rowsOfWidth : 0;
        if (other.header().width() == 1 || fit != otherFit) {
            return other.header().width() == 1 || fit > otherFit;
        }
        // Without a header, 1,5;2,5 splits evenly at either.
        return options.header
                ? width > other.width
                : other.rows.get(0).separator() == ',' && hasOnlyNumbersWithCommas();
    }

    private boolean hasOnlyNumbersWithCommas() {
        return rows.stream()
                .flatMap(row -> row.cells().stream())
                .allMatch(cell -> !cell.contains(",") || rules.typeOf(cell).isNumeric());
    }

    private CsvRow header() {
        if (!options.header || options.isGiven("skip")) {
            return rows.get(0);
        }
        int fullest = rows.stream()
                .filter(row -> row.width() == width)
                .mapToInt(CsvRow::extent)
                .max()
                .orElse(0);
        for (int index = 0; index < rows.size(); index++) {
            CsvRow row = rows.get(index);
            if (row.width() == width && row.extent() == fullest) {
                if (index == 0 || isHeaderUnderTitles(index)) {
                    return row;
                }
                break;
            }
        }
        return rows.stream()
                .filter(row -> row.extent() > 1 || !isTitle(row, row.end().line()))
                .findFirst()
                .filter(row -> fullest > 2)
                .orElse(rows.get(0));
    }

    private boolean isHeaderUnderTitles(int index) {
        CsvRow row = rows.get(index);
        if (row.cells().stream().anyMatch(cell -> isValue(cell) && !isYear(cell))) {
            return false;
        }
        List<CsvRow> above = rows.subList(0, index);
        if (above.stream().allMatch(title -> isTitle(title, row.line()))) {
            return true;
        }
        // Lines such as "Station,Oslo", and names of groups of columns, are told from a header by the values that
        // follow the true one.
        return index + 1 < rows.size()
                && above.stream().allMatch(title -> title.width() != width || title.filled() <= Math.max(2, width / 2))
                && hasValuesUnderNames(row, rows.get(index + 1));
    }

    private boolean hasValuesUnderNames(CsvRow names, CsvRow next) {
        for (int field = 0; field < Math.min(names.width(), next.width()); field++) {
            String name = names.cells().get(field);
            if (!CellReader.isNull(name) && isValue(next.cells().get(field))) {
                return true;
            }
        }
        return false;
    }

    /** One cell, which is set apart by blank lines or does not look like a name. */
    private static boolean isTitle(CsvRow row, long nextLine) {
        return (row.extent() == 1
                        && (nextLine > row.end().line()
                                || row.cells().get(0).strip().matches("(?s)#.*|.*\\s.*")))
                || (row.extent() == 1 && row.cells().get(0).equals("sep="));
    }

    private boolean isValue(String cell) {
        return !rules.typeOf(cell).equals(Type.VARCHAR);
    }

    static boolean isYear(String cell) {
        return cell.strip().matches("(1[89]|2[01])\\d\\d");
    }
}
