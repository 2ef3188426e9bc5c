package io.millrace.connectors.file;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Searches of a {@link Chunk}'s bytes, eight at a time. They may read, but ignore, up to 64 bytes past the end. */
final class Bytes {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ONES = 0x0101010101010101L;
    private static final long HIGH_BITS = 0x8080808080808080L;
    private static final long QUOTES = '"' * ONES;
    private static final long ABOVE_LINE_ENDS = ('\r' + 1) * ONES;
    /** Multiplying by this gathers the high bit of each byte in the top byte. */
    private static final long GATHER = 0x0002040810204081L;

    private Bytes() {}

    static boolean isLineEnd(byte value) {
        return value == '\n' || value == '\r';
    }

    /** Whether a line's last byte is at {@code index}, which is not so of the CR of a CRLF. */
    static boolean endsLine(byte[] bytes, int index) {
        return bytes[index] == '\n' || (bytes[index] == '\r' && bytes[index + 1] != '\n');
    }

    static int afterSpaces(byte[] bytes, int from, int to) {
        int at = from;
        while (at < to && isSpace(bytes[at])) {
            at++;
        }
        return at;
    }

    static int beforeSpaces(byte[] bytes, int from, int to) {
        int at = to;
        while (at > from && isSpace(bytes[at - 1])) {
            at--;
        }
        return at;
    }

    private static boolean isSpace(byte value) {
        return value == ' ' || (value >= '\t' && value <= '\r');
    }

    static int countLines(byte[] bytes, int from, int to) {
        int lines = 0;
        for (int end = indexOfLineEnd(bytes, from, to); end < to; end = indexOfLineEnd(bytes, end + 1, to)) {
            lines += endsLine(bytes, end) ? 1 : 0;
        }
        return lines;
    }

    /** The index of the first quote, or {@code to}. */
    static int indexOfQuote(byte[] bytes, int from, int to) {
        for (int at = from; at < to; at += 8) {
            long word = word(bytes, at);
            long found = ((word ^ QUOTES) - ONES) & ~word & HIGH_BITS;
            if (found != 0) {
                return Math.min(to, at + Long.numberOfTrailingZeros(found) / 8);
            }
        }
        return to;
    }

    /** The index of the first CR or LF, or {@code to}. */
    static int indexOfLineEnd(byte[] bytes, int from, int to) {
        for (int at = from; at < to; at += 8) {
            long word = word(bytes, at);
            long found = (((word ^ ('\n' * ONES)) - ONES) | ((word ^ ('\r' * ONES)) - ONES)) & ~word & HIGH_BITS;
            if (found != 0) {
                return Math.min(to, at + Long.numberOfTrailingZeros(found) / 8);
            }
        }
        return to;
    }

    /** True only if the first {@code length} bytes are ASCII. */
    static boolean isSurelyAscii(byte[] bytes, int length) {
        long all = 0;
        for (int at = 0; at < length; at += 8) {
            all |= word(bytes, at);
        }
        return (all & HIGH_BITS) == 0;
    }

    /** A bit for each of 64 bytes, which is set for every separator, quote and line end, and for a few other bytes. */
    static long marks(byte[] bytes, int from, byte separator) {
        long separators = separator * ONES;
        long marks = 0;
        for (int i = 0; i < 64; i += 8) {
            long word = word(bytes, from + i);
            long borrows = ((word ^ separators) - ONES) | ((word ^ QUOTES) - ONES) | (word - ABOVE_LINE_ENDS);
            marks |= (((borrows & ~word & HIGH_BITS) * GATHER) >>> 56) << i;
        }
        return marks;
    }

    /** Eight bytes, the first in the lowest bits. */
    static long word(byte[] bytes, int index) {
        return (long) WORDS.get(bytes, index);
    }

    /** The index after the last CR or LF, or 0. */
    static int afterLastLineEnd(byte[] bytes, int from, int to) {
        for (int i = to - 1; i >= from; i--) {
            if (isLineEnd(bytes[i])) {
                return i + 1;
            }
        }
        return 0;
    }
}
