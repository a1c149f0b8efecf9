package dev.sagitta.cdata.internal;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.data.Structs;
import dev.sagitta.core.internal.memory.Buffer;
import java.lang.foreign.Arena;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/// Fills an `ArrowArray` with the addresses of an array's own buffers, at a cost that does not grow with its rows.
public final class ArrayExport {
    static final int LENGTH = 0;
    static final int NULL_COUNT = 1;
    static final int OFFSET = 2;
    static final int BUFFER_COUNT = 3;
    static final int CHILD_COUNT = 4;
    static final int BUFFERS = 5;
    static final int CHILDREN = 6;
    static final int DICTIONARY = 7;

    /// Stands for each empty buffer: many consumers refuse a null pointer, and empty offsets must hold one 0.
    private static final long ZEROS = Arena.global().allocate(64, 64).address();

    private ArrayExport() {}

    /// The columns take on the batch's offset, as consumers allow none on a batch.
    public static void batch(ArrayData rows, Buffer struct) {
        List<ArrayData> columns =
                IntStream.range(0, rows.children().size()).mapToObj(rows::field).toList();
        array(Structs.of(rows.type(), rows.length(), columns), struct);
    }

    public static void array(ArrayData data, Buffer struct) {
        Parent.export(Struct.ARRAY, struct, parent -> {
            long[] buffers = buffers(data, parent);
            struct.setLong(LENGTH, data.length());
            struct.setLong(
                    NULL_COUNT,
                    data.layout().kind() == Layout.Kind.NULL
                            ? data.length()
                            : data.length() == 0 ? 0 : data.statedNullCount());
            struct.setLong(OFFSET, data.length() == 0 ? 0 : data.offset());
            struct.setLong(BUFFER_COUNT, buffers.length);
            struct.setLong(BUFFERS, buffers.length == 0 ? ZEROS : parent.words(buffers));
            struct.setLong(CHILD_COUNT, data.children().size());
            struct.setLong(CHILDREN, parent.children(data.children(), ArrayExport::array));
            if (data.hasDictionary()) {
                struct.setLong(DICTIONARY, parent.child(entries -> array(data.dictionary(), entries)));
            }
        });
    }

    private static long[] buffers(ArrayData data, Parent parent) {
        LongStream.Builder addresses = LongStream.builder();
        Buffer validity = data.validity();
        if (data.layout().hasValidity()) {
            addresses.add(
                    validity == null || data.length() == 0
                            ? 0
                            : parent.scope.hold(validity).address());
        }
        List<Buffer> buffers = data.buffers();
        if (data.length() == 0) {
            buffers = Collections.nCopies(data.layout().slots().size(), Buffer.EMPTY);
        }
        buffers.forEach(buffer -> addresses.add(
                buffer.size() == 0 ? ZEROS : parent.scope.hold(buffer).address()));
        if (data.layout().kind() == Layout.Kind.VIEW) {
            long[] sizes = buffers.stream().skip(1).mapToLong(Buffer::size).toArray();
            addresses.add(sizes.length == 0 ? ZEROS : parent.words(sizes));
        }
        return addresses.build().toArray();
    }
}
