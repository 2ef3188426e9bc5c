package io.millrace.connectors.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.connectors.option.OptionReader;
import io.millrace.plan.MillraceException.Kind;
import io.millrace.plan.Options;
import io.millrace.plan.Reach;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.PatternSyntaxException;
import java.util.zip.GZIPInputStream;

/**
 * A file to be read.
 *
 * @param name its path as the user wrote it, or would have
 */
record InputFile(String name, Path path, Charset encoding) implements Text {
    /** The files that the option {@code path} names, in the order of their names: at least one. */
    static List<InputFile> matching(Options options, Charset encoding) {
        OptionReader reader = new OptionReader(options);
        String name = reader.text("path")
                .orElseThrow(() -> reader.error(
                        Kind.INVALID,
                        "path",
                        "the option path is missing",
                        "name the file, as in path = 'trades.csv'"));
        try {
            Path folder = Path.of(options.folder());
            Glob glob = Glob.of(folder, name);
            if (glob == null) {
                return List.of(new InputFile(name, locate(name, folder.resolve(name), reader), encoding));
            }
            Path rejects = reader.text("rejects").map(folder::resolve).orElse(folder);
            List<InputFile> files = glob.names().stream()
                    .map(found -> new InputFile(found, folder.resolve(found), encoding))
                    .filter(file -> !absolute(file.path).equals(absolute(rejects)))
                    .toList();
            if (files.isEmpty()) {
                throw reader.error(Kind.IO, "path", "no file matches '" + name + "'", "looked in " + glob.root());
            }
            Reach reach = options.reach();
            if (reach != null && !files.stream().allMatch(file -> reach.covers(options.folder(), file.name))) {
                throw Reach.refusal(
                        "use all that '" + name + "' matches",
                        options.find("path").orElseThrow().valuePosition(),
                        "some of it lies outside the allowed folders, as through a link");
            }
            return files;
        } catch (InvalidPathException e) {
            throw reader.error(Kind.INVALID, "path", "this is not a path: " + e.getReason(), null);
        } catch (PatternSyntaxException e) {
            throw reader.error(Kind.INVALID, "path", "this is not a pattern: " + e.getDescription(), null);
        } catch (IOException | UncheckedIOException e) {
            throw reader.error(Kind.IO, "path", "a folder of '" + name + "' cannot be read: " + e.getMessage(), null);
        }
    }

    static boolean isCompressed(String name) {
        return name.toLowerCase(Locale.ROOT).endsWith(".gz");
    }

    @Override
    public InputStream open() throws IOException {
        return over(Files.newInputStream(path));
    }

    /** The text that the file's bytes hold. Closing it closes them. */
    InputStream over(InputStream stored) throws IOException {
        try {
            InputStream bytes =
                    isCompressed(name) && Files.size(path) > 0 ? new GZIPInputStream(stored, 1 << 16) : stored;
            return encoding.equals(UTF_8) ? bytes : new Transcoder(encoding).over(bytes);
        } catch (IOException e) {
            stored.close();
            throw e;
        }
    }

    private static Path locate(String name, Path path, OptionReader reader) {
        if (Files.isRegularFile(path)) {
            return path;
        }
        if (Files.isDirectory(path)) {
            throw reader.error(Kind.IO, "path", "'" + name + "' is a folder", "name a file in it");
        }
        throw reader.error(Kind.IO, "path", "there is no file '" + name + "'", "looked for " + absolute(path));
    }

    private static Path absolute(Path path) {
        return path.toAbsolutePath().normalize();
    }
}
