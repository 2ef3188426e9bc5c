package io.millrace.connectors.live;

import io.millrace.executor.io.Bookmark;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import java.util.Objects;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** One of the files that a followed name has stood for. It stays readable after it is renamed or deleted. */
final class Generation implements Closeable {
    private static final int READ_BYTES = 128 << 10;

    /** A file is recognised by this many of its first bytes, and by those that were read last. */
    private static final int HEAD_BYTES = 4096;

    /** This many of the bytes that were read last are read again, to notice that the file has been rewritten. */
    private static final int TAIL_BYTES = 1024;

    private final FileChannel channel;
    private final @Nullable Object key;
    private final ByteBuffer buffer = ByteBuffer.allocate(TAIL_BYTES + READ_BYTES);
    private byte[] head = {};
    private byte[] tail = {};
    private long position;

    private Generation(FileChannel channel, @Nullable Object key) {
        this.channel = channel;
        this.key = key;
    }

    /** Null if there is no such file just now. */
    static @Nullable Generation open(Path path) throws IOException {
        try {
            Object key = Files.readAttributes(path, BasicFileAttributes.class).fileKey();
            return new Generation(FileChannel.open(path), key);
        } catch (NoSuchFileException e) {
            return null;
        }
    }

    /** The next bytes, perhaps none; null if what was read before is no longer there. */
    byte @Nullable [] read() throws IOException {
        int count = fill(position - tail.length, buffer.capacity());
        byte[] bytes = buffer.array();
        if (count < tail.length || !Arrays.equals(bytes, 0, tail.length, tail, 0, tail.length)) {
            return null;
        }
        byte[] fresh = Arrays.copyOfRange(bytes, tail.length, count);
        if (position == head.length && head.length < HEAD_BYTES) {
            head = Lines.concat(head, Arrays.copyOf(fresh, Math.min(fresh.length, HEAD_BYTES - head.length)));
        }
        position += fresh.length;
        tail = Arrays.copyOfRange(bytes, Math.max(0, count - TAIL_BYTES), count);
        return fresh;
    }

    void skip(long count) throws IOException {
        if (count > 0) {
            position += count;
            int length = (int) Math.min(position, TAIL_BYTES);
            fill(position - length, length);
            tail = Arrays.copyOf(buffer.array(), length);
        }
    }

    boolean hasUnreadBytes() throws IOException {
        return channel.size() > position;
    }

    /** Whether the name now stands for another file, and the writer has moved on to that. */
    boolean isSucceededAt(Path path) throws IOException {
        try {
            BasicFileAttributes now = Files.readAttributes(path, BasicFileAttributes.class);
            return !Objects.equals(now.fileKey(), key) && now.size() > 0;
        } catch (NoSuchFileException e) {
            return false;
        }
    }

    /** What tells it from other files: the length and checksum of its first bytes, and of those read last. */
    Bookmark bookmark() {
        return Bookmark.NONE
                .with("file", fingerprint(head, head.length))
                .with("tail", fingerprint(tail, tail.length))
                .with("tail_start", position - tail.length);
    }

    boolean isFileOf(Bookmark saved) throws IOException {
        return has(0, saved.text("file"))
                && (!saved.has("tail") || has(saved.number("tail_start"), saved.text("tail")));
    }

    private boolean has(long from, String fingerprint) throws IOException {
        int count = fill(from, Integer.parseInt(fingerprint.substring(0, fingerprint.indexOf(':'))));
        return fingerprint(buffer.array(), count).equals(fingerprint);
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }

    private int fill(long from, int most) throws IOException {
        buffer.clear().limit(most);
        boolean more = true;
        while (more && buffer.hasRemaining()) {
            more = channel.read(buffer, from + buffer.position()) > 0;
        }
        return buffer.position();
    }

    private static String fingerprint(byte[] bytes, int count) {
        CRC32C crc = new CRC32C();
        crc.update(bytes, 0, count);
        return count + ":" + Long.toHexString(crc.getValue());
    }
}
