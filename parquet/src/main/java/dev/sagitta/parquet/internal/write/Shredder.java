package dev.sagitta.parquet.internal.write;

import dev.sagitta.compute.internal.run.Bits;
import dev.sagitta.compute.internal.select.Decoding;
import dev.sagitta.compute.internal.select.Selecting;
import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.parquet.internal.encoding.Flags;
import dev.sagitta.parquet.internal.encoding.Hybrid;
import dev.sagitta.parquet.internal.encoding.Output;
import dev.sagitta.parquet.internal.schema.Conversions;
import dev.sagitta.parquet.internal.schema.Leaf;
import dev.sagitta.parquet.internal.schema.Node;
import dev.sagitta.type.DictionaryType;
import dev.sagitta.type.ListType;
import dev.sagitta.type.NullType;
import dev.sagitta.type.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Takes some rows of a column apart into the levels and values of its leaves.
///
/// On the way down, an array has a row for each entry that is defined so far, and for no other.
final class Shredder {
    private final long rows;
    private final Scope scope;
    private final Scope scratch;
    private final List<Shred> shreds = new ArrayList<>();

    /// The levels of each entry, in 32 bits. While all entries have the same level, its buffer is null.
    private record Entries(
            int count,
            @Nullable Buffer repetitions,
            @Nullable Buffer definitions,
            int defined) {}

    private Shredder(long rows, Scope scope, Scope scratch) {
        this.rows = rows;
        this.scope = scope;
        this.scratch = scratch;
    }

    /// One for each leaf, in memory that `scope` holds.
    static List<Shred> of(Node column, ArrayData values, Scope scope) {
        try (Scope scratch = Scope.open()) {
            Shredder shredder = new Shredder(values.length(), scope, scratch);
            shredder.add(column, values, new Entries(Math.toIntExact(values.length()), null, null, 0));
            return shredder.shreds;
        }
    }

    private void add(Node node, ArrayData given, Entries before) {
        ArrayData all = plain(given, node);
        Bits bits = new Bits(all.length(), scratch);
        Bitmap valid = all.length() == 0 ? Bitmap.ALL_SET : bits.valid(all);
        boolean complete = valid.count(0, all.length()) == all.length();
        if (!complete && node.definition() == before.defined) {
            throw new ValueException("\"" + node.field().name() + "\" has a null, though it is declared not null");
        }
        Entries entries = node.definition() == before.defined
                ? before
                : complete && before.definitions == null
                        ? new Entries(before.count, before.repetitions, null, node.definition())
                        : define(before, valid);
        ArrayData present = complete
                ? all
                : Selecting.filter(bits.booleans(valid, Bitmap.ALL_SET), scratch)
                        .apply(all.withoutValidity());
        if (node.leaf() != null) {
            addLeaf(node.leaf(), present, entries);
        } else if (node.isList()) {
            ArrayData lists = present.layout().kind() == Layout.Kind.LIST_VIEW
                    ? Conversions.restore(
                            present,
                            new ListType(present.type().children().getFirst(), ListType.Kind.LARGE_LIST),
                            scratch)
                    : present;
            long first = lists.length() == 0 ? 0 : lists.start(0);
            ArrayData elements =
                    lists.child(0).slice(first, lists.length() == 0 ? 0 : lists.start(lists.length()) - first);
            add(node.children().getFirst(), elements, repeat(entries, lists, elements.length(), node.repetition() + 1));
        } else {
            IntStream.range(0, node.children().size())
                    .forEach(field -> add(node.children().get(field), present.field(field), entries));
        }
    }

    /// As its storage, and decoded unless it is a dictionary of plain values of a leaf.
    private ArrayData plain(ArrayData given, Node node) {
        ArrayData values = given.withType(given.type().storage());
        boolean stays = values.type() instanceof DictionaryType encoded
                && node.leaf() != null
                && !Decoding.isEncoded(encoded.values().storage());
        return stays || !Decoding.isEncoded(values.type()) ? values : plain(Decoding.decode(values, scratch), node);
    }

    /// Raises the level of each entry that is defined so far and has a value.
    private Entries define(Entries before, Bitmap valid) {
        Buffer levels = scratch.allocate(before.count, Integer.BYTES);
        Buffer flags = Flags.toBytes(valid, before.count + 1L, scratch);
        Buffer earlier = before.definitions;
        int defined = before.defined;
        if (earlier == null) {
            for (int entry = 0; entry < before.count; entry++) {
                levels.setInt(entry, defined + flags.getByte(entry));
            }
        } else {
            for (int entry = 0, row = 0; entry < before.count; entry++) {
                int level = earlier.getInt(entry);
                int alive = (defined - 1 - level) >>> (Integer.SIZE - 1);
                levels.setInt(entry, level + (alive & flags.getByte(row)));
                row += alive;
            }
        }
        return new Entries(before.count, before.repetitions, levels, defined + 1);
    }

    /// Gives each list an entry for each element, and one if it has none.
    private Entries repeat(Entries before, ArrayData lists, long elements, int level) {
        if (before.count + elements > Integer.MAX_VALUE) {
            throw new ValueException("one row has more than " + Integer.MAX_VALUE + " elements");
        }
        Buffer repetitions = filled(before.count + elements, level);
        Buffer definitions = filled(before.count + elements, before.defined + 1);
        Buffer repeated = before.repetitions == null ? filled(before.count, 0) : before.repetitions;
        Buffer defined = before.definitions == null ? filled(before.count, before.defined) : before.definitions;
        long at = 0;
        for (int entry = 0, row = 0; entry < before.count; entry++) {
            int definition = defined.getInt(entry);
            long size = definition == before.defined ? lists.size(row++) : 0;
            repetitions.setInt(at, repeated.getInt(entry));
            definitions.setInt(at, definition + Long.signum(size));
            at += Math.max(1, size);
        }
        return new Entries(
                (int) at,
                repetitions.slice(0, at * Integer.BYTES),
                at == elements ? null : definitions.slice(0, at * Integer.BYTES),
                before.defined + 1);
    }

    private Buffer filled(long count, int level) {
        Buffer levels = scratch.allocate(count, Integer.BYTES);
        for (int entry = 0, end = (int) count; entry < end; entry++) {
            levels.setInt(entry, level);
        }
        return levels;
    }

    private void addLeaf(Leaf leaf, ArrayData present, Entries entries) {
        Output levels = new Output(scratch);
        encode(entries.repetitions, leaf.repetition(), entries.count, levels);
        encode(entries.definitions, leaf.definition(), entries.count, levels);
        ArrayData values = leaf.stored() instanceof NullType
                ? ArrayData.empty(Types.int32())
                : present.hasDictionary() ? present : Conversions.toOrdered(present, leaf, scratch);
        shreds.add(new Shred(rows, entries.count, levels.finish(scope), scope.hold(values)));
    }

    /// Without a buffer, all are the greatest.
    private static void encode(@Nullable Buffer levels, int greatest, int count, Output out) {
        if (greatest == 0) {
            return;
        }
        long start = out.size();
        out.number(0, Integer.BYTES);
        if (levels == null) {
            Hybrid.repeat(greatest, count, Hybrid.width(greatest), out);
        } else {
            Hybrid.encode(levels, Hybrid.width(greatest), out);
        }
        out.written().from(start).setInt(0, (int) (out.size() - start - Integer.BYTES));
    }
}
