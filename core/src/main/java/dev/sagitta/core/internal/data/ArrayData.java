package dev.sagitta.core.internal.data;

import static java.util.Objects.requireNonNull;

import dev.sagitta.core.Validation;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Content;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DictionaryType;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// The buffers and children of one array. It is immutable, owns nothing, and is valid while a [Scope] holds it.
///
/// As in the C data interface, `offset` counts rows in every buffer, and applies to the children of structs, sparse
/// unions and fixed-size lists. Methods take rows counted from the start of this array.
public final class ArrayData implements Content {
    public static final long UNKNOWN_NULL_COUNT = -1;

    private final DataType type;
    private final Layout layout;
    private final long length;
    private final long offset;
    private final @Nullable Buffer validity;
    private final List<Buffer> buffers;
    private final List<ArrayData> children;
    private final @Nullable ArrayData dictionary;
    // Caches: racing threads store the same values.
    private long nullCount;
    private @Nullable Validation passed;

    /// Every part as it is given, unchecked. `buffers` leaves out the validity bitmap.
    public ArrayData(
            DataType type,
            long length,
            long offset,
            long nullCount,
            @Nullable Buffer validity,
            List<Buffer> buffers,
            List<ArrayData> children,
            @Nullable ArrayData dictionary) {
        this(type, Layout.of(type), length, offset, nullCount, validity, buffers, children, dictionary);
    }

    private ArrayData(
            DataType type,
            Layout layout,
            long length,
            long offset,
            long nullCount,
            @Nullable Buffer validity,
            List<Buffer> buffers,
            List<ArrayData> children,
            @Nullable ArrayData dictionary) {
        this.type = type;
        this.layout = layout;
        this.length = length;
        this.offset = offset;
        this.nullCount = validity == null && nullCount == UNKNOWN_NULL_COUNT ? 0 : nullCount;
        this.validity = nullCount == 0 ? null : validity;
        this.buffers = List.copyOf(buffers);
        this.children = List.copyOf(children);
        this.dictionary = dictionary;
    }

    /// An array without children, from row 0 of its buffers.
    public static ArrayData of(DataType type, long length, @Nullable Buffer validity, Buffer... buffers) {
        return of(type, length, validity, List.of(buffers), List.of());
    }

    public static ArrayData of(
            DataType type, long length, @Nullable Buffer validity, List<Buffer> buffers, List<ArrayData> children) {
        return new ArrayData(type, length, 0, UNKNOWN_NULL_COUNT, validity, buffers, children, null);
    }

    /// An array of no rows, which needs no memory.
    public static ArrayData empty(DataType type) {
        List<Buffer> buffers = Collections.nCopies(Layout.of(type).slots().size(), Buffer.EMPTY);
        List<ArrayData> children =
                type.children().stream().map(field -> empty(field.type())).toList();
        ArrayData dictionary = type.storage() instanceof DictionaryType encoded ? empty(encoded.values()) : null;
        return new ArrayData(type, 0, 0, 0, null, buffers, children, dictionary);
    }

    public DataType type() {
        return type;
    }

    public Layout layout() {
        return layout;
    }

    public long length() {
        return length;
    }

    public long offset() {
        return offset;
    }

    public @Nullable Buffer validity() {
        return validity;
    }

    public List<Buffer> buffers() {
        return buffers;
    }

    public Buffer buffer(int index) {
        return buffers.get(index);
    }

    public List<ArrayData> children() {
        return children;
    }

    /// A child as it is stored, without this array's offset applied.
    public ArrayData child(int index) {
        return children.get(index);
    }

    public boolean hasDictionary() {
        return dictionary != null;
    }

    public ArrayData dictionary() {
        return requireNonNull(dictionary);
    }

    /// The clear bits of the validity bitmap. [Nulls] also knows the nulls of types that have none.
    public long nullCount() {
        if (nullCount == UNKNOWN_NULL_COUNT) {
            nullCount = length - valid().count(0, length);
        }
        return nullCount;
    }

    /// The null count as it was given or last counted, which may be [#UNKNOWN_NULL_COUNT].
    public long statedNullCount() {
        return nullCount;
    }

    /// The validity bitmap, from this array's first row.
    public Bitmap valid() {
        return validity == null ? Bitmap.ALL_SET : new Bitmap(validity, offset);
    }

    public boolean isValid(long row) {
        return validity == null || Bitmap.get(validity, offset + row);
    }

    /// The values of a boolean array, from its first row.
    public Bitmap bits() {
        return new Bitmap(buffer(0), offset);
    }

    /// The part of a buffer that holds this array's rows. Not for bitmaps or data buffers.
    public Buffer rows(int slot) {
        Layout.Slot shape = layout.slots().get(slot);
        return length == 0 ? Buffer.EMPTY : buffer(slot).slice(offset * shape.width(), shape.bytesFor(length));
    }

    /// Where a row's bytes or elements start. With plain offsets, `row` may also be the length.
    public long start(long row) {
        return layout.kind() == Layout.Kind.FIXED_LIST ? (offset + row) * layout.width() : offsetIn(buffer(0), row);
    }

    /// How many bytes or elements a row has.
    public long size(long row) {
        return layout.kind() == Layout.Kind.LIST_VIEW ? offsetIn(buffer(1), row) : start(row + 1) - start(row);
    }

    /// The bytes of a valid row of any layout without children or bits.
    public Buffer bytes(long row) {
        return switch (layout.kind()) {
            case BINARY -> {
                long start = offsetIn(buffer(0), row);
                yield buffer(1).slice(start, offsetIn(buffer(0), row + 1) - start);
            }
            case VIEW -> Views.bytes(buffers, offset + row);
            default -> buffer(0).slice((offset + row) * layout.width(), layout.width());
        };
    }

    /// The dictionary entry that a valid row points at.
    public long index(long row) {
        return buffer(0).getUnsigned(offset + row, layout.width());
    }

    /// A child of a struct or sparse union, cut to this array's rows.
    public ArrayData field(int index) {
        return child(index).slice(offset, length);
    }

    public ArrayData slice(long from, long count) {
        if (from == 0 && count == length) {
            return this;
        }
        Objects.checkFromIndexSize(from, count, length);
        return new ArrayData(
                type, layout, count, offset + from, UNKNOWN_NULL_COUNT, validity, buffers, children, dictionary);
    }

    /// The same buffers as another type with the same layout. The dictionary stays if that type has one.
    public ArrayData withType(DataType other) {
        return withDictionary(other, other.storage() instanceof DictionaryType ? dictionary : null);
    }

    public ArrayData withDictionary(DataType other, @Nullable ArrayData entries) {
        return new ArrayData(other, length, offset, nullCount, validity, buffers, children, entries);
    }

    /// The same with whatever lies under its nulls as values.
    public ArrayData withoutValidity() {
        return validity == null
                ? this
                : new ArrayData(type, layout, length, offset, 0, null, buffers, children, dictionary);
    }

    /// Whether this array has been through a validation at least as thorough as `level`.
    public boolean hasPassed(Validation level) {
        Validation highest = passed;
        return highest != null && highest.compareTo(level) >= 0;
    }

    public void markPassed(Validation level) {
        if (!hasPassed(level)) {
            passed = level;
        }
    }

    @Override
    public void heldBy(Scope scope) {
        if (validity != null) {
            scope.hold(validity);
        }
        for (Buffer buffer : buffers) {
            scope.hold(buffer);
        }
        for (ArrayData child : children) {
            scope.hold(child);
        }
        if (dictionary != null) {
            scope.hold(dictionary);
        }
    }

    private long offsetIn(Buffer offsets, long row) {
        return layout.width() == Integer.BYTES ? offsets.getInt(offset + row) : offsets.getLong(offset + row);
    }
}
