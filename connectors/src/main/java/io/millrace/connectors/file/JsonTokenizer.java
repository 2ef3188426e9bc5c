package io.millrace.connectors.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.async.ByteArrayFeeder;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.core.util.JsonRecyclerPools;
import io.millrace.connectors.file.JsonKeys.Path;
import io.millrace.connectors.file.JsonKeys.Step;
import io.millrace.executor.value.ArrayText;
import io.millrace.plan.Field;
import io.millrace.plan.Type;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetEncoder;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;

/**
 * Takes an object from each line, and copies the values of the declared columns to a buffer as UTF-8. Jackson's
 * non-blocking parser is fed a line at a time, so a line that breaks off cannot swallow the next, and one parser serves
 * until a line is not JSON.
 */
final class JsonTokenizer implements Tokenizer {
    static final JsonFactory FACTORY = JsonFactory.builder()
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .recyclerPool(JsonRecyclerPools.nonRecyclingPool())
            .build();

    private final List<Field> columns;
    private final boolean inferred;
    private final JsonKeys keys;
    private final Cells cells;
    /** For each column, how well the key that has filled it fits. The lowest wins: a whole key before a path. */
    private final int[] ranks;
    /** For each column, whether two keys fit equally well. */
    private final boolean[] tied;

    private final CharsetEncoder encoder = UTF_8.newEncoder();

    private JsonParser parser = newParser();
    private CharBuffer characters = CharBuffer.allocate(0);
    private ByteBuffer values = ByteBuffer.allocate(0);
    private byte[] bytes = {};
    private int length;
    private int position;
    private int line;

    JsonTokenizer(List<Field> columns, boolean inferred) {
        this.columns = columns;
        this.inferred = inferred;
        this.keys = new JsonKeys(columns, inferred);
        this.cells = new Cells(columns.size());
        this.ranks = new int[columns.size()];
        this.tied = new boolean[columns.size()];
    }

    @Override
    public void start(Chunk chunk) {
        bytes = chunk.bytes;
        length = chunk.length;
        position = 0;
        line = 0;
        // Values are never longer than their JSON, or arrays than twice that, so the buffer has the chunk's padding
        // too.
        int capacity = columns.stream().anyMatch(column -> column.type().isArray()) ? 2 * bytes.length : bytes.length;
        if (values.capacity() < capacity) {
            values = ByteBuffer.allocate(capacity);
            cells.bytes = values.array();
        }
    }

    @Override
    public Cells next() {
        cells.clear();
        values.clear();
        while (cells.rows < cells.capacity && position < length) {
            int end = Bytes.indexOfLineEnd(bytes, position, length);
            cells.lines[cells.rows] = line;
            cells.extents[2 * cells.rows] = position;
            cells.extents[2 * cells.rows + 1] = end;
            cells.setNulls(cells.rows);
            if (readLine(position, end)) {
                cells.rows++;
            }
            position = Bytes.endsLine(bytes, end) ? end + 1 : end + 2;
            line++;
        }
        return cells;
    }

    @Override
    public int lines() {
        return line;
    }

    /** False if the line is blank. */
    private boolean readLine(int from, int end) {
        try {
            ((ByteArrayFeeder) parser.getNonBlockingInputFeeder()).feedInput(bytes, from, end + 1);
            JsonToken first = parser.nextToken();
            if (first == JsonToken.NOT_AVAILABLE && isBlank(from, end)) {
                return false;
            }
            if (first == JsonToken.START_OBJECT) {
                readRow();
                if (parser.nextToken() == JsonToken.NOT_AVAILABLE && endsWithObject(from, end)) {
                    return true;
                }
            } else if (first == JsonToken.START_ARRAY) {
                skipValue(1);
            }
            rejectLine(from, end, "one JSON object");
        } catch (IOException e) {
            rejectLine(from, end, "valid JSON");
        } catch (Unreadable e) {
            cells.fail(cells.rows, e);
            parser = newParser();
        }
        return true;
    }

    private void readRow() throws IOException, Unreadable {
        Arrays.fill(ranks, Integer.MAX_VALUE);
        Arrays.fill(tied, false);
        readObject(keys.root(), 1);
        for (int c = 0; c < tied.length; c++) {
            if (tied[c]) {
                rejectColumn(c, "the row has this key twice", "remove one");
            }
        }
    }

    private void readObject(Path parent, int depth) throws IOException, Unreadable {
        checkDepth(depth);
        for (int count = 1; nextToken() == JsonToken.FIELD_NAME; count++) {
            if (count > Limits.COLUMNS) {
                throw Unreadable.manyColumns(line);
            }
            Step step = parent.follow(parser.currentName());
            JsonToken token = nextToken();
            if (inferred
                    && step.path().isOnlyEnclosing()
                    && token != JsonToken.START_OBJECT
                    && token != JsonToken.VALUE_NULL) {
                cells.reject(
                        cells.rows,
                        "the value of " + Excerpts.quote(parser.currentName())
                                + " is not an object, as those of the first rows are",
                        "correct the value, or list the columns with their types");
            }
            if (step.path().column() >= 0) {
                fill(step.path().column(), token, 2 * depth + (step.exact() ? 0 : 1), depth);
            }
            if (parser.currentToken() == JsonToken.START_OBJECT && !step.path().leadsNowhere()) {
                readObject(step.path(), depth + 1);
            } else if (parser.currentToken().isStructStart()) {
                skipValue(depth + 1);
            }
        }
    }

    private void fill(int column, JsonToken token, int rank, int depth) throws IOException, Unreadable {
        tied[column] = rank == ranks[column] || (rank > ranks[column] && tied[column]);
        if (rank >= ranks[column]) {
            return;
        }
        ranks[column] = rank;
        int start = values.position();
        Type type = columns.get(column).type();
        if (inferred && token.isStructStart() && type.kind() == Type.Kind.VARCHAR) {
            copy(asJson(depth + 1), column);
        } else if (inferred && type.isArray() && token.isScalarValue() && token != JsonToken.VALUE_NULL) {
            rejectColumn(column, "the value is not an array, as those of the first rows are", "correct the value");
        } else if (token == JsonToken.START_OBJECT) {
            String example = columns.get(column).name() + ".key";
            rejectColumn(column, "the value is an object", "declare the keys inside it, as in \"" + example + "\"");
        } else if (token == JsonToken.START_ARRAY && columns.get(column).type().isArray()) {
            copyElements(column, depth + 1);
        } else if (token == JsonToken.START_ARRAY) {
            rejectColumn(
                    column,
                    "the value is an array",
                    "declare the column as " + columns.get(column).type() + " ARRAY");
        } else if (token != JsonToken.VALUE_NULL && !copyText()) {
            rejectColumn(column, "the text has an escape for half a character", "correct the value");
        }
        int index = cells.index(cells.rows, column);
        cells.bounds[index] = token == JsonToken.VALUE_STRING || token.isStructStart() ? Cells.quoted(start) : start;
        cells.bounds[index + 1] = values.position();
    }

    /** Copies the array that has just been opened at the given depth, as a cell of CSV would hold it. */
    private void copyElements(int column, int depth) throws IOException, Unreadable {
        checkDepth(depth);
        StringJoiner text = new StringJoiner("|");
        for (JsonToken token = nextToken(); token != JsonToken.END_ARRAY; token = nextToken()) {
            if (token.isStructStart()) {
                rejectColumn(
                        column,
                        "an element is an array or an object",
                        "an array holds only plain values; leave the column out");
                skipValue(depth + 1);
            } else {
                text.add(token == JsonToken.VALUE_NULL ? ArrayText.NULL : ArrayText.escape(parser.getText()));
            }
        }
        copy(text.toString(), column);
    }

    /** The object or array that has just been opened at the given depth, with its numbers as they are written. */
    private String asJson(int depth) throws IOException, Unreadable {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = FACTORY.createGenerator(text)) {
            json.copyCurrentEvent(parser);
            for (int open = depth; open >= depth; ) {
                checkDepth(open);
                JsonToken token = nextToken();
                open += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
                if (token.isNumeric()) {
                    json.writeNumber(parser.getText());
                } else {
                    json.copyCurrentEvent(parser);
                }
            }
        }
        return text.toString();
    }

    private void copy(String text, int column) {
        if (encoder.reset().encode(CharBuffer.wrap(text), values, true).isError()) {
            rejectColumn(column, "the text has an escape for half a character", "correct the value");
        }
    }

    /** False if the token's text has a lone surrogate. */
    private boolean copyText() throws IOException {
        char[] text = parser.getTextCharacters();
        if (characters.array() != text) {
            characters = CharBuffer.wrap(text);
        }
        characters.clear().position(parser.getTextOffset()).limit(parser.getTextOffset() + parser.getTextLength());
        return !encoder.reset().encode(characters, values, true).isError();
    }

    /** Passes an object or an array that has just been opened at the given depth. */
    private void skipValue(int depth) throws IOException, Unreadable {
        int open = depth;
        while (open >= depth) {
            checkDepth(open);
            JsonToken token = nextToken();
            open += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
        }
    }

    private void checkDepth(int depth) throws Unreadable {
        if (depth > Limits.JSON_DEPTH) {
            throw Unreadable.deepJson(line);
        }
    }

    private JsonToken nextToken() throws IOException {
        JsonToken token = parser.nextToken();
        if (token == JsonToken.NOT_AVAILABLE) {
            throw new JsonParseException(parser, "the line ends inside a value");
        }
        return token;
    }

    private boolean isBlank(int from, int to) {
        return trimmedEnd(from, to) == from;
    }

    /** The parser keeps quiet about the start of a further value, which could go on in the next line. */
    private boolean endsWithObject(int from, int to) {
        return bytes[trimmedEnd(from, to) - 1] == '}';
    }

    private int trimmedEnd(int from, int to) {
        int end = to;
        while (end > from && (bytes[end - 1] == ' ' || bytes[end - 1] == '\t')) {
            end--;
        }
        return end;
    }

    private void rejectColumn(int column, String cause, String hint) {
        cells.reject(cells.rows, "column " + Excerpts.quote(columns.get(column).name()) + ": " + cause, hint);
    }

    private void rejectLine(int from, int end, String expected) {
        cells.setNulls(cells.rows);
        cells.reject(
                cells.rows, "the line is not " + expected + ": " + Excerpts.of(bytes, from, end), remedy(bytes, from));
        parser = newParser();
    }

    /** For the line that starts at {@code from}, which is not an object. */
    static String remedy(byte[] bytes, int from) {
        return "write one whole object on each line" + (bytes[from] == '[' ? "; jq -c '.[]' does so for an array" : "");
    }

    private static JsonParser newParser() {
        try {
            return FACTORY.createNonBlockingByteArrayParser();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
