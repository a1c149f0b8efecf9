package dev.sagitta.core.internal.data;

import dev.sagitta.core.internal.loop.Parallel;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.type.FloatType;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongPredicate;

/// Compares the values of arrays of matching types, whatever their offsets, dictionaries, runs and null slots.
///
/// As with `Double.equals`, every NaN equals every other, and the two zeros differ.
public final class Equality {
    private static final long SAME = -1;
    private static final long PIECE_ROWS = 1 << 16;
    private static final int MOST_PIECES = 32;

    private Equality() {}

    /// The first of the first `length` rows that differs, or -1.
    public static long firstDifference(Chunks left, Chunks right, long length) {
        for (long row = 0, count; row < length; row += count) {
            int a = left.chunkOf(row);
            int b = right.chunkOf(row);
            count = Math.min(length, Math.min(left.start(a + 1), right.start(b + 1))) - row;
            long found = inPieces(left.get(a), row - left.start(a), right.get(b), row - right.start(b), count);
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

    private static long inPieces(ArrayData a, long i, ArrayData b, long j, long count) {
        if (count < 4 * PIECE_ROWS) {
            return difference(a, i, b, j, count);
        }
        AtomicLong first = new AtomicLong(count);
        Parallel.forRanges(count, Math.max(PIECE_ROWS, count / MOST_PIECES), (from, to) -> {
            long found = from < first.get() ? difference(a, i + from, b, j + from, to - from) : SAME;
            if (found != SAME) {
                first.accumulateAndGet(from + found, Math::min);
            }
        });
        return first.get() < count ? first.get() : SAME;
    }

    /// How many rows after `i` and `j` the first difference is, among `count`.
    private static long difference(ArrayData a, long i, ArrayData b, long j, long count) {
        return a.hasDictionary() ? entries(a, i, b, j, count) : stored(a, i, b, j, count);
    }

    /// With equal dictionaries, equal indices settle it. Others may still point at equal entries.
    @SuppressWarnings("ReferenceEquality")
    private static long entries(ArrayData a, long i, ArrayData b, long j, long count) {
        long size = a.dictionary().length();
        boolean alike = a.dictionary() == b.dictionary()
                || (size < count
                        && size == b.dictionary().length()
                        && difference(a.dictionary(), 0, b.dictionary(), 0, size) == SAME);
        long from = alike ? stored(a, i, b, j, count) : 0;
        return from == SAME ? SAME : firstFailing(from, count, row -> sameEntry(a, i + row, b, j + row));
    }

    private static long stored(ArrayData a, long i, ArrayData b, long j, long count) {
        if (a.validity() == null && b.validity() == null) {
            return count == 0 ? SAME : amongValid(a, i, b, j, count);
        }
        Bitmap valid = a.valid().from(i);
        long agreeing = commonBits(valid, b.valid().from(j), count);
        // Null slots nearly always hold the same filler, so flat layouts first try all rows at once.
        long from = switch (a.layout().kind()) {
            case BITS, FIXED, BINARY -> agreeing == 0 ? SAME : amongValid(a, i, b, j, agreeing);
            default -> 0;
        };
        for (long row = from == SAME ? agreeing : valid.next(true, from, agreeing), end;
                row < agreeing;
                row = valid.next(true, end, agreeing)) {
            end = valid.next(false, row, agreeing);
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
            case BINARY, LIST -> withOffsets(a, i, b, j, count);
            case VIEW -> views(a, i, b, j, count);
            case LIST_VIEW -> firstFailing(0, count, row -> sameList(a, i + row, b, j + row));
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

    /// Rows of equal sizes are equal if their bytes or elements are, taken together.
    private static long withOffsets(ArrayData a, long i, ArrayData b, long j, long count) {
        long rows = commonSizes(a, i, b, j, count);
        long start = a.start(i);
        long size = a.start(i + rows) - start;
        long found = a.layout().kind() == Layout.Kind.LIST
                ? difference(a.child(0), start, b.child(0), b.start(j), size)
                : a.buffer(1).slice(start, size).mismatch(b.buffer(1).slice(b.start(j), size));
        if (found != SAME) {
            return firstFailing(0, rows, row -> a.start(i + row + 1) - start <= found);
        }
        return rows < count ? rows : SAME;
    }

    /// How many rows have equal sizes before the first that does not.
    private static long commonSizes(ArrayData a, long i, ArrayData b, long j, long count) {
        int width = a.layout().width();
        Buffer left = a.buffer(0).slice((a.offset() + i + 1) * width, count * width);
        Buffer right = b.buffer(0).slice((b.offset() + j + 1) * width, count * width);
        long shift = b.start(j) - a.start(i);
        if (shift == 0) {
            long found = left.mismatch(right);
            return found == SAME ? count : found / width;
        }
        long row = 0;
        while (row < count && left.getSigned(row, width) + shift == right.getSigned(row, width)) {
            row++;
        }
        return row;
    }

    private static long views(ArrayData a, long i, ArrayData b, long j, long count) {
        Buffer left = a.buffer(0).from((a.offset() + i) * Views.WIDTH);
        Buffer right = b.buffer(0).from((b.offset() + j) * Views.WIDTH);
        for (long row = 0; row < count; row++) {
            int length = Views.length(left, row);
            boolean same = length <= Views.MAX_INLINE
                    ? left.getLong(2 * row) == right.getLong(2 * row)
                            && left.getLong(2 * row + 1) == right.getLong(2 * row + 1)
                    : length == Views.length(right, row)
                            && sameBytes(
                                    a.buffer(1 + Views.bufferIndex(left, row)),
                                    Views.position(left, row),
                                    b.buffer(1 + Views.bufferIndex(right, row)),
                                    Views.position(right, row),
                                    length);
            if (!same) {
                return row;
            }
        }
        return SAME;
    }

    /// For at least eight bytes, and usually not many more.
    private static boolean sameBytes(Buffer left, long i, Buffer right, long j, int length) {
        int last = length - Long.BYTES;
        for (int at = 0; at < last; at += Long.BYTES) {
            if (left.longAt(i + at) != right.longAt(j + at)) {
                return false;
            }
        }
        return left.longAt(i + last) == right.longAt(j + last);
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
        return firstFailing(0, count, row -> {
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
        long from = 0;
        Buffer these = left.buffer();
        Buffer those = right.buffer();
        if (these != null
                && those != null
                && count > 4 * Long.SIZE
                && (left.offset() - right.offset()) % Byte.SIZE == 0
                && left.word(0) == right.word(0)) {
            // Bitmaps that are in step can be compared as bytes.
            long head = -left.offset() & (Byte.SIZE - 1);
            long bytes = (count - head) / Byte.SIZE;
            long found = these.slice((left.offset() + head) / Byte.SIZE, bytes)
                    .mismatch(those.slice((right.offset() + head) / Byte.SIZE, bytes));
            from = head + (found == SAME ? bytes : found) * Byte.SIZE;
        }
        for (long index = from; index < count; index += Long.SIZE) {
            long different = left.word(index) ^ right.word(index);
            if (different != 0) {
                return Math.min(count, index + Long.numberOfTrailingZeros(different));
            }
        }
        return count;
    }

    private static long firstFailing(long from, long count, LongPredicate same) {
        for (long row = from; row < count; row++) {
            if (!same.test(row)) {
                return row;
            }
        }
        return SAME;
    }
}
