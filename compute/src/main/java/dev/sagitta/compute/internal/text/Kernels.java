package dev.sagitta.compute.internal.text;

import dev.sagitta.compute.internal.elementwise.Kernel;
import dev.sagitta.compute.internal.elementwise.Work;
import dev.sagitta.compute.internal.text.scan.Measure;
import dev.sagitta.compute.internal.text.scan.Strings;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.DataType;
import dev.sagitta.type.FixedSizeBinaryType;
import dev.sagitta.type.IntType;
import dev.sagitta.type.Types;

/// Makes kernels of functions that know only one row. Each is prepared once for a piece.
final class Kernels {
    // Views are copied before they are read, and may share their bytes: this bounds the copy.
    private static final long PACKED_BYTES = 4 << 20;

    private Kernels() {}

    /// Makes what runs on the rows of one piece, and on one thread.
    @FunctionalInterface
    interface PerPiece<T> {
        T prepare(Strings text, Scope scratch);
    }

    static Kernel test(PerPiece<Measure> test) {
        return filling(Types.bool(), 1, (text, out, scratch) -> {
            Measure prepared = test.prepare(text, scratch);
            Rows.of(prepared).test(text, prepared, out);
        });
    }

    /// Its integers are as wide as the offsets of `type`.
    static Kernel measure(DataType type, PerPiece<Measure> measure) {
        IntType result = integers(type);
        return filling(result, result.bits(), (text, out, scratch) -> {
            Measure prepared = measure.prepare(text, scratch);
            Rows.of(prepared).measure(text, prepared, out, result.bits() / Byte.SIZE);
        });
    }

    static Kernel edit(DataType result, PerPiece<Edit> edit) {
        return writing(result, (work, text, out, scratch) -> edit(work, text, edit.prepare(text, scratch), out));
    }

    static void edit(Work work, Strings text, Edit edit, StringsWriter out) {
        // A null of fixed size takes as many bytes as any value.
        Bitmap valid = out.type() instanceof FixedSizeBinaryType ? Bitmap.ALL_SET : work.valid();
        Rows.of(edit).edit(text, valid, edit, out);
    }

    @FunctionalInterface
    interface Writing {
        void write(Work work, Strings first, StringsWriter out, Scope scratch);
    }

    /// A kernel that writes one value for each row. A failure names the row that was being written.
    static Kernel writing(DataType result, Writing writing) {
        return Kernel.building(result, work -> {
            try (Scope scratch = Scope.open()) {
                Strings text = Strings.of(work.input(0), scratch);
                StringsWriter out = new StringsWriter(result, work.length(), text.size(), scratch);
                return out.writeRows(work, () -> writing.write(work, text, out, scratch), work::validity);
            }
        });
    }

    static IntType integers(DataType type) {
        Layout layout = Layout.of(type);
        return layout.kind() == Layout.Kind.BINARY && layout.width() == Long.BYTES ? Types.int64() : Types.int32();
    }

    /// The type for results of any length.
    static DataType varying(DataType type) {
        return type instanceof FixedSizeBinaryType ? Types.binary() : type;
    }

    @FunctionalInterface
    private interface Filling {
        void fill(Strings text, Buffer out, Scope scratch);
    }

    private static Kernel filling(DataType result, int bits, Filling filling) {
        return new Kernel(result, work -> {
            ArrayData input = work.input(0);
            for (long from = 0, to; from < input.length(); from = to) {
                to = input.layout().kind() == Layout.Kind.VIEW ? packedEnd(input, from) : input.length();
                try (Scope scratch = Scope.open()) {
                    Strings text = Strings.of(input.slice(from, to - from), scratch);
                    filling.fill(text, work.out().from(from * bits / Byte.SIZE), scratch);
                }
            }
        });
    }

    /// The end of the views that are copied together, which fill whole words of bits.
    private static long packedEnd(ArrayData input, long from) {
        Buffer views = input.rows(0);
        Bitmap valid = input.valid();
        long row = from;
        for (long bytes = 0; row < input.length() && (bytes < PACKED_BYTES || row % Long.SIZE != 0); row++) {
            bytes += Strings.viewLength(views, valid, row);
        }
        return row;
    }
}
