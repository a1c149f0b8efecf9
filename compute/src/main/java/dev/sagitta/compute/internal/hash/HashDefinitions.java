package dev.sagitta.compute.internal.hash;

import dev.sagitta.compute.NullEncoding;
import dev.sagitta.compute.internal.function.Definition;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.data.Structs;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.Field;
import dev.sagitta.type.Types;
import java.util.List;

/// The functions that tell equal values from distinct ones.
public final class HashDefinitions {
    private HashDefinitions() {}

    public static List<Definition> all() {
        return List.of(
                Definition.of(
                                Definition.Kind.ARRAY,
                                "unique",
                                "Each distinct value once, null too, in order of first appearance.",
                                call -> unique(call.column(0), call.scope()))
                        .takes(KeyForm.ACCEPTED),
                Definition.of(
                                Definition.Kind.ARRAY,
                                "value_counts",
                                "Each distinct value with its number of rows, as a struct of `values` and `counts`.",
                                call -> valueCounts(call.column(0), call.scope()))
                        .takes(KeyForm.ACCEPTED),
                Definition.of(
                                Definition.Kind.COLUMN,
                                "dictionary_encode",
                                "The same values as int32 indices into one dictionary of the distinct ones.",
                                call -> DictionaryEncoding.encode(
                                        call.column(0),
                                        call.options().get("null_encoding", NullEncoding.class),
                                        call.scope()))
                        .takes(KeyForm.ACCEPTED)
                        .option("null_encoding", NullEncoding.MASK),
                lookup("is_in", "Whether each value is in the set.", false),
                lookup("index_in", "Where each value first is in the set, or null if it is not there.", true));
    }

    private static Definition lookup(String name, String summary, boolean givesPositions) {
        return Definition.elementWith(name, summary, options -> new SetLookup(options, givesPositions))
                .takes(ExactValues.ACCEPTED)
                .required("value_set", Object.class)
                .option("skip_nulls", false);
    }

    private static Chunks unique(Chunks column, Scope scope) {
        return Chunks.of(
                Distinct.of(column, Distinct.Extra.NOTHING, false, scope).values(column, scope));
    }

    private static Chunks valueCounts(Chunks column, Scope scope) {
        Distinct distinct = Distinct.of(column, Distinct.Extra.COUNTS, false, scope);
        return Chunks.of(Structs.of(
                Types.struct(Field.of("values", column.type()), Field.of("counts", Types.int64())),
                distinct.size(),
                List.of(
                        distinct.values(column, scope),
                        ArrayData.of(Types.int64(), distinct.size(), null, distinct.counts()))));
    }
}
