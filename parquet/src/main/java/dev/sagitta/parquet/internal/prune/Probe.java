package dev.sagitta.parquet.internal.prune;

import dev.sagitta.compute.Expression;
import dev.sagitta.compute.Expressions;
import dev.sagitta.compute.internal.expression.Evaluation;
import dev.sagitta.core.TypeException;
import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Floats;
import dev.sagitta.core.internal.data.Structs;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.parquet.internal.format.BloomFilter;
import dev.sagitta.parquet.internal.schema.Conversions;
import dev.sagitta.parquet.internal.schema.Leaf;
import dev.sagitta.type.BooleanType;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DecimalType;
import dev.sagitta.type.FloatType;
import dev.sagitta.type.IntType;
import dev.sagitta.type.IntervalType;
import dev.sagitta.type.NullType;
import dev.sagitta.type.Schema;
import dev.sagitta.type.TimestampType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Asks a Bloom filter about a constant, if just one stored form of a value can equal it.
final class Probe {
    private Probe() {}

    static boolean mayHave(BloomFilter filter, Leaf leaf, DataType type, @Nullable Object constant) {
        boolean oneForm = switch (leaf.stored().storage()) {
            case BooleanType _, NullType _, IntervalType _ -> false;
            case DecimalType _ -> leaf.width() > 0 && leaf.width() <= 2 * Long.BYTES;
            case TimestampType _ -> leaf.width() == Long.BYTES;
            case IntType integer -> integer.signed() || integer.bits() >= Integer.SIZE;
            default -> true;
        };
        if (!oneForm) {
            return true;
        }
        try (Scope scratch = Scope.open()) {
            Expression given = constant instanceof Expression expression ? expression : Expressions.lit(constant);
            Expression value = given.cast(type);
            Schema none = Schema.of();
            List<ArrayData> results = Evaluation.prepare(
                            List.of(given, value, Expressions.call("equal", value, constant)), none, scratch)
                    .apply(Structs.of(none.toStruct(), 1, List.of()), scratch);
            ArrayData own = results.get(1);
            // Many integers round to one float, and both zeros are equal.
            boolean several = type.storage() instanceof FloatType
                    ? Floats.read(own.rows(0), 0, leaf.width()) == 0
                    : results.getFirst().type() instanceof FloatType;
            if (several
                    || !results.getLast().isValid(0)
                    || !results.getLast().bits().get(0)) {
                return true;
            }
            ArrayData stored = own.type().storage() instanceof DecimalType
                    ? Conversions.restore(own, leaf.stored(), scratch)
                    : own;
            return filter.mayHave(Conversions.toPhysical(Conversions.toOrdered(stored, leaf, scratch), leaf, scratch)
                    .bytes(0));
        } catch (TypeException | ValueException _) {
            return true;
        }
    }
}
