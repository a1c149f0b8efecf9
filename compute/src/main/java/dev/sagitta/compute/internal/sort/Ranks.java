package dev.sagitta.compute.internal.sort;

import dev.sagitta.compute.Tiebreaker;
import dev.sagitta.compute.internal.run.Pieces;
import dev.sagitta.compute.internal.run.Signs;
import dev.sagitta.compute.internal.run.Words;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import java.util.List;
import java.util.function.DoubleUnaryOperator;

/// Each row's place in an order, as a 64-bit value.
final class Ranks {
    private Ranks() {}

    /// The rank that the rows from place `start` up to `end` share. They are the `number`th run of ties, from 1.
    @FunctionalInterface
    interface Rule {
        long of(long start, long end, long number);
    }

    /// The runs of ties that start in one piece of an order: how many, and where the first and the last do.
    private record Starts(long count, long first, long last) {}

    static Buffer of(List<KeyWords> keys, long length, Tiebreaker tiebreaker, Scope scope) {
        Rule rule = switch (tiebreaker) {
            case FIRST, MIN -> (start, _, _) -> start + 1;
            case MAX -> (_, end, _) -> end;
            case DENSE -> (_, _, number) -> number;
        };
        return of(keys, length, tiebreaker != Tiebreaker.FIRST, rule, scope);
    }

    /// Doubles: a function of the share of rows that come before each row, where those that tie with it count half.
    static Buffer ofShares(List<KeyWords> keys, long length, DoubleUnaryOperator function, Scope scope) {
        Rule rule = (start, end, _) ->
                Double.doubleToRawLongBits(function.applyAsDouble((double) (start + end) / (2.0 * (double) length)));
        return of(keys, length, true, rule, scope);
    }

    private static Buffer of(List<KeyWords> keys, long length, boolean ties, Rule rule, Scope scope) {
        try (Scope scratch = Scope.open()) {
            Buffer order = ties
                    ? Sorter.sortAndMarkTies(keys, Sorter.rows(Bitmap.ALL_SET, length, scratch))
                    : Sorter.order(keys, length, scratch);
            Pieces pieces = Pieces.of(length);
            List<Starts> starts = pieces.map(piece -> starts(order, piece));
            // For each piece: the runs before it, where the last of those starts, and where its own last run ends.
            long[] before = new long[pieces.count() + 1];
            long[] carried = new long[pieces.count() + 1];
            long[] ends = new long[pieces.count()];
            for (int i = 0; i < pieces.count(); i++) {
                before[i + 1] = before[i] + starts.get(i).count;
                carried[i + 1] = starts.get(i).count > 0 ? starts.get(i).last : carried[i];
            }
            long end = length;
            for (int i = pieces.count() - 1; i >= 0; i--) {
                ends[i] = end;
                end = starts.get(i).count > 0 ? starts.get(i).first : end;
            }
            Buffer ranks = scope.allocate(length, Long.BYTES);
            pieces.forEach(piece -> {
                int i = piece.index();
                write(order, piece, rule, carried[i], ends[i], before[i], ranks);
            });
            return ranks;
        }
    }

    private static Starts starts(Buffer order, Pieces.Piece piece) {
        long ties = 0;
        for (long place = piece.from(); place < piece.to(); place++) {
            ties += Signs.bit(order.getLong(place));
        }
        long last = piece.to() - 1;
        while (last > piece.from() && order.getLong(last) < 0) {
            last--;
        }
        return new Starts(piece.length() - ties, nextStart(order, piece.from(), piece.to()), last);
    }

    private static long nextStart(Buffer order, long from, long to) {
        long place = from;
        while (place < to && order.getLong(place) < 0) {
            place++;
        }
        return place;
    }

    /// The ranks are worked out in order first, so that the scattered writes have a short loop of their own.
    private static void write(
            Buffer order, Pieces.Piece piece, Rule rule, long carried, long lastEnd, long before, Buffer ranks) {
        long[] rows = new long[Words.BLOCK];
        long[] values = new long[Words.BLOCK];
        long number = before;
        long end = nextStart(order, piece.from(), piece.to());
        long value = end == piece.from() ? 0 : rule.of(carried, end == piece.to() ? lastEnd : end, number);
        for (long from = piece.from(); from < piece.to(); from += Words.BLOCK) {
            int count = (int) Math.min(Words.BLOCK, piece.to() - from);
            order.getLongs(from, rows, 0, count);
            for (int i = 0; i < count; i++) {
                if (rows[i] >= 0) {
                    end = nextStart(order, from + i + 1, piece.to());
                    value = rule.of(from + i, end == piece.to() ? lastEnd : end, ++number);
                }
                values[i] = value;
            }
            scatter(rows, values, count, ranks);
        }
    }

    private static void scatter(long[] rows, long[] values, int count, Buffer ranks) {
        for (int i = 0; i < count; i++) {
            ranks.setLong(rows[i] & ~Sorter.TIE, values[i]);
        }
    }
}
