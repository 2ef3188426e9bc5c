package io.millrace.executor.runtime;

import io.millrace.executor.feed.Reader;
import io.millrace.executor.io.Parallel;
import io.millrace.executor.memory.MemoryLimit;
import io.millrace.executor.snapshot.JobState;
import io.millrace.plan.Plan;
import io.millrace.plan.TimeKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The first host of a job on a cluster. It reads every source as a {@link Job} does, and so gives rows the same
 * instants and the same order, and deals them out in {@link Round}s. It keeps nothing but its places in the sources.
 */
public final class Head implements AutoCloseable {
    private final Plan plan;
    private final Parallel threads;
    private final Graph graph;
    private final Roster roster;
    private final Inputs inputs;
    private final Ends ends;
    private final Dispatch dispatch;
    private final String run = UUID.randomUUID().toString();
    private final Queue<String> warnings = new ConcurrentLinkedQueue<>();
    private final Map<Integer, Failure> failures = new HashMap<>();
    private final Map<String, Long> figures = new HashMap<>();
    private Round.Answer answer = new Round.Answer(run, 0, 1, List.of(), Map.of());
    private List<?> lastSent = List.of();
    private long number;

    /**
     * @param threads for decoding
     * @param surroundings is given the place to which warnings must go
     */
    public Head(
            Plan plan,
            int workers,
            Parallel threads,
            Function<Consumer<String>, Job.Environment> surroundings,
            @Nullable JobState state,
            Message.Post post) {
        this.plan = plan;
        this.threads = threads;
        this.graph = new Graph(plan, workers, Topology.HEAD, new MemoryLimit(), failure -> {});
        this.roster = new Roster(plan, List.of(), graph, state);
        this.inputs = new Inputs(warnings::add);
        this.ends = new Ends(plan, new RemoteSessions(), inputs);
        this.dispatch = new Dispatch(Topology.of(plan), graph, Topology.HEAD, 0, workers, post);
        Job.Environment environment = surroundings.apply(warnings::add);
        try {
            for (int id = 0; id < plan.nodes().size(); id++) {
                open(id, environment, state == null ? null : state.nodes().get(id));
            }
        } catch (RuntimeException e) {
            inputs.readers.close();
            throw e;
        }
        inputs.readers.serve(roster.running);
    }

    /** Reads a little and sends what is new. Returns false if there was nothing to read. */
    public boolean step() {
        int turns = 0;
        boolean hasSent = false;
        while (turns < answer.stride() && read()) {
            turns++;
            hasSent |= dispatch.sendRows();
        }
        endRound(Math.max(1, turns), dispatch.sendRows() || hasSent);
        return turns > 0;
    }

    private boolean read() {
        List<Runnable> tasks = new ArrayList<>();
        choose();
        inputs.readers.schedule(true, tasks);
        if (!tasks.isEmpty()) {
            threads.forEach(tasks.size(), index -> tasks.get(index).run());
        }
        inputs.send(failure -> failures.putIfAbsent(failure.node(), failure), ends);
        for (Reader reader : inputs.readers.all()) {
            reader.setNeighbours(roster.latestBeside(reader.feed().name(), inputs));
        }
        roster.running.forEach(query -> query.follow(ends));
        choose();
        return !tasks.isEmpty();
    }

    /** Takes in the tail's latest answer, or returns false if that is to an earlier run. */
    public boolean hear(Round.Answer latest) {
        if (!latest.run().equals(run)) {
            return false;
        }
        answer = latest;
        latest.over().forEach(index -> roster.all.get(index).cancel());
        if (roster.hasNewlyFinished()) {
            roster.retire();
            inputs.readers.serve(roster.running);
        }
        return true;
    }

    /** Whether it must hear from the tail before its next step. */
    public boolean isAhead() {
        return number - answer.number() >= answer.lead();
    }

    /** That of the last round that it has sent. */
    public long number() {
        return number;
    }

    /** Whether it has heard that every query is over. One more step sends its last warnings. */
    public boolean isFinished() {
        return roster.running.isEmpty();
    }

    /** Between steps. */
    public JobState snapshot() {
        List<JobState.@Nullable QueryState> queries = new ArrayList<>();
        roster.all.forEach(query -> queries.add(query.isFinished() ? JobState.QueryState.OVER : null));
        List<JobState.@Nullable NodeState> nodes = new ArrayList<>();
        for (int id = 0; id < plan.nodes().size(); id++) {
            nodes.add(
                    graph.stageOf(id).isRetired()
                            ? null
                            : new JobState.NodeState(
                                    0, List.of(), null, null, inputs.save(id), ends.lastClose(id), false, null));
        }
        return new JobState(queries, nodes);
    }

    @Override
    public void close() {
        inputs.readers.close();
    }

    private void open(int id, Job.Environment environment, JobState.@Nullable NodeState saved) {
        Plan.Node node = plan.nodes().get(id);
        if (node.inputs().isEmpty() && !graph.stageOf(id).isRetired()) {
            inputs.add(
                    id,
                    node,
                    graph.stageOf(id),
                    graph.rowsPerRound(),
                    environment,
                    saved == null ? null : saved.intake());
        }
        if (saved != null && saved.lastClose() != null) {
            ends.restore(id, saved.lastClose());
        }
    }

    private void choose() {
        inputs.readers.choose(true, answer.figures().containsKey(Round.CROWDED), inputs.slowestGiven());
    }

    /** Unless there is nothing new to say. */
    private void endRound(int turns, boolean hasRows) {
        List<Round.Goal> goals = roster.all.stream()
                .map(query -> new Round.Goal(
                        query.horizon(),
                        query.hasInputEnded(),
                        inputs.readers.isReading(query.nodes),
                        query.isFinished()))
                .toList();
        List<Reader> readers = inputs.readers.all();
        figures.put(
                Round.ROWS_READ, readers.stream().mapToLong(Reader::rowsRead).sum());
        figures.put(
                Round.LATE_ROWS, readers.stream().mapToLong(Reader::lateRows).sum());
        figures.put(Round.BAD_ROWS, readers.stream().mapToLong(Reader::badRows).sum());
        double share = readers.stream().mapToDouble(Reader::shareRead).average().orElse(1);
        figures.put(Round.PER_MILLE_READ, Double.isNaN(share) ? 1000 : (long) (1000 * share));
        List<?> summary = List.of(goals, dispatch.frontiers(), Map.copyOf(figures), failures.size());
        if (hasRows || !warnings.isEmpty() || !summary.equals(lastSent)) {
            List<String> news =
                    Stream.generate(warnings::poll).takeWhile(Objects::nonNull).toList();
            List<JobState.Fault> faults =
                    failures.values().stream().map(Failure::saved).toList();
            number += turns;
            dispatch.send(new Round(run, number, goals, faults, news, Map.copyOf(figures)), true);
            lastSent = summary;
        }
    }

    /** Asks in a round, and learns from an answer. */
    private final class RemoteSessions implements Ends.SessionNodes {
        @Override
        public boolean runs(int node) {
            return !graph.stageOf(node).isRetired();
        }

        @Override
        public long lastClose(int node, long endOfInput) {
            figures.put(Round.END_OF + node, endOfInput);
            return answer.figures().getOrDefault(Round.CLOSE_OF + node, TimeKind.NEVER);
        }
    }
}
