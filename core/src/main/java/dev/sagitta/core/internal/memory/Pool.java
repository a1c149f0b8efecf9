package dev.sagitta.core.internal.memory;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.LinkedHashSet;

/// Cuts blocks into pieces of a few sizes, so that a buffer is nearly always memory that was touched before.
///
/// There are four sizes to each doubling. Small pieces share a small block, middling ones share huge pages, and a
/// large one has a block to itself. A block whose pieces are all back goes to [IdleBlocks], for any size to reuse.
final class Pool {
    static final int ALIGNMENT = 64;

    private static final long SMALL_BLOCK = 256 << 10;
    private static final int LEAST_PIECES_IN_A_SHARED_BLOCK = 4;
    private static final Pool[] BY_SIZE = new Pool[4 * Long.SIZE];

    static {
        Arrays.setAll(BY_SIZE, _ -> new Pool());
    }

    private final LinkedHashSet<Slab> withRoom = new LinkedHashSet<>();

    private Pool() {}

    /// A piece of at least `bytes`, which is a multiple of the alignment.
    static Piece take(long bytes) {
        int doubling = Long.SIZE - 1 - Long.numberOfLeadingZeros(bytes - 1);
        long step = 1L << (doubling - 2);
        long steps = Math.ceilDiv(bytes, step);
        return BY_SIZE[4 * doubling + (int) steps - 5].takeOfSize(steps * step);
    }

    private synchronized Piece takeOfSize(long size) {
        if (withRoom.isEmpty()) {
            withRoom.add(new Slab(IdleBlocks.take(blockSize(size)), size));
        }
        Slab slab = withRoom.getLast();
        Piece piece = slab.take();
        if (slab.isFull()) {
            withRoom.remove(slab);
        }
        return piece;
    }

    private synchronized void giveBack(Piece piece) {
        Slab slab = piece.slab;
        slab.returned.push(piece);
        if (--slab.taken == 0) {
            withRoom.remove(slab);
            IdleBlocks.keep(slab.block);
        } else {
            withRoom.add(slab);
        }
    }

    private static long blockSize(long pieceSize) {
        long shared = pieceSize * LEAST_PIECES_IN_A_SHARED_BLOCK;
        if (shared <= SMALL_BLOCK) {
            return SMALL_BLOCK;
        }
        long least = pieceSize <= 2 * Block.HUGE_PAGE ? shared : pieceSize;
        return Math.ceilDiv(least, Block.HUGE_PAGE) * Block.HUGE_PAGE;
    }

    record Piece(Slab slab, long address) {
        void giveBack() {
            slab.pool().giveBack(this);
        }
    }

    /// A block while it is cut into pieces of one size.
    private final class Slab {
        private final Block block;
        private final long pieceSize;
        private final Deque<Piece> returned = new ArrayDeque<>(2);
        private long cutBytes;
        private int taken;

        Slab(Block block, long pieceSize) {
            this.block = block;
            this.pieceSize = pieceSize;
        }

        Pool pool() {
            return Pool.this;
        }

        Piece take() {
            taken++;
            if (!returned.isEmpty()) {
                return returned.pop();
            }
            cutBytes += pieceSize;
            return new Piece(this, block.address() + cutBytes - pieceSize);
        }

        boolean isFull() {
            return returned.isEmpty() && cutBytes + pieceSize > block.size();
        }
    }
}
