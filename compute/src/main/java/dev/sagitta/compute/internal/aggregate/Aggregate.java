package dev.sagitta.compute.internal.aggregate;

import dev.sagitta.compute.internal.cast.Casts;
import dev.sagitta.compute.internal.cast.Extensions;
import dev.sagitta.compute.internal.function.Call;
import dev.sagitta.compute.internal.function.Definition;
import dev.sagitta.compute.internal.function.Options;
import dev.sagitta.compute.internal.run.Failures;
import dev.sagitta.compute.internal.select.Decoding;
import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.DataType;
import dev.sagitta.type.IntType;
import dev.sagitta.type.Types;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// One aggregate, from which come its function of a whole column and its `hash_` function of groups.
///
/// @param options declares its options on either function
/// @param accumulator starts one for a type that is not encoded, and refuses a wrong type
public record Aggregate(
        String name,
        String summary,
        String accepts,
        UnaryOperator<Definition> options,
        BiFunction<DataType, Options, Accumulator> accumulator) {
    // Each id up to the greatest takes memory, whether or not a row has it.
    private static final long SPARE_GROUPS = 1 << 24;

    /// Starts accumulators for a type that is not encoded. The options are given as a call takes them.
    public Supplier<Accumulator> starter(DataType type, List<@Nullable Object> given, Scope scope) {
        Options chosen = Call.of(ofColumn().withoutArguments(), given, scope).options();
        return starter(type, chosen);
    }

    /// The function that gives a scalar.
    Definition ofColumn() {
        return whole(Definition.Kind.AGGREGATE, UnaryOperator.identity());
    }

    /// The function that gives the elements of the one group's list.
    Definition ofColumnAsArray() {
        return whole(Definition.Kind.ARRAY, list -> list.child(0));
    }

    Definition ofGroups() {
        Definition.Body body = call -> grouped(call, call.column(0), call.column(1));
        return options.apply(Definition.of(Definition.Kind.ARRAY, "hash_" + name, groupedSummary(), body)
                .takes(accepts + "; then integers from 0", "values", "group_ids"));
    }

    /// For an aggregate that needs no values.
    Definition ofGroupsAlone() {
        Definition.Body body = call -> grouped(call, call.column(0), call.column(0));
        return Definition.of(Definition.Kind.ARRAY, "hash_" + name, groupedSummary(), body)
                .takes("integers from 0", "group_ids");
    }

    private String groupedSummary() {
        return "For each group, " + Character.toLowerCase(summary.charAt(0)) + summary.substring(1);
    }

    private Definition whole(Definition.Kind kind, UnaryOperator<ArrayData> shape) {
        Definition.Body body = call -> {
            Chunks column = call.column(0);
            return Chunks.of(shape.apply(Reduction.whole(column, starter(column, call), call.scope())));
        };
        return options.apply(Definition.of(kind, name, summary, body).takes(accepts));
    }

    private Supplier<Accumulator> starter(Chunks column, Call call) {
        return starter(Decoding.valueType(column.type()), call.options());
    }

    /// One that takes any type only moves or counts rows, so an extension stays what it is.
    private Supplier<Accumulator> starter(DataType type, Options chosen) {
        DataType values = accepts.equals(AggregateDefinitions.ANY) ? type : Extensions.valueType(type);
        return () -> accumulator.apply(values, chosen);
    }

    private Chunks grouped(Call call, Chunks values, Chunks ids) {
        if (!(Decoding.valueType(ids.type()) instanceof IntType)) {
            throw Failures.wrongTypes(List.of(ids.type()), "group ids that are integers");
        }
        if (values.length() != ids.length()) {
            throw Failures.differentLengths(values.length(), ids.length());
        }
        try (Scope scratch = Scope.open()) {
            ArrayData own = Casts.apply(ids, Types.int32(), true, scratch).combine(scratch);
            return Chunks.of(
                    Reduction.grouped(values, own.rows(0), groupCount(own), starter(values, call), call.scope()));
        }
    }

    private static int groupCount(ArrayData ids) {
        KeyRange range = Extremes.keys(Chunks.of(ids));
        int most = (int) Math.min(Integer.MAX_VALUE, ids.length() + SPARE_GROUPS);
        if (ids.nullCount() == 0 && range.least() >= 0 && range.greatest() < most) {
            return range.isEmpty() ? 0 : (int) range.greatest() + 1;
        }
        long row = 0;
        while (ids.isValid(row) && Integer.compareUnsigned(ids.rows(0).getInt(row), most) < 0) {
            row++;
        }
        throw new ValueException("a group id is from 0 to " + (most - 1) + ", not " + Failures.valueAt(ids, row)
                        + "; dictionary_encode gives any keys such ids")
                .at("row " + row);
    }
}
