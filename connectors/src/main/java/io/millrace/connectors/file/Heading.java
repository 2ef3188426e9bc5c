package io.millrace.connectors.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.plan.Feed;
import io.millrace.plan.MillraceException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CodingErrorAction;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds the header, with any title above it, of an input that may have none. It is the line that names all the columns,
 * or else one that names some and cannot be a row, so that a wrong header is refused rather than read by position.
 */
public final class Heading {
    /** For a length: more bytes must come. */
    public static final int UNKNOWN = -1;

    private static final int SEARCHED_BYTES = 1 << 20;
    private static final Pattern VALUE = Pattern.compile("(?is)[-+.]?\\d.*|NA|N/A|NULL|\\?|");

    private final Feed feed;
    private final int count;
    private final boolean isRequired;
    /** The lines that some separator splits into what may be the columns' values. */
    private final Set<Long> valueLines = new HashSet<>();

    private @Nullable Header best;
    private long firstRowLine = Long.MAX_VALUE;

    private Heading(Feed feed, boolean isRequired) {
        this.feed = feed;
        this.count = feed.fields().size();
        this.isRequired = isRequired;
    }

    /**
     * How many of an input's first bytes make its heading: 0 if it has none, or {@link #UNKNOWN}.
     *
     * @param isRequired whether there must be one, so that all above it is a title
     * @param complete whether no more bytes will come
     */
    public static int length(byte[] input, ReadOptions options, Feed feed, boolean isRequired, boolean complete) {
        int searched = Math.min(input.length, SEARCHED_BYTES);
        boolean isFinal = complete || searched < input.length;
        byte[] utf8 = new Transcoder(options.encoding).convert(input, 0, searched, false);
        int whole = isFinal ? utf8.length : Bytes.afterLastLineEnd(utf8, 0, utf8.length);
        Text text = Text.held("", Arrays.copyOf(utf8, whole));
        Heading search = new Heading(feed, isRequired);
        try {
            Start start = Start.after(text, options.skip);
            for (byte separator : options.separators("")) {
                if (!search.isOver()) {
                    isFinal |= !CsvRow.scan(text, start, separator, isRequired ? options.encoding : null, search::weigh)
                            .exhausted();
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (MillraceException e) {
            // A row passes a limit, which the decoder reports under the input's name.
            return 0;
        }
        Header header = search.found(isFinal);
        if (header == null) {
            return isFinal ? 0 : UNKNOWN;
        }
        String heading =
                new String(utf8, 0, (int) Math.min(whole, header.row().end().offset()), UTF_8);
        ByteBuffer bytes = ByteBuffer.wrap(input);
        options.encoding
                .newDecoder()
                .onMalformedInput(CodingErrorAction.REPLACE)
                .onUnmappableCharacter(CodingErrorAction.REPLACE)
                .decode(bytes, CharBuffer.allocate(heading.length()), true);
        return bytes.position();
    }

    /** A line that names only a few columns may be a title, until what follows it has come. */
    private @Nullable Header found(boolean isFinal) {
        if (best == null || best.row().line() > firstRowLine) {
            return null;
        }
        boolean isWrongHeader = !valueLines.contains(best.row().line()) && (isFinal || 2 * best.matches() > count);
        return best.matches() == count || isWrongHeader ? best : null;
    }

    /** Unless the header is the first line, another separator may yet find a row above it. */
    private boolean isOver() {
        return best != null && best.matches() == count && best.row().line() == 1;
    }

    /** Returns whether to look further down. A title is short or mostly empty, as {@code sep=;} is. */
    private boolean weigh(CsvRow row) {
        if (row.line() > firstRowLine) {
            return false;
        }
        Header header = Header.of(feed, row);
        if (header.matches() == count
                || (header.matches() > 0 && (isRequired ? 2 * header.matches() > count : !mayBeRow(header)))) {
            best = best == null || header.matches() > best.matches() ? header : best;
            return header.matches() < count;
        }
        if (!isRequired && row.width() >= count) {
            if (row.width() == count && mayBeRow(header)) {
                valueLines.add(row.line());
            }
            firstRowLine = 2 * row.filled() > count ? row.line() : firstRowLine;
        }
        return row.line() < firstRowLine;
    }

    /** In doubt a live source takes a row, as it would stop for good at a wrong header. An upload can be sent again. */
    private boolean mayBeRow(Header header) {
        if (!feed.isLive()) {
            return false;
        }
        boolean hasValue = header.row().cells().stream()
                .anyMatch(cell -> VALUE.matcher(cell.strip()).matches());
        boolean needsDigits =
                feed.fields().stream().anyMatch(field -> field.type().isNumeric() || CellReader.isDated(field.type()));
        return hasValue || (!needsDigits && 2 * header.matches() <= count);
    }
}
