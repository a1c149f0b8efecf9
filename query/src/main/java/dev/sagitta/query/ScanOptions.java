package dev.sagitta.query;

import dev.sagitta.core.Validation;
import org.jspecify.annotations.Nullable;

/// How files are scanned: `ScanOptions.defaults().withFileColumn("file")`.
///
/// @param fileColumn the name of a last column with the path of each row's file, or null for none
/// @param validation how thoroughly each batch is checked
public record ScanOptions(@Nullable String fileColumn, Validation validation) {
    /// No file column, and full validation.
    public static ScanOptions defaults() {
        return new ScanOptions(null, Validation.FULL);
    }

    public ScanOptions withFileColumn(String name) {
        return new ScanOptions(name, validation);
    }

    public ScanOptions withValidation(Validation level) {
        return new ScanOptions(fileColumn, level);
    }
}
