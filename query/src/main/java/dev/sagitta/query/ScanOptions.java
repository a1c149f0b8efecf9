package dev.sagitta.query;

import dev.sagitta.core.Validation;
import dev.sagitta.parquet.ParquetReadOptions;
import dev.sagitta.text.TextReadOptions;
import org.jspecify.annotations.Nullable;

/// How files are scanned: `ScanOptions.defaults().withFileColumn("file")`.
///
/// @param fileColumn the name of a last column with the path of each row's file, or null for none
/// @param validation how thoroughly each batch is checked
/// @param parquet how each Parquet file is read. It must have the columns that these name.
/// @param text how CSV and JSON are read. A type that these give may also be that of a partition column.
public record ScanOptions(
        @Nullable String fileColumn, Validation validation, ParquetReadOptions parquet, TextReadOptions text) {
    /// No file column, full validation, and each format's defaults.
    public static ScanOptions defaults() {
        return new ScanOptions(null, Validation.FULL, ParquetReadOptions.defaults(), TextReadOptions.defaults());
    }

    public ScanOptions withFileColumn(String name) {
        return new ScanOptions(name, validation, parquet, text);
    }

    public ScanOptions withValidation(Validation level) {
        return new ScanOptions(fileColumn, level, parquet, text);
    }

    public ScanOptions withParquet(ParquetReadOptions options) {
        return new ScanOptions(fileColumn, validation, options, text);
    }

    public ScanOptions withText(TextReadOptions options) {
        return new ScanOptions(fileColumn, validation, parquet, options);
    }
}
