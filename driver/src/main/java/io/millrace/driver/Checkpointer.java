package io.millrace.driver;

import io.millrace.driver.disk.DataDirectory;
import io.millrace.driver.disk.Log;
import io.millrace.executor.io.Disk;
import io.millrace.plan.MillraceException;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/**
 * The thread that takes checkpoints. Queries wait only for the {@link Cut}; its files are written while they go on.
 *
 * <p>If a checkpoint that the clock asked for cannot be written, that is a warning: the last one and the log still hold
 * everything. If a statement waits for it, the engine halts.
 */
final class Checkpointer {
    static final long DEFAULT_INTERVAL_MILLIS = 10_000;

    private static final long STACK_BYTES = 64 << 20;

    private final Scheduler scheduler;
    private final Registry registry;
    private final DataDirectory directory;
    private final Log<Entry> log;
    private final Listener listener;
    private final Thread thread = new Thread(null, this::run, "millrace-checkpoints", STACK_BYTES);

    private volatile Cut.Summary last;
    private volatile long intervalMillis;

    /** While a statement is changing the catalog there is no cut; at any other time a cut may read the registry. */
    private boolean isChanging;

    // The monitor guards these.
    private long requests;
    private long requestsSeen;
    private long requestsMet;
    private boolean isHurried;
    private boolean isFinishing;
    private boolean hasFinished;

    Checkpointer(
            Scheduler scheduler,
            Registry registry,
            DataDirectory directory,
            Log<Entry> log,
            Cut.Summary last,
            long intervalMillis,
            Listener listener) {
        this.scheduler = scheduler;
        this.registry = registry;
        this.directory = directory;
        this.log = log;
        this.last = last;
        this.intervalMillis = intervalMillis;
        this.listener = listener;
    }

    void start() {
        thread.setDaemon(true);
        thread.start();
    }

    Disk disk() {
        return directory.disk();
    }

    Log<Entry> log() {
        return log;
    }

    /** What the last checkpoint that was written holds. */
    Cut.Summary last() {
        return last;
    }

    void setInterval(long millis) {
        intervalMillis = millis;
    }

    /** A query that has ended must be known as such before another takes over its file. */
    void beginChange() {
        boolean hasEnded = last.running().stream().anyMatch(query -> query.state() != RunningQuery.State.RUNNING);
        if (hasEnded) {
            checkpoint();
        }
        scheduler.perform(() -> isChanging = true);
    }

    void endChange() {
        scheduler.perform(() -> isChanging = false);
        checkpoint();
    }

    /** Waits, whatever interrupts come, for a checkpoint of all that has happened so far. */
    synchronized void checkpoint() {
        long request = ++requests;
        notifyAll();
        awaitUntil(() -> requestsMet >= request || hasFinished);
        if (requestsMet < request) {
            scheduler.checkRunning();
        }
    }

    synchronized void hurry() {
        isHurried = true;
        notifyAll();
    }

    synchronized void finish() {
        isFinishing = true;
        notifyAll();
        awaitUntil(() -> hasFinished);
    }

    void close() {
        ViewStore views = registry.viewStore();
        try (directory;
                views) {
            log.close();
            thread.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void awaitUntil(BooleanSupplier done) {
        boolean interrupted = false;
        while (!done.getAsBoolean()) {
            try {
                wait();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private void run() {
        try {
            for (boolean isLast = false; !isLast && !scheduler.hasHalted(); ) {
                long request;
                boolean isAwaited;
                synchronized (this) {
                    awaitTurn();
                    isLast = isFinishing;
                    isHurried = false;
                    request = requests;
                    requestsSeen = request;
                    isAwaited = request > requestsMet;
                }
                if (attempt(isAwaited, isLast)) {
                    meet(request);
                }
            }
            // Rows that the last checkpoint has released are sent, and one more records that they have been.
            boolean hasSent = true;
            while (hasSent) {
                hasSent = !scheduler.hasHalted() && scheduler.deliveries().flush() && attempt(false, true);
            }
        } catch (InterruptedException | RuntimeException | Error problem) {
            scheduler.halt(Failures.explain(problem));
        } finally {
            synchronized (this) {
                hasFinished = true;
                notifyAll();
            }
        }
    }

    private void awaitTurn() throws InterruptedException {
        long start = System.nanoTime();
        for (long left = intervalMillis;
                left > 0 && requests == requestsSeen && !isHurried && !isFinishing;
                left = intervalMillis - TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start)) {
            wait(left);
        }
    }

    private synchronized void meet(long request) {
        requestsMet = request;
        notifyAll();
    }

    /** Returns whether a checkpoint was written. */
    private boolean attempt(boolean isAwaited, boolean isLast) {
        Cut cut = new Cut(scheduler, registry, last);
        try {
            if (!scheduler.exclusively(() -> mayCut() && (isAwaited || cut.hasNews(log)))) {
                return false;
            }
            log.prepareSegment();
            if (!scheduler.exclusively(() -> mayCut() && cut.take(log, intervalMillis))) {
                return false;
            }
            last = cut.write(directory);
        } catch (MillraceException | OutOfMemoryError | StackOverflowError problem) {
            MillraceException error = Failures.explain(problem);
            if (isAwaited || isLast || scheduler.hasHalted()) {
                throw error;
            }
            warn("no checkpoint was taken, so the last one stays: ", error);
            return false;
        }
        cut.commit();
        try {
            directory.deleteAllBut(last.firstSegment(), last.tableFiles());
        } catch (MillraceException e) {
            warn("a file that is no longer needed stays: ", e);
        }
        return true;
    }

    boolean mayCut() {
        return !isChanging && !scheduler.hasHalted();
    }

    private void warn(String prefix, MillraceException error) {
        scheduler.exclusively(() -> {
            listener.warn(new Warning(prefix + error.getMessage(), null, error.hint()));
            return true;
        });
    }
}
