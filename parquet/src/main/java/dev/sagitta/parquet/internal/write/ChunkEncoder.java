package dev.sagitta.parquet.internal.write;

import static java.util.Objects.requireNonNull;

import dev.sagitta.compute.internal.hash.Distinct;
import dev.sagitta.compute.internal.run.ByteRows;
import dev.sagitta.compute.internal.select.Decoding;
import dev.sagitta.compute.internal.select.Selecting;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.parquet.internal.encoding.ByteStreams;
import dev.sagitta.parquet.internal.encoding.Delta;
import dev.sagitta.parquet.internal.encoding.DeltaBytes;
import dev.sagitta.parquet.internal.encoding.Hybrid;
import dev.sagitta.parquet.internal.encoding.Output;
import dev.sagitta.parquet.internal.encoding.Plain;
import dev.sagitta.parquet.internal.format.BloomFilter;
import dev.sagitta.parquet.internal.format.Encoding;
import dev.sagitta.parquet.internal.format.Packing;
import dev.sagitta.parquet.internal.format.PageHeader;
import dev.sagitta.parquet.internal.schema.Conversions;
import dev.sagitta.parquet.internal.schema.Leaf;
import dev.sagitta.type.Types;
import java.util.List;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/// Encodes the pages of one column chunk, on any threads.
final class ChunkEncoder {
    private final Leaf leaf;
    private final Packing packing;
    private final List<Shred> shreds;
    private final Encoding fallback;
    private final @Nullable Dictionary dictionary;
    private final Buffer bloomFilter;

    /// Finds the dictionary and the Bloom filter, which `scope` holds.
    ChunkEncoder(Leaf leaf, List<Shred> shreds, Choices choices, Scope scope) {
        this.leaf = leaf;
        this.packing = choices.packing();
        this.shreds = shreds;
        // pyarrow cannot read differences of strings into a dictionary.
        boolean encodedStrings =
                leaf.width() == Leaf.VARYING && shreds.getFirst().values().hasDictionary();
        this.fallback = encodedStrings ? Encoding.PLAIN : choices.encoding(leaf);
        List<ArrayData> values = shreds.stream().map(Shred::values).toList();
        this.dictionary = choices.allowsDictionary(leaf) ? Dictionary.of(values, leaf, scope) : null;
        this.bloomFilter = choices.hasBloomFilter(leaf) ? bloomFilter(values, scope) : Buffer.EMPTY;
    }

    Leaf leaf() {
        return leaf;
    }

    List<Shred> shreds() {
        return shreds;
    }

    /// Empty if it has none.
    Buffer bloomFilter() {
        return bloomFilter;
    }

    /// With the dictionary's.
    int pageCount() {
        return shreds.size() + (dictionary == null ? 0 : 1);
    }

    EncodedPage encode(int page) {
        Scope scope = Scope.open();
        try (Scope scratch = Scope.open()) {
            int index = page - (pageCount() - shreds.size());
            return index < 0
                    ? dictionaryPage(requireNonNull(dictionary).entries(), scope, scratch)
                    : dataPage(index, scope, scratch);
        } catch (RuntimeException | Error e) {
            scope.close();
            throw e;
        }
    }

    private EncodedPage dictionaryPage(ArrayData entries, Scope scope, Scope scratch) {
        Output out = new Output(scratch, LongUnaryOperator.identity());
        Plain.encode(Conversions.toPhysical(entries, leaf, scratch), out, scratch);
        return EncodedPage.of(
                PageHeader.Kind.DICTIONARY,
                Encoding.PLAIN,
                (int) entries.length(),
                out.written(),
                packing,
                null,
                scope);
    }

    private EncodedPage dataPage(int index, Scope scope, Scope scratch) {
        Shred shred = shreds.get(index);
        long nulls = shred.entries() - shred.values().length();
        Output out = new Output(scratch, needed -> needed + needed / 8);
        out.append(shred.levels());
        Encoding encoding = fallback;
        ArrayData seen;
        if (dictionary != null && index < dictionary.indices().size()) {
            Buffer indices = dictionary.indices().get(index);
            encoding = Encoding.RLE_DICTIONARY;
            out.number(dictionary.width(), 1);
            Hybrid.encode(indices, dictionary.width(), out);
            seen = leaf.width() == Leaf.VARYING
                    ? used(dictionary.entries(), indices, scratch)
                    : ordered(shred.values(), scratch);
        } else {
            seen = ordered(shred.values(), scratch);
            encode(Conversions.toPhysical(seen, leaf, scratch), out, scratch);
        }
        return EncodedPage.of(
                PageHeader.Kind.DATA,
                encoding,
                shred.entries(),
                out.written(),
                packing,
                Extent.of(seen, leaf, nulls, scope),
                scope);
    }

    private void encode(ArrayData values, Output out, Scope scratch) {
        switch (fallback) {
            case DELTA_BINARY_PACKED -> Delta.encode(values.rows(0), leaf.width(), out);
            case BYTE_STREAM_SPLIT -> ByteStreams.split(values.rows(0), leaf.width(), out);
            case DELTA_LENGTH_BYTE_ARRAY, DELTA_BYTE_ARRAY ->
                DeltaBytes.encode(
                        ByteRows.of(values, scratch),
                        (int) values.length(),
                        fallback == Encoding.DELTA_BYTE_ARRAY,
                        out,
                        scratch);
            default -> Plain.encode(values, out, scratch);
        }
    }

    private ArrayData ordered(ArrayData values, Scope scope) {
        return values.hasDictionary() ? Conversions.toOrdered(Decoding.decode(values, scope), leaf, scope) : values;
    }

    /// The entries that a page names, which are quicker to compare than its rows.
    private static ArrayData used(ArrayData entries, Buffer indices, Scope scope) {
        Chunks all = Chunks.of(ArrayData.of(Types.int32(), indices.size() / Integer.BYTES, null, indices));
        return all.length() == 0
                ? entries.slice(0, 0)
                : Selecting.take(
                        entries,
                        Distinct.of(all, Distinct.Extra.NOTHING, false, scope).values(all, scope),
                        scope);
    }

    private Buffer bloomFilter(List<ArrayData> pages, Scope scope) {
        try (Scope scratch = Scope.open()) {
            Chunks all = new Chunks(pages.getFirst().type(), pages);
            ArrayData distinct =
                    dictionary != null && dictionary.indices().size() == pages.size() ? dictionary.entries() : null;
            if (distinct == null) {
                List<ArrayData> plain = all.arrays().stream()
                        .map(page -> ordered(page, scratch))
                        .toList();
                Chunks values = new Chunks(plain.getFirst().type(), plain);
                distinct = Dictionary.distinct(values, Distinct.Extra.NOTHING, scratch)
                        .values(values, scratch);
            }
            return BloomFilter.encode(distinct.length(), Conversions.toPhysical(distinct, leaf, scratch)::bytes, scope);
        }
    }
}
