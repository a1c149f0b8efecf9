package dev.sagitta.parquet.internal.thrift;

/// How Thrift's compact protocol marks the kind of a value. A field that is a boolean has its value in its mark.
final class WireTypes {
    static final int END = 0;
    static final int TRUE = 1;
    static final int FALSE = 2;
    static final int BYTE = 3;
    static final int SHORT = 4;
    static final int INT = 5;
    static final int LONG = 6;
    static final int DOUBLE = 7;
    static final int BINARY = 8;
    static final int LIST = 9;
    static final int SET = 10;
    static final int MAP = 11;
    static final int STRUCT = 12;
    static final int UUID = 13;

    /// The greatest number that shares a byte with a mark.
    static final int NIBBLE = 15;

    private WireTypes() {}
}
