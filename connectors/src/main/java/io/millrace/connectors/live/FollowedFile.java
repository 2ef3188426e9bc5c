package io.millrace.connectors.live;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import io.millrace.connectors.file.Heading;
import io.millrace.connectors.file.ReadOptions;
import io.millrace.connectors.file.RowDecoder;
import io.millrace.executor.batch.Batch;
import io.millrace.executor.io.Bookmark;
import io.millrace.executor.io.LiveSource;
import io.millrace.plan.Feed;
import io.millrace.plan.MillraceException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a file from its start and then as it grows. When the file is renamed away, it is read to its end until a new
 * one has bytes; when it is cut short, it is read again from the start. A later file with no header takes the earlier
 * one's.
 */
final class FollowedFile implements LiveSource {
    private static final long POLL_MILLIS = 20;

    private final String name;
    private final Path path;
    private final ReadOptions options;
    private final Feed feed;
    private final List<Integer> columns;

    private @Nullable Listener listener;
    private @Nullable Generation file;
    private RowDecoder decoder;
    private State state = State.BEHIND;

    /** Whether the decoder has had the last bytes of its file. */
    private boolean finishing;

    /** The file's first bytes, until they tell whether it has a header; null after that. */
    private byte @Nullable [] opening = {};

    /** The latest header and any title above it, with a character for each byte. */
    private String header = "";

    /** Whether the file is that of a bookmark, whose offset counts the header if that was taken over. */
    private boolean resumes;

    private boolean warnedOfHeader;
    private Bookmark place = Bookmark.NONE;

    FollowedFile(String name, Path path, ReadOptions options, Feed feed, List<Integer> columns) {
        this.name = name;
        this.path = path;
        this.options = options;
        this.feed = feed;
        this.columns = columns;
        this.decoder = new RowDecoder(name, options, feed, columns);
    }

    @Override
    public void seek(Bookmark saved) {
        place = saved;
        header = saved.text("header");
        try {
            file = find(saved);
        } catch (IOException e) {
            throw failure(e);
        }
        if (file != null) {
            resumes = true;
            decoder.resumeAt(saved.number("offset"), saved.number("line"));
        }
    }

    @Override
    public void start(Listener engine) {
        listener = engine;
        if (file == null && !place.equals(Bookmark.NONE)) {
            warn("the file that was being followed as '" + name + "' is gone, and any rows after its line "
                    + (place.number("line") - 1) + " with it; reading the present one from its start");
        }
    }

    @Override
    public @Nullable Piece next() {
        try {
            Piece piece = decoder.next();
            while (piece == null && advance()) {
                piece = decoder.next();
            }
            return piece == null ? null : new Placed(piece, placeNow());
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public State state(int partition) {
        return state;
    }

    @Override
    public long pollMillis() {
        return POLL_MILLIS;
    }

    @Override
    public boolean skipsBadRows() {
        return options.skipsBadRows();
    }

    @Override
    public Bookmark bookmark() {
        return place;
    }

    @Override
    public void close() {
        try {
            if (file != null) {
                file.close();
            }
        } catch (IOException e) {
            // It was only read.
        }
        file = null;
    }

    /** Gives the decoder more bytes or another file, and tells whether there were any. */
    private boolean advance() throws IOException {
        if (finishing) {
            close();
            decoder = new RowDecoder(name, options, feed, columns);
            opening = new byte[0];
            finishing = false;
            resumes = false;
            warnedOfHeader = false;
        }
        file = file == null ? Generation.open(path) : file;
        if (file == null) {
            if (state != State.UNREACHABLE) {
                warn("there is no file '" + name + "'; waiting for it");
            }
            state = State.UNREACHABLE;
            return false;
        }
        state = State.BEHIND;
        file.skip(decoder.skip());
        byte[] bytes = file.read();
        if (bytes == null) {
            if (decoder.pending() > 0) {
                warn("'" + name + "' was cut short while its line " + decoder.line()
                        + " was half written; that is lost");
            }
            finishing = true;
        } else if (bytes.length > 0) {
            append(bytes);
        } else if (!file.isSucceededAt(path)) {
            state = State.CAUGHT_UP;
            warnIfLinesWait();
        } else if (!file.hasUnreadBytes()) {
            finishFile();
        }
        return state == State.BEHIND;
    }

    /** The search for a header ends only after many rows, which may take days to come. */
    private void warnIfLinesWait() {
        if (!warnedOfHeader && (opening == null ? decoder.lacksHeader() : hasWholeLine(opening))) {
            warnedOfHeader = true;
            warn("'" + name + "' has no header that names every column so far, and its lines wait for one; "
                    + "correct the header or the columns, or set header = FALSE or separator");
        }
    }

    private boolean hasWholeLine(byte[] start) {
        return options.firstLines(Arrays.copyOf(start, Lines.afterLast(start))).stream()
                .anyMatch(line -> !line.isBlank());
    }

    private void append(byte[] bytes) {
        if (opening == null) {
            decoder.append(bytes, 0, bytes.length);
            return;
        }
        opening = Lines.concat(opening, bytes);
        open(opening, false);
    }

    /** Gives the decoder the file's first bytes, unless more must come to tell whether it has a header. */
    private void open(byte[] start, boolean complete) {
        byte[] earlier = header.getBytes(ISO_8859_1);
        int common = Arrays.mismatch(earlier, start);
        int own;
        if (!options.hasHeader(name)) {
            own = 0;
        } else if (header.isEmpty()) {
            own = Heading.length(start, options, feed, true, complete);
        } else if (common < 0 || common == earlier.length) {
            own = earlier.length;
        } else if (common == start.length && !complete) {
            own = Heading.UNKNOWN;
        } else {
            own = resumes ? 0 : Heading.length(start, options, feed, false, complete);
        }
        if (own == Heading.UNKNOWN) {
            return;
        }
        if (own == 0) {
            decoder.borrow(earlier);
        } else if (!complete || own < start.length) {
            // One that has no line end could not be put before another file.
            header = new String(start, 0, own, ISO_8859_1);
        }
        decoder.append(start, 0, start.length);
        opening = null;
    }

    private void finishFile() {
        if (opening != null && opening.length > 0) {
            open(opening, true);
        }
        if (opening == null) {
            decoder.end();
        }
        finishing = true;
    }

    private Bookmark placeNow() {
        return requireNonNull(file)
                .bookmark()
                .with("header", header)
                .with("offset", decoder.offset())
                .with("line", decoder.line());
    }

    /** The file of a bookmark, which may have been renamed within its folder meanwhile. */
    private @Nullable Generation find(Bookmark saved) throws IOException {
        String stem = String.valueOf(path.getFileName()).replaceFirst("\\..*", "");
        try (Stream<Path> folder = Files.list(requireNonNull(path.getParent()))) {
            Stream<Path> renamed =
                    folder.filter(each -> String.valueOf(each.getFileName()).startsWith(stem));
            for (Path candidate :
                    Stream.concat(Stream.of(path), renamed.sorted()).toList()) {
                Generation found = Files.isRegularFile(candidate) ? Generation.open(candidate) : null;
                if (found != null && found.isFileOf(saved)) {
                    return found;
                } else if (found != null) {
                    found.close();
                }
            }
        }
        return null;
    }

    private void warn(String message) {
        requireNonNull(listener).warn(message);
    }

    private MillraceException failure(IOException cause) {
        return new MillraceException(MillraceException.Kind.IO, "'" + name + "' cannot be read: " + cause);
    }

    /** A piece that moves the bookmark when its turn comes. */
    private final class Placed implements Piece {
        private final Piece piece;
        private final Bookmark after;

        Placed(Piece piece, Bookmark after) {
            this.piece = piece;
            this.after = after;
        }

        @Override
        public Batch decode() {
            return piece.decode();
        }

        @Override
        public List<BadRow> badRows() {
            place = after;
            return piece.badRows();
        }

        @Override
        public String place(int row) {
            return piece.place(row);
        }

        @Override
        public @Nullable String text(int row) {
            return piece.text(row);
        }

        @Override
        public void release() {
            piece.release();
        }
    }
}
