package dev.sagitta.parquet.internal.format;

/// How the values or levels of a page are laid out.
public enum Encoding {
    PLAIN,
    GROUP_VAR_INT,
    PLAIN_DICTIONARY,
    RLE,
    BIT_PACKED,
    DELTA_BINARY_PACKED,
    DELTA_LENGTH_BYTE_ARRAY,
    DELTA_BYTE_ARRAY,
    RLE_DICTIONARY,
    BYTE_STREAM_SPLIT,
    ALP,
    /// Stands for all that came later.
    UNKNOWN;

    private static final Encoding[] ALL = values();

    public boolean usesDictionary() {
        return this == PLAIN_DICTIONARY || this == RLE_DICTIONARY;
    }

    static Encoding of(long code) {
        return code >= 0 && code < ALL.length ? ALL[(int) code] : UNKNOWN;
    }
}
