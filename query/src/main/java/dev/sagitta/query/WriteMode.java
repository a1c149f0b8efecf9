package dev.sagitta.query;

/// What a write does to the data that a folder already has.
public enum WriteMode {
    /// There must be none.
    CREATE,
    /// It stays.
    APPEND,
    /// The partitions that get new rows lose their old ones. The others stay.
    REPLACE_PARTITIONS,
    /// It all goes.
    OVERWRITE
}
