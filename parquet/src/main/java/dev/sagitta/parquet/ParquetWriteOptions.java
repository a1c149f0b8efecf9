package dev.sagitta.parquet;

import dev.sagitta.core.ArgumentException;
import dev.sagitta.table.WriteFormat;
import dev.sagitta.type.Schema;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// How Parquet is written: `ParquetWriteOptions.defaults().withCompression(ParquetCompression.ZSTD)`.
///
/// Every file has statistics, a page index and checksums. A column is named as in [ParquetReadOptions#columns].
///
/// @param encoding for each column that it suits and that has none of its own; the others are plain
/// @param encodings by column
/// @param bloomFilters the columns that get one, which lets a reader skip row groups that lack a value
/// @param rowGroupBytes a row group ends when its rows take about this much as Arrow data, in which form they wait
/// @param pageRows a page has no more rows than this, and about 1 MiB at most
public record ParquetWriteOptions(
        ParquetCompression compression,
        ParquetEncoding encoding,
        Map<String, ParquetEncoding> encodings,
        List<String> bloomFilters,
        long rowGroupRows,
        long rowGroupBytes,
        int pageRows)
        implements WriteFormat {
    private static final ParquetWriteOptions DEFAULTS = new ParquetWriteOptions(
            ParquetCompression.SNAPPY, ParquetEncoding.AUTOMATIC, Map.of(), List.of(), 1 << 20, 128 << 20, 1 << 15);

    public ParquetWriteOptions {
        encodings = Map.copyOf(encodings);
        bloomFilters = List.copyOf(bloomFilters);
        long least = Math.min(Math.min(rowGroupRows, rowGroupBytes), pageRows);
        if (least < 1) {
            throw new ArgumentException("the rows and bytes in a row group or page must be at least 1, not " + least);
        }
    }

    /// Snappy, automatic encodings, row groups of up to 1,048,576 rows and 128 MiB, and pages of up to 32,768 rows.
    public static ParquetWriteOptions defaults() {
        return DEFAULTS;
    }

    public ParquetWriteOptions withCompression(ParquetCompression codec) {
        return new ParquetWriteOptions(codec, encoding, encodings, bloomFilters, rowGroupRows, rowGroupBytes, pageRows);
    }

    public ParquetWriteOptions withEncoding(ParquetEncoding all) {
        return new ParquetWriteOptions(
                compression, all, encodings, bloomFilters, rowGroupRows, rowGroupBytes, pageRows);
    }

    public ParquetWriteOptions withEncoding(String column, ParquetEncoding own) {
        Map<String, ParquetEncoding> more = new HashMap<>(encodings);
        more.put(column, own);
        return new ParquetWriteOptions(
                compression, encoding, more, bloomFilters, rowGroupRows, rowGroupBytes, pageRows);
    }

    public ParquetWriteOptions withBloomFilters(String... columns) {
        return new ParquetWriteOptions(
                compression, encoding, encodings, List.of(columns), rowGroupRows, rowGroupBytes, pageRows);
    }

    public ParquetWriteOptions withRowGroupRows(long rows) {
        return new ParquetWriteOptions(compression, encoding, encodings, bloomFilters, rows, rowGroupBytes, pageRows);
    }

    public ParquetWriteOptions withRowGroupBytes(long bytes) {
        return new ParquetWriteOptions(compression, encoding, encodings, bloomFilters, rowGroupRows, bytes, pageRows);
    }

    public ParquetWriteOptions withPageRows(int rows) {
        return new ParquetWriteOptions(
                compression, encoding, encodings, bloomFilters, rowGroupRows, rowGroupBytes, rows);
    }

    @Override
    public String ending() {
        return ".parquet";
    }

    @Override
    public ParquetWriter open(Path path, Schema schema) {
        return ParquetWriter.open(path, schema, this);
    }

    @Override
    public ParquetWriter open(WritableByteChannel channel, Schema schema) {
        return ParquetWriter.open(channel, schema, this);
    }
}
