package io.millrace.server.dashboard;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.millrace.plan.MillraceException;
import io.millrace.server.http.Json;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.security.SecureRandom;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** The server's token and the saved dashboards: in the data directory's {@code server.json}, or else in memory. */
public final class Shelf {
    private static final int FORMAT = 1;
    private static final int MAX_DASHBOARDS = 256;
    private static final int MAX_NAME = 100;
    private static final int MAX_WIDGETS = 32;
    private static final int MAX_CHARACTERS = 256 << 10;

    private final @Nullable Path file;
    private ObjectNode contents;

    /** @param data a directory that the engine has locked; null if there is none */
    public Shelf(@Nullable Path data) {
        this.file = data == null ? null : data.resolve("server.json");
        this.contents = file == null || !Files.exists(file) ? empty() : read(file);
    }

    /** Makes one at the first call. */
    public synchronized String token() {
        if (!contents.has("token")) {
            byte[] bytes = new byte[24];
            new SecureRandom().nextBytes(bytes);
            keep(contents.deepCopy().put("token", HexFormat.of().formatHex(bytes)));
        }
        return contents.path("token").asText();
    }

    /** Each one's widgets, by its name. */
    synchronized JsonNode dashboards() {
        return contents.path("dashboards");
    }

    /**
     * With no widgets, the dashboard is deleted.
     *
     * @param was its widgets as the page read them; missing if it had none
     */
    synchronized void save(String name, JsonNode widgets, JsonNode was) {
        if (name.isBlank() || name.length() > MAX_NAME || !widgets.isArray()) {
            throw new MillraceException(
                    MillraceException.Kind.INVALID,
                    "a dashboard needs a name of at most " + MAX_NAME + " characters, and a list of widgets");
        }
        if (!dashboards().path(name).equals(was)) {
            throw new MillraceException(
                    MillraceException.Kind.CONSTRAINT,
                    "the dashboard was changed elsewhere after this page read it",
                    null,
                    "reload the page, and make your change again");
        }
        ObjectNode next = contents.deepCopy();
        ObjectNode dashboards = next.withObjectProperty("dashboards");
        if (widgets.isEmpty()) {
            dashboards.remove(name);
        } else {
            dashboards.set(name, widgets);
        }
        if (dashboards.size() > MAX_DASHBOARDS
                || widgets.size() > MAX_WIDGETS
                || widgets.toString().length() > MAX_CHARACTERS) {
            throw new MillraceException(
                    MillraceException.Kind.LIMIT,
                    "there may be " + MAX_DASHBOARDS + " dashboards, each with " + MAX_WIDGETS + " widgets of "
                            + (MAX_CHARACTERS >> 10) + " KB in all");
        }
        keep(next);
    }

    private static ObjectNode empty() {
        return Json.object().put("format", FORMAT).set("dashboards", Json.object());
    }

    private static ObjectNode read(Path file) {
        JsonNode json;
        try {
            json = Json.read(Files.readAllBytes(file));
        } catch (IOException | MillraceException e) {
            throw damaged(file, String.valueOf(e.getMessage()));
        }
        if (json.path("format").asInt() > FORMAT) {
            throw new MillraceException(
                    MillraceException.Kind.IO,
                    file + " was written by a newer release: it has format " + json.path("format")
                            + ", and this release reads up to " + FORMAT,
                    null,
                    "open it with that release");
        }
        if (json.path("format").asInt() != FORMAT
                || !json.path("dashboards").isObject()
                || json.path("token").asText("unset").isEmpty()) {
            throw damaged(file, "it is not a file that the server wrote");
        }
        return (ObjectNode) json;
    }

    private static MillraceException damaged(Path file, String reason) {
        return new MillraceException(
                MillraceException.Kind.IO,
                "cannot read " + file + ": " + reason,
                null,
                "restore it, or delete it to start with a new token and no dashboards");
    }

    /** Only its owner can read a temporary file, and so the token. */
    private void keep(ObjectNode next) {
        if (file != null) {
            try {
                Path part = Files.createTempFile(file.toAbsolutePath().getParent(), "server", ".new");
                Files.writeString(
                        part, next.toPrettyString() + "\n", StandardOpenOption.WRITE, StandardOpenOption.SYNC);
                Files.move(part, file, StandardCopyOption.ATOMIC_MOVE);
                try (FileChannel folder = FileChannel.open(part.getParent())) {
                    folder.force(true);
                }
            } catch (IOException e) {
                throw new MillraceException(MillraceException.Kind.IO, "cannot write " + file + ": " + e.getMessage());
            }
        }
        contents = next;
    }
}
