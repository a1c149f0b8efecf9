package dev.sagitta.ipc.internal.write;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Cuts;
import dev.sagitta.core.internal.data.Structs;
import dev.sagitta.core.internal.io.Encoder;
import dev.sagitta.core.internal.io.Sink;
import dev.sagitta.core.internal.loop.Pipeline;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.ipc.IpcFormat;
import dev.sagitta.ipc.WriteOptions;
import dev.sagitta.ipc.internal.format.Footer;
import dev.sagitta.ipc.internal.format.Framing;
import dev.sagitta.ipc.internal.format.Message;
import dev.sagitta.ipc.internal.format.WireField;
import dev.sagitta.ipc.internal.format.WireSchema;
import dev.sagitta.type.Metadata;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/// Writes the messages of a stream or file to a sink.
public final class MessageWriter implements Encoder {
    private static final int BYTES_PER_BLOCK = 24;

    private final Sink sink;
    private final WireSchema schema;
    private final IpcFormat format;
    private final WriteOptions options;
    private final DictionaryWriter dictionaries;
    private final Map<Long, Footer.Block> dictionaryBlocks = new LinkedHashMap<>();
    private final List<Footer.Block> batchBlocks = new ArrayList<>();
    private long startBytes;

    public MessageWriter(Sink sink, WireSchema schema, IpcFormat format, WriteOptions options) {
        this.sink = sink;
        this.schema = schema;
        this.format = format;
        this.options = options;
        this.dictionaries = new DictionaryWriter(schema.columns(), format, options.dictionaryDeltas());
    }

    @Override
    public void start() {
        if (format == IpcFormat.FILE) {
            sink.write(Framing.magic());
            sink.pad(Framing.FILE_START - Framing.MAGIC.length());
        }
        EncodedBatch.writeHead(
                sink,
                Message.of(new Message.OfSchema(schema), 0, options.metadata()).encode(),
                Long.BYTES);
        sink.flush();
        startBytes = sink.position();
    }

    /// A footer repeats the schema, and has a block for each message.
    @Override
    public long footerBytes() {
        return startBytes + (long) BYTES_PER_BLOCK * (batchBlocks.size() + dictionaryBlocks.size());
    }

    /// Writes structs of the schema's fields. In a file, their dictionaries are merged before any is written.
    @Override
    public void write(List<ArrayData> batches, Metadata metadata) {
        try (Scope scope = Scope.open()) {
            List<ArrayData> pieces = new ArrayList<>();
            for (ArrayData batch : batches) {
                ArrayData rows = dictionaries.isEmpty() ? batch : dictionaries.encode(withoutOffset(batch), scope);
                List<DictionaryWriter.Update> updates =
                        format == IpcFormat.FILE ? List.of() : dictionaries.updates(scope);
                if (!updates.isEmpty()) {
                    writeBatches(pieces, metadata);
                    pieces.clear();
                    writeDictionaries(updates);
                }
                pieces.addAll(Cuts.of(rows, options.batchRows(), options.batchBytes()));
            }
            writeDictionaries(dictionaries.updates(scope));
            writeBatches(pieces, metadata);
            sink.flush();
        }
    }

    @Override
    public void finish() {
        if (format == IpcFormat.STREAM) {
            sink.write(Framing.prefix(0));
            return;
        }
        try (Scope scope = Scope.open()) {
            writeDictionaries(dictionaries.wholes(scope));
        }
        sink.write(Framing.prefix(0));
        List<Footer.Block> blocks = new ArrayList<>();
        for (WireField column : schema.columns()) {
            column.forEachDictionary(field ->
                    Optional.ofNullable(dictionaryBlocks.get(field.id())).ifPresent(blocks::add));
        }
        ByteBuffer footer = new Footer(5, schema, blocks, batchBlocks, options.metadata()).encode();
        int size = footer.remaining();
        sink.write(footer);
        sink.write(Framing.littleEndian(new byte[Integer.BYTES]).putInt(0, size));
        sink.write(Framing.magic());
    }

    /// A stream that stops between messages passes for a complete one, so an abandoned one stops inside a message.
    @Override
    public void breakOff() {
        if (sink.isLive()) {
            sink.write(Framing.prefix(Long.BYTES));
            sink.flush();
        }
    }

    @Override
    public void close() {
        dictionaries.close();
    }

    private void writeBatches(List<ArrayData> pieces, Metadata metadata) {
        Pipeline.run(
                pieces.size(),
                index -> {
                    ArrayData rows = withoutOffset(pieces.get(index));
                    return EncodedBatch.of(
                            rows.length(), rows.children(), options.compression(), Message.OfBatch::new, metadata);
                },
                batch -> {
                    Footer.Block block = batch.writeTo(sink);
                    if (format == IpcFormat.FILE) {
                        batchBlocks.add(block);
                    }
                },
                EncodedBatch::close);
    }

    private void writeDictionaries(List<DictionaryWriter.Update> updates) {
        for (DictionaryWriter.Update update : updates) {
            try (EncodedBatch batch = EncodedBatch.of(
                    update.entries().length(),
                    List.of(update.entries()),
                    options.compression(),
                    layout -> new Message.OfDictionary(update.id(), update.delta(), layout),
                    Metadata.EMPTY)) {
                dictionaryBlocks.put(update.id(), batch.writeTo(sink));
            }
        }
    }

    /// The same rows with each child cut to them.
    private static ArrayData withoutOffset(ArrayData rows) {
        List<ArrayData> columns = new ArrayList<>(rows.children().size());
        for (int column = 0; column < rows.children().size(); column++) {
            columns.add(rows.field(column));
        }
        return Structs.of(rows.type(), rows.length(), columns);
    }
}
