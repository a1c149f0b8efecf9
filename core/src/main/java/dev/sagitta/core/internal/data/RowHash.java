package dev.sagitta.core.internal.data;

import dev.sagitta.core.internal.memory.Buffer;

/// Hashes one value of any type, whatever its encoding.
final class RowHash {
    private static final long SEED = System.nanoTime();
    private static final long ODD_MULTIPLIER = 0x9E3779B97F4A7C15L;

    private RowHash() {}

    static long of(ArrayData data, long row) {
        if (!data.isValid(row)) {
            return 0;
        }
        if (data.hasDictionary()) {
            return of(data.dictionary(), data.index(row));
        }
        long hash = SEED;
        switch (data.layout().kind()) {
            case NULL -> hash = 0;
            case BITS -> hash = data.bits().get(row) ? 1 : 2;
            case FIXED, BINARY, VIEW -> hash = of(data.bytes(row));
            case LIST, LIST_VIEW, FIXED_LIST -> {
                for (long i = 0; i < data.size(row); i++) {
                    hash = mix(hash, of(data.child(0), data.start(row) + i));
                }
            }
            case STRUCT -> {
                for (ArrayData child : data.children()) {
                    hash = mix(hash, of(child, data.offset() + row));
                }
            }
            case SPARSE_UNION, DENSE_UNION -> {
                Unions union = new Unions(data);
                hash = of(data.child(union.child(row)), union.position(row));
            }
            case RUN_END -> hash = of(data.child(1), Runs.find(data, row));
        }
        return hash;
    }

    private static long of(Buffer bytes) {
        long hash = SEED;
        long position = 0;
        for (; position + Long.BYTES <= bytes.size(); position += Long.BYTES) {
            hash = mix(hash, bytes.longAt(position));
        }
        for (; position < bytes.size(); position++) {
            hash = mix(hash, bytes.getByte(position));
        }
        return hash;
    }

    private static long mix(long hash, long value) {
        long mixed = hash ^ value;
        return Math.unsignedMultiplyHigh(mixed, ODD_MULTIPLIER) ^ (mixed * ODD_MULTIPLIER);
    }
}
