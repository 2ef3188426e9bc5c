package io.millrace.executor.runtime;

import io.millrace.executor.batch.Batch;
import io.millrace.executor.feed.Progress;
import io.millrace.executor.feed.Reader;
import io.millrace.executor.io.Sink;
import io.millrace.executor.io.Source;
import io.millrace.executor.memory.MemoryLimit;
import io.millrace.executor.snapshot.JobState;
import io.millrace.plan.Feed;
import io.millrace.plan.Operation;
import io.millrace.plan.Plan;
import io.millrace.plan.Punctuation;
import io.millrace.plan.TimeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** A running plan. It does nothing by itself: one thread at a time feeds it and calls {@link #step}. */
public final class Job implements AutoCloseable {
    /** A round with fewer rows runs on the calling thread, since waking another would take longer. */
    private static final long MIN_PARALLEL_ROWS = 2048;

    /** While a stage holds more rows than this, sources are read only when nothing else can run. */
    static final long MAX_WAITING_ROWS = 1 << 18;

    /** What a job needs from the engine around it. */
    public interface Environment extends Reader.Host {
        /** The present content of a table that statements change. */
        Batch tableRows(Feed table);

        default MemoryLimit memory() {
            return new MemoryLimit();
        }

        /** The present rows of a view that the plan takes to be stored. */
        default Source read(Operation.StoreScan scan) {
            throw new IllegalStateException("there is no store");
        }
    }

    private final Plan plan;
    private final Workers workers;
    private final MemoryLimit memory;
    private final Queue<Failure> failures = new ConcurrentLinkedQueue<>();
    private final Graph graph;
    private final Inputs inputs;
    private final Ends ends;
    private final Roster roster;
    private final List<Runnable> round = new ArrayList<>();
    private final List<Reader> timed = new ArrayList<>();
    private final Shedder shedder;
    private boolean crowded;
    private boolean wasBusy;

    /** The sources that a round may read. */
    private enum Reading {
        NONE,
        FILES,
        ALL
    }

    /** @param sinks one for each query of the plan */
    public Job(Plan plan, List<Sink> sinks, Workers workers, Environment environment) {
        this(plan, sinks, workers, environment, null);
    }

    /** Goes on from a {@link #snapshot}, if there is one, on any number of workers. */
    public Job(Plan plan, List<Sink> sinks, Workers workers, Environment environment, @Nullable JobState state) {
        this.plan = plan;
        this.workers = workers;
        this.memory = environment.memory();
        this.graph = new Graph(plan, workers.size(), memory, failures::add);
        this.inputs = new Inputs(environment::warn);
        this.ends = new Ends(plan, graph, inputs);
        this.roster = new Roster(plan, sinks, graph, state);
        try {
            for (int id = 0; id < plan.nodes().size(); id++) {
                Plan.Node node = plan.nodes().get(id);
                if (node.inputs().isEmpty() && !graph.runners(id).isEmpty()) {
                    JobState.NodeState saved =
                            state == null ? null : state.nodes().get(id);
                    JobState.Intake intake = saved == null ? null : saved.intake();
                    inputs.add(id, node, graph.stageOf(id), graph.rowsPerRound(), environment, intake);
                }
            }
            inputs.readers.all().stream()
                    .filter(reader -> reader.feed().hasTimeout())
                    .forEach(timed::add);
            if (state != null) {
                new JobSnapshot(plan, graph, inputs, ends, roster.all).restore(state);
            }
        } catch (RuntimeException e) {
            inputs.readers.close();
            throw e;
        }
        retire();
        this.shedder = new Shedder(plan, graph, inputs.readers, roster.running, environment::clockMillis);
    }

    /**
     * Runs one round. A query's failure goes to its sink.
     *
     * @return false if the job is idle: its files are read, and it has taken in all that it was given
     */
    public boolean step() {
        shedder.adjust(wasBusy);
        wasBusy = step(Reading.ALL);
        return wasBusy;
    }

    /** As {@link #step}, but takes nothing from sources whose rows come when they come, so that it does become idle. */
    public boolean stepWithoutWaiting() {
        return step(Reading.FILES);
    }

    /** Runs a round that reads no source, and returns false if there was nothing to do: the job is at rest. */
    public boolean drain() {
        return step(Reading.NONE);
    }

    private boolean step(Reading reading) {
        inputs.send(failures::add, ends);
        for (Reader reader : timed) {
            reader.setNeighbours(latestBeside(reader.feed().name()));
        }
        roster.spread(failures);
        for (RunningQuery query : roster.running) {
            query.follow(ends);
        }
        graph.stages.forEach(Stage::prepare);
        crowded = false;
        for (Stage stage : graph.stages) {
            crowded |= stage.rowsWaiting() > MAX_WAITING_ROWS;
        }
        inputs.readers.choose(reading == Reading.ALL, crowded, inputs.slowestGiven());
        if (roster.settle(query -> inputs.readers.isReading(query.nodes))) {
            retire();
            return true;
        }
        boolean parallel = schedule(reading != Reading.NONE);
        if (round.isEmpty()) {
            return false;
        }
        if (parallel) {
            workers.forEach(round.size(), index -> round.get(index).run());
        } else {
            round.forEach(Runnable::run);
        }
        round.clear();
        spreadShortages();
        roster.spread(failures);
        for (RunningQuery query : roster.running) {
            query.deliver(workers);
        }
        return true;
    }

    /** Gives it admitted rows of a pushed stream, perhaps none, and the time that the stream has reached. */
    public void push(String stream, Batch rows, Progress progress) {
        PushedStream pushed = inputs.pushed.get(stream);
        if (pushed != null && isNeeded(stream)) {
            pushed.push(rows, progress);
        }
    }

    /** Gives it a punctuation of a pushed stream, after the rows that it has been given. */
    public void punctuate(String stream, Punctuation punctuation) {
        inputs.punctuate(stream, punctuation);
    }

    /** Gives it one statement's changes to a table. The job must be idle. */
    public void changeTable(String table, Batch changes) {
        inputs.changeTable(table, changes);
    }

    /**
     * Gives it changes that a query has made to a table, at their own instants. A reader that has passed such an
     * instant sees the change at its next one.
     *
     * @param frontier the instant beyond which readers wait for more; {@link Progress#ENDED} if no query writes it now
     */
    public void writeTable(String table, Batch changes, long frontier) {
        inputs.writeTable(table, changes, frontier);
    }

    /** Ends one pushed stream. */
    public void endInput(String stream) {
        PushedStream pushed = inputs.pushed.get(stream);
        if (pushed != null) {
            pushed.end();
        }
    }

    /** Ends every pushed stream. */
    public void endInput() {
        inputs.pushed.values().forEach(PushedStream::end);
    }

    /** Stops a query, by its index in the plan, with no further call to its sink. */
    public void cancel(int query) {
        roster.all.get(query).cancel();
    }

    /** The relation that a query has given so far, weighted; null unless its sink {@link Sink#needsPresentRows}. */
    public @Nullable Batch presentRows(int query) {
        return roster.all.get(query).presentRows();
    }

    /** The last instant whose rows a running query has all given. */
    public long frontier(int query) {
        return roster.all.get(query).stage.tasks.get(0).frontier();
    }

    /** Whether every query has ended, failed or been cancelled. */
    public boolean isFinished() {
        return roster.running.stream().allMatch(RunningQuery::isFinished);
    }

    /** The earliest instant whose closing could make an idle job do something; {@link TimeKind#NEVER} if none could. */
    public long nextDue() {
        long due = graph.nextDue();
        for (PushedStream stream : inputs.pushed.values()) {
            due = Math.min(due, stream.nextDue());
        }
        return due;
    }

    /** How long an idle job will have nothing to do, unless it is given input or its host is woken. */
    public long restMillis() {
        return inputs.readers.restMillis(this::nextDue);
    }

    /** Whether it has a source whose rows come when they come. */
    public boolean waitsForSource() {
        return inputs.readers.anyOpen(Reader::waits);
    }

    /** Whether it is reading a pipe, which ends as a file does. */
    public boolean readsPipe() {
        return inputs.readers.anyOpen(Reader::isPipe);
    }

    /** The latest instant of the other streams of the queries that read one. */
    public long latestBeside(String stream) {
        return roster.latestBeside(stream, inputs);
    }

    public Gauges gauges() {
        return new Gauges(plan, graph, inputs, roster);
    }

    /** Frees what only cancelled queries needed, and measures the rest. It takes a pass over all long texts. */
    public Footprint footprint() {
        if (roster.hasNewlyFinished()) {
            retire();
        }
        return new Footprint(plan, graph, inputs, roster.all);
    }

    /** Whether a node's operator can give its present rows again, to a consumer that is new. */
    public static boolean canRestate(Plan.Node node) {
        return Operators.canRestate(node);
    }

    /** The state of a job that is idle, or that {@link #drain} has brought to rest. */
    public JobState snapshot() {
        return new JobSnapshot(plan, graph, inputs, ends, roster.all).save(workers);
    }

    @Override
    public void close() {
        roster.all.forEach(RunningQuery::cancel);
        retire();
    }

    private boolean isNeeded(String stream) {
        for (RunningQuery query : roster.running) {
            if (query.query.end().streams().contains(stream)) {
                return true;
            }
        }
        return false;
    }

    private void spreadShortages() {
        for (Shortage shortage = graph.shortages.poll(); shortage != null; shortage = graph.shortages.poll()) {
            int node = shortage.node();
            List<RunningQuery> lost =
                    roster.running.stream().filter(query -> query.needs(node)).toList();
            lost.forEach(RunningQuery::cancel);
            retire();
            for (RunningQuery query : lost) {
                query.fail(shortage.error(plan, memory));
            }
        }
    }

    /** Frees whatever only finished queries needed. */
    private void retire() {
        roster.retire();
        inputs.readers.serve(roster.running);
        inputs.pushed.forEach((name, stream) -> {
            if (!isNeeded(name)) {
                stream.discard();
            }
        });
    }

    /** Fills {@link #round}, and tells whether it is worth spreading over the workers. */
    private boolean schedule(boolean reads) {
        round.clear();
        boolean backedUp = false;
        for (int i = graph.stages.size() - 1; i >= 0; i--) {
            backedUp |= graph.stages.get(i).pushBack();
        }
        // Stages that run on every worker come first, so that a task's index keeps choosing the same worker.
        long rows = addTasks(true) + addTasks(false);
        int stageTasks = round.size();
        if (reads) {
            inputs.readers.schedule(stageTasks == 0 || !(backedUp || crowded), round);
        }
        return backedUp || rows >= MIN_PARALLEL_ROWS || round.size() > stageTasks + 1;
    }

    private long addTasks(boolean onEveryWorker) {
        long rows = 0;
        for (Stage stage : graph.stages) {
            List<Task> tasks = stage.runnable();
            if ((tasks.size() == workers.size()) == onEveryWorker) {
                for (Task task : tasks) {
                    round.add(task);
                    rows += task.rowsWaiting();
                }
            }
        }
        return rows;
    }
}
