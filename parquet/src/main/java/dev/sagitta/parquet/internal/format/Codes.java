package dev.sagitta.parquet.internal.format;

import dev.sagitta.core.InvalidDataException;

/// The enums of this package stand in the order of their numbers in a file.
final class Codes {
    private Codes() {}

    static <E> E find(E[] known, long code, String noun) {
        if (code < 0 || code >= known.length) {
            throw new InvalidDataException("its " + noun + " has the number " + code + ", which is not known");
        }
        return known[(int) code];
    }

    @SuppressWarnings("EnumOrdinal")
    static int of(Enum<?> known) {
        return known.ordinal();
    }
}
