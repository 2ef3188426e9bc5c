package io.millrace.server.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.connectors.output.Layout;
import io.millrace.driver.Mirror;
import io.millrace.executor.batch.Batch;
import io.millrace.plan.Position;
import io.millrace.plan.Script;
import io.millrace.plan.TimeKind;
import io.millrace.plan.Type;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WatchTest {
    private static final Position NOWHERE = new Position(new Script("test", ""), 0, 0);

    private long clockNanos;
    private final Watches watches = new Watches(() -> clockNanos);

    @Test
    void aTailGivesTheLatestRowsThatWereNotSeen() {
        Random random = new Random(1);
        Tail tail = new Tail(List.of(Type.BIGINT));
        for (int step = 0; step < 300; step++) {
            Batch rows = new Batch(List.of(Type.BIGINT), false, false);
            LongStream.range(0, random.nextInt(random.nextBoolean() ? 10 : 7000))
                    .forEach(i -> rows.add(tail.count() + i, 1));
            tail.add(rows, 0, rows.size);
            long seen = Math.max(0, tail.count() - random.nextInt(8000));
            int most = 1 + random.nextInt(Tail.ROWS);

            Batch news = tail.after(seen, most);
            assertThat(Arrays.copyOf(news.instants, news.size))
                    .isEqualTo(LongStream.range(Math.max(seen, tail.count() - most), tail.count())
                            .toArray());
        }
    }

    @Test
    void aWatchThatNoPagePollsIsClosedAndMakesRoom() {
        List<Mirror> queries =
                Stream.generate(WatchTest::query).limit(Watches.MAX_OPEN + 1L).toList();
        List<Watch> opened =
                queries.stream().map(each -> watches.open(each.query(), null)).toList();
        assertThat(opened.indexOf(null)).isEqualTo(Watches.MAX_OPEN);

        clockNanos += TimeUnit.SECONDS.toNanos(60);
        watches.poll(opened.get(0).id);
        clockNanos += TimeUnit.SECONDS.toNanos(60);
        watches.closeIdle();

        assertThat(queries.stream().filter(each -> !each.isCancelled())).containsExactly(queries.get(0));
        assertThat(watches.open(query().query(), null)).isNotNull();
    }

    private static Mirror query() {
        Layout layout = new Layout(List.of(), TimeKind.PHYSICAL, false, null);
        return new Mirror(new Mirror.Traits(layout, false, true, true, false), NOWHERE, mirror -> {});
    }
}
