package io.millrace.plan;

/** Tells, for the state of one node, which relations have no bound. */
record Growth(Plan plan, Plan.Node node) {
    /** Whether the relation that a node gives may grow for as long as its streams run. */
    boolean grows(Plan.Node from) {
        Operation operation = from.operation();
        if (isBoundedInItself(from)) {
            return false;
        } else if (operation instanceof Operation.CubeCells cells) {
            return CubeText.grows(cells.cube());
        } else if (operation instanceof Operation.Window window) {
            return !window.window().isBounded();
        } else if (operation instanceof Operation.RowsWindow window) {
            return !window.partition().isEmpty() && window.range() == TimeKind.NEVER;
        } else if (operation instanceof Operation.WindowJoin join && from.weighted()) {
            return !join.left().isBounded() || !join.right().isBounded();
        } else if (operation instanceof Operation.SlicedAggregate sliced && from.weighted()) {
            return !sliced.window().isBounded();
        } else if (operation instanceof Operation.Rank rank
                && rank.ranking().isLimited()
                && rank.ranking().partition().isEmpty()) {
            return from.equals(node)
                    && grows(plan.nodes().get(node.inputs().get(0).node()));
        }
        boolean isStream = !from.weighted() && !from.equals(node);
        return isStream
                || from.inputs().stream()
                        .map(input -> plan.nodes().get(input.node()))
                        .anyMatch(this::grows);
    }

    private boolean isBoundedInItself(Plan.Node from) {
        Operation operation = from.operation();
        boolean isSynopsisOfStream = operation instanceof Operation.Approximate
                && from.weighted()
                && !plan.nodes().get(from.inputs().get(0).node()).weighted();
        return from.time() == null
                || operation instanceof Operation.OrDefault
                || operation instanceof Operation.Ticks
                || operation instanceof Operation.Expiring
                || isSynopsisOfStream;
    }
}
