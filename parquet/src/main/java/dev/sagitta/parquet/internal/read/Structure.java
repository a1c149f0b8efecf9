package dev.sagitta.parquet.internal.read;

import static java.util.Objects.requireNonNull;

import dev.sagitta.core.internal.data.BitWriter;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.parquet.internal.encoding.Output;
import dev.sagitta.parquet.internal.schema.Node;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Which rows of one field have a value in one batch, and for a list how many elements each has.
final class Structure {
    private final Node node;
    private final Growth growth;
    private final Scope scope;
    private final List<Bitmap> parts = new ArrayList<>();
    private final List<Long> lengths = new ArrayList<>();
    private final Output offsets;
    private long length;
    private long nulls;
    private long elements;

    /// The rows that some entries add.
    record Rows(long count, Bitmap valid) {}

    Structure(Node node, Growth growth, Scope scope) {
        this.node = node;
        this.growth = growth;
        this.scope = scope;
        this.offsets = new Output(scope, growth);
    }

    Rows add(Levels levels, int from, int to, Scope scratch) {
        int entries = to - from;
        Bitmap starts = levels.rowsOf(node.repetition(), node.slot(), from, to, scratch);
        long count = starts.count(0, entries);
        Bitmap valid = node.definition() == node.slot()
                ? Bitmap.ALL_SET
                : chosen(levels.defined(node.definition(), from, to, scratch), starts, entries, scratch);
        long missing = count - valid.count(0, count);
        parts.add(
                missing == 0 ? Bitmap.ALL_SET : new Bitmap(scope.hold(requireNonNull(valid.buffer())), valid.offset()));
        lengths.add(count);
        length += count;
        nulls += missing;
        if (node.isList()) {
            Bitmap members = levels.rowsOf(node.repetition() + 1, node.definition() + 1, from, to, scratch);
            long before = elements;
            elements = growth.checkOffset(elements + members.count(0, entries));
            writeOffsets(starts, members, entries, (int) before, offsets.next(count * Integer.BYTES));
        }
        return new Rows(count, parts.getLast());
    }

    long length() {
        return length;
    }

    @Nullable
    Buffer validity(Scope owner) {
        if (nulls == 0) {
            return null;
        }
        BitWriter bits = new BitWriter(owner.allocateBits(length));
        for (int part = 0; part < parts.size(); part++) {
            bits.append(parts.get(part), 0, lengths.get(part));
        }
        return bits.finish();
    }

    /// Of a list. Call it once.
    Buffer offsets(Scope owner) {
        offsets.number(elements, Integer.BYTES);
        return offsets.finish(owner);
    }

    /// The bits at the places that `kept` has.
    private static Bitmap chosen(Bitmap bits, Bitmap kept, int length, Scope scope) {
        if (kept.isAllSet() || bits.isAllSet()) {
            return bits;
        }
        BitWriter out = new BitWriter(scope.allocateBits(length));
        for (long first = 0; first < length; first += Long.SIZE) {
            long word = kept.word(first, length);
            out.append(Long.compress(bits.word(first), word), Long.bitCount(word));
        }
        return new Bitmap(out.finish(), 0);
    }

    /// A list starts after the members that come before its first entry.
    private static void writeOffsets(Bitmap starts, Bitmap members, int entries, int before, Buffer out) {
        int row = 0;
        int total = before;
        for (long first = 0; first < entries; first += Long.SIZE) {
            long present = members.word(first, entries);
            for (long word = starts.word(first, entries); word != 0; word &= word - 1) {
                out.setInt(row++, total + Long.bitCount(present & ~word & (word - 1)));
            }
            total += Long.bitCount(present);
        }
    }
}
