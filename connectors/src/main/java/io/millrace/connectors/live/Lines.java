package io.millrace.connectors.live;

import io.millrace.connectors.file.ReadOptions;
import io.millrace.connectors.option.OptionReader;
import io.millrace.executor.batch.Batch;
import io.millrace.plan.Feed;
import io.millrace.plan.Options;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** What the sources of lines have in common. */
final class Lines {
    private Lines() {}

    /** The index after the first line end, or 0. */
    static int afterFirst(byte[] bytes) {
        for (int at = 0; at < bytes.length; at++) {
            if (bytes[at] == '\n') {
                return at + 1;
            }
        }
        return 0;
    }

    /** The index after the last line end, or 0. */
    static int afterLast(byte[] bytes) {
        int end = bytes.length;
        while (end > 0 && bytes[end - 1] != '\n') {
            end--;
        }
        return end;
    }

    static byte[] concat(byte[] first, byte[] second) {
        byte[] both = Arrays.copyOf(first, first.length + second.length);
        System.arraycopy(second, 0, both, first.length, second.length);
        return both;
    }

    static Batch noRows(Feed feed, List<Integer> columns) {
        return new Batch(columns.stream().map(c -> feed.fields().get(c).type()).toList(), false, true);
    }

    static void allowOnly(Options options, String... own) {
        new OptionReader(options)
                .allowOnly(Stream.concat(Stream.of(own), ReadOptions.NAMES.stream())
                        .toList());
    }

    static Thread startDaemon(String name, Runnable task) {
        Thread thread = new Thread(task, name);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }
}
