package io.millrace.planner.sql;

import io.millrace.plan.UserMethod;
import io.millrace.planner.expression.RexExprs;
import io.millrace.planner.rel.Nodes;
import io.millrace.planner.rel.Placeholder;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlOperator;

/**
 * Finds the operands of a subquery's placeholder whose values could make it fail, and for which NULL could not. A
 * parameter that is only added to or subtracted from is none, since a bound on a time must stay recognisable.
 */
final class RiskyOperands {
    private static final Set<String> SHIFTING = Set.of("+", "-");
    private static final Set<String> REPLACING_NULL = Set.of("COALESCE", "CASE", "ARRAY", UserMethod.CALL);

    private final Set<SqlOperator> risky = new HashSet<>();
    private final Set<SqlOperator> riskyAsNull = new HashSet<>();

    private RiskyOperands() {}

    /** Their indexes. */
    static List<Integer> of(RexCall call) {
        Subquery subquery = ((Placeholder) call.getOperator()).meaning(Subquery.class);
        List<Placeholder> parameters = subquery.correlation().placeholders();
        RiskyOperands uses = new RiskyOperands();
        uses.search(subquery.relation().node());
        uses.risky.removeAll(uses.riskyAsNull);
        return Nodes.range(0, call.getOperands().size()).stream()
                .filter(i -> RexExprs.canFail(call.getOperands().get(i))
                        || (i >= subquery.compared() && uses.risky.contains(parameters.get(i - subquery.compared()))))
                .toList();
    }

    private void search(RelNode node) {
        if (node instanceof Project project) {
            project.getProjects().forEach(each -> search(each, false));
        } else if (node instanceof Filter filter) {
            search(filter.getCondition(), false);
        } else if (node instanceof Join join) {
            search(join.getCondition(), false);
        }
        node.getInputs().forEach(this::search);
    }

    /** @param isArgument whether a call that can fail takes its value */
    private void search(RexNode expression, boolean isArgument) {
        if (!(expression instanceof RexCall call)) {
            return;
        }
        String function = call.getOperator().getName();
        boolean canFail = RexExprs.canFailItself(call);
        if (canFail && !SHIFTING.contains(function)) {
            addParameters(call, risky);
        }
        if ((isArgument || canFail) && (REPLACING_NULL.contains(function) || function.startsWith("IS "))) {
            addParameters(call, riskyAsNull);
        }
        call.getOperands().forEach(operand -> search(operand, isArgument || canFail));
    }

    private static void addParameters(RexCall call, Set<SqlOperator> target) {
        Placeholder.find(List.of(call), Correlation.Parameter.class).forEach(each -> target.add(each.getOperator()));
    }
}
