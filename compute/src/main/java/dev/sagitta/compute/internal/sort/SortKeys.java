package dev.sagitta.compute.internal.sort;

import dev.sagitta.compute.NullPlacement;
import dev.sagitta.compute.SortKey;
import dev.sagitta.compute.SortOrder;
import dev.sagitta.compute.Tiebreaker;
import dev.sagitta.compute.internal.cast.Extensions;
import dev.sagitta.compute.internal.compare.BytesOrder;
import dev.sagitta.compute.internal.function.Call;
import dev.sagitta.compute.internal.function.Parameter;
import dev.sagitta.compute.internal.hash.EntryCodes;
import dev.sagitta.compute.internal.run.ByteRows;
import dev.sagitta.compute.internal.run.Failures;
import dev.sagitta.compute.internal.run.Lanes;
import dev.sagitta.compute.internal.select.Decoding;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.TypeException;
import dev.sagitta.core.internal.check.Validator;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.BitWriter;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.data.Structs;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.BooleanType;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DecimalType;
import dev.sagitta.type.Field;
import dev.sagitta.type.NullType;
import dev.sagitta.type.StructType;
import dev.sagitta.type.Types;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Turns columns, and the keys that users name, into [KeyWords].
public final class SortKeys {
    public static final String ACCEPTED =
            "numbers, booleans, strings, binaries, dates, times, timestamps or durations, or a table or struct of them";

    private SortKeys() {}

    /// The keys that the options `sort_keys` and, where there is one, `null_placement` name in a call's first argument.
    static List<KeyWords> of(Call call, Chunks input, @Nullable NullPlacement everywhere, Scope scope) {
        List<?> given = call.options().get("sort_keys", List.class);
        StructType fields = input.type() instanceof StructType struct ? struct : null;
        if (fields == null && given.size() > 1) {
            throw new ArgumentException("a column of " + input.type() + " has one sort key, not " + given.size());
        }
        List<KeyWords> keys = new ArrayList<>();
        for (Object each : given.isEmpty() ? List.of(SortOrder.ASCENDING) : given) {
            SortOrder ofWhole = orderOfWhole(each, fields);
            SortKey key = ofWhole == null ? named(each) : new SortKey("", ofWhole, NullPlacement.AT_END);
            NullPlacement nulls = everywhere == null ? key.nullPlacement() : everywhere;
            if (fields == null || ofWhole != null) {
                keys.addAll(of(input, key.order(), nulls, scope));
            } else {
                keys.addAll(ofField(input, fields.indexOf(key.column()), key.order(), nulls, scope));
            }
        }
        return keys;
    }

    /// Ascending, with nulls at the end.
    public static List<KeyWords> of(Chunks column, Scope scope) {
        return of(column, SortOrder.ASCENDING, NullPlacement.AT_END, scope);
    }

    /// The keys of one column, which read memory that the column or `scope` holds. A struct goes by its fields.
    public static List<KeyWords> of(Chunks column, SortOrder order, NullPlacement nulls, Scope scope) {
        long[] entryCount = {0};
        Chunks ranks = Decoding.valueType(column.type()) instanceof StructType
                ? null
                : EntryCodes.of(
                        column,
                        Types.uint64(),
                        entries -> {
                            entryCount[0] = entries.length();
                            return Ranks.of(
                                    of(entries, order, nulls, scope), entries.length(), Tiebreaker.DENSE, scope);
                        },
                        scope);
        if (ranks != null) {
            long past = entryCount[0] + 1;
            return List.of(new Codes(ranks.combine(scope), nulls == NullPlacement.AT_END ? past : 0, past + 1));
        }
        Chunks plain = Extensions.values(Decoding.decode(column, scope), scope);
        List<KeyWords> keys = new ArrayList<>();
        if (plain.type() instanceof StructType struct) {
            for (int field = 0; field < struct.fields().size(); field++) {
                keys.addAll(ofField(plain, field, order, nulls, scope));
            }
        } else if (!(plain.type() instanceof NullType)) {
            Bitmap valid = validity(plain, scope);
            if (!valid.isAllSet()) {
                keys.add(new BitWords(valid, Bitmap.ALL_SET, nulls == NullPlacement.AT_END));
            }
            keys.add(ofValues(plain, valid, order, nulls, scope));
        }
        return keys;
    }

    /// The ascending key of a plain column, for sorting only rows that are not null.
    public static KeyWords ofValid(ArrayData rows, Scope scope) {
        return ofValues(Chunks.of(rows), Bitmap.ALL_SET, SortOrder.ASCENDING, NullPlacement.AT_END, scope);
    }

    /// Whether values of this type, which is not encoded, have an order of their own.
    public static boolean isOrdered(DataType type) {
        return Lanes.find(type) != null
                || type instanceof BooleanType
                || type instanceof DecimalType
                || type instanceof NullType
                || BytesOrder.appliesTo(type);
    }

    private static List<KeyWords> ofField(
            Chunks structs, int field, SortOrder order, NullPlacement nulls, Scope scope) {
        Field declared = structs.type().children().get(field);
        try {
            return of(
                    structs.map(declared.type(), rows -> Structs.flattenedField(rows, field, scope)),
                    order,
                    nulls,
                    scope);
        } catch (TypeException e) {
            throw e.at(Validator.place("column", declared));
        }
    }

    private static KeyWords ofValues(Chunks column, Bitmap valid, SortOrder order, NullPlacement nulls, Scope scope) {
        DataType type = column.type();
        if (!isOrdered(type)) {
            throw Failures.wrongTypes(List.of(type), ACCEPTED);
        }
        long flip = order == SortOrder.DESCENDING ? -1L : 0;
        if (BytesOrder.appliesTo(type)) {
            return ByteWords.of(ByteRows.of(column, scope), valid, flip, scope);
        }
        ArrayData rows = column.combine(scope);
        if (type instanceof BooleanType) {
            return new BitWords(rows.bits(), valid, flip != 0);
        }
        Lane lane = Lanes.find(type);
        return lane == null
                ? new WideWords(rows.rows(0), rows.layout().width() / Long.BYTES, valid, flip)
                : new LaneWords(
                        LaneWords.LOOP.of(lane),
                        rows,
                        rows.rows(0),
                        valid,
                        flip,
                        nulls == NullPlacement.AT_END ? 1 : -1);
    }

    private static Bitmap validity(Chunks column, Scope scope) {
        if (column.arrays().stream().allMatch(chunk -> chunk.nullCount() == 0)) {
            return Bitmap.ALL_SET;
        }
        BitWriter valid = new BitWriter(scope.allocateBits(column.length()));
        column.arrays().forEach(chunk -> valid.append(chunk.valid(), 0, chunk.length()));
        return new Bitmap(valid.finish(), 0);
    }

    /// The order, if this key is one for the whole input and no name of a field.
    private static @Nullable SortOrder orderOfWhole(@Nullable Object key, @Nullable StructType struct) {
        if (key instanceof String text
                && (struct == null
                        || (text.matches("(?i)(a|de)scending")
                                && struct.fields().stream()
                                        .noneMatch(field -> field.name().equals(text))))) {
            return choice(SortOrder.class, text);
        }
        return key instanceof SortOrder order ? order : null;
    }

    private static SortKey named(@Nullable Object key) {
        return switch (key) {
            case SortKey own -> own;
            case String name -> SortKey.asc(name);
            case List<?> parts
            when (parts.size() == 2 || parts.size() == 3) && parts.getFirst() instanceof String name ->
                new SortKey(
                        name,
                        choice(SortOrder.class, parts.get(1)),
                        parts.size() == 2 ? NullPlacement.AT_END : choice(NullPlacement.class, parts.get(2)));
            case null, default ->
                throw new ArgumentException("a key is a SortKey, a name, or a list of a name, an order and perhaps a "
                                + "null placement, not " + key)
                        .at("option sort_keys");
        };
    }

    private static <E extends Enum<E>> E choice(Class<E> type, @Nullable Object given) {
        for (E choice : type.getEnumConstants()) {
            if (choice.name().equalsIgnoreCase(String.valueOf(given))) {
                return choice;
            }
        }
        List<String> names = new Parameter("", type, true, null).choiceNames();
        throw new ArgumentException("it takes " + String.join(" or ", names) + ", not \"" + given + '"')
                .at("option sort_keys");
    }
}
