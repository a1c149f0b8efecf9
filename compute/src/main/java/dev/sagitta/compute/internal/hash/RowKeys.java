package dev.sagitta.compute.internal.hash;

import dev.sagitta.compute.internal.cast.Extensions;
import dev.sagitta.compute.internal.run.ByteRows;
import dev.sagitta.compute.internal.run.Words;
import dev.sagitta.core.TypeException;
import dev.sagitta.core.internal.check.Validator;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Gather;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.Field;
import dev.sagitta.type.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Makes one key for a [KeyTable] out of several columns. Two rows have the same key if all their columns are equal.
///
/// Narrow values, the marks of nulls and the sizes of strings are packed into words. Strings and wide values follow.
public final class RowKeys {
    private final int length;
    private final Scope scope;
    private final List<Part> parts = new ArrayList<>();
    private final List<Tail> tails = new ArrayList<>();
    // The bits that are taken in each word.
    private final List<Integer> used = new ArrayList<>();

    /// Reads a block of values, of which only the lowest bits count.
    @FunctionalInterface
    private interface Reader {
        void read(long from, int count, long[] out);
    }

    private record Part(Reader reader, Bitmap valid, int word, int shift, int bits) {}

    private record Tail(ByteRows bytes, Bitmap valid) {
        long size(long row) {
            return (bytes.start(row + 1) - bytes.start(row)) & -valid.bit(row);
        }
    }

    private RowKeys(List<ArrayData> columns, boolean marksNulls, Scope scope) {
        this.length = Math.toIntExact(columns.getFirst().length());
        this.scope = scope;
        List<Tail> sized = new ArrayList<>();
        for (ArrayData column : columns) {
            KeyForm form = KeyForm.of(column.type(), true);
            if (form.words() == 1) {
                Words words = Words.of(column.type());
                addPart(Math.max(1, column.layout().width() * Byte.SIZE), column.valid(), (from, count, out) -> {
                    words.read(column, from, count, out);
                    form.unifyFloats(out, count);
                });
            } else {
                tails.add(new Tail(ByteRows.of(column, scope), column.valid()));
                sized.addAll(column.layout().kind() == Layout.Kind.FIXED ? List.of() : List.of(tails.getLast()));
            }
        }
        // The size of the key implies that of its last string.
        for (Tail tail : sized.subList(0, Math.max(0, sized.size() - 1))) {
            addPart(
                    Integer.SIZE,
                    Bitmap.ALL_SET,
                    (from, count, out) -> Arrays.setAll(out, i -> i < count ? tail.size(from + i) : 0));
        }
        for (ArrayData column : marksNulls ? columns : List.<ArrayData>of()) {
            addPart(1, column.valid(), (_, count, out) -> Arrays.fill(out, 0, count, 1));
        }
    }

    /// Keys in which null is a value like any other. All NaNs are equal, and so are the two zeros.
    public static ArrayData of(List<ArrayData> columns, Scope scope) {
        List<ArrayData> plain = plain(columns, scope);
        return plain.size() == 1 ? plain.getFirst() : new RowKeys(plain, true, scope).encode(Bitmap.ALL_SET);
    }

    /// Keys that are null wherever one of the columns is.
    public static ArrayData ofComplete(List<ArrayData> columns, Scope scope) {
        List<ArrayData> plain = plain(columns, scope);
        if (plain.size() == 1) {
            return plain.getFirst();
        }
        Bitmap valid = Bitmap.ALL_SET;
        for (ArrayData column : plain) {
            valid = valid.and(column.valid(), column.length(), scope);
        }
        return new RowKeys(plain, false, scope).encode(valid);
    }

    /// Refuses a column that cannot be a key.
    public static void requireKey(Field column) {
        try {
            KeyForm.of(column.type(), true);
        } catch (TypeException e) {
            throw e.at(Validator.place("key", column));
        }
    }

    private static List<ArrayData> plain(List<ArrayData> columns, Scope scope) {
        return columns.stream()
                .map(column -> Extensions.plain(column, scope))
                .map(column -> column.layout().kind() == Layout.Kind.NULL
                        ? Gather.nulls(Types.bool(), column.length(), scope)
                        : column)
                .toList();
    }

    /// Into the first word that has room.
    private void addPart(int bits, Bitmap valid, Reader reader) {
        int word = 0;
        while (word < used.size() && used.get(word) + bits > Long.SIZE) {
            word++;
        }
        if (word == used.size()) {
            used.add(0);
        }
        parts.add(new Part(reader, valid, word, used.get(word), bits));
        used.set(word, used.get(word) + bits);
    }

    private ArrayData encode(Bitmap valid) {
        int words = used.size();
        Buffer packed = scope.allocate(length, (long) words * Long.BYTES);
        long[] values = new long[Words.BLOCK];
        long[] word = new long[Words.BLOCK];
        for (long from = 0; from < length; from += Words.BLOCK) {
            int count = (int) Math.min(Words.BLOCK, length - from);
            for (int index = 0; index < words; index++) {
                Arrays.fill(word, 0);
                for (Part part : parts) {
                    if (part.word == index) {
                        part.reader.read(from, count, values);
                        Words.replaceNulls(part.valid.from(from), count, values, 0);
                        include(values, Bitmap.lowBits(part.bits), part.shift, word);
                    }
                }
                store(word, count, packed.from((from * words + index) * Long.BYTES), words);
            }
        }
        Buffer validity = valid.rebased(length, scope);
        return tails.isEmpty()
                ? ArrayData.of(
                        words == 1 ? Types.int64() : Types.fixedSizeBinary(words * Long.BYTES),
                        length,
                        validity,
                        packed)
                : withTails(packed, validity);
    }

    private static void include(long[] values, long mask, int shift, long[] word) {
        for (int i = 0; i < word.length; i++) {
            word[i] |= (values[i] & mask) << shift;
        }
    }

    private static void store(long[] word, int count, Buffer out, long stride) {
        for (int i = 0; i < count; i++) {
            out.setLong(i * stride, word[i]);
        }
    }

    private ArrayData withTails(Buffer packed, @Nullable Buffer validity) {
        int words = used.size();
        long head = words == 0 ? 0 : (words - 1L) * Long.BYTES + Math.ceilDiv(used.getLast(), Byte.SIZE);
        long most = head * length + 2 * Long.BYTES;
        for (Tail tail : tails) {
            most += length == 0 ? 0 : tail.bytes.start(length) - tail.bytes.start(0);
        }
        Buffer offsets = scope.allocate(length + 1L, Long.BYTES);
        Buffer bytes = scope.allocate(most);
        Tail[] all = tails.toArray(Tail[]::new);
        long at = 0;
        for (long row = 0; row < length; row++) {
            offsets.setLong(row, at);
            for (int word = 0; word < words; word++) {
                bytes.setLongAt(at + (long) word * Long.BYTES, packed.getLong(row * words + word));
            }
            at += head;
            for (Tail tail : all) {
                at += copy(tail.bytes.data(), tail.bytes.start(row), tail.size(row), bytes, at);
            }
        }
        offsets.setLong(length, at);
        return ArrayData.of(Types.largeBinary(), length, validity, offsets, bytes);
    }

    /// A short value is copied as two whole words. Returns its size.
    private static long copy(Buffer source, long start, long size, Buffer out, long at) {
        if (size <= 2 * Long.BYTES && start + 2 * Long.BYTES <= source.size()) {
            source.copyShort(start, out, at, 2 * Long.BYTES);
        } else {
            source.copyTo(start, out, at, size);
        }
        return size;
    }
}
