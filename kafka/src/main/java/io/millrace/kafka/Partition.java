package io.millrace.kafka;

import io.millrace.connectors.file.RowDecoder;
import io.millrace.executor.io.LiveSource.State;
import java.util.ArrayDeque;
import java.util.Queue;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** One partition of a source: what has been fetched of it, and how far the engine has taken that. */
final class Partition {
    /** For an offset: wherever the partition now begins. */
    static final long BEGINNING = -1;

    private static final long FULL_BYTES = 1 << 20;

    final TopicPartition id;

    /** Only the fetching thread uses it. */
    final RowDecoder decoder;

    /** The offset before which nothing is left for the engine to take. */
    volatile long taken;

    private final Queue<Messages> fetched = new ArrayDeque<>();
    private long bytes;

    /** How many {@link Messages} are queued or being decoded. */
    private int untaken;

    private long fetchedTo;
    private State broker = State.BEHIND;

    Partition(TopicPartition id, RowDecoder decoder, long offset) {
        this.id = id;
        this.decoder = decoder;
        this.taken = offset;
    }

    synchronized void add(Messages messages) {
        fetched.add(messages);
        bytes += messages.bytes();
        untaken++;
        fetchedTo = messages.end;
    }

    /** The consumer passes transactions' markers and aborted messages too, whose expiry must not seem a loss. */
    synchronized void reach(long position) {
        fetchedTo = position;
        if (untaken == 0) {
            taken = position;
        }
    }

    synchronized void take(Messages messages) {
        taken = --untaken == 0 ? fetchedTo : messages.end;
    }

    synchronized @Nullable Messages poll() {
        Messages messages = fetched.poll();
        bytes -= messages == null ? 0 : messages.bytes();
        return messages;
    }

    synchronized boolean isFull() {
        return bytes >= FULL_BYTES;
    }

    synchronized State state() {
        return fetched.isEmpty() ? broker : State.BEHIND;
    }

    /** Notes how things stand beyond what has been fetched, and returns whether that is news. */
    synchronized boolean note(State state) {
        boolean isNews = state != broker;
        broker = state;
        return isNews;
    }
}
