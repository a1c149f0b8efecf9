package dev.sagitta.text.internal.read;

import dev.sagitta.core.ExecutionContext;
import dev.sagitta.core.internal.loop.Pipeline;
import dev.sagitta.core.internal.loop.Task;
import dev.sagitta.core.internal.loop.Tasks;
import dev.sagitta.text.internal.input.Block;
import dev.sagitta.text.internal.input.Cursor;
import dev.sagitta.text.internal.input.Fault;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Reads an input from start to end on all threads, and gives its pieces in order.
///
/// Blocks are cut where a row seems to start. Each piece proves where the next one starts, and if the guess was wrong,
/// that block is read again together with what was left of the one before.
final class Pass implements AutoCloseable {
    private static final int FIRST_WINDOW = 16 << 10;
    private static final int WINDOW_GROWTH = 8;

    private final Cursor cursor;
    private final Piece.Recipe recipe;
    private final int blockBytes;
    private final boolean reachesEnd;
    private final Pipeline<Piece> pieces;

    // Where the next block starts, or -1 after the last.
    private long position;
    private long line;
    private long column;
    private long nextLine;
    private long nextColumn;
    // The start of a row that the last block did not end.
    private @Nullable Block rest;

    /// `reachesEnd` is false if the cursor has only the start of the input.
    Pass(Cursor cursor, Piece.Recipe recipe, int blockBytes, boolean reachesEnd) {
        this.cursor = cursor;
        this.recipe = recipe;
        this.blockBytes = blockBytes;
        this.reachesEnd = reachesEnd;
        this.position = recipe.syntax().start();
        this.nextLine = recipe.syntax().firstLine();
        this.nextColumn = recipe.syntax().firstColumn();
        this.pieces = pipeline(cursor, this::cut);
    }

    /// A piece for each of some extents that an earlier pass found, in order.
    static Pipeline<Piece> again(Cursor cursor, List<Extent> extents, Piece.Recipe recipe) {
        return pipeline(cursor, Tasks.numbered(extents.size(), index -> {
            Extent extent = extents.get(index);
            return cursor.take(extent.start, extent.end, extent.last, block -> new Piece(block, recipe));
        }));
    }

    private static Pipeline<Piece> pipeline(Cursor cursor, Tasks<Piece> tasks) {
        Tasks<Piece> paced = new Tasks<>() {
            @Override
            public @Nullable Task<Piece> next() {
                return tasks.next();
            }

            @Override
            public boolean isReady() {
                return cursor.isReady();
            }
        };
        return new Pipeline<>(paced, 2 * ExecutionContext.current().threads(), true, Piece::close);
    }

    /// The next piece, which the caller closes, or null at the end.
    @Nullable
    Piece next() {
        Piece piece = rest == null ? pieces.next() : repaired(rest);
        if (piece == null) {
            return null;
        }
        try {
            line = nextLine;
            column = nextColumn;
            piece.check(line, column);
            nextColumn = piece.characters + (piece.lines == 0 ? column : 0);
            nextLine += piece.lines;
            if (piece.consumed < piece.block.size) {
                rest = Block.joined(List.of(piece.block), piece.consumed);
            }
            return piece;
        } catch (RuntimeException | Error e) {
            piece.close();
            throw e;
        }
    }

    /// The line on which the last piece starts.
    long line() {
        return line;
    }

    /// How many characters come before it there.
    long column() {
        return column;
    }

    @Override
    public void close() {
        try (Block _ = rest) {
            pieces.close();
        }
    }

    /// It at least doubles the text, so that one long row takes linear time.
    private @Nullable Piece repaired(Block start) {
        rest = null;
        List<Block> blocks = new ArrayList<>(List.of(start));
        try {
            if (start.size >= Block.MOST_BYTES) {
                throw start.error(
                        new Fault(0, "a row is longer than 512 MiB, perhaps because a quote is not closed"),
                        nextLine,
                        nextColumn);
            }
            for (long size = start.size;
                    size < Math.min(2L * start.size, Block.MOST_BYTES);
                    size += blocks.getLast().size) {
                Piece wasted = pieces.next();
                if (wasted == null) {
                    break;
                }
                wasted.scope.close();
                blocks.add(wasted.block);
            }
            return blocks.size() == 1 ? null : new Piece(Block.joined(blocks, 0), recipe);
        } finally {
            blocks.forEach(Block::close);
        }
    }

    private @Nullable Task<Piece> cut() {
        long start = position;
        if (start < 0) {
            return null;
        }
        long from = start + blockBytes;
        for (int length = Math.min(FIRST_WINDOW, blockBytes); ; length *= WINDOW_GROWTH) {
            byte[] window = cursor.peek(from, length + 1);
            if (window.length <= length) {
                position = -1;
                return take(start, cursor.end(), reachesEnd);
            }
            int guess = recipe.syntax().guessRowStart(Arrays.copyOf(window, length));
            if (guess >= 0 || length >= blockBytes) {
                int cut = Math.max(guess, 1);
                // Never between the two halves of a line end.
                position = from + cut + (window[cut - 1] == '\r' && window[cut] == '\n' ? 1 : 0);
                return take(start, position, false);
            }
        }
    }

    private Task<Piece> take(long start, long end, boolean last) {
        return cursor.take(start, end, last, block -> new Piece(block, recipe));
    }
}
