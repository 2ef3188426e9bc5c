package io.millrace.executor.expression;

import java.lang.reflect.Constructor;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.codehaus.commons.compiler.CompileException;
import org.codehaus.janino.SimpleCompiler;

/** Compiles generated Java. Equal sources share a class, and so what the JIT compiler has made of it. */
public final class GeneratedClasses {
    /** That of the one class of every source. */
    public static final String NAME = "Generated";

    private static final int CACHED_CLASSES = 256;

    private static final Map<String, Constructor<?>> BY_SOURCE =
            Collections.synchronizedMap(new LinkedHashMap<>(CACHED_CLASSES, 0.75f, true) {
                @Override
                protected boolean removeEldestEntry(Map.Entry<String, Constructor<?>> eldest) {
                    return size() > CACHED_CLASSES;
                }
            });

    private GeneratedClasses() {}

    /** Returns a maker of instances, which any thread may call. */
    public static <T> Supplier<T> compile(String source, Class<T> base) {
        Constructor<?> constructor = BY_SOURCE.computeIfAbsent(source, GeneratedClasses::load);
        return () -> {
            try {
                return base.cast(constructor.newInstance());
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException(e);
            }
        };
    }

    private static Constructor<?> load(String source) {
        try {
            SimpleCompiler compiler = new SimpleCompiler();
            compiler.setParentClassLoader(GeneratedClasses.class.getClassLoader());
            compiler.cook(source);
            return compiler.getClassLoader().loadClass(NAME).getConstructor();
        } catch (CompileException | ReflectiveOperationException e) {
            throw new IllegalStateException("cannot compile\n" + source, e);
        }
    }
}
