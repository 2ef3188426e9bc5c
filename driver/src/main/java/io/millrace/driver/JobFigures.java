package io.millrace.driver;

import io.millrace.executor.operator.Operator;
import io.millrace.executor.runtime.Job;
import io.millrace.executor.runtime.QueryStatus;
import io.millrace.executor.runtime.Statistics;
import io.millrace.plan.Plan;
import io.millrace.plan.PlanText;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What can be told of a job: while it runs from its gauges, and then as it last stood. Guarded by the round lock. */
final class JobFigures {
    private final Plan plan;
    private final List<RunningQuery> queries;
    private final Set<PushedStream> streams;
    private final Supplier<@Nullable Job> running;
    private @Nullable Statistics lastStatistics;
    private List<QueryStatus> lastStatuses = List.of();

    /** @param running gives null once the job is over */
    JobFigures(Plan plan, List<RunningQuery> queries, Set<PushedStream> streams, Supplier<@Nullable Job> running) {
        this.plan = plan;
        this.queries = queries;
        this.streams = streams;
        this.running = running;
    }

    void keepStatistics() {
        lastStatistics = statistics();
    }

    void keepStatuses() {
        lastStatuses =
                IntStream.range(0, queries.size()).mapToObj(this::ownStatus).toList();
    }

    QueryStatus status(RunningQuery query) {
        return ownStatus(queries.indexOf(query))
                .plusLate(streams.stream()
                        .filter(stream -> query.wiring().readsFeed(stream.name()))
                        .mapToLong(stream -> stream.totals().lateRows())
                        .sum());
    }

    Totals totals(boolean isAtWork) {
        Job job = running.get();
        Statistics now = job == null ? lastStatistics : job.gauges().counts();
        if (now == null) {
            return Totals.NONE;
        }
        long rowsWritten = queries.stream()
                .filter(query -> query.wiring().hasTarget())
                .mapToLong(RunningQuery::newRowsOut)
                .sum();
        double progress = isAtWork && !Double.isNaN(now.progress()) ? now.progress() : 1;
        return new Totals(now.rowsRead(), now.lateRows(), now.badRows(), now.nulledFailures(), rowsWritten, progress);
    }

    /** The copies of a query's operators; none once it is over. */
    List<Operator> operators(RunningQuery query) {
        Job job = running.get();
        return job == null ? List.of() : job.gauges().operators(queries.indexOf(query));
    }

    List<PlanText.Line> explain(RunningQuery query, boolean analyze) {
        Statistics now = analyze ? statistics() : null;
        return PlanText.lines(plan, queries.indexOf(query), now == null ? null : now.nodes());
    }

    private QueryStatus ownStatus(int index) {
        Job job = running.get();
        if (job != null) {
            return job.gauges().status(index);
        }
        return lastStatuses.isEmpty() ? QueryStatus.NONE : lastStatuses.get(index);
    }

    private @Nullable Statistics statistics() {
        Job job = running.get();
        return job == null ? lastStatistics : job.gauges().statistics();
    }
}
