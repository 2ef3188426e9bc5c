package io.millrace.driver;

import static java.util.Objects.requireNonNull;

import io.millrace.executor.operator.correlate.SeriesPoints;
import io.millrace.plan.MillraceException;
import io.millrace.plan.Operation;
import io.millrace.plan.Plan;
import io.millrace.plan.PlanText;
import io.millrace.plan.Spelling;
import java.util.List;
import java.util.Set;

/** Looks into the standing queries between two rounds, so that even a statement that takes long does not hold it up. */
public final class Inspector {
    private final Registry registry;
    private final Scheduler scheduler;

    Inspector(Registry registry, Scheduler scheduler) {
        this.registry = registry;
        this.scheduler = scheduler;
    }

    /** In the order of the queries' names. */
    public List<QueryReport> reports() {
        return scheduler.call(() -> registry.standing().stream()
                .map(standing -> QueryReport.of(standing, scheduler.clockMillis()))
                .toList());
    }

    /** The number of standing queries. */
    public int count() {
        return registry.standing().size();
    }

    /** The query of a name, in any letter case. */
    public RunningQuery query(String name) {
        return find(name).query();
    }

    /** A query's plan, with the figures of each operator. */
    public List<PlanText.Line> plan(String query) {
        Registry.Standing standing = find(query);
        return scheduler.call(() -> standing.job().figures().explain(standing.query(), true));
    }

    /** The operations of which a query consists. */
    public List<Operation> operations(RunningQuery query) {
        Registry.Standing standing = registry.standing(requireNonNull(query.name()));
        int index = standing == null ? -1 : standing.job().queries().indexOf(query);
        if (standing == null || index < 0) {
            return List.of();
        }
        Plan plan = standing.job().plan();
        return plan.nodesOf(plan.queries().get(index)).stream()
                .mapToObj(id -> plan.nodes().get(id).operation())
                .toList();
    }

    /** The present windows of some series of a query's CORRELATE, by their ids as text. */
    public List<SeriesPoints> series(String query, Set<String> ids) {
        Registry.Standing standing = find(query);
        return scheduler.call(() -> standing.job().figures().operators(standing.query()).stream()
                .flatMap(operator -> SeriesPoints.heldBy(operator, ids).stream())
                .toList());
    }

    private Registry.Standing find(String query) {
        Registry.Standing standing = registry.standing(query);
        if (standing == null) {
            List<String> names = registry.standingQueries().stream()
                    .map(each -> requireNonNull(each.name()))
                    .toList();
            throw new MillraceException(
                    MillraceException.Kind.INVALID,
                    "there is no query \"" + query + "\"",
                    null,
                    Spelling.hint(query, names));
        }
        return standing;
    }
}
