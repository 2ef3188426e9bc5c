package io.millrace.flink;

import io.millrace.driver.Cluster;
import io.millrace.driver.Submission;
import io.millrace.executor.batch.Hasher;
import io.millrace.executor.runtime.Topology;
import io.millrace.plan.MillraceException;
import io.millrace.plan.Plan;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.PipelineOptions;

/** Flink's options for a job: our defaults, then the user's, then those on which the results depend. */
final class Configurations {
    private static final long USUAL_CHECKPOINT_MILLIS = 2000;
    private static final int BUFFER_KILOBYTES = 32;

    private Configurations() {}

    /** A job inside this process has checkpoints only if it is asked to. */
    static boolean hasCheckpoints(Cluster.Settings settings, Submission submission) {
        return settings.address() != null || settings.savepoint() != null || submission.checkpointMillis() > 0;
    }

    static Configuration of(Cluster.Settings settings, Submission submission) {
        for (String key : List.of("execution.state-recovery.path", "execution.savepoint.path")) {
            if (settings.configuration().containsKey(key)) {
                throw new MillraceException(
                        MillraceException.Kind.INVALID, key + " cannot be set with -D", null, "use --savepoint");
            }
        }
        Map<String, String> options = new HashMap<>();
        URI address = settings.address();
        if (address == null) {
            local(settings, submission.plan(), options);
        } else {
            options.put("execution.target", "remote");
            options.put("rest.address", address.getHost());
            options.put("rest.port", String.valueOf(address.getPort()));
            options.put("rest.retry.max-attempts", "3");
            options.put("execution.checkpointing.externalized-checkpoint-retention", "RETAIN_ON_CANCELLATION");
            if (!settings.detached()) {
                // Flink would try for ever, and a client hears of a failure only when the job gives up.
                options.put("restart-strategy.type", "failure-rate");
                options.put("restart-strategy.failure-rate.max-failures-per-interval", "10");
                options.put("restart-strategy.failure-rate.failure-rate-interval", "10 min");
            }
        }
        if (hasCheckpoints(settings, submission)) {
            long millis = submission.checkpointMillis() > 0 ? submission.checkpointMillis() : USUAL_CHECKPOINT_MILLIS;
            options.put("execution.checkpointing.interval", Math.max(10, millis) + " ms");
        }
        if (settings.savepoint() != null) {
            options.put("execution.state-recovery.path", settings.savepoint());
        }
        // A record is a whole block of rows, or the mark that the next host waits for.
        options.put("execution.buffer-timeout.interval", "0 ms");
        options.putAll(settings.configuration());
        options.put("parallelism.default", "1");
        options.put("pipeline.max-parallelism", String.valueOf(Hasher.KEY_GROUPS));
        options.put("pipeline.object-reuse", "true");
        options.put("pipeline.closure-cleaner-level", "NONE");
        options.put("execution.runtime-mode", "STREAMING");
        options.put("execution.checkpointing.mode", "EXACTLY_ONCE");
        options.put("execution.checkpointing.unaligned.enabled", "false");
        options.put("execution.checkpointing.checkpoints-after-tasks-finish", "true");
        // That of an earlier client's sink is of no use, and the client has refused a savepoint of another script.
        options.put("execution.state-recovery.ignore-unclaimed-state", "true");
        Configuration configuration = Configuration.fromMap(options);
        configuration.set(
                PipelineOptions.JARS,
                settings.jars().stream().map(jar -> jar.toUri().toString()).toList());
        return configuration;
    }

    private static void local(Cluster.Settings settings, Plan plan, Map<String, String> options) {
        options.put("execution.target", "local");
        options.put("execution.attached", "true");
        options.put("restart-strategy.type", "none");
        options.put("rest.bind-port", "0");
        for (String name : List.of(
                "rest.address",
                "rest.bind-address",
                "jobmanager.bind-host",
                "taskmanager.bind-host",
                "taskmanager.host")) {
            options.put(name, "127.0.0.1");
        }
        options.put("taskmanager.numberOfTaskSlots", String.valueOf(settings.parallelism()));
        long edges = Topology.of(plan).hosts().stream()
                .mapToLong(host -> host.senders().size())
                .sum();
        long buffers = 1024 + edges * settings.parallelism() * (3L * settings.parallelism() + 4);
        options.put("taskmanager.memory.network.min", buffers * BUFFER_KILOBYTES + " kb");
        options.put("taskmanager.memory.network.max", buffers * BUFFER_KILOBYTES + " kb");
    }
}
