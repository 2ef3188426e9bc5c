package io.millrace.connectors.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.connectors.option.OptionReader;
import io.millrace.plan.Field;
import io.millrace.plan.MillraceException.Kind;
import io.millrace.plan.Options;
import io.millrace.plan.Type;
import java.nio.charset.Charset;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The options that say how text holds rows, wherever the text comes from. */
public final class ReadOptions {
    /** Ends the hint of a bad row that is not skipped. */
    public static final String SKIPPING_HINT = "; on_error = 'skip' counts and skips bad rows";

    public static final List<String> NAMES = List.of(
            "format",
            "header",
            "separator",
            "skip",
            "null",
            "decimal",
            "thousands",
            "date_format",
            "timestamp_format",
            "time_zone",
            "encoding",
            "on_error",
            "rejects");

    private static final int GUESSED_BYTES = 64 << 10;
    private static final List<String> NOT_FOR_JSON = List.of("header", "separator", "null", "decimal", "thousands");

    /** What a kind of source takes {@code header} and {@code on_error} to be if they are not given. */
    public record Defaults(boolean header, boolean skipsBadRows) {
        public static final Defaults FILE = new Defaults(true, false);
    }

    final boolean header;
    final long skip;
    final Charset encoding;
    final Notation notation;

    private final OptionReader reader;
    private final @Nullable String format;
    private final @Nullable String separator;
    private final boolean skipsBadRows;

    private ReadOptions(OptionReader reader, Defaults defaults) {
        this.reader = reader;
        this.format = reader.choice("format", List.of("csv", "tsv", "jsonl")).orElse(null);
        this.separator = separator(reader);
        this.header = reader.flag("header").orElse(defaults.header());
        this.skip = reader.count("skip").orElse(0L);
        this.encoding = encoding(reader);
        this.notation = notation(reader);
        this.skipsBadRows = reader.choice("on_error", List.of("fail", "skip"))
                .map("skip"::equals)
                .orElse(defaults.skipsBadRows());
        checkFor("");
    }

    /** Refuses a bad value of any option in {@link #NAMES}, and ignores all others. */
    public static ReadOptions of(Options options, Defaults defaults) {
        return new ReadOptions(new OptionReader(options), defaults);
    }

    public boolean skipsBadRows() {
        return skipsBadRows;
    }

    /** Whether the named input starts with a header. */
    public boolean hasHeader(String name) {
        return header && !isJson(name);
    }

    /** The first lines of an input that are not skipped, for a guess at its shape. */
    public List<String> firstLines(byte[] input) {
        return new String(input, 0, Math.min(input.length, GUESSED_BYTES), encoding)
                .replace("\uFEFF", "")
                .lines()
                .skip(skip)
                .toList();
    }

    boolean isGiven(String option) {
        return reader.text(option).isPresent();
    }

    /** Refuses options that do not apply to the format of the named input. */
    void checkFor(String name) {
        for (String option : NOT_FOR_JSON) {
            if (isJson(name) && isGiven(option)) {
                throw reader.error(Kind.INVALID, option, "JSON Lines has no option " + option, "remove it");
            }
        }
    }

    /** Refuses a {@code time_zone} that would change nothing, lest its user think that it had. */
    public void checkFor(List<Field> fields) {
        if (notation.zone() != null
                && fields.stream()
                        .map(Field::type)
                        .noneMatch(type -> (type.isArray() ? type.element() : type).equals(Type.TIMESTAMP))) {
            throw reader.error(
                    Kind.INVALID,
                    "time_zone",
                    "time_zone applies to TIMESTAMP columns, and there is none",
                    "remove it; a DATE and a TIME are read as they are written");
        }
    }

    boolean isJson(String name) {
        return format(name).equals("jsonl");
    }

    /** The separators to try, in order. */
    List<Byte> separators(String name) {
        String usual = format(name).equals("tsv") ? "\t,;|" : ",;\t|";
        return (separator != null ? separator : usual)
                .chars()
                .mapToObj(c -> (byte) c)
                .toList();
    }

    private String format(String name) {
        return format != null ? format : formatOf(name);
    }

    static String formatOf(String name) {
        String plain = name.toLowerCase(Locale.ROOT).replaceFirst("\\.gz$", "");
        return switch (plain.substring(Math.max(0, plain.lastIndexOf('.')))) {
            case ".jsonl", ".ndjson", ".json" -> "jsonl";
            case ".tsv", ".tab" -> "tsv";
            default -> "csv";
        };
    }

    private static @Nullable String separator(OptionReader reader) {
        String given = reader.text("separator")
                .map(text -> text.equals("\\t") || text.equalsIgnoreCase("tab") ? "\t" : text)
                .orElse(null);
        if (given != null && !given.matches("[\\p{ASCII}&&[^\"\r\n]]")) {
            throw reader.mustBe("separator", "one ASCII character other than a quote or a line end, or 'tab'");
        }
        return given;
    }

    private static Charset encoding(OptionReader reader) {
        String name = reader.text("encoding").orElse(UTF_8.name());
        try {
            return Charset.forName(name.equalsIgnoreCase("latin-1") ? "latin1" : name);
        } catch (IllegalArgumentException e) {
            throw reader.error(
                    Kind.INVALID,
                    "encoding",
                    "there is no encoding '" + name + "'",
                    "common ones are 'UTF-8', 'windows-1252', 'ISO-8859-1', 'UTF-16' and 'Shift_JIS'");
        }
    }

    private static Notation notation(OptionReader reader) {
        String thousands = reader.text("thousands").orElse("");
        if (reader.text("thousands").isPresent() && !thousands.matches("[,.' _]")) {
            throw reader.mustBe("thousands", "a comma, a point, a space, an apostrophe or an underscore");
        }
        String decimal = reader.choice("decimal", List.of(".", ","))
                .orElse(thousands.equals(",") ? "." : thousands.equals(".") ? "," : "");
        if (!decimal.isEmpty() && decimal.equals(thousands)) {
            throw reader.mustBe("thousands", "another character than decimal");
        }
        return new Notation(
                decimal.isEmpty() ? DecimalMark.UNSETTLED : decimal.equals(".") ? DecimalMark.POINT : DecimalMark.COMMA,
                thousands.isEmpty() ? 0 : (byte) thousands.charAt(0),
                reader.text("null").orElse(null),
                false,
                DayOrder.UNSETTLED,
                TimePattern.of(reader, "date_format"),
                TimePattern.of(reader, "timestamp_format"),
                zone(reader));
    }

    private static @Nullable ZoneId zone(OptionReader reader) {
        try {
            return reader.text("time_zone").map(ZoneId::of).orElse(null);
        } catch (DateTimeException e) {
            throw reader.mustBe("time_zone", "a zone such as 'Europe/Paris', or an offset such as '+01:00'");
        }
    }
}
