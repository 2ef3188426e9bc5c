package io.millrace.connectors.jdbc;

import io.millrace.connectors.option.OptionReader;
import io.millrace.connectors.sink.Destination.Unreachable;
import io.millrace.plan.MillraceException;
import io.millrace.plan.MillraceException.Kind;
import io.millrace.plan.Options;
import io.millrace.plan.Secrets;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLRecoverableException;
import java.sql.SQLTransientException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.ServiceLoader;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The database and the table that some options name. Its errors show no secret, and so carry no cause. */
final class Database {
    private static final List<String> KNOWN = List.of("url", "table", "user", "password");

    /** SQLSTATEs of a lost connection, a deadlock, too many connections, and a server that is stopping or starting. */
    private static final String PASSING_STATES = "08.*|40.*|53300|57P0[1235]";

    final OptionReader reader;
    final TableName table;

    private final Options options;
    private final String url;
    private final Driver driver;

    /** @param more the options that are allowed beside those of every use */
    Database(Options options, String... more) {
        this.options = options;
        this.reader = new OptionReader(options);
        reader.allowOnly(Stream.concat(KNOWN.stream(), Stream.of(more)).toList());
        this.url = required("url", "url = 'jdbc:postgresql://localhost/shop'");
        this.table = TableName.parse(required("table", "table = 'orders'"))
                .orElseThrow(() -> reader.mustBe("table", "a name such as 'orders' or 'sales.orders'"));
        this.driver = driver();
    }

    /** What messages call the table. */
    String name() {
        return "the database's table '" + table.written() + "'";
    }

    String address() {
        return address(reader);
    }

    /** Whether the options of any connector name the same table. */
    boolean isNamedBy(Options other) {
        return address().equals(address(new OptionReader(other)));
    }

    private static String address(OptionReader reader) {
        String name = reader.text("table").orElse("");
        return reader.text("url").orElse("") + " " + (name.contains("\"") ? name : name.toLowerCase(Locale.ROOT));
    }

    /** A connection that commits only when it is told to. */
    Connection connect() throws SQLException {
        Properties login = new Properties();
        reader.text("user").ifPresent(user -> login.setProperty("user", user));
        reader.text("password").ifPresent(password -> login.setProperty("password", password));
        Connection connection = driver.connect(url, login);
        try {
            connection.setAutoCommit(false);
            return connection;
        } catch (SQLException e) {
            close(connection);
            throw e;
        }
    }

    /** Undoes what is not committed, which some drivers would commit. */
    static void close(Connection connection) {
        try (connection) {
            connection.rollback();
        } catch (SQLException e) {
            // The connection is broken, so the database undoes it.
        }
    }

    /** @param verb what could not be done to the table */
    MillraceException failure(String verb, SQLException cause) {
        return error(Kind.IO, "cannot " + verb + " " + name() + ": " + reason(cause), null);
    }

    /** As {@link #failure}, but {@link Unreachable} if another try may succeed. */
    RuntimeException writeFailure(SQLException cause) {
        return mayPass(cause) ? new Unreachable(reason(cause)) : failure("write", cause);
    }

    MillraceException error(Kind kind, String message, @Nullable String hint) {
        return reader.error(kind, "table", message, hint);
    }

    static boolean mayPass(SQLException failure) {
        SQLException cause = root(failure);
        return cause instanceof SQLTransientException
                || cause instanceof SQLRecoverableException
                || cause instanceof SQLNonTransientConnectionException
                || String.valueOf(cause.getSQLState()).matches(PASSING_STATES);
    }

    String reason(SQLException cause) {
        String message = Secrets.scrub(String.valueOf(root(cause).getMessage()), options);
        return message.lines().map(String::strip).collect(Collectors.joining(" "));
    }

    private static SQLException root(SQLException failure) {
        SQLException next = failure.getNextException();
        return failure instanceof BatchUpdateException && next != null ? next : failure;
    }

    private String required(String option, String example) {
        return reader.text(option)
                .orElseThrow(() ->
                        reader.error(Kind.INVALID, option, "the option " + option + " is missing", "add " + example));
    }

    /** {@link DriverManager} alone hides the drivers that our own class loader cannot see. */
    private Driver driver() {
        if (!url.matches("(?s)jdbc:\\w+:.*") || url.startsWith("jdbc:millrace:")) {
            throw reader.mustBe("url", "the JDBC URL of another database, such as 'jdbc:postgresql://localhost/shop'");
        }
        List<Driver> drivers = new ArrayList<>(DriverManager.drivers().toList());
        ServiceLoader.load(Driver.class).forEach(drivers::add);
        try {
            for (Driver candidate : drivers) {
                if (candidate.acceptsURL(url)) {
                    return candidate;
                }
            }
        } catch (SQLException e) {
            throw failure("reach", e);
        }
        throw reader.error(
                Kind.INVALID,
                "url",
                "no JDBC driver takes this URL, which starts with " + url.substring(0, url.indexOf(':', 5) + 1),
                "check its form, and name the driver's jar with --classpath");
    }
}
