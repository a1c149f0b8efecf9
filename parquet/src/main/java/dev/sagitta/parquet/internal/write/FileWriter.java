package dev.sagitta.parquet.internal.write;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.data.Cuts;
import dev.sagitta.core.internal.io.Encoder;
import dev.sagitta.core.internal.io.Sink;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.parquet.ParquetWriteOptions;
import dev.sagitta.parquet.internal.format.Element;
import dev.sagitta.parquet.internal.format.Footer;
import dev.sagitta.parquet.internal.format.RowGroup;
import dev.sagitta.parquet.internal.format.Span;
import dev.sagitta.parquet.internal.schema.Elements;
import dev.sagitta.parquet.internal.schema.Hints;
import dev.sagitta.parquet.internal.schema.Node;
import dev.sagitta.parquet.internal.schema.Tree;
import dev.sagitta.type.Metadata;
import dev.sagitta.type.Schema;
import dev.sagitta.type.StructType;
import dev.sagitta.type.TimeUnit;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/// Gathers batches into row groups, and ends the file with the page index and the footer.
public final class FileWriter implements Encoder {
    private static final String WRITER = "sagitta version 0.1.0";
    /// What a batch that waits costs on the heap, for each column.
    private static final long BYTES_PER_ARRAY = 128;
    /// About what the footer takes for a chunk, besides its bounds.
    private static final long BYTES_PER_CHUNK = 128;

    private final Sink sink;
    private final Footer start;
    private final StructType rowType;
    private final ParquetWriteOptions options;
    private final RowGroupWriter groupWriter;
    private final List<RowGroup> groups = new ArrayList<>();
    private final List<ChunkWriter.Written> chunks = new ArrayList<>();
    private final List<ArrayData> waiting = new ArrayList<>();
    private Scope held = Scope.lasting();
    private long waitingRows;
    private long waitingBytes;
    private long footerBytes;

    private FileWriter(
            Sink sink, Footer start, StructType rowType, ParquetWriteOptions options, RowGroupWriter groupWriter) {
        this.sink = sink;
        this.start = start;
        this.rowType = rowType;
        this.options = options;
        this.groupWriter = groupWriter;
    }

    /// Refuses a schema that Parquet cannot hold, and options that do not suit it.
    public static Function<Sink, Encoder> of(Schema schema, ParquetWriteOptions options) {
        Element root = Elements.of(schema);
        List<Node> columns = Tree.columns(root, TimeUnit.NANOSECOND, Metadata.EMPTY);
        RowGroupWriter groupWriter = new RowGroupWriter(columns, new Choices(options, columns), options.pageRows());
        List<Footer.Order> orders = columns.stream()
                .flatMap(Node::leaves)
                .map(_ -> Footer.Order.OF_TYPE)
                .toList();
        Footer start =
                new Footer(root, List.of(), schema.metadata().with(Hints.KEY, Hints.encode(schema)), WRITER, orders);
        return sink -> new FileWriter(sink, start, schema.toStruct(), options, groupWriter);
    }

    @Override
    public void start() {
        sink.write(Footer.magic());
    }

    @Override
    public void write(List<ArrayData> batches, Metadata metadata) {
        for (ArrayData batch : batches) {
            for (long from = 0; from < batch.length(); ) {
                ArrayData rows =
                        batch.slice(from, Math.min(batch.length() - from, options.rowGroupRows() - waitingRows));
                double bytes = Cuts.bytes(rows);
                boolean full = bytes >= (double) (options.rowGroupBytes() - waitingBytes);
                ArrayData fitting = full
                        ? Cuts.of(rows, rows.length(), Math.max(1, options.rowGroupBytes() - waitingBytes))
                                .getFirst()
                        : rows;
                waiting.add(held.hold(fitting.withType(rowType)));
                waitingRows += fitting.length();
                waitingBytes +=
                        (long) bytes + BYTES_PER_ARRAY * rowType.fields().size();
                from += fitting.length();
                if (waitingBytes >= options.rowGroupBytes() || waitingRows == options.rowGroupRows()) {
                    flush();
                }
            }
        }
    }

    @Override
    public void flush() {
        if (waitingRows > 0) {
            List<ChunkWriter.Written> written = groupWriter.write(new Chunks(rowType, waiting), sink);
            groups.add(new RowGroup(
                    waitingRows,
                    written.stream().map(ChunkWriter.Written::chunk).toList()));
            chunks.addAll(written);
            footerBytes += written.stream()
                    .mapToLong(each -> BYTES_PER_CHUNK + 2L * each.columnIndex().length + each.offsetIndex().length)
                    .sum();
            close();
            held = Scope.lasting();
            sink.flush();
        }
    }

    @Override
    public long heldBytes() {
        return waitingBytes;
    }

    @Override
    public long footerBytes() {
        return footerBytes
                + start.metadata().entries().stream()
                        .mapToLong(entry -> entry.getValue().length())
                        .sum()
                + BYTES_PER_CHUNK * start.orders().size();
    }

    @Override
    public void finish() {
        flush();
        for (ChunkWriter.Written each : chunks) {
            if (each.columnIndex().length > 0) {
                each.chunk().setColumnIndex(write(each.columnIndex()));
            }
        }
        chunks.forEach(each -> each.chunk().setOffsetIndex(write(each.offsetIndex())));
        sink.write(new Footer(start.root(), groups, start.metadata(), start.writer(), start.orders()).encode());
    }

    @Override
    public void close() {
        held.close();
        waiting.clear();
        waitingRows = 0;
        waitingBytes = 0;
    }

    private Span write(byte[] bytes) {
        Span span = new Span(sink.position(), bytes.length);
        sink.write(ByteBuffer.wrap(bytes));
        return span;
    }
}
