package io.millrace.plan;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A typed scalar expression over one row. {@link Exprs} builds them. */
public sealed interface Expr extends Serializable {
    Type type();

    /** Whether some row could make it fail, by an overflow, a bad cast or the like. */
    default boolean canFail() {
        return false;
    }

    /** This expression with each column replaced by what {@code replacement} gives for its index. */
    default Expr mapRefs(IntFunction<Expr> replacement) {
        return this;
    }

    /** The columns that it reads. */
    default BitSet refs() {
        return new BitSet();
    }

    /** As SQL, for plans. */
    default String text(List<String> columnNames) {
        return ExprText.of(this, columnNames::get);
    }

    /** A column of the row, from 0. */
    record Ref(int index, Type type) implements Expr {
        @Override
        public Expr mapRefs(IntFunction<Expr> replacement) {
            return replacement.apply(index);
        }

        @Override
        public BitSet refs() {
            BitSet refs = new BitSet();
            refs.set(index);
            return refs;
        }
    }

    /**
     * A constant.
     *
     * @param value a Boolean, a Double, a BigDecimal of the type's scale, a String or a List of such; for every other
     *     type a Long that counts as {@link Type.Kind} says
     */
    record Literal(@Nullable Serializable value, Type type) implements Expr {}

    /** The row's instant, as a TIMESTAMP or a BIGINT. */
    record RowInstant(Type type) implements Expr {}

    /** The number that orders the row among those of its instant. */
    record RowSequence() implements Expr {
        @Override
        public Type type() {
            return Type.BIGINT;
        }
    }

    /**
     * An operator or a function, whose arguments already have the types that it takes.
     *
     * @param function one of {@link ScalarFunctions}, or a form that the executor knows itself: {@code AND},
     *     {@code OR}, {@code NOT}, a comparison, {@code IS NOT DISTINCT FROM}, {@code IS NULL}, {@code IS TRUE},
     *     {@code IN}, {@code CASE} (condition, result, ..., otherwise), {@code COALESCE}, {@code NULLIF},
     *     {@code GREATEST}, {@code LEAST}, {@code CAST}, {@code TRY_CAST}, {@code ARRAY}, {@code ELEMENT_AT},
     *     {@code CARDINALITY}, {@code SINGLE_VALUE} (a value and how many rows it came from), {@code FINITE} (a DOUBLE
     *     that must be finite), {@code TRY} and {@code FAILS} (see {@link Exprs}), or {@code LITERAL} (a text constant
     *     that is read as the call's type before the query starts)
     * @param position where the user wrote it; kept only if an error could point there, so that other calls are equal
     *     wherever they stand
     * @param user what computes it, if the function is {@link UserMethod#CALL}
     */
    record Call(
            String function,
            List<Expr> arguments,
            Type type,
            @Nullable Position position,
            @Nullable UserMethod user) implements Expr {
        public Call(String function, List<Expr> arguments, Type type, @Nullable Position position) {
            this(function, arguments, type, position, null);
        }

        public Call withArguments(List<Expr> others) {
            return new Call(function, List.copyOf(others), type, position, user);
        }

        @Override
        public boolean canFail() {
            if (function.equals("TRY") || function.equals("FAILS")) {
                return false;
            }
            for (Expr argument : arguments) {
                if (argument.canFail()) {
                    return true;
                }
            }
            return failsItself();
        }

        /** Whether it can fail although its arguments do not. */
        public boolean failsItself() {
            if (function.equals("/") && type.isInteger() && arguments.get(1) instanceof Literal divisor) {
                // Only the least integer divided by -1 overflows.
                return divisor.value() instanceof Number number && number.longValue() == -1;
            }
            return switch (function) {
                case "CAST" -> !arguments.get(0).type().alwaysConvertsTo(type);
                case "SINGLE_VALUE", "FINITE", UserMethod.CALL -> true;
                default ->
                    ScalarFunctions.find(this).filter(f -> f.canFail(type)).isPresent();
            };
        }

        @Override
        public Expr mapRefs(IntFunction<Expr> replacement) {
            List<Expr> mapped = new ArrayList<>();
            for (Expr argument : arguments) {
                mapped.add(argument.mapRefs(replacement));
            }
            return withArguments(mapped);
        }

        @Override
        public BitSet refs() {
            BitSet refs = new BitSet();
            for (Expr argument : arguments) {
                refs.or(argument.refs());
            }
            return refs;
        }
    }
}
