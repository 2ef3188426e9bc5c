package io.millrace.connectors.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Whole rows of a file, as bytes. The last row has a line end, even if the file gave it none. */
final class Chunk {
    /** Room for an added line end, and for {@link Bytes} to read past it. */
    static final int PADDING = 72;

    byte[] bytes = new byte[PADDING];
    int length;

    void reserve(int capacity) {
        if (capacity + PADDING > bytes.length) {
            int doubled = Math.min(2 * (bytes.length - PADDING), Limits.ROW_BYTES + 2);
            bytes = Arrays.copyOf(bytes, Math.max(capacity, doubled) + PADDING);
        }
    }

    /** Holds one row, and gives it a line end. Those within JSON are only white space. */
    void setMessage(byte[] row, boolean isJson, Charset encoding) throws Unreadable {
        if (row.length > Limits.ROW_BYTES) {
            throw Unreadable.longRow(false);
        }
        bytes = Arrays.copyOf(row, row.length + PADDING);
        length = row.length;
        for (int i = 0; isJson && i < length; i++) {
            bytes[i] = Bytes.isLineEnd(bytes[i]) ? (byte) ' ' : bytes[i];
        }
        if (length == 0 || bytes[length - 1] != '\n') {
            bytes[length++] = '\n';
        }
        checkUtf8(encoding);
    }

    /** Refuses bytes that are not UTF-8, or that a {@link Transcoder} has found not to be of the input's encoding. */
    void checkUtf8(Charset encoding) throws Unreadable {
        Unreadable fault = badBytes(encoding);
        if (fault != null) {
            throw fault;
        }
    }

    /** What {@link #checkUtf8} would throw. */
    @Nullable
    Unreadable badBytes(Charset encoding) {
        return Bytes.isSurelyAscii(bytes, length) ? null : badBytes(bytes, 0, length, encoding);
    }

    /** The same for some bytes, whose lines count from {@code from}. */
    static @Nullable Unreadable badBytes(byte[] bytes, int from, int to, Charset encoding) {
        ByteBuffer input = ByteBuffer.wrap(bytes, from, to - from);
        CharBuffer discarded = CharBuffer.allocate(Math.min(1024, to - from));
        CharsetDecoder decoder = UTF_8.newDecoder();
        CoderResult result = CoderResult.OVERFLOW;
        while (result.isOverflow()) {
            result = decoder.decode(input, discarded.clear(), true);
        }
        int at = input.position();
        return result.isError() ? Unreadable.badBytes(Bytes.countLines(bytes, from, at), bytes[at], encoding) : null;
    }
}
