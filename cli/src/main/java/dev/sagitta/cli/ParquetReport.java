package dev.sagitta.cli;

import dev.sagitta.array.Array;
import dev.sagitta.array.Scalar;
import dev.sagitta.compute.Compute;
import dev.sagitta.compute.SortOrder;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.TypeException;
import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.core.internal.text.Escapes;
import dev.sagitta.core.internal.text.Grid;
import dev.sagitta.core.internal.text.Previews;
import dev.sagitta.core.internal.text.ValueFormats;
import dev.sagitta.core.internal.text.Widths;
import dev.sagitta.parquet.ParquetFile;
import dev.sagitta.parquet.ParquetInfo;
import dev.sagitta.parquet.ParquetInfo.Column;
import dev.sagitta.parquet.ParquetInfo.RowGroup;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// What `info` says about a Parquet file. It takes a line for each column, however many row groups there are.
final class ParquetReport {
    private static final int WIDEST_NAME = 60;
    private static final String UNKNOWN = "-";

    private ParquetReport() {}

    /// The first `listed` row groups, and the columns over all of them or in the one that is `chosen`.
    static List<String> lines(ParquetFile file, long listed, OptionalLong chosen) {
        ParquetInfo info = file.info();
        List<RowGroup> groups = info.rowGroups();
        if (chosen.isPresent() && chosen.getAsLong() >= groups.size()) {
            throw new ArgumentException(
                    "there is no row group " + chosen.getAsLong() + " among " + groups.size() + ", counted from 0");
        }
        List<String> lines = new ArrayList<>(List.of(
                "format:       Parquet",
                "writer:       " + (info.writer().isEmpty() ? UNKNOWN : Escapes.visible(info.writer())),
                "bytes:        " + Previews.grouped(info.bytes()),
                "rows:         " + Previews.grouped(file.rowCount()),
                "columns:      " + Previews.grouped(file.schema().size()),
                "row groups:   " + Previews.grouped(groups.size())));
        int from = (int) chosen.orElse(0);
        int to = chosen.isPresent() ? from + 1 : (int) Math.min(listed, groups.size());
        lines.addAll(groups(groups, from, to));
        if (chosen.isEmpty() && to > 0 && to < groups.size()) {
            lines.add("and " + Previews.grouped(groups.size() - to) + " more; --limit lists them");
        }
        lines.addAll(columns(chosen.isPresent() ? groups.subList(from, to) : groups));
        return lines;
    }

    private static List<String> groups(List<RowGroup> groups, int from, int to) {
        TextTable table = new TextTable(List.of("row group", "rows", "bytes", "uncompressed"), 0, 4);
        for (int index = from; index < to; index++) {
            RowGroup group = groups.get(index);
            table.add(
                    Integer.toString(index),
                    Previews.grouped(group.rows()),
                    sum(group.columns(), Column::storedBytes),
                    sum(group.columns(), Column::expandedBytes));
        }
        return table.lines();
    }

    private static List<String> columns(List<RowGroup> groups) {
        String names = "column,type,encodings,compression,bytes,uncompressed,nulls,min,max,page index,Bloom filter";
        TextTable table = new TextTable(List.of(names.split(",")), 4, 7);
        int leaves = groups.isEmpty() ? 0 : groups.getFirst().columns().size();
        for (int leaf = 0; leaf < leaves; leaf++) {
            int index = leaf;
            List<Column> chunks =
                    groups.stream().map(group -> group.columns().get(index)).toList();
            table.add(
                    Widths.cut(Escapes.cell(chunks.getFirst().path()), WIDEST_NAME),
                    chunks.getFirst().physicalType(),
                    each(chunks.stream().flatMap(chunk -> chunk.encodings().stream())),
                    each(chunks.stream().map(Column::compression)),
                    sum(chunks, Column::storedBytes),
                    sum(chunks, Column::expandedBytes),
                    chunks.stream().allMatch(chunk -> chunk.nulls().isPresent())
                            ? sum(chunks, chunk -> chunk.nulls().orElseThrow())
                            : UNKNOWN,
                    bound(chunks, Column::min, SortOrder.ASCENDING),
                    bound(chunks, Column::max, SortOrder.DESCENDING),
                    share(chunks, Column::hasPageIndex),
                    share(chunks, Column::hasBloomFilter));
        }
        return table.lines();
    }

    /// Known only if every row group that has values has its own.
    private static String bound(List<Column> chunks, Function<Column, @Nullable Scalar> side, SortOrder order) {
        Set<Scalar> bounds = new LinkedHashSet<>();
        for (Column chunk : chunks) {
            Scalar own = side.apply(chunk);
            if (own != null) {
                bounds.add(own);
            } else if (chunk.nulls().orElse(0) != chunk.values()) {
                return UNKNOWN;
            }
        }
        if (bounds.isEmpty()) {
            return UNKNOWN;
        }
        try (Array all = Array.from(
                        bounds.iterator().next().type(),
                        bounds.stream().<@Nullable Object>map(Scalar::value).toList());
                Array first = bounds.size() == 1 ? all.retain() : Compute.topK(all, 1, order);
                Scope scope = Scope.open()) {
            return ValueFormats.literals(scope.pin(first)).text(0, Grid.greatestWidth(first.type()));
        } catch (TypeException | ValueException _) {
            // The type has no order, or a bound lies outside it.
            return UNKNOWN;
        }
    }

    private static String sum(List<Column> chunks, ToLongFunction<Column> figure) {
        return Previews.grouped(chunks.stream().mapToLong(figure).sum());
    }

    private static String each(Stream<String> names) {
        return names.distinct().sorted().collect(Collectors.joining(" "));
    }

    private static String share(List<Column> chunks, Predicate<Column> has) {
        return chunks.stream().allMatch(has) ? "yes" : chunks.stream().anyMatch(has) ? "some" : "no";
    }
}
