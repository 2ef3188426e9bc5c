package io.millrace.connectors.live;

import static java.util.Objects.requireNonNull;

import io.millrace.connectors.file.Heading;
import io.millrace.connectors.file.ReadOptions;
import io.millrace.connectors.file.RowDecoder;
import io.millrace.connectors.option.OptionReader;
import io.millrace.executor.io.Connector;
import io.millrace.executor.io.Source;
import io.millrace.plan.Feed;
import io.millrace.plan.MillraceException.Kind;
import io.millrace.plan.Options;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.List;

/** Listens for lines over TCP, while a query reads the stream. */
public final class SocketConnector implements Connector {
    @Override
    public String name() {
        return "socket";
    }

    @Override
    public void check(Feed feed) {
        Options options = requireNonNull(feed.options());
        OptionReader reader = new OptionReader(options);
        Lines.allowOnly(options, "port", "host");
        if (reader.text("format").isEmpty()) {
            throw reader.error(
                    Kind.INVALID, "format", "a socket must name its format", "add format = 'csv' or 'jsonl'");
        }
        options(options, false).checkFor(feed.fields());
        address(reader);
    }

    /** Unless {@code header} says, each connection may have a header or none. */
    @Override
    public Source open(Feed feed, List<Integer> columns) {
        Options options = requireNonNull(feed.options());
        OptionReader reader = new OptionReader(options);
        InetSocketAddress address = address(reader);
        ReadOptions headed = options(options, true);
        boolean isRequired = reader.flag("header").isPresent();
        Port.Format format = new Port.Format(
                (opening, complete) ->
                        headed.hasHeader("") ? Heading.length(opening, headed, feed, isRequired, complete) : 0,
                (name, hasHeader) -> new RowDecoder(name, options(options, hasHeader), feed, columns));
        return new PushedBytes(
                Lines.noRows(feed, columns),
                options(options, false).skipsBadRows(),
                source -> {
                    try {
                        Port.join(address, source, format);
                    } catch (IOException e) {
                        throw reader.error(
                                Kind.IO,
                                "port",
                                "cannot listen on port " + address.getPort() + ": " + e.getMessage(),
                                "choose another port, or stop the program that has this one");
                    }
                },
                source -> Port.leave(address, source));
    }

    private static ReadOptions options(Options options, boolean hasHeader) {
        return ReadOptions.of(options, new ReadOptions.Defaults(hasHeader, true));
    }

    private static InetSocketAddress address(OptionReader reader) {
        long port = reader.count("port")
                .orElseThrow(() -> reader.error(Kind.INVALID, "port", "the option port is missing", "add port = 9000"));
        if (port < 1 || port > 65_535) {
            throw reader.mustBe("port", "between 1 and 65535");
        }
        try {
            return new InetSocketAddress(
                    InetAddress.getByName(reader.text("host").orElse("127.0.0.1")), (int) port);
        } catch (UnknownHostException e) {
            throw reader.mustBe("host", "an address or a name of this machine, on which to listen");
        }
    }
}
