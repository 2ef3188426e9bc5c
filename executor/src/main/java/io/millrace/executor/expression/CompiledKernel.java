package io.millrace.executor.expression;

import io.millrace.executor.batch.Batch;
import io.millrace.executor.batch.Column;
import io.millrace.executor.expression.library.TextCodec;
import io.millrace.executor.expression.library.ValueFailure;
import io.millrace.plan.Expr;
import io.millrace.plan.MillraceException;
import io.millrace.plan.Position;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What generated kernels have in common. A subclass selects and computes; this class copies the projections that are
 * plain columns or constants, and reports failures. It is public only for the sake of generated code.
 */
public class CompiledKernel implements Kernel {
    private static final int MAX_SHOWN = 80;

    protected final TextCodec texts = new TextCodec();
    protected long[] words = {};
    protected Object[] objects = {};
    protected Batch input = new Batch(List.of(), false, false);

    /** The failure that ended a loop early. */
    protected @Nullable RowFailure failure;

    // Whether the operand of a TRY or FAILS is being computed, and whether it has failed.
    protected boolean trying;
    protected boolean tryFailed;

    // How a method that computes part of an expression returns its value.
    protected long partWord;
    protected long partLow;
    protected @Nullable Object partRef;
    protected boolean partIsNull;
    protected boolean partMatched;

    private List<Expr.Call> sites = List.of();
    private Expr[] outputs = {};
    private Column[] constants = {};
    private boolean filters;
    private boolean nullOnError;
    private long nulledFailures;

    static boolean isCopied(Expr projection) {
        return projection instanceof Expr.Ref || projection instanceof Expr.Literal;
    }

    final Kernel bind(Bindings bindings, List<Expr> projections, boolean filters, boolean nullOnError) {
        this.words = bindings.words.stream().mapToLong(Long::longValue).toArray();
        this.objects = bindings.objects.stream().map(Supplier::get).toArray();
        this.sites = bindings.sites;
        this.outputs = projections.toArray(Expr[]::new);
        this.constants = new Column[outputs.length];
        for (int c = 0; c < outputs.length; c++) {
            if (outputs[c] instanceof Expr.Literal literal) {
                constants[c] = Constants.column(literal);
            }
        }
        this.filters = filters;
        this.nullOnError = nullOnError;
        return this;
    }

    @Override
    public final int run(Batch rows, int from, int to, int[] kept, Column[] results, int at) {
        input = rows;
        int count = project(from, kept, select(from, to, kept), results, at);
        for (int c = 0; c < outputs.length; c++) {
            if (outputs[c] instanceof Expr.Ref ref && filters && count < to - from) {
                results[c].gather(at, rows.columns[ref.index()], kept, 0, count);
            } else if (outputs[c] instanceof Expr.Ref ref) {
                results[c].copy(at, rows.columns[ref.index()], from, from + count);
            } else if (outputs[c] instanceof Expr.Literal) {
                for (int row = at; row < at + count; row++) {
                    results[c].copy(row, constants[c], 0);
                }
            }
        }
        RowFailure earliest = failure;
        if (earliest != null) {
            failure = null;
            throw new RowFailure(earliest.row(), count, earliest.error());
        }
        return count;
    }

    @Override
    public final long nulledFailures() {
        return nulledFailures;
    }

    /** Lists the rows that pass the filter, up to the first failure, and returns their number. */
    protected int select(int from, int to, int[] kept) {
        for (int row = from; row < to; row++) {
            kept[row - from] = row;
        }
        return to - from;
    }

    /** Computes the projections of the kept rows, up to the first failure, and returns how many rows are whole. */
    protected int project(int from, int[] kept, int count, Column[] results, int at) {
        return count;
    }

    /** Reports that a call failed on a row. If it returns, it returns true: the call's value is NULL. */
    protected final boolean fail(int site, RuntimeException cause, int row) {
        if (!(cause instanceof ValueFailure || cause instanceof ArithmeticException)) {
            throw cause;
        }
        if (trying) {
            tryFailed = true;
            return true;
        }
        if (!nullOnError) {
            throw new RowFailure(row, 0, error(sites.get(site), cause));
        }
        nulledFailures++;
        return true;
    }

    private static MillraceException error(Expr.Call call, RuntimeException cause) {
        Position position = call.position();
        String problem = cause instanceof ValueFailure ? String.valueOf(cause.getMessage()) : call.type() + " overflow";
        String hint = cause instanceof ValueFailure failure ? failure.hint() : overflowHint(call);
        if (position == null) {
            return new MillraceException(MillraceException.Kind.DATA, problem, null, hint);
        }
        String text = position.text().replaceAll("\\s+", " ");
        String shown = text.length() > MAX_SHOWN ? text.substring(0, MAX_SHOWN) + "..." : text;
        boolean isCast = call.function().equals("CAST");
        if (isCast && call.arguments().get(0) instanceof Expr.Literal && !text.endsWith(")")) {
            return new MillraceException(MillraceException.Kind.DATA, problem, position, null);
        }
        return new MillraceException(
                MillraceException.Kind.DATA,
                problem + (cause instanceof ValueFailure ? ", in " : " in ") + shown,
                position,
                isCast && text.regionMatches(true, 0, "CAST", 0, 4) ? "TRY_CAST gives NULL instead" : hint,
                cause.getCause());
    }

    private static @Nullable String overflowHint(Expr.Call call) {
        return switch (call.type().kind()) {
            case INT -> "CAST an operand to BIGINT";
            case BIGINT -> "CAST an operand to DECIMAL(38, 0) or DOUBLE";
            case DECIMAL -> "CAST an operand to DOUBLE, or to a DECIMAL with a smaller scale";
            case DATE, TIMESTAMP -> "years run from 1 to 9999";
            default -> null;
        };
    }
}
