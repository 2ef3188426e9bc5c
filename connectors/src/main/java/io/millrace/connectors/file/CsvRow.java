package io.millrace.connectors.file;

import io.millrace.plan.MillraceException;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One of the first rows of CSV, as some separator splits it.
 *
 * @param end what follows it
 */
record CsvRow(List<String> cells, byte separator, boolean misquoted, long line, Start end) {
    /** How far down a title can push the header, and how many rows choose the separator if there is none. */
    static final int MAX_ROWS = 100;
    /** Rows are held as strings, so fewer are scanned if they are long. */
    private static final int MAX_BYTES = 1 << 20;

    /**
     * How a scan ended.
     *
     * @param exhausted whether the rows ran out
     * @param failure why it could not go on, which a wrong separator may have caused
     */
    record Scan(boolean exhausted, @Nullable MillraceException failure) {
        void throwFailure() {
            if (failure != null) {
                throw failure;
            }
        }
    }

    /**
     * Gives the first rows that are not blank to {@code wantsMore} while it returns true.
     *
     * @param encoding null to give even the rows that have invalid bytes or too many columns
     */
    static Scan scan(Text text, Start start, byte separator, @Nullable Charset encoding, Predicate<CsvRow> wantsMore)
            throws IOException {
        CsvScanner scanner = new CsvScanner(separator);
        Chunk chunk = new Chunk();
        Start base = start;
        int rows = 0;
        RowEnds ends = new RowEnds.OutsideQuotes(separator);
        try (Cutter cutter = new Cutter(text.open(), start.offset(), ends, Survey.CHUNK_BYTES)) {
            while (cutter.next(chunk)) {
                Unreadable invalid = encoding == null ? null : chunk.badBytes(encoding);
                scanner.start(chunk);
                int[] bounds = new int[2 * Math.min(Limits.COLUMNS + 1, chunk.length)];
                while (scanner.hasRow()) {
                    int line = scanner.line();
                    CsvRow row = read(scanner, separator, chunk.bytes, bounds, base);
                    if (invalid != null && invalid.line() < scanner.line()) {
                        throw invalid;
                    }
                    if (encoding != null && row != null && row.width() > Limits.COLUMNS) {
                        throw Unreadable.manyColumns(line);
                    }
                    if (row != null
                            && (!wantsMore.test(row)
                                    || ++rows == MAX_ROWS
                                    || (rows > 3 && row.end.offset() - start.offset() > MAX_BYTES))) {
                        return new Scan(false, null);
                    }
                }
                base = new Start(cutter.offset(), base.line() + scanner.line());
            }
            return new Scan(true, null);
        } catch (Unreadable e) {
            if (e.isOfColumns()) {
                throw e.in(text.name(), base.line());
            }
            return new Scan(e.isOpenQuote(), e.in(text.name(), base.line()));
        }
    }

    /** Null for a blank row. */
    private static @Nullable CsvRow read(CsvScanner scanner, byte separator, byte[] bytes, int[] bounds, Start base) {
        int position = scanner.position();
        int line = scanner.line();
        int width = Math.min(scanner.split(bounds, 0, bounds.length / 2), bounds.length / 2);
        if (scanner.isBlank(position, scanner.position())) {
            return null;
        }
        List<String> cells = IntStream.range(0, width)
                .mapToObj(field -> Cells.text(bytes, bounds, 2 * field))
                .toList();
        Start end = new Start(base.offset() + scanner.position(), base.line() + scanner.line());
        return new CsvRow(cells, separator, scanner.isMisquoted(), base.line() + line, end);
    }

    int width() {
        return cells.size();
    }

    long filled() {
        return cells.stream().filter(cell -> !cell.isBlank()).count();
    }

    /** The number of cells up to the last that is not blank. */
    int extent() {
        int extent = cells.size();
        while (extent > 0 && cells.get(extent - 1).isBlank()) {
            extent--;
        }
        return extent;
    }

    /** Whether a space follows each separator, as in {@code time, symbol, price}. */
    boolean isPadded() {
        return !cells.get(0).startsWith(" ") && cells.stream().skip(1).allMatch(cell -> cell.startsWith(" "));
    }
}
