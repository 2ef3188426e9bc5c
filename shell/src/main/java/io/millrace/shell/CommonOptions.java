package io.millrace.shell;

import static java.util.Objects.requireNonNullElse;

import io.millrace.driver.Engine;
import io.millrace.driver.Service;
import io.millrace.driver.Storage;
import io.millrace.driver.remote.RemoteService;
import io.millrace.executor.memory.MemoryLimit;
import io.millrace.plan.MillraceException;
import io.millrace.shell.print.Format;
import io.millrace.shell.terminal.Console;
import java.io.File;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The options that may stand before or after any command. */
final class CommonOptions {
    /** The environment variable that holds a server's token. */
    static final String TOKEN = "MILLRACE_TOKEN";

    private static final int MAX_PARALLELISM = 128;
    private static final Pattern SERVER = Pattern.compile("(?:(https?|jdbc:millrace)://)?([^/#]+)/?(?:#token=(.+))?");

    @Option(
            names = "--format",
            scope = ScopeType.INHERIT,
            paramLabel = "FORMAT",
            description = "table, csv or jsonl. Default: table on a terminal, else csv.")
    private @Nullable String format;

    @Option(
            names = "--parallelism",
            scope = ScopeType.INHERIT,
            paramLabel = "N",
            description = "The number of worker threads. Default: the cores.")
    private @Nullable Integer parallelism;

    @Option(
            names = "--memory",
            scope = ScopeType.INHERIT,
            paramLabel = "SIZE",
            description = "What queries and tables may hold together, such as 512m. Default: 60%% of Java's heap.")
    private @Nullable String memory;

    @Option(
            names = "--set",
            scope = ScopeType.INHERIT,
            paramLabel = "NAME=VALUE",
            description = "The value of $${NAME} in scripts. May be repeated.")
    private Map<String, String> variables = new LinkedHashMap<>();

    @Option(
            names = "--classpath",
            scope = ScopeType.INHERIT,
            paramLabel = "PATHS",
            description =
                    "The folders and jars that hold user functions and JDBC drivers, separated as in java -cp. May be repeated.")
    private List<String> classpath = new ArrayList<>();

    @Option(
            names = "--data",
            scope = ScopeType.INHERIT,
            paramLabel = "DIR",
            description = "Keeps definitions, tables and standing queries in this directory. Default: memory only.")
    private @Nullable Path data;

    @Option(
            names = "--abandon",
            scope = ScopeType.INHERIT,
            split = ",",
            paramLabel = "QUERY",
            description = "Opens --data without resuming a query whose files are gone.")
    private Set<String> abandoned = new LinkedHashSet<>();

    @Option(
            names = "--connect",
            scope = ScopeType.INHERIT,
            paramLabel = "URL",
            description = "Uses the server at http://HOST:PORT, with the token in MILLRACE_TOKEN or in its link.")
    private @Nullable String connect;

    @Option(names = "--debug", scope = ScopeType.INHERIT, description = "Shows the stack trace of an error.")
    private boolean debug;

    Format format(Console console) {
        if (format == null) {
            return console.isOutputTerminal() ? Format.TABLE : Format.CSV;
        }
        for (Format candidate : Format.values()) {
            if (candidate.name().equalsIgnoreCase(format)) {
                return candidate;
            }
        }
        throw new UsageException("there is no format \"" + format + "\"", "the formats are table, csv and jsonl");
    }

    /** Checks the options at once, and later opens the engine or the server that they name. */
    Supplier<Service> service() {
        if (connect == null) {
            return engine()::get;
        }
        if (data != null || memory != null || parallelism != null || !classpath.isEmpty()) {
            throw new UsageException(
                    "--connect takes no --data, --memory, --parallelism or --classpath", "give those to the server");
        }
        Matcher parts = SERVER.matcher(connect);
        URI server = parts.matches() ? RemoteService.address(parts.group(2), "https".equals(parts.group(1))) : null;
        if (server == null) {
            throw new UsageException("--connect names no server", "write it as http://HOST:PORT");
        }
        String token = requireNonNullElse(parts.group(3), requireNonNullElse(System.getenv(TOKEN), ""));
        return () -> new RemoteService(server, token, true);
    }

    /** As {@link #service}, for a command that needs an engine in this process. */
    Supplier<Engine> engine() {
        if (connect != null) {
            throw new UsageException("this command takes no --connect", "it is for the shell and for run");
        }
        int workers = parallelism();
        long memoryBytes = memoryBytes();
        Storage storage = storage();
        return () -> {
            Engine engine = new Engine(workers, System::currentTimeMillis, storage);
            engine.limitMemory(memoryBytes);
            return engine;
        };
    }

    int parallelism() {
        if (parallelism == null) {
            return Math.min(Runtime.getRuntime().availableProcessors(), MAX_PARALLELISM);
        }
        if (parallelism < 1 || parallelism > MAX_PARALLELISM) {
            throw new UsageException(
                    "--parallelism must be from 1 to " + MAX_PARALLELISM + ", not " + parallelism, null);
        }
        return parallelism;
    }

    private long memoryBytes() {
        try {
            return memory == null ? MemoryLimit.DEFAULT_BYTES : MemoryLimit.parse(memory);
        } catch (MillraceException e) {
            throw new UsageException("--" + e.getMessage(), e.hint());
        }
    }

    /** Finds what is on {@code --classpath}, after what {@code parent} finds. */
    ClassLoader classLoader(ClassLoader parent) {
        URL[] entries = classpath().stream().map(CommonOptions::classpathEntry).toArray(URL[]::new);
        return entries.length == 0 ? parent : new URLClassLoader(entries, parent);
    }

    List<String> classpath() {
        return classpath.stream()
                .flatMap(Pattern.compile(File.pathSeparator)::splitAsStream)
                .toList();
    }

    /** Whether any option is given that only an engine in this process, or on a server, can follow. */
    boolean needsEngine() {
        return data != null || memory != null || connect != null;
    }

    private static URL classpathEntry(String path) {
        File file = new File(path).getAbsoluteFile();
        if (!file.exists()) {
            throw new UsageException("--classpath names \"" + path + "\", which does not exist", null);
        }
        try {
            return file.toURI().toURL();
        } catch (MalformedURLException e) {
            throw new UncheckedIOException(e);
        }
    }

    boolean hasData() {
        return data != null;
    }

    /** Null if there is no data directory. */
    @Nullable
    Storage storage() {
        if (data == null && !abandoned.isEmpty()) {
            throw new UsageException("--abandon needs --data", null);
        }
        return data == null ? null : new Storage(data, abandoned).with(variables);
    }

    Map<String, String> variables() {
        return variables;
    }

    boolean debug() {
        return debug;
    }
}
