package io.millrace.connectors.file;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;

import io.millrace.connectors.option.OptionReader;
import io.millrace.connectors.output.Layout;
import io.millrace.connectors.output.RowWriter;
import io.millrace.executor.io.Bookmark;
import io.millrace.executor.io.Disk;
import io.millrace.plan.Feed;
import io.millrace.plan.MillraceException;
import io.millrace.plan.MillraceException.Kind;
import io.millrace.plan.Options;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/** The file of an {@code INTO (path = ...)}. Making one checks the options and touches nothing; {@link #open} does. */
public final class OutputFile {
    private static final List<String> KNOWN = List.of("path", "format", "mode", "escape_formulas");

    private final Options clause;
    private final OptionReader options;
    private final Layout layout;
    private final String name;
    private final Path path;
    private final boolean isCompressed;
    private final String format;
    private final String mode;
    private final boolean escapesFormulas;

    /** For rows with these columns. */
    public OutputFile(Options clause, Layout layout) {
        this(clause, layout, null);
        checkPath();
    }

    /** For a file that a query may have written already. */
    public static OutputFile unchecked(Options clause, Layout layout) {
        return new OutputFile(clause, layout, null);
    }

    /** @param mode in place of the one that the options give */
    private OutputFile(Options clause, Layout layout, @Nullable String mode) {
        this.clause = clause;
        this.options = new OptionReader(clause);
        this.layout = layout;
        options.allowOnly(KNOWN);
        this.name = options.text("path")
                .orElseThrow(() ->
                        error(Kind.INVALID, "the option path is missing", "name the file, as in path = 'out.csv'"));
        this.isCompressed = InputFile.isCompressed(name);
        this.format = options.choice("format", List.of("csv", "tsv", "jsonl")).orElse(ReadOptions.formatOf(name));
        this.mode = mode != null
                ? mode
                : options.choice("mode", List.of("overwrite", "append")).orElse("create");
        this.escapesFormulas = options.flag("escape_formulas").orElse(false);
        try {
            this.path = Path.of(clause.folder()).resolve(name).toAbsolutePath();
        } catch (InvalidPathException e) {
            throw error(Kind.INVALID, "this is not a path: " + e.getReason(), "name a file");
        }
    }

    /** The path as the user wrote it. */
    public String name() {
        return name;
    }

    public boolean isSameAs(OutputFile other) {
        return isSameAs(other.path);
    }

    /** Whether the feed's rows come from this file. */
    public boolean isSourceOf(Feed feed) {
        Options source = feed.options();
        return source != null
                && source.find("path")
                        .filter(option -> isAmong(Path.of(source.folder()), option.value()))
                        .isPresent();
    }

    private boolean isAmong(Path folder, String written) {
        Glob glob = Glob.of(folder, written);
        return glob != null ? glob.matches(path) : isSameAs(folder.resolve(written));
    }

    public Options options() {
        return clause;
    }

    /** Creates, empties or extends the file, and writes its header if it needs one. */
    public OutputWriter open(Disk disk) {
        try {
            boolean extending = isExtending();
            boolean needsLineEnd = extending && !isCompressed && !endsWithLineEnd();
            Bookmark start = FileEnd.bookmark(extending ? Files.size(path) : 0, 0, 0);
            byte[] opening = needsLineEnd ? new byte[] {'\n'} : extending ? new byte[0] : header();
            OutputStream file = switch (mode) {
                case "overwrite" -> disk.write(path, CREATE, TRUNCATE_EXISTING);
                case "append" -> disk.write(path, CREATE, APPEND);
                default -> disk.write(path, CREATE_NEW);
            };
            return new OutputWriter(this, disk, new FileEnd(file, start), opening);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Cuts off what was written after a checkpoint, and goes on from there. */
    public OutputWriter resume(Bookmark end, Disk disk) {
        try {
            if (!Files.exists(path) || (Files.isRegularFile(path) && !FileEnd.isIntact(path, end, disk))) {
                throw error(
                        Kind.IO,
                        "'" + name + "' no longer has the " + end.number("length") + " bytes that were written to it",
                        "put the file back as it was");
            }
            if (Files.isRegularFile(path)) {
                disk.truncate(path, end.number("length"));
            }
            return new OutputWriter(this, disk, new FileEnd(disk.write(path, APPEND), end), new byte[0]);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    public boolean overwrites() {
        return mode.equals("overwrite");
    }

    /** The file's length; -1 if there is none. */
    public long length() {
        return Files.exists(path) ? path.toFile().length() : -1;
    }

    /** Takes back what was written since the file had this {@link #length}. */
    public void revert(long length, Disk disk) {
        try {
            if (Files.isRegularFile(path) && length < 0) {
                disk.delete(path);
            } else if (Files.isRegularFile(path) && Files.size(path) > length) {
                disk.truncate(path, length);
                disk.sync(path);
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** This file, for a query that goes on after another has written it. Other columns are refused, or overwrite it. */
    public OutputFile continuing(OutputFile earlier) {
        try {
            if (format.equals(earlier.format)
                    && layout.names().equals(earlier.layout.names())
                    && Arrays.equals(header(), earlier.header())) {
                return new OutputFile(clause, layout, "append");
            }
        } catch (IOException e) {
            throw failure(e);
        }
        if (!overwrites()) {
            throw error(
                    Kind.INVALID,
                    "'" + name + "' holds rows of the query that is replaced, which has other columns",
                    "write to another file, or use mode = 'overwrite'");
        }
        return this;
    }

    public OutputFile overwriting() {
        return new OutputFile(clause, layout, "overwrite");
    }

    Path path() {
        return path;
    }

    boolean isCompressed() {
        return isCompressed;
    }

    private void checkPath() {
        if (Files.isDirectory(path)) {
            throw error(Kind.IO, "'" + name + "' is a folder", "name a file in it");
        }
        Path folder = path.getParent();
        if (folder != null && !Files.isDirectory(folder)) {
            throw error(Kind.IO, "the folder of '" + name + "' does not exist", "create it first");
        }
        if (mode.equals("create") && Files.exists(path)) {
            throw failure(new FileAlreadyExistsException(name));
        }
        try {
            if (isExtending() && !startsWith(header())) {
                throw error(
                        Kind.INVALID,
                        "the header of '" + name + "' is not that of this query's rows",
                        "append to another file, or use mode = 'overwrite'");
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private boolean isExtending() throws IOException {
        return mode.equals("append") && Files.isRegularFile(path) && Files.size(path) > 0;
    }

    private boolean startsWith(byte[] header) throws IOException {
        try (InputStream file = Files.newInputStream(path);
                InputStream in = isCompressed ? new GZIPInputStream(file) : file) {
            byte[] start = Arrays.copyOf(in.readNBytes(header.length), header.length);
            int last = header.length - 1;
            if (last >= 0 && (start[last] == '\r' || start[last] == 0)) {
                start[last] = '\n';
            }
            return Arrays.equals(start, header);
        }
    }

    private boolean endsWithLineEnd() throws IOException {
        try (FileChannel file = FileChannel.open(path)) {
            ByteBuffer last = ByteBuffer.allocate(1);
            file.read(last, file.size() - 1);
            return last.get(0) == '\n';
        }
    }

    private boolean isSameAs(Path other) {
        try {
            return Files.isSameFile(path, other);
        } catch (IOException absent) {
            return path.normalize().equals(other.toAbsolutePath().normalize());
        }
    }

    private byte[] header() throws IOException {
        ByteArrayOutputStream header = new ByteArrayOutputStream();
        rowWriter(header).writeHeader();
        return header.toByteArray();
    }

    RowWriter rowWriter(OutputStream out) {
        return switch (format) {
            case "jsonl" -> RowWriter.jsonLines(layout, out);
            case "tsv" -> RowWriter.tsv(layout, escapesFormulas, out);
            default -> RowWriter.csv(layout, escapesFormulas, out);
        };
    }

    MillraceException failure(IOException cause) {
        if (cause instanceof FileAlreadyExistsException) {
            return error(
                    Kind.IO, "there is already a file '" + name + "'", "add mode = 'overwrite' or mode = 'append'");
        }

        return options.error(Kind.IO, "path", "cannot write '" + name + "': " + Disk.reason(cause), null);
    }

    private MillraceException error(Kind kind, String message, String hint) {
        return options.error(kind, "path", message, hint);
    }
}
