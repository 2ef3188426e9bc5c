package io.millrace.connectors.file;

import io.millrace.connectors.option.OptionReader;
import io.millrace.plan.MillraceException.Kind;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The value of {@code date_format} or {@code timestamp_format}. */
sealed interface TimePattern {
    /** The option as a message shows it. */
    String shown();

    static @Nullable TimePattern of(OptionReader reader, String option) {
        String text = reader.text(option).orElse(null);
        if (text == null) {
            return null;
        }
        String shown = option + " = '" + text + "'";
        boolean hasClock = option.equals("timestamp_format");
        return switch (hasClock ? text.toLowerCase(Locale.ROOT) : "") {
            case "epoch_s" -> new Epoch(shown, 3);
            case "epoch_ms" -> new Epoch(shown, 0);
            case "epoch_us" -> new Epoch(shown, -3);
            default -> {
                DateTimeFormatter formatter = Letters.compile(text, hasClock);
                if (formatter == null) {
                    throw reader.error(
                            Kind.INVALID,
                            option,
                            shown + " is not the pattern of a " + (hasClock ? "date and a time" : "date"),
                            hasClock
                                    ? "write it as in 'dd/MM/yyyy HH:mm:ss' or 'M/d/yy h:mm a', where MM is the month"
                                            + " and mm the minute; or 'epoch_s', 'epoch_ms' or 'epoch_us'"
                                    : "write it as in 'dd/MM/yyyy' or 'MMM d, yy', where MM is the month");
                }
                yield new Letters(shown, formatter);
            }
        };
    }

    /**
     * A count of units from 1970.
     *
     * @param digits how far the point moves right to make it milliseconds
     */
    record Epoch(String shown, int digits) implements TimePattern {
        static final long NOT_PLAIN = -1;

        private static final int MAX_DIGITS = 18;

        /** The milliseconds of digits and perhaps a fraction, with no sign or exponent; else {@link #NOT_PLAIN}. */
        long plainMillis(byte[] bytes, int from, int to) {
            int point = skipDigits(bytes, from, to);
            boolean isPlain = point == to || (bytes[point] == '.' && skipDigits(bytes, point + 1, to) == to);
            if (!isPlain || point == from || point - from + digits > MAX_DIGITS) {
                return NOT_PLAIN;
            }
            long millis = 0;
            for (int at = from; at < point + Math.min(0, digits); at++) {
                millis = 10 * millis + bytes[at] - '0';
            }
            for (int at = point + 1; at <= point + digits; at++) {
                millis = 10 * millis + (at < to ? bytes[at] - '0' : 0);
            }
            return millis;
        }

        private static int skipDigits(byte[] bytes, int from, int to) {
            int at = from;
            while (at < to && DecimalMark.isDigit(bytes[at])) {
                at++;
            }
            return at;
        }
    }

    /** A pattern of {@link DateTimeFormatter}. */
    record Letters(String shown, DateTimeFormatter formatter) implements TimePattern {
        private static final Pattern TOKEN = Pattern.compile("(?:'[^']*')++|([A-Za-z])\\1*|.", Pattern.DOTALL);
        private static final ZonedDateTime TRIAL = ZonedDateTime.of(2013, 11, 23, 17, 45, 56, 0, ZoneId.of("UTC"));
        /** As in POSIX, a year of two digits is one from 1969 to 2068. */
        private static final int FIRST_SHORT_YEAR = 1969;

        /** How much of the text has the pattern's shape, whether or not such a date exists; -1 for none. */
        int match(String text) {
            ParsePosition position = new ParsePosition(0);
            try {
                return formatter.parseUnresolved(text, position) == null ? -1 : position.getIndex();
            } catch (DateTimeException e) {
                return -1;
            }
        }

        /** Null unless a time that is written by the pattern reads back: YYYY, DD and a lone hh are common slips. */
        private static @Nullable DateTimeFormatter compile(String pattern, boolean hasClock) {
            String letters = pattern.replaceAll("'[^']*'", "");
            boolean hasDay = letters.matches(".*[dD].*");
            try {
                DateTimeFormatter formatter = build(pattern, hasDay);
                TemporalAccessor read = formatter.parse(formatter.format(TRIAL));
                LocalDate date = TRIAL.toLocalDate();
                LocalTime clock = read.query(TemporalQueries.localTime());
                boolean dateFits =
                        (hasDay ? date : date.withDayOfMonth(1)).equals(read.query(TemporalQueries.localDate()))
                                && !(letters.contains("D") && letters.contains("M"))
                                && letters.split("M+", -1).length <= 2;
                boolean clockFits = letters.matches(".*[HhKkmsSa].*") ? hasClock && clock != null : clock == null;
                return dateFits && clockFits ? formatter : null;
            } catch (IllegalArgumentException | IllegalStateException | DateTimeException e) {
                return null;
            }
        }

        private static DateTimeFormatter build(String pattern, boolean hasDay) {
            DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
            for (Matcher token = TOKEN.matcher(pattern); token.find(); ) {
                String part = token.group();
                boolean standsAlone = !isLetter(pattern, token.start() - 1) && !isLetter(pattern, token.end());
                if (part.matches("yy|uu")) {
                    builder.appendValueReduced(ChronoField.YEAR, 2, 2, FIRST_SHORT_YEAR);
                } else if (part.matches("y+|u+")) {
                    builder.appendValue(ChronoField.YEAR, 4);
                } else if (part.matches("S+") && standsAlone) {
                    builder.appendFraction(ChronoField.NANO_OF_SECOND, 1, 9, false);
                } else if (part.matches("dd|MM|HH|hh") && standsAlone) {
                    builder.appendPattern(part.substring(1));
                } else if (part.equals("[")) {
                    builder.optionalStart();
                } else if (part.equals("]")) {
                    builder.optionalEnd();
                } else {
                    builder.appendPattern(part);
                }
            }
            if (!hasDay) {
                builder.parseDefaulting(ChronoField.DAY_OF_MONTH, 1);
            }
            return builder.toFormatter(Locale.US).withResolverStyle(ResolverStyle.STRICT);
        }

        private static boolean isLetter(String pattern, int index) {
            return index >= 0 && index < pattern.length() && "yuMdDHhmsS".indexOf(pattern.charAt(index)) >= 0;
        }
    }
}
