package dev.sagitta.parquet.internal.write;

import static java.util.Objects.requireNonNull;

import dev.sagitta.core.ExecutionContext;
import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.check.Validator;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.data.Cuts;
import dev.sagitta.core.internal.io.Sink;
import dev.sagitta.core.internal.loop.Parallel;
import dev.sagitta.core.internal.loop.Pipeline;
import dev.sagitta.core.internal.loop.Task;
import dev.sagitta.core.internal.loop.Tasks;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.parquet.internal.format.Span;
import dev.sagitta.parquet.internal.schema.Leaf;
import dev.sagitta.parquet.internal.schema.Node;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Writes one row group in three steps, each on all threads: pages are shredded, chunks get their dictionaries, and
/// pages are encoded and go out in order.
final class RowGroupWriter {
    /// Before compression, for each leaf.
    private static final long PAGE_BYTES = 1 << 20;

    private static final int PAGES_PER_THREAD = 8;

    private final List<Node> columns;
    private final Choices choices;
    private final long pageRows;

    private record Cut(int column, ArrayData rows) {}

    private record Place(int chunk, int page) {}

    RowGroupWriter(List<Node> columns, Choices choices, long pageRows) {
        this.columns = columns;
        this.choices = choices;
        this.pageRows = pageRows;
    }

    /// `rows` are structs of the columns, and there is at least one.
    List<ChunkWriter.Written> write(Chunks rows, Sink sink) {
        try (Scope scope = Scope.open()) {
            List<Leaf> leaves = columns.stream().flatMap(Node::leaves).toList();
            List<List<Shred>> shreds = shred(rows, leaves.size(), scope);
            List<ChunkEncoder> encoders = Parallel.map(
                    leaves.size(),
                    i -> at(
                            leaves.get(i).place(),
                            () -> new ChunkEncoder(leaves.get(i), shreds.get(i), choices, scope)));
            List<ChunkWriter> writers = encoders.stream()
                    .map(encoder -> new ChunkWriter(encoder, scope))
                    .toList();
            writePages(encoders, writers, sink);
            List<ChunkWriter.Written> written =
                    Parallel.map(writers.size(), i -> writers.get(i).finish(choices.packing()));
            for (int i = 0; i < encoders.size(); i++) {
                Buffer filter = encoders.get(i).bloomFilter();
                if (filter.size() > 0) {
                    written.get(i).chunk().setBloomFilter(new Span(sink.position(), filter.size()));
                    sink.write(filter);
                }
            }
            return written;
        }
    }

    /// The pages of each leaf.
    private List<List<Shred>> shred(Chunks rows, int leaves, Scope scope) {
        List<Cut> cuts = Parallel.map(columns.size(), column -> cut(rows.field(column), column, scope)).stream()
                .flatMap(List::stream)
                .toList();
        List<List<Shred>> pages = Parallel.map(cuts.size(), i -> {
            Node column = columns.get(cuts.get(i).column);
            return at(Validator.place("column", column.field()), () -> Shredder.of(column, cuts.get(i).rows, scope));
        });
        List<List<Shred>> byLeaf =
                Stream.<List<Shred>>generate(ArrayList::new).limit(leaves).toList();
        for (int i = 0; i < cuts.size(); i++) {
            Iterator<Shred> own = pages.get(i).iterator();
            columns.get(cuts.get(i).column)
                    .leaves()
                    .forEach(leaf -> byLeaf.get(leaf.index()).add(own.next()));
        }
        return byLeaf;
    }

    private List<Cut> cut(Chunks column, int index, Scope scope) {
        long bytes = PAGE_BYTES * columns.get(index).leaves().count();
        List<Cut> cuts = new ArrayList<>();
        for (long from = 0; from < column.length(); from += pageRows) {
            for (ArrayData rows : joined(column.slice(from, Math.min(pageRows, column.length() - from)), scope)) {
                Cuts.of(rows, pageRows, bytes).stream()
                        .filter(page -> page.length() > 0)
                        .forEach(page -> cuts.add(new Cut(index, page)));
            }
        }
        return cuts;
    }

    private static List<ArrayData> joined(Chunks rows, Scope scope) {
        try {
            return List.of(rows.combine(scope));
        } catch (ValueException _) {
            // They are too much for the offsets, run ends or indices of one array.
            return rows.arrays();
        }
    }

    private static void writePages(List<ChunkEncoder> encoders, List<ChunkWriter> writers, Sink sink) {
        List<Place> places = IntStream.range(0, encoders.size())
                .boxed()
                .flatMap(chunk ->
                        IntStream.range(0, encoders.get(chunk).pageCount()).mapToObj(page -> new Place(chunk, page)))
                .toList();
        Tasks<EncodedPage> tasks = Tasks.numbered(
                places.size(),
                i -> Task.of(() -> {
                    ChunkEncoder encoder = encoders.get(places.get(i).chunk);
                    return at(encoder.leaf().place(), () -> encoder.encode(places.get(i).page));
                }));
        try (Pipeline<EncodedPage> pages = new Pipeline<>(
                tasks, PAGES_PER_THREAD * ExecutionContext.current().threads(), true, EncodedPage::close)) {
            for (Place place : places) {
                try (EncodedPage page = requireNonNull(pages.next())) {
                    writers.get(place.chunk).write(page, sink);
                }
            }
        }
    }

    private static <T> T at(String place, Supplier<T> work) {
        try {
            return work.get();
        } catch (ValueException e) {
            throw e.at(place);
        }
    }
}
