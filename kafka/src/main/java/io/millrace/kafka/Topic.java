package io.millrace.kafka;

import io.millrace.connectors.option.OptionReader;
import io.millrace.plan.MillraceException;
import io.millrace.plan.MillraceException.Kind;
import io.millrace.plan.Options;
import io.millrace.plan.Secrets;
import io.millrace.plan.Spelling;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** The topic that some options name, and the settings of its clients. Its errors show no secret, so have no cause. */
final class Topic {
    private static final String PREFIX = "kafka.";
    private static final int PATIENCE_MILLIS = 10_000;

    /** The settings on which our guarantees rest. */
    private static final Set<String> OURS = Set.of(
            "bootstrap.servers",
            "key.deserializer",
            "value.deserializer",
            "key.serializer",
            "value.serializer",
            "enable.auto.commit",
            "enable.idempotence",
            "transactional.id");

    final OptionReader reader;
    final String name;
    final String servers;
    final String format;

    private final Options options;
    private final Map<String, Object> given = new HashMap<>();

    /** @param more the options that are allowed beside those of every use */
    Topic(Options options, List<String> more) {
        this.options = options;
        this.reader = new OptionReader(options);
        options.entries().stream()
                .filter(option -> option.name().startsWith(PREFIX))
                .forEach(this::pass);
        List<Options.Option> own = options.entries().stream()
                .filter(option -> !option.name().startsWith(PREFIX))
                .toList();
        new OptionReader(new Options(own, options.folder(), options.position()))
                .allowOnly(Stream.concat(Stream.of("servers", "topic", "format"), more.stream())
                        .distinct()
                        .toList());
        this.servers = required("servers", reader.text("servers"), "servers = 'localhost:9092'");
        this.name = required("topic", reader.text("topic"), "topic = 'trades'");
        this.format = required(
                "format", reader.choice("format", List.of("csv", "tsv", "jsonl")), "format = 'jsonl', 'csv' or 'tsv'");
        if (!name.matches("[\\w.-]{1,249}")) {
            throw reader.mustBe("topic", "one name of letters, digits, dots, dashes and underscores");
        }
    }

    /** What messages call it. */
    String label() {
        return "the topic '" + name + "'";
    }

    /** The user's settings, over some defaults. */
    Map<String, Object> settings(Map<String, Object> defaults) {
        Map<String, Object> settings = new HashMap<>(defaults);
        settings.put("enable.metrics.push", false);
        settings.putAll(given);
        settings.put("bootstrap.servers", servers);
        return settings;
    }

    /** The client refuses to give a whole call less time than one request. */
    Admin admin() {
        String patience = Long.toString(Math.max(
                PATIENCE_MILLIS, reader.count(PREFIX + "request.timeout.ms").orElse(0L)));
        Object wanted = given.get("default.api.timeout.ms");
        return Admin.create(settings(
                Map.of("default.api.timeout.ms", patience, "request.timeout.ms", wanted == null ? patience : wanted)));
    }

    /** One that commits nothing by itself. */
    KafkaConsumer<byte[], byte[]> consumer(Map<String, Object> fixed) {
        Map<String, Object> settings = settings(Map.of(
                "isolation.level", "read_committed", "max.poll.records", 4096, "allow.auto.create.topics", false));
        settings.remove("group.id");
        settings.put("enable.auto.commit", false);
        settings.putAll(fixed);
        return new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer());
    }

    /** Refuses brokers that do not answer, and a topic that is missing unless it {@code creates} that. */
    void require(boolean creates) {
        try {
            Admin admin = admin();
            try {
                if (!exists(admin)) {
                    if (!creates) {
                        throw missing(admin.listTopics().names().get());
                    }
                    admin.createTopics(List.of(new NewTopic(name, Optional.empty(), Optional.empty())))
                            .all()
                            .get();
                }
            } finally {
                admin.close(Duration.ZERO);
            }
        } catch (ExecutionException | KafkaException e) {
            if (e.getCause() instanceof TimeoutException) {
                throw reader.error(
                        Kind.IO,
                        "servers",
                        "no Kafka broker answers at " + servers,
                        "check the address, and whether it needs kafka.security.protocol");
            }
            if (!(e.getCause() instanceof TopicExistsException)) {
                throw failure(creates ? "write" : "read", e);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("the statement was interrupted");
        }
    }

    /** @param verb what could not be done to the topic */
    MillraceException failure(String verb, Throwable cause) {
        return reader.error(Kind.IO, "topic", "cannot " + verb + " " + label() + ": " + reason(cause), null);
    }

    /** The innermost cause says most. */
    String reason(Throwable problem) {
        Throwable cause = problem;
        while (cause.getCause() != null) {
            cause = cause.getCause();
        }
        // The parser of JAAS entries quotes whichever word it stumbles over.
        if (given.containsKey("sasl.jaas.config")
                && Stream.of(cause.getStackTrace())
                        .anyMatch(frame -> frame.getClassName().contains(".Jaas"))) {
            return "kafka.sasl.jaas.config is not a JAAS entry, such as Module required name=\"value\";";
        }
        String message = cause.getMessage() == null ? cause.getClass().getSimpleName() : cause.getMessage();
        return Secrets.scrub(message, options).lines().collect(Collectors.joining(" "));
    }

    private boolean exists(Admin admin) throws ExecutionException, InterruptedException {
        try {
            return !admin.describeTopics(List.of(name)).allTopicNames().get().isEmpty();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof UnknownTopicOrPartitionException) {
                return false;
            }
            throw e;
        }
    }

    private MillraceException missing(Set<String> topics) {
        String near = Spelling.hint(name, topics);
        return reader.error(
                Kind.IO,
                "topic",
                "there is no topic '" + name + "' at " + servers,
                near != null ? near : "create it first");
    }

    /** A name that the client does not know may be a plug-in's, unless it is nearly one that it does. */
    private void pass(Options.Option option) {
        String setting = option.name().substring(PREFIX.length());
        if (OURS.contains(setting)) {
            throw new MillraceException(
                    Kind.INVALID, option.name() + " is set by Millrace", option.namePosition(), "remove it");
        }
        List<String> known = Stream.concat(ConsumerConfig.configNames().stream(), ProducerConfig.configNames().stream())
                .distinct()
                .toList();
        String near = known.contains(setting) ? null : Spelling.hint(setting, known);
        if (near != null) {
            throw new MillraceException(
                    Kind.INVALID, "Kafka's client has no setting " + setting, option.namePosition(), near);
        }
        given.put(setting, option.value());
    }

    private String required(String option, Optional<String> value, String example) {
        return value.orElseThrow(
                () -> reader.error(Kind.INVALID, option, "the option " + option + " is missing", "add " + example));
    }
}
