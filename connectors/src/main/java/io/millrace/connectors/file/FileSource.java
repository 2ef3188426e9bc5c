package io.millrace.connectors.file;

import static java.util.Objects.requireNonNull;

import io.millrace.executor.io.Bookmark;
import io.millrace.executor.io.Source;
import io.millrace.plan.Feed;
import io.millrace.plan.MillraceException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Some files, one after another, as pieces. Each has its own header and separator. The memory that this takes depends
 * on neither their size nor the number of workers.
 */
final class FileSource implements Source {
    /** While more bytes than this are cut and not released, further pieces are empty. Decoded, they take some more. */
    private static final long BUDGET_BYTES = Runtime.getRuntime().maxMemory() / 32;

    private final List<InputFile> files;
    private final ReadOptions options;
    private final Feed feed;
    private final List<Integer> columns;
    private final int chunkBytes;
    private final AtomicLong heldBytes = new AtomicLong();

    /** The file that is being cut; null after the last. */
    private @Nullable Open open;

    private @Nullable Survey ofAllFiles;
    private double progress;
    private @Nullable Cut taken;
    private Bookmark resumed = Bookmark.NONE;

    FileSource(List<InputFile> files, ReadOptions options, Feed feed, List<Integer> columns, int chunkBytes) {
        this.files = files;
        this.options = options;
        this.feed = feed;
        this.columns = columns;
        this.chunkBytes = chunkBytes;
        openFrom(0, null);
    }

    @Override
    public @Nullable Piece next() {
        while (open != null) {
            Open file = open;
            Piece piece = file.cut();
            if (piece != null) {
                return piece;
            }
            openFrom(file.index + 1, null);
        }
        return null;
    }

    @Override
    public boolean skipsBadRows() {
        return options.skipsBadRows();
    }

    @Override
    public double progress() {
        return open == null ? 1 : progress;
    }

    @Override
    public Bookmark bookmark() {
        return taken == null ? resumed : requireNonNull(taken.end).bookmark().with("line", taken.file.nextLine);
    }

    /** The files before the one that was being read may have gone since. */
    @Override
    public void seek(Bookmark saved) {
        Place place = Place.of(saved);
        int index = files.stream().map(InputFile::name).toList().indexOf(place.file());
        if (index < 0) {
            throw place.changed();
        }
        try {
            place.verify(files.get(index));
        } catch (IOException e) {
            throw Unreadable.failedRead(e).in(place.file(), saved.number("line"));
        }
        openFrom(index, new Start(place.offset(), saved.number("line")));
        resumed = saved;
    }

    @Override
    public void close() {
        if (open != null) {
            open.cutter.close();
            open = null;
        }
    }

    /** Opens the first file from an index on. Of several, one that is empty needs no header. */
    private void openFrom(int first, @Nullable Start start) {
        close();
        for (int index = first; open == null && index < files.size(); index++) {
            InputFile file = files.get(index);
            try {
                if (files.size() == 1 || !file.isEmpty()) {
                    Format format = formatOf(file);
                    open = new Open(index, format, start == null ? format.start() : start);
                }
            } catch (IOException e) {
                throw Unreadable.failedRead(e).in(file.name(), 1);
            }
        }
    }

    private Format formatOf(InputFile file) throws IOException {
        Format format = requireNonNull(Format.of(file, options, feed, true));
        Survey survey = new Survey(feed.fields());
        survey.read(file, format);
        if (survey.isInDoubt() && files.size() > 1) {
            survey.adopt(surveyAllFiles());
        }
        return survey.settle(format);
    }

    /** The file of one day cannot tell which of its numbers is the day, but those of a month can. */
    private Survey surveyAllFiles() {
        if (ofAllFiles == null) {
            ofAllFiles = new Survey(feed.fields());
            for (InputFile file : files) {
                try {
                    Survey one = new Survey(feed.fields());
                    one.readFirstChunk(file, requireNonNull(Format.of(file, options, feed, true)));
                    ofAllFiles.add(one);
                } catch (IOException | MillraceException reportedInItsTurn) {
                    // A file that cannot be read gives no evidence.
                }
            }
        }
        return ofAllFiles;
    }

    private final class Open {
        private final int index;
        private final Counted stored;
        private final long size;
        private final Cutter cutter;
        private final Pieces pieces;
        /** The first line of the next piece to be taken. */
        private long nextLine;

        Open(int index, Format format, Start start) throws IOException {
            InputFile file = files.get(index);
            this.index = index;
            this.size = Math.max(1, Files.size(file.path()));
            this.stored = new Counted(Files.newInputStream(file.path()));
            this.cutter = new Cutter(file.over(stored), start.offset(), format.rowEnds(), chunkBytes);
            this.pieces = new Pieces(file.name(), options, format, feed, columns);
            this.nextLine = start.line();
        }

        /** Null at the file's end. */
        @Nullable
        Piece cut() {
            Pieces.Piece piece = pieces.empty();
            try {
                if (heldBytes.get() <= BUDGET_BYTES && !cutter.next(piece.chunk)) {
                    return null;
                }
                progress = (index + Math.min(1, (double) stored.bytes / size)) / files.size();
            } catch (Unreadable e) {
                piece.fail(e);
                close();
            }
            // Even a piece of one row holds a whole buffer.
            int held = piece.chunk.length == 0 ? 0 : Math.max(piece.chunk.length, chunkBytes);
            heldBytes.addAndGet(held);
            Place end = held == 0 ? null : Place.after(files.get(index).name(), piece.chunk, cutter.offset());
            return piece.ownedBy(new Cut(this, end, held));
        }
    }

    private final class Cut implements Pieces.Owner {
        private final Open file;
        /** Null if the piece is empty. */
        private final @Nullable Place end;

        private final int held;

        Cut(Open file, @Nullable Place end, int held) {
            this.file = file;
            this.end = end;
            this.held = held;
        }

        @Override
        public long take(int lines) {
            taken = end == null ? taken : this;
            file.nextLine += lines;
            return file.nextLine - lines;
        }

        @Override
        public void released() {
            heldBytes.addAndGet(-held);
        }
    }

    /** A channel would know its position, but an interrupt closes it, and any thread that feeds a job may read here. */
    private static final class Counted extends FilterInputStream {
        private long bytes;

        Counted(InputStream stored) {
            super(stored);
        }

        @Override
        public int read(byte[] target, int offset, int length) throws IOException {
            int count = in.read(target, offset, length);
            bytes += Math.max(0, count);
            return count;
        }

        @Override
        public long skip(long wanted) throws IOException {
            long count = in.skip(wanted);
            bytes += count;
            return count;
        }
    }
}
