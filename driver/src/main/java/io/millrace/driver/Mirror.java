package io.millrace.driver;

import io.millrace.connectors.output.Layout;
import io.millrace.executor.batch.Batch;
import io.millrace.executor.io.Parallel;
import io.millrace.executor.io.Sink;
import io.millrace.plan.MillraceException;
import io.millrace.plan.Position;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Stands for a query that runs elsewhere. Whoever hears from there passes its rows and its end on through this. */
public final class Mirror {
    private final RunningQuery query;
    private final Sink sink;

    /** What is known of a query from its start. */
    public record Traits(
            Layout layout, boolean ordered, boolean readsPushedStream, boolean endless, boolean lacksEarlierRows) {
        public static Traits of(RunningQuery query) {
            return new Traits(
                    query.layout(),
                    query.isOrdered(),
                    query.readsPushedStream(),
                    query.isEndless(),
                    query.lacksEarlierRows());
        }
    }

    /** @param changed told when it gains or loses a subscriber, is cancelled, or may no longer be full */
    public Mirror(Traits traits, Position position, Consumer<Mirror> changed) {
        Runnable tell = () -> changed.accept(this);
        this.query = new RunningQuery(
                traits.layout, traits.ordered, position, Wiring.none(position), traits.readsPushedStream, tell);
        this.sink = query.sink();
        query.runsElsewhere(traits.endless, tell);
        if (traits.lacksEarlierRows) {
            query.beginMidway();
        }
    }

    public RunningQuery query() {
        return query;
    }

    /** Counts the rows that it gave before it was mirrored. */
    public void countRows(long earlier) {
        query.countRows(earlier);
    }

    /** A subscriber that throws fails the query. */
    public void accept(Batch rows) {
        try {
            sink.accept(rows, Parallel.THIS_THREAD);
        } catch (RuntimeException e) {
            query.fail(Failures.explain(e));
        }
    }

    /** Repeats another query's rows and end. */
    public void follow(RunningQuery source) {
        Relay.connect(source, query, null, Parallel.THIS_THREAD);
    }

    /** Fails it with an error that does not yet have the query's name and place. */
    public void fail(MillraceException error) {
        query.fail(error);
    }

    /** Has no effect if it is over already. */
    public void finish(RunningQuery.State outcome, @Nullable MillraceException failure) {
        query.finish(outcome, failure);
    }

    public boolean isCancelled() {
        return query.isUnwanted();
    }

    public boolean hasSubscribers() {
        return query.subscriberCount() > 0;
    }

    /** Whether a subscriber would rather have no more rows for now. */
    public boolean isFull() {
        return query.isFull();
    }
}
