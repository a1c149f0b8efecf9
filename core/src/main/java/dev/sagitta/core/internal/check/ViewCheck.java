package dev.sagitta.core.internal.check;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Views;
import dev.sagitta.core.internal.loop.Parallel;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.type.StringType;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/// Checks the views of a binary or string view array. A view under a null may be anything.
final class ViewCheck {
    private static final long HIGH_BITS = 0x8080808080808080L;

    private final ArrayData data;
    private final Buffer views;
    private final AtomicLong pointedBytes = new AtomicLong();

    private ViewCheck(ArrayData data) {
        this.data = data;
        this.views = data.rows(0);
    }

    static void run(ArrayData data) {
        ViewCheck check = new ViewCheck(data);
        ContentCheck.inPieces(data, check::shapes);
        if (data.type().storage() instanceof StringType) {
            List<Utf8.Verdict> verdicts = check.wholeBuffers();
            ContentCheck.inPieces(data, (from, to) -> check.text(verdicts, from, to));
        }
    }

    private void shapes(long from, long to) {
        long pointed = 0;
        for (long row = from; row < to; row++) {
            if (data.isValid(row)) {
                int length = Views.length(views, row);
                if (length > Views.MAX_INLINE) {
                    pointer(row, length);
                    pointed += length;
                } else {
                    inline(row, length);
                }
            }
        }
        pointedBytes.addAndGet(pointed);
    }

    private void inline(long row, int length) {
        if (length < 0) {
            throw Validator.atRow(row, "a view has the length " + length);
        }
        long usedBits = (Integer.BYTES + (long) length) * Byte.SIZE;
        long padding = (views.getLong(2 * row) & ~Bitmap.lowBits(usedBits))
                | (views.getLong(2 * row + 1) & ~Bitmap.lowBits(Math.max(0, usedBits - Long.SIZE)));
        if (padding != 0) {
            throw Validator.atRow(row, "the padding of a short view is not zero");
        }
    }

    private void pointer(long row, int length) {
        int index = Views.bufferIndex(views, row);
        long position = Views.position(views, row);
        if (index < 0 || index >= data.buffers().size() - 1) {
            throw Validator.atRow(
                    row,
                    "a view points into data buffer " + index + " of "
                            + (data.buffers().size() - 1));
        }
        Buffer bytes = data.buffer(1 + index);
        if (position < 0 || position + length > bytes.size()) {
            throw Validator.atRow(
                    row, "a view of " + length + " bytes at " + position + " does not fit in " + bytes.size());
        }
        if ((int) bytes.longAt(position) != views.getInt(4 * row + 1)) {
            throw Validator.atRow(row, "a view's prefix is not the start of its value");
        }
    }

    /// Views may overlap, so each buffer is checked once, unless the views use little of them.
    private List<Utf8.Verdict> wholeBuffers() {
        int count = data.buffers().size() - 1;
        return pointedBytes.get() < Views.dataBytes(data) / 4
                ? Collections.nCopies(count, Utf8.Verdict.INVALID)
                : Parallel.map(count, index -> Utf8.check(data.buffer(1 + index)));
    }

    private void text(List<Utf8.Verdict> verdicts, long from, long to) {
        for (long row = from; row < to; row++) {
            if (data.isValid(row)
                    && !isSurelyText(verdicts, row)
                    && Utf8.check(data.bytes(row)) == Utf8.Verdict.INVALID) {
                throw ContentCheck.notUtf8(row);
            }
        }
    }

    private boolean isSurelyText(List<Utf8.Verdict> verdicts, long row) {
        int length = Views.length(views, row);
        if (length <= Views.MAX_INLINE) {
            return ((views.getLong(2 * row) | views.getLong(2 * row + 1)) & HIGH_BITS) == 0;
        }
        int index = Views.bufferIndex(views, row);
        long position = Views.position(views, row);
        Utf8.Verdict verdict = verdicts.get(index);
        return verdict == Utf8.Verdict.ASCII
                || (verdict == Utf8.Verdict.VALID
                        && Utf8.isBoundary(data.buffer(1 + index), position)
                        && Utf8.isBoundary(data.buffer(1 + index), position + length));
    }
}
