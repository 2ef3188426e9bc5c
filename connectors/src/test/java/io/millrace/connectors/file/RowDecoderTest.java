package io.millrace.connectors.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.connectors.Errors;
import io.millrace.connectors.Feeds;
import io.millrace.connectors.Reading;
import io.millrace.plan.Feed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RowDecoderTest {
    private static final String CSV = "\uFEFFMy title\r\n\r\nb;a\r\n1;\"x\r\ny\"\r\noops;z\r2;é\n\n3;\"q\"\"\"";

    @TempDir
    Path folder;

    @Test
    void givesAFilesRowsHoweverTheBytesCome() throws IOException {
        String json = "{\"a\":\"é\",\"b\":1}\r\n\r\n{\"a\":\r{\"b\":2}";
        for (Feed feed : List.of(
                new TestFolder(folder, "t.csv").write(CSV, "a VARCHAR, b INT", "rejects=r"),
                new TestFolder(folder, "t.jsonl").write(json, "a VARCHAR, b INT", "rejects=r"))) {
            byte[] content = Files.readAllBytes(
                    folder.resolve(feed.options().find("path").orElseThrow().value()));
            Reading whole = Reading.of(feed);
            assertThat(whole.badRows()).hasSize(1);
            for (int size = 1; size <= content.length; size++) {
                assertThat(TestFolder.arriving(feed, content, size))
                        .as("by %d", size)
                        .isEqualTo(whole);
            }
        }
    }

    @Test
    void resumesWhereverItStopped() {
        byte[] content = CSV.getBytes(UTF_8);
        for (int stop = 0; stop <= content.length; stop++) {
            Reading reading = Reading.empty();
            RowDecoder first = decoder("t.csv", true);
            first.append(content, 0, stop);
            reading.takeAll(first::next);
            RowDecoder second = decoder("t.csv", true);
            second.resumeAt(first.offset(), first.line());
            for (int at = 0; at < content.length; at += 1 + (int) second.skip()) {
                second.append(content, at, at + 1);
                reading.takeAll(second::next);
            }
            second.end();
            reading.takeAll(second::next);
            assertThat(reading.places()).as("after %d", stop).containsExactly("t.csv:4", "t.csv:7", "t.csv:9");
            assertThat(second.offset()).isEqualTo(content.length);
        }
    }

    @Test
    void aMessageSpoilsNoOther() {
        RowDecoder csv = decoder("t.csv", false);
        csv.message("\"x\ny\",1".getBytes(UTF_8), 10);
        csv.message("\"open,2".getBytes(UTF_8), 11);
        csv.message(new byte[] {(byte) 0xE9, ',', '3'}, 12);
        csv.message("z,4\n".getBytes(UTF_8), 13);
        csv.message("w,5".getBytes(UTF_8), 20);
        Reading reading = Reading.empty();
        reading.takeAll(csv::next);
        assertThat(reading.places()).containsExactly("t.csv:10", "t.csv:13", "t.csv:20");
        assertThat(reading.problems())
                .containsExactly(
                        "t.csv:11: a quote is opened in this row and never closed",
                        "t.csv:12: the byte 0xE9 is not valid UTF-8");

        RowDecoder json = decoder("t.jsonl", false);
        json.message("{\n\"a\": \"x\",\r\n\"b\": 1}".getBytes(UTF_8), 0);
        json.message(("{\"c\":" + "[".repeat(200) + "]".repeat(200) + "}").getBytes(UTF_8), 1);
        json.message("{\"b\":2}".getBytes(UTF_8), 2);
        Reading objects = Reading.empty();
        objects.takeAll(json::next);
        assertThat(objects.rows()).containsExactly("x|1", "<null>|2");
        assertThat(objects.problems()).containsExactly("t.jsonl:1: the row is nested deeper than the limit of 200");
    }

    @Test
    void aMessageWithARunawayQuoteOrTooManyColumnsIsABadRow() {
        for (String bad : List.of("1,\"line one\nhe said \"hi\"\"", ",".repeat(100_000) + "x")) {
            Reading reading = messages("id INT, msg VARCHAR", bad, "2,x", bad, "3,y");
            assertThat(reading.rows()).containsExactly("2|x", "3|y");
            assertThat(reading.badRows()).hasSize(2);
        }
    }

    @Test
    void theFirstRowsDoNotFixAWrongSeparator() {
        String columns = "id INT, msg VARCHAR";
        assertThat(messages(columns, "1,a;b", "2,x").rows()).containsExactly("1|a;b", "2|x");
        assertThat(messages(columns, "1,2;b", "2,x").rows()).containsExactly("1|2;b", "2|x");
        assertThat(messages(columns, "1,\"a;\"", "2,\"b;\"").rows()).containsExactly("1|a;", "2|b;");
        assertThat(messages(columns, "hello; world", "hello; again", "2,x").rows())
                .containsExactly("2|x");
        assertThat(messages(columns, "hello, world", "2;\"x,\"").rows()).containsExactly("2|x,");
        assertThat(messages(columns + ", n INT", "hello; world", "2,x,3").rows())
                .containsExactly("2|x|3");
        assertThat(messages("a VARCHAR, b VARCHAR", "a,b;c", "d;e").rows()).endsWith("d|e");
    }

    @Test
    void anOddNumberDoesNotChangeTheSeparator() {
        Reading reading = messages("s VARCHAR, x DOUBLE", "a;$1,5", "b;2,5", "c;\u22123,5", "d;x,5", "e;4,5");
        assertThat(reading.rows()).containsExactly("b|2.5", "c|-3.5", "e|4.5");
        assertThat(reading.badRows()).hasSize(2);
    }

    /** Each message comes alone. */
    private Reading messages(String columns, String... messages) {
        Feed feed = Feeds.feed(folder, columns);
        ReadOptions options = ReadOptions.of(feed.options(), new ReadOptions.Defaults(false, true));
        RowDecoder decoder = new RowDecoder("t", options, feed, Feeds.allColumns(feed));
        Reading reading = Reading.empty();
        for (int i = 0; i < messages.length; i++) {
            decoder.message(messages[i].getBytes(UTF_8), i);
            reading.takeAll(decoder::next);
        }
        return reading;
    }

    @Test
    void refusesARowThatOutgrowsTheLimitBeforeItEnds() {
        byte[] block = "x".repeat(1 << 20).getBytes(UTF_8);
        for (String start : List.of("", "a,b\n", "a,b\nx,1\n\"\n")) {
            RowDecoder decoder = decoder("t.csv", true);
            decoder.append(start.getBytes(UTF_8), 0, start.length());
            assertThat(Errors.of(() -> {
                        for (int i = 0; i < 17; i++) {
                            decoder.append(block, 0, block.length);
                            Reading.empty().takeAll(decoder::next);
                        }
                    }))
                    .contains("longer than the limit of 16 MB");
        }
    }

    private RowDecoder decoder(String name, boolean header) {
        Feed feed = Feeds.feed(folder, "a VARCHAR, b INT");
        ReadOptions options = ReadOptions.of(feed.options(), new ReadOptions.Defaults(header, true));
        return new RowDecoder(name, options, feed, Feeds.allColumns(feed));
    }
}
