package dev.sagitta.parquet.internal.prune;

import dev.sagitta.compute.Expression;
import dev.sagitta.compute.internal.cast.Extensions;
import dev.sagitta.compute.internal.select.Decoding;
import dev.sagitta.core.SagittaException;
import dev.sagitta.core.internal.io.Storage;
import dev.sagitta.parquet.internal.format.BloomFilter;
import dev.sagitta.parquet.internal.format.Chunk;
import dev.sagitta.parquet.internal.format.Footer;
import dev.sagitta.parquet.internal.format.PageIndex;
import dev.sagitta.parquet.internal.format.Physical;
import dev.sagitta.parquet.internal.format.RowGroup;
import dev.sagitta.parquet.internal.format.Statistics;
import dev.sagitta.parquet.internal.schema.Leaf;
import dev.sagitta.parquet.internal.schema.Node;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DecimalType;
import dev.sagitta.type.FloatType;
import dev.sagitta.type.IntType;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Rules out row groups and pages by what a file says of their values, as far as that can be trusted.
public final class Pruning {
    private final Storage file;
    private final Footer footer;
    private final List<Node> columns;

    public Pruning(Storage file, Footer footer, List<Node> columns) {
        this.file = file;
        this.footer = footer;
        this.columns = columns;
    }

    /// The row groups in which all the conditions may hold.
    public BitSet groups(List<Expression> conditions) {
        List<RowGroup> groups = footer.groups();
        return Possible.units(
                groups.size(),
                conditions,
                name -> zones(
                        name,
                        leaf -> IntStream.range(0, groups.size())
                                .mapToObj(group -> new Zones.Zone(
                                        group, groups.get(group).rows(), statistics(leaf, groups.get(group))))
                                .toList(),
                        null));
    }

    /// The rows of a row group in which all the conditions may hold, or null if it is too long to tell.
    public @Nullable BitSet rows(RowGroup group, List<Expression> conditions) {
        return group.rows() >= Integer.MAX_VALUE || group.rows() == 0
                ? null
                : Possible.units(
                        (int) group.rows(), conditions, name -> zones(name, leaf -> pages(leaf, group), group));
    }

    /// Null for a column that is nested, whose name is not unique, or that is not compared as it is stored.
    private @Nullable Zones zones(String name, Function<Leaf, List<Zones.Zone>> zones, @Nullable RowGroup group) {
        List<Node> named = columns.stream()
                .filter(column -> column.field().name().equals(name))
                .toList();
        Leaf leaf = named.size() == 1 ? named.getFirst().leaf() : null;
        if (leaf == null) {
            return null;
        }
        DataType type = Decoding.valueType(named.getFirst().field().type());
        if (!Extensions.valueType(type).storage().equals(type.storage())) {
            return null;
        }
        try {
            BloomFilter filter =
                    group == null ? null : BloomFilter.read(file, group.chunks().get(leaf.index()));
            return new Zones(leaf, type, zones.apply(leaf), filter);
        } catch (SagittaException e) {
            throw e.at(leaf.place());
        }
    }

    private List<Zones.Zone> pages(Leaf leaf, RowGroup group) {
        PageIndex index =
                hasOwnOrder(leaf) ? PageIndex.read(file, group.chunks().get(leaf.index()), group.rows()) : null;
        if (index == null) {
            return List.of(new Zones.Zone(0, group.rows(), statistics(leaf, group)));
        }
        List<PageIndex.Page> pages = index.pages();
        return IntStream.range(0, pages.size())
                .mapToObj(page -> {
                    long first = pages.get(page).firstRow();
                    long end = page + 1 < pages.size() ? pages.get(page + 1).firstRow() : group.rows();
                    return new Zones.Zone(
                            (int) first, end - first, pages.get(page).statistics());
                })
                .toList();
    }

    /// The bounds that can be trusted, of the newer or else the older kind.
    public Statistics statistics(Leaf leaf, RowGroup group) {
        Chunk chunk = group.chunks().get(leaf.index());
        Statistics newer = chunk.statistics(false);
        if (newer.hasBounds() && hasOwnOrder(leaf)) {
            return newer;
        }
        boolean signed =
                leaf.isOrdered() && !isBytes(leaf) && !(leaf.stored() instanceof IntType integer && !integer.signed());
        return signed ? chunk.statistics(true) : newer.withoutBounds();
    }

    /// Before Arrow 4, its Parquet library compared decimals of different signs or lengths wrongly.
    private boolean hasOwnOrder(Leaf leaf) {
        Footer.Order order =
                leaf.index() < footer.orders().size() ? footer.orders().get(leaf.index()) : Footer.Order.UNKNOWN;
        return leaf.isOrdered()
                && (order == Footer.Order.OF_TYPE
                        || (order == Footer.Order.IEEE_754 && leaf.stored() instanceof FloatType))
                && !(leaf.stored() instanceof DecimalType
                        && isBytes(leaf)
                        && footer.writer().startsWith("parquet-cpp version"));
    }

    private static boolean isBytes(Leaf leaf) {
        return leaf.physical() == Physical.BYTE_ARRAY || leaf.physical() == Physical.FIXED_LEN_BYTE_ARRAY;
    }
}
