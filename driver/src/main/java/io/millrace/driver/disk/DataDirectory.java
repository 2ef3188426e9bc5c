package io.millrace.driver.disk;

import static java.util.Objects.requireNonNull;

import io.millrace.executor.io.Disk;
import io.millrace.executor.snapshot.Frozen;
import io.millrace.plan.MillraceException;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A data directory that this engine holds. A failure is a {@link MillraceException} that names the file. */
public final class DataDirectory implements AutoCloseable {
    private static final String CHECKPOINT = "checkpoint";
    private static final String NEXT_CHECKPOINT = "checkpoint.new";
    private static final Pattern NUMBERED = Pattern.compile("(log|table)-(\\d{1,18})");

    private final Disk disk;
    private final Path home;
    private final DirectoryLock lock;

    private DataDirectory(Disk disk, Path home, DirectoryLock lock) {
        this.disk = disk;
        this.home = home;
        this.lock = lock;
    }

    /** Makes the directory, for its owner alone, if there is none. One of a newer format is not even locked. */
    public static DataDirectory open(Path path, Disk disk) {
        try {
            if (!Files.exists(path)) {
                create(path.toAbsolutePath().normalize(), disk);
            }
            Path home = path.toRealPath();
            if (!Files.isDirectory(home)) {
                throw new IOException("it is a file");
            }
            checkVersion(home.resolve(CHECKPOINT), disk);
            return new DataDirectory(disk, home, DirectoryLock.acquire(home.resolve("lock"), path.toString()));
        } catch (IOException e) {
            throw failure("open the data directory", path, e);
        }
    }

    public Disk disk() {
        return disk;
    }

    public Path home() {
        return home;
    }

    /** Null if the directory is new. */
    public <T> @Nullable T readCheckpoint(Class<T> type, Map<String, String> variables) {
        if (Files.exists(home.resolve(CHECKPOINT))) {
            return read(home.resolve(CHECKPOINT), type, variables);
        }
        if (!numbers("table").isEmpty() || numbers("log").stream().anyMatch(this::hasEntries)) {
            throw damaged(home.resolve(CHECKPOINT), "it is missing");
        }
        return null;
    }

    /** A restart still finds the last one. */
    public <T> void writeNextCheckpoint(T checkpoint, Class<T> type) {
        write(home.resolve(NEXT_CHECKPOINT), checkpoint, type);
    }

    /** When this returns, a restart finds the next checkpoint. If it throws, a restart finds that one or the last. */
    public void adoptNextCheckpoint() {
        try {
            disk.sync(home);
            disk.rename(home.resolve(NEXT_CHECKPOINT), home.resolve(CHECKPOINT));
            disk.sync(home);
        } catch (IOException e) {
            throw failure("write", home.resolve(CHECKPOINT), e);
        }
    }

    public Frozen readTable(long number) {
        return read(file("table", number), Frozen.class, Map.of());
    }

    /** Writes rows that checkpoints can refer to, and returns their number. */
    public long writeTable(Frozen rows) {
        NavigableSet<Long> taken = numbers("table");
        long number = taken.isEmpty() ? 1 : taken.last() + 1;
        write(file("table", number), rows, Frozen.class);
        return number;
    }

    public void deleteTable(long number) {
        delete(file("table", number));
    }

    /** Deletes the segments of the log before one, and the tables that are not listed. */
    public void deleteAllBut(long firstSegment, Set<Long> tables) {
        numbers("log").headSet(firstSegment).forEach(number -> delete(file("log", number)));
        numbers("table").stream()
                .filter(number -> !tables.contains(number))
                .forEach(number -> delete(file("table", number)));
    }

    @Override
    public void close() {
        lock.close();
    }

    Path file(String kind, long number) {
        return home.resolve(kind + "-" + number);
    }

    NavigableSet<Long> numbers(String kind) {
        try (Stream<Path> files = Files.list(home)) {
            return files.map(file -> NUMBERED.matcher(String.valueOf(file.getFileName())))
                    .filter(name -> name.matches() && name.group(1).equals(kind))
                    .map(name -> Long.parseLong(name.group(2)))
                    .collect(Collectors.toCollection(TreeSet::new));
        } catch (IOException e) {
            throw failure("list", home, e);
        }
    }

    boolean hasEntries(long segment) {
        return file("log", segment).toFile().length() > Frames.HEADER_BYTES;
    }

    static MillraceException failure(String verb, Path file, IOException cause) {
        if (cause instanceof Frames.Damaged || cause instanceof Frames.Torn) {
            return damaged(file, Disk.reason(cause));
        }
        return new MillraceException(
                MillraceException.Kind.IO,
                "cannot " + verb + " " + file + ": " + Disk.reason(cause),
                null,
                verb.equals("write")
                        ? "make room on the disk, or repair it; nothing that was acknowledged is lost"
                        : null,
                cause);
    }

    static MillraceException damaged(Path file, String how) {
        return new MillraceException(
                MillraceException.Kind.IO,
                file + " is damaged: " + how,
                null,
                "restore the data directory from a copy; nothing in it was changed");
    }

    private static void create(Path path, Disk disk) throws IOException {
        Path parent = requireNonNull(path.getParent());
        Files.createDirectories(path);
        if (path.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwx------"));
        }
        disk.sync(parent);
    }

    private static void checkVersion(Path checkpoint, Disk disk) {
        if (Files.exists(checkpoint)) {
            try (Frames frames = new Frames(disk, checkpoint)) {
                frames.readHeader();
            } catch (IOException e) {
                throw failure("read", checkpoint, e);
            }
        }
    }

    private <T> T read(Path file, Class<T> type, Map<String, String> variables) {
        try (Frames frames = new Frames(disk, file)) {
            frames.readHeader();
            return frames.readDocument(home).with(variables).value(type);
        } catch (NoSuchFileException e) {
            throw damaged(file, "it is missing");
        } catch (IOException e) {
            throw failure("read", file, e);
        }
    }

    /** A file that cannot be finished is removed, since the log may need its room. */
    private <T> void write(Path file, T value, Class<T> type) {
        try {
            try (OutputStream out = new BufferedOutputStream(disk.write(file), 1 << 18)) {
                Frames.writeHeader(out);
                Frames.write(RecordJson.parts(value, type, home), out);
            }
            disk.sync(file);
        } catch (IOException e) {
            try {
                disk.delete(file);
            } catch (IOException again) {
                e.addSuppressed(again);
            }
            throw failure("write", file, e);
        }
    }

    private void delete(Path file) {
        try {
            disk.delete(file);
        } catch (IOException e) {
            throw failure("delete", file, e);
        }
    }
}
