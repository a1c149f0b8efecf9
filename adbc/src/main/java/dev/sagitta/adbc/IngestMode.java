package dev.sagitta.adbc;

/// What an ingest does about a table that exists, or does not.
public enum IngestMode {
    /// Makes the table, and fails if it exists.
    CREATE,
    /// Adds to the table, and fails if it does not exist.
    APPEND,
    /// Drops the table if it exists, and makes it anew.
    REPLACE,
    /// Makes the table if need be, and adds to it.
    CREATE_APPEND
}
