package io.millrace.executor.expression;

import io.millrace.executor.batch.Column;
import io.millrace.executor.batch.Doubles;
import io.millrace.executor.expression.library.Words;
import io.millrace.plan.Expr;
import io.millrace.plan.MillraceException;
import io.millrace.plan.Type;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The Java source of one subclass of {@link CompiledKernel}. */
final class KernelSource {
    /** A class file has room for 65,535 constants. Each method takes three, and each index past 32,767 one. */
    private static final int MAX_METHODS = 6000;

    private static final int MAX_BINDINGS = 50_000;

    private final List<Type> input;
    private final Bindings bindings = new Bindings();
    private final Set<String> imports = new TreeSet<>();
    private final StringBuilder methods = new StringBuilder();

    /** Parts are written in turn rather than at once, so a deep expression needs no deep stack. */
    private final Queue<Runnable> unwrittenParts = new ArrayDeque<>();

    private int methodCount;

    KernelSource(List<Type> input, @Nullable Expr filter, List<Expr> projections) {
        this.input = input;
        List.of(CompiledKernel.class, RowFailure.class, Column.class, Doubles.class, Words.class)
                .forEach(this::use);
        if (filter != null) {
            writeSelect(filter);
        }
        writeProject(projections, filter != null);
        while (!unwrittenParts.isEmpty()) {
            checkSize();
            unwrittenParts.remove().run();
        }
        checkSize();
    }

    String text() {
        return String.join("", imports) + "public final class " + GeneratedClasses.NAME + " extends CompiledKernel {\n"
                + methods + "}\n";
    }

    Bindings bindings() {
        return bindings;
    }

    Type inputType(int column) {
        return input.get(column);
    }

    /** The name by which the source can refer to a class. */
    String use(Class<?> type) {
        imports.add("import " + type.getName() + ";\n");
        return type.getSimpleName();
    }

    /** Adds a method of one row, {@code i}, and returns its name. */
    String addPart(Consumer<Code> body) {
        String name = "part" + methodCount++;
        unwrittenParts.add(() -> {
            Code code = new Code(this);
            body.accept(code);
            methods.append("void " + name + "(int i) {\n" + code.prelude() + code.body() + "}\n");
        });
        return name;
    }

    private void checkSize() {
        if (methodCount > MAX_METHODS || Math.max(bindings.words.size(), bindings.objects.size()) > MAX_BINDINGS) {
            throw new MillraceException(
                    MillraceException.Kind.LIMIT,
                    "the expressions of this query are too large to compile",
                    null,
                    "put long lists of values into a table, and join it");
        }
    }

    /** The row is written whether or not it passes, so that the loop has no branch to mispredict. */
    private void writeSelect(Expr filter) {
        Code code = new Code(this);
        Value passes = new ExprWriter(code).condition(filter);
        methods.append("""
                protected int select(int from, int to, int[] kept) {
                %sint count = 0;
                try {
                for (int i = from; i < to; i++) {
                %skept[count] = i;
                count += (int) %s;
                }
                } catch (RowFailure f) { failure = f; }
                return count;
                }
                """.formatted(code.prelude(), code.body(), passes.word()));
    }

    /** Projections share a loop until it is full. A loop stops before the row at which an earlier one failed. */
    private void writeProject(List<Expr> projections, boolean filtered) {
        StringBuilder calls = new StringBuilder();
        Code code = new Code(this);
        for (int c = 0; c < projections.size(); c++) {
            if (!CompiledKernel.isCopied(projections.get(c))) {
                store(code, new ExprWriter(code).words(projections.get(c)), c);
            }
            if (code.isHalfFull()
                    || (c == projections.size() - 1 && !code.body().isEmpty())) {
                calls.append("count = " + writeLoop(code, filtered) + "(from, kept, count, results, at);\n");
                code = new Code(this);
            }
        }
        methods.append("protected int project(int from, int[] kept, int count, Column[] results, int at) {\n" + calls
                + "return count;\n}\n");
    }

    private String writeLoop(Code code, boolean filtered) {
        String name = "project" + methodCount++;
        methods.append("""
                int %s(int from, int[] kept, int count, Column[] results, int at) {
                %sint j = 0;
                try {
                for (; j < count; j++) {
                int i = %s;
                %s}
                } catch (RowFailure f) { failure = f; }
                return j;
                }
                """.formatted(name, code.prelude(), filtered ? "kept[j]" : "from + j", code.body()));
        return name;
    }

    private static void store(Code code, Value value, int column) {
        code.reserve(2);
        String target = code.hoist("Column", "results[" + column + "]");
        code.unless(
                value.isNull(),
                () -> {
                    if (value.type().isWide()) {
                        code.line(target + ".setWords(at + j, " + value.word() + ", " + value.low() + ")");
                    } else {
                        code.line(target + ".setWord(at + j, " + value.word() + ")");
                    }
                    if (value.type().isBytes()) {
                        code.line(target + ".setRef(at + j, " + value.ref() + ")");
                    }
                },
                target + ".setNull(at + j)");
    }
}
