package io.millrace.shell.test;

import io.millrace.plan.Field;
import io.millrace.plan.Type;
import io.millrace.shell.print.Cells;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The CSV of {@code -->} lines. An empty cell is NULL, {@code ""} is empty text, and text that looks like a number is
 * quoted. Integers agree exactly and other numbers to a relative tolerance.
 */
final class CaseCells {
    private static final BigDecimal TOLERANCE = new BigDecimal("2e-9");

    /** Numbers nearer to 0 get the absolute tolerance of this one. */
    private static final BigDecimal SMALL = new BigDecimal("1e-3");

    /** A longer run of digits cannot be a double that was rounded to fewer. */
    private static final int MAX_ROUNDED_LENGTH = 13;

    private static final Pattern INTEGER = Pattern.compile("-?\\d+");
    private static final Pattern PLAIN_NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?");
    private static final Pattern NUMBER = Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d{1,4})?");
    private static final Pattern NEEDS_QUOTES = Pattern.compile("[,\"\n]|^$|^\\s|\\s$|^(error|warning):");

    private CaseCells() {}

    /** A line's cells with their quotes, which keep NULL, empty text and a number apart. */
    static List<String> split(String line) {
        List<String> cells = new ArrayList<>();
        boolean quoted = false;
        int start = 0;
        for (int i = 0; i <= line.length(); i++) {
            if (i == line.length() || (line.charAt(i) == ',' && !quoted)) {
                cells.add(line.substring(start, i));
                start = i + 1;
            } else if (line.charAt(i) == '"' && line.charAt(start) == '"') {
                quoted = !quoted;
            }
        }
        return cells;
    }

    /** Whether the line stops inside a quoted cell, which then goes on in the next. */
    static boolean isUnfinished(String line) {
        List<String> cells = split(line);
        String last = cells.get(cells.size() - 1);
        return last.startsWith("\"") && last.chars().filter(c -> c == '"').count() % 2 == 1;
    }

    /** A carriage return would end the comment that holds it. */
    static String visible(String text) {
        return text.replace('\r', '␍');
    }

    static String unquote(String cell) {
        boolean isQuoted = cell.length() >= 2 && cell.startsWith("\"") && cell.endsWith("\"");
        return isQuoted ? cell.substring(1, cell.length() - 1).replace("\"\"", "\"") : cell;
    }

    static String header(List<String> names) {
        return names.stream().map(CaseCells::quote).collect(Collectors.joining(","));
    }

    static String row(@Nullable String[] values, List<Field> columns) {
        StringJoiner line = new StringJoiner(",");
        for (int c = 0; c < values.length; c++) {
            String value = values[c];
            line.add(value == null ? "" : Cells.isNumber(columns.get(c).type()) ? value : quote(value));
        }
        return line.toString();
    }

    static boolean agree(List<String> expected, @Nullable String[] actual, List<Field> columns) {
        return IntStream.range(0, actual.length)
                .allMatch(c -> agree(expected.get(c), actual[c], columns.get(c).type()));
    }

    private static boolean agree(String expected, @Nullable String actual, Type type) {
        if (actual == null || expected.isEmpty()) {
            return actual == null && expected.isEmpty();
        }
        if (type.equals(Type.array(Type.DOUBLE))) {
            String[] wanted = unquote(expected).split("\\|", -1);
            String[] elements = actual.split("\\|", -1);
            return wanted.length == elements.length
                    && IntStream.range(0, wanted.length)
                            .allMatch(i -> wanted[i].equals(elements[i]) || agree(wanted[i], elements[i], Type.DOUBLE));
        }
        if (!Cells.isNumber(type) || !NUMBER.matcher(actual).matches()) {
            return unquote(expected).equals(actual)
                    && !PLAIN_NUMBER.matcher(expected).matches();
        }
        if (!NUMBER.matcher(expected).matches()) {
            return false;
        }
        BigDecimal wanted = new BigDecimal(expected);
        BigDecimal error = wanted.subtract(new BigDecimal(actual)).abs();
        boolean isExact = INTEGER.matcher(expected).matches()
                && (INTEGER.matcher(actual).matches() || expected.length() > MAX_ROUNDED_LENGTH);
        return error.compareTo(
                        isExact
                                ? BigDecimal.ZERO
                                : TOLERANCE.multiply(wanted.abs().max(SMALL)))
                <= 0;
    }

    private static String quote(String text) {
        boolean needsQuotes =
                NEEDS_QUOTES.matcher(text).find() || NUMBER.matcher(text).matches();
        return needsQuotes ? '"' + text.replace("\"", "\"\"") + '"' : text;
    }
}
