package dev.sagitta.text;

/// How a whole CSV or JSON file is compressed.
public enum TextCompression {
    NONE(""),
    GZIP(".gz"),
    /// Several times faster than gzip, to write and to read.
    ZSTD(".zst");

    private final String ending;

    TextCompression(String ending) {
        this.ending = ending;
    }

    /// What it adds to a file's name, such as `.gz`.
    public String ending() {
        return ending;
    }
}
