package io.millrace.connectors.file;

import io.millrace.connectors.file.Format.Csv;
import io.millrace.plan.Feed;
import io.millrace.plan.MillraceException;
import io.millrace.plan.MillraceException.Kind;
import io.millrace.plan.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the separator and the row that give a feed's names. What it learns depends on the declaration alone, never on
 * the columns that a query reads.
 */
final class CsvProbe {
    private static final Pattern NUMBER = Pattern.compile("[-+\\d.,' _eE]*+|NA|N/A|NULL|\\?");
    private static final Pattern INTEGER = Pattern.compile("[-+\\d.' _eE]*+(?:,\\d{3})*+(?:,0++)? *+|NA|N/A|NULL|\\?");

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
                    ? fitting.stream().filter(this::hasNumbers).count() << 40 | (long) fitting.size() << 32
                    : rows.isEmpty() ? -1 : rows.get(0).width();
            boolean winsTie = fit == bestFit && separator == ',' && hasCommasOnlyInNumbers(fitting);
            if ((fit > bestFit || winsTie) && (count > 1 || bestFit < 0)) {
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

    /** Only roughly, since the decimal mark is not known yet. */
    private boolean hasNumbers(CsvRow row) {
        return IntStream.range(0, count).allMatch(field -> {
            Type type = feed.fields().get(field).type();
            return !type.isNumeric()
                    || (type.isInteger() ? INTEGER : NUMBER)
                            .matcher(row.cells().get(field))
                            .matches();
        });
    }

    /** So in 1,5;x, which a comma splits into as many fields. */
    private boolean hasCommasOnlyInNumbers(List<CsvRow> rows) {
        List<Type> types = rows.stream()
                .flatMap(row -> IntStream.range(0, count)
                        .filter(field -> row.cells().get(field).contains(","))
                        .mapToObj(field -> feed.fields().get(field).type()))
                .toList();
        return !types.isEmpty() && types.stream().allMatch(Type::isNumeric);
    }
}
