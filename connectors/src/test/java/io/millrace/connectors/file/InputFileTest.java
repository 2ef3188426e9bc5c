package io.millrace.connectors.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.connectors.Errors;
import io.millrace.connectors.Feeds;
import io.millrace.connectors.Reading;
import io.millrace.plan.Feed;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InputFileTest {
    @TempDir
    Path folder;

    @Test
    void readsAGlobInNameOrderEachFileWithItsOwnHeader() throws IOException {
        write("in/b.csv", "n;k\n2,5;y\nx;z".getBytes(UTF_8));
        write("in/a.csv", "k,n\nx,1\n".getBytes(UTF_8));
        write("in/c.csv", new byte[0]);
        write("in/d.csv.gz", gzip("k,n\nw,3\n"));
        write("in/.e.csv", "k,n\nhidden,0\n".getBytes(UTF_8));
        write("in/deep/f.csv", "k,n\nv,4\n".getBytes(UTF_8));

        Reading reading = read("k VARCHAR, n DOUBLE", "path=in/*.csv*");
        assertThat(reading.rows()).containsExactly("x|1", "y|2.5", "w|3");
        assertThat(reading.places()).containsExactly("in/a.csv:2", "in/b.csv:2", "in/d.csv.gz:2");
        assertThat(reading.problems()).containsExactly("in/b.csv:3: column \"n\": \"x\" is not a DOUBLE");
        assertThat(read("k VARCHAR", "path=in/**/[af].csv").rows()).containsExactly("x", "v");
        assertThat(read("k VARCHAR", "path={in/**/[af].csv,out/*.csv}").rows()).containsExactly("x", "v");
        assertThat(Errors.of(() -> read("k VARCHAR", "path=in/*.tsv"))).startsWith("IO: no file matches 'in/*.tsv'");
        assertThat(Errors.of(() -> read("k VARCHAR", "path=in/[a"))).startsWith("INVALID: this is not a pattern");
    }

    @Test
    void theFilesOfAGlobSettleTypesAndDatesTogether() throws IOException {
        write("01.csv", "d,n\n01/02/2024,1\n".getBytes(UTF_8));
        write("13.csv", "d,n\n13/02/2024,1.5\n".getBytes(UTF_8));
        assertThat(read("", "path=*.csv").rows()).containsExactly("2024-02-01|1", "2024-02-13|1.5");

        write("14.csv", "d,n\n02/14/2024,1\n02/03/2024,1\n".getBytes(UTF_8));
        Reading mixed = read("", "path=*.csv");
        assertThat(mixed.rows()).containsExactly("2024-02-13|1.5", "2024-02-14|1", "2024-02-03|1");
        assertThat(mixed.problems())
                .singleElement()
                .asString()
                .startsWith("01.csv:2")
                .contains("ambiguous");
    }

    @Test
    void aFileWhoseNameHasAWildcardIsJustThatFile() throws IOException {
        write("a[1].csv", "k\nx\n".getBytes(UTF_8));
        write("a1.csv", "k\ny\n".getBytes(UTF_8));
        assertThat(read("", "path=a[1].csv").rows()).containsExactly("x");
    }

    @Test
    void readsEveryMemberOfGzipAndRefusesOneThatIsCutShort() throws IOException {
        ByteArrayOutputStream members = new ByteArrayOutputStream();
        members.writeBytes(gzip("{\"a\":1}\n"));
        members.writeBytes(gzip("{\"a\":2}\n"));
        write("t.jsonl.GZ", members.toByteArray());
        assertThat(read("", "path=t.jsonl.GZ").rows()).containsExactly("1", "2");

        write("t.jsonl.GZ", Arrays.copyOf(members.toByteArray(), members.size() - 9));
        assertThat(Errors.of(() -> read("a INT", "path=t.jsonl.GZ"))).contains("is damaged or cut short");
        write("t.csv.gz", "a\n1\n".getBytes(UTF_8));
        assertThat(Errors.of(() -> read("a INT", "path=t.csv.gz"))).contains("is not gzip");
    }

    @ParameterizedTest
    @CsvSource({"windows-1252,é€", "UTF-16,é😀", "UTF-16LE,東😀", "Shift_JIS,東京"})
    void readsOtherEncodings(String encoding, String text) throws IOException {
        byte[] content = ("a\n" + (text + "x\n").repeat(3) + text.repeat(9000)).getBytes(Charset.forName(encoding));
        write("t.csv", content);
        Reading reading = read("", "path=t.csv", "encoding=" + encoding);
        assertThat(reading.rows()).containsExactly(text + "x", text + "x", text + "x", text.repeat(9000));
        Feed feed = Feeds.feed(folder, "a VARCHAR", "path=t.csv", "encoding=" + encoding);
        assertThat(TestFolder.arriving(feed, content, 7)).isEqualTo(reading);
    }

    @Test
    void namesTheLineThatIsNotOfTheEncoding() throws IOException {
        write("t.csv", "a\nx\né\n".getBytes(UTF_8));
        assertThat(Errors.of(() -> read("a VARCHAR", "path=t.csv", "encoding=ascii")))
                .isEqualTo(
                        "DATA: t.csv:3: the line has bytes that are not valid US-ASCII (correct the option encoding)");
    }

    /** Also checks that reading can resume after any piece. */
    private Reading read(String columns, String... options) {
        Feed feed = Feeds.withColumns(Feeds.feed(folder, columns, options));
        Reading whole = Reading.of(feed);
        assertThat(Reading.resuming(() -> new FileConnector(8).open(feed, Feeds.allColumns(feed))))
                .isEqualTo(whole);
        return whole;
    }

    private void write(String name, byte[] content) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        Files.write(folder.resolve(name), content);
    }

    private static byte[] gzip(String text) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            out.write(text.getBytes(UTF_8));
        }
        return bytes.toByteArray();
    }
}
