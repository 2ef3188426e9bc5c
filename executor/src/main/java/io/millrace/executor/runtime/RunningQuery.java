package io.millrace.executor.runtime;

import io.millrace.executor.batch.Batch;
import io.millrace.executor.io.Parallel;
import io.millrace.executor.io.Sink;
import io.millrace.executor.operator.Operator;
import io.millrace.executor.snapshot.JobState;
import io.millrace.executor.state.Bag;
import io.millrace.plan.Field;
import io.millrace.plan.MillraceException;
import io.millrace.plan.Operation;
import io.millrace.plan.Plan;
import io.millrace.plan.TimeKind;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** One query of a job: how far it may run, what it has for its sink, and how it ends. */
final class RunningQuery {
    final Plan.Query query;
    final BitSet nodes;
    final Stage stage;

    private final Sink sink;
    private final Batch collected;
    /** The relation that the sink has been given so far, if that is wanted. */
    private @Nullable Bag present;

    private long remaining;
    private long horizon = TimeKind.BEGINNING - 1;
    private long time = TimeKind.BEGINNING - 1;
    private boolean inputEnded;
    private @Nullable Failure failure;
    private boolean finished;

    RunningQuery(Plan plan, int index, Sink sink, Graph graph) {
        this.query = plan.queries().get(index);
        this.nodes = plan.nodesOf(query);
        this.sink = sink;
        this.remaining = query.limit();
        Plan.Node source = plan.nodes().get(query.input().node());
        this.collected = source.operation() instanceof Operation.CubeCells cells && cells.stored()
                ? new Batch(Operators.outputTypes(source), false, false)
                : new Batch(Field.types(query.fields()), query.changes(), false);
        this.present = query.changes() && sink.needsPresentRows() ? new Bag(Field.types(query.fields())) : null;
        this.stage = graph.addSink(index, new Collector());
    }

    /** The last instant that the query is sure to reach: its latest row or heartbeat, or at last its end. */
    long horizon() {
        return horizon;
    }

    /** The last instant whose rows have all been delivered. */
    long time() {
        return time;
    }

    void follow(Ends ends) {
        follow(ends.horizon(query.end()), ends.isKnown(query.end()));
    }

    void follow(long reached, boolean isEnd) {
        horizon = reached;
        inputEnded = isEnd;
    }

    boolean hasInputEnded() {
        return inputEnded;
    }

    boolean isFinished() {
        return finished;
    }

    long remaining() {
        return remaining;
    }

    JobState.@Nullable Fault fault() {
        return failure == null ? null : failure.saved();
    }

    void restore(long rowsRemaining, JobState.@Nullable Fault fault) {
        remaining = rowsRemaining;
        if (fault != null) {
            failure = Failure.of(fault);
        }
    }

    void cancel() {
        finished = true;
    }

    /** Frees what it has for its sink, once it is finished. */
    void discardOutput() {
        collected.size = 0;
        collected.resize(0);
        present = null;
    }

    /** Notes a failure, if the query reads that node and has no earlier one. */
    void suffer(Failure other) {
        if (needs(other.node()) && (failure == null || other.instant() < failure.instant())) {
            failure = other;
        }
    }

    boolean needs(int node) {
        return nodes.get(node) || node == stage.node;
    }

    /** Distinct rows with their multiplicities; null unless they are kept. */
    @Nullable
    Batch presentRows() {
        return present == null ? null : present.copy();
    }

    void restorePresentRows(Batch rows) {
        if (present != null) {
            rows.inRuns(present::add);
        }
    }

    long presentBytes() {
        return present == null ? 0 : present.bytes();
    }

    long outputBytes() {
        return collected.bytes();
    }

    /** Gives the sink what the last round collected. */
    void deliver(Parallel workers) {
        deliverRows(workers);
        if (!finished) {
            long frontier = stage.tasks.get(0).frontier();
            time = failure == null ? frontier : Math.min(frontier, failure.instant() - 1);
            sink.advance(time);
        }
    }

    private void deliverRows(Parallel workers) {
        if (failure != null && !failure.inSource()) {
            collected.size = collected.firstAfter(failure.instant() - 1, 0, collected.size);
        }
        collected.size = (int) Math.min(collected.size, remaining);
        if (collected.size == 0 || finished) {
            return;
        }
        remaining -= query.limit() == Long.MAX_VALUE ? 0 : collected.size;
        if (present != null) {
            collected.inRuns(present::add);
        }
        try {
            sink.accept(collected, workers);
        } catch (RuntimeException e) {
            fail(e instanceof MillraceException known ? known : MillraceException.internal(e));
        }
        collected.size = 0;
    }

    /**
     * Ends the query if it has reached its end, or if it has failed and every instant before that has been delivered.
     *
     * @param reading whether one of its sources is still being read
     */
    void settle(boolean reading) {
        long frontier = stage.tasks.get(0).frontier();
        boolean stuck = stage.isAtRest() && !reading;
        if (failure != null
                && (failure.inSource()
                        ? stuck
                        : failure.instant() <= horizon && (stuck || frontier >= failure.instant() - 1))
                && remaining > 0) {
            fail(failure.error());
        } else if (remaining == 0 || (inputEnded && frontier >= horizon)) {
            finished = true;
            sink.lastInstant(Math.min(time, horizon), present);
            sink.end();
        }
    }

    void fail(MillraceException error) {
        finished = true;
        sink.fail(error);
    }

    /** The operator at the end of the query. */
    private final class Collector implements Operator {
        @Override
        public long lastOfRun(long instant) {
            return TimeKind.NEVER;
        }

        @Override
        public void accept(int input, Batch rows, int from, int to) {
            int before = collected.size;
            if (rows.weighted) {
                for (int row = from; row < to; row++) {
                    for (long copies = Math.abs(rows.weights[row]); copies > 0; copies--) {
                        collected.append(rows, row, row + 1);
                        collected.weights[collected.size - 1] = Long.signum(rows.weights[row]);
                    }
                }
            } else {
                collected.append(rows, from, to);
            }
            stage.tasks.get(0).wrote(collected.size - before);
        }

        @Override
        public long stateBytes() {
            return outputBytes();
        }
    }
}
