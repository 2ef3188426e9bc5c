package io.millrace.flink;

import static java.util.Objects.requireNonNull;

import io.millrace.driver.Submission;
import io.millrace.driver.Totals;
import io.millrace.driver.disk.Documents;
import io.millrace.executor.runtime.Message;
import io.millrace.executor.runtime.Round;
import io.millrace.executor.runtime.Section;
import io.millrace.executor.snapshot.JobState;
import io.millrace.executor.snapshot.Problem;
import io.millrace.plan.MillraceException;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Future;
import org.apache.flink.api.java.tuple.Tuple4;
import org.apache.flink.runtime.execution.SuppressRestartsException;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Hosts the outputs of all queries. Its own output is {@link Notice}s. */
final class TailOperator extends AbstractStreamOperator<byte[]>
        implements OneInputStreamOperator<Tuple4<Integer, Integer, byte[], byte[]>, byte[]> {
    private static final long serialVersionUID = 1;
    private static final Logger LOGGER = LoggerFactory.getLogger(TailOperator.class);
    private static final long TICK_MILLIS = 100;

    private final JobSpec spec;
    private final List<Submission.Output> outputs;
    private final byte[] beginning;
    private transient @Nullable Running running;

    /**
     * What a checkpoint holds.
     *
     * @param job null before the first
     * @param failures those of the queries that have failed
     */
    record Kept(@Nullable JobState job, List<Outlet.Place> places, List<Problem> failures) {}

    /** @param places where the outlets stand if there is no checkpoint */
    TailOperator(JobSpec spec, List<Submission.Output> outputs, List<Outlet.Place> places) {
        this.spec = spec;
        this.outputs = outputs;
        this.beginning = Documents.write(new Kept(null, places, List.of()), Kept.class);
    }

    @Override
    public void initializeState(StateInitializationContext context) throws Exception {
        Slot<Kept> slot = new Slot<>(context.getOperatorStateStore(), Kept.class);
        running = new Running(
                slot, slot.restored().stream().findFirst().orElseGet(() -> Documents.read(beginning, Kept.class)));
    }

    @Override
    public void open() {
        Running tail = requireNonNull(running);
        getMetricGroup().gauge("rowsRead", () -> tail.totals.rowsRead());
        getMetricGroup().gauge("lateRows", () -> tail.totals.lateRows());
        getMetricGroup().gauge("badRows", () -> tail.totals.rejectedRows());
        getMetricGroup().gauge("failedQueries", () -> tail.outlets.failures.size());
        Future<?> unused =
                getProcessingTimeService().scheduleWithFixedDelay(now -> tail.tick(), TICK_MILLIS, TICK_MILLIS);
    }

    @Override
    public void processElement(StreamRecord<Tuple4<Integer, Integer, byte[], byte[]>> record) throws IOException {
        requireNonNull(running).receive(Packets.read(record.getValue()));
    }

    @Override
    public void snapshotState(StateSnapshotContext context) throws Exception {
        Running tail = requireNonNull(running);
        if (tail.hasFinished) {
            tail.lastCheckpoint = Math.min(tail.lastCheckpoint, context.getCheckpointId());
        }
        tail.slot.keep(new Kept(
                tail.section.snapshot(),
                tail.outlets.save(context.getCheckpointId()),
                List.copyOf(tail.outlets.failures)));
    }

    @Override
    public void finish() throws IOException {
        Running tail = requireNonNull(running);
        tail.hasFinished = true;
        tail.outlets.flush();
        tail.tick();
    }

    /** The last checkpoint follows {@link #finish}. With no client to tell, a query's failure is then the job's. */
    @Override
    public void notifyCheckpointComplete(long checkpoint) {
        Running tail = requireNonNull(running);
        tail.outlets.commit(checkpoint);
        if (checkpoint >= tail.lastCheckpoint) {
            tail.outlets.flush();
            if (!spec.hasClient() && !tail.outlets.failures.isEmpty()) {
                throw new SuppressRestartsException(tail.outlets.failures.get(0).error());
            }
        }
    }

    /** A stop with a savepoint has no {@link #finish}, and comes here as soon as that has released its rows. */
    @Override
    public void close() throws Exception {
        if (running != null) {
            try (Outlets outlets = running.outlets) {
                outlets.flush();
            } catch (MillraceException | SuppressRestartsException e) {
                LOGGER.warn("some rows are only in the last checkpoint", e);
            }
        }
        super.close();
    }

    private void tell(Notice notice) {
        if (notice instanceof Notice.Warned warned) {
            LOGGER.warn("{}", warned.message());
        } else if (notice instanceof Notice.Over over && over.failure() != null) {
            LOGGER.error(
                    "query {} failed: {}",
                    spec.plan().queries().get(over.query()).name(),
                    over.failure().message());
        }
        if (spec.hasClient()) {
            output.collect(new StreamRecord<>(Documents.write(notice, Notice.class)));
        }
    }

    /** The tail between its start and its end. */
    private final class Running {
        final Slot<Kept> slot;
        final Outlets outlets;
        final Section section;
        final Feedback feedback = new Feedback(getRuntimeContext());
        final Lead lead = new Lead();
        volatile Totals totals = Totals.NONE;
        boolean hasFinished;

        /** The first that holds all rows. */
        long lastCheckpoint = Long.MAX_VALUE;

        private Totals told = Totals.NONE;
        private Round.@Nullable Answer answer;
        private Feedback.@Nullable Word said;

        Running(Slot<Kept> slot, Kept kept) {
            this.slot = slot;
            this.outlets = new Outlets(spec.plan(), outputs, kept.places(), kept.failures(), TailOperator.this::tell);
            this.section = new Section(
                    spec.plan(),
                    spec.tail(),
                    0,
                    spec.workers(),
                    outlets.sinks(),
                    kept.job(),
                    (host, receiver, message) -> {});
        }

        void receive(Message message) throws IOException {
            for (Round round : section.receive(message)) {
                round.warnings().forEach(warning -> tell(new Notice.Warned(warning)));
                totals = new Totals(
                        round.figure(Round.ROWS_READ),
                        round.figure(Round.LATE_ROWS),
                        round.figure(Round.BAD_ROWS),
                        round.nulledFailures(),
                        outlets.rowsWritten(),
                        round.figure(Round.PER_MILLE_READ) / 1000.0);
                outlets.check();
                answer = section.answer(round, lead.after(round.number(), outlets.bytesKept()));
                speak();
            }
            outlets.check();
        }

        void tick() throws IOException {
            outlets.check();
            speak();
            if (!totals.equals(told)) {
                told = totals;
                tell(new Notice.Counted(totals));
            }
        }

        private void speak() throws IOException {
            if (answer == null) {
                return;
            }
            Feedback.Word word = new Feedback.Word(answer, outlets.isFull());
            if (said == null
                    || word.isFull() != said.isFull()
                    || !answer.saysSameAs(said.answer())
                    || answer.number() >= said.answer().number() + said.answer().stride()) {
                feedback.say(word);
                said = word;
            }
        }
    }
}
