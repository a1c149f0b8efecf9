package dev.sagitta.text;

/// The kinds of text that hold tables.
public enum TextFormat {
    /// With any separator, so TSV too.
    CSV,
    /// Objects one after another, as in JSON Lines, or in one array.
    JSON
}
