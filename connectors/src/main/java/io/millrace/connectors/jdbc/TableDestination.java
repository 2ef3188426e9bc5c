package io.millrace.connectors.jdbc;

import io.millrace.connectors.output.Layout;
import io.millrace.connectors.sink.Destination;
import io.millrace.executor.batch.Batch;
import io.millrace.executor.state.Bag;
import io.millrace.plan.Feed;
import io.millrace.plan.Field;
import io.millrace.plan.MillraceException.Kind;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A database's table, to which a stream is appended or which is kept equal to a relation. A relation's first
 * transaction empties the table, and each applies only the net effect of its changes.
 */
final class TableDestination implements Destination {
    private final Database database;
    private final Layout layout;

    TableDestination(Database database, Layout layout) {
        this.database = database;
        this.layout = layout;
    }

    @Override
    public String name() {
        return database.name();
    }

    @Override
    public String address() {
        return database.address();
    }

    @Override
    public boolean isExclusive() {
        return layout.changes() || layout.time() == null;
    }

    @Override
    public boolean isSourceOf(Feed feed) {
        return feed.options() != null && database.isNamedBy(feed.options());
    }

    @Override
    public void prepare(boolean isDurable) {
        try (Connection connection = database.connect()) {
            RemoteTable table = RemoteTable.findOrCreate(connection, database.table, definitions(connection));
            TableWriter.columnsIn(table, layout, database);
            if (isDurable) {
                Ledger.create(connection);
            }
        } catch (SQLException e) {
            throw database.failure("write", e);
        }
    }

    @Override
    public Link connect(@Nullable String writer) {
        try {
            Connection connection = database.connect();
            try {
                return new TableLink(connection, writer);
            } catch (SQLException | RuntimeException e) {
                Database.close(connection);
                throw e;
            }
        } catch (SQLException e) {
            throw database.writeFailure(e);
        }
    }

    private String definitions(Connection connection) throws SQLException {
        DatabaseMetaData metadata = connection.getMetaData();
        List<String> definitions = new ArrayList<>();
        for (Field field : TableWriter.fields(layout, true)) {
            definitions.add(TableName.quote(List.of(TableName.fold(field.name(), metadata)), metadata) + " "
                    + RemoteColumn.declaration(field.type()));
        }
        return String.join(", ", definitions);
    }

    private final class TableLink implements Link {
        private final Connection connection;
        private final TableWriter table;
        private final @Nullable Ledger ledger;

        TableLink(Connection connection, @Nullable String writer) throws SQLException {
            this.connection = connection;
            this.table = new TableWriter(connection, RemoteTable.find(connection, database.table), layout, database);
            this.ledger = writer == null ? null : new Ledger(connection, writer);
        }

        @Override
        public long committed() {
            return ledger == null ? 0 : ledger.committed();
        }

        @Override
        public void send(boolean isFirst, long last, Iterable<Batch> parcels) {
            try {
                if (ledger != null) {
                    ledger.advanceTo(last);
                }
                if (isFirst && isExclusive()) {
                    table.clear();
                }
                write(parcels);
            } catch (SQLException e) {
                throw database.writeFailure(e);
            }
            commit();
        }

        private void write(Iterable<Batch> parcels) throws SQLException {
            Bag net = new Bag(Field.types(layout.fields()));
            for (Batch rows : parcels) {
                if (layout.changes()) {
                    rows.inRuns(net::add);
                } else {
                    table.append(rows);
                }
            }
            table.change(net.copy());
        }

        private void commit() {
            try {
                connection.commit();
            } catch (SQLException e) {
                boolean isUndone = String.valueOf(e.getSQLState()).matches("40(001|P01)");
                if (ledger == null && Database.mayPass(e) && !isUndone) {
                    throw database.error(
                            Kind.IO,
                            "the last rows may or may not have reached " + name() + ": " + database.reason(e),
                            "with --data, Millrace can tell and goes on");
                }
                throw database.writeFailure(e);
            }
        }

        @Override
        public void close() {
            Database.close(connection);
        }
    }
}
