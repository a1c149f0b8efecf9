package dev.sagitta.cli;

import static dev.sagitta.compute.Expressions.call;
import static dev.sagitta.compute.Expressions.col;

import dev.sagitta.array.ChunkedArray;
import dev.sagitta.array.Int64Array;
import dev.sagitta.array.StructArray;
import dev.sagitta.compute.Compute;
import dev.sagitta.compute.Expression;
import dev.sagitta.compute.MinMax;
import dev.sagitta.compute.Option;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.table.Table;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DateType;
import dev.sagitta.type.DecimalType;
import dev.sagitta.type.DurationType;
import dev.sagitta.type.FloatType;
import dev.sagitta.type.IntType;
import dev.sagitta.type.TimeType;
import dev.sagitta.type.TimestampType;
import dev.sagitta.type.Types;
import java.util.stream.LongStream;

/// Draws how numbers or times are spread, in one line of text.
final class Histogram {
    private static final int BINS = 20;
    private static final String HEIGHTS = "·▁▂▃▄▅▆▇█";
    private static final int BAR_WIDTH = 10;

    private Histogram() {}

    static boolean suits(DataType type) {
        return type instanceof IntType || type instanceof FloatType || type instanceof DecimalType || isTemporal(type);
    }

    /// Bins of one width, from the least finite value to the greatest. There must be a finite value.
    static String of(ChunkedArray values, DataType decoded) {
        long[] counts = counts(values, decoded);
        double most = (double) LongStream.of(counts).max().orElseThrow();
        StringBuilder line = new StringBuilder();
        for (long count : counts) {
            line.append(HEIGHTS.charAt((int) Math.ceil(count / most * (HEIGHTS.length() - 1))));
        }
        return line.toString();
    }

    /// A share from 0 to 1.
    static String bar(double share) {
        int filled = (int) Math.round(share * BAR_WIDTH);
        return "█".repeat(filled) + "·".repeat(BAR_WIDTH - filled);
    }

    private static long[] counts(ChunkedArray values, DataType decoded) {
        try (Table given = Table.of("x", values);
                Table halves = Compute.project(given, halved(col("x"), decoded).as("x"));
                Table finite = Compute.filter(halves, call("is_finite", col("x")))) {
            MinMax range = Compute.minMax(finite.column(0));
            double least = range.min().asDouble();
            double width = Math.max(range.max().asDouble() - least, Double.MIN_VALUE);
            Expression bin =
                    call("floor", col("x").minus(least).dividedBy(width).times((double) BINS));
            try (ChunkedArray bins = Compute.evaluate(finite, bin.cast(Types.int64()))) {
                return tally(bins);
            }
        }
    }

    private static long[] tally(ChunkedArray bins) {
        long[] tally = new long[BINS];
        try (StructArray counted = Compute.valueCounts(bins);
                Int64Array used = (Int64Array) counted.field("values");
                Int64Array counts = (Int64Array) counted.field("counts")) {
            for (long row = 0; row < counted.length(); row++) {
                // The greatest value is at the end of the last bin.
                tally[(int) Math.min(used.getLong(row), BINS - 1)] += counts.getLong(row);
            }
        }
        return tally;
    }

    /// As doubles whose differences cannot overflow.
    private static Expression halved(Expression column, DataType type) {
        Expression number = isTemporal(type) ? column.cast(storage(type)) : column;
        return call("cast", number, Types.float64(), Option.of("safe", false)).times(0.5);
    }

    private static boolean isTemporal(DataType type) {
        return type instanceof DateType
                || type instanceof TimeType
                || type instanceof TimestampType
                || type instanceof DurationType;
    }

    private static DataType storage(DataType temporal) {
        return Layout.of(temporal).width() == Integer.BYTES ? Types.int32() : Types.int64();
    }
}
