package io.millrace.connectors.live;

import io.millrace.connectors.Connectors;
import io.millrace.connectors.Feeds;
import io.millrace.connectors.Reading;
import io.millrace.executor.io.Bookmark;
import io.millrace.executor.io.LiveSource;
import io.millrace.plan.Feed;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;

/** Stands in for the engine at a live source. */
final class Tap implements LiveSource.Listener, AutoCloseable {
    final List<String> warnings = new CopyOnWriteArrayList<>();
    final LiveSource source;

    private final Reading reading = Reading.empty();
    private final Semaphore news = new Semaphore(0);

    Tap(Feed feed, Bookmark place) {
        source = (LiveSource) Connectors.open(feed, Feeds.allColumns(feed));
        if (!place.equals(Bookmark.NONE)) {
            source.seek(place);
        }
        source.start(this);
    }

    /** All that the source has given so far. */
    Reading read() {
        reading.takeAll(source::next);
        return reading;
    }

    /** The same, once it has given so many rows, good or bad. */
    Reading await(int count) throws InterruptedException {
        while (read().rows().size() + reading.badRows().size() < count) {
            news.acquire();
        }
        return reading;
    }

    @Override
    public void wake() {
        news.release();
    }

    @Override
    public void warn(String message) {
        warnings.add(message);
    }

    @Override
    public void close() {
        source.close();
    }
}
