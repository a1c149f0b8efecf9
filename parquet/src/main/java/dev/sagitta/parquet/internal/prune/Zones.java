package dev.sagitta.parquet.internal.prune;

import dev.sagitta.array.Scalar;
import dev.sagitta.compute.Expression;
import dev.sagitta.compute.Expressions;
import dev.sagitta.compute.internal.expression.Evaluation;
import dev.sagitta.core.InvalidDataException;
import dev.sagitta.core.TypeException;
import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.data.Structs;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.parquet.internal.format.BloomFilter;
import dev.sagitta.parquet.internal.format.Statistics;
import dev.sagitta.parquet.internal.schema.Leaf;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Field;
import dev.sagitta.type.FloatType;
import dev.sagitta.type.NullType;
import dev.sagitta.type.Schema;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// What is known of one flat column in each of some row groups or pages. Each test gives the zones that may pass it.
///
/// Bounds are compared by the functions that compare rows, so the two agree on units, scales and literals.
final class Zones {
    /// Trying a constant takes as long as reading so many rows, so a long list is tried only on large zones.
    private static final long ROWS_PER_CONSTANT = 4096;

    private static final int FEW_CONSTANTS = 8;
    private static final Expression MIN = Expressions.col("min");
    private static final Expression MAX = Expressions.col("max");

    private final Leaf leaf;
    private final DataType type;
    private final List<Zone> zones;
    private final @Nullable BloomFilter filter;
    // Where the bounds are missing, NaN, or in the wrong order.
    private final BitSet unbounded;

    /// @param start the first unit that it covers
    record Zone(int start, long rows, Statistics statistics) {}

    /// @param filter of the values in all the zones
    Zones(Leaf leaf, DataType type, List<Zone> zones, @Nullable BloomFilter filter) {
        this.leaf = leaf;
        this.type = type;
        this.zones = zones;
        this.filter = filter;
        this.unbounded = otherThan(true, MIN.le(MAX));
    }

    BitSet toUnits(BitSet chosen, int units) {
        BitSet covered = new BitSet(units);
        chosen.stream()
                .forEach(zone -> covered.set(
                        zones.get(zone).start, zone + 1 < zones.size() ? zones.get(zone + 1).start : units));
        return covered;
    }

    BitSet withNulls() {
        return where(zone -> zone.statistics.nulls() != 0 || type instanceof NullType);
    }

    BitSet withValues() {
        return where(
                zone -> zone.statistics.nulls() != zone.rows || zone.statistics.hasBounds() || leaf.definition() == 0);
    }

    /// For a comparison with a constant, whose answer changes at most once between the least value and the greatest.
    BitSet ordered(UnaryOperator<Expression> comparison, boolean answer) {
        BitSet passing = otherThan(!answer, comparison.apply(MIN));
        passing.or(otherThan(!answer, comparison.apply(MAX)));
        return settled(passing, !answer);
    }

    BitSet equalTo(@Nullable Object constant, boolean answer) {
        if (!answer) {
            return settled(
                    otherThan(
                            true,
                            Expressions.call("equal", MIN, constant).and(Expressions.call("equal", MAX, constant))),
                    true);
        }
        BitSet passing = settled(
                otherThan(
                        false,
                        Expressions.call("less_equal", MIN, constant)
                                .and(Expressions.call("greater_equal", MAX, constant))),
                false);
        return filter == null || passing.isEmpty() || Probe.mayHave(filter, leaf, type, constant)
                ? passing
                : new BitSet();
    }

    /// As `is_in`, which differs from `equal` on nulls and floats.
    BitSet anyOf(Collection<?> constants) {
        long rows = zones.stream().mapToLong(Zone::rows).sum();
        if (type instanceof FloatType
                || constants.size() > Math.max(FEW_CONSTANTS, rows / ROWS_PER_CONSTANT)
                || constants.stream()
                        .anyMatch(value -> value == null
                                || value instanceof Double
                                || value instanceof Float
                                || value instanceof Scalar)) {
            return where(_ -> true);
        }
        BitSet passing = new BitSet();
        constants.forEach(constant -> passing.or(equalTo(constant, true)));
        return passing;
    }

    /// Adds the zones whose bounds say nothing, and drops those that have only nulls.
    private BitSet settled(BitSet byBounds, boolean nanPasses) {
        byBounds.or(unbounded);
        if (nanPasses && type.storage() instanceof FloatType) {
            byBounds.or(where(zone -> zone.statistics.nans() != 0));
        }
        byBounds.and(withValues());
        return byBounds;
    }

    /// Where a test of the bounds does not give this answer.
    private BitSet otherThan(boolean answer, Expression test) {
        BitSet others = where(_ -> true);
        try (Scope scratch = Scope.open()) {
            Schema schema = Schema.of(Field.of(MIN.name(), type), Field.of(MAX.name(), type));
            ArrayData bounds = Structs.of(
                    schema.toStruct(),
                    zones.size(),
                    List.of(
                            Bounds.of(
                                    zones.stream()
                                            .<byte @Nullable []>map(zone -> zone.statistics.min())
                                            .toList(),
                                    leaf,
                                    type,
                                    scratch),
                            Bounds.of(
                                    zones.stream()
                                            .<byte @Nullable []>map(zone -> zone.statistics.max())
                                            .toList(),
                                    leaf,
                                    type,
                                    scratch)));
            ArrayData answers = Evaluation.run(List.of(test), schema, Chunks.of(bounds), scratch)
                    .getFirst()
                    .combine(scratch);
            IntStream.range(0, zones.size())
                    .filter(zone -> answers.isValid(zone) && answers.bits().get(zone) == answer)
                    .forEach(others::clear);
        } catch (TypeException | ValueException | InvalidDataException _) {
            // Then the bounds say nothing.
        }
        return others;
    }

    private BitSet where(Predicate<Zone> test) {
        BitSet passing = new BitSet();
        IntStream.range(0, zones.size())
                .filter(zone -> test.test(zones.get(zone)))
                .forEach(passing::set);
        return passing;
    }
}
