package io.millrace.executor.runtime;

import io.millrace.executor.snapshot.Frozen;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Empties a graph's ports into messages. */
final class Dispatch {
    private final int tail;
    private final List<Port> ports;
    private final int host;
    private final int index;
    private final Message.Post post;

    /** The number of copies of each host that this one sends to. */
    private final Map<Integer, Integer> receivers = new LinkedHashMap<>();

    Dispatch(Topology topology, Graph graph, int host, int index, int workers, Message.Post post) {
        this.tail = topology.hosts().get(topology.hosts().size() - 1).id();
        this.ports = graph.ports;
        this.host = host;
        this.index = index;
        this.post = post;
        for (Topology.Host next : topology.hosts()) {
            if (next.senders().contains(host)) {
                receivers.put(next.id(), next.copies(workers));
            }
        }
    }

    List<Long> frontiers() {
        return ports.stream().map(port -> port.lanes().get(0).frontier()).toList();
    }

    /** Returns whether there were any. */
    boolean sendRows() {
        boolean hasSent = false;
        for (Port port : ports) {
            for (int lane = 0; lane < port.lanes().size(); lane++) {
                port.scratch().size = 0;
                port.lanes().get(lane).drainTo(port.scratch());
                for (byte[] block : Frozen.of(port.scratch()).blocks()) {
                    post.send(
                            hostOf(port),
                            port.isForward() ? index : lane,
                            new Message.Rows(host, index, port.stage(), port.input(), block));
                    hasSent = true;
                }
            }
        }
        return hasSent;
    }

    /** Sends the rows, and then a mark to every copy of every next host. */
    void send(Round round, boolean isLast) {
        sendRows();
        receivers.forEach((next, copies) -> {
            for (int receiver = 0; receiver < copies; receiver++) {
                List<Message.Frontier> frontiers = new ArrayList<>();
                for (Port port : ports) {
                    if (hostOf(port) == next && (!port.isForward() || receiver == index)) {
                        Lane lane = port.lanes().get(port.isForward() ? 0 : receiver);
                        frontiers.add(new Message.Frontier(port.stage(), port.input(), lane.frontier()));
                    }
                }
                post.send(next, receiver, new Message.Mark(host, index, round, frontiers, isLast));
            }
        });
    }

    private int hostOf(Port port) {
        return Math.min(port.stage(), tail);
    }
}
