package io.millrace.jdbc;

import static java.util.Objects.requireNonNull;

import io.millrace.driver.Parameters;
import io.millrace.driver.Service;
import io.millrace.driver.remote.Desk;
import io.millrace.executor.batch.Column;
import io.millrace.executor.value.ValueFormatter;
import io.millrace.plan.Expr.Literal;
import io.millrace.plan.Frame;
import io.millrace.plan.MillraceException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.calcite.avatica.AvaticaParameter;
import org.apache.calcite.avatica.AvaticaSeverity;
import org.apache.calcite.avatica.ConnectionPropertiesImpl;
import org.apache.calcite.avatica.QueryState;
import org.apache.calcite.avatica.remote.AvaticaRuntimeException;
import org.apache.calcite.avatica.remote.TypedValue;
import org.jspecify.annotations.Nullable;

/**
 * Avatica's service interface over engines, for any number of connections. A frame holds the rows that are at hand, and
 * waits only for its first.
 */
final class EngineMeta extends CatalogMeta {
    /**
     * After this long a frame comes back empty, so that a server can tell a client that waits from one that has gone.
     */
    private static final long FRAME_MILLIS = 5000;

    // What a server allows all of Avatica's clients together.
    private static final int MAX_STATEMENTS = 4096;
    private static final int MAX_RESULTS = 256;

    /** The engine to which {@link #openConnection} leads; null for our own driver, which names one to {@link #open}. */
    private final @Nullable Desk desk;

    private final Map<String, Client> clients = new ConcurrentHashMap<>();
    private final Map<Integer, Served> statements = new ConcurrentHashMap<>();
    private final AtomicInteger nextId = new AtomicInteger();

    EngineMeta(@Nullable Desk desk) {
        this.desk = desk;
    }

    /** A statement, with its command if it is prepared, and the rows that frames are cut from. */
    static final class Served {
        private final Execution execution;
        private final @Nullable Command command;
        private volatile @Nullable Rows rows;

        private Served(Client client, @Nullable Command command) {
            this.execution = new Execution(client);
            this.command = command;
        }

        Execution execution() {
            return execution;
        }

        Command command() {
            return requireNonNull(command);
        }
    }

    Client open(ConnectionHandle connection, Address address) {
        return clients.computeIfAbsent(connection.id, id -> new Client(address));
    }

    StatementHandle prepare(ConnectionHandle connection, Command command) throws SQLException {
        Client client = client(connection);
        List<AvaticaParameter> parameters = JdbcTypes.parameters(command, command.markedColumns(client));
        return register(connection, new Served(client, command), JdbcTypes.signature(command, List.of(), parameters));
    }

    /** Avatica also makes statements of its own, for the ids that listings come with. */
    Execution attach(ConnectionHandle connection, StatementHandle statement) throws SQLException {
        Client client = client(connection);
        return statements.computeIfAbsent(statement.id, id -> new Served(client, null)).execution;
    }

    Served served(StatementHandle statement) throws SQLException {
        Served served = statements.get(statement.id);
        if (served == null) {
            throw SqlState.STATEMENT_CLOSED.error("the statement is closed");
        }
        return served;
    }

    @Override
    public void openConnection(ConnectionHandle connection, Map<String, String> info) {
        long waitMillis = unchecked(() -> Address.waitMillis(info.getOrDefault(Address.WAIT, "")));
        clients.computeIfAbsent(connection.id, id -> new Client(requireNonNull(desk), waitMillis));
    }

    @Override
    public void closeConnection(ConnectionHandle connection) {
        Client client = clients.remove(connection.id);
        if (client != null) {
            Predicate<Served> isOwn = served -> served.execution.client() == client;
            client.close(statements.values().stream()
                    .filter(isOwn)
                    .map(Served::execution)
                    .toList());
            statements.values().removeIf(isOwn);
        }
    }

    /** Nothing can be set. */
    @Override
    public ConnectionProperties connectionSync(ConnectionHandle connection, ConnectionProperties wanted) {
        return new ConnectionPropertiesImpl(true, false, Connection.TRANSACTION_NONE, null, null);
    }

    @Override
    public void commit(ConnectionHandle connection) {
        unchecked(() -> client(connection)).commit();
    }

    @Override
    public void rollback(ConnectionHandle connection) {
        unchecked(() -> {
            client(connection).rollBack();
            return true;
        });
    }

    @Override
    public StatementHandle createStatement(ConnectionHandle connection) {
        return unchecked(() -> register(connection, new Served(client(connection), null), null));
    }

    @Override
    public StatementHandle prepare(ConnectionHandle connection, String sql, long maxRows) {
        return unchecked(() -> prepare(connection, client(connection).parse(sql)));
    }

    @Override
    public void closeStatement(StatementHandle statement) {
        Served served = statements.remove(statement.id);
        if (served != null) {
            served.execution.close();
        }
    }

    @Override
    public ExecuteResult prepareAndExecute(
            StatementHandle statement, String sql, long maxRows, int firstFrameRows, PrepareCallback unused) {
        return unchecked(
                () -> execute(statement, served(statement).execution.client().parse(sql), List.of(), maxRows));
    }

    @Override
    public ExecuteResult execute(StatementHandle statement, List<TypedValue> values, int firstFrameRows) {
        return unchecked(() -> execute(statement, served(statement).command(), literals(values), 0));
    }

    @Override
    public ExecuteBatchResult prepareAndExecuteBatch(StatementHandle statement, List<String> texts) {
        return unchecked(
                () -> new ExecuteBatchResult(served(statement).execution.executeAll(texts)));
    }

    @Override
    public ExecuteBatchResult executeBatch(StatementHandle statement, List<List<TypedValue>> sets) {
        return unchecked(() -> {
            Served served = served(statement);
            ParameterBatch batch = ParameterBatch.of(served.command(), served.execution.client());
            for (List<TypedValue> values : sets) {
                batch.add(literals(values));
            }
            return new ExecuteBatchResult(served.execution.executeBatch(batch));
        });
    }

    @Override
    public Frame fetch(StatementHandle statement, long offset, int maxRows) {
        return unchecked(() -> {
            Rows rows = served(statement).rows;
            List<Object> frame = new ArrayList<>();
            if (rows != null && !rows.awaitNext(FRAME_MILLIS)) {
                return new Frame(offset, false, frame);
            }
            while (rows != null
                    && (frame.isEmpty() || (rows.hasRowAtHand() && frame.size() != maxRows))
                    && rows.next()) {
                frame.add(values(rows));
            }
            return new Frame(offset, frame.isEmpty(), frame);
        });
    }

    /** Rows that have been handed out cannot be had again. */
    @Override
    public boolean syncResults(StatementHandle statement, QueryState state, long offset) {
        return false;
    }

    @Deprecated
    @Override
    @SuppressWarnings("InlineMeSuggester")
    public ExecuteResult prepareAndExecute(
            StatementHandle statement, String sql, long maxRows, PrepareCallback unused) {
        return prepareAndExecute(statement, sql, maxRows, 0, unused);
    }

    @Deprecated
    @Override
    @SuppressWarnings("InlineMeSuggester")
    public ExecuteResult execute(StatementHandle statement, List<TypedValue> values, long maxRows) {
        return execute(statement, values, 0);
    }

    @Override
    int newStatementId() {
        return nextId.getAndIncrement();
    }

    @Override
    <T> T ask(ConnectionHandle connection, Function<Service, T> question) {
        return unchecked(() -> {
            Client client = client(connection);
            return client.ask(session -> question.apply(client.database().engine()));
        });
    }

    private ExecuteResult execute(StatementHandle statement, Command command, List<Literal> parameters, long maxRows)
            throws SQLException {
        Served served = served(statement);
        if (desk != null && command.isQuery() && resultsBeside(served) >= MAX_RESULTS) {
            throw full(MAX_RESULTS + " open results");
        }
        Execution.Outcome outcome = served.execution.execute(command, parameters, maxRows);
        Rows rows = outcome.rows();
        served.rows = rows;
        if (rows == null) {
            return new ExecuteResult(
                    List.of(MetaResultSet.count(statement.connectionId, statement.id, outcome.count())));
        }
        Signature signature = JdbcTypes.signature(command, rows.fields(), JdbcTypes.parameters(command, List.of()));
        return new ExecuteResult(
                List.of(MetaResultSet.create(statement.connectionId, statement.id, false, signature, Frame.MORE)));
    }

    private long resultsBeside(Served served) {
        return statements.values().stream()
                .filter(other -> other != served && other.execution.holdsRows())
                .count();
    }

    private static SQLException full(String what) {
        return SqlState.LIMIT.error("the server has its " + what + " by Avatica: close some");
    }

    private StatementHandle register(ConnectionHandle connection, Served served, @Nullable Signature signature)
            throws SQLException {
        if (desk != null && statements.size() >= MAX_STATEMENTS) {
            throw full(MAX_STATEMENTS + " statements");
        }
        int id = newStatementId();
        statements.put(id, served);
        return new StatementHandle(connection.id, id, signature);
    }

    private Client client(ConnectionHandle connection) throws SQLException {
        Client client = clients.get(connection.id);
        if (client == null) {
            throw SqlState.connectionClosed();
        }
        return client;
    }

    /** A frame holds a date or a time as the number that the engine keeps, and an interval as text. */
    private static List<@Nullable Object> values(Rows rows) throws SQLException {
        List<@Nullable Object> values = new ArrayList<>();
        for (int c = 0; c < rows.fields().size(); c++) {
            Column column = rows.column(c);
            Object value = column.get(rows.row());
            boolean isInterval = JdbcTypes.describe(column.type).code() == Types.OTHER;
            values.add(isInterval && value != null ? ValueFormatter.toString(column, rows.row()) : value);
        }
        return values;
    }

    private static List<Literal> literals(List<TypedValue> values) throws SQLException {
        List<Literal> literals = new ArrayList<>();
        for (TypedValue value : values) {
            String name = "parameter " + (literals.size() + 1);
            if (value == null) {
                throw SqlState.UNSET_PARAMETER.error(name + " has no value");
            }
            try {
                literals.add(Parameters.literal(value.value == null ? null : javaValue(value)));
            } catch (MillraceException e) {
                throw SqlState.WRONG_TYPE.error(name, e);
            }
        }
        return literals;
    }

    private static Object javaValue(TypedValue value) {
        Object local = value.toLocal();
        return switch (value.type) {
            case JAVA_SQL_DATE -> LocalDate.ofEpochDay((Integer) local);
            case JAVA_SQL_TIME -> LocalTime.MIDNIGHT.plus(Duration.ofMillis((Integer) local));
            case JAVA_SQL_TIMESTAMP, JAVA_UTIL_DATE -> Instant.ofEpochMilli((Long) local);
            default -> local;
        };
    }

    /** Avatica's servers read the SQLSTATE of this exception, and its {@link DatabaseMetaData} throws the cause. */
    private static <T> T unchecked(Run.Work<T> work) {
        try {
            return work.perform();
        } catch (SQLException e) {
            RuntimeException wrapper =
                    new AvaticaRuntimeException(e.getMessage(), 0, e.getSQLState(), AvaticaSeverity.ERROR);
            wrapper.initCause(e);
            throw wrapper;
        }
    }
}
