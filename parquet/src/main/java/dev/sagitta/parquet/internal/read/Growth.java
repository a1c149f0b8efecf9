package dev.sagitta.parquet.internal.read;

import dev.sagitta.core.ValueException;
import java.util.function.LongUnaryOperator;

/// Guesses how large a batch's buffer will be, from the share of its rows that have been read.
final class Growth implements LongUnaryOperator {
    /// A few rows say too little about more than this many times as many.
    private static final double FURTHEST = 128;

    private static final double MARGIN = 1.03;

    private final long rows;
    private final long mostBytes;
    private long rowsRead;

    Growth(long rows, long mostBytes) {
        this.rows = rows;
        this.mostBytes = mostBytes;
    }

    /// Counts rows that are about to be added.
    void count(long more) {
        rowsRead += more;
    }

    /// What to throw if the batch is too much for its type.
    RuntimeException fewerRowsOr(ValueException failure) {
        return rows > 1 ? new Oversize() : failure;
    }

    long checkOffset(long size) {
        if (size > Integer.MAX_VALUE) {
            throw fewerRowsOr(new ValueException("one row has more than " + Integer.MAX_VALUE + " bytes or elements"));
        }
        return size;
    }

    @Override
    public long applyAsLong(long needed) {
        double share = Math.min(FURTHEST, (double) rows / (double) Math.max(1, rowsRead));
        if (rows > 1 && (double) needed * share > (double) mostBytes) {
            throw new Oversize();
        }
        return (long) ((double) needed * (share > 1 ? share * MARGIN : 1));
    }
}
