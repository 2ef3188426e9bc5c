package io.millrace.connectors.file;

/** Finds where a chunk may be cut. */
sealed interface RowEnds {
    /**
     * Searches the next bytes of a chunk; {@code from} is 0 for a new chunk, and otherwise the last call's {@code to}.
     *
     * @return the index after a CR or LF that ends a row, or 0 if there is none
     */
    int find(byte[] bytes, int from, int to);

    /** Whether the search stopped inside quotes. */
    boolean isQuoted();

    /**
     * Every line is a row.
     *
     * @param maxLines the most lines of a chunk; a JSON row of three bytes still takes a cell in every column
     */
    record Lines(int maxLines) implements RowEnds {
        @Override
        public int find(byte[] bytes, int from, int to) {
            int cut = 0;
            int end = Bytes.indexOfLineEnd(bytes, from, to);
            for (int lines = 0; lines < maxLines && end < to; lines++) {
                cut = end + 1;
                end = Bytes.indexOfLineEnd(bytes, cut, to);
            }
            return cut;
        }

        @Override
        public boolean isQuoted() {
            return false;
        }
    }

    /** A line end inside quotes ends no row. A quote opens only at a field's start, as in {@link CsvScanner}. */
    final class OutsideQuotes implements RowEnds {
        /** A cell of one byte takes dozens once decoded, so a chunk of such cells is cut short. */
        private static final int MAX_MARKS = 20_000;

        private static final int SAMPLED_STRIDE = 1024;

        private final byte separator;
        private boolean quoted;
        /** Where a quote would be the second of a pair, and so go on with the value that the first seemed to close. */
        private int afterClose;

        OutsideQuotes(byte separator) {
            this.separator = separator;
        }

        @Override
        public int find(byte[] bytes, int from, int to) {
            if (from > 0) {
                return search(bytes, from, to);
            }
            quoted = false;
            afterClose = 0;
            int enough = afterEnoughCells(bytes, to);
            int cut = search(bytes, 0, enough);
            return cut > 0 ? cut : search(bytes, enough, to);
        }

        /** Whether a whole chunk ends outside quotes. */
        boolean closesQuotes(Chunk chunk) {
            search(chunk.bytes, 0, chunk.length);
            return !quoted;
        }

        /** An estimate, from 64 bytes of each stride. */
        private int afterEnoughCells(byte[] bytes, int to) {
            int at = 0;
            for (int marks = 0; at < to && marks < MAX_MARKS; at += SAMPLED_STRIDE) {
                marks += Long.bitCount(Bytes.marks(bytes, at, separator)) * (SAMPLED_STRIDE / 64);
            }
            return Math.min(at, to);
        }

        private int search(byte[] bytes, int from, int to) {
            int cut = 0;
            int at = from;
            while (at < to) {
                int quote = Bytes.indexOfQuote(bytes, at, to);
                if (!quoted) {
                    cut = Math.max(cut, Bytes.afterLastLineEnd(bytes, at, quote));
                    quoted = quote < to && (quote == afterClose || startsField(bytes, quote));
                } else if (quote < to) {
                    quoted = false;
                    afterClose = quote + 1;
                }
                at = quote + 1;
            }
            return cut;
        }

        @Override
        public boolean isQuoted() {
            return quoted;
        }

        private boolean startsField(byte[] bytes, int quote) {
            for (int i = quote - 1; i >= 0 && bytes[i] != separator && !Bytes.isLineEnd(bytes[i]); i--) {
                if (bytes[i] != ' ') {
                    return false;
                }
            }
            return true;
        }
    }
}
