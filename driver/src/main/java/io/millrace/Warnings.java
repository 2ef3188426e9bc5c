package io.millrace;

import io.millrace.driver.Listener;
import io.millrace.driver.RunningQuery;
import io.millrace.driver.Subscriber;
import io.millrace.driver.Warning;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Keeps the latest warnings until the user asks. The failure of a standing query is one. */
final class Warnings implements Listener {
    private static final int MAX_KEPT = 100;

    private final Deque<String> latest = new ArrayDeque<>();
    private long forgotten;

    synchronized void add(String warning) {
        if (latest.size() == MAX_KEPT) {
            latest.remove();
            forgotten++;
        }
        latest.add(warning);
    }

    synchronized List<String> take() {
        List<String> taken = new ArrayList<>();
        if (forgotten > 0) {
            taken.add("not kept: " + Statements.count(forgotten, "earlier warning"));
        }
        taken.addAll(latest);
        latest.clear();
        forgotten = 0;
        return List.copyOf(taken);
    }

    @Override
    public void warn(Warning warning) {
        add(warning.message() + (warning.hint() == null ? "" : "; " + warning.hint()));
    }

    @Override
    public void started(RunningQuery query) {
        query.subscribe(Subscriber.of(rows -> {}, error -> add(error.getMessage())));
    }
}
