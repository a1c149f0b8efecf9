package dev.sagitta.compute.internal.cast;

import dev.sagitta.compute.internal.elementwise.Kernel;
import dev.sagitta.compute.internal.elementwise.Work;
import dev.sagitta.compute.internal.notation.Formats;
import dev.sagitta.compute.internal.notation.Parser;
import dev.sagitta.compute.internal.run.Lanes;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.GrowingBuffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.core.internal.text.Text;
import dev.sagitta.core.internal.text.ValueFormat;
import dev.sagitta.type.BooleanType;
import dev.sagitta.type.DataType;
import dev.sagitta.type.StringType;
import dev.sagitta.type.Types;
import java.lang.invoke.MethodHandles;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Kernels that run a [Parser] or a [ValueFormat] over a column.
public final class TextCasts {
    private static final Shape<FormatLoop.Spec, FormatLoop> FORMAT =
            new Shape<>(MethodHandles.lookup(), "ScalarFormat", FormatLoop.class);
    // Few enough that their text stays in the first cache on its way off the heap.
    private static final int ROWS_PER_COPY = 512;
    private static final int USUAL_BYTES = 16;

    private TextCasts() {}

    /// Reads strings or binaries of any layout, and ignores white space around each.
    ///
    /// @param lenient whether text that fails gives a null
    public static Kernel parsing(Parser parser, DataType to, boolean lenient) {
        Kernel kernel = new Kernel(to, work -> {
            Bitmap valid = lenient ? work.input(0).valid() : work.valid();
            long length = work.length();
            Buffer out = valid.isAllSet() ? work.out() : work.out().zeroed();
            for (long row = 0; lenient && row < length; row += Long.SIZE) {
                work.outValid().setLong(row / Long.SIZE, valid.word(row, length));
            }
            try (Scope scratch = Scope.open()) {
                Bitmap left = parser.readsNumerals()
                        ? ShortNumerals.read(work.input(0), Lanes.of(to), valid, out, scratch)
                        : valid;
                if (left.next(true, 0, length) < length) {
                    parse(parser, BytesCasts.withOffsets(work.input(0), scratch), left, to, lenient, work);
                }
            }
        });
        return lenient ? kernel.withOwnNulls() : kernel;
    }

    /// Writes values as strings or binaries of any size.
    public static Kernel formatting(Function<ArrayData, ValueFormat> formats, DataType to) {
        boolean views = Layout.of(to).kind() == Layout.Kind.VIEW;
        DataType written = views ? Types.largeBinary() : to;
        return Kernel.building(to, work -> {
            ArrayData text = format(formats.apply(work.input(0)), written, work.length(), work.valid(), work.scope());
            return views ? ViewCasts.fromOffsets(text, to, work.firstRow(), work.scope()) : text;
        });
    }

    static @Nullable Kernel parsing(DataType to, boolean safe) {
        Parser parser = Parser.of(to, safe);
        if (parser == null) {
            return null;
        }
        return to instanceof BooleanType
                ? NumberCasts.toBits(Types.int8()).after(parsing(parser, Types.int8(), false))
                : parsing(parser, to, false);
    }

    static @Nullable Kernel formatting(DataType from, DataType to) {
        Function<ArrayData, ValueFormat> formats = to instanceof StringType ? Formats.of(from) : null;
        return formats == null ? null : formatting(formats, to);
    }

    private static void parse(Parser parser, ArrayData text, Bitmap left, DataType to, boolean lenient, Work work) {
        ParseLoop loop = ParseLoop.of(parser, text.layout().width());
        Buffer starts = text.rows(0);
        Buffer ends = starts.from(text.layout().width());
        Buffer bytes = text.buffer(1);
        Buffer out = work.out();
        long length = work.length();
        for (long row = 0; (row = loop.run(parser, starts, ends, bytes, out, left, row, length)) < length; row++) {
            Parser.Outcome outcome = parser.parseTrimmed(bytes, text.start(row), text.start(row + 1), out, row);
            if (outcome == Parser.Outcome.PARSED) {
                continue;
            }
            if (!lenient) {
                throw work.failure(row, work.valueAt(0, row) + " " + parser.explain(outcome, to));
            }
            out.set(row, Layout.of(to).width(), 0);
            work.outValid().setLong(row / Long.SIZE, work.outValid().getLong(row / Long.SIZE) & ~(1L << row));
        }
    }

    /// The text of each valid row, as strings or binaries with offsets. The other rows are null, and have no bytes.
    public static ArrayData format(ValueFormat format, DataType to, long length, Bitmap valid, Scope scope) {
        Layout layout = Layout.of(to);
        FormatLoop loop = FORMAT.of(new FormatLoop.Spec(format.getClass(), layout.width()));
        Buffer offsets = scope.allocate(length + 1, layout.width());
        offsets.set(0, layout.width(), 0);
        Text text = new Text((int) Math.min(length, ROWS_PER_COPY) * USUAL_BYTES);
        try (GrowingBuffer bytes = new GrowingBuffer()) {
            for (long row = 0, end; row < length; row = end) {
                end = Math.min(length, row + ROWS_PER_COPY);
                loop.run(format, valid, row, end, text, bytes.size(), offsets);
                if (row == 0) {
                    // The first rows tell how much all will need, give or take a tenth.
                    bytes.reserve(text.size() * length / end * 11 / 10);
                }
                text.moveTo(bytes);
            }
            layout.checkOffset(bytes.size());
            return ArrayData.of(to, length, valid.rebased(length, scope), offsets, bytes.finish(scope));
        }
    }
}
