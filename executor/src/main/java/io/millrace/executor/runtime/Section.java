package io.millrace.executor.runtime;

import io.millrace.executor.io.Parallel;
import io.millrace.executor.io.Sink;
import io.millrace.executor.memory.MemoryLimit;
import io.millrace.executor.snapshot.JobState;
import io.millrace.plan.Plan;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One copy of a host on a cluster: one task of a stage, or as the tail the outputs of all queries. When every sender
 * has finished a {@link Round}, all that comes before it is at rest, just as between the rounds of a {@link Job}. It
 * then runs until it is at rest too, and passes the round on.
 */
public final class Section {
    private final Plan plan;
    private final int host;
    private final int index;
    private final boolean isTail;
    private final Graph graph;
    private final Roster roster;
    private final Arrivals arrivals;
    private final Dispatch dispatch;
    private final JobSnapshot snapshots;
    private final Queue<Failure> failures = new ArrayDeque<>();
    private final Set<RunningQuery> reading = new HashSet<>();

    // Of the present round.
    private final Set<JobState.Fault> faults = new HashSet<>();
    private final Set<String> warnings = new LinkedHashSet<>();
    private final Map<String, Long> figures = new HashMap<>();

    /**
     * @param index which of the host's copies this is
     * @param sinks for the tail one for each query, and otherwise none
     * @param state with only the rows of this copy's key groups
     */
    public Section(
            Plan plan,
            int host,
            int index,
            int workers,
            List<Sink> sinks,
            @Nullable JobState state,
            Message.Post post) {
        this.plan = plan;
        this.host = host;
        this.index = index;
        this.isTail = host == Topology.tailOf(plan);
        this.graph = new Graph(plan, workers, host, new MemoryLimit(), failures::add);
        this.roster = new Roster(plan, sinks, graph, state);
        Topology topology = Topology.of(plan);
        this.arrivals = new Arrivals(topology, graph, host, workers);
        this.dispatch = new Dispatch(topology, graph, host, index, workers, post);
        Inputs none = new Inputs(warning -> {});
        this.snapshots =
                new JobSnapshot(plan, graph, none, new Ends(plan, graph, none), isTail ? roster.all : List.of());
        if (state != null) {
            snapshots.restore(state);
        }
    }

    /**
     * Returns the rounds that the message has let it finish.
     *
     * @throws MillraceException if an operator has run out of memory, which leaves it unfit to go on
     */
    public List<Round> receive(Message message) {
        List<Round> finished = new ArrayList<>();
        arrivals.add(message);
        for (Message.Mark mark = arrivals.nextMark(); mark != null; mark = arrivals.nextMark()) {
            Round round = mark.round();
            round.faults().stream().filter(faults::add).map(Failure::of).forEach(failures::add);
            warnings.addAll(round.warnings());
            round.figures().forEach((name, value) -> figures.merge(name, value, Math::max));
            if (!mark.isLast()) {
                // A round may give any number of rows, which must not all wait for its end.
                run(round, false);
                dispatch.send(passedOn(round), false);
            } else if (arrivals.finishRound()) {
                run(round, true);
                finished.add(finish(round));
            }
        }
        return finished;
    }

    /** What the tail has to tell the head after a round. */
    public Round.Answer answer(Round finished, int lead) {
        return finished.answer(
                lead,
                IntStream.range(0, roster.all.size())
                        .filter(query -> roster.all.get(query).isFinished())
                        .boxed()
                        .toList());
    }

    /** Its share of the job's state. A checkpoint's barrier must not overtake any message. */
    public JobState snapshot() {
        if (!arrivals.isBetweenRounds()) {
            throw new IllegalStateException("a checkpoint has come in the middle of a round");
        }
        return snapshots.save(Parallel.THIS_THREAD);
    }

    private void run(Round round, boolean sendersAtRest) {
        follow(round);
        graph.stages.forEach(stage -> stage.setBusyElsewhere(!sendersAtRest));
        boolean hasRun = false;
        for (List<Task> ready = prepare(); !ready.isEmpty(); ready = prepare()) {
            if (hasRun) {
                dispatch.send(passedOn(round), false);
            }
            ready.forEach(Task::run);
            hasRun = true;
            Shortage shortage = graph.shortages.poll();
            if (shortage != null) {
                throw shortage.error(plan, new MemoryLimit());
            }
            if (isTail) {
                roster.spread(failures);
                roster.running.forEach(query -> query.deliver(Parallel.THIS_THREAD));
            }
        }
    }

    private void follow(Round round) {
        reading.clear();
        for (int query = 0; query < roster.all.size(); query++) {
            Round.Goal goal = round.goals().get(query);
            roster.all.get(query).follow(goal.horizon(), goal.isEnd());
            if (goal.isOver()) {
                roster.all.get(query).cancel();
            } else if (goal.isReading()) {
                reading.add(roster.all.get(query));
            }
        }
        if (roster.hasNewlyFinished()) {
            roster.retire();
        }
        tellSessions();
    }

    /** If this is a SESSION window whose input has ended, says where, and returns what {@link Graph#lastClose} does. */
    private @Nullable Long tellSessions() {
        Long endOfInput = figures.get(Round.END_OF + host);
        return endOfInput == null || !graph.runs(host) ? null : graph.lastClose(host, endOfInput);
    }

    /** Moves the output to the ports, and returns the tasks that have something to do. */
    private List<Task> prepare() {
        if (isTail) {
            roster.spread(failures);
        }
        graph.stages.forEach(Stage::prepare);
        while (isTail && roster.settle(reading::contains)) {
            roster.retire();
            graph.stages.forEach(Stage::prepare);
        }
        return graph.stages.stream().flatMap(stage -> stage.runnable().stream()).toList();
    }

    private Round finish(Round round) {
        Long lastClose = tellSessions();
        if (lastClose != null) {
            figures.put(Round.CLOSE_OF + host, lastClose);
        }
        if (graph.stages.stream().anyMatch(stage -> stage.rowsWaiting() * stage.copies > Job.MAX_WAITING_ROWS)) {
            figures.put(Round.CROWDED, 1L);
        }
        long nulled = IntStream.range(0, plan.nodes().size())
                .mapToLong(graph::nulledFailures)
                .sum();
        if (nulled > 0) {
            figures.put(Round.NULLED_IN + host + " " + index, nulled);
        }
        Round whole = passedOn(round);
        dispatch.send(whole, true);
        faults.clear();
        warnings.clear();
        figures.clear();
        return whole;
    }

    private Round passedOn(Round round) {
        List<JobState.Fault> unsent = failures.stream().map(Failure::saved).toList();
        failures.clear();
        return new Round(
                round.run(), round.number(), round.goals(), unsent, List.copyOf(warnings), Map.copyOf(figures));
    }
}
