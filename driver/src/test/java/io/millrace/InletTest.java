package io.millrace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.catalog.Definition;
import io.millrace.driver.Engine;
import io.millrace.driver.Session;
import io.millrace.planner.PlannerSettings;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Batching, with the ticks given by hand. */
class InletTest {
    private final Engine engine = new Engine(1);
    private final Warnings warnings = new Warnings();
    private final Session session = engine.session(warnings, PlannerSettings.DEFAULT);
    private final Inlet inlet = open();

    @AfterEach
    void close() {
        engine.close();
    }

    @Test
    void sendsALoneRowAtOnceAndGathersThoseThatFollowIt() {
        add(1);
        assertThat(rowsSent()).isEqualTo(1);
        add(2);
        add(3);
        assertThat(rowsSent()).isEqualTo(1);

        assertThat(inlet.tick()).isTrue();
        add(4);
        assertThat(rowsSent()).isEqualTo(4);

        add(5);
        assertThat(inlet.tick()).isTrue();
        assertThat(inlet.tick()).isFalse();
        assertThat(rowsSent()).isEqualTo(5);

        add(6);
        assertThat(rowsSent()).isEqualTo(6);
    }

    @Test
    void losesOnlyTheGatheredRowsThatSomeoneElseHasOvertaken() {
        add(1);
        add(2);
        add(3);
        add(11);
        session.heartbeat("s", 10);

        assertThatThrownBy(inlet::flush)
                .hasMessageStartingWith("s refused 2 earlier rows; the first: append: this row of s is out of order");
        assertThat(rowsSent()).isEqualTo(2);
        assertThat(warnings.take()).singleElement().asString().startsWith("an appended row was refused");
    }

    private Inlet open() {
        session.executeAll(Statements.commands(
                "CREATE STREAM s (t BIGINT) TIMESTAMP BY t; CREATE QUERY q AS SELECT * FROM s", new Object[0]));
        return new Inlet(((Definition.Stored) engine.definitions().get(0)).feed(), session, warnings, () -> {});
    }

    private void add(long instant) {
        inlet.add((value, columns, row) -> columns[0].setWord(row, value), instant);
    }

    private long rowsSent() {
        return engine.totals().rowsRead();
    }
}
