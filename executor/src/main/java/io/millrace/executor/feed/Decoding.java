package io.millrace.executor.feed;

import static java.util.Objects.requireNonNull;

import io.millrace.executor.batch.Batch;
import io.millrace.executor.io.Source;
import org.jspecify.annotations.Nullable;

/** The parallel part of reading one piece. */
final class Decoding implements Runnable {
    final Source.Piece piece;
    private final @Nullable Stamper stamper;
    private @Nullable Batch rows;
    private @Nullable RuntimeException failure;
    private boolean isAscending;

    Decoding(Source.Piece piece, @Nullable Stamper stamper) {
        this.piece = piece;
        this.stamper = stamper;
    }

    @Override
    public void run() {
        try {
            Batch batch = piece.decode();
            if (stamper != null) {
                stamper.stamp(batch);
                isAscending = Admission.isAscending(batch);
            }
            rows = batch;
        } catch (RuntimeException e) {
            failure = e;
        }
    }

    Batch rows() {
        if (rows == null) {
            throw requireNonNull(failure);
        }
        return rows;
    }

    /** Whether the rows have times of their own, which are in order. */
    boolean isAscending() {
        return isAscending;
    }
}
