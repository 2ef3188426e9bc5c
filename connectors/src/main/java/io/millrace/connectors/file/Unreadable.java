package io.millrace.connectors.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.plan.MillraceException;
import io.millrace.plan.MillraceException.Kind;
import java.io.EOFException;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.HexFormat;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** A fault that {@code on_error} cannot skip. Its line counts from 0, from the start of the chunk in which it lies. */
final class Unreadable extends Exception {
    private static final long serialVersionUID = 1;
    private static final String QUOTING = "close the quote; a quote inside a quoted value is written twice";
    private static final String OPEN_QUOTE = "a quote is opened in this row and never closed";
    private static final String MANY_COLUMNS = "the row has more than the limit of 100,000 columns";

    private final Kind kind;
    private final int line;
    private final @Nullable String hint;

    private Unreadable(Kind kind, int line, String problem, @Nullable String hint) {
        super(problem);
        this.kind = kind;
        this.line = line;
        this.hint = hint;
    }

    static Unreadable badBytes(int line, byte first, Charset encoding) {
        if (!encoding.equals(UTF_8)) {
            return new Unreadable(
                    Kind.DATA,
                    line,
                    "the line has bytes that are not valid " + encoding,
                    "correct the option encoding");
        }
        String likely = (first & 0xFE) == 0xFE ? "UTF-16" : "windows-1252";
        return new Unreadable(
                Kind.DATA,
                line,
                "the byte 0x" + HexFormat.of().withUpperCase().toHexDigits(first) + " is not valid UTF-8",
                "name the file's encoding, as in encoding = '" + likely + "'");
    }

    static Unreadable notText() {
        return new Unreadable(
                Kind.DATA,
                0,
                "the line has bytes of 0, as UTF-16 has",
                "name the file's encoding, as in encoding = 'UTF-16LE'");
    }

    static Unreadable longName() {
        return new Unreadable(
                Kind.LIMIT,
                0,
                "a key, with those that enclose it, is longer than the limit of 1,000 characters",
                "list the columns that queries read");
    }

    static Unreadable unclosedQuote(int line) {
        return new Unreadable(Kind.DATA, line, OPEN_QUOTE, QUOTING);
    }

    /** Skipping such a row would drop all the rows that its quote has swallowed, and count them as one. */
    static Unreadable runawayQuote(int line) {
        return new Unreadable(
                Kind.DATA, line, "a quote is opened in this row and runs into a value on a later line", QUOTING);
    }

    static Unreadable longRow(boolean quoted) {
        return new Unreadable(
                Kind.LIMIT,
                0,
                "the row is longer than the limit of 16 MB",
                quoted ? "a quote in it may not be closed" : "check that the file has one row on each line");
    }

    static Unreadable manyColumns(int line) {
        return new Unreadable(Kind.LIMIT, line, MANY_COLUMNS, "check that the file has one row on each line");
    }

    static Unreadable deepJson(int line) {
        return new Unreadable(
                Kind.LIMIT, line, "the row is nested deeper than the limit of 200", "flatten the row's values");
    }

    static Unreadable failedRead(IOException cause) {
        if (cause instanceof ZipException || cause instanceof EOFException) {
            return new Unreadable(
                    Kind.DATA, 0, "the file is not gzip, or is damaged or cut short", "test it with gzip -t");
        }
        String reason = cause instanceof NoSuchFileException
                ? "it does not exist"
                : cause instanceof AccessDeniedException ? "permission is denied" : cause.getMessage();
        return new Unreadable(Kind.IO, 0, "the file cannot be read: " + reason, null);
    }

    int line() {
        return line;
    }

    boolean isOpenQuote() {
        return OPEN_QUOTE.equals(getMessage());
    }

    boolean isOfColumns() {
        return MANY_COLUMNS.equals(getMessage());
    }

    Cells.Problem asProblem() {
        return new Cells.Problem(String.valueOf(getMessage()), hint == null ? "correct the row" : hint);
    }

    /** The error for the user, given the number of the chunk's first line. */
    MillraceException in(String file, long firstLine) {
        return new MillraceException(kind, file + ":" + (firstLine + line) + ": " + getMessage(), null, hint, this);
    }
}
