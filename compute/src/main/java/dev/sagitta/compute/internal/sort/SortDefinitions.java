package dev.sagitta.compute.internal.sort;

import dev.sagitta.compute.NullPlacement;
import dev.sagitta.compute.SortOrder;
import dev.sagitta.compute.Tiebreaker;
import dev.sagitta.compute.internal.function.Call;
import dev.sagitta.compute.internal.function.Definition;
import dev.sagitta.compute.internal.select.Selecting;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Types;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.DoubleUnaryOperator;

/// The functions that put rows in order.
public final class SortDefinitions {
    private SortDefinitions() {}

    public static List<Definition> all() {
        return List.of(
                keyed(
                        Definition.Kind.ARRAY,
                        "sort_indices",
                        "The rows' numbers in stable order.",
                        SortDefinitions::indices),
                keyed(Definition.Kind.COLUMN, "sort", "The rows in stable order.", call -> rows(call, indices(call))),
                selecting(
                                Definition.Kind.ARRAY,
                                "select_k_unstable",
                                "The first `k` of `sort_indices`, without sorting the rest.",
                                SortDefinitions::first)
                        .option("sort_keys", List.of()),
                selecting(
                                Definition.Kind.COLUMN,
                                "top_k",
                                "The first `k` rows in stable order, which without keys are the greatest.",
                                call -> rows(call, first(call)))
                        .option("sort_keys", List.of("descending")),
                Definition.of(
                                Definition.Kind.ARRAY,
                                "partition_nth_indices",
                                "Row numbers with the one at `pivot` in its sorted place, and none before it greater.",
                                SortDefinitions::partition)
                        .takes(SortKeys.ACCEPTED)
                        .required("pivot", Long.class)
                        .option("null_placement", NullPlacement.AT_END),
                keyed(Definition.Kind.ARRAY, "rank", "Each row's place in the order, from 1.", SortDefinitions::rank)
                        .option("tiebreaker", Tiebreaker.FIRST),
                keyed(
                        Definition.Kind.ARRAY,
                        "rank_quantile",
                        "The share of rows before each row, where those that tie with it count half.",
                        call -> shares(call, share -> share)),
                keyed(
                        Definition.Kind.ARRAY,
                        "rank_normal",
                        "The quantile of the standard normal distribution at each `rank_quantile`.",
                        call -> shares(call, NormalQuantile::of)),
                Definition.of(
                                Definition.Kind.COLUMN,
                                "winsorize",
                                "Replaces the values beyond two quantiles with the values at them.",
                                call -> Winsorizing.apply(
                                        call.column(0),
                                        call.options().real("lower_limit"),
                                        call.options().real("upper_limit"),
                                        call.scope()))
                        .takes("numbers")
                        .required("lower_limit", Double.class)
                        .required("upper_limit", Double.class));
    }

    private static Definition keyed(Definition.Kind kind, String name, String summary, Definition.Body body) {
        return Definition.of(kind, name, summary, body)
                .takes(SortKeys.ACCEPTED)
                .option("sort_keys", List.of())
                .optional("null_placement", NullPlacement.class);
    }

    private static Definition selecting(Definition.Kind kind, String name, String summary, Definition.Body body) {
        return Definition.of(kind, name, summary, body).takes(SortKeys.ACCEPTED).required("k", Long.class);
    }

    private static Chunks indices(Call call) {
        return byKeys(call, Types.uint64(), (keys, length) -> Sorter.order(keys, length, call.scope()));
    }

    private static Chunks first(Call call) {
        long k = call.options().integer("k", 0, Long.MAX_VALUE);
        Chunks input = call.column(0);
        try (Scope scratch = Scope.open()) {
            List<KeyWords> keys = SortKeys.of(call, input, null, scratch);
            return column(Types.uint64(), FirstRows.of(keys, input.length(), k, call.scope()));
        }
    }

    private static Chunks partition(Call call) {
        Chunks input = call.column(0);
        // An expression, which gives its columns as chunks, is checked on no rows first.
        boolean trial = input.length() == 0 && call.arguments().getFirst() instanceof Chunks;
        long pivot = call.options().integer("pivot", 0, trial ? Long.MAX_VALUE : input.length());
        NullPlacement nulls = call.options().get("null_placement", NullPlacement.class);
        try (Scope scratch = Scope.open()) {
            List<KeyWords> keys = SortKeys.of(input, SortOrder.ASCENDING, nulls, scratch);
            Buffer rows = Sorter.rows(Bitmap.ALL_SET, input.length(), call.scope());
            return column(Types.uint64(), Sorter.sort(keys, rows, Wanted.at(Math.min(pivot, input.length()))));
        }
    }

    private static Chunks rank(Call call) {
        Tiebreaker tiebreaker = call.options().get("tiebreaker", Tiebreaker.class);
        return byKeys(call, Types.uint64(), (keys, length) -> Ranks.of(keys, length, tiebreaker, call.scope()));
    }

    private static Chunks shares(Call call, DoubleUnaryOperator function) {
        return byKeys(call, Types.float64(), (keys, length) -> Ranks.ofShares(keys, length, function, call.scope()));
    }

    private static Chunks byKeys(Call call, DataType type, BiFunction<List<KeyWords>, Long, Buffer> result) {
        Chunks input = call.column(0);
        NullPlacement nulls = (NullPlacement) call.options().find("null_placement");
        try (Scope scratch = Scope.open()) {
            return column(type, result.apply(SortKeys.of(call, input, nulls, scratch), input.length()));
        }
    }

    private static Chunks rows(Call call, Chunks indices) {
        return Selecting.take(call.column(0), indices, call.scope());
    }

    private static Chunks column(DataType type, Buffer values) {
        return Chunks.of(ArrayData.of(type, values.size() / Long.BYTES, null, values));
    }
}
