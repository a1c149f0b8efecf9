package dev.sagitta.ipc.internal.read;

import dev.sagitta.core.InvalidDataException;
import dev.sagitta.core.SagittaException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bounds;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.data.Handles;
import dev.sagitta.core.internal.io.Feed;
import dev.sagitta.core.internal.io.Origin;
import dev.sagitta.core.internal.io.Storage;
import dev.sagitta.core.internal.loop.Parallel;
import dev.sagitta.core.internal.memory.Content;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.ipc.Compression;
import dev.sagitta.ipc.IpcFormat;
import dev.sagitta.ipc.IpcInfo;
import dev.sagitta.ipc.ReadOptions;
import dev.sagitta.ipc.internal.format.BatchHeader;
import dev.sagitta.ipc.internal.format.Footer;
import dev.sagitta.ipc.internal.format.Message;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.RecordBatch;
import dev.sagitta.table.Table;
import dev.sagitta.type.Schema;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Reads any batch of a source in either format, from any thread. It is valid while a [Scope] holds it.
public final class IndexedReader implements Content {
    private final Storage source;
    private final Index index;
    private final Decoder decoder;
    private final Origin origin;
    // Holds the source and the dictionaries until the last holder of the token lets go.
    private final Scope kept;
    private final Content token;
    private @Nullable List<Map<Long, ArrayData>> dictionariesByBatch;

    private IndexedReader(Storage source, Index index, Decoder decoder, Origin origin, Scope scope) {
        this.source = source;
        this.index = index;
        this.decoder = decoder;
        this.origin = origin;
        this.kept = Scope.open();
        this.token = scope.adopt(0, 0, kept::close);
        kept.hold(source);
    }

    public static IndexedReader open(Feed feed, ReadOptions options, Origin origin, Scope scope) {
        IpcFormat format = Frames.formatOf(feed);
        Storage source = feed.rest(scope);
        Index index = Index.of(source, format);
        return new IndexedReader(source, index, Decoder.of(index.footer().schema(), options), origin, scope);
    }

    public IndexedReader select(int[] columns, Scope scope) {
        return new IndexedReader(source, index, decoder.select(columns), origin, scope);
    }

    public Schema schema() {
        return decoder.schema();
    }

    public Footer footer() {
        return index.footer();
    }

    public RecordBatch batch(int number) {
        Bounds.checkIndex(footer().batches(), number, "batch");
        try (Scope scope = Scope.open()) {
            Frame frame = frame(number);
            return Handles.batch(schema(), frame.message().metadata(), rows(number, frame, scope));
        } catch (SagittaException e) {
            throw origin.blame(e);
        }
    }

    public Table toTable() {
        try (Scope scope = Scope.open()) {
            List<ArrayData> batches =
                    Parallel.map(footer().batches().size(), number -> rows(number, frame(number), scope));
            return Handles.table(schema(), new Chunks(decoder.rowType(), batches));
        } catch (SagittaException e) {
            throw origin.blame(e);
        }
    }

    public BatchStream stream() {
        if (index.format() == IpcFormat.STREAM) {
            return StreamReader.of(Feed.of(source), decoder, origin);
        }
        return new BatchReader(decoder, footer().metadata(), origin, this) {
            @Override
            @Nullable
            Frame find(long number, Scope scope) {
                return number < footer().batches().size() ? frame((int) number) : null;
            }

            @Override
            Map<Long, ArrayData> dictionaries(long number) {
                return dictionariesByBatch().get((int) number);
            }
        };
    }

    /// Valid while this reader is held.
    public Iterator<BatchStream> parts() {
        // Each dictionary of a stream may replace the last, and only reading in order lets go of those.
        boolean inOrder =
                index.format() == IpcFormat.STREAM && !footer().dictionaries().isEmpty();
        return inOrder ? Stream.generate(this::stream).limit(1).iterator() : new Parts(this, decoder, origin);
    }

    /// Reads the metadata of every batch, and no body.
    public IpcInfo info() {

        Set<Compression> compressions = EnumSet.noneOf(Compression.class);
        long rows = 0;
        try {
            for (int number = 0; number < footer().batches().size(); number++) {
                BatchHeader header = frame(number).batch();
                compressions.add(header.compression());
                rows += header.rows();
                if (rows < 0) {
                    throw new InvalidDataException("the batches have more than " + Long.MAX_VALUE + " rows together");
                }
            }
        } catch (SagittaException e) {
            throw origin.blame(e);
        }
        compressions.remove(Compression.NONE);
        return new IpcInfo(
                index.format(),
                source.size(),
                rows,
                footer().batches().size(),
                footer().dictionaries().size(),
                compressions.stream().findFirst().orElse(Compression.NONE),
                footer().version(),
                footer().schema().order());
    }

    @Override
    public void heldBy(Scope scope) {
        scope.hold(token);
    }

    private ArrayData rows(int number, Frame frame, Scope scope) {
        Map<Long, ArrayData> dictionaries = dictionariesByBatch().get(number);
        try {
            return decoder.batch(frame, dictionaries, scope);
        } catch (SagittaException e) {
            throw e.at("batch " + number);
        }
    }

    Map<Long, ArrayData> dictionaries(int number) {
        return dictionariesByBatch().get(number);
    }

    Frame frame(int number) {
        return frame(footer().batches(), number, Message.OfBatch.class, "batch ");
    }

    private Frame dictionaryFrame(int number) {
        return frame(footer().dictionaries(), number, Message.OfDictionary.class, "dictionary message ");
    }

    private Frame frame(List<Footer.Block> blocks, int number, Class<? extends Message.Header> kind, String noun) {
        try {
            return Index.frame(source, blocks.get(number), kind);
        } catch (SagittaException e) {
            throw e.at(noun + number + " at " + Frame.place(blocks.get(number).offset()));
        }
    }

    private synchronized List<Map<Long, ArrayData>> dictionariesByBatch() {
        if (dictionariesByBatch == null) {
            dictionariesByBatch = footer().dictionaries().isEmpty()
                    ? Collections.nCopies(footer().batches().size(), Map.of())
                    : loadDictionaries();
        }
        return dictionariesByBatch;
    }

    private List<Map<Long, ArrayData>> loadDictionaries() {
        try (Dictionaries dictionaries = new Dictionaries(decoder)) {
            if (index.format() == IpcFormat.FILE) {
                dictionaries.applyAll(IntStream.range(0, footer().dictionaries().size())
                        .mapToObj(this::dictionaryFrame)
                        .toList());
                return Collections.nCopies(footer().batches().size(), keep(dictionaries));
            }
            List<Map<Long, ArrayData>> byBatch = new ArrayList<>();
            Map<Long, ArrayData> inForce = Map.of();
            int applied = 0;
            for (int before : index.dictionariesBefore()) {
                if (applied < before) {
                    IntStream.range(applied, before).forEach(number -> dictionaries.apply(dictionaryFrame(number)));
                    applied = before;
                    inForce = keep(dictionaries);
                }
                byBatch.add(inForce);
            }
            return byBatch;
        }
    }

    private Map<Long, ArrayData> keep(Dictionaries dictionaries) {
        dictionaries.current().values().forEach(kept::hold);
        return Map.copyOf(dictionaries.current());
    }
}
