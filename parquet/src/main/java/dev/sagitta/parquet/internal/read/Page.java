package dev.sagitta.parquet.internal.read;

import dev.sagitta.core.InvalidDataException;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.parquet.internal.encoding.Alp;
import dev.sagitta.parquet.internal.encoding.ByteStreams;
import dev.sagitta.parquet.internal.encoding.Delta;
import dev.sagitta.parquet.internal.encoding.DeltaBytes;
import dev.sagitta.parquet.internal.encoding.Flags;
import dev.sagitta.parquet.internal.encoding.Hybrid;
import dev.sagitta.parquet.internal.encoding.Input;
import dev.sagitta.parquet.internal.encoding.Plain;
import dev.sagitta.parquet.internal.format.Encoding;
import dev.sagitta.parquet.internal.format.Packing;
import dev.sagitta.parquet.internal.format.PageHeader;
import dev.sagitta.parquet.internal.format.Physical;
import dev.sagitta.parquet.internal.schema.Leaf;
import java.util.Objects;

/// A data page, decoded as far as its levels and plain values or indices, and how much of it has been read.
final class Page implements AutoCloseable {
    private final Scope scope;
    private final int width;
    private final Levels levels;
    private final Bitmap rowStarts;
    private final boolean hasIndices;
    // What is left of the plain values, or of the 32-bit indices.
    private Buffer values;
    private int entry;

    private Page(Pages pages, Leaf leaf, Packing packing, long dictionarySize, Scope scope) {
        PageHeader header = pages.peek();
        Buffer stored = pages.take(scope);
        int count = header.entries();
        Input in;
        if (header.kind() == PageHeader.Kind.DATA) {
            in = new Input(packing.decompress(stored, header.expandedBytes(), scope));
            Levels.Stored repeated = Levels.Stored.take(in, header.levelEncoding(true), leaf.repetition(), count);
            levels = new Levels(
                    leaf,
                    count,
                    repeated,
                    Levels.Stored.take(in, header.levelEncoding(false), leaf.definition(), count),
                    scope);
        } else {
            Input parts = new Input(stored);
            Levels.Stored repeated = new Levels.Stored(Encoding.RLE, parts.take(header.levelBytes(true)));
            levels = new Levels(
                    leaf,
                    count,
                    repeated,
                    new Levels.Stored(Encoding.RLE, parts.take(header.levelBytes(false))),
                    scope);
            long size = Objects.checkIndex(
                    header.expandedBytes() - (stored.size() - parts.rest().size()), Integer.MAX_VALUE);
            in = new Input(header.isCompressed() ? packing.decompress(parts.rest(), size, scope) : parts.rest());
        }
        this.scope = scope;
        this.rowStarts = levels.rowStarts(scope);
        this.hasIndices = header.encoding().usesDictionary();
        this.width = hasIndices ? Integer.BYTES : leaf.width();
        int present = levels.values(0, count);
        this.values = present == 0 ? Buffer.EMPTY : decode(in, header.encoding(), leaf, present, count, scope);
        if (hasIndices && present > 0 && (dictionarySize == 0 || Levels.passes(values, dictionarySize - 1, scope))) {
            throw new InvalidDataException("an index lies outside its dictionary of " + dictionarySize + " values");
        }
    }

    static Page read(Pages pages, Leaf leaf, Packing packing, long dictionarySize) {
        Scope scope = Scope.open();
        try {
            return new Page(pages, leaf, packing, dictionarySize, scope);
        } catch (RuntimeException | Error e) {
            scope.close();
            throw e;
        }
    }

    /// Gives every encoding but the dictionary's as the plain one, with a byte for each boolean.
    static Buffer decode(Input in, Encoding encoding, Leaf leaf, int count, int entries, Scope scope) {
        if (!encoding.holds(leaf.physical())) {
            throw new InvalidDataException("the encoding " + encoding + " is not supported for " + leaf.physical());
        }
        return switch (encoding) {
            case PLAIN_DICTIONARY, RLE_DICTIONARY -> {
                int width = (int) in.number(1);
                yield Hybrid.decode(in.rest(), width, count, scope);
            }
            case RLE -> Flags.toBytes(Hybrid.decodeBits(in.takeSized(), count, scope), count, scope);
            case DELTA_BINARY_PACKED -> Delta.decode(in, count, entries, leaf.width(), scope);
            case DELTA_LENGTH_BYTE_ARRAY -> DeltaBytes.decode(in, false, count, entries, leaf.width(), scope);
            case DELTA_BYTE_ARRAY -> DeltaBytes.decode(in, true, count, entries, leaf.width(), scope);
            case BYTE_STREAM_SPLIT -> ByteStreams.join(in.rest(), leaf.width(), scope);
            case ALP -> Alp.decode(in, count, leaf.width(), scope);
            default ->
                leaf.physical() == Physical.BOOLEAN
                        ? Flags.toBytes(new Bitmap(in.take(Math.ceilDiv(count, Byte.SIZE)), 0), count, scope)
                        : in.rest();
        };
    }

    Levels levels() {
        return levels;
    }

    boolean hasIndices() {
        return hasIndices;
    }

    /// The next entry to read.
    int entry() {
        return entry;
    }

    boolean isDone() {
        return entry == levels.count();
    }

    /// The entry after so many more rows, or the page's end. What is left of an earlier row comes with them.
    int endOf(long rows) {
        if (rowStarts.isAllSet()) {
            return (int) Math.min(levels.count(), entry + rows);
        }
        long left = rows;
        for (long first = entry; first < levels.count(); first += Long.SIZE) {
            long starts = rowStarts.word(first, levels.count());
            if (Long.bitCount(starts) > left) {
                return (int) first + Long.numberOfTrailingZeros(Long.expand(1L << left, starts));
            }
            left -= Long.bitCount(starts);
        }
        return levels.count();
    }

    /// How many rows start before this entry, of those not yet read.
    long rowsBefore(int end) {
        return rowStarts.count(entry, end);
    }

    /// Moves on to an entry, and returns the plain values or the indices before it.
    Buffer takeTo(int end) {
        int count = levels.values(entry, end);
        long size = width != Leaf.VARYING
                ? (long) count * width
                : end == levels.count() ? values.size() : Plain.measure(values, count);
        Buffer taken = values.slice(0, size);
        values = values.from(size);
        entry = end;
        return taken;
    }

    @Override
    public void close() {
        scope.close();
    }
}
