package dev.sagitta.parquet.internal.format;

import dev.sagitta.codec.internal.Hashes;
import dev.sagitta.core.internal.io.Storage;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.parquet.internal.thrift.CompactReader;
import dev.sagitta.parquet.internal.thrift.Struct;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// A split-block Bloom filter in a file: each value sets one bit in each of the eight words of one block.
///
/// @param blocks where they lie
public record BloomFilter(Storage file, Span blocks) {
    private static final int[] SALTS = {
        0x47b6137b, 0x44974d91, 0x8824ad5b, 0xa2b7289d, 0x705495c7, 0x2df1424b, 0x9efc4947, 0x5c6bfb31
    };
    private static final int BLOCK = SALTS.length * Integer.BYTES;

    /// Enough for a header, and less than one with a block.
    private static final int LEAST_BYTES = BLOCK;

    // About one absent value in a hundred then passes.
    private static final double BITS_PER_VALUE = 10.5;
    private static final int MOST_BYTES = 128 << 20;

    /// Null if the chunk has none of a known kind.
    public static @Nullable BloomFilter read(Storage file, Chunk chunk) {
        long start = chunk.bloomFilter();
        if (!new Span(start, LEAST_BYTES).liesIn(file)) {
            return null;
        }
        CompactReader reader = new CompactReader(file.bytes(start, LEAST_BYTES));
        Struct header = reader.ifWhole();
        if (header == null
                || IntStream.of(2, 3, 4).anyMatch(id -> header.struct(id).choice() != 1)) {
            return null;
        }
        Span blocks = new Span(start + reader.position(), header.count(1));
        return blocks.liesIn(file) && blocks.size() % BLOCK == 0 ? new BloomFilter(file, blocks) : null;
    }

    /// A filter of distinct plain values without their lengths, with its header.
    public static Buffer encode(long count, LongFunction<Buffer> value, Scope scope) {
        int size = Math.clamp(Long.highestOneBit((long) (count * BITS_PER_VALUE / Byte.SIZE)) * 2, BLOCK, MOST_BYTES);
        byte[] header = new Struct()
                .with(1, size)
                .with(2, Struct.choosing(1))
                .with(3, Struct.choosing(1))
                .with(4, Struct.choosing(1))
                .encode();
        Buffer filter = scope.allocate((long) header.length + size).zeroed();
        filter.setBytes(0, header);
        Buffer words = filter.from(header.length);
        for (long index = 0; index < count; index++) {
            long hash = Hashes.xxHash64(value.apply(index));
            for (int word = 0; word < SALTS.length; word++) {
                long at = blockStart(hash, size) / Integer.BYTES + word;
                words.setInt(at, words.getInt(at) | bit(hash, word));
            }
        }
        return filter;
    }

    /// Reads only the value's own block.
    public boolean mayHave(Buffer value) {
        long hash = Hashes.xxHash64(value);
        ByteBuffer block = ByteBuffer.wrap(file.bytes(blocks.start() + blockStart(hash, blocks.size()), BLOCK))
                .order(ByteOrder.LITTLE_ENDIAN);
        return IntStream.range(0, SALTS.length)
                .allMatch(word -> (block.getInt(word * Integer.BYTES) & bit(hash, word)) != 0);
    }

    private static long blockStart(long hash, long size) {
        return (((hash >>> Integer.SIZE) * (size / BLOCK)) >>> Integer.SIZE) * BLOCK;
    }

    private static int bit(long hash, int word) {
        return 1 << (((int) hash * SALTS[word]) >>> 27);
    }
}
