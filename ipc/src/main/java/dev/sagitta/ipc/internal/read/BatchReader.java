package dev.sagitta.ipc.internal.read;

import dev.sagitta.core.SagittaException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Handles;
import dev.sagitta.core.internal.io.Origin;
import dev.sagitta.core.internal.memory.Content;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.RecordBatch;
import dev.sagitta.type.Metadata;
import java.lang.ref.Reference;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// A stream of the batches that a subclass finds. An oversized one comes in ranges of rows.
abstract class BatchReader extends BatchStream {
    private final Decoder decoder;
    private final Metadata metadata;
    private final Origin origin;
    private final Scope input = Scope.lasting();
    private long number = -1;
    private @Nullable Frame frame;
    private Decoder.@Nullable Pieces pieces;

    BatchReader(Decoder decoder, Metadata metadata, Origin origin, Content opened) {
        super(decoder.schema());
        this.decoder = decoder;
        this.metadata = metadata;
        this.origin = origin;
        input.hold(opened);
    }

    /// The batch of this number, which is the next, or null at the end.
    abstract @Nullable Frame find(long number, Scope scope);

    /// The dictionaries for the batch just found.
    abstract Map<Long, ArrayData> dictionaries(long number);

    @Override
    public final Metadata metadata() {
        return metadata;
    }

    @Override
    protected final @Nullable RecordBatch read() {
        try (Scope scope = Scope.open()) {
            if (frame != null && pieces != null && pieces.hasNext()) {
                return decode(frame, Map.of(), scope);
            }
            pieces = null;
            frame = find(++number, scope);
            return frame == null ? null : decode(frame, dictionaries(number), scope);
        } catch (SagittaException e) {
            throw origin.blame(e);
        } finally {
            Reference.reachabilityFence(this);
        }
    }

    @Override
    protected void release() {
        input.close();
    }

    private RecordBatch decode(Frame batch, Map<Long, ArrayData> dictionaries, Scope scope) {
        long firstRow = pieces == null ? 0 : pieces.position();
        try {
            if (pieces == null) {
                pieces = decoder.pieces(batch, dictionaries);
            }
            ArrayData rows = pieces == null
                    ? decoder.batch(batch, dictionaries, scope)
                    : pieces.claim(true).read().apply(scope);
            return Handles.batch(schema(), batch.message().metadata(), rows);
        } catch (SagittaException e) {
            throw e.at(place(number, firstRow));
        }
    }

    static String place(long number, long firstRow) {
        return "batch " + number + (firstRow == 0 ? "" : " counting from its row " + firstRow);
    }
}
