package dev.sagitta.parquet.internal.encoding;

import dev.sagitta.core.InvalidDataException;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;

/// Values of one width as a stream for each of their bytes, which compress better than floats do whole.
public final class ByteStreams {
    private ByteStreams() {}

    public static Buffer join(Buffer streams, int width, Scope scope) {
        if (width == 0 || streams.size() % width != 0) {
            throw new InvalidDataException("its byte streams differ in length");
        }
        Buffer values = scope.allocate(streams.size());
        transpose(streams, width, streams.size() / width, values);
        return values;
    }

    public static void split(Buffer values, int width, Output out) {
        transpose(values, values.size() / width, width, out.next(values.size()));
    }

    /// Turns a matrix of bytes, in squares of four where it can.
    private static void transpose(Buffer in, long rows, long columns, Buffer out) {
        long wholeRows = rows & -Integer.BYTES;
        long wholeColumns = columns & -Integer.BYTES;
        for (long row = 0; row < wholeRows; row += Integer.BYTES) {
            for (long column = 0; column < wholeColumns; column += Integer.BYTES) {
                square(in, row * columns + column, columns, out, column * rows + row, rows);
            }
        }
        for (long row = wholeColumns == columns ? wholeRows : 0; row < rows; row++) {
            for (long column = row < wholeRows ? wholeColumns : 0; column < columns; column++) {
                out.setByte(column * rows + row, in.getByte(row * columns + column));
            }
        }
    }

    private static void square(Buffer in, long from, long inStep, Buffer out, long to, long outStep) {
        long upper = spaced(in, from)
                | spaced(in, from + inStep) << Byte.SIZE
                | spaced(in, from + 2 * inStep) << 16
                | spaced(in, from + 3 * inStep) << 24;
        long lower = spaced(in, from + 2)
                | spaced(in, from + inStep + 2) << Byte.SIZE
                | spaced(in, from + 2 * inStep + 2) << 16
                | spaced(in, from + 3 * inStep + 2) << 24;
        out.slice(to, Integer.BYTES).setInt(0, (int) upper);
        out.slice(to + outStep, Integer.BYTES).setInt(0, (int) (upper >>> Integer.SIZE));
        out.slice(to + 2 * outStep, Integer.BYTES).setInt(0, (int) lower);
        out.slice(to + 3 * outStep, Integer.BYTES).setInt(0, (int) (lower >>> Integer.SIZE));
    }

    /// Two bytes, one at the start of each half of a word.
    private static long spaced(Buffer in, long at) {
        return (in.getByte(at) & 0xFFL) | (in.getByte(at + 1) & 0xFFL) << Integer.SIZE;
    }
}
