package io.millrace.executor.expression.library;

import io.millrace.executor.value.ValueParser;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/**
 * Matches text against patterns for one call. It keeps the last pattern compiled, since that is nearly always constant.
 */
public final class PatternFunctions {
    private String lastPattern = "";
    private int lastEscape;
    private @Nullable LikePattern like;
    private @Nullable Matcher matcher;

    public boolean like(String text, String pattern) {
        return likePattern(pattern, LikePattern.NO_ESCAPE, false).matches(text);
    }

    public boolean like(String text, String pattern, String escape) {
        return likePattern(pattern, character(escape), false).matches(text);
    }

    public boolean ilike(String text, String pattern) {
        return likePattern(pattern, LikePattern.NO_ESCAPE, true).matches(text);
    }

    public boolean ilike(String text, String pattern, String escape) {
        return likePattern(pattern, character(escape), true).matches(text);
    }

    public boolean similar(String text, String pattern) {
        return find(matcher(pattern, LikePattern.NO_ESCAPE, true).reset(text));
    }

    public boolean similar(String text, String pattern, String escape) {
        return find(matcher(pattern, character(escape), true).reset(text));
    }

    public boolean regexpLike(String text, String regex) {
        return find(matcher(regex, text));
    }

    /** The first match, or its first group if it has groups. */
    public @Nullable String regexpExtract(String text, String regex) {
        Matcher match = matcher(regex, text);
        return find(match) ? match.group(Math.min(1, match.groupCount())) : null;
    }

    public long regexpPosition(String text, String regex) {
        Matcher match = matcher(regex, text);
        return find(match) ? text.codePointCount(0, match.start()) + 1L : 0;
    }

    public String regexpReplace(String text, String regex, String replacement) {
        Matcher match = matcher(regex, text);
        StringBuilder result = new StringBuilder();
        while (find(match)) {
            try {
                match.appendReplacement(result, replacement);
            } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
                throw new ValueFailure(
                        "the replacement " + ValueParser.quote(replacement) + " is malformed",
                        "$1 stands for the pattern's first group, \\$ for a dollar sign and \\\\ for a backslash");
            }
            TextFunctions.requireShort(result.length());
        }
        return match.appendTail(result).toString();
    }

    private LikePattern likePattern(String pattern, int escape, boolean ignoresCase) {
        if (like == null || escape != lastEscape || !pattern.equals(lastPattern)) {
            like = new LikePattern(pattern, escape, ignoresCase);
            lastPattern = pattern;
            lastEscape = escape;
        }
        return like;
    }

    private Matcher matcher(String regex, String text) {
        return matcher(regex, LikePattern.NO_ESCAPE, false).reset(text);
    }

    private Matcher matcher(String pattern, int escape, boolean isSimilar) {
        if (matcher == null || escape != lastEscape || !pattern.equals(lastPattern)) {
            try {
                matcher = Pattern.compile(isSimilar ? similarAsRegex(pattern, escape) : pattern)
                        .matcher("");
            } catch (PatternSyntaxException e) {
                throw new ValueFailure(
                        "the pattern " + ValueParser.quote(pattern) + " is malformed", e.getDescription());
            }
            lastPattern = pattern;
            lastEscape = escape;
        }
        return matcher;
    }

    /** Java's matcher recurses once for each repetition of a group. */
    private static boolean find(Matcher match) {
        try {
            return match.find();
        } catch (StackOverflowError e) {
            throw new ValueFailure(
                    "the text is too long for this pattern", "repeat a class such as [ab]* rather than a group (a|b)*");
        }
    }

    private static String similarAsRegex(String pattern, int escape) {
        StringBuilder regex = new StringBuilder("(?s)\\A(?:");
        boolean inClass = false;
        for (int at = 0; at < pattern.length(); at = pattern.offsetByCodePoints(at, 1)) {
            int point = pattern.codePointAt(at);
            int nameEnd = inClass && pattern.startsWith("[:", at) ? pattern.indexOf(":]", at + 2) : -1;
            if (point == escape) {
                at = pattern.offsetByCodePoints(at, 1);
                if (at == pattern.length()) {
                    throw LikePattern.endsInEscape(pattern);
                }
                regex.append(quoted(pattern.codePointAt(at)));
            } else if (nameEnd >= 0) {
                regex.append(namedClass(pattern.substring(at + 2, nameEnd)));
                at = nameEnd + 1;
            } else if (inClass) {
                regex.append("^-]".indexOf(point) >= 0 ? Character.toString(point) : quoted(point));
                inClass = point != ']';
            } else {
                regex.append(outsideClass(point));
                inClass = point == '[';
            }
        }
        return regex.append(")\\z").toString();
    }

    private static String outsideClass(int point) {
        return switch (point) {
            case '%' -> "(?:.*)";
            case '_' -> ".";
            case '.', '\\', '^', '$' -> quoted(point);
            default -> Character.toString(point);
        };
    }

    private static String namedClass(String name) {
        return switch (TextFunctions.upper(name)) {
            case "ALPHA" -> "\\p{L}";
            case "UPPER" -> "\\p{Lu}";
            case "LOWER" -> "\\p{Ll}";
            case "DIGIT" -> "0-9";
            case "ALNUM" -> "\\p{L}0-9";
            case "SPACE", "WHITESPACE" -> "\\s";
            default -> throw new ValueFailure("there is no class of characters " + ValueParser.quote(name));
        };
    }

    private static String quoted(int point) {
        return "\\x{" + Integer.toHexString(point) + "}";
    }

    private static int character(String escape) {
        if (TextFunctions.length(escape) != 1) {
            throw new ValueFailure("the escape " + ValueParser.quote(escape) + " is not one character");
        }
        return escape.codePointAt(0);
    }
}
