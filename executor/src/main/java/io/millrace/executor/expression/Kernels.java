package io.millrace.executor.expression;

import io.millrace.plan.Expr;
import io.millrace.plan.MillraceException;
import io.millrace.plan.Type;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Compiles filters and projections. */
public final class Kernels {
    private Kernels() {}

    /**
     * Compiles once. The supplier, which any thread may call, makes a kernel for each worker.
     *
     * @param nullOnError whether a failure is counted and gives NULL
     * @throws MillraceException if a constant date or pattern is malformed
     */
    public static Supplier<Kernel> compile(
            List<Type> input, @Nullable Expr filter, List<Expr> projections, boolean nullOnError) {
        List<Expr> outputs = projections.stream().map(Constants::fold).toList();
        if (filter == null && outputs.stream().allMatch(CompiledKernel::isCopied)) {
            return () -> new CompiledKernel().bind(new Bindings(), outputs, false, nullOnError);
        }
        KernelSource source = new KernelSource(input, filter == null ? null : Constants.fold(filter), outputs);
        Supplier<CompiledKernel> kernels = GeneratedClasses.compile(source.text(), CompiledKernel.class);
        Bindings bindings = source.bindings();
        return () -> kernels.get().bind(bindings, outputs, filter != null, nullOnError);
    }
}
