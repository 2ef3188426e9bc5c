package io.millrace.executor.runtime;

import io.millrace.executor.batch.Batch;
import io.millrace.executor.batch.Parcel;
import java.util.List;

/**
 * Where rows enter a job: deals them out among the tasks of a source's stage. Each task gets one long run of a round's
 * rows, so that merging them again is cheap.
 */
final class Inlet {
    private final List<Lane> lanes;

    Inlet(Stage stage) {
        this.lanes = stage.intake;
    }

    void send(List<Parcel> parcels) {
        long total = 0;
        for (Parcel parcel : parcels) {
            total += parcel.to() - parcel.from();
        }
        long share = Math.max(1, (total + lanes.size() - 1) / lanes.size());
        long sent = 0;
        for (Parcel parcel : parcels) {
            Release release = new Release(parcel.release());
            for (int from = parcel.from(); from < parcel.to(); ) {
                int to = (int) Math.min(parcel.to(), from + share - sent % share);
                release.parts++;
                lanes.get((int) (sent / share))
                        .add(new Parcel(parcel.rows(), from, to, release, parcel.firstSequence()));
                sent += to - from;
                from = to;
            }
        }
    }

    void send(Batch rows) {
        if (rows.size > 0) {
            send(List.of(Parcel.of(rows)));
        }
    }

    void advance(long frontier) {
        for (Lane lane : lanes) {
            lane.advance(frontier);
        }
    }

    /** Releases a parcel when all its parts have been. */
    private static final class Release implements Runnable {
        private final Runnable whole;
        private int parts;

        Release(Runnable whole) {
            this.whole = whole;
        }

        @Override
        public void run() {
            if (--parts == 0) {
                whole.run();
            }
        }
    }
}
