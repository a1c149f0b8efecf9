package dev.sagitta.ipc.internal.read;

import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.data.Views;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;

/// Turns the numbers in a buffer from the other byte order into this machine's.
final class ByteSwap {
    private ByteSwap() {}

    static Buffer of(Buffer stored, Layout.Slot slot, Scope scope) {
        boolean views = slot.role() == Layout.Role.VIEWS;
        if (!views && (slot.numbers().isEmpty() || slot.width() == 1)) {
            return stored;
        }
        Buffer swapped = scope.copyOf(stored.view());
        long count = swapped.size() / slot.width();
        if (views) {
            views(swapped, count);
            return swapped;
        }
        long start = 0;
        for (int width : slot.numbers()) {
            for (long element = 0; element < count; element++) {
                reverse(swapped, element * slot.width() + start, width);
            }
            start += width;
        }
        return swapped;
    }

    private static void views(Buffer views, long count) {
        for (long row = 0; row < count; row++) {
            reverse(views, row * Views.WIDTH, Integer.BYTES);
            if (Views.length(views, row) > Views.MAX_INLINE) {
                reverse(views, row * Views.WIDTH + 8, Integer.BYTES);
                reverse(views, row * Views.WIDTH + 12, Integer.BYTES);
            }
        }
    }

    private static void reverse(Buffer bytes, long at, int width) {
        if (width == Long.BYTES) {
            bytes.setLongAt(at, Long.reverseBytes(bytes.longAt(at)));
            return;
        }
        for (long low = at, high = at + width - 1; low < high; low++, high--) {
            byte first = bytes.getByte(low);
            bytes.setByte(low, bytes.getByte(high));
            bytes.setByte(high, first);
        }
    }
}
