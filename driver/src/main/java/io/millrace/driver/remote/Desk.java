package io.millrace.driver.remote;

import static java.util.Objects.requireNonNull;

import io.millrace.driver.Engine;
import io.millrace.driver.Failures;
import io.millrace.driver.Listener;
import io.millrace.driver.RowBuffer;
import io.millrace.driver.RunningQuery;
import io.millrace.parser.Parser;
import io.millrace.parser.ast.Statement;
import io.millrace.plan.Expr;
import io.millrace.plan.MillraceException;
import io.millrace.plan.Position;
import io.millrace.plan.Reach;
import io.millrace.plan.Script;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;

/** Where an engine serves its remote clients: what they may do, how much of it at once, and the threads that do it. */
public final class Desk implements AutoCloseable {
    /** The most standing queries beside which a client may declare another. */
    public static final int MAX_STANDING_QUERIES = 4096;

    /** The most queries whose rows one request may ask for. */
    public static final int MAX_RESULTS = 64;

    /** What errors call a client's text. */
    public static final String SCRIPT = "<remote>";

    private static final long STACK_BYTES = 16 << 20;
    private static final long MOST_UNREAD_BYTES = Math.min(64L << 20, RowBuffer.DEFAULT_LIMIT_BYTES);
    private static final long LEAST_UNREAD_BYTES = 1 << 20;

    private final Engine engine;
    private final Reach reach;
    private final Listener listener;
    private final AtomicInteger readers = new AtomicInteger();
    private final ExecutorService threads = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(null, task, "millrace-errand", STACK_BYTES);
        thread.setDaemon(true);
        return thread;
    });

    /** @param listener hears of every standing query that clients start, and of what no client is there to hear */
    public Desk(Engine engine, Reach reach, Listener listener) {
        this.engine = engine;
        this.reach = reach;
        this.listener = listener;
    }

    public Engine engine() {
        return engine;
    }

    public Listener listener() {
        return listener;
    }

    /** A client's text, which is to be parsed in its own context and then {@linkplain #admit admitted}. */
    public Script script(String text, Map<String, String> variables, List<Expr.Literal> parameters) {
        return new Script(SCRIPT, text, new Script.Context(variables, ".", parameters, reach));
    }

    /** The statements of a client's text, if it may run them. */
    public List<Statement> parse(String text) {
        return admit(Parser.parse(script(text, Map.of(), List.of())));
    }

    /** As {@link #parse}, from a thread whose stack may be too small for it. */
    public List<Statement> parseApart(String text) throws InterruptedException {
        try {
            return threads.submit(() -> parse(text)).get();
        } catch (ExecutionException e) {
            throw Failures.explain(requireNonNull(e.getCause()));
        }
    }

    /** Refuses what no client may do. Files and hosts are checked when they are opened. */
    public List<Statement> admit(List<Statement> statements) {
        int standing = engine.inspector().count();
        int results = 0;
        for (Statement statement : statements) {
            Position at = statement.position();
            if (statement instanceof Statement.CreateFunction) {
                throw Reach.refusal("load a class", at, "declare the function in the server's script");
            }
            if (statement instanceof Statement.SetOption set
                    && set.option().name().equals("memory")) {
                throw Reach.refusal("change the memory limit", at, "start the server with --memory");
            }
            if (statement.startsStandingQuery() && ++standing > MAX_STANDING_QUERIES) {
                throw limit("the server has its " + MAX_STANDING_QUERIES + " standing queries", at, "drop some");
            }
            if (statement.givesRows() && ++results > MAX_RESULTS) {
                throw limit(
                        "one request may ask for at most " + MAX_RESULTS + " results", at, "send the rest in another");
            }
        }
        return statements;
    }

    /** With {@code hearsStanding}, the client also gets the rows of the standing queries that it starts. */
    public Errand errand(boolean hearsStanding) {
        return new Errand(this, hearsStanding);
    }

    /** Runs a task on a thread whose stack suffices for any statement. */
    public Future<?> submit(Runnable task) {
        return threads.submit(task);
    }

    /** Readers share an eighth of the heap for the rows that they have yet to take. */
    public RowBuffer buffer(RunningQuery query) {
        readers.incrementAndGet();
        long room = Runtime.getRuntime().maxMemory() / 8;
        return RowBuffer.subscribe(
                query,
                () -> Math.max(LEAST_UNREAD_BYTES, Math.min(MOST_UNREAD_BYTES, room / Math.max(1, readers.get()))));
    }

    /** Gives back the share of buffers that have been closed. */
    public void leave(int buffers) {
        readers.addAndGet(-buffers);
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }

    private static MillraceException limit(String message, Position at, String hint) {
        return new MillraceException(MillraceException.Kind.LIMIT, message, at, hint);
    }
}
