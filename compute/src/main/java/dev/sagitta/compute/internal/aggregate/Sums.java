package dev.sagitta.compute.internal.aggregate;

import dev.sagitta.array.Scalar;
import dev.sagitta.compute.internal.elementwise.Promotion;
import dev.sagitta.compute.internal.run.Failures;
import dev.sagitta.compute.internal.run.Lanes;
import dev.sagitta.compute.internal.run.Strides;
import dev.sagitta.compute.internal.select.Decoding;
import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.data.Runs;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.BooleanType;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DecimalType;
import dev.sagitta.type.DurationType;
import dev.sagitta.type.FloatType;
import dev.sagitta.type.IntType;
import dev.sagitta.type.NullType;
import dev.sagitta.type.RunEndType;
import dev.sagitta.type.Types;
import java.lang.invoke.MethodHandles;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;

/// Sum and mean. Integers and decimals are added exactly, so only a total that does not fit is an overflow.
public final class Sums {
    private static final String ACCEPTED = "numbers, booleans or durations";
    // From this many rows in a run, multiplying its value beats spreading it.
    private static final int LONG_RUN = 512;
    private static final Shape<Lane, SumLoop> SCALAR = new Shape<>(MethodHandles.lookup(), "ScalarSum", SumLoop.class);
    private static final Shape<Lane, SumLoop> VECTOR = new Shape<>(MethodHandles.lookup(), "VectorSum", SumLoop.class);

    private Sums() {}

    /// The sum of `count` values: in `real` for floats, and otherwise in `exact`.
    private record Total(long count, BigInteger exact, double real) {
        static final Total NONE = new Total(0, BigInteger.ZERO, 0);

        Total plus(Total other) {
            return new Total(count + other.count, exact.add(other.exact), real + other.real);
        }

        Total times(long repeats) {
            return new Total(count * repeats, exact.multiply(BigInteger.valueOf(repeats)), real * (double) repeats);
        }
    }

    public static Scalar sum(Chunks column) {
        DataType type = Decoding.valueType(column.type());
        Total total = total(column, type);
        DataType result = sumType(type);
        if (total.count() == 0 || type instanceof FloatType) {
            return Scalar.of(result, total.count() == 0 ? null : total.real());
        }
        BigDecimal value = new BigDecimal(total.exact(), scale(type));
        try {
            return Scalar.of(result, value);
        } catch (ValueException _) {
            throw new ValueException("the total " + value.toPlainString() + " overflows " + result);
        }
    }

    public static Scalar mean(Chunks column) {
        DataType type = Decoding.valueType(column.type());
        Total total = total(column, type);
        boolean keepsType = type instanceof DecimalType || type instanceof DurationType;
        if (total.count() == 0) {
            return Scalar.of(keepsType ? type : Types.float64(), null);
        }
        BigDecimal sum = new BigDecimal(total.exact(), scale(type));
        BigDecimal count = BigDecimal.valueOf(total.count());
        if (keepsType) {
            return Scalar.of(type, sum.divide(count, RoundingMode.HALF_UP));
        }
        return Scalar.of(
                type instanceof FloatType
                        ? total.real() / (double) total.count()
                        : sum.divide(count, MathContext.DECIMAL128).doubleValue());
    }

    static SumLoop scalarTwin(Lane lane) {
        return SCALAR.of(lane);
    }

    private static DataType sumType(DataType type) {
        return switch (type) {
            case BooleanType _ -> Types.uint64();
            case IntType integer -> new IntType(Long.SIZE, integer.signed());
            case FloatType _ -> Types.float64();
            case DecimalType decimal ->
                Types.decimal(DecimalType.maxPrecision(Math.max(128, decimal.bits())), decimal.scale());
            case NullType _ -> Types.int64();
            default -> type;
        };
    }

    private static int scale(DataType type) {
        return type instanceof DecimalType decimal ? decimal.scale() : 0;
    }

    private static Total total(Chunks column, DataType type) {
        if (type instanceof NullType) {
            return Total.NONE;
        }
        if (!(Promotion.isNumber(type) || type instanceof BooleanType || type instanceof DurationType)) {
            throw Failures.wrongTypes(List.of(type), ACCEPTED);
        }
        Total total = Total.NONE;
        if (column.type() instanceof RunEndType
                && column.length() / LONG_RUN
                        > column.map(column.type(), Decoding::entries).length()) {
            for (ArrayData runs : column.arrays()) {
                total = total.plus(ofRuns(runs, type));
            }
            return total;
        }
        for (Total part : Reduction.parts(column, Sums::part)) {
            total = total.plus(part);
        }
        return total;
    }

    private static Total ofRuns(ArrayData runs, DataType type) {
        Total total = Total.NONE;
        for (long run = Runs.find(runs, 0), row = 0; row < runs.length(); row = Runs.end(runs, run++)) {
            total = total.plus(
                    total(Chunks.of(runs.child(1).slice(run, 1)), type).times(Runs.end(runs, run) - row));
        }
        return total;
    }

    private static Total part(ArrayData rows, Scope scratch) {
        long length = rows.length();
        long count = length - rows.nullCount();
        Bitmap valid = rows.valid();
        if (rows.type() instanceof BooleanType) {
            return new Total(
                    count,
                    BigInteger.valueOf(rows.bits().and(valid, length, scratch).count(0, length)),
                    0);
        }
        Lane lane = Lanes.find(rows.type());
        if (lane == null) {
            return new Total(count, wideDecimals(rows), 0);
        }
        SumLoop loop = (Lanes.useMasks(lane) ? VECTOR : SCALAR).of(lane);
        if (lane.isFloat()) {
            return new Total(count, BigInteger.ZERO, loop.floats(rows.rows(0), valid, length));
        }
        BigInteger[] sum = {BigInteger.ZERO};
        Strides.forEach(loop, length, (from, to) -> sum[0] = sum[0].add(loop.integers(rows.rows(0), valid, from, to)));
        return new Total(count, sum[0], 0);
    }

    /// Adds each word of the values by itself; only the highest is signed.
    private static BigInteger wideDecimals(ArrayData rows) {
        int words = rows.layout().width() / Long.BYTES;
        Buffer values = rows.rows(0);
        Bitmap valid = rows.valid();
        BigInteger total = BigInteger.ZERO;
        for (int word = words - 1; word >= 0; word--) {
            SumLoop loop = SCALAR.of(word == words - 1 ? Lane.signed(Long.BYTES) : Lane.unsigned(Long.BYTES));
            total = total.shiftLeft(Long.SIZE)
                    .add(loop.everyNth(values.from((long) word * Long.BYTES), words, valid, 0, rows.length()));
        }
        return total;
    }
}
