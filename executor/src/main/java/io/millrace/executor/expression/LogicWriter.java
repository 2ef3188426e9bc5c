package io.millrace.executor.expression;

import io.millrace.executor.expression.library.ValueFailure;
import io.millrace.plan.Expr;
import io.millrace.plan.Expr.Call;
import io.millrace.plan.ScalarFunctions;
import io.millrace.plan.Type;
import java.util.ArrayList;
import java.util.List;

/** Writes three-valued logic, and the forms that evaluate an operand only if those before it leave the result open. */
final class LogicWriter {
    private static final int MAX_BRANCHES = ExprWriter.MAX_OPERANDS / 2;

    private record Branch(Expr condition, Expr result) {}

    private final ExprWriter writer;
    private final Code code;

    LogicWriter(ExprWriter writer) {
        this.writer = writer;
        this.code = writer.code();
    }

    /** AND or OR. An operand that is cheap and cannot fail is evaluated regardless, which saves a branch. */
    Value junction(Call call, boolean isCondition) {
        boolean isAnd = call.function().equals("AND");
        String truth = code.local("long", isAnd ? "1L" : "0L");
        String unknown = isCondition ? Value.NEVER : code.local("boolean", "false");
        String settled = isAnd ? "!" + unknown + " && " + truth + " == 0L" : truth + " != 0L";
        code.exitable(exit -> {
            for (Expr operand : call.arguments()) {
                if (operand.canFail() || isCostly(operand)) {
                    code.when(settled, () -> code.line(exit));
                }
                Value value = writer.write(operand, isCondition);
                if (!isCondition) {
                    String neitherSettles = isAnd
                            ? "(%s || %s != 0L) && (%s || %s != 0L)"
                                    .formatted(unknown, truth, value.isNull(), value.word())
                            : "(%s | %s) == 0L".formatted(truth, value.word());
                    code.line("%s = (%s || %s) && %s".formatted(unknown, unknown, value.isNull(), neitherSettles));
                }
                code.line(truth + (isAnd ? " &= " : " |= ") + value.word());
            }
        });
        return Value.of(Type.BOOLEAN, unknown, truth);
    }

    Value not(Call call) {
        Value value = writer.value(call.arguments().get(0));
        return truth(code, value.isNull(), value.word() + " ^ 1L");
    }

    Value isNull(Call call) {
        return truth(code, Value.NEVER, writer.value(call.arguments().get(0)).isNull() + " ? 1L : 0L");
    }

    /** A BOOLEAN that is {@code word} unless it is NULL. */
    static Value truth(Code code, String isNull, String word) {
        String flag = code.flag(isNull);
        return Value.of(
                Type.BOOLEAN, flag, code.local("long", flag.equals(Value.NEVER) ? word : flag + " ? 0L : " + word));
    }

    Value choice(Call call) {
        List<Expr> arguments = call.arguments();
        List<Branch> branches = new ArrayList<>();
        for (int i = 0; i + 1 < arguments.size(); i += 2) {
            branches.add(new Branch(arguments.get(i), arguments.get(i + 1)));
        }
        Value result = code.variable(call.type(), "true");
        code.exitable(exit -> {
            tryBranches(branches, result, exit);
            code.assign(result, writer.words(arguments.get(arguments.size() - 1)));
        });
        return result;
    }

    Value coalesce(Call call) {
        Value result = code.variable(call.type(), "true");
        for (Expr operand : call.arguments()) {
            code.when(result.isNull(), () -> code.assign(result, writer.words(operand)));
        }
        return result;
    }

    /** TRY or FAILS. */
    Value attempt(Call call) {
        code.line("trying = true");
        code.line("tryFailed = false");
        Value value = writer.words(call.arguments().get(0));
        code.line("trying = false");
        return call.function().equals("TRY") ? value : truth(code, Value.NEVER, "tryFailed ? 1L : 0L");
    }

    Value singleValue(Call call) {
        Value count = writer.words(call.arguments().get(1));
        Value result = code.variable(call.type(), "true");
        String cause = code.source().use(ValueFailure.class) + ".severalRows(" + count.word() + ")";
        code.unless(
                "!" + count.isNull() + " && " + count.word() + " > 1L",
                () -> code.assign(result, writer.words(call.arguments().get(0))),
                code.failure(call, cause));
        return result;
    }

    /** Assigns the result of the first branch whose condition holds, and exits. Many branches are a tree of parts. */
    private void tryBranches(List<Branch> branches, Value result, String exit) {
        if (branches.size() <= MAX_BRANCHES) {
            for (Branch branch : branches) {
                code.when(writer.condition(branch.condition()).word() + " != 0L", () -> {
                    code.assign(result, writer.words(branch.result()));
                    code.line(exit);
                });
            }
            return;
        }
        for (List<Branch> group : ExprWriter.groups(branches, MAX_BRANCHES)) {
            Value value =
                    code.part(result.type(), part -> new LogicWriter(new ExprWriter(part)).match(group, result.type()));
            code.when("partMatched", () -> {
                code.assign(result, value);
                code.line(exit);
            });
        }
    }

    private Value match(List<Branch> branches, Type type) {
        code.reserve(ExprWriter.MAX_OPERANDS);
        Value result = code.variable(type, "true");
        String matched = code.local("boolean", "true");
        code.exitable(exit -> {
            tryBranches(branches, result, exit);
            code.line(matched + " = false");
        });
        code.line("partMatched = " + matched);
        return result;
    }

    /** Whether it calls a user's function or one of text, or has so many operands that a branch is cheaper. */
    private static boolean isCostly(Expr expr) {
        if (!(expr instanceof Call call)) {
            return false;
        }
        boolean isFunction = !ScalarFunctions.named(call.function()).isEmpty();
        for (Expr argument : call.arguments()) {
            if ((isFunction && argument.type().equals(Type.VARCHAR)) || isCostly(argument)) {
                return true;
            }
        }
        return call.user() != null || call.arguments().size() >= ExprWriter.MAX_OPERANDS;
    }
}
