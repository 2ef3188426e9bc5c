package io.millrace.connectors.file;

import java.io.File;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A path with wildcards. As in a shell, they pass over names that start with a dot. */
final class Glob {
    private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");
    private static final String ANY_FOLDERS = "**/";

    /** What is written before the first name that has a wildcard. */
    private final String prefix;

    private final String pattern;
    private final Path root;
    private final List<PathMatcher> matchers;

    private Glob(Path folder, String prefix, String pattern) {
        this.prefix = prefix;
        this.pattern = pattern;
        this.root = folder.resolve(prefix).toAbsolutePath().normalize();
        this.matchers = spellings(pattern)
                .map(each -> root.getFileSystem().getPathMatcher("glob:" + each))
                .toList();
    }

    /** With and without each run of folders, which Java's globs cannot make optional within a group. */
    private static Stream<String> spellings(String pattern) {
        int at = pattern.indexOf(ANY_FOLDERS);
        if (at < 0) {
            return Stream.of(pattern);
        }
        String before = pattern.substring(0, at);
        return spellings(pattern.substring(at + ANY_FOLDERS.length()))
                .flatMap(rest -> Stream.of(before + ANY_FOLDERS + rest, before + rest));
    }

    /** Null if the name has no wildcard, or a file is called just that. */
    static @Nullable Glob of(Path folder, String name) {
        Matcher wildcard = WILDCARD.matcher(name);
        if (!wildcard.find() || exists(folder, name)) {
            return null;
        }
        String slashed = name.replace(File.separatorChar, '/');
        int start = slashed.lastIndexOf('/', wildcard.start()) + 1;
        return new Glob(folder, name.substring(0, start), slashed.substring(start));
    }

    Path root() {
        return root;
    }

    /** Whether a file at this path is one of the glob's, or would be. */
    boolean matches(Path file) {
        Path absolute = file.toAbsolutePath().normalize();
        if (!absolute.startsWith(root)) {
            return false;
        }
        Path below = root.relativize(absolute);
        boolean hidden = (File.separator + below).contains(File.separator + ".");
        return matchers.stream().anyMatch(matcher -> matcher.matches(below))
                && (!hidden || ("/" + pattern).contains("/."));
    }

    /** The matching files, sorted, each written as the glob is. */
    List<String> names() throws IOException {
        if (!Files.isDirectory(root)) {
            return List.of();
        }
        int depth = pattern.contains("**") ? Integer.MAX_VALUE : pattern.split("/", -1).length;
        try (Stream<Path> files = Files.find(
                root, depth, (file, kind) -> kind.isRegularFile() && matches(file), FileVisitOption.FOLLOW_LINKS)) {
            return files.map(file -> prefix + root.relativize(file)).sorted().toList();
        }
    }

    private static boolean exists(Path folder, String name) {
        try {
            return Files.exists(folder.resolve(name));
        } catch (InvalidPathException wildcardOnWindows) {
            return false;
        }
    }
}
