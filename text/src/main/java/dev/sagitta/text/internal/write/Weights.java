package dev.sagitta.text.internal.write;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Runs;
import dev.sagitta.core.internal.data.Unions;
import dev.sagitta.core.internal.data.Views;
import dev.sagitta.type.Field;
import java.util.List;

/// About how many bytes rows take as text. Unlike their size in memory, that counts a shared value for each use.
final class Weights {
    private static final int PER_VALUE = 8;

    private Weights() {}

    static double of(ArrayData data) {
        return of(data, 0, data.length());
    }

    private static double of(ArrayData data, long from, long to) {
        if (from == to) {
            return 0;
        }
        double own = (double) (to - from) * PER_VALUE;
        return own
                + switch (data.layout().kind()) {
                    case NULL, BITS -> 0;
                    case FIXED ->
                        data.hasDictionary()
                                ? byRow(data, from, to)
                                : (double) (to - from) * data.layout().width();
                    case BINARY -> (double) (data.start(to) - data.start(from));
                    case LIST, FIXED_LIST -> of(data.child(0), data.start(from), data.start(to));
                    case STRUCT -> ofFields(data, from, to);
                    case VIEW, LIST_VIEW -> byRow(data, from, to);
                    case SPARSE_UNION, DENSE_UNION -> ofUnion(data, from, to);
                    case RUN_END -> ofRuns(data, from, to);
                };
    }

    private static double byRow(ArrayData data, long from, long to) {
        double total = 0;
        for (long row = from; row < to; row++) {
            if (data.isValid(row)) {
                total += switch (data.layout().kind()) {
                    case VIEW -> Views.length(data.buffer(0), data.offset() + row);
                    case LIST_VIEW -> of(data.child(0), data.start(row), data.start(row) + data.size(row));
                    default -> of(data.dictionary(), data.index(row), data.index(row) + 1);
                };
            }
        }
        return total;
    }

    private static double ofFields(ArrayData data, long from, long to) {
        List<Field> fields = data.type().children();
        double total = 0;
        for (int index = 0; index < fields.size(); index++) {
            total += (double) (to - from) * fields.get(index).name().length()
                    + of(data.child(index), data.offset() + from, data.offset() + to);
        }
        return total;
    }

    private static double ofUnion(ArrayData data, long from, long to) {
        Unions union = new Unions(data);
        double total = (double) (to - from) * data.children().size() * PER_VALUE;
        for (long row = from; row < to; row++) {
            total += of(data.child(union.child(row)), union.position(row), union.position(row) + 1);
        }
        return total;
    }

    private static double ofRuns(ArrayData data, long from, long to) {
        double total = 0;
        for (long run = Runs.find(data, from), row = from; row < to; row = Runs.end(data, run++)) {
            total += (double) (Math.min(Runs.end(data, run), to) - row) * of(data.child(1), run, run + 1);
        }
        return total;
    }
}
