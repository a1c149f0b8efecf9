package dev.sagitta.compute.internal.text;

import dev.sagitta.compute.internal.elementwise.Kernel;
import dev.sagitta.compute.internal.run.Apart;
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
            Apart.run(() -> Rows.of(prepared).test(text, prepared, out));
        });
    }

    /// A test that only rows which pass `screen` can pass. `few` and `many` are the same test, for so many of those.
    static Kernel screened(Measure screen, Measure few, PerPiece<Measure> many) {
        return filling(Types.bool(), 1, (text, out, scratch) -> {
            Apart.run(() -> Rows.of(screen).test(text, screen, out));
            boolean most = new Bitmap(out, 0).count(0, text.rows()) > text.rows() / 4;
            Measure test = most ? many.prepare(text, scratch) : few;
            Apart.run(() -> Rows.of(test).retest(text, test, out));
        });
    }

    /// Its integers are as wide as the offsets of `type`.
    static Kernel measure(DataType type, PerPiece<Measure> measure) {
        IntType result = integers(type);
        return filling(result, result.bits(), (text, out, scratch) -> {
            Measure prepared = measure.prepare(text, scratch);
            Apart.run(() -> Rows.of(prepared).measure(text, prepared, out, result.bits() / Byte.SIZE));
        });
    }

    static Kernel edit(DataType result, PerPiece<Edit> edit) {
        return writing(result, (text, valid, out, scratch) -> out.edit(text, valid, edit.prepare(text, scratch)));
    }

    @FunctionalInterface
    interface Writing {
        void write(Strings text, Bitmap valid, StringsWriter out, Scope scratch);
    }

    /// A kernel that writes one value for each row. A failure names the row that was being written.
    static Kernel writing(DataType result, Writing writing) {
        return Kernel.building(result, work -> {
            try (Scope scope = Scope.open()) {
                StringsWriter out = new StringsWriter(result, work.length(), scope);
                Block block = (text, from, scratch) -> {
                    out.expect(text.size());
                    writing.write(text, work.valid().from(from), out, scratch);
                };
                return out.writeRows(work, () -> forEachBlock(work.input(0), block), work::validity);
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
        return new Kernel(
                result,
                work -> forEachBlock(
                        work.input(0),
                        (text, from, scratch) ->
                                filling.fill(text, work.out().from(from * bits / Byte.SIZE), scratch)));
    }

    /// Work on the rows of a piece from `from` on.
    @FunctionalInterface
    private interface Block {
        void run(Strings text, long from, Scope scratch);
    }

    private static void forEachBlock(ArrayData input, Block block) {
        for (long from = 0, to; from < input.length(); from = to) {
            to = input.layout().kind() == Layout.Kind.VIEW ? packedEnd(input, from) : input.length();
            try (Scope scratch = Scope.open()) {
                block.run(Strings.of(input.slice(from, to - from), scratch), from, scratch);
            }
        }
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
