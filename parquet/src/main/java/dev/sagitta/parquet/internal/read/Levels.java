package dev.sagitta.parquet.internal.read;

import dev.sagitta.compute.internal.compare.Comparison;
import dev.sagitta.compute.internal.compare.Limits;
import dev.sagitta.core.InvalidDataException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.parquet.internal.encoding.Hybrid;
import dev.sagitta.parquet.internal.encoding.Input;
import dev.sagitta.parquet.internal.format.Encoding;
import dev.sagitta.parquet.internal.schema.Leaf;
import dev.sagitta.type.Types;

/// The levels of a page's entries. An entry is a value, a null, or a list that is empty.
///
/// A column outside any list or optional struct needs only a bit for each.
final class Levels {
    private final Leaf leaf;
    private final int count;
    private final Bitmap valid;
    // Of 32 bits each, and empty where the bits tell all.
    private final Buffer repetitions;
    private final Buffer definitions;

    /// The encoded levels of one kind.
    record Stored(Encoding encoding, Buffer bytes) {
        /// From a page of version 1.
        static Stored take(Input page, Encoding encoding, int greatest, int count) {
            return new Stored(
                    encoding,
                    switch (encoding) {
                        case Encoding _ when greatest == 0 -> Buffer.EMPTY;
                        case RLE -> page.takeSized();
                        case BIT_PACKED -> page.take(Math.ceilDiv((long) count * Hybrid.width(greatest), Byte.SIZE));
                        default -> throw new InvalidDataException("levels cannot be encoded as " + encoding);
                    });
        }

        Buffer decode(int greatest, int count, Scope scope) {
            if (greatest == 0) {
                return Buffer.EMPTY;
            }
            int width = Hybrid.width(greatest);
            Buffer levels = encoding == Encoding.RLE
                    ? Hybrid.decode(bytes, width, count, scope)
                    : highestBitFirst(width, count, scope);
            if (passes(levels, greatest, scope)) {
                throw new InvalidDataException("a level is greater than the " + greatest + " that its schema allows");
            }
            return levels;
        }

        private Buffer highestBitFirst(int width, int count, Scope scope) {
            Buffer levels = scope.allocate(count, Integer.BYTES);
            for (long entry = 0, bit = 0; entry < count; entry++, bit += width) {
                levels.setInt(entry, (int) (Long.reverseBytes(bytes.paddedLongAt(bit >>> 3)) << (bit & 7) >>> -width));
            }
            return levels;
        }
    }

    Levels(Leaf leaf, int count, Stored repeated, Stored defined, Scope scope) {
        this.leaf = leaf;
        this.count = count;
        boolean asBits = leaf.repetition() == 0 && leaf.definition() == 1 && defined.encoding == Encoding.RLE;
        repetitions = repeated.decode(leaf.repetition(), count, scope);
        definitions = asBits ? Buffer.EMPTY : defined.decode(leaf.definition(), count, scope);
        valid = asBits
                ? Hybrid.decodeBits(defined.bytes, count, scope)
                : leaf.definition() == 0 ? Bitmap.ALL_SET : atLeast(leaf.definition(), 0, count, scope);
    }

    /// Whether any of some 32-bit integers is negative or greater than this.
    static boolean passes(Buffer numbers, long greatest, Scope scope) {
        ArrayData all = ArrayData.of(Types.int32(), numbers.size() / Integer.BYTES, null, numbers);
        return Limits.outside(all, 0, greatest, scope).count(0, all.length()) > 0;
    }

    int count() {
        return count;
    }

    /// How many of these entries are values.
    int values(int from, int to) {
        return (int) valid.count(from, to);
    }

    boolean startsRow(int entry) {
        return leaf.repetition() == 0 || repetitions.getInt(entry) == 0;
    }

    /// The entries that start a row of the table.
    Bitmap rowStarts(Scope scope) {
        return leaf.repetition() == 0 ? Bitmap.ALL_SET : where(repetitions, Comparison.EQUAL, 0, 0, count, scope);
    }

    /// The entries from `from` on that start a row of a field.
    Bitmap rowsOf(int repetition, int slot, int from, int to, Scope scope) {
        Bitmap fresh = repetition >= leaf.repetition()
                ? Bitmap.ALL_SET
                : where(repetitions, Comparison.LESS_EQUAL, repetition, from, to, scope);
        return fresh.and(defined(slot, from, to, scope), to - from, scope);
    }

    /// The entries from `from` on that are defined to this level at least.
    Bitmap defined(int level, int from, int to, Scope scope) {
        return level == 0
                ? Bitmap.ALL_SET
                : level == leaf.definition() ? valid.from(from) : atLeast(level, from, to, scope);
    }

    private Bitmap atLeast(int level, int from, int to, Scope scope) {
        return where(definitions, Comparison.GREATER_EQUAL, level, from, to, scope);
    }

    private Bitmap where(Buffer levels, Comparison comparison, int level, int from, int to, Scope scope) {
        return Limits.where(
                ArrayData.of(Types.int32(), count, null, levels).slice(from, (long) to - from),
                comparison,
                level,
                scope);
    }
}
