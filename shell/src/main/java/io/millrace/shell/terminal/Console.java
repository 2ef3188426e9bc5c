package io.millrace.shell.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.driver.Warning;
import io.millrace.plan.MillraceException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/**
 * The standard streams, and the two ways in which the outside stops a command: Ctrl-C, and output that can no longer be
 * written. A status line, such as a progress bar, is wiped before anything else reaches the terminal. Any thread may
 * call.
 */
public final class Console {
    private static final String WIPE_LINE = "\r\033[K";

    /** Which of the standard streams are terminals. */
    public record Terminals(boolean input, boolean output, boolean error) {
        public static final Terminals NONE = new Terminals(false, false, false);
    }

    private final InputStream in;
    private final OutputStream out;
    private final OutputStream err;
    private final Terminals terminals;
    private volatile boolean stopped;
    private volatile boolean savesState;
    private volatile boolean isWriting;
    private volatile Runnable stopAction = () -> {};
    private volatile @Nullable IOException writeFailure;
    private boolean showsStatus;
    private boolean statusClosed;

    public Console(InputStream in, OutputStream out, OutputStream err, Terminals terminals) {
        this.in = in;
        this.out = out;
        this.err = err;
        this.terminals = terminals;
    }

    /** The process's own. The launcher lists the descriptors that are terminals, since Java cannot tell them apart. */
    public static Console system() {
        String descriptors = System.getProperty("millrace.terminals", "");
        return new Console(
                System.in,
                new FileOutputStream(FileDescriptor.out),
                new FileOutputStream(FileDescriptor.err),
                new Terminals(descriptors.contains("0"), descriptors.contains("1"), descriptors.contains("2")));
    }

    public boolean isInputTerminal() {
        return terminals.input();
    }

    public boolean isOutputTerminal() {
        return terminals.output();
    }

    public boolean isErrorTerminal() {
        return terminals.error();
    }

    public InputStream in() {
        return in;
    }

    /** Standard output, unbuffered. It never throws: a failure stops the command, and later writes are dropped. */
    public OutputStream out() {
        return new OutputStream() {
            @Override
            public void write(int oneByte) {
                writeOut(new byte[] {(byte) oneByte}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) {
                writeOut(bytes, offset, length);
            }
        };
    }

    public void print(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        writeOut(bytes, 0, bytes.length);
    }

    public void error(MillraceException error, boolean debug) {
        note(ErrorText.of(error, debug));
    }

    public void warning(Warning warning) {
        note(ErrorText.of(warning));
    }

    /** Writes lines to standard error. */
    public synchronized void note(String text) {
        wipeStatus();
        writeErr(text + "\n");
    }

    /** Replaces the status line. */
    public synchronized void status(String line) {
        if (!statusClosed) {
            writeErr(WIPE_LINE + line + "\r");
            showsStatus = true;
        }
    }

    /** Wipes the status line for good. */
    public synchronized void closeStatus() {
        wipeStatus();
        statusClosed = true;
    }

    /** Ctrl-C. */
    public void interrupt() {
        stopped = true;
        stopAction.run();
    }

    /** Sets what stops the command. It runs at once if a stop has been asked for, and must not block. */
    public void onStop(Runnable action) {
        stopAction = action;
        if (stopped) {
            action.run();
        }
    }

    public void savesState(boolean whenItStops) {
        savesState = whenItStops;
    }

    /** Whether a command that is slow to stop may be saving its state, and is not held up by its output's reader. */
    public boolean hasStateToSave() {
        return savesState && !isWriting;
    }

    public boolean isStopped() {
        return stopped;
    }

    /** Whether the reader of standard output has gone, as {@code head} does. */
    public boolean isPipeClosed() {
        IOException failure = writeFailure;
        return failure != null && "Broken pipe".equals(failure.getMessage());
    }

    /** Why standard output could not be written, unless that was a closed pipe, which is no error. */
    public @Nullable MillraceException outputFailure() {
        IOException failure = writeFailure;
        if (failure == null || isPipeClosed()) {
            return null;
        }
        return new MillraceException(
                MillraceException.Kind.IO, "cannot write the results: " + failure.getMessage(), null, null, failure);
    }

    private synchronized void writeOut(byte[] bytes, int offset, int length) {
        if (writeFailure != null) {
            return;
        }
        if (terminals.output()) {
            wipeStatus();
        }
        isWriting = true;
        try {
            out.write(bytes, offset, length);
        } catch (IOException e) {
            writeFailure = e;
            interrupt();
        } finally {
            isWriting = false;
        }
    }

    private void wipeStatus() {
        if (showsStatus) {
            writeErr(WIPE_LINE);
            showsStatus = false;
        }
    }

    private void writeErr(String text) {
        try {
            err.write(text.getBytes(UTF_8));
        } catch (IOException e) {
            // There is nowhere left to report it, and the results may still be wanted.
        }
    }
}
