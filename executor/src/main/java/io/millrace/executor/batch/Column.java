package io.millrace.executor.batch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.millrace.plan.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Values of one type, by row. The arrays are open to kernels, which must keep two invariants: a NULL's words are 0, and
 * a row has a reference only while its value needs one.
 */
public final class Column {
    private static final long[] NO_WORDS = {};

    public final Type type;

    /** Each value, or its more significant word, which compares signed. See {@link Doubles} and {@link Texts}. */
    public long[] words;

    /** For a wide type the less significant words, which compare unsigned. */
    public long[] lows;

    /** Absent until the column first holds a NULL. */
    public boolean @Nullable [] nulls;

    /** The bytes of long texts, which are never modified. Absent until the column first holds one. */
    public @Nullable Object @Nullable [] refs;

    public final boolean wide;

    public Column(Type type, int capacity) {
        this.type = type;
        this.wide = type.isWide();
        this.words = new long[capacity];
        this.lows = wide ? new long[capacity] : NO_WORDS;
    }

    /** Changes the capacity. New rows are 0. */
    public void resize(int capacity) {
        words = Arrays.copyOf(words, capacity);
        lows = wide ? Arrays.copyOf(lows, capacity) : NO_WORDS;
        nulls = nulls == null ? null : Arrays.copyOf(nulls, capacity);
        refs = refs == null ? null : Arrays.copyOf(refs, capacity);
    }

    public boolean isNull(int row) {
        return nulls != null && nulls[row];
    }

    public double getDouble(int row) {
        return Doubles.decode(words[row]);
    }

    public @Nullable Object getRef(int row) {
        return refs == null ? null : refs[row];
    }

    /** A text's bytes, which the caller must not modify. */
    public byte[] getUtf8(int row) {
        if (Texts.isLong(lows[row])) {
            return getRef(row) instanceof Packable object ? object.pack() : (byte[]) requireNonNull(getRef(row));
        }
        byte[] bytes = new byte[16];
        return Arrays.copyOf(bytes, Texts.writeShort(words[row], lows[row], bytes, 0));
    }

    public String getString(int row) {
        return new String(getUtf8(row), UTF_8);
    }

    public BigDecimal getDecimal(int row) {
        if (type.isUnbounded()) {
            return UnboundedDecimals.decode(words[row], lows[row]);
        }
        if (!wide || words[row] == lows[row] >> 63) {
            return BigDecimal.valueOf(wide ? lows[row] : words[row], type.scale());
        }
        byte[] bytes =
                ByteBuffer.allocate(16).putLong(words[row]).putLong(lows[row]).array();
        return new BigDecimal(new BigInteger(bytes), type.scale());
    }

    /** A value as {@link io.millrace.plan.Expr.Literal} holds it. */
    public @Nullable Object get(int row) {
        if (isNull(row)) {
            return null;
        }
        return switch (type.kind()) {
            case BOOLEAN -> words[row] != 0;
            case DOUBLE -> getDouble(row);
            case DECIMAL -> getDecimal(row);
            case VARCHAR -> getString(row);
            case ARRAY -> ArrayReader.<@Nullable Object>map(this, row, Column::get);
            default -> words[row];
        };
    }

    /** Sets a value given as {@link #get} gives it. */
    public void set(int row, @Nullable Object value) {
        if (value == null) {
            setNull(row);
            return;
        }
        switch (type.kind()) {
            case BOOLEAN -> setWord(row, (Boolean) value ? 1 : 0);
            case DOUBLE -> setDouble(row, (Double) value);
            case DECIMAL -> setDecimal(row, (BigDecimal) value);
            case VARCHAR -> setString(row, (String) value);
            case ARRAY -> setElements(row, (List<?>) value);
            default -> setWord(row, (Long) value);
        }
    }

    private void setElements(int row, List<?> values) {
        ArrayBuilder array = new ArrayBuilder();
        Column element = new Column(type.element(), 1);
        for (Object value : values) {
            element.set(0, value);
            array.add(element, 0);
        }
        array.store(this, row);
    }

    public void setNull(int row) {
        zero(row);
        nullFlags()[row] = true;
    }

    /** Sets a value of one word. */
    public void setWord(int row, long word) {
        words[row] = word;
        if (nulls != null) {
            nulls[row] = false;
        }
    }

    /** Sets a value of two words that needs no reference. */
    public void setWords(int row, long word, long low) {
        setWord(row, word);
        lows[row] = low;
        setRef(row, null);
    }

    public void setDouble(int row, double value) {
        setWord(row, Doubles.encode(value));
    }

    /** Sets a decimal that has the type's scale and fits its precision. */
    public void setDecimal(int row, BigDecimal value) {
        if (type.isUnbounded()) {
            UnboundedDecimals.set(this, row, value);
            return;
        }
        BigInteger units = value.unscaledValue();
        if (wide) {
            setWords(row, units.shiftRight(64).longValue(), units.longValue());
        } else {
            setWord(row, units.longValue());
        }
    }

    /** Sets a text from valid UTF-8, which is copied. */
    public void setUtf8(int row, byte[] utf8, int offset, int length) {
        setWord(row, Texts.word(utf8, offset, length));
        lows[row] = Texts.low(utf8, offset, length);
        setRef(row, length > Texts.MAX_SHORT ? Arrays.copyOfRange(utf8, offset, offset + length) : null);
    }

    /** Sets a text without encoding it first, if it is short and ASCII, and returns whether it was. */
    public boolean setShortAscii(int row, String value) {
        int length = value.length();
        if (length > Texts.MAX_SHORT) {
            return false;
        }
        long word = 0;
        long low = length;
        long seen = 0;
        for (int i = 0; i < length; i++) {
            long character = value.charAt(i);
            seen |= character;
            if (i < Long.BYTES) {
                word |= character << (56 - 8 * i);
            } else {
                low |= character << (120 - 8 * i);
            }
        }
        if (seen < 0x80) {
            setWords(row, word ^ Long.MIN_VALUE, low);
        }
        return seen < 0x80;
    }

    public void setString(int row, String value) {
        byte[] utf8 = value.getBytes(UTF_8);
        setUtf8(row, utf8, 0, utf8.length);
    }

    public void setPackable(int row, Packable object) {
        setWords(row, 0, Texts.PACKABLE);
        setRef(row, object);
    }

    public void setRef(int row, @Nullable Object ref) {
        if (ref != null || refs != null) {
            references()[row] = ref;
        }
    }

    /** Makes a row's words 0, not NULL and without a reference. */
    public void zero(int row) {
        setWord(row, 0);
        if (wide) {
            lows[row] = 0;
        }
        setRef(row, null);
    }

    public void zero(int from, int to) {
        Arrays.fill(words, from, to, 0);
        if (wide) {
            Arrays.fill(lows, from, to, 0);
        }
        if (nulls != null) {
            Arrays.fill(nulls, from, to, false);
        }
        if (refs != null) {
            Arrays.fill(refs, from, to, null);
        }
    }

    public void copy(int row, Column source, int sourceRow) {
        words[row] = source.words[sourceRow];
        if (wide) {
            lows[row] = source.lows[sourceRow];
        }
        boolean isNull = source.isNull(sourceRow);
        if (isNull || nulls != null) {
            nullFlags()[row] = isNull;
        }
        setRef(row, source.getRef(sourceRow));
    }

    /** Copies the rows {@code from} up to {@code to} of {@code source}, which may be this column, to {@code at}. */
    public void copy(int at, Column source, int from, int to) {
        int count = to - from;
        System.arraycopy(source.words, from, words, at, count);
        if (wide) {
            System.arraycopy(source.lows, from, lows, at, count);
        }
        if (source.nulls != null) {
            System.arraycopy(source.nulls, from, nullFlags(), at, count);
        }
        if (source.refs != null) {
            System.arraycopy(source.refs, from, references(), at, count);
        }
        clearWhatIsAbsentIn(source, at, count);
    }

    /** For each row of {@code present} in turn, moves the value in its slot to {@code target}, and takes the row's. */
    public void exchange(int[] slots, Column present, int from, int to, Column target, int at) {
        if (wide) {
            for (int i = 0; i < to - from; i++) {
                target.copy(at + i, this, slots[i]);
                copy(slots[i], present, from + i);
            }
            return;
        }
        boolean[] ownNulls = nullFlags();
        boolean[] targetNulls = target.nullFlags();
        for (int i = 0; i < to - from; i++) {
            target.words[at + i] = words[slots[i]];
            targetNulls[at + i] = ownNulls[slots[i]];
            words[slots[i]] = present.words[from + i];
            ownNulls[slots[i]] = present.isNull(from + i);
        }
    }

    /** Copies the rows of {@code source} that are listed from {@code rows[from]} up to {@code rows[to]}. */
    public void gather(int at, Column source, int[] rows, int from, int to) {
        gather(words, at, source.words, rows, from, to);
        if (wide) {
            gather(lows, at, source.lows, rows, from, to);
        }
        boolean[] sourceNulls = source.nulls;
        if (sourceNulls != null) {
            boolean[] flags = nullFlags();
            for (int i = from; i < to; i++) {
                flags[at - from + i] = sourceNulls[rows[i]];
            }
        }
        @Nullable Object[] sourceRefs = source.refs;
        if (sourceRefs != null) {
            @Nullable Object[] references = references();
            for (int i = from; i < to; i++) {
                references[at - from + i] = sourceRefs[rows[i]];
            }
        }
        clearWhatIsAbsentIn(source, at, to - from);
    }

    static void gather(long[] target, int at, long[] source, int[] rows, int from, int to) {
        int shift = at - from;
        for (int i = from; i < to; i++) {
            target[shift + i] = source[rows[i]];
        }
    }

    /** Whether two values of one type are not distinct: NULL equals NULL. */
    public boolean same(int row, Column other, int otherRow) {
        if (words[row] != other.words[otherRow] || isNull(row) != other.isNull(otherRow)) {
            return false;
        }
        if (!wide) {
            return true;
        }
        return lows[row] == other.lows[otherRow]
                && (refs == null || Arrays.equals((byte[]) refs[row], (byte[]) other.getRef(otherRow)));
    }

    /** Orders two values of one type, with NULL after everything. */
    public int compare(int row, Column other, int otherRow) {
        boolean isNull = isNull(row);
        if (isNull != other.isNull(otherRow)) {
            return isNull ? 1 : -1;
        }
        int order = Long.compare(words[row], other.words[otherRow]);
        if (order != 0 || !wide) {
            return order;
        }
        if (getRef(row) != null || other.getRef(otherRow) != null) {
            return Arrays.compareUnsigned(getUtf8(row), other.getUtf8(otherRow));
        }
        return Long.compareUnsigned(lows[row], other.lows[otherRow]);
    }

    /** The size of the arrays, and of what the references hold. */
    public long bytes() {
        return (long) words.length * ((wide ? 16 : 8) + (nulls == null ? 0 : 1) + (refs == null ? 0 : 4))
                + References.bytes(this, 0, words.length);
    }

    private void clearWhatIsAbsentIn(Column source, int at, int count) {
        if (nulls != null && source.nulls == null) {
            Arrays.fill(nulls, at, at + count, false);
        }
        if (refs != null && source.refs == null) {
            Arrays.fill(refs, at, at + count, null);
        }
    }

    private boolean[] nullFlags() {
        if (nulls == null) {
            nulls = new boolean[words.length];
        }
        return nulls;
    }

    private @Nullable Object[] references() {
        if (refs == null) {
            refs = new Object[words.length];
        }
        return refs;
    }
}
