package dev.sagitta.codec.internal;

import dev.sagitta.core.internal.loop.Parallel;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import io.airlift.compress.v3.lz4.Lz4Compressor;
import io.airlift.compress.v3.lz4.Lz4NativeCompressor;
import io.airlift.compress.v3.xxhash.XxHash32Hasher;
import io.airlift.compress.v3.xxhash.XxHash32JavaHasher;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/// The LZ4 frame format. It writes independent blocks, which threads can share, and reads linked ones too.
final class Lz4Frame implements Codec {
    static final Lz4Frame INSTANCE = new Lz4Frame();

    private static final int MAGIC = 0x184D2204;
    private static final int VERSION = 0x40;
    private static final int INDEPENDENT = 0x20;
    private static final int BLOCK_CHECKSUMS = 0x10;
    private static final int CONTENT_SIZE = 0x08;
    private static final int CONTENT_CHECKSUM = 0x04;
    private static final int DICTIONARY = 0x01;
    private static final int STORED = 1 << 31;

    // On blocks above 64 KiB the library looks for longer matches, which suits columns: it is faster, and packs as
    // well.
    private static final int BLOCK_CODE = 5;
    private static final int ACCELERATION = 2;
    private static final int BLOCK = blockSize(BLOCK_CODE);
    // How much longer than its input a block can turn out.
    private static final int SLACK = BLOCK / Lz4Block.GREATEST_RATIO + 16;
    // What one thread takes at a time.
    private static final int PIECE = 1 << 20;
    private static final byte[] HEADER = header();

    private record Block(Buffer bytes, boolean stored) {}

    private record Frame(int flags, int blockSize, List<Block> blocks, long checksum) {}

    @Override
    public List<Buffer> compress(Buffer input, Scope scope) {
        int count = Parallel.pieceCount(input.size(), PIECE);
        return Parallel.map(count, index -> {
            long from = (long) index * PIECE;
            return compress(
                    input.slice(from, Math.min(PIECE, input.size() - from)), index == 0, index == count - 1, scope);
        });
    }

    private static Buffer compress(Buffer input, boolean first, boolean last, Scope scope) {
        long blocks = Math.ceilDiv(input.size(), BLOCK);
        Buffer output = scope.allocate(HEADER.length + input.size() + Integer.BYTES * (blocks + 1) + SLACK);
        output.setBytes(0, HEADER);
        long at = first ? HEADER.length : 0;
        Lz4Compressor compressor =
                Lz4NativeCompressor.isEnabled() ? Lz4Compressor.create(ACCELERATION) : Lz4Compressor.create();
        for (long from = 0; from < input.size(); from += BLOCK) {
            Buffer block = input.slice(from, Math.min(BLOCK, input.size() - from));
            int size = compressor.compress(
                    block.view(), output.from(at + Integer.BYTES).view());
            boolean stored = size >= block.size();
            if (stored) {
                size = (int) block.size();
                block.copyTo(0, output, at + Integer.BYTES, size);
            }
            output.from(at).setInt(0, stored ? size | STORED : size);
            at += Integer.BYTES + size;
        }
        output.from(at).setInt(0, 0);
        return output.slice(0, last ? at + Integer.BYTES : at);
    }

    @Override
    public Buffer decompress(Buffer input, long size, Scope scope) {
        Cursor cursor = new Cursor(input, "LZ4");
        Buffer output = cursor.allocate(size, Lz4Block.GREATEST_RATIO, scope);
        long done = 0;
        // Some writers count their padding as part of the buffer.
        while (done < size && cursor.startsFrame(MAGIC)) {
            Frame frame = frame(input, cursor);
            Buffer rest = output.from(done);
            long expanded = expandTogether(frame, rest) ? rest.size() : expand(frame, frame.blocks, rest);
            if (expanded < 0) {
                throw cursor.damaged("a block is malformed or expands past the " + size + " bytes declared");
            }
            if ((frame.flags & CONTENT_CHECKSUM) != 0 && checksum(rest.slice(0, expanded)) != frame.checksum) {
                throw cursor.damaged("its checksum is wrong");
            }
            done += expanded;
        }
        if (done < size) {
            throw cursor.wrongSize(size);
        }
        return output;
    }

    private static Frame frame(Buffer input, Cursor cursor) {
        long start = cursor.position();
        int flags = (int) cursor.unsigned(1);
        int blockCode = (int) cursor.unsigned(1) >> 4;
        if ((flags & 0xC0) != VERSION || (flags & DICTIONARY) != 0 || blockCode < 4 || blockCode > 7) {
            throw cursor.damaged("its header is of an unknown kind");
        }
        cursor.take((flags & CONTENT_SIZE) == 0 ? 0 : Long.BYTES);
        if (headerChecksum(input.slice(start, cursor.position() - start).toBytes()) != (byte) cursor.unsigned(1)) {
            throw cursor.damaged("its header's checksum is wrong");
        }
        List<Block> blocks = new ArrayList<>();
        for (int size = (int) cursor.unsigned(4); size != 0; size = (int) cursor.unsigned(4)) {
            Buffer bytes = cursor.take(size & ~STORED);
            if ((flags & BLOCK_CHECKSUMS) != 0 && checksum(bytes) != cursor.unsigned(4)) {
                throw cursor.damaged("a block's checksum is wrong");
            }
            blocks.add(new Block(bytes, size < 0));
        }
        return new Frame(flags, blockSize(blockCode), blocks, (flags & CONTENT_CHECKSUM) == 0 ? 0 : cursor.unsigned(4));
    }

    /// Tries independent blocks in parallel. Where each lands is a guess, right when all but the last are full.
    private static boolean expandTogether(Frame frame, Buffer output) {
        if ((frame.flags & INDEPENDENT) == 0
                || output.size() <= PIECE
                || frame.blocks.size() != Math.ceilDiv(output.size(), frame.blockSize)) {
            return false;
        }
        AtomicBoolean fits = new AtomicBoolean(true);
        Parallel.forRanges(frame.blocks.size(), Math.max(1, PIECE / frame.blockSize), (from, to) -> {
            long start = from * frame.blockSize;
            Buffer part = output.slice(start, Math.min(output.size(), to * frame.blockSize) - start);
            if (expand(frame, frame.blocks.subList((int) from, (int) to), part) != part.size()) {
                fits.set(false);
            }
        });
        return fits.get();
    }

    /// How many bytes the blocks give, or -1 if one is malformed or does not fit.
    private static long expand(Frame frame, List<Block> blocks, Buffer output) {
        long done = 0;
        for (Block block : blocks) {
            int history = (frame.flags & INDEPENDENT) == 0 ? (int) Math.min(done, Lz4Block.WINDOW) : 0;
            long room = Math.min(frame.blockSize, output.size() - done);
            long size = block.stored
                    ? block.bytes.size()
                    : Lz4Block.decompress(block.bytes, output.slice(done - history, history + room), history);
            if (size < 0 || size > room) {
                return -1;
            }
            if (block.stored) {
                block.bytes.copyTo(0, output, done, size);
            }
            done += size;
        }
        return done;
    }

    private static int blockSize(int code) {
        return 1 << (8 + 2 * code);
    }

    private static long checksum(Buffer bytes) {
        return Integer.toUnsignedLong(XxHash32Hasher.hash(bytes.view()));
    }

    private static byte headerChecksum(byte[] descriptor) {
        return (byte) (XxHash32JavaHasher.hash(descriptor, 0, descriptor.length, 0) >> Byte.SIZE);
    }

    private static byte[] header() {
        byte[] descriptor = {VERSION | INDEPENDENT, BLOCK_CODE << 4};
        return ByteBuffer.allocate(7)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(MAGIC)
                .put(descriptor)
                .put(headerChecksum(descriptor))
                .array();
    }
}
