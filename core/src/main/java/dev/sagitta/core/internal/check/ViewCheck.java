package dev.sagitta.core.internal.check;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Views;
import dev.sagitta.core.internal.loop.Parallel;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.type.StringType;
import java.util.Arrays;

/// Checks the views of a binary or string view array. A view under a null may be anything.
final class ViewCheck {
    private static final long HIGH_BITS = 0x8080808080808080L;
    private static final int MOST_SKIPPED_PER_ROW = 256;

    private final ArrayData data;
    private final Buffer views;
    private final Buffer[] buffers;
    private final boolean isText;
    // Views may overlap, so each buffer is checked as text once, unless the views use little of them.
    private final Utf8.Verdict[] verdicts;

    private ViewCheck(ArrayData data) {
        this.data = data;
        this.views = data.rows(0);
        this.buffers = data.buffers().subList(1, data.buffers().size()).toArray(new Buffer[0]);
        this.isText = data.type().storage() instanceof StringType;
        this.verdicts = new Utf8.Verdict[buffers.length];
        Arrays.fill(verdicts, isText ? Utf8.Verdict.INVALID : Utf8.Verdict.ASCII);
    }

    static void run(ArrayData data) {
        ViewCheck check = new ViewCheck(data);
        if (check.isText && check.usesMuchOfItsBuffers()) {
            Parallel.forEach(check.buffers.length, index -> check.verdicts[index] = Utf8.check(check.buffers[index]));
        }
        ContentCheck.inPieces(data, check::rows);
    }

    private boolean usesMuchOfItsBuffers() {
        long bytes = Views.dataBytes(data);
        long pointed = data.length() * (MOST_SKIPPED_PER_ROW / 4);
        for (long row = 0; row < data.length() && pointed < bytes / 4; row++) {
            pointed += Math.max(0, Views.length(views, row));
        }
        return pointed >= bytes / 4;
    }

    private void rows(long from, long to) {
        Bitmap valid = data.valid();
        for (long row = valid.next(true, from, to), end; row < to; row = valid.next(true, end, to)) {
            end = valid.next(false, row, to);
            for (row = firstInDoubt(row, end); row < end; row = firstInDoubt(row + 1, end)) {
                examine(row);
            }
        }
    }

    /// Passes over valid rows that are surely sound.
    private long firstInDoubt(long from, long to) {
        long notAscii = isText ? HIGH_BITS : 0;
        for (long row = from; row < to; row++) {
            long head = views.getLong(2 * row);
            long tail = views.getLong(2 * row + 1);
            boolean sound = Integer.compareUnsigned((int) head, Views.MAX_INLINE) <= 0
                    ? (padding(head, tail) | ((head | tail) & notAscii)) == 0
                    : pointsAtSoundValue(head, tail);
            if (!sound) {
                return row;
            }
        }
        return to;
    }

    private boolean pointsAtSoundValue(long head, long tail) {
        int index = (int) tail;
        long position = tail >> Integer.SIZE;
        long end = position + (int) head;
        if (index < 0 || index >= buffers.length || position < 0 || end < position || end > buffers[index].size()) {
            return false;
        }
        Buffer bytes = buffers[index];
        int prefix = (int) bytes.longAt(position);
        return prefix == (int) (head >> Integer.SIZE)
                && (verdicts[index] == Utf8.Verdict.ASCII
                        || (verdicts[index] == Utf8.Verdict.VALID
                                && (byte) prefix >= (byte) 0xC0
                                && Utf8.isBoundary(bytes, end)));
    }

    /// The bits of a short view that follow its value.
    private static long padding(long head, long tail) {
        int usedBits = (Integer.BYTES + (int) head) * Byte.SIZE;
        // Two shifts, because one cannot move all 64 bits out.
        int inHead = Math.min(usedBits, Long.SIZE) / 2;
        int inTail = usedBits / 2 - inHead;
        return (head >>> inHead >>> inHead) | (tail >>> inTail >>> inTail);
    }

    private void examine(long row) {
        int length = Views.length(views, row);
        if (length < 0) {
            throw Validator.atRow(row, "a view has the length " + length);
        }
        if (length > Views.MAX_INLINE) {
            pointer(row, length);
        } else if (padding(views.getLong(2 * row), views.getLong(2 * row + 1)) != 0) {
            throw Validator.atRow(row, "the padding of a short view is not zero");
        }
        if (isText && Utf8.check(data.bytes(row)) == Utf8.Verdict.INVALID) {
            throw ContentCheck.notUtf8(row);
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
}
