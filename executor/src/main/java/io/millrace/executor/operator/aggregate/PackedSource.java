package io.millrace.executor.operator.aggregate;

import io.millrace.executor.batch.Column;
import io.millrace.executor.expression.GeneratedClasses;
import io.millrace.plan.Type;
import java.util.List;

/** Writes the {@link PackedLoops} of a layout. The source holds only its numbers. */
final class PackedSource {
    /** More would pass the size of the methods that the JIT compiler inlines into. */
    private static final int VALUES_IN_A_LOOP = 6;

    private static final int WORDS_IN_A_LINE = 8;
    private static final String PARAMETERS =
            "(long[] packed, int[] groups, Column[] columns, int from, int to, Spill spill)";

    private PackedSource() {}

    /** @param keyTypes those of the keys that are packed */
    static PackedLoops compile(List<Type> keyTypes, List<PackedValue> values, int stride) {
        StringBuilder source = new StringBuilder(
                """
                import %s;
                public final class %s extends %s {
                """.formatted(Column.class.getName(), GeneratedClasses.NAME, PackedLoops.class.getName()));
        source.append(check(keyTypes, stride));
        StringBuilder calls = new StringBuilder();
        for (int first = 0; first == 0 || first < values.size(); first += VALUES_IN_A_LOOP) {
            source.append(add(values, first, stride));
            calls.append("add" + first + "(packed, groups, columns, from, to, spill);\n");
        }
        source.append("public void add" + PARAMETERS + " {\n" + calls + "}\n}\n");
        return GeneratedClasses.compile(source.toString(), PackedLoops.class).get();
    }

    private static String check(List<Type> keyTypes, int stride) {
        StringBuilder arrays = new StringBuilder();
        StringBuilder difference = new StringBuilder();
        int word = PackedGroups.FIRST_KEY;
        for (int c = 0; c < keyTypes.size(); c++) {
            arrays.append("boolean[] nulls" + c + " = key[" + c + "].nulls;\n");
            difference.append("if (nulls" + c + " != null && nulls" + c + "[row]) nulls ^= " + (1L << c) + "L;\n");
            for (String array : keyTypes.get(c).isWide() ? List.of("words", "lows") : List.of("words")) {
                arrays.append("long[] " + array + c + " = key[" + c + "]." + array + ";\n");
                difference.append("bits |= packed[at + " + word++ + "] ^ " + array + c + "[row];\n");
            }
        }
        StringBuilder lines = new StringBuilder("packed[at + " + (stride - 1) + "]");
        for (int line = WORDS_IN_A_LINE; line < stride - 1; line += WORDS_IN_A_LINE) {
            lines.append(" + packed[at + " + line + "]");
        }
        return """
                public boolean check(long[] packed, int[] groups, Column[] key, int from, int to, long[] wrong) {
                %slong any = 0;
                long sum = 0;
                for (int row = from; row < to; row++) {
                int at = groups[row - from] * %s;
                sum += %s;
                long nulls = packed[at + %s];
                long bits = 0;
                %swrong[row - from] = bits | nulls;
                any |= bits | nulls;
                }
                fetched = sum;
                return any != 0;
                }
                """.formatted(arrays, stride, lines, PackedGroups.NULL_KEYS, difference);
    }

    private static String add(List<PackedValue> values, int first, int stride) {
        StringBuilder arrays = new StringBuilder();
        StringBuilder body = new StringBuilder(first == 0 ? "packed[at + " + PackedGroups.COUNT + "]++;\n" : "");
        for (int v = first; v < Math.min(values.size(), first + VALUES_IN_A_LOOP); v++) {
            PackedValue value = values.get(v);
            arrays.append("long[] words" + v + " = columns[" + value.argument + "].words;\n");
            arrays.append("boolean[] nulls" + v + " = columns[" + value.argument + "].nulls;\n");
            body.append("word = words" + v + "[row];\n");
            if (value.sum != PackedValue.ABSENT) {
                body.append("if (!%s(packed, at + %s, word)) spill.add(%s, group, word);\n"
                        .formatted(value.isDouble ? "addDouble" : "addInteger", value.sumWord, v));
            }
            if (value.hasExtremes()) {
                body.append("if (nulls%1$s == null || !nulls%1$s[row]) addExtremes(packed, at + %2$s, word);\n"
                        .formatted(v, value.leastWord));
            }
        }
        return """
                private void add%s%s {
                %sfor (int row = from; row < to; row++) {
                int group = groups[row - from];
                int at = group * %s;
                long word;
                %s}
                }
                """.formatted(first, PARAMETERS, arrays, stride, body);
    }
}
