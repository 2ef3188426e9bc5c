package io.millrace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class AppenderTest {
    private static final String TRADES =
            "CREATE STREAM Trades (t BIGINT, symbol VARCHAR, unit_price DOUBLE) TIMESTAMP BY t";

    private final Millrace engine = Millrace.open(2);

    private record Trade(double unitPrice, long t, @Nullable String symbol) {}

    private record Quote(long t, String symbol) {}

    /** A bean with a getter, a field and a property that is no column. */
    public static final class TradeBean {
        public long t = 3;

        public String getSymbol() {
            return "bean";
        }

        public float getUnitPrice() {
            return 3.5f;
        }

        public boolean isIgnored() {
            return true;
        }
    }

    @AfterEach
    void close() {
        engine.close();
    }

    @Test
    void takesValuesRecordsBeansAndSetters() {
        engine.execute(TRADES);
        Inbox rows = Inbox.of(engine, "SELECT symbol, unit_price FROM Trades");
        try (Appender trades = engine.appender("trades")) {
            trades.append(1, "a text too long for two words", 1);
            trades.append(new Trade(2.5, 2, null));
            trades.append(new TradeBean());
            trades.setDouble("unit_price", 4.5)
                    .setLong(0, 4)
                    .setString(1, "東京😀")
                    .endRow();
            trades.set("T", 5L).endRow();
        }
        engine.close();

        assertThat(rows.soFar())
                .containsExactly(
                        "{symbol=a text too long for two words, unit_price=1, _time=1}",
                        "{symbol=null, unit_price=2.5, _time=2}",
                        "{symbol=bean, unit_price=3.5, _time=3}",
                        "{symbol=東京😀, unit_price=4.5, _time=4}",
                        "{symbol=null, unit_price=null, _time=5}");
    }

    @Test
    void storesTextsOfEveryShortLengthAsStatementsDo() throws InterruptedException {
        engine.execute("CREATE STREAM s (k VARCHAR)");
        String text = "abcdefghijklmnopq";
        Inbox rows = Inbox.of(engine, "SELECT k = SUBSTRING('" + text + "' FROM 1 FOR LENGTH(k)) AS same FROM s");
        Appender appender = engine.appender("s");

        IntStream.rangeClosed(0, text.length()).forEach(length -> appender.append(text.substring(0, length)));

        assertThat(rows.next(text.length() + 1, "same")).containsOnly("true");
    }

    @Test
    void deliversEveryRowOfABurstWithNoFlush() throws InterruptedException {
        engine.execute(TRADES);
        Inbox rows = Inbox.of(engine, "SELECT t FROM Trades");
        Appender trades = engine.appender("Trades");

        long t = 0;
        for (int burst : new int[] {1, 2, 1, 10_000, 3}) {
            List<String> sent = new ArrayList<>();
            for (; sent.size() < burst; t++) {
                trades.append(t, "a", 1.0);
                sent.add(Long.toString(t));
            }
            assertThat(rows.next(burst, "t")).isEqualTo(sent);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"t", "t + 0"})
    void failsTheVeryCallWhoseRowIsOutOfOrder(String time) throws InterruptedException {
        engine.execute("CREATE STREAM s (t BIGINT) TIMESTAMP BY " + time);
        Inbox rows = Inbox.of(engine, "SELECT t FROM s");
        Appender first = engine.appender("s");
        Appender second = engine.appender("s");
        LongStream.of(5, 6, 7).forEach(first::append);

        assertThatThrownBy(() -> second.append(6))
                .isInstanceOf(MillraceException.class)
                .hasMessage("append: this row of s is out of order: its time is 6, but it comes after 7;"
                        + " declare the stream with SLACK 1, or more, to admit it");
        assertThatThrownBy(first::endRow).hasMessageStartingWith("append: this row of s has no time");
        first.append(7);
        engine.execute("HEARTBEAT s AT 10");
        assertThatThrownBy(() -> first.append(8)).hasMessageContaining("a heartbeat has closed everything up to 10");
        first.append(11);
        first.flush();

        assertThat(rows.next(5, "t")).containsExactly("5", "6", "7", "7", "11");
    }

    @Test
    void closesInstantsByHeartbeats() throws InterruptedException {
        engine.execute("CREATE STREAM s (time TIMESTAMP) TIMESTAMP BY time; CREATE STREAM live (n INT);" + TRADES);
        Inbox counts = Inbox.of(engine, "SELECT COUNT(*) FROM s [RANGE 1 SECOND SLIDE 1 SECOND]");
        Appender appender = engine.appender("s");
        LongStream.of(1, 2, 3).forEach(appender::append);

        appender.heartbeat(Instant.ofEpochMilli(999));

        assertThat(counts.next().getLong(0)).isEqualTo(3);
        assertThatThrownBy(() -> engine.appender("Trades").heartbeat(Instant.EPOCH))
                .hasMessage("the time of Trades is a number; give a long");
        assertThatThrownBy(() -> engine.appender("live").heartbeat(1))
                .hasMessageStartingWith("cannot send a heartbeat to live, whose time is its rows' ARRIVAL");
    }

    @Test
    void countsLateRows() {
        engine.execute("CREATE STREAM s (t BIGINT) TIMESTAMP BY t SLACK 2; CREATE QUERY q AS SELECT * FROM s");
        Appender appender = engine.appender("s");

        LongStream.of(10, 9, 3, 11, 4).forEach(appender::append);

        assertThat(appender.lateRows()).isEqualTo(2);
        assertThat(engine.warnings()).first().asString().contains("late");
    }

    @Test
    void saysWhatIsWrongWithARowAndGoesOn() throws InterruptedException {
        engine.execute(TRADES);
        Inbox rows = Inbox.of(engine, "SELECT symbol FROM Trades");
        Appender trades = engine.appender("Trades");

        assertThatThrownBy(() -> trades.append(1, "a"))
                .hasMessage("this row has 2 values, but Trades has 3 columns; the columns are t, symbol, unit_price");
        assertThatThrownBy(() -> trades.append(1, "a", "2"))
                .hasMessage("column unit_price of Trades: a String cannot be stored as DOUBLE;"
                        + " give a double, a long or a BigDecimal");
        assertThatThrownBy(() -> trades.append(new Quote(1, "a")))
                .hasMessage(Quote.class.getName()
                        + " has nothing for the column unit_price; give it a component of that name");
        assertThatThrownBy(() -> trades.setString(1, "stale").setDouble(0, 1.5))
                .hasMessage("column t of Trades: a double cannot be stored as BIGINT; give an int or a long");
        assertThatThrownBy(() -> trades.setLong(3, 1))
                .hasMessageStartingWith("Trades has no column 3; they count from 0");
        assertThatThrownBy(() -> trades.setString("simbol", "a"))
                .hasMessage("Trades has no column \"simbol\"; did you mean \"symbol\"?");
        trades.setLong(0, 1).endRow();

        assertThat(rows.next().isNull("symbol")).isTrue();
    }

    @Test
    void wrapsNoNumberAndMendsNoText() {
        engine.execute("CREATE STREAM s (i INT, d DECIMAL(4, 2), at TIMESTAMP, k VARCHAR) TIMESTAMP BY POSITION");
        Appender appender = engine.appender("s");

        assertThatThrownBy(() -> appender.setLong("i", 1L << 31))
                .hasMessage("column i of s: 2147483648 does not fit INT");
        assertThatThrownBy(() -> appender.setDouble("d", 99.995))
                .hasMessageEndingWith("99.995 does not fit DECIMAL(4, 2)");
        assertThatThrownBy(() -> appender.setDouble("d", Double.NaN))
                .hasMessageEndingWith("NaN does not fit DECIMAL(4, 2)");
        assertThatThrownBy(() -> appender.set("d", new BigDecimal("1E+999999999")))
                .hasMessageEndingWith("1E+999999999 does not fit DECIMAL(4, 2)");
        assertThatThrownBy(() -> appender.set("at", Instant.MAX)).hasMessageEndingWith("does not fit TIMESTAMP");
        assertThatThrownBy(() -> appender.setString("k", "a\uD83D"))
                .hasMessageEndingWith("a text holds half of a surrogate pair, which is no character");
    }

    @Test
    void opensOnlyOnAPushedStream() {
        engine.execute(TRADES + "; CREATE TABLE t (n INT)");

        assertThatThrownBy(() -> engine.appender("Trade"))
                .hasMessage("there is no stream \"Trade\"; did you mean \"Trades\"?");
        assertThatThrownBy(() -> engine.appender("t"))
                .hasMessage("cannot append to t, which is a table; execute an INSERT with parameters");
    }

    @Test
    void failsOnceItsStreamIsDropped() {
        engine.execute(TRADES);
        Appender trades = engine.appender("Trades");
        trades.append(1, "a", 1.0);
        engine.execute("DROP STREAM Trades");

        assertThatThrownBy(() -> trades.append(2, "a", 1.0))
                .isInstanceOf(MillraceException.class)
                .hasMessageStartingWith("there is no pushed stream \"Trades\"");
    }
}
