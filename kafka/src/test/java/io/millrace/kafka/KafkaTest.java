package io.millrace.kafka;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.Millrace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(240)
class KafkaTest {
    private static Broker broker;

    @TempDir
    Path data;

    @BeforeAll
    static void start(@TempDir Path folder) throws Exception {
        broker = new Broker(folder);
    }

    @AfterAll
    static void stop() {
        broker.close();
    }

    @Test
    void aPartitionThatIsBehindHasNoLateRows() throws Exception {
        String topic = broker.topic("skewed", 2);
        try (Millrace engine = Millrace.open(2)) {
            engine.execute(stream(topic, ""));
            BlockingQueue<String> counts = follow(engine, "SELECT COUNT(*) FROM S [RANGE 10 SLIDE 10]");
            broker.send("skewed", 0, "1", "2", "15", "30");
            assertThat(counts.poll(300, MILLISECONDS)).isNull();
            broker.send("skewed", 1, "3", "20");

            assertThat(take(counts, 2)).containsExactly("3", "1");
            assertThat(engine.warnings()).isEmpty();
        }
    }

    @Test
    void anIdlePartitionStopsHoldingBackAndAnAddedOneIsRead() throws Exception {
        String topic = broker.topic("growing", 2);
        try (Millrace engine = Millrace.open(1)) {
            engine.execute("CREATE STREAM S (n BIGINT) TIMESTAMP BY TIMESTAMP_MILLIS(n * 3600000) SLACK 0"
                    + " TIMEOUT 200 MILLISECONDS WITH (" + topic + ", format = 'jsonl')");
            BlockingQueue<String> rows = follow(engine, "SELECT n FROM S");
            broker.send("growing", 0, "{\"n\":\n1}");
            assertThat(take(rows, 1)).containsExactly("1");

            broker.admin
                    .createPartitions(Map.of("growing", NewPartitions.increaseTo(3)))
                    .all()
                    .get();
            broker.send("growing", 2, "{\"n\": 2}");
            assertThat(take(rows, 1)).containsExactly("2");
        }
    }

    @Test
    void badAndAbortedMessagesSpoilNoOthers() throws Exception {
        String topic = broker.topic("mixed", 1);
        broker.send("mixed", 0, "x,y,z", "1", null, "\"open", "2");
        try (KafkaProducer<String, String> producer =
                Broker.producer(Map.of("bootstrap.servers", broker.servers, "transactional.id", "other"))) {
            producer.initTransactions();
            producer.beginTransaction();
            producer.send(new ProducerRecord<>("mixed", "3")).get();
            producer.abortTransaction();
        }
        broker.send("mixed", 0, "4", "5");
        Path rejects = data.resolve("rejects.jsonl");
        try (Millrace engine = Millrace.open(1)) {
            engine.execute(stream(topic, ", rejects = '" + rejects + "'"));

            assertThat(take(follow(engine, "SELECT n FROM S"), 3)).containsExactly("1", "2", "4");
        }
        assertThat(rejects).content().hasLineCount(3).contains("x,y,z", "the message has no value", "open");
    }

    @Test
    void latestIsWhereTheQueryBeganEvenAfterARestart() throws Exception {
        String topic = broker.topic("recent", 1);
        broker.send("recent", 0, "1");
        try (Millrace engine = Millrace.open(data, 1)) {
            engine.execute(stream(topic, ", start = 'latest'") + "CREATE QUERY q INTO (" + broker.options("recent-out")
                    + ", format = 'jsonl', key = 'N') AS SELECT n FROM S; SET checkpoint_interval = '50 ms'");
        }
        broker.send("recent", 0, "2", "3");
        try (Millrace engine = Millrace.open(data, 1)) {
            assertThat(broker.read("recent-out", 1)).startsWith("2 {\"_time\":2,\"n\":2}");
            assertThat(engine.warnings()).isEmpty();
        }

        broker.send("recent", 0, "4", "5");
        broker.admin
                .deleteRecords(Map.of(new TopicPartition("recent", 0), RecordsToDelete.beforeOffset(4)))
                .all()
                .get();
        try (Millrace engine = Millrace.open(data, 1)) {
            awaitWarnings(engine, "partition 0 of the topic 'recent' no longer has offset 3");
        }
    }

    @Test
    void aTransactionsMarkerThatExpiresIsNoLoss() throws Exception {
        String topic = broker.topic("marked", 1);
        try (KafkaProducer<String, String> producer =
                Broker.producer(Map.of("bootstrap.servers", broker.servers, "transactional.id", "marker"))) {
            producer.initTransactions();
            producer.beginTransaction();
            producer.send(new ProducerRecord<>("marked", "1")).get();
            producer.send(new ProducerRecord<>("marked", "2")).get();
            producer.commitTransaction();
        }
        try (Millrace engine = Millrace.open(data, 1)) {
            engine.execute("SET checkpoint_interval = '50 ms';" + stream(topic, "") + "CREATE QUERY q INTO ("
                    + broker.options("marked-out") + ", format = 'csv') AS SELECT n FROM S");
            assertThat(broker.read("marked-out", 1)).startsWith("1,1");
        }
        broker.admin
                .deleteRecords(Map.of(new TopicPartition("marked", 0), RecordsToDelete.beforeOffset(3)))
                .all()
                .get();
        broker.send("marked", 0, "3", "4");
        try (Millrace engine = Millrace.open(data, 1)) {
            engine.execute("SET checkpoint_interval = '50 ms'");
            assertThat(broker.read("marked-out", 3)).startsWith("1,1", "2,2", "3,3");
            assertThat(engine.warnings()).isEmpty();
        }
    }

    @Test
    void aRequestMayBeGivenLongerThanTheDefaultPatience() throws Exception {
        String patient = ", kafka.request.timeout.ms = 30000";
        String topic = broker.topic("patient", 1);
        broker.send("patient", 0, "1", "2");
        try (Millrace engine = Millrace.open(1)) {
            engine.execute(stream(topic, patient) + "CREATE QUERY q INTO (" + broker.options("patient-out") + patient
                    + ", format = 'csv') AS SELECT n FROM S");
            assertThat(broker.read("patient-out", 1)).startsWith("1,1");
        }
    }

    @Test
    void theManualsExampleRuns() throws Exception {
        String example = Files.readString(Path.of("../docs/kafka.md")).split("```(cql)?", -1)[1];
        broker.topic("trades", 1);
        broker.send(
                "trades",
                0,
                "{\"time\": \"2024-03-01 10:00:30\", \"symbol\": \"IBM\", \"price\": 20.5}",
                "{\"time\": \"2024-03-01 10:01:30\", \"symbol\": \"IBM\", \"price\": 21}");
        try (Millrace engine = Millrace.open(1)) {
            engine.execute(example.replace("localhost:9092", broker.servers));

            assertThat(broker.read("highs", 1))
                    .containsExactly("IBM {\"_time\":\"2024-03-01 10:00:59.999\",\"symbol\":\"IBM\",\"high\":20.5}");
        }
    }

    @Test
    void aRelationIsWrittenAsItsChanges() {
        try (Millrace engine = Millrace.open(1)) {
            engine.execute("CREATE STREAM S (n INT) TIMESTAMP BY n; CREATE QUERY q INTO (" + broker.options("changes")
                    + ", format = 'csv', kafka.compression.type = 'zstd') AS SELECT SUM(n) FROM S;"
                    + "INSERT INTO S VALUES (1), (2)");
            engine.endInput();
        }
        assertThat(broker.read("changes", 0)).containsExactly("1,+,1", "2,-,1", "2,+,3");
    }

    @Test
    void mistakesAreRefusedAndShowNoSecret() throws Exception {
        String topic = broker.topic("quotes", 1);
        String sasl = ", kafka.security.protocol = 'SASL_PLAINTEXT', kafka.sasl.mechanism = 'PLAIN'";
        Map<String, String> errors = Map.of(
                stream(broker.options("quote"), ""),
                "there is no topic 'quote'",
                stream(topic, "").replace(", format = 'csv'", ""),
                "the option format is missing",
                stream(topic, ", header = TRUE"),
                "there is no option header",
                stream(topic, ", kafka.fetch.max.byts = 1"),
                "Kafka's client has no setting fetch.max.byts",
                stream(topic, ", kafka.fetch.max.bytes = 'x'"),
                "fetch.max.bytes",
                stream(topic, ", kafka.enable.auto.commit = TRUE"),
                "is set by Millrace",
                stream(topic, sasl + ", kafka.sasl.jaas.config = 'M required hush'"),
                "is not a JAAS entry",
                "CREATE TABLE T (n INT) WITH (" + topic + ", format = 'csv')",
                "it cannot be a table",
                "CREATE QUERY q INTO (" + topic + ", format = 'csv', key = 'm') AS SELECT 1 AS n",
                "key must be");
        try (Millrace engine = Millrace.open(1)) {
            errors.forEach((statement, error) -> assertThatThrownBy(() -> engine.execute(statement))
                    .hasMessageContaining(error)
                    .satisfies(thrown -> assertThat(
                                    thrown.getMessage().lines().findFirst().orElseThrow())
                            .doesNotContain("hush")));
        }
    }

    @Test
    void aBrokerThatGoesAwayStopsTimeAndLosesNothing() throws Exception {
        String topic = broker.topic("away", 1);
        String pushed = "CREATE STREAM P (n INT) TIMESTAMP BY n; CREATE QUERY q INTO (format = 'csv', ";
        try (Millrace durable = Millrace.open(data, 1);
                Millrace plain = Millrace.open(1)) {
            durable.execute("SET checkpoint_interval = '50 ms';" + pushed + broker.options("away-durable")
                    + ") AS SELECT n FROM P");
            plain.execute(pushed + broker.options("away-plain") + ") AS SELECT n FROM P; CREATE STREAM S (n BIGINT)"
                    + " TIMESTAMP BY TIMESTAMP_MILLIS(n) SLACK 0 TIMEOUT 200 MILLISECONDS WITH (" + topic
                    + ", format = 'csv')");
            durable.execute("INSERT INTO P VALUES (1)");
            plain.execute("INSERT INTO P VALUES (1)");
            assertThat(broker.read("away-durable", 1)).hasSize(1);
            BlockingQueue<String> rows = follow(plain, "SELECT n FROM S");
            BlockingQueue<String> seconds = follow(plain, "SELECT COUNT(*) FROM S [RANGE 1 SECOND SLIDE 1 SECOND]");
            broker.send("away", 0, "999");
            assertThat(take(rows, 1)).containsExactly("999");
            assertThat(take(seconds, 1)).containsExactly("1");

            broker.stop();
            try {
                durable.execute("INSERT INTO P VALUES (2)");
                plain.execute("INSERT INTO P VALUES (2)");
                awaitWarnings(plain, "the topic 'away' at " + broker.servers + " cannot be reached");
                seconds.clear();
                assertThat(seconds.poll(1300, MILLISECONDS)).isNull();
            } finally {
                broker.start();
            }
            broker.send("away", 0, "3600000");

            assertThat(take(rows, 1)).containsExactly("3600000");
            assertThat(broker.read("away-durable", 2)).containsExactly("1,1", "2,2");
            assertThat(broker.read("away-plain", 2)).containsExactly("1,1", "2,2");
        }
    }

    /** {@code -Dmillrace.kills} asks for more. */
    @Test
    void aQueryThatIsKilledGivesEachResultOnce() throws Exception {
        String script = "SET checkpoint_interval = '30 ms';" + stream(broker.topic("in", 2), "")
                + "CREATE QUERY q INTO (" + broker.topic("out", 3)
                + ", format = 'csv', key = 'total') AS SELECT SUM(n) AS total FROM S [RANGE 20 SLIDE 10]";
        Random random = new Random(7);
        int kills = Integer.getInteger("millrace.kills", 2);
        int next = 0;
        for (int run = 0; run < kills; run++) {
            Process victim = new ProcessBuilder(
                            Path.of(System.getProperty("java.home"), "bin", "java")
                                    .toString(),
                            "-XX:TieredStopAtLevel=1",
                            "-cp",
                            System.getProperty("java.class.path"),
                            Victim.class.getName(),
                            data.toString(),
                            Integer.toString(1 + run % 3),
                            script)
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
            try {
                int before = next / 10;
                next = feed(next, 100);
                assertThat(broker.read("out", before + 1)).hasSizeGreaterThan(before);
                for (int bursts = 5 + random.nextInt(20); bursts > 0; bursts--) {
                    next = feed(next, 200);
                }
            } finally {
                victim.destroyForcibly().waitFor();
            }
        }
        int results = feed(next, 10) / 10 - 1;
        try (Millrace engine = Millrace.open(data, 2)) {
            broker.read("out", results);
            assertThat(engine.warnings()).isEmpty();
        }

        assertThat(broker.read("out", results).stream().sorted())
                .isEqualTo(IntStream.range(0, results)
                        .mapToObj(period -> {
                            long total = IntStream.range(Math.max(0, 10 * period - 10), 10 * period + 10)
                                    .sum();
                            return total + " " + (10 * period + 9) + "," + total;
                        })
                        .sorted()
                        .toList());
    }

    /** Sends the next numbers, even ones to one partition and odd ones to the other. */
    private static int feed(int from, int count) throws Exception {
        for (int p = 0; p < 2; p++) {
            broker.send(
                    "in",
                    p,
                    IntStream.iterate(from + p, n -> n < from + count, n -> n + 2)
                            .mapToObj(Integer::toString)
                            .toArray(String[]::new));
        }
        return from + count;
    }

    private static String stream(String topic, String more) {
        return "CREATE STREAM S (n INT) TIMESTAMP BY n SLACK 0 WITH (" + topic + ", format = 'csv'" + more + ");";
    }

    private static BlockingQueue<String> follow(Millrace engine, String query) {
        BlockingQueue<String> rows = new LinkedBlockingQueue<>();
        engine.subscribe(query, row -> rows.add(row.getString(0)));
        return rows;
    }

    private static List<String> take(BlockingQueue<String> rows, int count) throws InterruptedException {
        List<String> taken = new ArrayList<>();
        for (int i = 0; i < count && !taken.contains(null); i++) {
            taken.add(rows.poll(30, SECONDS));
        }
        return taken;
    }

    private static void awaitWarnings(Millrace engine, String part) throws InterruptedException {
        List<String> warnings = new ArrayList<>();
        for (int i = 0; i < 1500 && warnings.stream().noneMatch(warning -> warning.contains(part)); i++) {
            Thread.sleep(20);
            warnings.addAll(engine.warnings());
        }
        assertThat(warnings).anyMatch(warning -> warning.contains(part));
    }
}
