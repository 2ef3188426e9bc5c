package io.millrace.connectors.live;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.connectors.Feeds;
import io.millrace.connectors.Reading;
import io.millrace.executor.io.Bookmark;
import io.millrace.plan.Feed;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** In the texts, a tilde is a line end. */
class FollowedFileTest {
    private static final String COLUMNS = "t INT, role VARCHAR, user VARCHAR";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"true, t;role;user~", "false, ''"})
    void invalidBytesAreABadRowAtAStartAndAtARestart(boolean hasHeader, String header) throws IOException {
        Feed feed = feed(COLUMNS, "header=" + hasHeader);
        append(header + "1;a;b~2;café;b~3;a;b~");
        Bookmark place;
        try (Tap tap = new Tap(feed, Bookmark.NONE)) {
            assertThat(tap.read().rows()).containsExactly("1|a|b", "3|a|b");
            assertThat(tap.read().problems()).singleElement().asString().endsWith("0xE9 is not valid UTF-8");
            place = tap.source.bookmark();
        }
        append("4;a;b~");
        assertThat(read(feed, place).rows()).containsExactly("4|a|b");
    }

    @Test
    void invalidBytesSpoilJustTheRowThatHasThem() throws IOException {
        append("t,role,user~1,a,b~");
        try (Tap tap = new Tap(feed(COLUMNS), Bookmark.NONE)) {
            tap.read();
            append("2,\"é~x\",b~3,\"\"\"a\",b~4,a,\"x~café\"~");
            assertThat(tap.read().rows()).containsExactly("1|a|b", "3|\"a|b");
            assertThat(tap.read().badRows()).hasSize(2);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        csv   | t,v~1,a~2,é~3,b~
        jsonl | {"t":1,"v":"a"}~{"t":2,"v":"é"}~{"t":3,"v":"b"}~
        """)
    void columnsAreInferredDespiteInvalidBytes(String format, String text) throws IOException {
        append(text);
        assertThat(read(Feeds.withColumns(feed("", "format=" + format)), Bookmark.NONE)
                        .rows())
                .containsExactly("1|a", "3|b");
    }

    @Test
    void aHeaderWithInvalidBytesIsAnError() throws IOException {
        append("t,rôle,user~1,a,b~");
        assertThatThrownBy(() -> read(feed(COLUMNS), Bookmark.NONE)).hasMessageContaining("0xF4 is not valid UTF-8");
    }

    @Test
    void aRestartTellsFilesWithTheSameStartApart() throws IOException {
        String header = "t,role,user," + "x".repeat(5000) + "~";
        append(header + "1,a,b,~");
        Bookmark place = placeAtEnd();
        append("2,a,b,~");
        rotate();
        append(header + "3,a,b,~4,a,b,~");
        assertThat(read(feed(COLUMNS), place).rows()).containsExactly("2|a|b", "3|a|b", "4|a|b");
    }

    @Test
    void aBookmarkThatKnowsOnlyAFilesStartStillOpens() throws IOException {
        append("t,role,user~1,a,b~");
        Map<String, String> values = new HashMap<>(placeAtEnd().values());
        values.keySet().removeIf(name -> !name.matches("file|header|offset|line"));
        append("2,a,b~");
        assertThat(read(feed(COLUMNS), new Bookmark(values)).rows()).containsExactly("2|a|b");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        t,role,user~1,a,b~                  | 5,user,bob~
        My title~role,t,user~a,1,b~         | user,5,bob~
        ~t,role,user~1,a,b~                 | 5,user,bob~
        user,of,2024~t,role,user~1,a,b~     | 5,user,bob~
        t,role,user~1,a,b~                  | My title~~user,role,t~bob,user,5~
        t,role,user~1,a,b~                  | Report,,~user,role,t~bob,user,5~
        t,role,user~1,a,b~                  | user,,~user,role,t~bob,user,5~
        """)
    void aLaterFileHasItsOwnHeaderOrTakesTheEarlierOnes(String first, String later) throws IOException {
        append(first);
        Bookmark place;
        try (Tap tap = new Tap(feed(COLUMNS), Bookmark.NONE)) {
            tap.read();
            rotate();
            for (int i = 0; i < later.length(); i++) {
                append(later.substring(i, i + 1));
                tap.read();
            }
            assertThat(tap.read().rows()).containsExactly("1|a|b", "5|user|bob");
            assertThat(tap.read().badRows()).isEmpty();
            place = tap.source.bookmark();
        }
        append(later.replaceFirst(".*~(?=.)", "").replace('5', '6'));
        assertThat(read(feed(COLUMNS), place).rows()).containsExactly("6|user|bob");
    }

    @Test
    void aLineThatNamesTheSeparatorIsATitleThoughItComesAlone() throws IOException {
        append("host,msg~a,b~");
        try (Tap tap = new Tap(feed("host VARCHAR, msg VARCHAR"), Bookmark.NONE)) {
            tap.read();
            rotate();
            append("sep=;~");
            tap.read();
            append("msg;host~M;H~");
            assertThat(tap.read().rows()).containsExactly("a|b", "H|M");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        ''          | nme,n~a,1~
        ''          | a,1~b,2~
        name,n~a,1~ | nme,n~a,1~
        """)
    void warnsOnceOfLinesThatWaitForAHeader(String earlier, String text) throws IOException {
        append(earlier);
        try (Tap tap = new Tap(feed("name VARCHAR, n INT"), Bookmark.NONE)) {
            tap.read();
            rotate();
            append(text.substring(0, 2));
            tap.read();
            assertThat(tap.warnings).isEmpty();
            append(text.substring(2));
            tap.read();
            append("c,3~");
            tap.read();
            assertThat(tap.warnings).singleElement().asString().contains("no header", "header = FALSE");
        }
    }

    @ParameterizedTest
    @CsvSource({"UTF-8, UTF-8", "UTF-16, UTF-16LE", "UTF-16LE, UTF-16LE"})
    void aFileThatTakesAHeaderOverHasItsOwnByteOrderMarkAndLines(String encoding, Charset written) throws IOException {
        Feed feed = feed("name VARCHAR, n INT", "encoding=" + encoding);
        Path file = folder.resolve("app.csv");
        Files.writeString(file, "\uFEFFMy title\nname,n\na,1\n", written);
        Bookmark place;
        try (Tap tap = new Tap(feed, Bookmark.NONE)) {
            tap.read();
            rotate();
            Files.writeString(file, "\uFEFFb,2\n", written);
            assertThat(tap.read().rows()).containsExactly("a|1", "b|2");
            assertThat(tap.read().places()).containsExactly("app.csv:3", "app.csv:1");
            place = tap.source.bookmark();
        }
        Files.writeString(file, "c,3\n", written, APPEND);
        assertThat(read(feed, place)).isEqualTo(new Reading(List.of("c|3"), List.of("app.csv:2"), List.of()));
    }

    @Test
    void columnsAreInferredDespiteInvalidBytesInTheFirstRow() throws IOException {
        append("café,1~b,2~c,3~");
        assertThat(read(Feeds.withColumns(feed("", "header=false")), Bookmark.NONE)
                        .rows())
                .containsExactly("b|2", "c|3");
    }

    @Test
    void aHeaderIsTakenOverInAnyEncoding() throws IOException {
        Files.writeString(folder.resolve("app.csv"), "user,role,t\nb,é,1\n", UTF_16);
        try (Tap tap = new Tap(feed(COLUMNS, "encoding=UTF-16"), Bookmark.NONE)) {
            tap.read();
            rotate();
            Files.write(folder.resolve("app.csv"), "c,d,2\n".getBytes(UTF_16BE));
            assertThat(tap.read().rows()).containsExactly("1|é|b", "2|d|c");
        }
    }

    @Test
    void aLaterFileWithAWrongHeaderIsAnError() throws IOException {
        append("t,role,user~1,a,b~");
        try (Tap tap = new Tap(feed(COLUMNS), Bookmark.NONE)) {
            tap.read();
            rotate();
            append("t,name,role~2,a,b~");
            assertThatThrownBy(tap::read).hasMessageContaining("the header has no column \"user\"");
        }
    }

    private Feed feed(String columns, String option) {
        return Feeds.feed(folder, columns, "path=app.csv", "follow=true", option);
    }

    private Feed feed(String columns) {
        return feed(columns, "format=csv");
    }

    private Bookmark placeAtEnd() {
        try (Tap tap = new Tap(feed(COLUMNS), Bookmark.NONE)) {
            tap.read();
            return tap.source.bookmark();
        }
    }

    private static Reading read(Feed feed, Bookmark place) {
        try (Tap tap = new Tap(feed, place)) {
            return tap.read();
        }
    }

    private void rotate() throws IOException {
        Files.move(folder.resolve("app.csv"), folder.resolve("app.csv.1"));
    }

    private void append(String text) throws IOException {
        Files.writeString(folder.resolve("app.csv"), text.replace('~', '\n'), ISO_8859_1, CREATE, APPEND);
    }
}
