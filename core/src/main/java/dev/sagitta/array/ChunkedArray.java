package dev.sagitta.array;

import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.TypeException;
import dev.sagitta.core.Validation;
import dev.sagitta.core.internal.check.Validator;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bounds;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.data.Equality;
import dev.sagitta.core.internal.data.Handles;
import dev.sagitta.core.internal.data.Nulls;
import dev.sagitta.core.internal.memory.Handle;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.core.internal.memory.Tenure;
import dev.sagitta.core.internal.text.Previews;
import dev.sagitta.core.internal.values.JavaValues;
import dev.sagitta.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// A column in several pieces, as a table holds it. How it is cut plays no part in equality.
///
/// ```java
/// for (Float64Array fares : table.column("fare").chunks(Float64Array.class)) { ... }
/// ```
public final class ChunkedArray extends Handle<Chunks> implements Column {
    // Made when first asked for; racing threads make equal ones.
    private final @Nullable Array[] lent;

    private ChunkedArray(Chunks chunks, Tenure tenure) {
        super(chunks, tenure);
        lent = new Array[chunks.count()];
    }

    static ChunkedArray wrap(Chunks chunks, Tenure tenure) {
        return new ChunkedArray(chunks, tenure);
    }

    public static ChunkedArray of(Array... chunks) {
        return of(List.of(chunks));
    }

    /// At least one chunk, all of one type. Nothing is copied.
    public static ChunkedArray of(List<? extends Array> chunks) {
        if (chunks.isEmpty()) {
            throw new ArgumentException("without any arrays, the type must be given");
        }
        return of(chunks.getFirst().type(), chunks);
    }

    public static ChunkedArray of(DataType type, List<? extends Array> chunks) {
        try (Scope scope = Scope.open()) {
            List<ArrayData> arrays = new ArrayList<>(chunks.size());
            for (Array chunk : chunks) {
                if (!chunk.type().matches(type)) {
                    throw new TypeException("array " + arrays.size() + " is " + chunk.type() + ", not " + type);
                }
                arrays.add(scope.pin(chunk));
            }
            return Handles.chunked(new Chunks(type, arrays));
        }
    }

    @Override
    public DataType type() {
        return content().type();
    }

    @Override
    public long length() {
        return content().length();
    }

    @Override
    public long nullCount() {
        return pinned(chunks -> chunks.arrays().stream().mapToLong(Nulls::count).sum());
    }

    public int chunkCount() {
        return lent.length;
    }

    /// One chunk, lent.
    public Array chunk(int index) {
        checkOpen();
        ArrayData data = Bounds.checkIndex(content().arrays(), index, "chunk");
        Array chunk = lent[index];
        if (chunk == null) {
            chunk = Array.wrap(data, loan());
            lent[index] = chunk;
        }
        return chunk;
    }

    /// The chunks, lent.
    public List<Array> chunks() {
        return chunks(Array.class);
    }

    /// The chunks as the subclass that the type calls for, lent.
    public <A extends Array> List<A> chunks(Class<A> subclass) {
        checkOpen();
        return IntStream.range(0, lent.length)
                .mapToObj(i -> chunk(i).as(subclass))
                .toList();
    }

    /// All the rows in one array, copied unless there is just one chunk.
    public Array combine() {
        try (Scope scope = Scope.open()) {
            return Array.own(scope.pin(this).combine(scope));
        }
    }

    @Override
    public boolean isNull(long row) {
        int chunk = chunkOf(row);
        return chunk(chunk).isNull(row - content().start(chunk));
    }

    @Override
    public @Nullable Object getObject(long row) {
        int chunk = chunkOf(row);
        return chunk(chunk).getObject(row - content().start(chunk));
    }

    @Override
    public List<@Nullable Object> toList() {
        checkOpen();
        return JavaValues.list(length(), this::getObject);
    }

    @Override
    public ChunkedArray slice(long from, long count) {
        return pinned(chunks -> Handles.chunked(chunks.slice(from, Bounds.sliceLength(from, count, length()))));
    }

    @Override
    public ChunkedArray slice(long from) {
        return slice(from, Long.MAX_VALUE);
    }

    @Override
    public ChunkedArray retain() {
        return pinned(Handles::chunked);
    }

    @Override
    public void validate(Validation level) {
        try (Scope scope = Scope.open()) {
            Validator.each(scope.pin(this), "chunk", chunk -> Validator.array(chunk, level));
        }
    }

    @Override
    public void close() {
        release();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        try (Scope scope = Scope.open()) {
            return other instanceof ChunkedArray chunked && Equality.same(scope.pin(this), scope.pin(chunked));
        }
    }

    @Override
    public int hashCode() {
        return Long.hashCode(length());
    }

    @Override
    public String toString() {
        return Previews.of(this);
    }

    private int chunkOf(long row) {
        Bounds.checkRow(row, length());
        return content().chunkOf(row);
    }
}
