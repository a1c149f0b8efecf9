package dev.sagitta.core.internal.data;

import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.memory.Content;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/// Arrays of one type that are read as one. Like [ArrayData], it owns nothing.
public final class Chunks implements Content {
    private final DataType type;
    private final List<ArrayData> arrays;
    private final long[] starts;

    public Chunks(DataType type, List<ArrayData> arrays) {
        this.type = type;
        this.arrays = List.copyOf(arrays);
        this.starts = new long[arrays.size() + 1];
        for (int i = 0; i < arrays.size(); i++) {
            starts[i + 1] = starts[i] + arrays.get(i).length();
            if (starts[i + 1] < 0) {
                throw new ValueException("the chunks have more than " + Long.MAX_VALUE + " rows together");
            }
        }
    }

    public static Chunks of(ArrayData array) {
        return new Chunks(array.type(), List.of(array));
    }

    /// Cuts columns of one length wherever any of them has a boundary. Each result is one slice of every column.
    public static List<List<ArrayData>> align(List<Chunks> columns) {
        List<List<ArrayData>> aligned = new ArrayList<>();
        long length = columns.isEmpty() ? 0 : columns.getFirst().length();
        for (long row = 0, end; row < length; row = end) {
            end = length;
            for (Chunks column : columns) {
                end = Math.min(end, column.start(column.chunkOf(row) + 1));
            }
            List<ArrayData> slices = new ArrayList<>(columns.size());
            for (Chunks column : columns) {
                int chunk = column.chunkOf(row);
                slices.add(column.get(chunk).slice(row - column.start(chunk), end - row));
            }
            aligned.add(slices);
        }
        return aligned;
    }

    public DataType type() {
        return type;
    }

    public List<ArrayData> arrays() {
        return arrays;
    }

    public int count() {
        return arrays.size();
    }

    public ArrayData get(int chunk) {
        return arrays.get(chunk);
    }

    public long length() {
        return starts[arrays.size()];
    }

    /// The row at which a chunk starts; for the number of chunks, the length.
    public long start(int chunk) {
        return starts[chunk];
    }

    /// The chunk that holds `row`, which is never an empty one.
    public int chunkOf(long row) {
        int low = 0;
        for (int size = arrays.size(); size > 1; size -= size / 2) {
            low += starts[low + size / 2] <= row ? size / 2 : 0;
        }
        return low;
    }

    public Chunks slice(long from, long count) {
        List<ArrayData> slices = new ArrayList<>();
        for (long row = from, end = from + count;
                row < end;
                row += slices.getLast().length()) {
            int chunk = chunkOf(row);
            slices.add(get(chunk).slice(row - starts[chunk], Math.min(end, starts[chunk + 1]) - row));
        }
        return new Chunks(type, slices);
    }

    public Chunks map(DataType resultType, UnaryOperator<ArrayData> each) {
        List<ArrayData> results = new ArrayList<>(arrays.size());
        for (ArrayData array : arrays) {
            results.add(each.apply(array));
        }
        return new Chunks(resultType, results);
    }

    /// One child of chunks of structs.
    public Chunks field(int index) {
        return map(type.children().get(index).type(), struct -> struct.field(index));
    }

    /// All the rows in one array, copied unless they already are in one.
    public ArrayData combine(Scope scope) {
        return arrays.size() == 1 ? arrays.getFirst() : Gather.concatenate(type, arrays, scope);
    }

    @Override
    public void heldBy(Scope scope) {
        for (ArrayData array : arrays) {
            scope.hold(array);
        }
    }
}
