package io.millrace.connectors.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.util.JsonRecyclerPools;
import io.millrace.plan.Field;
import io.millrace.plan.MillraceException;
import io.millrace.plan.MillraceException.Kind;
import io.millrace.plan.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The keys of JSON Lines as columns, in the order in which they first appear. Those of nested objects are joined by
 * dots. A value that no one type can hold, such as an array of objects, makes a text column that holds it as JSON.
 */
final class JsonSample implements Inference.Sample {
    private final ReadOptions options;
    private final TypeGuess.Rules rules;
    private final List<Key> keys = new ArrayList<>();
    private final Map<String, Key> byName = new HashMap<>();
    private final Map<String, Key> byComparableName = new HashMap<>();
    /** Each line gets parsers of its own, so their buffers are reused. */
    private final JsonFactory factory = JsonTokenizer.FACTORY
            .rebuild()
            .recyclerPool(JsonRecyclerPools.newConcurrentDequePool())
            .build();

    private final Key root;
    private @Nullable MillraceException firstFault;
    private long rows;

    JsonSample(ReadOptions options, TypeGuess.Rules rules) {
        this.options = options;
        this.rules = rules;
        this.root = new Key("");
        rules.allowDecimalComma(false);
    }

    /** What has been seen under one dotted name. */
    private final class Key {
        final String name;
        final TypeGuess guess;
        /** Keys of the object that is this one's value, by how they are written. */
        final Map<String, Key> children = new HashMap<>();

        long lastRow = -1;
        boolean hasObject;
        boolean hasArray;
        boolean hasScalar;
        boolean hasUnquoted;
        boolean isIrregular;
        /** False if the column of an enclosing key holds all its values. */
        boolean isReached;

        Key(String name) {
            this.name = name;
            this.guess = rules.guess(name);
        }

        boolean isOnlyObject() {
            return !children.isEmpty() && !hasArray && !hasScalar;
        }

        Type type() {
            if (hasObject || isIrregular || (hasArray && hasScalar)) {
                return Type.VARCHAR;
            }
            if (!hasUnquoted) {
                guess.excludeNumbersAndTruths();
            }
            return hasArray ? Type.array(guess.type()) : guess.type();
        }
    }

    @Override
    public long read(Text text, long bytes) throws IOException {
        Start start = Start.after(text, options.skip);
        Chunk chunk = new Chunk();
        long taken = 0;
        long line = start.line();
        try (Cutter cutter =
                new Cutter(text.open(), start.offset(), new RowEnds.Lines(Integer.MAX_VALUE), Survey.CHUNK_BYTES)) {
            while (taken < bytes && cutter.next(chunk)) {
                taken += chunk.length;
                boolean isValid = chunk.badBytes(options.encoding) == null;
                for (int from = 0; from < chunk.length; line++) {
                    int end = Bytes.indexOfLineEnd(chunk.bytes, from, chunk.length);
                    Unreadable invalid = isValid ? null : Chunk.badBytes(chunk.bytes, from, end, options.encoding);
                    if (invalid != null) {
                        firstFault = firstFault == null ? invalid.in(text.name(), line) : firstFault;
                    } else if (!readLine(chunk.bytes, from, end) && firstFault == null) {
                        firstFault = new MillraceException(
                                Kind.DATA,
                                text.name() + ":" + line + ": the line is not one JSON object: "
                                        + Excerpts.of(chunk.bytes, from, end),
                                null,
                                JsonTokenizer.remedy(chunk.bytes, from));
                    }
                    from = Bytes.endsLine(chunk.bytes, end) ? end + 1 : end + 2;
                }
            }
            return taken;
        } catch (Unreadable e) {
            throw e.in(text.name(), line);
        }
    }

    /**
     * False if it is neither blank nor an object. Such a line is a bad row, and must not add columns or change types.
     */
    private boolean readLine(byte[] bytes, int from, int to) throws Unreadable {
        String line = new String(bytes, from, to - from, UTF_8);
        try (JsonParser check = factory.createParser(line);
                JsonParser parser = factory.createParser(line)) {
            if (check.nextToken() != JsonToken.START_OBJECT) {
                return line.isBlank();
            }
            for (int depth = 1; depth > 0; ) {
                JsonToken token = check.nextToken();
                depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
                if (depth > Limits.JSON_DEPTH) {
                    throw Unreadable.deepJson(0);
                }
            }
            if (check.nextToken() != null) {
                return false;
            }
            rows++;
            parser.nextToken();
            readObject(parser, root);
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    private void readObject(JsonParser parser, Key parent) throws IOException, Unreadable {
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
            Key key = child(parent, parser.currentName());
            JsonToken token = parser.nextToken();
            if (token == JsonToken.START_OBJECT) {
                key.hasObject = true;
                readObject(parser, key);
            } else if (token == JsonToken.START_ARRAY) {
                key.hasArray = true;
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    key.isIrregular |= parser.currentToken().isStructStart();
                    see(parser, key);
                    parser.skipChildren();
                }
            } else {
                key.hasScalar |= token != JsonToken.VALUE_NULL;
                see(parser, key);
            }
        }
    }

    /** Spellings that differ in letter case are one column, unless a row has both. */
    private Key child(Key parent, String written) throws Unreadable {
        Key key = parent.children.get(written);
        if (key == null || (key.lastRow == rows && !key.name.endsWith(written.strip()))) {
            String name = parent == root ? written.strip() : parent.name + "." + written.strip();
            if (name.length() > Limits.INFERRED_NAME) {
                throw Unreadable.longName();
            }
            key = byName.getOrDefault(name, byComparableName.get(Format.comparable(name)));
            if (key == null || (key.lastRow == rows && !key.name.equals(name))) {
                key = new Key(name);
                keys.add(key);
                byName.put(name, key);
                byComparableName.putIfAbsent(Format.comparable(name), key);
            }
            parent.children.put(written, key);
        }
        if (keys.size() > Limits.COLUMNS) {
            throw Unreadable.manyColumns(0);
        }
        key.lastRow = rows;
        return key;
    }

    private static void see(JsonParser parser, Key key) throws IOException {
        JsonToken token = parser.currentToken();
        if (token.isScalarValue() && token != JsonToken.VALUE_NULL) {
            byte[] text = parser.getText().getBytes(UTF_8);
            key.hasUnquoted |= token != JsonToken.VALUE_STRING;
            key.guess.see(text, 0, text.length);
        }
    }

    @Override
    public List<Field> columns() {
        if (keys.isEmpty() && firstFault != null) {
            throw firstFault;
        }
        reach(root);
        List<Key> found = keys.stream()
                .filter(key -> key.isReached && !key.isOnlyObject())
                .toList();
        List<String> names = Names.distinct(found.stream().map(key -> key.name).toList());
        List<Field> columns = new ArrayList<>();
        for (Key key : found) {
            columns.add(new Field(key.name.isEmpty() ? "" : names.get(columns.size()), key.type()));
        }
        return columns;
    }

    private void reach(Key object) {
        for (Key key : object.children.values()) {
            if (!key.isReached) {
                key.isReached = true;
                if (key.isOnlyObject()) {
                    reach(key);
                }
            }
        }
    }
}
