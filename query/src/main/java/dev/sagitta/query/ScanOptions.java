package dev.sagitta.query;

import dev.sagitta.core.Validation;
import dev.sagitta.parquet.ParquetReadOptions;
import org.jspecify.annotations.Nullable;

/// How files are scanned: `ScanOptions.defaults().withFileColumn("file")`.
///
/// @param fileColumn the name of a last column with the path of each row's file, or null for none
/// @param validation how thoroughly each batch is checked
/// @param parquet how each Parquet file is read. It must have the columns that these name.
public record ScanOptions(@Nullable String fileColumn, Validation validation, ParquetReadOptions parquet) {
    /// No file column, full validation, and Parquet's defaults.
    public static ScanOptions defaults() {
        return new ScanOptions(null, Validation.FULL, ParquetReadOptions.defaults());
    }

    public ScanOptions withFileColumn(String name) {
        return new ScanOptions(name, validation, parquet);
    }

    public ScanOptions withValidation(Validation level) {
        return new ScanOptions(fileColumn, level, parquet);
    }

    public ScanOptions withParquet(ParquetReadOptions options) {
        return new ScanOptions(fileColumn, validation, options);
    }
}
