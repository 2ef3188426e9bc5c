package io.millrace.planner.sql;

import io.millrace.plan.Aggregate;
import io.millrace.plan.MillraceException;
import io.millrace.plan.Position;
import org.jspecify.annotations.Nullable;

/** The two ways in which a statement that parses is refused. */
final class Errors {
    private Errors() {}

    static MillraceException invalid(String message, Position position, @Nullable String hint) {
        return new MillraceException(MillraceException.Kind.INVALID, message, position, hint);
    }

    static MillraceException unsupported(String what, Position position, @Nullable String hint) {
        return new MillraceException(MillraceException.Kind.UNSUPPORTED, what + " is not supported", position, hint);
    }

    /** Such a sum has no state of fixed size. */
    static void refuseSumOfTrends(Aggregate aggregate, String where, Position position) {
        if (aggregate.addsUnbounded()) {
            throw unsupported("adding up a trend query's counts or sums in " + where, position, "CAST them to DOUBLE");
        }
    }

    /** {@code 1 column} or {@code 2 columns}. */
    static String columns(int count) {
        return count + (count == 1 ? " column" : " columns");
    }
}
