package io.millrace.connectors.file;

/** Takes the rows of CSV, leaves out the blank ones, and rejects those of the wrong shape. */
final class CsvTokenizer implements Tokenizer {
    private final CsvScanner scanner;
    private final Cells cells;
    private final byte separator;
    private final boolean hasHeader;

    CsvTokenizer(byte separator, int width, boolean hasHeader) {
        this.scanner = new CsvScanner(separator);
        this.cells = new Cells(width);
        this.separator = separator;
        this.hasHeader = hasHeader;
    }

    @Override
    public void start(Chunk chunk) {
        scanner.start(chunk);
        cells.bytes = chunk.bytes;
    }

    @Override
    public Cells next() {
        cells.clear();
        int row = 0;
        while (row < cells.capacity && scanner.hasRow()) {
            int start = scanner.position();
            byte first = cells.bytes[start];
            cells.lines[row] = scanner.line();
            int fields = scanner.split(cells.bounds, cells.index(row, 0), cells.width);
            cells.extents[2 * row] = start;
            cells.extents[2 * row + 1] = scanner.position();
            boolean mayBeBlank = (first & 0xFF) <= ' ' || first == separator || first == '\\';
            if ((fields == cells.width && !mayBeBlank && !scanner.isMisquoted()) || examine(row, start, fields)) {
                row++;
            }
        }
        cells.rows = row;
        return cells;
    }

    @Override
    public int lines() {
        return scanner.line();
    }

    /** Looks closely at the row just split, and returns whether it is a row at all. */
    private boolean examine(int row, int start, int fields) {
        if (fields > Limits.COLUMNS) {
            cells.fail(row, Unreadable.manyColumns(cells.lines[row]));
            return true;
        }
        if (scanner.isBlank(start, scanner.position())) {
            return false;
        }
        if (scanner.isMisquoted()) {
            if (scanner.line() > cells.lines[row] + 1) {
                cells.fail(row, Unreadable.runawayQuote(cells.lines[row]));
            }
            cells.reject(row, "a value goes on after its closing quote", "write a quote inside a quoted value twice");
        } else if (fields != cells.width) {
            rejectWidth(row, fields);
        } else if (!isRowOfNulls(start)) {
            return true;
        }
        cells.setNulls(row);
        return true;
    }

    /** A row of only separators is no row, so one whose values are all NULL is written with {@code \N} first. */
    private boolean isRowOfNulls(int start) {
        return cells.bytes[start] == '\\'
                && cells.bytes[start + 1] == 'N'
                && scanner.isBlank(start + 2, scanner.position());
    }

    private void rejectWidth(int row, int fields) {
        String expected = hasHeader ? "the header has " + cells.width : "the declaration has " + cells.width;
        cells.reject(
                row,
                "the row has " + fields + (fields == 1 ? " field" : " fields") + ", but " + expected,
                fields > cells.width ? "put quotes around a value that holds the separator" : "add the missing fields");
    }
}
