package dev.sagitta.compute.internal.hash;

import dev.sagitta.compute.internal.run.Words;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.Types;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.Objects;

/// An order of rows in which those whose keys hash to one partition stand together, as they came.
///
/// @param origins for each place, the row that goes there, as uint16
/// @param bounds where each partition starts, and then the length
@SuppressWarnings("ArrayRecordComponent") // Never compared, and never changed.
public record Dealing(ArrayData origins, int[] bounds) {
    public static final int MOST_PARTITIONS = 256;

    // Tables use the upper half of a hash.
    private static final int HASH_SHIFT = 24;

    /// For up to 65,536 plain keys. Nulls go to partition 0.
    ///
    /// @param count a power of two, up to 256
    /// @param level from 0 to 3. The rows of one partition spread out again at another level.
    public static Dealing of(ArrayData keys, KeyForm form, int count, int level, Scope scope) {
        int rows = (int) Objects.checkIndex(keys.length(), (1L << Character.SIZE) + 1);
        byte[] partitions = new byte[rows];
        KeyBlock block = new KeyBlock(form, rows);
        block.forEach(keys, from -> {
            block.hash();
            Words.replaceNulls(block.valid, block.count, block.hashes, 0);
            pick(block.hashes, block.count, HASH_SHIFT - level * Byte.SIZE, count - 1, partitions, (int) from);
        });
        int[] bounds = bounds(partitions, count);
        Buffer origins = scope.allocate(rows, Short.BYTES);
        char[] placed = place(partitions, Arrays.copyOf(bounds, MOST_PARTITIONS));
        MemorySegment.copy(placed, 0, origins.view(), ValueLayout.JAVA_CHAR_UNALIGNED, 0, rows);
        return new Dealing(ArrayData.of(Types.uint16(), rows, null, origins), bounds);
    }

    private static void pick(long[] hashes, int count, int shift, int mask, byte[] partitions, int from) {
        for (int i = 0; i < count; i++) {
            partitions[from + i] = (byte) (hashes[i] >>> shift & mask);
        }
    }

    private static int[] bounds(byte[] partitions, int count) {
        int[] sizes = new int[MOST_PARTITIONS];
        for (byte partition : partitions) {
            sizes[partition & 0xFF]++;
        }
        int[] bounds = new int[count + 1];
        for (int partition = 0; partition < count; partition++) {
            bounds[partition + 1] = bounds[partition] + sizes[partition];
        }
        return bounds;
    }

    /// Into a new array, which is in cache. Scattered writes to a buffer would each wait for memory.
    private static char[] place(byte[] partitions, int[] next) {
        char[] origins = new char[partitions.length];
        for (int row = 0; row < partitions.length; row++) {
            origins[next[partitions[row] & 0xFF]++] = (char) row;
        }
        return origins;
    }
}
