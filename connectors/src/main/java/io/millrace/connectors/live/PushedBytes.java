package io.millrace.connectors.live;

import static java.util.Objects.requireNonNull;

import io.millrace.connectors.file.RowDecoder;
import io.millrace.executor.batch.Batch;
import io.millrace.executor.io.Bookmark;
import io.millrace.executor.io.LiveSource;
import io.millrace.plan.MillraceException;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A source to which other threads bring bytes, from one input or from several side by side. */
final class PushedBytes implements LiveSource {
    /** The most that one read takes. */
    static final int READ_BYTES = 64 << 10;

    private static final int MAX_QUEUED_BYTES = 2 << 20;

    /** What a delivery costs beyond its bytes, so that tiny ones fill the queue too. */
    private static final int DELIVERY_BYTES = 64;

    private final Batch noRows;
    private final boolean skipsBadRows;
    private final Consumer<PushedBytes> connect;
    private final Consumer<PushedBytes> disconnect;

    // Guarded by the queue.
    private final Queue<Delivery> queue = new ArrayDeque<>();
    private long queuedBytes;
    private boolean closed;

    private volatile @Nullable Listener listener;
    private @Nullable Input current;
    private boolean ended;

    /** One connection or pipe. Only the engine's side touches its decoder. */
    static final class Input {
        private final String name;
        private final RowDecoder decoder;
        private final boolean isOnlyOne;
        private volatile boolean refused;

        Input(String name, RowDecoder decoder, boolean isOnlyOne) {
            this.name = name;
            this.decoder = decoder;
            this.isOnlyOne = isOnlyOne;
        }

        /** Whether its text has turned out to be unreadable, so that no more is wanted. */
        boolean isRefused() {
            return refused;
        }
    }

    /** Bytes, or with none the end of their input, perhaps by a failure. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Delivery(
            Input input, byte[] bytes, @Nullable String failure) {}

    PushedBytes(Batch noRows, boolean skipsBadRows, Consumer<PushedBytes> connect, Consumer<PushedBytes> disconnect) {
        this.noRows = noRows;
        this.skipsBadRows = skipsBadRows;
        this.connect = connect;
        this.disconnect = disconnect;
    }

    /** Waits for room, and tells whether the source is still open. The bytes must not change afterwards. */
    boolean deliver(Input input, byte[] bytes) throws InterruptedException {
        return bytes.length == 0 || enqueue(new Delivery(input, bytes, null));
    }

    void finish(Input input, @Nullable String failure) throws InterruptedException {
        enqueue(new Delivery(input, new byte[0], failure));
    }

    void warn(String message) {
        Listener told = listener;
        if (told != null) {
            told.warn(message);
        }
    }

    @Override
    public void start(Listener engine) {
        listener = engine;
        connect.accept(this);
    }

    @Override
    public @Nullable Piece next() {
        while (true) {
            Input input = current;
            try {
                Piece piece = input == null || input.refused ? null : input.decoder.next();
                if (piece != null) {
                    return piece;
                }
            } catch (MillraceException e) {
                return refuse(requireNonNull(input), e);
            }
            current = null;
            Delivery first = poll(null);
            if (first == null) {
                return null;
            }
            Piece broken = take(first);
            if (broken != null) {
                return broken;
            }
        }
    }

    @Override
    public boolean hasEnded() {
        return ended && current == null;
    }

    @Override
    public State state(int partition) {
        synchronized (queue) {
            return queue.isEmpty() && current == null ? State.CAUGHT_UP : State.BEHIND;
        }
    }

    @Override
    public boolean skipsBadRows() {
        return skipsBadRows;
    }

    @Override
    public Bookmark bookmark() {
        return Bookmark.NONE;
    }

    @Override
    public void seek(Bookmark place) {
        throw new IllegalStateException("it has given no place");
    }

    @Override
    public void close() {
        synchronized (queue) {
            closed = true;
            queue.clear();
            queue.notifyAll();
        }
        disconnect.accept(this);
    }

    private boolean enqueue(Delivery delivery) throws InterruptedException {
        synchronized (queue) {
            while (queuedBytes >= MAX_QUEUED_BYTES && !closed) {
                queue.wait();
            }
            if (closed) {
                return false;
            }
            queue.add(delivery);
            queuedBytes += delivery.bytes.length + DELIVERY_BYTES;
        }
        Listener told = listener;
        if (told != null) {
            told.wake();
        }
        return true;
    }

    /** The next delivery; if an input is given, only if that is more of its bytes. */
    private @Nullable Delivery poll(@Nullable Input input) {
        synchronized (queue) {
            Delivery head = queue.peek();
            if (head == null || (input != null && (head.input != input || head.bytes.length == 0))) {
                return null;
            }
            queuedBytes -= head.bytes.length + DELIVERY_BYTES;
            queue.notifyAll();
            return queue.remove();
        }
    }

    /** Gives the decoder a delivery, and those behind it that fit the same piece. Returns a row that was cut off. */
    private @Nullable Piece take(Delivery first) {
        Input input = first.input;
        if (input.refused) {
            return null;
        }
        if (first.failure != null) {
            MillraceException error = new MillraceException(
                    MillraceException.Kind.IO,
                    input.name + ":" + input.decoder.line() + ": the input broke off: " + first.failure);
            return input.isOnlyOne || input.decoder.pending() > 0 ? refuse(input, error) : null;
        }
        current = input;
        input.decoder.onFault(fault -> giveUp(input, fault));
        if (first.bytes.length == 0) {
            input.decoder.end();
            ended = input.isOnlyOne;
            return null;
        }
        for (Delivery next = first; next != null; next = input.decoder.pending() < READ_BYTES ? poll(input) : null) {
            input.decoder.append(next.bytes, 0, next.bytes.length);
        }
        return null;
    }

    private Piece refuse(Input input, MillraceException error) {
        giveUp(input, error);
        return new Unread(noRows, new BadRow(0, String.valueOf(error.getMessage()), ""));
    }

    /** One sender's fault must not end the stream for all others. */
    private void giveUp(Input input, MillraceException error) {
        if (input.isOnlyOne || !skipsBadRows) {
            throw error;
        }
        if (!input.refused) {
            input.refused = true;
            warn(error.getMessage() + "; the connection was closed, and the rest of its rows were not read");
        }
    }

    /** Stands for the row at which an input was given up. */
    private record Unread(Batch decode, BadRow row) implements Piece {
        @Override
        public List<BadRow> badRows() {
            return List.of(row);
        }

        @Override
        public String place(int index) {
            throw new IndexOutOfBoundsException(index);
        }

        @Override
        public void release() {}
    }
}
