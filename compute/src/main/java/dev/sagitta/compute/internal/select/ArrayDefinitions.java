package dev.sagitta.compute.internal.select;

import dev.sagitta.compute.NullSelection;
import dev.sagitta.compute.internal.cast.Extensions;
import dev.sagitta.compute.internal.compare.Comparison;
import dev.sagitta.compute.internal.compare.Logic;
import dev.sagitta.compute.internal.cumulative.Cumulative;
import dev.sagitta.compute.internal.elementwise.Driver;
import dev.sagitta.compute.internal.elementwise.Promotion;
import dev.sagitta.compute.internal.function.Call;
import dev.sagitta.compute.internal.function.Definition;
import dev.sagitta.compute.internal.run.Failures;
import dev.sagitta.compute.internal.run.Pieces;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.type.BooleanType;
import dev.sagitta.type.DataType;
import dev.sagitta.type.IntType;
import dev.sagitta.type.NullType;
import dev.sagitta.type.Types;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/// The functions that pick, move or accumulate rows.
public final class ArrayDefinitions {
    static final String REPLACED = "any type, booleans, then the first type";

    private static final Definition.Kind COLUMN = Definition.Kind.COLUMN;

    private ArrayDefinitions() {}

    public static List<Definition> all() {
        return Stream.of(picking(), moving(), Cumulative.definitions(), encodings())
                .flatMap(List::stream)
                .toList();
    }

    private static List<Definition> picking() {
        return List.of(
                Definition.of(COLUMN, "filter", "The rows in which the mask is true.", ArrayDefinitions::filter)
                        .takes("any type or a table, then booleans", "values", "mask")
                        .option("null_selection_behavior", NullSelection.DROP),
                Definition.of(
                                COLUMN,
                                "take",
                                "The rows that the indices name; a null index gives a null.",
                                call -> Selecting.take(
                                        call.column(0),
                                        Call.pin(call.arguments().get(1), Types.int64(), call.scope()),
                                        call.scope()))
                        .takes("any type or a table, then integers", "values", "indices"),
                Definition.of(
                                COLUMN,
                                "drop_null",
                                "The rows that are not null; of a table, those without any null.",
                                ArrayDefinitions::dropNull)
                        .takes("any type or a table"),
                Definition.of(
                                Definition.Kind.ARRAY,
                                "indices_nonzero",
                                "The positions, as uint64, of the values that are not zero, false or null.",
                                ArrayDefinitions::nonZero)
                        .takes("numbers or booleans"));
    }

    private static List<Definition> moving() {
        return List.of(
                Definition.of(
                        COLUMN,
                        "fill_null_forward",
                        "Each null replaced by the last value before it.",
                        call -> Filling.fill(call.column(0), true, call.scope())),
                Definition.of(
                        COLUMN,
                        "fill_null_backward",
                        "Each null replaced by the first value after it.",
                        call -> Filling.fill(call.column(0), false, call.scope())),
                Definition.of(
                                COLUMN,
                                "replace_with_mask",
                                "The next replacement where the mask is true, null where it is null, or the value.",
                                Replacing::withMask)
                        .takes(REPLACED, "values", "mask", "replacements"),
                Definition.of(
                                COLUMN,
                                "scatter",
                                "Each value in the row that its index names, and null in the rows that none names.",
                                call -> Scattering.scatter(
                                        call.column(0),
                                        call.column(1),
                                        call.options().integer("max_index"),
                                        call.scope()))
                        .takes("any type, then integers", "values", "indices")
                        .option("max_index", -1L),
                Definition.of(
                                COLUMN,
                                "inverse_permutation",
                                "For each row, the position of the last index that names it.",
                                call -> Scattering.inverse(
                                        call.column(0),
                                        call.options().integer("max_index"),
                                        (IntType) call.options().find("output_type"),
                                        call.scope()))
                        .takes("integers", "indices")
                        .option("max_index", -1L)
                        .optional("output_type", IntType.class),
                Definition.of(
                                Definition.Kind.ARRAY,
                                "random",
                                "`n` doubles from 0 up to 1, the same for one initializer. Not for secrets.",
                                ArrayDefinitions::random)
                        .withoutArguments()
                        .required("n", Long.class)
                        .optional("initializer", Long.class));
    }

    private static List<Definition> encodings() {
        Definition.Body decode = call -> Decoding.decode(call.column(0), call.scope());
        return List.of(
                Definition.of(COLUMN, "run_end_encode", "Each run of equal values stored once.", ArrayDefinitions::runs)
                        .optional("run_end_type", IntType.class),
                Definition.of(COLUMN, "run_end_decode", "The plain values.", decode),
                Definition.of(COLUMN, "dictionary_decode", "The plain values.", decode));
    }

    private static Chunks filter(Call call) {
        Chunks mask = call.column(1);
        return call.options().find("null_selection_behavior") == NullSelection.DROP
                ? Selecting.filter(call.column(0), mask, call.scope())
                : Selecting.filterKeepingNulls(call.column(0), mask, call.scope());
    }

    private static Chunks dropNull(Call call) {
        Chunks values = call.column(0);
        Chunks keep = Selecting.valid(values, call.scope());
        for (int field = 0; call.isTable(0) && field < values.type().children().size(); field++) {
            keep = Driver.run(
                    Logic.AND, List.of(keep, Selecting.valid(values.field(field), call.scope())), call.scope());
        }
        return Selecting.filter(values, keep, call.scope());
    }

    private static Chunks nonZero(Call call) {
        Chunks values = Extensions.values(call.column(0), call.scope());
        DataType type = Decoding.valueType(values.type());
        if (!Promotion.isNumber(type) && !(type instanceof BooleanType) && !(type instanceof NullType)) {
            throw Failures.wrongTypes(List.of(type), "numbers or booleans");
        }
        Chunks flags = Driver.run(
                Comparison.NOT_EQUAL, List.of(values, type instanceof BooleanType ? false : 0), call.scope());
        return Chunks.of(
                Selecting.positions(flags.combine(call.scope()), call.scope()).withType(Types.uint64()));
    }

    private static Chunks runs(Call call) {
        IntType runEnds = call.options().find("run_end_type") instanceof IntType given ? given : Types.int32();
        Chunks values = call.column(0);
        return values.map(
                Types.runEndEncoded(runEnds, Decoding.valueType(values.type())),
                chunk -> RunEncoding.encode(chunk, runEnds, call.scope()));
    }

    private static Chunks random(Call call) {
        long length = call.options().integer("n", 0, Long.MAX_VALUE);
        SplittableRandom root = call.options().find("initializer") instanceof Long seed
                ? new SplittableRandom(seed)
                : new SplittableRandom();
        Buffer values = call.scope().allocate(length, Double.BYTES);
        Pieces pieces = Pieces.of(length);
        List<SplittableRandom> sources =
                Stream.generate(root::split).limit(pieces.count()).toList();
        pieces.forEach(piece -> {
            SplittableRandom source = sources.get(piece.index());
            for (long row = piece.from(); row < piece.to(); row++) {
                values.setLong(row, Double.doubleToRawLongBits(source.nextDouble()));
            }
        });
        return Chunks.of(ArrayData.of(Types.float64(), length, null, values));
    }
}
