package io.millrace.executor.view;

import static java.util.Objects.requireNonNull;

import io.millrace.executor.batch.Batch;
import io.millrace.executor.batch.Column;
import io.millrace.executor.store.ByteReader;
import io.millrace.executor.store.Bytes;
import io.millrace.executor.store.Combiner;
import io.millrace.executor.store.Cursor;
import io.millrace.executor.store.KeyFilter;
import io.millrace.executor.store.Store;
import io.millrace.executor.store.Tree;
import io.millrace.plan.Field;
import io.millrace.plan.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A bag of rows, ordered by their columns from the left. A row is added or removed without being looked up. There is a
 * series for each list of columns that the view has had, and the last is the present one.
 */
public final class RowView extends StoredView {
    private final Tree tree;
    private final List<Series> series;
    private final Keys keys = new Keys();
    private final Bytes key = new Bytes();
    private final Bytes value = new Bytes();

    private RowView(List<Field> fields, Tree tree, List<Series> series) {
        super(fields);
        this.tree = tree;
        this.series = series;
    }

    static RowView empty(Store store, List<Field> fields) {
        return new RowView(fields, store.tree(List.of(), Counts::new), List.of(series(0, fields)));
    }

    static RowView restored(Store store, List<Field> fields, ViewState saved) {
        return new RowView(fields, store.tree(saved.files(), Counts::new), saved.series());
    }

    /**
     * A view that starts with these rows under other columns. Unless only their names differ, none of these rows may be
     * removed from it.
     *
     * @param sources for each of the columns, the one of this view that it goes on from, or -1 if it is NULL so far
     */
    public RowView reshaped(List<Field> others, List<Integer> sources) {
        List<Series> all = new ArrayList<>();
        for (Series old : series) {
            List<Field> renamed = old.key().stream()
                    .map(field -> {
                        int source = fields.indexOf(field);
                        int heir = source < 0 ? -1 : sources.indexOf(source);
                        return heir < 0 ? new Field("", field.type()) : others.get(heir);
                    })
                    .toList();
            all.add(series(old.id(), renamed));
        }
        if (!all.get(all.size() - 1).key().equals(others)) {
            all.add(series(all.size(), others));
        }
        return new RowView(others, tree.fork(Counts::new), List.copyOf(all));
    }

    /** Adds or removes a row, as its weight says. */
    public void apply(Batch changes, int row) {
        key.clear().putInt(series.size() - 1);
        for (int column = 0; column < fields.size(); column++) {
            keys.write(changes.columns[column], row, key);
        }
        tree.add(key, value.clear().putSigned(changes.weight(row)));
    }

    @Override
    public Mark mark() {
        return new Mark(
                tree.version(), files -> new ViewState(files, series, series.size() - 1, null, List.of(), 0, null));
    }

    @Override
    Tree tree() {
        return tree;
    }

    @Override
    KeyFilter filter(Map<Integer, Intervals> allowed) {
        List<Ranges.Box> boxes = new ArrayList<>();
        for (Series some : series) {
            List<Intervals> columns = new ArrayList<>(
                    some.key().stream().map(field -> Intervals.ALL).toList());
            allowed.forEach((column, values) -> {
                int index = some.indexOf(fields.get(column).name());
                if (index >= 0) {
                    columns.set(index, values);
                }
            });
            boxes.add(new Ranges.Box(some.id(), Field.types(some.key()), columns));
        }
        return new Ranges(boxes);
    }

    @Override
    Decoder decoder(Cursor entries, List<Integer> columns) {
        return new Rows(entries, columns.stream().map(fields::get).toList());
    }

    private static Series series(int id, List<Field> key) {
        return new Series(id, key, "", null, 0);
    }

    private final class Rows implements Decoder {
        private final Cursor entries;
        private final List<Field> wanted;
        private final Keys decoding = new Keys();
        private final ByteReader reader = new ByteReader();

        /** By series: for each column of the key, the one of the result that it fills, or -1. */
        private final Map<Integer, int[]> targets = new HashMap<>();

        private long copiesLeft;

        Rows(Cursor entries, List<Field> wanted) {
            this.entries = entries;
            this.wanted = wanted;
            for (Series some : series) {
                int[] target = some.key().stream().mapToInt(field -> -1).toArray();
                for (int column = 0; column < wanted.size(); column++) {
                    int index = some.indexOf(wanted.get(column).name());
                    if (index >= 0) {
                        target[index] = column;
                    }
                }
                targets.put(some.id(), target);
            }
        }

        @Override
        public boolean fill(Batch rows, int limit) {
            for (; rows.size < limit; copiesLeft--) {
                if (copiesLeft == 0) {
                    if (!entries.next()) {
                        return false;
                    }
                    copiesLeft = entries.value.getSigned();
                    if (copiesLeft <= 0) {
                        throw new IllegalStateException("a view has " + copiesLeft + " copies of a row");
                    }
                }
                decode(rows.columns, addRow(rows));
            }
            return true;
        }

        private void decode(Column[] columns, int row) {
            int id = reader.over(entries.key).getInt();
            for (int column = 0; id < series.size() - 1 && column < wanted.size(); column++) {
                columns[column].setNull(row);
            }
            int[] target = requireNonNull(targets.get(id));
            for (int index = 0; index < target.length; index++) {
                if (target[index] >= 0) {
                    decoding.read(reader, columns[target[index]], row);
                } else {
                    Type type = series.get(id).key().get(index).type();
                    reader.at = Keys.end(type, reader.array, reader.at);
                }
            }
        }
    }

    /** A value is how many copies of the row were added, less those that were removed. */
    private static final class Counts implements Combiner {
        private long copies;

        @Override
        public boolean keeps(Bytes key) {
            return true;
        }

        @Override
        public void add(ByteReader value) {
            copies += value.getSigned();
        }

        @Override
        public boolean finish(Bytes sum) {
            long total = copies;
            copies = 0;
            sum.putSigned(total);
            return total != 0;
        }
    }
}
