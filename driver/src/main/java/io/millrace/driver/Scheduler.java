package io.millrace.driver;

import static java.util.Objects.requireNonNull;

import io.millrace.executor.batch.Batch;
import io.millrace.executor.runtime.Workers;
import io.millrace.plan.MillraceException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Drives the jobs. The engine's thread gives each busy job one step in a round, and sleeps when none is busy. A thread
 * that feeds an idle job takes it through the new rows itself, which spares a hand-off and keeps the feeder from
 * running ahead.
 */
final class Scheduler implements AutoCloseable {
    /** Fair, so that a statement gets its turn after one round. */
    private final ReentrantLock lock = new ReentrantLock(true);

    private final Condition jobWentIdle = lock.newCondition();
    private final EngineThread thread = new EngineThread(this::round, this::shutDown);
    private final Workers workers;
    private final Clock clock;
    private final boolean isDurable;
    private final Journal journal = new Journal(this);
    private final Feeder feeder = new Feeder(this);
    private final List<RunningJob> jobs = new ArrayList<>();
    private final List<PushedStream> streams = new ArrayList<>();
    private final Timekeeper timekeeper = new Timekeeper(this, jobs, streams);
    private final InputEnds inputEnds = new InputEnds(this, jobs, streams);
    private final Targets targets = new Targets(jobs);
    private final Deliveries deliveries = new Deliveries(this);
    private final Memory memory = new Memory(jobs);
    private final Residents residents = new Residents(jobs, streams);

    /** The failure of the data directory that stopped the engine. */
    private final AtomicReference<@Nullable MillraceException> halted = new AtomicReference<>();

    private Scheduler(int parallelism, LongSupplier clockMillis, boolean isDurable) {
        this.workers = new Workers(parallelism);
        this.clock = new Clock(clockMillis);
        this.isDurable = isDurable;
    }

    static Scheduler start(int parallelism, LongSupplier clockMillis, boolean isDurable) {
        Scheduler scheduler = new Scheduler(parallelism, clockMillis, isDurable);
        scheduler.thread.start();
        return scheduler;
    }

    static CancellationException interrupted() {
        Thread.currentThread().interrupt();
        return new CancellationException("the statement was interrupted");
    }

    /** Refuses a statement that cannot run now. */
    void admitCaller() {
        if (lock.isHeldByCurrentThread()) {
            throw new IllegalStateException("a subscriber or listener must hand statements to another thread");
        }
        checkRunning();
    }

    boolean isRunning() {
        return !thread.isStopped();
    }

    void checkRunning() {
        if (thread.isStopped()) {
            checkNotHalted();
            throw new CancellationException("the engine has stopped");
        }
    }

    /** Runs an action between rounds. The methods below that do not lock are for such actions. */
    <T> T call(Supplier<T> action) {
        return exclusively(() -> {
            checkRunning();
            return action.get();
        });
    }

    /** As {@link #call}, even if the engine has stopped. */
    <T> T exclusively(Supplier<T> action) {
        lock.lock();
        try {
            if (lock.getHoldCount() == 1) {
                clock.sample();
            }
            return action.get();
        } finally {
            retire();
            if (jobs.stream()
                    .anyMatch(job -> job.isBusy()
                            || job.isRunnable()
                            || job.streams().followClock()
                            || job.isAwaitedAndIdle())) {
                wake();
            }
            lock.unlock();
        }
    }

    void perform(Runnable action) {
        call(() -> {
            action.run();
            return true;
        });
    }

    void wake() {
        thread.wake();
    }

    long clockMillis() {
        return clock.present();
    }

    /** Brings the jobs of live sources to rest for a moment. */
    void settle() {
        jobs.forEach(RunningJob::settle);
        catchUp();
    }

    Workers workers() {
        return workers;
    }

    boolean isDurable() {
        return isDurable;
    }

    Feeder feeder() {
        return feeder;
    }

    Journal journal() {
        return journal;
    }

    Clock clock() {
        return clock;
    }

    List<RunningJob> jobs() {
        return jobs;
    }

    Memory memory() {
        return memory;
    }

    Deliveries deliveries() {
        return deliveries;
    }

    Timekeeper timekeeper() {
        return timekeeper;
    }

    InputEnds inputEnds() {
        return inputEnds;
    }

    Targets targets() {
        return targets;
    }

    Residents residents() {
        return residents;
    }

    /** Brings the standing jobs to rest, without reading their sources any further. */
    void drain() {
        for (boolean stepped = true; stepped; ) {
            jobs.forEach(RunningJob::applyCancellations);
            targets.deliver();
            stepped = false;
            for (RunningJob job : jobs) {
                stepped |= job.isStanding() && job.drain();
            }
        }
    }

    /** Gives a stream's new rows and progress to its readers, and returns whether it has any. */
    boolean publish(PushedStream stream, Batch rows) {
        return feed(job -> job.streams().contains(stream), job -> job.push(stream, rows));
    }

    /** Gives some jobs input, and returns whether there were any. */
    boolean feed(Predicate<RunningJob> reads, Consumer<RunningJob> input) {
        boolean fed = false;
        for (RunningJob job : jobs) {
            job.applyCancellations();
            if (!job.isOver() && reads.test(job)) {
                fed = true;
                input.accept(job);
            }
        }
        catchUp();
        return fed;
    }

    /** Passes on what queries have written, and takes the jobs that were idle through all that they have been given. */
    void catchUp() {
        for (boolean stepped = true; stepped && !thread.isStopped(); ) {
            jobs.forEach(RunningJob::applyCancellations);
            memory.enforce();
            targets.deliver();
            stepped = false;
            for (RunningJob job : jobs) {
                if (job.isCatchingUp()) {
                    job.step();
                    stepped = true;
                }
            }
        }
    }

    boolean isBusy(Predicate<RunningJob> chosen) {
        return !busyJobs(chosen).isEmpty();
    }

    /** Lets rounds go on until the chosen jobs have taken in all that they have been given. */
    void awaitIdle(Predicate<RunningJob> chosen) {
        for (List<RunningJob> busy = busyJobs(chosen); !busy.isEmpty(); busy = busyJobs(chosen)) {
            busy.forEach(job -> job.addWaiters(1));
            try {
                wake();
                jobWentIdle.await();
            } catch (InterruptedException e) {
                throw interrupted();
            } finally {
                busy.forEach(job -> job.addWaiters(-1));
            }
            checkRunning();
            clock.sample();
        }
    }

    /** Lets rounds go on until a job is over, or for a while. */
    @SuppressWarnings("WaitNotInLoop") // The caller has the loop.
    void pause(long millis) {
        try {
            jobWentIdle.awaitNanos(TimeUnit.MILLISECONDS.toNanos(millis));
        } catch (InterruptedException e) {
            throw interrupted();
        }
        checkRunning();
    }

    Totals totals() {
        lock.lock();
        try {
            return residents.totals();
        } finally {
            lock.unlock();
        }
    }

    /** Stops for good, with no further checkpoint, and returns the error for the caller to throw. */
    MillraceException halt(MillraceException cause) {
        halted.compareAndSet(null, cause);
        stop();
        return requireNonNull(haltError());
    }

    boolean hasHalted() {
        return halted.get() != null;
    }

    void checkNotHalted() {
        MillraceException error = haltError();
        if (error != null) {
            throw error;
        }
    }

    private @Nullable MillraceException haltError() {
        MillraceException cause = halted.get();
        return cause == null ? null : cause.reworded("the engine has stopped: " + cause.getMessage());
    }

    void stop() {
        thread.stop();
    }

    @Override
    public void close() {
        stop();
        // A subscriber cannot wait for the round that is calling it.
        if (!lock.isHeldByCurrentThread()) {
            thread.join();
        }
    }

    private List<RunningJob> busyJobs(Predicate<RunningJob> chosen) {
        return jobs.stream().filter(RunningJob::isBusy).filter(chosen).toList();
    }

    /** Returns how long there will be nothing to do. */
    private long round() {
        lock.lock();
        try {
            thread.beginRound();
            deliveries.report();
            clock.sample();
            timekeeper.followClock();
            for (RunningJob job : jobs) {
                job.applyCancellations();
                job.poll();
                if (job.isRunnable() && !thread.isStopped()) {
                    job.step();
                }
            }
            catchUp();
            retire();
            if (jobs.stream().anyMatch(RunningJob::isAwaitedAndIdle)) {
                jobWentIdle.signalAll();
            }
            return jobs.stream().anyMatch(RunningJob::isRunnable) ? 0 : timekeeper.sleepMillis();
        } catch (RuntimeException | Error problem) {
            if (!hasHalted()) {
                residents.crash(problem);
            }
            return 0;
        } finally {
            lock.unlock();
        }
    }

    private void retire() {
        if (residents.retire(thread.isStopped())) {
            jobWentIdle.signalAll();
        }
    }

    private void shutDown() {
        journal.finish();
        lock.lock();
        try {
            jobWentIdle.signalAll();
            MillraceException error = haltError();
            if (error != null) {
                residents.failForeground(error);
            }
            jobs.forEach(RunningJob::abandon);
            deliveries.close();
            retire();
            streams.forEach(PushedStream::finish);
        } finally {
            workers.close();
            lock.unlock();
            journal.close();
        }
    }
}
