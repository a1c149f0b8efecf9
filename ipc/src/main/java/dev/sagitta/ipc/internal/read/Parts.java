package dev.sagitta.ipc.internal.read;

import dev.sagitta.core.SagittaException;
import dev.sagitta.core.internal.data.Handles;
import dev.sagitta.core.internal.io.Origin;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.ipc.internal.format.Footer;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.RecordBatch;
import dev.sagitta.type.Metadata;
import java.lang.ref.Reference;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/// Cuts a file into streams that can be read side by side. It reads only the headers of large batches itself.
final class Parts implements Iterator<BatchStream> {
    private final IndexedReader file;
    private final Decoder decoder;
    private final Origin origin;
    private final List<Footer.Block> blocks;
    private int next;
    // What is left of the batch before the next.
    private Decoder.@Nullable Pieces pieces;

    Parts(IndexedReader file, Decoder decoder, Origin origin) {
        this.file = file;
        this.decoder = decoder;
        this.origin = origin;
        this.blocks = file.footer().batches();
    }

    @Override
    public boolean hasNext() {
        return next < blocks.size() || (pieces != null && pieces.hasNext());
    }

    @Override
    public BatchStream next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        if (pieces != null && pieces.hasNext()) {
            return range(next - 1, pieces.claim(false));
        }
        int first = next++;
        long bytes = size(first);
        pieces = bytes > decoder.pieceBytes() ? pieces(first) : null;
        if (pieces != null) {
            return range(first, pieces.claim(false));
        }
        while (next < blocks.size() && (bytes += size(next)) <= decoder.pieceBytes()) {
            next++;
        }
        return stream(first, next, file::batch);
    }

    private long size(int number) {
        return blocks.get(number).headLength() + blocks.get(number).bodyLength();
    }

    private Decoder.@Nullable Pieces pieces(int number) {
        try {
            return decoder.pieces(file.frame(number), file.dictionaries(number));
        } catch (SagittaException e) {
            throw origin.blame(e);
        }
    }

    private BatchStream range(int number, Decoder.Range range) {
        return stream(number, number + 1, _ -> {
            try (Scope scope = Scope.open()) {
                return Handles.batch(file.schema(), Metadata.EMPTY, range.read().apply(scope));
            } catch (SagittaException e) {
                throw origin.blame(e.at(BatchReader.place(number, range.firstRow())));
            }
        });
    }

    private BatchStream stream(int from, int to, IntFunction<RecordBatch> batches) {
        Scope open = Scope.lasting();
        open.hold(file);
        return new BatchStream(file.schema()) {
            private int number = from;

            @Override
            protected @Nullable RecordBatch read() {
                try {
                    return number < to ? batches.apply(number++) : null;
                } finally {
                    Reference.reachabilityFence(this);
                }
            }

            @Override
            protected void release() {
                open.close();
            }
        };
    }
}
