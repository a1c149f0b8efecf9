package dev.sagitta.parquet.internal.write;

import dev.sagitta.compute.internal.cast.Casts;
import dev.sagitta.compute.internal.hash.Distinct;
import dev.sagitta.compute.internal.select.Selecting;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.data.Cuts;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.parquet.internal.encoding.Hybrid;
import dev.sagitta.parquet.internal.schema.Conversions;
import dev.sagitta.parquet.internal.schema.Leaf;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DictionaryType;
import dev.sagitta.type.FloatType;
import dev.sagitta.type.IntType;
import dev.sagitta.type.Types;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// The dictionary of a column chunk, which serves its first pages.
///
/// @param entries as [Conversions#toOrdered] gives them
/// @param indices of 32 bits, for each page that it serves
record Dictionary(ArrayData entries, List<Buffer> indices) {
    private static final long MOST_BYTES = 1 << 20;

    // The sample is short runs from all over, in which both near and far repeats show.
    private static final int SAMPLE_RUN = 4;
    /// The sample is so large that a dictionary which just pays would show this many repeats.
    private static final int SAMPLE_REPEATS = 64;

    /// Null if one would not make the chunk smaller. A dictionary array always gets one.
    static @Nullable Dictionary of(List<ArrayData> pages, Leaf leaf, Scope scope) {
        Chunks values = new Chunks(pages.getFirst().type(), pages);
        if (values.length() == 0) {
            return null;
        }
        try (Scope scratch = Scope.open()) {
            Dictionary found = values.type() instanceof DictionaryType type
                    ? given(values, type, leaf, scratch)
                    : find(values, scratch);
            if (found != null) {
                scope.hold(found.entries);
                found.indices.forEach(scope::hold);
            }
            return found;
        }
    }

    /// Floats are told apart by their bits.
    static Distinct distinct(Chunks values, Distinct.Extra extra, Scope scope) {
        DataType bits = values.type() instanceof FloatType(int size) ? new IntType(size, true) : values.type();
        return Distinct.of(values.map(bits, page -> page.withType(bits)), extra, false, scope);
    }

    int width() {
        return Math.max(1, Hybrid.width(entries.length() - 1));
    }

    /// An array's own entries stay, in their order, unless they are many and may be mostly unused.
    private static Dictionary given(Chunks values, DictionaryType type, Leaf leaf, Scope scope) {
        DictionaryType wide = new DictionaryType(Types.int32(), type.values(), type.ordered());
        ArrayData all = Casts.apply(values, wide, true, scope).combine(scope);
        ArrayData entries = all.dictionary();
        Buffer indices = all.rows(0);
        if (entries.nullCount() > 0 || (!type.ordered() && Cuts.bytes(entries) > MOST_BYTES)) {
            Chunks named = Chunks.of(integers(indices, all.length()));
            Distinct used = distinct(named, Distinct.Extra.IDS, scope);
            entries = Selecting.take(entries, used.values(named, scope), scope);
            indices = used.ids();
        }
        // pyarrow drops a string that is repeated, and then takes the indices for those of others.
        Distinct unique = leaf.width() == Leaf.VARYING ? distinct(Chunks.of(entries), Distinct.Extra.IDS, scope) : null;
        if (unique != null && unique.size() < entries.length()) {
            indices = Selecting.take(integers(unique.ids(), entries.length()), integers(indices, all.length()), scope)
                    .rows(0);
            entries = unique.values(Chunks.of(entries), scope);
        }
        return new Dictionary(Conversions.toOrdered(entries, leaf, scope), byPage(indices, values, values.count()));
    }

    private static ArrayData integers(Buffer values, long count) {
        return ArrayData.of(Types.int32(), count, null, values);
    }

    private static @Nullable Dictionary find(Chunks values, Scope scope) {
        double bytesPerValue = values.arrays().stream().mapToDouble(Cuts::bytes).sum() / (double) values.length();
        long most = (long) (MOST_BYTES / bytesPerValue);
        if (hasFarMore(values, Math.min(most, values.length()), scope)) {
            return null;
        }
        Distinct distinct = distinct(values, Distinct.Extra.IDS, scope);
        int pages = distinct.size() <= most
                ? values.count()
                : values.chunkOf(distinct.firstRows().getLong(most));
        long served = values.start(pages);
        long size = Math.min(most, distinct.size());
        while (size > 0 && distinct.firstRows().getLong(size - 1) >= served) {
            size--;
        }
        if ((double) size * bytesPerValue + (double) served * Hybrid.width(size) / Byte.SIZE
                >= (double) served * bytesPerValue) {
            return null;
        }
        return new Dictionary(
                Selecting.takeCompact(values, distinct.rows().slice(0, size), scope),
                byPage(distinct.ids(), values, pages));
    }

    /// Whether a sample has under half the repeats that it would have among `most` equally common values.
    private static boolean hasFarMore(Chunks values, long most, Scope scope) {
        int runs = (int) Math.sqrt(2.0 * SAMPLE_REPEATS * (double) most) / SAMPLE_RUN + 1;
        long stride = values.length() / runs;
        if (stride < 3 * SAMPLE_RUN) {
            return false;
        }
        int count = runs * SAMPLE_RUN;
        Buffer rows = scope.allocate(count, Long.BYTES);
        SplittableRandom random = new SplittableRandom(0);
        for (int run = 0; run < runs; run++) {
            long first = run * stride + random.nextLong(stride - SAMPLE_RUN);
            for (int row = 0; row < SAMPLE_RUN; row++) {
                rows.setLong((long) run * SAMPLE_RUN + row, first + row);
            }
        }
        Chunks sample = Selecting.take(values, Chunks.of(ArrayData.of(Types.int64(), count, null, rows)), scope);
        double expected = count + (double) most * Math.expm1(-(double) count / (double) most);
        return (double) (count - distinct(sample, Distinct.Extra.NOTHING, scope).size()) < expected / 2;
    }

    private static List<Buffer> byPage(Buffer indices, Chunks values, int pages) {
        return IntStream.range(0, pages)
                .mapToObj(page -> indices.slice(
                        values.start(page) * Integer.BYTES, values.get(page).length() * Integer.BYTES))
                .toList();
    }
}
