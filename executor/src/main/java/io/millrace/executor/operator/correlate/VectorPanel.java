package io.millrace.executor.operator.correlate;

import io.millrace.executor.expression.GeneratedClasses;
import java.util.Locale;

/**
 * A panel on the Vector API, which keeps a tile of products in registers. Java has that API only if it was started with
 * {@code --add-modules jdk.incubator.vector}, so the kernel is compiled when it is first needed, for this processor.
 */
public final class VectorPanel implements Panel {
    private static final String MODULE = "jdk.incubator.vector";

    /** What is generated. */
    public interface Kernel {
        /** The columns of a tile. */
        int width();

        /** Multiplies a group of rows by a strip, which holds each dimension's columns side by side. */
        void tile(float[][] rows, int row, float[] strip, int dimensions, float[][] products, int column);
    }

    private static final class Compiled {
        static final Kernel KERNEL = compile();
    }

    private final int dimensions;
    private final int stripWidth = Compiled.KERNEL.width();
    private final float[][] strips;

    VectorPanel(int dimensions, int width) {
        this.dimensions = dimensions;
        this.strips = new float[width / stripWidth][dimensions * stripWidth];
    }

    static boolean isAvailable() {
        return ModuleLayer.boot().findModule(MODULE).isPresent();
    }

    @Override
    public void set(int column, float[] vector) {
        float[] strip = strips[column / stripWidth];
        int lane = column % stripWidth;
        for (int k = 0; k < dimensions; k++) {
            strip[k * stripWidth + lane] = vector[k];
        }
    }

    @Override
    public void multiply(float[][] rows, int rowCount, int columnCount, float[][] products) {
        for (int column = 0; column < columnCount; column += stripWidth) {
            for (int row = 0; row < rowCount; row += ROW_GROUP) {
                Compiled.KERNEL.tile(rows, row, strips[column / stripWidth], dimensions, products, column);
            }
        }
    }

    private static Kernel compile() {
        try {
            Object species = Class.forName(MODULE + ".FloatVector")
                    .getField("SPECIES_PREFERRED")
                    .get(null);
            int lanes = (int)
                    Class.forName(MODULE + ".VectorSpecies").getMethod("length").invoke(species);
            return GeneratedClasses.compile(source(Math.min(lanes, 16)), Kernel.class)
                    .get();
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("cannot use the Vector API", e);
        }
    }

    private static String source(int lanes) {
        int vectors = 2;
        StringBuilder before = new StringBuilder();
        StringBuilder loop = new StringBuilder();
        StringBuilder after = new StringBuilder();
        for (int v = 0; v < vectors; v++) {
            loop.append(String.format(
                    Locale.ROOT,
                    "FloatVector b%d = FloatVector.fromArray(S, strip, k * %d + %d);",
                    v,
                    vectors * lanes,
                    v * lanes));
        }
        for (int r = 0; r < ROW_GROUP; r++) {
            before.append(String.format(Locale.ROOT, "float[] row%d = rows[row + %d];", r, r));
            loop.append(String.format(Locale.ROOT, "FloatVector a%d = FloatVector.broadcast(S, row%d[k]);", r, r));
            for (int v = 0; v < vectors; v++) {
                String sum = "c" + r + "_" + v;
                before.append(String.format(Locale.ROOT, "FloatVector %s = FloatVector.zero(S);", sum));
                loop.append(String.format(Locale.ROOT, "%s = a%d.fma(b%d, %s);", sum, r, v, sum));
                after.append(String.format(
                        Locale.ROOT, "%s.intoArray(products[row + %d], column + %d);", sum, r, v * lanes));
            }
        }
        return String.format(
                Locale.ROOT,
                """
                import jdk.incubator.vector.*;
                public final class %s implements %s {
                    private static final VectorSpecies S = FloatVector.SPECIES_%d;
                    public int width() { return %d; }
                    public void tile(float[][] rows, int row, float[] strip, int dimensions, float[][] products, int column) {
                        %s for (int k = 0; k < dimensions; k++) { %s } %s
                    }
                }""",
                GeneratedClasses.NAME,
                Kernel.class.getCanonicalName(),
                lanes * Float.SIZE,
                vectors * lanes,
                before,
                loop,
                after);
    }
}
