package dev.sagitta.compute.internal.aggregate;

import dev.sagitta.compute.internal.cast.Unscaled;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.WideIntegers;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DecimalType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.HashMap;
import java.util.Map;

/// Products of decimals, carried with far more digits than a result has, and rounded to its scale at the end.
final class DecimalProducts extends Accumulator {
    private static final MathContext CARRIED = new MathContext(120, RoundingMode.HALF_EVEN);

    // A product is its digits divided by ten to the power in its record, which may outgrow a BigDecimal's scale.
    private final Map<Long, BigInteger> digits = new HashMap<>();
    private final int scale;

    DecimalProducts(DecimalType type, Quorum quorum) {
        super(type, quorum, 0);
        this.scale = type.scale();
    }

    @Override
    void addToGroups(ArrayData rows, Buffer ids) {
        forBlocks(rows, ids, (from, count, records) -> {
            for (int i = 0; i < count; i++) {
                times(records[i], rows, from + i);
            }
        });
    }

    @Override
    void addToOne(ArrayData rows, Scope scratch) {
        for (long row = 0; row < rows.length(); row++) {
            times(record(0), rows, row);
        }
    }

    @Override
    void mergeRecord(long to, Accumulator later, long from) {
        times(to, ((DecimalProducts) later).digitsOf(from), later.state.getLong(from + OWN));
    }

    @Override
    ArrayData results(Scope scope) {
        DataType result = Sums.widened(type);
        Unscaled stored = Unscaled.of(result);
        int far = 2 * CARRIED.getPrecision();
        return Results.fixed(
                result,
                groups,
                this::hasQuorum,
                (out, group) -> {
                    int extraDigits = Math.clamp(state.getLong(record(group) + OWN) - scale, -far, far);
                    BigDecimal product = new BigDecimal(digitsOf(record(group)), extraDigits);
                    if (!stored.set(
                            out,
                            group,
                            product.setScale(0, RoundingMode.HALF_UP).unscaledValue())) {
                        throw overflow("the product", result, group);
                    }
                },
                scope);
    }

    private BigInteger digitsOf(long record) {
        return digits.getOrDefault(record, BigInteger.ONE);
    }

    private void times(long record, ArrayData rows, long row) {
        if (rows.isValid(row)) {
            times(record, WideIntegers.read(rows.rows(0), row, rows.layout().width()), scale);
        }
    }

    private void times(long record, BigInteger factor, long factorScale) {
        BigDecimal product = new BigDecimal(digitsOf(record).multiply(factor), CARRIED);
        digits.put(record, product.unscaledValue());
        increase(record + OWN, factorScale + product.scale());
    }
}
