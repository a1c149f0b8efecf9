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

    /// Whether values of this type can be stored so.
    public boolean holds(Physical type) {
        return switch (this) {
            case PLAIN, PLAIN_DICTIONARY, RLE_DICTIONARY -> true;
            case RLE -> type == Physical.BOOLEAN;
            case DELTA_BINARY_PACKED -> type == Physical.INT32 || type == Physical.INT64;
            case DELTA_LENGTH_BYTE_ARRAY, DELTA_BYTE_ARRAY ->
                type == Physical.BYTE_ARRAY || type == Physical.FIXED_LEN_BYTE_ARRAY;
            case BYTE_STREAM_SPLIT -> type != Physical.BOOLEAN && type != Physical.BYTE_ARRAY;
            case ALP -> type == Physical.FLOAT || type == Physical.DOUBLE;
            case GROUP_VAR_INT, BIT_PACKED, UNKNOWN -> false;
        };
    }

    static Encoding of(long code) {
        return code >= 0 && code < ALL.length ? ALL[(int) code] : UNKNOWN;
    }
}
