package dev.sagitta.cdata.internal;

import dev.sagitta.core.InvalidDataException;

/// A C array of pointers.
final class Pointers {
    /// No array has so many buffers or children, so a greater count is damage.
    private static final long MOST = 1 << 24;

    private Pointers() {}

    static long[] read(long address, long count, String what) {
        if (count < 0 || count > MOST || (count > 0 && address == 0)) {
            throw new InvalidDataException(
                    "it has " + count + " " + what + (address == 0 ? " behind a null pointer" : ""));
        }
        long[] pointers = new long[(int) count];
        Native.at(address, count * Long.BYTES).getLongs(0, pointers, 0, pointers.length);
        return pointers;
    }
}
