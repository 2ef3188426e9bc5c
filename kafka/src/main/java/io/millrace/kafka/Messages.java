package io.millrace.kafka;

import io.millrace.connectors.file.RowDecoder;
import io.millrace.executor.batch.Batch;
import io.millrace.executor.io.Source;
import io.millrace.executor.io.Source.BadRow;
import io.millrace.plan.Type;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** What one poll gave of one partition, as one piece, so that a bookmark falls between messages. */
final class Messages implements Source.Piece {
    /** The offset after its last message. */
    final long end;

    private final Partition partition;
    private final List<Type> types;
    private final long bytes;
    private final List<Source.Piece> parts = new ArrayList<>();
    private final List<BadRow> empty = new ArrayList<>();

    /** For each of the {@link #empty} messages, how many parts precede it. */
    private final List<Integer> partsBefore = new ArrayList<>();

    /** For each part, and then for the end, how many rows precede it. */
    private int[] rowsBefore = {};

    Messages(Partition partition, RowDecoder decoder, List<ConsumerRecord<byte[], byte[]>> records, List<Type> types) {
        this.partition = partition;
        this.types = types;
        this.end = records.get(records.size() - 1).offset() + 1;
        long size = 0;
        for (ConsumerRecord<byte[], byte[]> record : records) {
            byte[] value = record.value();
            if (value == null || value.length == 0) {
                cut(decoder);
                partsBefore.add(parts.size());
                empty.add(new BadRow(
                        0,
                        partition.id + ":" + record.offset() + ": the message has no value",
                        "a stream cannot take back a row; on_error = 'skip' counts and skips such messages"));
            } else {
                decoder.message(value, record.offset());
                size += value.length;
            }
        }
        cut(decoder);
        this.bytes = size + 64L * records.size() + 4096L * parts.size();
    }

    private void cut(RowDecoder decoder) {
        for (Source.Piece part = decoder.next(); part != null; part = decoder.next()) {
            parts.add(part);
        }
    }

    /** Roughly the memory that it holds. */
    long bytes() {
        return bytes;
    }

    @Override
    public Batch decode() {
        rowsBefore = new int[parts.size() + 1];
        Batch all = parts.size() == 1 ? parts.get(0).decode() : new Batch(types, false, true);
        for (int i = 0; i < parts.size(); i++) {
            if (parts.size() > 1) {
                Batch rows = parts.get(i).decode();
                all.append(rows, 0, rows.size);
            }
            rowsBefore[i + 1] = all.size;
        }
        return all;
    }

    @Override
    public List<BadRow> badRows() {
        List<BadRow> bad = new ArrayList<>();
        int nextEmpty = 0;
        for (int i = 0; i <= parts.size(); i++) {
            for (; nextEmpty < empty.size() && partsBefore.get(nextEmpty) == i; nextEmpty++) {
                bad.add(shifted(empty.get(nextEmpty), rowsBefore[i]));
            }
            for (BadRow row : i < parts.size() ? parts.get(i).badRows() : List.<BadRow>of()) {
                bad.add(shifted(row, rowsBefore[i]));
            }
        }
        partition.take(this);
        return bad;
    }

    private static BadRow shifted(BadRow row, int rows) {
        return new BadRow(row.goodRowsBefore() + rows, row.problem(), row.hint(), row.text());
    }

    @Override
    public String place(int row) {
        int part = partOf(row);
        return parts.get(part).place(row - rowsBefore[part]);
    }

    @Override
    public @Nullable String text(int row) {
        int part = partOf(row);
        return parts.get(part).text(row - rowsBefore[part]);
    }

    private int partOf(int row) {
        int part = 0;
        while (rowsBefore[part + 1] <= row) {
            part++;
        }
        return part;
    }

    @Override
    public int partition() {
        return partition.id.partition();
    }

    @Override
    public void release() {
        parts.forEach(Source.Piece::release);
    }
}
