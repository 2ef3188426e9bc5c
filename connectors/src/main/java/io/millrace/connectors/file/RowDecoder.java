package io.millrace.connectors.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.millrace.executor.io.Source;
import io.millrace.plan.Feed;
import io.millrace.plan.Field;
import io.millrace.plan.MillraceException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Decodes rows from bytes that arrive bit by bit, with a file's options and errors. The rows that have come when the
 * first piece is cut are the sample that settles the decimal mark and the order of day and month.
 *
 * <p>It serves one input and one thread at a time, but its pieces may be decoded and released by any.
 */
public final class RowDecoder {
    private final String name;
    private final ReadOptions options;
    private final Feed feed;
    private final List<Integer> columns;
    private final @Nullable Transcoder transcoder;
    private final Queue<Source.Piece> ready = new ArrayDeque<>();

    /** The bytes from {@link #head} up to {@link #tail} are in no piece yet. */
    private byte[] bytes = new byte[Chunk.PADDING];

    private int head;
    private int tail;
    /** How many of them are known to end no row. */
    private int searched;
    /** How many must be dropped before the next row, whether or not they have come. */
    private long unwanted;

    private Consumer<MillraceException> faults = fault -> {
        throw fault;
    };

    /**
     * With no header, the separator is chosen anew as each of the first rows comes, so that one odd row cannot spoil
     * all others. Meanwhile {@link #bytes} keeps the input from its start.
     */
    private boolean separatorIsOpen;

    private @Nullable Start resumed;
    private @Nullable Rows rows;
    private long offset;
    private long line = 1;
    private long nextMessage;
    private boolean ended;
    private boolean lineEndAdded;
    private boolean borrowsHeader;
    private boolean lacksHeader;

    private record Rows(Format format, Pieces pieces, RowEnds ends) {}

    private record Turn(long firstLine, Consumer<MillraceException> faults) implements Pieces.Owner {
        @Override
        public long take(int lines) {
            return firstLine;
        }

        @Override
        public void fail(MillraceException fault) {
            faults.accept(fault);
        }
    }

    /**
     * @param name what errors call the input
     * @param columns the indexes of the feed's fields that batches must hold
     */
    public RowDecoder(String name, ReadOptions options, Feed feed, List<Integer> columns) {
        this.name = name;
        this.options = options;
        this.feed = feed;
        this.columns = columns;
        this.transcoder = options.encoding.equals(UTF_8) ? null : new Transcoder(options.encoding);
        this.separatorIsOpen = !options.header && !options.isJson(name) && !options.isGiven("separator");
    }

    /** The columns of an input that starts with these whole lines. */
    public static List<Field> columns(String name, ReadOptions options, byte[] start, Set<String> timeColumns) {
        byte[] utf8 = options.encoding.equals(UTF_8)
                ? start
                : new Transcoder(options.encoding).convert(start, 0, start.length, false);
        return Inference.columns(List.of(Text.held(name, utf8)), options, timeColumns);
    }

    /** Has a piece tell of a fault in its rows, when its turn comes, rather than throw it. Such a row is then bad. */
    public void onFault(Consumer<MillraceException> handler) {
        faults = handler;
    }

    /** Takes a copy of the next bytes, which may start and end anywhere. */
    public void append(byte[] more, int from, int to) {
        if (transcoder == null) {
            add(more, from, to);
        } else {
            add(transcoder.convert(more, from, to, false));
        }
    }

    /** Puts another input's header first. It counts in the {@link #offset}, but not among the lines. */
    public void borrow(byte[] heading) {
        append(heading, 0, heading.length);
        borrowsHeader = heading.length > 0;
    }

    /** Whether whole lines have come, and wait for a header to follow them. */
    public boolean lacksHeader() {
        return lacksHeader;
    }

    /** No more bytes come, so the last row needs no line end. */
    public void end() {
        if (transcoder != null && !ended) {
            add(transcoder.convert(bytes, 0, 0, true));
        }
        if (head < tail && bytes[tail - 1] != '\n') {
            add(new byte[] {'\n'});
            lineEndAdded = true;
        }
        ended = true;
    }

    /**
     * Takes one row of an input that has no header. Since it cannot spoil its neighbours, it is merely a bad row if it
     * is not valid text, passes a limit or leaves a quote open.
     *
     * @param number what errors give as its line
     */
    public void message(byte[] message, long number) {
        faults = ignored -> {};
        byte[] utf8 = transcoder == null ? message : transcoder.convert(message, 0, message.length, true);
        Chunk row = new Chunk();
        Unreadable fault = null;
        try {
            row.setMessage(utf8, options.isJson(name), options.encoding);
            if (!options.isJson(name) && !endsRow(row)) {
                throw Unreadable.unclosedQuote(0);
            }
        } catch (Unreadable e) {
            fault = e;
        }
        if (fault != null || number != nextMessage || head == tail) {
            cutAll();
            line = number;
        }
        if (fault == null) {
            add(row.bytes, 0, row.length);
            nextMessage = number + Bytes.countLines(row.bytes, 0, row.length);
            if (separatorIsOpen && !closesQuotes(row, options.separators(name))) {
                cutAll();
            }
            return;
        }
        Format any = new Format.Json(feed, new Start(0, 1), options.notation);
        Pieces.Piece piece = new Pieces(name, options, any, feed, columns).empty();
        piece.reject(fault, new String(utf8, UTF_8));
        ready.add(piece.ownedBy(lines -> number));
    }

    /** A row that only some separators end is cut alone, with the one that is chosen when it has come. */
    private boolean endsRow(Chunk row) {
        if (rows == null || separatorIsOpen) {
            if (closesQuotes(row, options.separators(name))) {
                return true;
            }
            cutAll();
        }
        if (rows != null && !separatorIsOpen) {
            return closesQuotes(row, List.of(((Format.Csv) rows.format).separator()));
        }
        byte[] sample = Arrays.copyOf(bytes, tail + row.length);
        System.arraycopy(row.bytes, 0, sample, tail, row.length);
        return closesQuotes(row, List.of(byPosition(Text.held(name, sample)).separator()));
    }

    private static boolean closesQuotes(Chunk row, List<Byte> separators) {
        return Bytes.indexOfQuote(row.bytes, 0, row.length) == row.length
                || separators.stream().allMatch(separator -> new RowEnds.OutsideQuotes(separator).closesQuotes(row));
    }

    private void cutAll() {
        for (Source.Piece piece = cut(); piece != null; piece = cut()) {
            ready.add(piece);
        }
    }

    /** Some of the whole rows that have come, or null if there is none. */
    public Source.@Nullable Piece next() {
        return ready.isEmpty() ? cut() : ready.poll();
    }

    /** Where the last row that is in a piece ends, in the input's text as UTF-8. */
    public long offset() {
        return lineEndAdded && head == tail ? offset - 1 : offset;
    }

    /** The number of the line after that row. */
    public long line() {
        return line;
    }

    /** How many bytes have come and are in no piece. */
    public int pending() {
        return tail - head;
    }

    /** Goes on from an earlier {@link #offset} and {@link #line}. The input must still be given from its start. */
    public void resumeAt(long earlierOffset, long earlierLine) {
        resumed = new Start(earlierOffset, earlierLine);
        offset = earlierOffset;
        line = earlierLine;
    }

    /** How many of the input's next bytes the caller must now leave out, since they lie before the place resumed at. */
    public long skip() {
        long skipped = transcoder == null ? unwanted : 0;
        unwanted -= skipped;
        return skipped;
    }

    private void add(byte[] more) {
        add(more, 0, more.length);
    }

    private void add(byte[] more, int from, int to) {
        int dropped = (int) Math.min(unwanted, to - from);
        int count = to - from - dropped;
        unwanted -= dropped;
        if (tail + count + Chunk.PADDING > bytes.length) {
            int spent = separatorIsOpen ? 0 : head;
            bytes = Arrays.copyOfRange(bytes, spent, spent + 2 * (tail - spent) + count + FileConnector.CHUNK_BYTES);
            tail -= spent;
            head -= spent;
        }
        System.arraycopy(more, from + dropped, bytes, tail, count);
        tail += count;
    }

    private Source.@Nullable Piece cut() {
        // A last CR waits, as it may be that of a CRLF.
        int available = head < tail && bytes[tail - 1] == '\r' ? pending() - 1 : pending();
        int lineEnd = Bytes.indexOfLineEnd(bytes, head + searched, head + available);
        if (lineEnd == head + available && available <= Limits.ROW_BYTES && !ended) {
            searched = available;
            return null;
        }
        if (rows == null) {
            searched = available;
            return start(available) ? cut() : null;
        }
        if (available == 0) {
            return null;
        }
        if (separatorIsOpen) {
            rows = reconsider(rows, head + available);
        }
        Pieces.Piece piece = rows.pieces.empty();
        Chunk chunk = piece.chunk;
        int cut = 0;
        int most = Math.min(available, Limits.ROW_BYTES + 1);
        for (int copied = 0; cut == 0 && copied < most; ) {
            int wanted = Math.min(most, copied + FileConnector.CHUNK_BYTES);
            chunk.reserve(wanted + 1);
            System.arraycopy(bytes, head + copied, chunk.bytes, copied, wanted + 1 - copied);
            cut = rows.ends.find(chunk.bytes, copied, wanted);
            copied = wanted;
        }
        if (cut == 0) {
            if (available > Limits.ROW_BYTES || ended) {
                boolean isLong = available > Limits.ROW_BYTES;
                throw (isLong ? Unreadable.longRow(rows.ends.isQuoted()) : Unreadable.unclosedQuote(0)).in(name, line);
            }
            searched = available;
            return null;
        }
        chunk.length = Bytes.endsLine(chunk.bytes, cut - 1) ? cut : cut + 1;
        long firstLine = line;
        line += Bytes.countLines(chunk.bytes, 0, chunk.length);
        offset += chunk.length;
        head += chunk.length;
        searched = 0;
        return piece.ownedBy(new Turn(firstLine, faults));
    }

    /** Learns the format, if the header and a row have come. */
    private boolean start(int available) {
        int whole = Math.max(0, Bytes.afterLastLineEnd(bytes, head, head + available) - head);
        if (available - whole > Limits.ROW_BYTES) {
            throw Unreadable.longRow(false).in(name, line + Bytes.countLines(bytes, head, head + whole));
        }
        if (whole == 0) {
            return false;
        }
        Text text = Text.held(name, Arrays.copyOfRange(bytes, head, head + whole));
        Format format = format(text, ended || whole > 2 * Limits.ROW_BYTES);
        lacksHeader = format == null && options.header;
        if (format == null || (format.start().offset() >= whole && !ended)) {
            return false;
        }
        if (borrowsHeader && format instanceof Format.Csv csv) {
            format = csv.from(Start.within(bytes, (int) csv.start().offset()));
        }
        rows = settle(text, format);
        boolean resumes = resumed != null && resumed.offset() > format.start().offset();
        long firstLine = resumed == null ? line : 1;
        offset = resumes ? offset : format.start().offset();
        line = resumes ? line : firstLine + format.start().line() - 1;
        int dropped = (int) Math.min(offset, pending());
        head += dropped;
        unwanted = offset - dropped;
        separatorIsOpen &= unwanted == 0 && !ended;
        searched = 0;
        return true;
    }

    private Rows reconsider(Rows present, int to) {
        Text text = Text.held(name, Arrays.copyOf(bytes, Bytes.afterLastLineEnd(bytes, 0, to)));
        Format.Csv format = byPosition(text);
        separatorIsOpen = to < Survey.CHUNK_BYTES && Bytes.countLines(bytes, 0, to) < CsvRow.MAX_ROWS;
        return format.separator() == ((Format.Csv) present.format).separator() ? present : settle(text, format);
    }

    private Format.Csv byPosition(Text text) {
        return (Format.Csv) requireNonNull(format(text, true));
    }

    private @Nullable Format format(Text text, boolean complete) {
        try {
            return Format.of(text, options, feed, complete);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Rows settle(Text text, Format format) {
        Survey survey = new Survey(feed.fields());
        try {
            survey.read(text, format);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Format settled = survey.settle(format);
        return new Rows(settled, new Pieces(name, options, settled, feed, columns), settled.rowEnds());
    }
}
