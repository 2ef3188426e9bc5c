package io.millrace.planner.physical;

import io.millrace.plan.Expr;
import io.millrace.plan.Exprs;
import io.millrace.plan.Field;
import io.millrace.plan.JoinCondition;
import io.millrace.plan.JoinType;
import io.millrace.plan.Operation;
import io.millrace.planner.rel.Nodes;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.rel.core.JoinRelType;
import org.jspecify.annotations.Nullable;

/** The two sides of a join, each with a column for every key that is an expression, and the condition over them. */
record KeyedJoin(Flow left, Flow right, JoinCondition condition, int leftWidth, int rightWidth) {
    /** @param ordered whether the left side's order must be kept */
    static KeyedJoin of(Lowering lowering, Flow left, Flow right, Expr condition, boolean ordered) {
        Equalities equalities = Equalities.of(condition, left.width());
        List<Expr> leftColumns = new ArrayList<>(left.columns(0, left.width()));
        List<Expr> rightColumns = new ArrayList<>(right.columns(0, right.width()));
        List<JoinCondition.Key> keys = equalities.keys().stream()
                .map(key -> new JoinCondition.Key(
                        place(key.left(), leftColumns), place(key.right(), rightColumns), key.nullMatches()))
                .toList();
        JoinCondition.Trial trial = trialOf(equalities, left.width(), leftColumns, rightColumns);
        int added = leftColumns.size() - left.width();
        List<Expr> both = Nodes.concat(left.columns(0, left.width()), right.columns(0, right.width()));
        Expr residual = Exprs.and(equalities.rest())
                .mapRefs(column -> new Expr.Ref(
                        column < left.width() ? column : column + added,
                        both.get(column).type()));
        boolean nullOnError = lowering.query.nullOnError();
        boolean lenient = nullOnError || equalities.overflowMatchesNothing();
        return new KeyedJoin(
                widen(lowering, left, leftColumns, lenient, ordered),
                widen(lowering, right, rightColumns, lenient, false),
                new JoinCondition(
                        keys, trial, residual.equals(Exprs.TRUE) ? null : residual, nullOnError && residual.canFail()),
                left.width(),
                right.width());
    }

    /** Adds the columns of the keys on trial, if there are any. A row that a guard refuses does not compute them. */
    private static JoinCondition.@Nullable Trial trialOf(
            Equalities equalities, int leftWidth, List<Expr> leftColumns, List<Expr> rightColumns) {
        List<Equalities.Key> tried = equalities.onTrial(leftWidth);
        if (tried.isEmpty()) {
            return null;
        }
        TrialSide left = new TrialSide(equalities.guardOf(true, leftWidth), leftColumns);
        TrialSide right = new TrialSide(equalities.guardOf(false, leftWidth), rightColumns);
        return new JoinCondition.Trial(
                tried.stream()
                        .map(key ->
                                new JoinCondition.Key(left.key(key.left()), right.key(key.right()), key.nullMatches()))
                        .toList(),
                left.failed(tried.stream().map(Equalities.Key::left)),
                right.failed(tried.stream().map(Equalities.Key::right)));
    }

    private record TrialSide(Expr guard, List<Expr> columns) {
        int key(Expr key) {
            return place(guarded(Exprs.attempt(key), new Expr.Literal(null, key.type())), columns);
        }

        int failed(Stream<Expr> keys) {
            return place(guarded(Exprs.or(keys.map(Exprs::fails).toList()), Exprs.FALSE), columns);
        }

        private Expr guarded(Expr value, Expr otherwise) {
            return guard.equals(Exprs.TRUE) ? value : Exprs.caseWhen(guard, value, otherwise);
        }
    }

    static JoinType typeOf(JoinRelType type) {
        return type == JoinRelType.LEFT_MARK ? JoinType.MARK : JoinType.valueOf(type.name());
    }

    /** The columns of the join, with the added ones. */
    List<Field> fields(JoinType type, List<Field> wanted) {
        List<Field> leftFields =
                Nodes.concat(wanted.subList(0, leftWidth), left.fields().subList(leftWidth, left.width()));
        List<Field> rest = Nodes.concat(leftFields, wanted.subList(leftWidth, wanted.size()));
        return type.emitsPairs() ? Nodes.concat(rest, right.fields().subList(rightWidth, right.width())) : rest;
    }

    /** Drops the added columns from the join's output. */
    Flow narrow(Pipes pipes, Flow joined, int wantedWidth, boolean ordered) {
        int afterLeft = wantedWidth - leftWidth;
        return pipes.keep(
                joined,
                Nodes.concat(Nodes.range(0, leftWidth), Nodes.range(left.width(), left.width() + afterLeft)),
                ordered);
    }

    static int place(Expr key, List<Expr> columns) {
        if (!columns.contains(key)) {
            columns.add(key);
        }
        return columns.indexOf(key);
    }

    static Flow widen(Lowering lowering, Flow side, List<Expr> columns, boolean nullOnError, boolean ordered) {
        List<String> names = side.fields().stream().map(Field::name).toList();
        List<Field> fields = columns.stream()
                .map(column -> new Field(
                        column instanceof Expr.Ref ref ? names.get(ref.index()) : column.text(names), column.type()))
                .toList();
        return lowering.pipes.calc(side, new Operation.Calc(null, columns, nullOnError), fields, ordered);
    }
}
