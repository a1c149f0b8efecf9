package dev.sagitta.core.internal.data;

import dev.sagitta.core.ValueException;
import dev.sagitta.type.BinaryKind;
import dev.sagitta.type.BinaryType;
import dev.sagitta.type.BooleanType;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DateType;
import dev.sagitta.type.DecimalType;
import dev.sagitta.type.DictionaryType;
import dev.sagitta.type.DurationType;
import dev.sagitta.type.ExtensionType;
import dev.sagitta.type.FixedSizeBinaryType;
import dev.sagitta.type.FixedSizeListType;
import dev.sagitta.type.FloatType;
import dev.sagitta.type.IntType;
import dev.sagitta.type.IntervalType;
import dev.sagitta.type.ListType;
import dev.sagitta.type.MapType;
import dev.sagitta.type.NullType;
import dev.sagitta.type.RunEndType;
import dev.sagitta.type.StringType;
import dev.sagitta.type.StructType;
import dev.sagitta.type.TimeType;
import dev.sagitta.type.TimestampType;
import dev.sagitta.type.UnionType;
import java.util.List;

/// The one table of how each type is stored. Code that moves or checks data switches over this, not over types.
///
/// @param width the bytes of a value for `FIXED`, of an offset where there are offsets, or the size of a `FIXED_LIST`
/// @param slots the buffers that follow the validity bitmap; a `VIEW` has any number of data buffers after these
public record Layout(Kind kind, int width, List<Slot> slots) {
    public enum Kind {
        NULL,
        BITS,
        /// Also a dictionary's indices.
        FIXED,
        BINARY,
        VIEW,
        /// Also a map.
        LIST,
        LIST_VIEW,
        FIXED_LIST,
        STRUCT,
        SPARSE_UNION,
        DENSE_UNION,
        RUN_END
    }

    public enum Role {
        BITS,
        VALUES,
        /// One more than there are rows, never decreasing.
        OFFSETS,
        /// Offsets with one for each row, in any order.
        STARTS,
        SIZES,
        TYPE_IDS,
        VIEWS,
        /// Bytes that offsets or views point into.
        DATA
    }

    /// One buffer.
    ///
    /// @param width the bytes of each element
    /// @param numbers the widths of the numbers that make up an element, which byte order applies to one by one
    public record Slot(Role role, int width, List<Integer> numbers) {
        private static Slot of(Role role, int width) {
            return new Slot(role, width, List.of(width));
        }

        /// The least bytes that `rows` rows need, or `Long.MAX_VALUE` if that overflows.
        public long bytesFor(long rows) {
            if (role == Role.BITS) {
                return Math.ceilDiv(rows, Byte.SIZE);
            }
            if (rows == 0 || width == 0 || role == Role.DATA) {
                return 0;
            }
            return rows >= Long.MAX_VALUE / width ? Long.MAX_VALUE : (role == Role.OFFSETS ? rows + 1 : rows) * width;
        }
    }

    private static final Slot TYPE_IDS = Slot.of(Role.TYPE_IDS, 1);

    public static Layout of(DataType type) {
        return switch (type) {
            case NullType _ -> of(Kind.NULL, 0);
            case BooleanType _ -> of(Kind.BITS, 0, new Slot(Role.BITS, 0, List.of()));
            case IntType integer -> number(integer.bits());
            case FloatType real -> number(real.bits());
            case DecimalType decimal -> number(decimal.bits());
            case DateType date -> number(date.bits());
            case TimeType time -> number(time.bits());
            case TimestampType _, DurationType _ -> number(Long.SIZE);
            case IntervalType interval -> interval(interval);
            case BinaryType(BinaryKind kind) -> binary(kind);
            case StringType(BinaryKind kind) -> binary(kind);
            case FixedSizeBinaryType(int size) -> fixed(size, List.of());
            case ListType list -> list(list.kind());
            case MapType _ -> list(ListType.Kind.LIST);
            case FixedSizeListType list -> of(Kind.FIXED_LIST, list.size());
            case StructType _ -> of(Kind.STRUCT, 0);
            case UnionType union ->
                union.mode() == UnionType.Mode.SPARSE
                        ? of(Kind.SPARSE_UNION, 0, TYPE_IDS)
                        : of(Kind.DENSE_UNION, 4, TYPE_IDS, Slot.of(Role.STARTS, 4));
            case DictionaryType dictionary -> of(dictionary.indices());
            case RunEndType _ -> of(Kind.RUN_END, 0);
            case ExtensionType extension -> of(extension.storage());
        };
    }

    /// Whether a validity bitmap comes before the slots.
    public boolean hasValidity() {
        return kind != Kind.NULL && kind != Kind.RUN_END && !isUnion();
    }

    public boolean isUnion() {
        return kind == Kind.SPARSE_UNION || kind == Kind.DENSE_UNION;
    }

    /// The greatest offset that this layout can store.
    public long maxOffset() {
        return width == Integer.BYTES ? Integer.MAX_VALUE : Long.MAX_VALUE;
    }

    /// Refuses an offset that this layout cannot store.
    public long checkOffset(long offset) {
        if (offset > maxOffset()) {
            throw new ValueException("one array with 32-bit offsets holds at most " + maxOffset()
                    + " bytes or elements; keep the data in chunks, or use a large or view type");
        }
        return offset;
    }

    private static Layout of(Kind kind, int width, Slot... slots) {
        return new Layout(kind, width, List.of(slots));
    }

    private static Layout number(int bits) {
        return fixed(bits / Byte.SIZE, List.of(bits / Byte.SIZE));
    }

    private static Layout fixed(int width, List<Integer> numbers) {
        return of(Kind.FIXED, width, new Slot(Role.VALUES, width, numbers));
    }

    private static Layout interval(IntervalType type) {
        return switch (type.unit()) {
            case YEAR_MONTH -> fixed(4, List.of(4));
            case DAY_TIME -> fixed(8, List.of(4, 4));
            case MONTH_DAY_NANO -> fixed(16, List.of(4, 4, 8));
        };
    }

    private static Layout binary(BinaryKind kind) {
        if (kind == BinaryKind.VIEW) {
            // Which parts of a view are numbers depends on its length.
            return of(Kind.VIEW, Views.WIDTH, new Slot(Role.VIEWS, Views.WIDTH, List.of()));
        }
        int width = kind == BinaryKind.LARGE ? 8 : 4;
        return of(Kind.BINARY, width, Slot.of(Role.OFFSETS, width), Slot.of(Role.DATA, 1));
    }

    private static Layout list(ListType.Kind kind) {
        int width = kind == ListType.Kind.LIST || kind == ListType.Kind.LIST_VIEW ? 4 : 8;
        return kind == ListType.Kind.LIST || kind == ListType.Kind.LARGE_LIST
                ? of(Kind.LIST, width, Slot.of(Role.OFFSETS, width))
                : of(Kind.LIST_VIEW, width, Slot.of(Role.STARTS, width), Slot.of(Role.SIZES, width));
    }
}
