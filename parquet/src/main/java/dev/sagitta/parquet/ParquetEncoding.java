package dev.sagitta.parquet;

/// How values are written before they are compressed.
public enum ParquetEncoding {
    /// A dictionary as long as it pays, and otherwise differences for integers and plain values for the rest.
    AUTOMATIC,
    /// A dictionary as long as it pays, and otherwise plain values. Even the oldest readers take this.
    DICTIONARY,
    PLAIN,
    /// Differences between integers, or what each string does not share with the one before. Best on sorted values.
    DELTA,
    /// Strings with their lengths apart.
    DELTA_LENGTH,
    /// A stream for each byte of values of a fixed width, which helps to compress floats. Other types
    /// get it only by name, as DuckDB and Polars cannot read them so.
    BYTE_STREAM_SPLIT
}
