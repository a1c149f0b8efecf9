package dev.sagitta.duckdb.internal;

import dev.sagitta.adbc.internal.Resources;
import dev.sagitta.cdata.CArray;
import dev.sagitta.cdata.CSchema;
import dev.sagitta.table.RecordBatch;
import dev.sagitta.type.Schema;

/// Feeds one of DuckDB's threads with the pieces of a scan. Its vectors point into their buffers where layouts agree.
final class Reader implements AutoCloseable {
    private static final long VECTOR_ROWS = 2048;

    private final Resources resources = new Resources();
    private final Scan scan;
    private final long importer;
    private long position;

    Reader(Api api, long context, Scan scan) {
        this.scan = scan;
        this.importer = scan.working(() -> importer(api, context, scan.schema, resources));
    }

    static long importer(Api api, long context, Schema schema, Resources resources) {
        try (CSchema struct = CSchema.of(schema)) {
            return api.own(
                    resources, "arrow_importer", "arrow_importer_create", context, struct.address(), VECTOR_ROWS);
        }
    }

    /// That of the piece that it is reading.
    long position() {
        return position;
    }

    /// Leaves the output empty at the end.
    void fill(Api api, long output) {
        long chunk;
        while ((chunk = api.get("arrow_importer_next_chunk", importer)) == 0) {
            if (!scan.working(() -> takePiece(api))) {
                return;
            }
        }
        try {
            for (int column = 0; column < scan.schema.size(); column++) {
                api.run(
                        "vector_reference",
                        api.get("data_chunk_get_vector", output, column),
                        api.get("data_chunk_get_vector", chunk, column));
            }
        } finally {
            Api.destroy("data_chunk", chunk);
        }
    }

    @Override
    public void close() {
        resources.close();
    }

    private boolean takePiece(Api api) {
        Scan.Piece piece = scan.next();
        if (piece == null) {
            return false;
        }
        position = piece.position();
        try (RecordBatch given = piece.rows();
                RecordBatch rows = Conversions.batch(given, scan.schema);
                CArray struct = CArray.of(rows)) {
            // Handed over, and not joined to the next piece, as either would otherwise be a copy.
            api.run("arrow_importer_append", importer, struct.address(), 1, 1);
        }
        return true;
    }
}
