package dev.sagitta.cdata.internal;

import dev.sagitta.core.InvalidDataException;
import dev.sagitta.core.Validation;
import dev.sagitta.core.internal.check.Validator;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DictionaryType;
import dev.sagitta.type.Field;
import dev.sagitta.type.Schema;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Turns an `ArrowArray` into an array over the producer's own buffers.
///
/// The interface gives no sizes, so each buffer is taken to be as long as the rows need. All later reads are checked
/// against that.
public final class ArrayImport {
    // No machine has more, and a greater size would overflow.
    private static final long MOST_BYTES = 1L << 56;

    private final Buffer root;

    private ArrayImport(Buffer root) {
        this.root = root;
    }

    /// Takes the struct over. It is released when nothing holds the result any more, or with `scope` after a failure.
    public static ArrayData array(Buffer struct, DataType type, Scope scope) {
        ArrayData data = take(struct, type, scope);
        Validator.array(data, Validation.CHEAP);
        return data;
    }

    /// As [#array], for a struct of columns.
    public static ArrayData batch(Buffer struct, Schema schema, Scope scope) {
        ArrayData rows = take(struct, schema.toStruct(), scope);
        Validator.batch(rows, Validation.CHEAP);
        if (rows.nullCount() > 0) {
            throw new InvalidDataException("the struct has null rows, which a batch cannot; take it as an array");
        }
        return rows.withoutValidity();
    }

    private static ArrayData take(Buffer struct, DataType type, Scope scope) {
        Buffer moved = Struct.ARRAY.moveOut(struct.slice(0, Struct.ARRAY.bytes()), scope);
        return new ArrayImport(moved).read(moved, type);
    }

    private ArrayData read(Buffer struct, DataType type) {
        Layout layout = Layout.of(type);
        long length = Struct.ARRAY.requireLive(struct).getLong(ArrayExport.LENGTH);
        long offset = struct.getLong(ArrayExport.OFFSET);
        if ((length | offset | (length + offset)) < 0) {
            throw new InvalidDataException("a length of " + length + " at offset " + offset + " is impossible");
        }
        long[] addresses =
                Pointers.read(struct.getLong(ArrayExport.BUFFERS), struct.getLong(ArrayExport.BUFFER_COUNT), "buffers");
        // An empty array needs no buffers, whatever its offset.
        long rows = length == 0 ? 0 : offset + length;
        List<Buffer> buffers = buffers(type, layout, addresses, rows);
        boolean hasBits = layout.hasValidity() && addresses[0] != 0 && length > 0;
        return new ArrayData(
                type,
                length,
                length == 0 ? 0 : offset,
                layout.hasValidity() ? struct.getLong(ArrayExport.NULL_COUNT) : 0,
                hasBits ? buffer(addresses[0], Math.ceilDiv(rows, Byte.SIZE)) : null,
                buffers,
                children(struct, type),
                dictionary(struct.getLong(ArrayExport.DICTIONARY), type));
    }

    private List<Buffer> buffers(DataType type, Layout layout, long[] addresses, long rows) {
        int first = layout.hasValidity() ? 1 : 0;
        int expected = first + layout.slots().size();
        boolean views = layout.kind() == Layout.Kind.VIEW;
        // Some producers give nulls one buffer.
        boolean spare = layout.kind() == Layout.Kind.NULL && addresses.length == 1;
        if (views ? addresses.length <= expected : addresses.length != expected && !spare) {
            throw new InvalidDataException(
                    type + " has " + (views ? "over " : "") + expected + " buffers, not " + addresses.length);
        }
        List<Buffer> buffers = new ArrayList<>();
        for (Layout.Slot slot : layout.slots()) {
            long bytes = slot.role() == Layout.Role.DATA && rows > 0
                    ? buffers.getFirst().getSigned(rows, layout.width())
                    : slot.bytesFor(rows);
            buffers.add(buffer(addresses[first + buffers.size()], bytes));
        }
        if (views) {
            long[] sizes = Pointers.read(addresses[addresses.length - 1], addresses.length - expected - 1L, "sizes");
            for (int i = 0; i < sizes.length; i++) {
                buffers.add(buffer(addresses[expected + i], sizes[i]));
            }
        }
        return buffers;
    }

    private Buffer buffer(long address, long size) {
        if (size < 0 || size > MOST_BYTES || (address == 0 && size > 0)) {
            throw new InvalidDataException(
                    "a buffer of " + size + " bytes is " + (address == 0 ? "a null pointer" : "impossible"));
        }
        return size == 0 ? Buffer.EMPTY : new Buffer(address, size, root.owner());
    }

    private List<ArrayData> children(Buffer struct, DataType type) {
        List<Field> fields = type.children();
        long[] addresses = Pointers.read(
                struct.getLong(ArrayExport.CHILDREN), struct.getLong(ArrayExport.CHILD_COUNT), "children");
        if (addresses.length != fields.size()) {
            throw new InvalidDataException(type + " has " + fields.size() + " children, not " + addresses.length);
        }
        List<ArrayData> children = new ArrayList<>();
        for (Field field : fields) {
            try {
                children.add(read(Struct.ARRAY.at(addresses[children.size()]), field.type()));
            } catch (InvalidDataException e) {
                throw e.at(Validator.place("field", field));
            }
        }
        return children;
    }

    private @Nullable ArrayData dictionary(long address, DataType type) {
        if (type.storage() instanceof DictionaryType encoded && address != 0) {
            return read(Struct.ARRAY.at(address), encoded.values());
        }
        if (address != 0) {
            throw new InvalidDataException("it has a dictionary, but its type is " + type);
        }
        return null;
    }
}
