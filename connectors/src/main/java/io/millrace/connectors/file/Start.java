package io.millrace.connectors.file;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/**
 * The start of a line in a file.
 *
 * @param line from 1
 */
record Start(long offset, long line) {
    private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

    /** The start of a file whose bytes lie in others, from {@code offset}. */
    static Start within(byte[] bytes, int offset) {
        int end = offset + BYTE_ORDER_MARK.length;
        return new Start(Arrays.equals(Arrays.copyOfRange(bytes, offset, end), BYTE_ORDER_MARK) ? end : offset, 1);
    }

    /** What follows a file's byte order mark and its first {@code skip} lines. */
    static Start after(Text text, long skip) throws IOException {
        try (InputStream input = new BufferedInputStream(text.open())) {
            input.mark(BYTE_ORDER_MARK.length);
            long offset = BYTE_ORDER_MARK.length;
            if (!Arrays.equals(input.readNBytes(BYTE_ORDER_MARK.length), BYTE_ORDER_MARK)) {
                input.reset();
                offset = 0;
            }
            long lines = 0;
            int value = input.read();
            while (lines < skip && value >= 0) {
                int next = input.read();
                lines += value == '\n' || (value == '\r' && next != '\n') ? 1 : 0;
                offset++;
                value = next;
            }
            return new Start(offset, lines + 1);
        }
    }
}
