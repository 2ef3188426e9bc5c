package io.millrace.kafka;

import io.millrace.executor.io.LiveSource.Listener;
import io.millrace.executor.io.LiveSource.State;
import io.millrace.plan.MillraceException;
import io.millrace.plan.MillraceException.Kind;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.WakeupException;
import org.jspecify.annotations.Nullable;

/** The thread that fills a {@link TopicSource}, and tells it how each partition stands. */
final class Fetcher {
    private static final Duration POLL = Duration.ofMillis(100);
    private static final long SURVEY_NANOS = TimeUnit.MILLISECONDS.toNanos(500);
    private static final long PATIENCE_MILLIS = 10_000;

    private final TopicSource source;
    private final Topic topic;
    private final Listener listener;
    private final boolean findsEnd;
    private final Thread thread = new Thread(this::run, "millrace-kafka");
    private final CountDownLatch placed = new CountDownLatch(1);
    private final KafkaConsumer<byte[], byte[]> consumer;
    private final Admin admin;
    private volatile boolean closed;

    private @Nullable CompletableFuture<Survey> pending;
    private long askedNanos = System.nanoTime() - SURVEY_NANOS;
    private List<Long> ends = List.of();
    private int assigned;
    private boolean isAway;

    /** @param findsEnd whether the partitions that there are at first are read from their ends */
    Fetcher(TopicSource source, Listener listener, boolean findsEnd) {
        this.source = source;
        this.topic = source.topic;
        this.listener = listener;
        this.findsEnd = findsEnd;
        try {
            this.admin = topic.admin();
        } catch (KafkaException e) {
            throw topic.failure("read", e);
        }
        try {
            this.consumer = topic.consumer(Map.of("auto.offset.reset", "none"));
        } catch (KafkaException e) {
            admin.close(Duration.ZERO);
            throw topic.failure("read", e);
        }
    }

    void start() {
        thread.setDaemon(true);
        thread.start();
        try {
            if (findsEnd && !placed.await(PATIENCE_MILLIS, TimeUnit.MILLISECONDS)) {
                listener.warn(topic.label() + " will be read from wherever it ends when it can be reached");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** There is room for more. */
    void wake() {
        consumer.wakeup();
    }

    void close() {
        closed = true;
        wake();
        try {
            thread.join(PATIENCE_MILLIS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void run() {
        try {
            while (!closed) {
                survey();
                if (assigned == 0) {
                    Thread.sleep(5);
                } else {
                    fetch();
                }
            }
        } catch (InterruptedException | RuntimeException | Error e) {
            source.failure = e instanceof MillraceException known
                    ? known
                    : e instanceof KafkaException ? topic.failure("read", e) : MillraceException.internal(e);
            listener.wake();
        } finally {
            placed.countDown();
            admin.close(Duration.ZERO);
            consumer.close(CloseOptions.timeout(Duration.ZERO));
        }
    }

    private void survey() {
        if (pending == null && System.nanoTime() - askedNanos >= SURVEY_NANOS) {
            askedNanos = System.nanoTime();
            pending = Survey.take(admin, topic.name);
        }
        if (pending == null || !pending.isDone()) {
            return;
        }
        try {
            adopt(pending.join());
        } catch (CompletionException e) {
            if (!(e.getCause() instanceof RetriableException)) {
                throw topic.failure("read", e);
            }
            ends = List.of();
        }
        pending = null;
        boolean wasAway = isAway;
        isAway = ends.isEmpty() || ends.contains(Survey.UNKNOWN);
        if (isAway != wasAway) {
            listener.warn(topic.label() + " at " + topic.servers
                    + (isAway ? " cannot be reached, so its time stands still" : " can be read again"));
        }
    }

    private void adopt(Survey survey) {
        String known = source.topicId;
        if (known != null && !known.equals(survey.topicId())) {
            throw topic.reader.error(
                    Kind.IO,
                    "topic",
                    topic.label() + " has been deleted and made anew since it was last read",
                    "drop the query and create it again");
        }
        ends = survey.ends();
        boolean fromEnds = findsEnd && known == null;
        if (fromEnds && ends.contains(Survey.UNKNOWN)) {
            return;
        }
        for (int p = source.partitions.size(); p < ends.size(); p++) {
            source.add(fromEnds ? ends.get(p) : Partition.BEGINNING);
        }
        source.topicId = survey.topicId();
        placed.countDown();
        if (assigned < source.partitions.size()) {
            consumer.assign(
                    source.partitions.stream().map(partition -> partition.id).toList());
            for (; assigned < source.partitions.size(); assigned++) {
                Partition partition = source.partitions.get(assigned);
                if (partition.taken == Partition.BEGINNING) {
                    consumer.seekToBeginning(List.of(partition.id));
                } else {
                    consumer.seek(partition.id, partition.taken);
                }
            }
            listener.wake();
        }
    }

    private void fetch() {
        for (Partition partition : source.partitions) {
            if (partition.isFull()) {
                consumer.pause(List.of(partition.id));
            } else {
                consumer.resume(List.of(partition.id));
            }
        }
        boolean isNews = false;
        try {
            ConsumerRecords<byte[], byte[]> records = consumer.poll(POLL);
            for (TopicPartition id : records.partitions()) {
                Partition partition = source.partitions.get(id.partition());
                partition.add(new Messages(partition, partition.decoder, records.records(id), source.types));
                isNews = true;
            }
        } catch (WakeupException e) {
            // It has been closed, or a partition is no longer full.
        } catch (OffsetOutOfRangeException e) {
            e.offsetOutOfRangePartitions().forEach(this::skipDeleted);
        }
        for (Partition partition : source.partitions) {
            isNews |= partition.note(stateOf(partition.id, advance(partition)));
        }
        if (isNews) {
            listener.wake();
        }
    }

    /** Tells a partition the consumer's position and returns it, or {@link Survey#UNKNOWN}. */
    private long advance(Partition partition) {
        try {
            long position = consumer.position(partition.id, Duration.ZERO);
            partition.reach(position);
            return position;
        } catch (RetriableException | WakeupException e) {
            return Survey.UNKNOWN;
        }
    }

    /** An open transaction counts as a backlog, since its rows may yet come. */
    private State stateOf(TopicPartition id, long position) {
        long end = id.partition() < ends.size() ? ends.get(id.partition()) : Survey.UNKNOWN;
        if (end == Survey.UNKNOWN) {
            return State.UNREACHABLE;
        }
        boolean isFresh = pending == null || System.nanoTime() - askedNanos < SURVEY_NANOS;
        try {
            boolean isLevel = consumer.currentLag(id).orElse(0) == 0 && position >= end;
            return isFresh && isLevel ? State.CAUGHT_UP : State.BEHIND;
        } catch (RetriableException | WakeupException e) {
            return State.BEHIND;
        }
    }

    private void skipDeleted(TopicPartition id, long offset) {
        String loss = "partition " + id.partition() + " of " + topic.label() + " no longer has offset " + offset
                + ", where it was to be read";
        if (!source.skipsDeleted) {
            throw topic.reader.error(
                    Kind.IO,
                    "topic",
                    loss,
                    "keep its messages for longer, or go on after a gap with kafka.auto.offset.reset = 'earliest'");
        }
        listener.warn(loss + ", so it is read from its earliest message");
        consumer.seekToBeginning(List.of(id));
    }
}
