package io.millrace.plan;

import java.util.Optional;

/** What messages say about the state of a plan's nodes. */
public final class StateText {
    private static final int MAX_TITLE = 120;

    private StateText() {}

    /** The node as EXPLAIN names it. */
    public static String title(Plan plan, int id) {
        String title = new OperationText(plan, plan.nodes().get(id)).title();
        return title.length() <= MAX_TITLE ? title : title.substring(0, MAX_TITLE) + "...";
    }

    /** The lowest node of a query whose state nothing bounds. */
    public static Optional<Integer> firstUnbounded(Plan plan, Plan.Query query) {
        return plan.nodesOf(query).stream()
                .filter(id -> isUnbounded(plan, id))
                .boxed()
                .findFirst();
    }

    /** What would make the node's state smaller. */
    public static String remedy(Plan plan, int id) {
        Plan.Node node = plan.nodes().get(id);
        Operation operation = node.operation();
        if (operation instanceof Operation.Recurse) {
            return Operation.Recurse.HOW_TO_END;
        } else if (node.time() == null) {
            return "read fewer rows or columns";
        } else if (operation instanceof Operation.Scan) {
            return "declare a shorter SLACK";
        } else if (operation instanceof Operation.Trends) {
            return "use a shorter WITHIN, a longer SLIDE or fewer partitions";
        } else if (operation instanceof Operation.Correlate) {
            return "use a smaller window_size or fewer series";
        } else if (operation instanceof Operation.Hold) {
            return "raise min_corr, or name targets";
        } else if (operation instanceof Operation.Recognize) {
            return "give the pattern a WITHIN, or a shorter one, or use fewer partitions";
        } else if (operation instanceof Operation.ContentWindow) {
            return "let the windows close sooner";
        } else if (operation instanceof Operation.Approximate) {
            return "use fewer keys, or arguments that make it smaller";
        } else if (!isUnbounded(plan, id)) {
            return "use a shorter window, or fewer keys or columns";
        } else if (operation instanceof Operation.RowsWindow) {
            return "add a RANGE after ROWS, so that idle keys are forgotten";
        } else if (operation instanceof Operation.Previous) {
            return "partition by fewer keys; or, in place of PREV, compare with a variable's column, as in A.price";
        } else if (operation instanceof Operation.Over) {
            return "partition by fewer keys, or use a RANGE frame, which forgets idle ones";
        }
        return "give each stream a window that drops rows, such as [RANGE "
                + (node.time() == TimeKind.PHYSICAL ? "1 HOUR" : "1000") + "]";
    }

    private static boolean isUnbounded(Plan plan, int id) {
        String state = new OperationText(plan, plan.nodes().get(id)).state();
        return state != null && state.contains(OperationText.UNBOUNDED);
    }
}
