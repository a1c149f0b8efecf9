package dev.sagitta.parquet.internal.read;

import dev.sagitta.compute.internal.run.Apart;
import dev.sagitta.core.InvalidDataException;
import dev.sagitta.core.internal.check.Utf8;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.parquet.internal.encoding.Output;
import dev.sagitta.parquet.internal.encoding.Plain;
import java.util.List;
import java.util.Objects;

/// Strings or binaries with 32-bit offsets. A null is empty.
final class ByteArrays implements Values {
    private static final int STRIDE = 1024;

    private final boolean isText;
    private final Growth growth;
    private final Output offsets;
    private final Output data;

    ByteArrays(boolean isText, Growth growth, Scope scope) {
        this.isText = isText;
        this.growth = growth;
        this.offsets = new Output(scope, growth);
        this.data = new Output(scope, growth);
    }

    @Override
    public void addPlain(Buffer plain, int count, Structure.Rows rows, Scope scratch) {
        Objects.checkFromIndexSize(0, (long) count * Integer.BYTES, plain.size());
        long landing = data.size();
        Buffer room = data.reserve(growth.checkOffset(landing + plain.size() - (long) count * Integer.BYTES) - landing);
        Buffer ends = ends(count, rows, scratch);
        Apart.run(() -> Plain.decode(plain, count, room, landing, ends));
        Buffer added = room.slice(0, count == 0 ? 0 : ends.getInt(count - 1L) - landing);
        if (isText) {
            requireText(added, ends, count, landing);
        }
        finishRows(ends, count, rows, added.size());
    }

    @Override
    public void addEntries(ArrayData dictionary, ArrayData indices, Structure.Rows rows, Scope scratch) {
        int count = (int) indices.length();
        Buffer bounds = dictionary.buffer(0);
        Buffer ends = ends(count, rows, scratch);
        long landing = data.size();
        long end = landing;
        for (int from = 0; from < count; from += STRIDE) {
            end = place(bounds, indices.rows(0), from, Math.min(count, from + STRIDE), end, ends);
        }
        Buffer room = data.reserve(growth.checkOffset(end) - landing);
        Apart.run(() -> Plain.lookUp(dictionary, indices.rows(0), count, room, landing, ends));
        finishRows(ends, count, rows, end - landing);
    }

    @Override
    public List<Buffer> finish(Scope owner) {
        if (offsets.size() == 0) {
            offsets.number(0, Integer.BYTES);
        }
        return List.of(offsets.finish(owner), data.finish(owner));
    }

    /// The same with room after the last byte, so that each entry of a dictionary can be copied as a block.
    List<Buffer> finishPadded(Scope owner) {
        data.reserve(0);
        data.advance(Output.SLACK);
        return finish(owner);
    }

    /// Room for where each value ends, which is its place among the offsets unless there are nulls.
    private Buffer ends(int count, Structure.Rows rows, Scope scratch) {
        boolean first = offsets.size() == 0;
        offsets.reserve((rows.count() + (first ? 1 : 0)) * Integer.BYTES);
        if (first) {
            offsets.number(0, Integer.BYTES);
        }
        return count == rows.count() ? offsets.reserve(0) : scratch.allocate(count + 1L, Integer.BYTES);
    }

    private void finishRows(Buffer ends, int count, Structure.Rows rows, long bytes) {
        Buffer target = offsets.next(rows.count() * Integer.BYTES);
        for (long first = 0, next = 0, end = data.size();
                count < rows.count() && first < rows.count();
                first += Long.SIZE) {
            long valid = rows.valid().word(first, rows.count());
            end = spread(ends, next, (int) end, valid, (int) Math.min(Long.SIZE, rows.count() - first), target, first);
            next += Long.bitCount(valid);
        }
        data.advance(bytes);
    }

    /// A null ends where the row before it does. Returns where the last row ends.
    private static int spread(Buffer ends, long from, int before, long valid, int rows, Buffer out, long first) {
        long next = from;
        int end = before;
        for (int row = 0; row < rows; row++) {
            int bit = (int) (valid >>> row) & 1;
            end ^= (end ^ ends.getInt(next)) & -bit;
            out.setInt(first + row, end);
            next += bit;
        }
        return end;
    }

    private static long place(Buffer bounds, Buffer indices, int from, int to, long landing, Buffer ends) {
        long end = landing;
        for (int row = from; row < to; row++) {
            long pair = bounds.longAt((long) indices.getInt(row) * Integer.BYTES);
            end += (pair >>> Integer.SIZE) - (int) pair;
            ends.setInt(row, (int) end);
        }
        return end;
    }

    private static void requireText(Buffer bytes, Buffer ends, int count, long landing) {
        Utf8.Verdict verdict = Utf8.check(bytes);
        if (verdict == Utf8.Verdict.INVALID
                || (verdict == Utf8.Verdict.VALID && cutsCharacter(bytes, ends, count, landing))) {
            throw new InvalidDataException("a string is not valid UTF-8");
        }
    }

    private static boolean cutsCharacter(Buffer bytes, Buffer ends, int count, long landing) {
        boolean cuts = false;
        for (int row = 0; row < count; row++) {
            cuts |= !Utf8.isBoundary(bytes, ends.getInt(row) - landing);
        }
        return cuts;
    }
}
