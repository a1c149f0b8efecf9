package dev.sagitta.core.internal.data;

import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.type.FloatType;
import java.util.function.LongPredicate;

/// Compares the values of arrays of matching types, whatever their offsets, dictionaries, runs and null slots.
///
/// As with `Double.equals`, every NaN equals every other, and the two zeros differ.
public final class Equality {
    private static final long SAME = -1;

    private Equality() {}

    /// The first of the first `length` rows that differs, or -1.
    public static long firstDifference(Chunks left, Chunks right, long length) {
        for (long row = 0, count; row < length; row += count) {
            int a = left.chunkOf(row);
            int b = right.chunkOf(row);
            count = Math.min(length, Math.min(left.start(a + 1), right.start(b + 1))) - row;
            long found = difference(left.get(a), row - left.start(a), right.get(b), row - right.start(b), count);
            if (found != SAME) {
                return row + found;
            }
        }
        return SAME;
    }

    public static boolean same(Chunks left, Chunks right) {
        return left.type().matches(right.type())
                && left.length() == right.length()
                && firstDifference(left, right, left.length()) == SAME;
    }

    public static boolean sameRow(ArrayData left, long leftRow, ArrayData right, long rightRow) {
        return difference(left, leftRow, right, rightRow, 1) == SAME;
    }

    /// How many rows after `i` and `j` the first difference is, among `count`.
    private static long difference(ArrayData a, long i, ArrayData b, long j, long count) {
        if (a.hasDictionary()) {
            return firstFailing(count, row -> sameEntry(a, i + row, b, j + row));
        }
        Bitmap leftValid = a.valid().from(i);
        Bitmap rightValid = b.valid().from(j);
        long agreeing = a.validity() == null && b.validity() == null ? count : commonBits(leftValid, rightValid, count);
        for (long row = leftValid.next(true, 0, agreeing), end;
                row < agreeing;
                row = leftValid.next(true, end, agreeing)) {
            end = leftValid.next(false, row, agreeing);
            long found = amongValid(a, i + row, b, j + row, end - row);
            if (found != SAME) {
                return row + found;
            }
        }
        return agreeing < count ? agreeing : SAME;
    }

    private static long amongValid(ArrayData a, long i, ArrayData b, long j, long count) {
        return switch (a.layout().kind()) {
            case NULL -> SAME;
            case BITS -> {
                long common = commonBits(a.bits().from(i), b.bits().from(j), count);
                yield common < count ? common : SAME;
            }
            case FIXED -> fixed(a, i, b, j, count);
            case BINARY, VIEW -> firstFailing(count, row -> a.bytes(i + row).mismatch(b.bytes(j + row)) < 0);
            case LIST, LIST_VIEW -> firstFailing(count, row -> sameList(a, i + row, b, j + row));
            case FIXED_LIST -> {
                int size = a.layout().width();
                long found = difference(a.child(0), a.start(i), b.child(0), b.start(j), count * size);
                yield found == SAME ? SAME : found / size;
            }
            case STRUCT -> struct(a, i, b, j, count);
            case SPARSE_UNION, DENSE_UNION -> union(a, i, b, j, count);
            case RUN_END -> runs(a, i, b, j, count);
        };
    }

    private static long fixed(ArrayData a, long i, ArrayData b, long j, long count) {
        int width = a.layout().width();
        Buffer left = a.buffer(0).slice((a.offset() + i) * width, count * width);
        Buffer right = b.buffer(0).slice((b.offset() + j) * width, count * width);
        for (long row = 0; row < count; row++) {
            long found = left.from(row * width).mismatch(right.from(row * width));
            if (found < 0) {
                break;
            }
            row += found / width;
            if (!(a.type().storage() instanceof FloatType
                    && Double.isNaN(Floats.read(left, row, width))
                    && Double.isNaN(Floats.read(right, row, width)))) {
                return row;
            }
        }
        return SAME;
    }

    private static long struct(ArrayData a, long i, ArrayData b, long j, long count) {
        long agreeing = count;
        for (int field = 0; field < a.children().size(); field++) {
            long found = difference(a.child(field), a.offset() + i, b.child(field), b.offset() + j, agreeing);
            agreeing = found == SAME ? agreeing : found;
        }
        return agreeing < count ? agreeing : SAME;
    }

    private static long union(ArrayData a, long i, ArrayData b, long j, long count) {
        Unions left = new Unions(a);
        Unions right = new Unions(b);
        return firstFailing(count, row -> {
            int child = left.child(i + row);
            if (child != right.child(j + row)) {
                return Nulls.isNull(a, i + row) && Nulls.isNull(b, j + row);
            }
            return sameRow(a.child(child), left.position(i + row), b.child(child), right.position(j + row));
        });
    }

    private static long runs(ArrayData a, long i, ArrayData b, long j, long count) {
        long leftRun = Runs.find(a, i);
        long rightRun = Runs.find(b, j);
        for (long row = 0; row < count; ) {
            if (!sameRow(a.child(1), leftRun, b.child(1), rightRun)) {
                return row;
            }
            long leftEnd = Runs.end(a, leftRun) - i;
            long rightEnd = Runs.end(b, rightRun) - j;
            row = Math.min(leftEnd, rightEnd);
            leftRun += leftEnd == row ? 1 : 0;
            rightRun += rightEnd == row ? 1 : 0;
        }
        return SAME;
    }

    private static boolean sameList(ArrayData a, long i, ArrayData b, long j) {
        return a.size(i) == b.size(j) && difference(a.child(0), a.start(i), b.child(0), b.start(j), a.size(i)) == SAME;
    }

    private static boolean sameEntry(ArrayData a, long i, ArrayData b, long j) {
        if (!a.isValid(i) || !b.isValid(j)) {
            return Nulls.isNull(a, i) && Nulls.isNull(b, j);
        }
        return sameRow(a.dictionary(), a.index(i), b.dictionary(), b.index(j));
    }

    /// How many bits agree before the first that does not.
    private static long commonBits(Bitmap left, Bitmap right, long count) {
        for (long index = 0; index < count; index += Long.SIZE) {
            long different = left.word(index) ^ right.word(index);
            if (different != 0) {
                return Math.min(count, index + Long.numberOfTrailingZeros(different));
            }
        }
        return count;
    }

    private static long firstFailing(long count, LongPredicate same) {
        for (long row = 0; row < count; row++) {
            if (!same.test(row)) {
                return row;
            }
        }
        return SAME;
    }
}
