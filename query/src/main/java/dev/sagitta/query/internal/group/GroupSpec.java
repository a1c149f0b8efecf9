package dev.sagitta.query.internal.group;

import dev.sagitta.compute.internal.aggregate.Accumulator;
import dev.sagitta.compute.internal.hash.Distinct;
import dev.sagitta.compute.internal.hash.RowKeys;
import dev.sagitta.compute.internal.run.Pieces;
import dev.sagitta.compute.internal.select.Decoding;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.data.Structs;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.query.internal.run.Dealt;
import dev.sagitta.type.StructType;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/// What a grouping does, bound to its input, whose first columns are the keys.
///
/// @param input the type of the rows once dictionaries and runs are decoded
/// @param output the keys, then the measures
public record GroupSpec(StructType input, int keyCount, List<Measure> measures, StructType output) {

    /// Stands for the values of an aggregate that has none.
    public static final StructType NO_COLUMNS = new StructType(List.of());

    private static final int SAMPLE_ROWS = 2048;

    /// One aggregate, of the column at this position or, if that is negative, of the rows themselves.
    public record Measure(Supplier<Accumulator> start, int column, boolean isBounded) {}

    StructType keyType() {
        return new StructType(input.fields().subList(0, keyCount));
    }

    List<ArrayData> keys(ArrayData rows) {
        return IntStream.range(0, keyCount).mapToObj(rows::field).toList();
    }

    /// Whether a group's state stays small however many rows it gets.
    boolean isBounded() {
        return measures.stream().allMatch(Measure::isBounded);
    }

    /// About how much memory a group takes, with room to grow.
    long bytesPerGroup(double bytesPerRow) {
        return 64 + 64L * measures.size() + (long) (2 * bytesPerRow);
    }

    /// Whether a large batch's first keys are nearly all distinct.
    boolean startsWithManyKeys(ArrayData rows) {
        if (keyCount == 0 || rows.length() < Pieces.ROWS / 2) {
            return false;
        }
        try (Scope scratch = Scope.open()) {
            Chunks sample = Chunks.of(RowKeys.of(keys(rows.slice(0, SAMPLE_ROWS)), scratch));
            return Distinct.of(sample, Distinct.Extra.NOTHING, true, scratch).size() > SAMPLE_ROWS * 0.97;
        }
    }

    Dealt deal(ArrayData rows, int level) {
        try (Scope scratch = Scope.open()) {
            ArrayData plain = Structs.of(
                    input,
                    rows.length(),
                    IntStream.range(0, input.fields().size())
                            .mapToObj(column -> Decoding.decode(rows.field(column), scratch))
                            .toList());
            return Dealt.of(plain, RowKeys.of(keys(plain), scratch), level);
        }
    }
}
