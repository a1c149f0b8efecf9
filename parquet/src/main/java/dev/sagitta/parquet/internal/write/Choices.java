package dev.sagitta.parquet.internal.write;

import dev.sagitta.core.ArgumentException;
import dev.sagitta.parquet.ParquetEncoding;
import dev.sagitta.parquet.ParquetWriteOptions;
import dev.sagitta.parquet.internal.format.Encoding;
import dev.sagitta.parquet.internal.format.Packing;
import dev.sagitta.parquet.internal.format.Physical;
import dev.sagitta.parquet.internal.schema.Leaf;
import dev.sagitta.parquet.internal.schema.Node;
import dev.sagitta.parquet.internal.schema.Projection;
import dev.sagitta.type.NullType;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// What a writer's options mean for each leaf.
final class Choices {
    private final ParquetWriteOptions options;
    private final IdentityHashMap<Leaf, ParquetEncoding> encodings = new IdentityHashMap<>();
    private final Set<Leaf> filtered = Collections.newSetFromMap(new IdentityHashMap<>());

    /// Refuses a column that is not there, or whose type does not suit its option.
    Choices(ParquetWriteOptions options, List<Node> columns) {
        this.options = options;
        options.encodings().entrySet().stream()
                .sorted(Map.Entry.comparingByKey())
                .forEach(entry -> leaves(columns, entry.getKey()).forEach(leaf -> {
                    if (suited(entry.getValue(), leaf) == null) {
                        throw new ArgumentException(entry.getValue() + " cannot encode " + leaf.stored())
                                .at(leaf.place());
                    }
                    encodings.put(leaf, entry.getValue());
                }));
        options.bloomFilters()
                .forEach(name -> leaves(columns, name).forEach(leaf -> {
                    if (leaf.physical() == Physical.BOOLEAN) {
                        throw new ArgumentException("booleans cannot have a Bloom filter").at(leaf.place());
                    }
                    filtered.add(leaf);
                }));
    }

    Packing packing() {
        return switch (options.compression()) {
            case NONE -> Packing.UNCOMPRESSED;
            case SNAPPY -> Packing.SNAPPY;
            case ZSTD -> Packing.ZSTD;
            case GZIP -> Packing.GZIP;
            case LZ4 -> Packing.LZ4_RAW;
        };
    }

    /// Few readers take a dictionary of booleans.
    boolean allowsDictionary(Leaf leaf) {
        return leaf.physical() != Physical.BOOLEAN
                && (chosen(leaf) == ParquetEncoding.AUTOMATIC || chosen(leaf) == ParquetEncoding.DICTIONARY);
    }

    /// For the pages that no dictionary serves.
    Encoding encoding(Leaf leaf) {
        return Objects.requireNonNullElse(suited(chosen(leaf), leaf), Encoding.PLAIN);
    }

    boolean hasBloomFilter(Leaf leaf) {
        return filtered.contains(leaf);
    }

    private ParquetEncoding chosen(Leaf leaf) {
        boolean floats = leaf.physical() == Physical.FLOAT || leaf.physical() == Physical.DOUBLE;
        boolean suits = floats || options.encoding() != ParquetEncoding.BYTE_STREAM_SPLIT;
        return encodings.getOrDefault(leaf, suits ? options.encoding() : ParquetEncoding.PLAIN);
    }

    private static @Nullable Encoding suited(ParquetEncoding encoding, Leaf leaf) {
        boolean integers = Encoding.DELTA_BINARY_PACKED.holds(leaf.physical());
        boolean bytes = leaf.physical() == Physical.BYTE_ARRAY;
        return switch (encoding) {
            case AUTOMATIC ->
                integers && !(leaf.stored() instanceof NullType) ? Encoding.DELTA_BINARY_PACKED : Encoding.PLAIN;
            case DICTIONARY, PLAIN -> Encoding.PLAIN;
            case DELTA -> integers ? Encoding.DELTA_BINARY_PACKED : bytes ? Encoding.DELTA_BYTE_ARRAY : null;
            case DELTA_LENGTH -> bytes ? Encoding.DELTA_LENGTH_BYTE_ARRAY : null;
            case BYTE_STREAM_SPLIT ->
                Encoding.BYTE_STREAM_SPLIT.holds(leaf.physical()) ? Encoding.BYTE_STREAM_SPLIT : null;
        };
    }

    private static Stream<Leaf> leaves(List<Node> columns, String name) {
        return Projection.of(columns, List.of(name)).getFirst().leaves();
    }
}
