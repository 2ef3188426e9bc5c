package io.millrace.driver.durable;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class FullDiskTest {
    @TempDir
    Path folder;

    @Test
    void checkpointsThatFailLeaveNoFilesBehind() throws Exception {
        FaultyDisk disk = new FaultyDisk();
        Visit visit = Visit.to(folder, 1, disk).run("""
                SET checkpoint_interval = '20 ms';
                CREATE STREAM g (id BIGINT) WITH (connector = 'generate', dataset = 'trades', rows = 5000);
                CREATE TABLE t (id BIGINT)""");
        disk.fail("write checkpoint.new");
        visit.run("INSERT INTO t SELECT id FROM g");
        while (visit.warnings.size() < 4) {
            Thread.sleep(10);
        }
        assertThat(folder.resolve("data").toFile().list((unused, name) -> name.startsWith("table-")))
                .hasSizeLessThan(2);

        visit.crash();
        try (Visit again = Visit.to(folder)) {
            assertThat(again.select("SELECT COUNT(*) FROM t")).containsExactly("5000");
        }
    }
}
