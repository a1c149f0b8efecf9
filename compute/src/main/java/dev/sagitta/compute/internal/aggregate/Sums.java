package dev.sagitta.compute.internal.aggregate;

import dev.sagitta.compute.internal.elementwise.Promotion;
import dev.sagitta.compute.internal.run.Failures;
import dev.sagitta.compute.internal.run.Lanes;
import dev.sagitta.compute.internal.run.Strides;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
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
import dev.sagitta.type.Types;
import java.lang.invoke.MethodHandles;
import java.math.BigInteger;
import java.util.List;

/// Sums and means: their types, and the loops for one group.
final class Sums {
    static final String ACCEPTED = "numbers, booleans or durations";

    private static final Shape<Lane, SumLoop> SCALAR = new Shape<>(MethodHandles.lookup(), "ScalarSum", SumLoop.class);
    private static final Shape<Lane, SumLoop> VECTOR = new Shape<>(MethodHandles.lookup(), "VectorSum", SumLoop.class);

    private Sums() {}

    enum Goal {
        SUM,
        WRAPPING_SUM,
        MEAN
    }

    static Accumulator of(DataType type, Quorum quorum, Goal goal) {
        if (!(Promotion.isNumber(type)
                || type instanceof BooleanType
                || type instanceof DurationType
                || type instanceof NullType)) {
            throw Failures.wrongTypes(List.of(type), ACCEPTED);
        }
        return type instanceof FloatType
                ? new FloatSums(type, quorum, goal == Goal.MEAN)
                : new ExactSums(type instanceof NullType ? Types.int64() : type, quorum, goal);
    }

    /// The type of a sum or a product.
    static DataType widened(DataType type) {
        return switch (type) {
            case BooleanType _ -> Types.uint64();
            case IntType integer -> new IntType(Long.SIZE, integer.signed());
            case DecimalType decimal ->
                Types.decimal(DecimalType.maxPrecision(Math.max(128, decimal.bits())), decimal.scale());
            case NullType _ -> Types.int64();
            default -> type;
        };
    }

    static SumLoop loop(Lane lane) {
        return (Lanes.useMasks(lane) ? VECTOR : SCALAR).of(lane);
    }

    static SumLoop scalarTwin(Lane lane) {
        return SCALAR.of(lane);
    }

    /// The sum of one piece of anything but floats.
    static BigInteger exact(ArrayData rows, Scope scratch) {
        long length = rows.length();
        Bitmap valid = rows.valid();
        if (rows.type() instanceof BooleanType) {
            return BigInteger.valueOf(rows.bits().and(valid, length, scratch).count(0, length));
        }
        Lane lane = Lanes.find(rows.type());
        if (lane == null) {
            return wideDecimals(rows);
        }
        SumLoop loop = loop(lane);
        BigInteger[] sum = {BigInteger.ZERO};
        Strides.forEach(loop, length, (from, to) -> sum[0] = sum[0].add(loop.integers(rows.rows(0), valid, from, to)));
        return sum[0];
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
