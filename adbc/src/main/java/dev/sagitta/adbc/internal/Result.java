package dev.sagitta.adbc.internal;

import dev.sagitta.cdata.CArray;
import dev.sagitta.cdata.CSchema;
import dev.sagitta.cdata.CStream;
import dev.sagitta.cdata.CStruct;
import dev.sagitta.core.InvalidDataException;
import dev.sagitta.core.SagittaException;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.RecordBatch;
import dev.sagitta.type.Schema;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// The rows of a statement. The stream stays where its producer put it, as a driver is asked for errors by its address.
final class Result extends BatchStream {
    private static final int GET_SCHEMA = 0;
    private static final int GET_NEXT = 1;
    private static final int GET_LAST_ERROR = 2;

    private final Session session;
    private final Engine engine;
    private final CStream stream;
    private final Resources resources;
    private @Nullable RecordBatch first;
    private boolean started;
    private volatile @Nullable Supplier<SagittaException> ending;

    private Result(Session session, Engine engine, CStream stream, Resources resources, Schema schema) {
        super(schema);
        this.session = session;
        this.engine = engine;
        this.stream = stream;
        this.resources = resources;
    }

    /// Fetches the first batch at once, so that a statement takes effect, or fails, even if nobody reads it.
    static Result start(Session session, Engine engine, CStream stream, Resources resources) {
        if (stream.isReleased()) {
            throw new InvalidDataException("the driver reported success, but gave no result");
        }
        try (CSchema schema = CSchema.allocate()) {
            call(engine, stream, GET_SCHEMA, schema);
            Result result = new Result(session, engine, stream, resources, schema.takeSchema());
            result.first = result.fetch();
            return result;
        }
    }

    boolean isOpen() {
        return ending == null;
    }

    /// Releases what is native. Reads then fail for this reason.
    void end(Supplier<SagittaException> reason) {
        if (isOpen()) {
            ending = reason;
            if (first != null) {
                first.close();
            }
            resources.close();
        }
    }

    @Override
    protected @Nullable RecordBatch read() {
        // Also before the wait, as the statement that ended this result may be the one that reads it.
        requireOpen();
        return session.<@Nullable RecordBatch>alone(() -> {
            requireOpen();
            RecordBatch batch = started ? fetch() : first;
            started = true;
            first = null;
            return batch;
        });
    }

    @Override
    protected void release() {
        if (isOpen()) {
            session.abandon(this);
        }
    }

    private void requireOpen() {
        Supplier<SagittaException> reason = ending;
        if (reason != null) {
            throw reason.get();
        }
    }

    private @Nullable RecordBatch fetch() {
        try (CArray array = CArray.allocate()) {
            call(engine, stream, GET_NEXT, array);
            return array.isReleased() ? null : array.takeBatch(schema());
        }
    }

    private static void call(Engine engine, CStream stream, int function, CStruct out) {
        long self = stream.address();
        int code = (int) Foreign.call(Foreign.word(self, function), self, out.address());
        if (code != 0) {
            String message = Foreign.string(Foreign.call(Foreign.word(self, GET_LAST_ERROR), self));
            throw engine.failure(self, message.isBlank() ? "the result failed with the code " + code : message);
        }
    }
}
