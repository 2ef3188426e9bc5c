package io.millrace.connectors.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.connectors.Connectors;
import io.millrace.connectors.Errors;
import io.millrace.connectors.Reading;
import io.millrace.executor.io.Source.BadRow;
import io.millrace.plan.Feed;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvTest {
    private static final String TRADES = "symbol VARCHAR, price DOUBLE, volume INT";

    private TestFolder file;

    @BeforeEach
    void makeFolder(@TempDir Path folder) {
        file = new TestFolder(folder, "t.csv");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "symbol,price,volume\nIBM,1.5,3\nSAP,2.25,4\n",
                "\uFEFFsymbol,price,volume\r\nIBM,1.5,3\r\nSAP,2.25,4\r\n",
                "\uFEFF\"symbol\",\"price\",\"volume\"\n\"IBM\",\"1.5\",\"3\"\n\"SAP\",\"2.25\",\"4\"",
                "symbol,price,volume\rIBM,1.5,3\rSAP,2.25,4\r",
                "symbol,price,volume\nIBM,1.5,3\r\nSAP,2.25,4",
                "\n\nsymbol,price,volume\n\nIBM,1.5,3\n  \n,,\n,\nSAP,2.25,4\n\n\n",
                "Trades of 5\" disks, 2024\n,,\nsymbol,price,volume\nIBM,1.5,3\nSAP,2.25,4\n",
                " Volume ,note,PRICE,Symbol\n3,\"a,\nb\",1.5,IBM\n4,,2.25,SAP\n",
                "symbol,price,volume,\nIBM,1.5,3,\nSAP,2.25,4,\n",
                "symbol, price, volume\nIBM, 1.5, 3\nSAP, 2.25, 4\n",
                "price, symbol, volume\n1.5, IBM, 3\n2.25, \"SAP\" , 4\n",
                "symbol,price,volume\nIBM, +1.5 ,3.0\nSAP,225e-2, 4 \n",
                "sep=;\nsymbol;price;volume\nIBM;1,5;3\nSAP;2,25;4,0\n",
                "\"symbol\";\"price\";\"volume\"\n\"IBM\";1.5;3\n\"SAP\";2.25;4\n",
                "symbol\tprice\tvolume\nIBM\t1.5\t3\nSAP\t2,25\t4\n",
                "symbol|price|volume|a,b,c,d,e\nIBM|1.5|3|\nSAP|2.25|4|\n"
            })
    void readsUntidyFilesAsTheCleanOne(String content) throws IOException {
        Reading reading = file.read(content, TRADES);
        assertThat(reading.rows()).containsExactly("IBM|1.5|3", "SAP|2.25|4");
        assertThat(reading.badRows()).isEmpty();
    }

    @Test
    void tellsNullFromText() throws IOException {
        assertThat(file.read("a,b\n,1\n\"\",\"\"\nNA,NA\nNULL,null\n?, n/a \nx,?\n\\N,\n\\N,2\n", "a VARCHAR, b INT")
                        .rows())
                .containsExactly(
                        "<null>|1",
                        "|<null>",
                        "NA|<null>",
                        "NULL|<null>",
                        "?|<null>",
                        "x|<null>",
                        "<null>|<null>",
                        "\\N|2");
    }

    @Test
    void takesAFurtherSpellingOfNull() throws IOException {
        assertThat(file.read("a,b\n-999,-999\n\"-999\",NA\nx,-9990\n", "a VARCHAR, b INT", "null=-999")
                        .rows())
                .containsExactly("<null>|<null>", "-999|<null>", "x|-9990");
    }

    @Test
    void aQuoteInsideAnUnquotedValueIsText() throws IOException {
        assertThat(file.read("a,b\n5\" disk,1\n\"say \"\"hi\"\"\r\nnow\",2\nx\"\",3\n", "a VARCHAR, b INT")
                        .rows())
                .containsExactly("5\" disk|1", "say \"hi\"\r\nnow|2", "x\"\"|3");
    }

    @Test
    void goesByPositionWithoutAHeader() throws IOException {
        assertThat(file.read("x\r\ny\r\nIBM;1,5;3\n", TRADES, "header=FALSE", "skip=2"))
                .isEqualTo(new Reading(List.of("IBM|1.5|3"), List.of("t.csv:3"), List.of()));
        assertThat(file.read("IBM 1.5 3\n", TRADES, "header=FALSE", "separator= ")
                        .rows())
                .containsExactly("IBM|1.5|3");
        assertThat(file.read("1,5;x\n2,5;y\n", "a DOUBLE, b VARCHAR", "header=FALSE")
                        .rows())
                .containsExactly("1.5|x", "2.5|y");
        assertThat(file.read("k,x;y\n", "a VARCHAR, b VARCHAR", "header=FALSE").rows())
                .containsExactly("k|x;y");
        assertThat(file.read("", TRADES, "header=FALSE").rows()).isEmpty();
    }

    @Test
    void anOddNumberDoesNotSplitRowsAtTheirDecimalCommas() throws IOException {
        String columns = "s VARCHAR, x DOUBLE";
        for (String option : List.of("format=csv", "decimal=,")) {
            assertThat(file.read("a;\u22121,5\nb;2,5\n", columns, "header=FALSE", option)
                            .rows())
                    .containsExactly("a|-1.5", "b|2.5");
        }
        assertThat(file.read("a;1\u00A0234,5\n", columns, "header=FALSE", "thousands= ")
                        .rows())
                .containsExactly("a|1234.5");
        for (String odd : List.of("c;$3,5", "c;oops,5", "c;d;3,5")) {
            Reading reading = file.read("a;1,5\n" + odd + "\n", columns, "header=FALSE", "rejects=r");
            assertThat(reading.rows()).as(odd).containsExactly("a|1.5");
            assertThat(reading.problems()).singleElement().asString().startsWith("t.csv:2:");
        }
        assertThat(file.read("a,b;c;1,5\n", "r VARCHAR, " + columns, "header=FALSE")
                        .rows())
                .containsExactly("a,b|c|1.5");
    }

    @Test
    void countsLinesAsAnEditorDoes() throws IOException {
        assertThat(file.read("title\r\n\r\na\r\n\"x\r\ny\nz\"\r\n\r\nw\rv", "a VARCHAR")
                        .places())
                .containsExactly("t.csv:4", "t.csv:8", "t.csv:9");
    }

    @Test
    void namesTheLineColumnAndValueOfEachBadRow() throws IOException {
        Reading reading =
                file.read("symbol,price,volume\nA,1.5,1\nB,x\u001b,y\nC,2.5\nD,1,2,3\n\"E\"e,1,2\nF,3.5,6\n", TRADES);
        assertThat(reading.rows()).containsExactly("A|1.5|1", "F|3.5|6");
        assertThat(reading.places()).containsExactly("t.csv:2", "t.csv:7");
        assertThat(reading.problems())
                .containsExactly(
                        "t.csv:3: column \"price\": \"x\\x1b\" is not a DOUBLE",
                        "t.csv:4: the row has 2 fields, but the header has 3",
                        "t.csv:5: the row has 4 fields, but the header has 3",
                        "t.csv:6: a value goes on after its closing quote");
        assertThat(reading.badRows()).extracting(BadRow::goodRowsBefore).containsOnly(1);
        assertThat(reading.badRows().get(0).hint())
                .isEqualTo("correct the value or the column's type; on_error = 'skip' counts and skips bad rows");
    }

    @Test
    void givesARemedyThatFitsTheValue() throws IOException {
        String content = "t,d,n\n1709287200000,,\n01/02/2024 10:00,,\n,01/02/2024,\n,,\"1,234.5\"\n";
        assertThat(file.read(content, "t TIMESTAMP, d DATE, n DOUBLE", "on_error=skip")
                        .badRows())
                .extracting(BadRow::hint)
                .containsExactly(
                        "set timestamp_format to 'epoch_s', 'epoch_ms', 'epoch_us' or a pattern such as 'yyyyMMddHHmmss'",
                        "set date_format = 'dd/MM/yyyy' or 'MM/dd/yyyy'",
                        "set date_format = 'dd/MM/yyyy' or 'MM/dd/yyyy'",
                        "set thousands = ','");
    }

    @Test
    void aRowIsBadWhicheverColumnsAreRead() throws IOException {
        Feed feed = file.write("symbol,price,volume\nA,1.5,x\nB,y,z\nC,2.5,3\n", TRADES, "on_error=skip");
        List<BadRow> bad = Reading.of(feed).badRows();
        assertThat(bad).hasSize(2);
        assertThat(Reading.of(Connectors.open(feed, List.of(2, 0)), 1))
                .isEqualTo(new Reading(List.of("3|C"), List.of("t.csv:4"), bad));
        assertThat(Reading.of(Connectors.open(feed, List.of()), 1))
                .isEqualTo(new Reading(List.of(""), List.of("t.csv:4"), bad));
    }

    @Test
    void neverGuessesBetweenADecimalMarkAndThousands() throws IOException {
        String columns = "a DECIMAL, b INT";
        assertThat(file.read("a;b\n1,230;1\n", columns, "on_error=skip").badRows())
                .containsExactly(new BadRow(
                        0,
                        "t.csv:2: column \"a\": \"1,230\" is ambiguous: its ',' may be a decimal mark or set off thousands",
                        "set thousands = ',' or decimal = ','"));
        assertThat(file.read("a;b\n1,230;1\n", columns, "decimal=,").rows()).containsExactly("1.23|1");

        Reading settled = file.read("a;b\n1,230;1\n0,5;2\n7;1.000\n", columns);
        assertThat(settled.rows()).containsExactly("1.23|1", "0.50|2");
        assertThat(settled.problems())
                .containsExactly("t.csv:4: column \"b\": \"1.000\" is ambiguous:"
                        + " its '.' may be a decimal mark or set off thousands");
    }

    @Test
    void takesADecimalCommaBetweenCommasOnlyIfTold() throws IOException {
        assertThat(file.read("a,b\n\"1,5\",1\n", "a DOUBLE", "on_error=skip").badRows())
                .extracting(BadRow::hint)
                .containsExactly("if the comma is a decimal mark, set decimal = ','");
        assertThat(file.read("a,b\n\"1,5\",1\n", "a DOUBLE", "decimal=,").rows())
                .containsExactly("1.5");
    }

    @Test
    void refusesAHeaderThatDoesNotFit() {
        assertThat(Errors.of(() -> file.read("title\nsymbol;Prize;volume\n", TRADES)))
                .isEqualTo("DATA: t.csv:2: the header has no column \"price\" (did you mean \"Prize\"?)");
        assertThat(Errors.of(() -> file.read("IBM,1.5,3\n", TRADES)))
                .isEqualTo("DATA: t.csv:1: the header has no column \"symbol\" (it has \"IBM\", \"1.5\", \"3\";"
                        + " if that is no header, set header = FALSE, separator or format)");
        assertThat(Errors.of(() -> file.read("symbol,price,volume,PRICE\n", TRADES)))
                .isEqualTo("DATA: t.csv:1: the header has \"price\" twice, as fields 2 and 4"
                        + " (rename one, or declare every column in order with header = FALSE, skip = 1)");
        assertThat(Errors.of(() -> file.read("\n", TRADES)))
                .isEqualTo("DATA: t.csv has no header: it is empty"
                        + " (start it with a line of the columns' names, or set header = FALSE)");
    }

    @Test
    void doesNotSkipRowsThatAQuoteHasSwallowed() {
        String remedy = " (close the quote; a quote inside a quoted value is written twice)";
        assertThat(Errors.of(() -> file.read("a\nw\n\"x\ny\nz\n", "a VARCHAR", "on_error=skip")))
                .isEqualTo("DATA: t.csv:3: a quote is opened in this row and never closed" + remedy);
        assertThat(Errors.of(() -> file.read("a\nw\n\"x\ny\n\"z\"\n", "a VARCHAR", "on_error=skip")))
                .isEqualTo(
                        "DATA: t.csv:3: a quote is opened in this row and runs into a value on a later line" + remedy);
    }

    @Test
    void refusesOtherEncodings() throws IOException {
        String remedy = " is not valid UTF-8 (name the file's encoding, as in encoding = '";
        Feed latin = file.write(("a\n" + "x\n".repeat(100_000) + "é\n").getBytes(ISO_8859_1), "a VARCHAR");
        assertThat(Errors.of(() -> Reading.of(latin)))
                .isEqualTo("DATA: t.csv:100002: the byte 0xE9" + remedy + "windows-1252')");
        Feed wide = file.write("a\nx\n".getBytes(UTF_16), "a VARCHAR");
        assertThat(Errors.of(() -> Reading.of(wide))).isEqualTo("DATA: t.csv:1: the byte 0xFE" + remedy + "UTF-16')");
    }
}
