package dev.sagitta.ipc.internal.read;

import static java.util.Objects.requireNonNull;

import dev.sagitta.core.InvalidDataException;
import dev.sagitta.core.SagittaException;
import dev.sagitta.core.Validation;
import dev.sagitta.core.internal.check.Validator;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Cuts;
import dev.sagitta.core.internal.data.Structs;
import dev.sagitta.core.internal.io.Storage;
import dev.sagitta.core.internal.loop.Parallel;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.ipc.Compression;
import dev.sagitta.ipc.ReadOptions;
import dev.sagitta.ipc.internal.format.WireField;
import dev.sagitta.ipc.internal.format.WireSchema;
import dev.sagitta.type.Schema;
import dev.sagitta.type.StructType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Turns the messages of one schema into validated arrays, for some choice of its columns.
final class Decoder {
    // Buffers smaller than this are cheaper to read together than one by one.
    private static final long SMALL_BUFFER = 16 << 10;
    private static final long PARALLEL_BYTES = 256 << 10;
    // Ranges well under the limit leave room for uneven rows, and stay in cache until they are used.
    private static final int PIECES_PER_LIMIT = 8;

    private final WireSchema wire;
    private final int[] chosen;
    private final ReadOptions options;
    private final Schema schema;
    private final StructType rowType;
    private final Validation level;

    private Decoder(WireSchema wire, int[] chosen, ReadOptions options) {
        this.wire = wire;
        this.chosen = chosen;
        this.options = options;
        this.schema = wire.schema().select(chosen);
        this.rowType = schema.toStruct();
        this.level = options.validation();
    }

    static Decoder of(WireSchema wire, ReadOptions options) {
        List<String> names = options.columns();
        int[] chosen = new int[names == null ? wire.columns().size() : names.size()];
        for (int i = 0; i < chosen.length; i++) {
            chosen[i] = names == null ? i : wire.schema().indexOf(names.get(i));
        }
        return new Decoder(wire, chosen, options);
    }

    /// For these of the columns chosen so far.
    Decoder select(int[] indices) {
        schema.select(indices);
        return new Decoder(
                wire, Arrays.stream(indices).map(index -> chosen[index]).toArray(), options);
    }

    Schema schema() {
        return schema;
    }

    StructType rowType() {
        return rowType;
    }

    Validation level() {
        return level;
    }

    /// The values of each dictionary that the chosen columns use, inner dictionaries before those that hold them.
    Map<Long, WireField> usedDictionaries() {
        Map<Long, WireField> used = new LinkedHashMap<>();
        for (int column : chosen) {
            addDictionaries(wire.columns().get(column), used);
        }
        return used;
    }

    Set<Long> declaredDictionaries() {
        Map<Long, WireField> declared = new HashMap<>();
        wire.columns().forEach(column -> addDictionaries(column, declared));
        return declared.keySet();
    }

    ArrayData dictionary(Frame frame, WireField values, Map<Long, ArrayData> dictionaries, Scope scope) {
        Node node = Node.locate(List.of(values), frame.batch(), frame.message().version())
                .getFirst();
        ArrayData data = body(frame, dictionaries, true, scope).whole(node, scope);
        Validator.array(data, level);
        return data;
    }

    /// All the rows of a batch, as a struct that is valid while the frame, the dictionaries and `scope` are held.
    ArrayData batch(Frame frame, Map<Long, ArrayData> dictionaries, Scope scope) {
        List<Node> nodes = nodes(frame);
        try (Scope packed = Scope.open()) {
            boolean compressed = frame.batch().compression() != Compression.NONE;
            Body body =
                    body(frame, dictionaries, chosen.length == wire.columns().size(), compressed ? packed : scope);
            boolean laborious = frame.body().size() > PARALLEL_BYTES
                    && (compressed || !frame.body().isInMemory());
            return rows(frame.batch().rows(), nodes, laborious, node -> body.whole(node, scope));
        }
    }

    /// A batch in ranges of rows, or null if it is small enough, or cannot be read but whole.
    @Nullable
    Pieces pieces(Frame frame, Map<Long, ArrayData> dictionaries) {
        if (frame.body().size() <= options.batchBytes()
                || frame.body().isInMemory()
                || frame.batch().compression() != Compression.NONE) {
            return null;
        }
        List<Node> nodes = nodes(frame);
        Body body = new Body(frame.batch(), frame.body(), wire.order(), dictionaries);
        long bytes = nodes.stream().mapToLong(body::size).sum();
        return bytes <= options.batchBytes() || frame.batch().rows() <= 1 ? null : new Pieces(nodes, body, bytes);
    }

    /// The ranges of rows of one oversized batch, in order.
    final class Pieces {
        private final List<Node> nodes;
        private final RowRanges ranges;
        private final long bytes;
        private final long rows;
        private long next;

        private Pieces(List<Node> nodes, Body body, long bytes) {
            this.nodes = nodes;
            this.ranges = new RowRanges(body);
            this.bytes = bytes;
            this.rows = nodes.getFirst().length();
        }

        boolean hasNext() {
            return next < rows;
        }

        /// The row at which the next piece starts.
        long position() {
            return next;
        }

        /// Sets the next range aside, for any thread to read.
        Range claim(boolean inParallel) {
            long from = next;
            // Views in no order make each piece fetch much of the batch. Then the rest is better read at once.
            boolean scattered = ranges.fetched() / 2 > bytes + 4096L * nodes.size();
            long count = Math.min(
                    rows - from,
                    scattered
                            ? rows
                            : Cuts.rowsPerPiece(rows, (double) bytes * PIECES_PER_LIMIT, options.batchBytes()));
            next += count;
            return new Range(
                    from, scope -> rows(count, nodes, inParallel, node -> ranges.read(node, from, count, scope)));
        }
    }

    /// Rows of an oversized batch that have not been read yet.
    record Range(long firstRow, Function<Scope, ArrayData> read) {}

    /// About how many bytes a range has.
    long pieceBytes() {
        return options.batchBytes() / PIECES_PER_LIMIT;
    }

    private List<Node> nodes(Frame frame) {
        List<Node> all =
                Node.locate(wire.columns(), frame.batch(), frame.message().version());
        List<Node> nodes = new ArrayList<>(chosen.length);
        for (int column : chosen) {
            nodes.add(all.get(column));
        }
        return nodes;
    }

    private Body body(Frame frame, Map<Long, ArrayData> dictionaries, boolean allNeeded, Scope scope) {
        Storage bytes = frame.batch().compression() == Compression.NONE
                ? frame.body()
                : frame.body().unmapped();
        if (allNeeded && bytes.size() < SMALL_BUFFER * (frame.batch().buffers().length / 2)) {
            bytes = Storage.of(bytes.fetch(0, bytes.size(), scope));
        }
        return new Body(frame.batch(), bytes, wire.order(), dictionaries);
    }

    private ArrayData rows(long count, List<Node> nodes, boolean inParallel, Function<Node, ArrayData> reader) {
        ArrayData[] columns = new ArrayData[nodes.size()];
        Parallel.forRanges(columns.length, inParallel ? 1 + columns.length / 256 : Integer.MAX_VALUE, (from, to) -> {
            for (int column = (int) from; column < to; column++) {
                try {
                    columns[column] = reader.apply(nodes.get(column));
                } catch (SagittaException e) {
                    throw e.at(Validator.place("column", schema.field(column)));
                }
            }
        });
        ArrayData rows = Structs.of(rowType, count, List.of(columns));
        Validator.batch(rows, level);
        return rows;
    }

    private static void addDictionaries(WireField column, Map<Long, WireField> byId) {
        column.forEachDictionary(field -> {
            WireField values = requireNonNull(field.values());
            WireField earlier = byId.putIfAbsent(field.id(), values);
            if (earlier != null && !earlier.type().matches(values.type())) {
                throw new InvalidDataException("dictionary " + field.id() + " is declared both as " + earlier.type()
                        + " and as " + values.type());
            }
        });
    }
}
