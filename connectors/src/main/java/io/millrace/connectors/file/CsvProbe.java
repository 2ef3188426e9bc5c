package io.millrace.connectors.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.millrace.connectors.file.Format.Csv;
import io.millrace.executor.batch.Column;
import io.millrace.plan.Feed;
import io.millrace.plan.MillraceException;
import io.millrace.plan.MillraceException.Kind;
import io.millrace.plan.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the separator and the row that give a feed's names. What it learns depends on the declaration alone, never on
 * the columns that a query reads.
 */
final class CsvProbe {
    private static final Pattern DECIMAL_COMMA = Pattern.compile("\\d,\\d");

    private final Text text;
    private final ReadOptions options;
    private final Feed feed;
    private final int count;
    private final Start start;
    private final List<CsvRow.Scan> scans = new ArrayList<>();

    private @Nullable Header best;

    private CsvProbe(Text text, ReadOptions options, Feed feed, Start start) {
        this.text = text;
        this.options = options;
        this.feed = feed;
        this.count = feed.fields().size();
        this.start = start;
    }

    /** See {@link Format#of}. */
    static @Nullable Csv probe(Text text, ReadOptions options, Feed feed, Start start, boolean complete)
            throws IOException {
        CsvProbe probe = new CsvProbe(text, options, feed, start);
        return options.header ? probe.byName(complete) : probe.byPosition(complete);
    }

    private @Nullable Csv byName(boolean complete) throws IOException {
        for (byte separator : options.separators(text.name())) {
            if (matches() < count) {
                scans.add(CsvRow.scan(text, start, separator, options.encoding, this::weighAsHeader));
            }
        }
        // A row with most of the names is a wrong header, and waiting for a better one would hide that.
        if (!complete && 2 * matches() <= count && scans.get(0).exhausted()) {
            return null;
        }
        if (matches() == 0) {
            scans.forEach(CsvRow.Scan::throwFailure);
        }
        if (best == null) {
            throw new MillraceException(
                    Kind.DATA,
                    text.name() + " has no header: it is empty",
                    null,
                    "start it with a line of the columns' names, or set header = FALSE");
        }
        CsvRow row = best.row();
        Notation notation = options.notation.inRows(row.separator() != ',', row.isPadded());
        return new Csv(row.end(), row.separator(), true, row.width(), best.fields(text.name()), notation);
    }

    private int matches() {
        return best == null ? 0 : best.matches();
    }

    /** Of two rows that fit alike, the one with more fields has the likelier separator. */
    private boolean weighAsHeader(CsvRow row) {
        Header header = Header.of(feed, row);
        if (best == null
                || header.matches() > best.matches()
                || (header.matches() == best.matches()
                        && row.width() > best.row().width())) {
            best = header;
        }
        return header.matches() < count;
    }

    /** Takes the separator that splits the most rows into the declared fields, with numbers where they belong. */
    private @Nullable Csv byPosition(boolean complete) throws IOException {
        byte separator = options.separators(text.name()).get(0);
        long bestFit = -1;
        for (byte candidate : options.separators(text.name())) {
            List<CsvRow> rows = new ArrayList<>();
            scans.add(CsvRow.scan(text, start, candidate, null, rows::add));
            List<CsvRow> fitting =
                    rows.stream().filter(row -> row.width() == count).toList();
            // If none fits, the widest split makes the clearest error.
            long fit = !fitting.isEmpty()
                    ? fit(fitting)
                    : rows.isEmpty() ? -1 : rows.get(0).width();
            if (fit > bestFit && (count > 1 || bestFit < 0)) {
                separator = candidate;
                bestFit = fit;
            }
        }
        if (!complete && bestFit < 0 && scans.get(0).exhausted()) {
            return null;
        }
        List<Integer> fields = IntStream.range(0, count).boxed().toList();
        return new Csv(start, separator, false, count, fields, options.notation.inRows(separator != ',', false));
    }

    /** A decimal comma doubles a row's worth and breaks a tie, since a comma splits a;1,5 into fitting fields too. */
    private long fit(List<CsvRow> rows) {
        Notation notation = options.notation.inRows(rows.get(0).separator() != ',', false);
        List<CsvRow> good = new ArrayList<>(rows);
        List<Integer> numeric = IntStream.range(0, count)
                .filter(field -> feed.fields().get(field).type().isNumeric())
                .boxed()
                .toList();
        for (int field : numeric) {
            Predicate<String> isNumber = numbers(feed.fields().get(field).type(), notation);
            good.removeIf(row -> !isNumber.test(row.cells().get(field)));
        }
        long withCommas = good.stream()
                .filter(row -> numeric.stream()
                        .anyMatch(field -> row.cells().get(field).contains(",")))
                .count();
        return (good.size() + withCommas) << 48 | withCommas << 40 | (long) rows.size() << 32;
    }

    /** A fraction such as $3,5 passes, so that it is reported as a bad value rather than split. */
    private static Predicate<String> numbers(Type type, Notation notation) {
        ValueReader reader = ValueReader.of(type, notation, false);
        Column scratch = new Column(type, 1);
        byte[] nullText = requireNonNullElse(notation.nullText(), "").getBytes(UTF_8);
        return cell -> {
            byte[] bytes = cell.getBytes(UTF_8);
            int from = Bytes.afterSpaces(bytes, 0, bytes.length);
            int to = Bytes.beforeSpaces(bytes, from, bytes.length);
            return CellReader.isNull(nullText, bytes, from, to)
                    || reader.read(bytes, from, to, scratch, 0)
                    || reader.wantsOption(bytes, from, to)
                    || (!type.isInteger() && DECIMAL_COMMA.matcher(cell).find());
        };
    }
}
