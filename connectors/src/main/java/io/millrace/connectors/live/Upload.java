package io.millrace.connectors.live;

import io.millrace.connectors.file.Heading;
import io.millrace.connectors.file.ReadOptions;
import io.millrace.connectors.file.RowDecoder;
import io.millrace.connectors.option.OptionReader;
import io.millrace.executor.batch.Batch;
import io.millrace.executor.io.Source;
import io.millrace.plan.Feed;
import io.millrace.plan.MillraceException;
import io.millrace.plan.Options;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The rows of one whole text, such as the body of a request. It is read as a file would be, but no row may be bad. */
public final class Upload {
    /** An array of objects counts, so that it is refused for what it is. */
    private static final Pattern JSON = Pattern.compile("\\s*+\\[?\\s*+\\{");

    private final Batch rows;
    private final List<Source.Piece> pieces = new ArrayList<>();
    private final List<Integer> firstRows = new ArrayList<>();

    /**
     * Unless the options say, the text is JSON Lines if it starts as that does, and the header of delimited text is
     * looked for by {@link Heading}.
     *
     * @param name what errors call the text
     * @param options a file's, without those that let bad rows pass
     */
    public Upload(String name, byte[] text, Options options, Feed feed) {
        List<String> known = ReadOptions.NAMES.stream()
                .filter(option -> !option.equals("on_error") && !option.equals("rejects"))
                .toList();
        new OptionReader(options).allowOnly(known);
        ReadOptions given = ReadOptions.of(options, ReadOptions.Defaults.FILE);
        List<String> start = given.firstLines(text);
        ReadOptions reading = ReadOptions.of(
                JSON.matcher(String.join("", start)).lookingAt() ? options.orElse("format", "jsonl") : options,
                new ReadOptions.Defaults(Heading.length(text, given, feed, false, true) > 0, false));
        reading.checkFor(feed.fields());
        List<Integer> columns = IntStream.range(0, feed.fields().size()).boxed().toList();
        RowDecoder decoder = new RowDecoder(name, reading, feed, columns);
        decoder.append(text, 0, text.length);
        decoder.end();
        this.rows = Lines.noRows(feed, columns);
        for (Source.Piece piece = decoder.next(); piece != null; piece = decoder.next()) {
            add(piece);
        }
        if (rows.size == 0 && reading.hasHeader(name) && start.size() == 1 && Lines.afterFirst(text) == 0) {
            throw new MillraceException(
                    MillraceException.Kind.DATA,
                    name + " is a header with no line end and no row",
                    null,
                    "curl's -d strips a file's line ends, and --data-binary keeps them");
        }
    }

    /** An unweighted, sequenced batch of the feed's columns. */
    public Batch rows() {
        return rows;
    }

    /** Where a row stands in the text. */
    public String place(int row) {
        int piece = pieces.size() - 1;
        while (firstRows.get(piece) > row) {
            piece--;
        }
        return pieces.get(piece).place(row - firstRows.get(piece));
    }

    private void add(Source.Piece piece) {
        Batch decoded = piece.decode();
        List<Source.BadRow> bad = piece.badRows();
        if (!bad.isEmpty()) {
            String hint = bad.get(0).hint().replace(ReadOptions.SKIPPING_HINT, "");
            throw new MillraceException(
                    MillraceException.Kind.DATA, bad.get(0).problem(), null, hint.isEmpty() ? null : hint);
        }
        pieces.add(piece);
        firstRows.add(rows.size);
        rows.append(decoded, 0, decoded.size);
    }
}
