package io.millrace.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.millrace.driver.Engine;
import io.millrace.driver.Failures;
import io.millrace.plan.MillraceException;
import io.millrace.shell.terminal.Console;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The command line's entry point. With no command it opens the shell, or runs piped input as a script. */
@Command(
        name = "millrace",
        description = {
            "Continuous SQL queries over streams and files.",
            "With no command, opens the shell, or runs the script that is piped to standard input."
        },
        footer = "%nExit status: 0; 1 for a failed statement, query or test; 2 for wrong usage.",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT,
        versionProvider = Main.Version.class)
public final class Main implements Callable<Integer> {
    static final int SUCCEEDED = 0;
    static final int FAILED = 1;
    static final int MISUSED = 2;

    private static final int STOP_SECONDS = 3;
    private static final int SAVE_SECONDS = 120;

    private final Console console;

    @Mixin
    private final CommonOptions options = new CommonOptions();

    private Main(Console console) {
        this.console = console;
    }

    public static void main(String[] arguments) {
        Thread warmUp = new Thread(Engine::warmUp, "millrace-warm-up");
        warmUp.setDaemon(true);
        warmUp.start();
        Console console = Console.system();
        CompletableFuture<Integer> status = new CompletableFuture<>();
        Runtime.getRuntime()
                .addShutdownHook(new Thread(() -> Runtime.getRuntime().halt(stop(console, status))));
        try {
            status.complete(execute(console, arguments));
        } finally {
            status.complete(FAILED);
        }
        System.exit(status.join());
    }

    /**
     * Ctrl-C starts the JVM's shutdown, which this holds until the command has stopped. The wait is bounded, since the
     * command may be blocked on a pipe that nobody reads.
     */
    private static int stop(Console console, CompletableFuture<Integer> status) {
        if (!status.isDone()) {
            console.interrupt();
        }
        status.copy().completeOnTimeout(FAILED, STOP_SECONDS, TimeUnit.SECONDS).join();
        if (!status.isDone() && console.hasStateToSave()) {
            console.note("taking a last checkpoint");
            return status.completeOnTimeout(FAILED, SAVE_SECONDS, TimeUnit.SECONDS)
                    .join();
        }
        return status.getNow(FAILED);
    }

    /** Runs one command line and returns its exit status. */
    static int execute(Console console, String... arguments) {
        Main main = new Main(console);
        CommandLine commandLine = new CommandLine(main)
                .addSubcommand(new RunCommand(console, main.options))
                .addSubcommand(new TestCommand(console, main.options))
                .addSubcommand(new ServeCommand(console, main.options))
                .addSubcommand(new SubmitCommand(console, main.options))
                .addSubcommand(new ClasspathCommand(console))
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setExecutionStrategy(main::executeWithClasspath)
                .setOut(new PrintWriter(new OutputStreamWriter(console.out(), UTF_8)))
                .setParameterExceptionHandler((problem, unused) -> main.misused(problem))
                .setExecutionExceptionHandler((problem, command, unused) -> main.failed(problem));
        try {
            return commandLine.execute(arguments);
        } catch (Error problem) {
            return main.failed(problem);
        }
    }

    @Override
    public Integer call() {
        if (console.isInputTerminal()) {
            return InteractiveRun.run(console, options, new Version().getVersion()[0]);
        }
        return new ScriptRun(console, options)
                .run(ScriptFile.standardInput(console).parse(options.variables()));
    }

    /** The engine looks for user functions in the context class loader, which new threads inherit. */
    private int executeWithClasspath(CommandLine.ParseResult parsed) {
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        try {
            thread.setContextClassLoader(options.classLoader(before));
            console.savesState(options.hasData());
            return new CommandLine.RunLast().execute(parsed);
        } catch (UsageException problem) {
            return failed(problem);
        } finally {
            thread.setContextClassLoader(before);
        }
    }

    private int misused(ParameterException problem) {
        String hint = "see `" + problem.getCommandLine().getCommandSpec().qualifiedName() + " --help`";
        String message = requireNonNull(problem.getMessage());
        if (problem instanceof UnmatchedArgumentException unmatched && !unmatched.isUnknownOption()) {
            String word = unmatched.getUnmatched().get(0);
            message = "there is no command \"" + word + "\"";
            hint = word.endsWith(".cql")
                    ? "did you mean `millrace run " + word + "`?"
                    : "the commands are run, test, serve, submit and classpath";
        }
        return failed(new UsageException(Character.toLowerCase(message.charAt(0)) + message.substring(1), hint));
    }

    private int failed(Throwable problem) {
        if (problem instanceof UsageException usage) {
            console.error(
                    new MillraceException(MillraceException.Kind.INVALID, usage.getMessage(), null, usage.hint()),
                    false);
            return MISUSED;
        }
        console.error(Failures.explain(problem), options.debug());
        return FAILED;
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {
                "millrace " + requireNonNullElse(Main.class.getPackage().getImplementationVersion(), "(unpackaged)")
            };
        }
    }
}
