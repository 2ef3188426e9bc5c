package io.millrace.connectors.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.connectors.file.Cells.Problem;
import io.millrace.executor.batch.Batch;
import io.millrace.executor.batch.Columns;
import io.millrace.executor.io.Source;
import io.millrace.executor.io.Source.BadRow;
import io.millrace.plan.Feed;
import io.millrace.plan.MillraceException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** Makes and reuses the pieces of one input. */
final class Pieces {
    /** A piece that has grown past this for a long row is not kept for reuse. */
    private static final int REUSABLE_BYTES = 1 << 20;

    private final String name;
    private final ReadOptions options;
    private final Format format;
    private final Feed feed;
    private final List<Integer> columns;
    private final Queue<Piece> free = new ConcurrentLinkedQueue<>();

    Pieces(String name, ReadOptions options, Format format, Feed feed, List<Integer> columns) {
        this.name = name;
        this.options = options;
        this.format = format;
        this.feed = feed;
        this.columns = columns;
    }

    /** Whoever has cut a piece. */
    interface Owner {
        /** Told that the piece's turn has come, and how many lines it has. Returns the number of the first. */
        long take(int lines);

        /** Told of the piece's first fault. If it returns, each row that has one is merely bad. */
        default void fail(MillraceException fault) {
            throw fault;
        }

        default void released() {}
    }

    /** A piece with no bytes yet. */
    Piece empty() {
        Piece piece = free.poll();
        piece = piece == null ? new Piece() : piece;
        piece.chunk.length = 0;
        return piece;
    }

    /** A bad row, whose line counts from its piece's start. */
    private record Rejected(
            int goodRowsBefore, int line, @Nullable String text, Problem problem) {}

    final class Piece implements Source.Piece {
        final Chunk chunk = new Chunk();
        private final Tokenizer tokenizer = format.tokenizer();
        private final Converter converter = new Converter(feed, columns, format);
        private final Batch batch = converter.batch();
        private final List<Rejected> rejected = new ArrayList<>();
        private final boolean keepsText = options.isGiven("rejects");

        /** For each row of the batch, the piece's lines before it. */
        private int[] lines = {};
        /** The chunk before the tokenizer wrote in it, if it has invalid bytes or {@code rejects} is set. */
        private byte[] original = {};

        /** For {@code rejects}: where each row starts and ends. */
        private int[] extents = {};

        private Owner owner = count -> 1;
        private long firstLine;
        /** Thrown only when the piece's turn comes, as its line is not known before. */
        private @Nullable Unreadable failure;

        Piece ownedBy(Owner cutter) {
            owner = cutter;
            return this;
        }

        void fail(Unreadable cause) {
            failure = cause;
        }

        /** Makes an empty piece stand for one bad row. */
        void reject(Unreadable cause, String text) {
            rejected.add(new Rejected(0, 0, keepsText ? text : null, cause.asProblem()));
        }

        @Override
        public Batch decode() {
            batch.size = 0;
            Unreadable invalid = chunk.badBytes(options.encoding);
            if (invalid != null && !(feed.isLive() && options.skipsBadRows())) {
                failure = invalid;
                return batch;
            }
            original =
                    keepsText || invalid != null ? Arrays.copyOf(chunk.bytes, chunk.length + Chunk.PADDING) : original;
            tokenizer.start(chunk);
            for (Cells cells = tokenizer.next(); cells.rows > 0; cells = tokenizer.next()) {
                failure = failure == null ? cells.fault : failure;
                if (invalid != null) {
                    rejectBadBytes(cells);
                }
                converter.convert(cells);
                keepGoodRows(cells);
            }
            return batch;
        }

        private void rejectBadBytes(Cells cells) {
            for (int row = 0; row < cells.rows; row++) {
                Unreadable invalid =
                        Chunk.badBytes(original, cells.extents[2 * row], cells.extents[2 * row + 1], options.encoding);
                if (invalid != null) {
                    cells.reject(row, invalid);
                }
            }
        }

        private void keepGoodRows(Cells cells) {
            if (lines.length < batch.capacity()) {
                lines = Arrays.copyOf(lines, batch.capacity());
                extents = keepsText ? Arrays.copyOf(extents, 2 * lines.length) : extents;
            }
            int first = batch.size;
            if (!cells.anyProblem && !keepsText) {
                System.arraycopy(cells.lines, 0, lines, first, cells.rows);
                batch.size += cells.rows;
                return;
            }
            for (int row = 0; row < cells.rows; row++) {
                Problem problem = cells.problems[row];
                if (problem != null) {
                    rejected.add(new Rejected(batch.size, cells.lines[row], text(cells.extents, row), problem));
                    continue;
                }
                if (keepsText) {
                    System.arraycopy(cells.extents, 2 * row, extents, 2 * batch.size, 2);
                }
                Columns.copy(batch.columns, batch.size, batch.columns, first + row);
                lines[batch.size++] = cells.lines[row];
            }
        }

        @Override
        public List<BadRow> badRows() {
            firstLine = owner.take(tokenizer.lines());
            if (failure != null) {
                owner.fail(failure.in(name, firstLine));
            }
            return rejected.isEmpty()
                    ? List.of()
                    : rejected.stream().map(this::describe).toList();
        }

        private BadRow describe(Rejected row) {
            String skipping = options.skipsBadRows() ? "" : ReadOptions.SKIPPING_HINT;
            String declaring = feed.name().startsWith("'") ? "; options go in CREATE TABLE name WITH (path = ...)" : "";
            String problem = placeOfLine(row.line) + ": " + row.problem.cause();
            return new BadRow(row.goodRowsBefore, problem, row.problem.hint() + skipping + declaring, row.text);
        }

        @Override
        public String place(int row) {
            return placeOfLine(lines[row]);
        }

        @Override
        public @Nullable String text(int row) {
            return text(extents, row);
        }

        private @Nullable String text(int[] bounds, int row) {
            if (!keepsText) {
                return null;
            }
            int from = bounds[2 * row];
            int to = bounds[2 * row + 1];
            while (to > from && Bytes.isLineEnd(original[to - 1])) {
                to--;
            }
            return new String(original, from, to - from, UTF_8);
        }

        private String placeOfLine(int line) {
            return name + ":" + (firstLine + line);
        }

        @Override
        public void release() {
            owner.released();
            rejected.clear();
            if (failure == null && chunk.bytes.length <= REUSABLE_BYTES) {
                free.add(this);
            }
        }
    }
}
