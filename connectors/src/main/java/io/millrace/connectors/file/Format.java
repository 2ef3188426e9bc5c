package io.millrace.connectors.file;

import io.millrace.plan.Feed;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** How one file holds a feed's columns. */
sealed interface Format {
    /** Where the first row is. */
    Start start();

    RowEnds rowEnds();

    Tokenizer tokenizer();

    /** The field of the tokenizer's {@link Cells} that holds a declared column. */
    int field(int column);

    Notation notation();

    Format with(Notation settled);

    /**
     * The format as far as the options and the header give it; a {@link Survey} adds the rest.
     *
     * @param complete whether the text is all that there will be. If not, null means that the header has yet to come
     */
    static @Nullable Format of(Text text, ReadOptions options, Feed feed, boolean complete) throws IOException {
        Start start = Start.after(text, options.skip);
        return options.isJson(text.name())
                ? new Json(feed, start, options.notation.inRows(false, false))
                : CsvProbe.probe(text, options, feed, start, complete);
    }

    /** A name in the form in which the declaration's and the file's are compared. */
    static String comparable(String name) {
        return name.strip().toLowerCase(Locale.ROOT);
    }

    /**
     * Values between separators.
     *
     * @param width the fields of a row
     * @param fields the field of each declared column
     */
    record Csv(Start start, byte separator, boolean hasHeader, int width, List<Integer> fields, Notation notation)
            implements Format {
        @Override
        public RowEnds rowEnds() {
            return new RowEnds.OutsideQuotes(separator);
        }

        @Override
        public Tokenizer tokenizer() {
            return new CsvTokenizer(separator, width, hasHeader);
        }

        @Override
        public int field(int column) {
            return fields.get(column);
        }

        @Override
        public Csv with(Notation settled) {
            return new Csv(start, separator, hasHeader, width, fields, settled);
        }

        Csv from(Start first) {
            return new Csv(first, separator, hasHeader, width, fields, notation);
        }
    }

    /** An object on each line. */
    record Json(Feed feed, Start start, Notation notation) implements Format {
        private static final int CELLS_IN_CHUNK = 32 << 10;

        @Override
        public RowEnds rowEnds() {
            return new RowEnds.Lines(Math.max(1, CELLS_IN_CHUNK / feed.fields().size()));
        }

        @Override
        public Tokenizer tokenizer() {
            return new JsonTokenizer(feed.fields(), feed.inferred());
        }

        @Override
        public int field(int column) {
            return column;
        }

        @Override
        public Json with(Notation settled) {
            return new Json(feed, start, settled);
        }
    }
}
