package io.millrace.connectors.live;

import io.millrace.connectors.file.Heading;
import io.millrace.connectors.file.RowDecoder;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BiFunction;
import java.util.function.ToIntBiFunction;
import org.jspecify.annotations.Nullable;

/** A listening socket. It is open while it has readers, and gives each the lines that begin after it has joined. */
final class Port {
    static final int MAX_CONNECTIONS = 256;

    private static final Map<InetSocketAddress, Port> OPEN = new HashMap<>();

    private final ServerSocket server;
    private final Map<PushedBytes, Format> readers = new ConcurrentHashMap<>();
    private final Map<Socket, Thread> connections = new ConcurrentHashMap<>();

    /** Held while a sender's bytes go to the readers, so that all of them merge the senders in the same order. */
    private final ReentrantLock turn = new ReentrantLock(true);

    private final Thread acceptor = new Thread(this::accept, "millrace-socket");

    /**
     * How one reader reads a connection.
     *
     * @param heading the {@link Heading#length} of its first bytes, and whether they are all
     * @param decoder for its name, and whether it has a header
     */
    record Format(ToIntBiFunction<byte[], Boolean> heading, BiFunction<String, Boolean, RowDecoder> decoder) {}

    private Port(InetSocketAddress address) throws IOException {
        this.server = new ServerSocket(address.getPort(), MAX_CONNECTIONS, address.getAddress());
    }

    static synchronized void join(InetSocketAddress address, PushedBytes reader, Format format) throws IOException {
        Port port = OPEN.get(address);
        if (port != null) {
            port.readers.put(reader, format);
            return;
        }
        port = new Port(address);
        OPEN.put(address, port);
        port.readers.put(reader, format);
        port.acceptor.setDaemon(true);
        port.acceptor.start();
    }

    static synchronized void leave(InetSocketAddress address, PushedBytes reader) {
        Port port = OPEN.get(address);
        if (port != null && port.readers.remove(reader) != null && port.readers.isEmpty()) {
            OPEN.remove(address);
            stop(port.server, port.acceptor);
            port.connections.forEach(Port::stop);
        }
    }

    private static void stop(Closeable socket, Thread thread) {
        try {
            socket.close();
            thread.join();
        } catch (IOException e) {
            // Its thread ends all the same, as the socket counts as closed.
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void accept() {
        while (!server.isClosed()) {
            try {
                Socket socket = server.accept();
                if (connections.size() >= MAX_CONNECTIONS) {
                    socket.close();
                    warn("refused a connection, as it has " + MAX_CONNECTIONS + " already");
                    continue;
                }
                Thread thread = new Thread(new Connection(socket), "millrace-socket-" + socket.getPort());
                thread.setDaemon(true);
                connections.put(socket, thread);
                thread.start();
            } catch (IOException e) {
                if (!server.isClosed()) {
                    warn("could not accept a connection: " + e.getMessage());
                }
            }
        }
    }

    private void warn(String message) {
        readers.keySet().forEach(reader -> reader.warn("port " + server.getLocalPort() + " " + message));
    }

    /** One sender. */
    private final class Connection implements Runnable {
        private final Socket socket;
        private final String name;
        private final Map<PushedBytes, PushedBytes.Input> inputs = new HashMap<>();
        private byte[] opening = {};
        private boolean hasBegun;
        private boolean isBetweenLines;

        Connection(Socket socket) {
            this.socket = socket;
            this.name = "connection from " + socket.getInetAddress().getHostAddress() + " port " + socket.getPort();
        }

        @Override
        public void run() {
            try {
                finish(read());
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            } finally {
                connections.remove(socket);
            }
        }

        /** Returns why it broke off, if it did. */
        private @Nullable String read() throws InterruptedException {
            byte[] buffer = new byte[PushedBytes.READ_BYTES];
            try (socket;
                    InputStream in = socket.getInputStream()) {
                byte[] bytes = {};
                for (int count = in.read(buffer); count > 0 && isWanted(); count = in.read(buffer)) {
                    bytes = Lines.concat(bytes, Arrays.copyOf(buffer, count));
                    if (hasBegun || tellsHeading(bytes)) {
                        spread(bytes);
                        bytes = new byte[0];
                    }
                }
                if (bytes.length > 0) {
                    spread(bytes);
                }
                return null;
            } catch (IOException e) {
                return String.valueOf(e.getMessage());
            }
        }

        private boolean tellsHeading(byte[] bytes) {
            return readers.values().stream()
                    .allMatch(format -> format.heading.applyAsInt(bytes, false) != Heading.UNKNOWN);
        }

        private boolean isWanted() {
            return inputs.isEmpty() || !inputs.values().stream().allMatch(PushedBytes.Input::isRefused);
        }

        private void finish(@Nullable String failure) throws InterruptedException {
            turn.lock();
            try {
                for (Map.Entry<PushedBytes, PushedBytes.Input> each : inputs.entrySet()) {
                    each.getKey().finish(each.getValue(), failure);
                }
            } finally {
                turn.unlock();
            }
        }

        private void spread(byte[] bytes) throws InterruptedException {
            turn.lock();
            try {
                spreadInTurn(bytes);
            } finally {
                turn.unlock();
            }
        }

        private void spreadInTurn(byte[] bytes) throws InterruptedException {
            int firstEnd = Lines.afterFirst(bytes);
            if (!hasBegun) {
                opening = bytes;
            }
            inputs.keySet().retainAll(readers.keySet());
            for (Map.Entry<PushedBytes, Format> reader : readers.entrySet()) {
                PushedBytes.Input input = inputs.get(reader.getKey());
                if (input != null) {
                    reader.getKey().deliver(input, bytes);
                } else if (!hasBegun || isBetweenLines) {
                    begin(reader.getKey(), reader.getValue(), bytes);
                } else if (firstEnd > 0) {
                    begin(reader.getKey(), reader.getValue(), Arrays.copyOfRange(bytes, firstEnd, bytes.length));
                }
            }
            hasBegun = true;
            isBetweenLines = bytes[bytes.length - 1] == '\n';
        }

        private void begin(PushedBytes reader, Format format, byte[] bytes) throws InterruptedException {
            int heading = format.heading.applyAsInt(opening, true);
            PushedBytes.Input input = new PushedBytes.Input(name, format.decoder.apply(name, heading > 0), false);
            inputs.put(reader, input);
            reader.deliver(input, hasBegun ? Lines.concat(Arrays.copyOf(opening, heading), bytes) : bytes);
        }
    }
}
