package io.millrace.executor.feed;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import io.millrace.executor.io.Disk;
import io.millrace.plan.Feed;
import io.millrace.plan.MillraceException;
import io.millrace.plan.Options;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The file of the option {@code rejects}: JSON Lines, only ever added to.
 *
 * <p>A file is read again by each query, by a script that is run again and after a crash, and its rows are then
 * rejected again in the same order. So a writer follows along in the file, and adds only what it does not find there.
 */
final class RejectFile {
    private static final String START = "{\"source\":";
    private static final Pattern PLACED = Pattern.compile("(.*?):(\\d{1,18}): (.*)", Pattern.DOTALL);
    /** Readers of one feed, and of several, may share a file. */
    private static final Object LOCK = new Object();

    private final String feed;
    private final Options.Option option;
    private final Path path;
    private final List<Entry> pending = new ArrayList<>();
    /** The end of the last entry that this writer has found or written. */
    private long cursor;

    private record Entry(long line, String json) {}

    private RejectFile(String feed, Options.Option option, String folder) {
        this.feed = feed;
        this.option = option;
        try {
            this.path = Path.of(folder).resolve(option.value());
        } catch (InvalidPathException e) {
            throw error(e.getReason());
        }
    }

    /** Null if the feed has no such option. Creates the file, and refuses one that holds something else. */
    static @Nullable RejectFile of(Feed feed) {
        Options options = feed.options();
        Options.Option option = options == null ? null : options.find("rejects").orElse(null);
        if (options == null || option == null) {
            return null;
        }
        RejectFile file = new RejectFile(feed.name(), option, options.folder());
        synchronized (LOCK) {
            try (FileChannel channel = FileChannel.open(file.path, CREATE, READ, WRITE)) {
                byte[] start = Channels.newInputStream(channel).readNBytes(START.length());
                if (!START.startsWith(new String(start, UTF_8))) {
                    throw file.error("it holds something other than rejected rows");
                }
            } catch (IOException e) {
                throw file.error(e);
            }
        }
        return file;
    }

    /**
     * Notes a row for the next {@link #flush}.
     *
     * @param problem the row's place, a colon and the reason
     */
    void add(String kind, String problem, @Nullable String text) {
        Matcher placed = PLACED.matcher(problem);
        boolean hasLine = placed.matches();
        String json = START + quote(feed)
                + (hasLine ? ",\"file\":" + quote(placed.group(1)) + ",\"line\":" + placed.group(2) : "")
                + ",\"kind\":" + quote(kind)
                + ",\"reason\":" + quote(hasLine ? placed.group(3) : problem)
                + ",\"row\":" + (text == null ? "null" : quote(text)) + "}\n";
        pending.add(new Entry(hasLine ? Long.parseLong(placed.group(2)) : 0, json));
    }

    /** Writes the rows of one piece. They are sorted, so that their order does not depend on where pieces are cut. */
    void flush() {
        if (pending.isEmpty()) {
            return;
        }
        pending.sort(Comparator.comparingLong(Entry::line));
        synchronized (LOCK) {
            // An interrupt would close a channel, and any thread that feeds a job may write here.
            try (OutputStream out = Files.newOutputStream(path, CREATE, APPEND);
                    InputStream input = new BufferedInputStream(Files.newInputStream(path))) {
                int found = passWhatIsThere(input);
                if (found < pending.size()) {
                    ByteArrayOutputStream rest = new ByteArrayOutputStream();
                    pending.subList(found, pending.size())
                            .forEach(entry -> rest.writeBytes(entry.json.getBytes(UTF_8)));
                    // Whatever follows the last whole line was cut short by a crash.
                    new Disk().truncate(path, cursor);
                    rest.writeTo(out);
                    cursor += rest.size();
                }
            } catch (IOException e) {
                throw error(e);
            } finally {
                pending.clear();
            }
        }
    }

    /** Returns how many pending entries were found. If not all, the cursor is left after the last whole line. */
    private int passWhatIsThere(InputStream input) throws IOException {
        cursor = cursor > Files.size(path) ? 0 : cursor;
        input.skipNBytes(cursor);
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        int found = 0;
        for (int next = input.read(); next >= 0 && found < pending.size(); next = input.read()) {
            line.write(next);
            if (next == '\n') {
                found += line.toString(UTF_8).equals(pending.get(found).json) ? 1 : 0;
                cursor += line.size();
                line.reset();
            }
        }
        return found;
    }

    private static String quote(String text) {
        StringBuilder json = new StringBuilder("\"");
        for (int i = 0; i < text.length(); i++) {
            char character = text.charAt(i);
            if (Character.isISOControl(character)) {
                json.append("\\u").append(HexFormat.of().toHexDigits(character));
            } else {
                json.append(character == '"' || character == '\\' ? "\\" : "").append(character);
            }
        }
        return json.append('"').toString();
    }

    private MillraceException error(IOException cause) {
        if (cause instanceof NoSuchFileException) {
            return error("its folder does not exist");
        }
        return error(cause instanceof AccessDeniedException ? "permission denied" : String.valueOf(cause.getMessage()));
    }

    private MillraceException error(String reason) {
        return new MillraceException(
                MillraceException.Kind.IO,
                "cannot write rejects to '" + option.value() + "': " + reason,
                option.valuePosition(),
                "name another file");
    }
}
