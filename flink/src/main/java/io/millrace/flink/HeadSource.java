package io.millrace.flink;

import static java.util.Objects.requireNonNull;

import io.millrace.connectors.Connectors;
import io.millrace.driver.Blueprint;
import io.millrace.driver.Submission;
import io.millrace.driver.disk.Documents;
import io.millrace.executor.batch.Batch;
import io.millrace.executor.io.Source;
import io.millrace.executor.runtime.Head;
import io.millrace.executor.runtime.Job;
import io.millrace.executor.runtime.Message;
import io.millrace.executor.runtime.Workers;
import io.millrace.executor.snapshot.Frozen;
import io.millrace.executor.snapshot.JobState;
import io.millrace.plan.Feed;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.java.tuple.Tuple4;
import org.apache.flink.runtime.state.FunctionInitializationContext;
import org.apache.flink.runtime.state.FunctionSnapshotContext;
import org.apache.flink.streaming.api.checkpoint.CheckpointedFunction;
import org.apache.flink.streaming.api.functions.source.legacy.RichSourceFunction;
import org.jspecify.annotations.Nullable;

/**
 * Drives the {@link Head}. It is a source function rather than a {@code Source}, since the readers of those cannot
 * reach the {@link Feedback}.
 */
final class HeadSource extends RichSourceFunction<Tuple4<Integer, Integer, byte[], byte[]>>
        implements CheckpointedFunction {
    static final String ID = "head";

    private static final long serialVersionUID = 1;

    /** An idle head looks at its sources' clocks this often. */
    private static final long REST_MILLIS = 25;

    /** It asks for the tail's word ever more seldom while nothing happens, down to this. */
    private static final long QUIET_MILLIS = 500;

    /** One that is still ahead when it has asked has given the job work for at least this long, if it is busy. */
    private static final long AHEAD_MILLIS = 10;

    private final JobSpec spec;
    private final Map<String, Frozen> tables;
    private final byte[] blueprint;
    private final Semaphore bell = new Semaphore(0);
    private volatile boolean isCancelled;
    private transient @Nullable Slot<JobState> slot;
    private transient @Nullable JobState restored;
    private transient @Nullable Workers threads;
    private transient @Nullable Head head;
    private transient @Nullable SourceContext<Tuple4<Integer, Integer, byte[], byte[]>> out;

    HeadSource(JobSpec spec, Submission submission) {
        this.spec = spec;
        this.tables = submission.tables();
        this.blueprint = Documents.write(submission.blueprint().withoutOptions(), Blueprint.class);
    }

    @Override
    public void initializeState(FunctionInitializationContext context) throws Exception {
        slot = new Slot<>(context.getOperatorStateStore(), JobState.class);
        Slot.documents(context.getOperatorStateStore(), Slot.BLUEPRINT).update(List.of(blueprint));
        restored = slot.restored().stream().findFirst().orElse(null);
    }

    @Override
    public void open(OpenContext context) {
        threads = new Workers(Math.min(spec.workers(), Runtime.getRuntime().availableProcessors()));
        Message.Post post =
                Packets.post(spec.workers(), packet -> requireNonNull(out).collect(packet));
        head = new Head(spec.plan(), spec.workers(), threads, Surroundings::new, restored, post);
        restored = null;
    }

    @Override
    public void run(SourceContext<Tuple4<Integer, Integer, byte[], byte[]>> context)
            throws IOException, InterruptedException {
        out = context;
        Head reader = requireNonNull(head);
        Feedback feedback = new Feedback(getRuntimeContext());
        long sentNanos = System.nanoTime();
        long heardNanos = sentNanos;
        boolean isFull = false;
        for (boolean isLast = false; !isCancelled && !isLast; ) {
            long number = reader.number();
            isLast = reader.isFinished();
            boolean mayStep = isLast || !(isFull || reader.isAhead());
            boolean hasRead;
            synchronized (context.getCheckpointLock()) {
                hasRead = mayStep && reader.step();
            }
            long now = System.nanoTime();
            sentNanos = reader.number() > number ? now : sentNanos;
            long pauseMillis = Math.min(QUIET_MILLIS, 1 + TimeUnit.NANOSECONDS.toMillis(now - sentNanos) / 8);
            if (!hasRead && bell.tryAcquire(Math.min(REST_MILLIS, pauseMillis), TimeUnit.MILLISECONDS)) {
                bell.drainPermits();
            }
            if (!hasRead && TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - heardNanos) >= pauseMillis) {
                isFull = hear(feedback, context.getCheckpointLock());
                heardNanos = System.nanoTime();
                if (reader.isAhead()) {
                    Thread.sleep(AHEAD_MILLIS);
                }
            }
        }
    }

    @Override
    public void snapshotState(FunctionSnapshotContext context) throws Exception {
        requireNonNull(slot).keep(requireNonNull(head).snapshot());
    }

    @Override
    public void cancel() {
        isCancelled = true;
        bell.release();
    }

    @Override
    public void close() {
        if (head != null) {
            head.close();
        }
        if (threads != null) {
            threads.close();
        }
    }

    /** Returns whether the tail is full. A tail that starts again says a word of its own after its first round. */
    private boolean hear(Feedback feedback, Object lock) throws IOException {
        Feedback.Word word = feedback.hear();
        synchronized (lock) {
            return word != null && requireNonNull(head).hear(word.answer()) && word.isFull();
        }
    }

    private final class Surroundings implements Job.Environment {
        private final Consumer<String> warnings;

        Surroundings(Consumer<String> warnings) {
            this.warnings = warnings;
        }

        @Override
        public void warn(String message) {
            warnings.accept(message);
        }

        @Override
        public Source open(Feed feed, List<Integer> columns) {
            return Connectors.open(feed, columns);
        }

        @Override
        public Batch tableRows(Feed table) {
            return requireNonNull(tables.get(table.name())).thaw();
        }

        @Override
        public void wake() {
            bell.release();
        }
    }
}
