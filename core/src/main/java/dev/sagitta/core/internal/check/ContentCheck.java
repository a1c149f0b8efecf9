package dev.sagitta.core.internal.check;

import dev.sagitta.core.InvalidDataException;
import dev.sagitta.core.SagittaException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Runs;
import dev.sagitta.core.internal.data.Unions;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.loop.Parallel;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.type.DictionaryType;
import dev.sagitta.type.IntType;
import dev.sagitta.type.MapType;
import dev.sagitta.type.StringType;

/// The checks on every row of one array whose structure and children are sound.
final class ContentCheck {
    /// Rows checked at a time: few enough that their offsets and text are still in cache for the next check.
    static final long PIECE_ROWS = 1 << 14;

    private ContentCheck() {}

    static void run(ArrayData data) {
        long stated = data.statedNullCount();
        if (stated > 0 && stated != data.length() - data.valid().count(0, data.length())) {
            throw new InvalidDataException("the null count is " + stated + ", but the validity bitmap marks "
                    + (data.length() - data.valid().count(0, data.length())));
        }
        if (data.length() == 0) {
            return;
        }
        switch (data.layout().kind()) {
            case BINARY -> offsets(data, data.buffer(1).size(), "bytes");
            case LIST -> offsets(data, data.child(0).length(), "elements");
            case VIEW -> ViewCheck.run(data);
            case LIST_VIEW -> inPieces(data, (from, to) -> listViews(data, from, to));
            case SPARSE_UNION, DENSE_UNION -> union(data);
            case RUN_END -> runEnds(data);
            default -> {}
        }
        if (data.hasDictionary()) {
            inPieces(data, (from, to) -> indices(data, from, to));
        }
        if (data.type().storage() instanceof MapType) {
            mapKeys(data);
        }
    }

    static void inPieces(ArrayData data, Parallel.Range check) {
        Parallel.forRanges(data.length(), PIECE_ROWS, check);
    }

    static SagittaException notUtf8(long row) {
        return Validator.atRow(row, "the text is not valid UTF-8");
    }

    private static void offsets(ArrayData data, long available, String noun) {
        long first = data.start(0);
        long last = data.start(data.length());
        if (first < 0 || last < first || last > available) {
            throw new InvalidDataException(
                    "the offsets run from " + first + " to " + last + ", but there are " + available + " " + noun);
        }
        inPieces(data, (from, to) -> innerOffsets(data, from, to));
    }

    private static void innerOffsets(ArrayData data, long from, long to) {
        long last = data.start(data.length());
        boolean sound = data.start(from) >= 0
                && data.start(to) <= last
                && IntegerScan.of(data.layout().width(), to - from).neverDecreases(data.rows(0), from, to + 1);
        for (long row = from; !sound && row < to; row++) {
            if (data.start(row) < 0 || data.start(row + 1) < data.start(row) || data.start(row + 1) > last) {
                throw Validator.atRow(
                        row,
                        "the offsets " + data.start(row) + " to " + data.start(row + 1)
                                + " are out of order or past the last one, " + last);
            }
        }
        if (data.type().storage() instanceof StringType) {
            text(data, from, to);
        }
    }

    /// Rows are valid if their bytes together are, and none starts inside a character.
    private static void text(ArrayData data, long from, long to) {
        Buffer bytes = data.buffer(1).slice(0, data.start(to));
        Utf8.Verdict verdict = Utf8.check(bytes.from(data.start(from)));
        if (verdict == Utf8.Verdict.ASCII
                || (verdict == Utf8.Verdict.VALID
                        && IntegerScan.of(data.layout().width(), to - from)
                                .startCharacters(data.rows(0), from, to, bytes))) {
            return;
        }
        // What lies under a null may be anything.
        for (long row = from; row < to; row++) {
            if (data.isValid(row) && Utf8.check(data.bytes(row)) == Utf8.Verdict.INVALID) {
                throw notUtf8(row);
            }
        }
    }

    private static void listViews(ArrayData data, long from, long to) {
        long elements = data.child(0).length();
        for (long row = from; row < to; row++) {
            long start = data.start(row);
            long size = data.size(row);
            if (start < 0 || size < 0 || size > elements - start) {
                throw Validator.atRow(
                        row, "a list of " + size + " from element " + start + " does not fit in " + elements);
            }
        }
    }

    private static void indices(ArrayData data, long from, long to) {
        IntType type = ((DictionaryType) data.type().storage()).indices();
        long entries = data.dictionary().length();
        long row = IntegerScan.firstOutOfRange(data, type, from, to, entries);
        if (row >= 0) {
            throw Validator.atRow(
                    row,
                    "the index " + Lane.of(type).read(data.rows(0), row) + " is outside the dictionary's " + entries
                            + " entries");
        }
    }

    private static void union(ArrayData data) {
        Unions union = new Unions(data);
        long[] lastPositions = new long[data.children().size()];
        for (long row = 0; row < data.length(); row++) {
            int child = union.child(row);
            if (child < 0) {
                throw Validator.atRow(row, "the union has no type id " + union.typeId(row));
            }
            long position = union.position(row);
            if (position < lastPositions[child] || position >= data.child(child).length()) {
                throw Validator.atRow(
                        row,
                        "the union's offset " + position + " is out of order or outside its child's "
                                + data.child(child).length() + " values");
            }
            lastPositions[child] = position;
        }
    }

    private static void runEnds(ArrayData data) {
        if (data.child(0).nullCount() > 0) {
            throw new InvalidDataException("a run end is null");
        }
        for (long run = 0, previous = 0; run < data.child(0).length(); previous = Runs.storedEnd(data, run++)) {
            if (Runs.storedEnd(data, run) <= previous) {
                throw new InvalidDataException(
                        "run " + run + " ends at " + Runs.storedEnd(data, run) + ", which is not after " + previous);
            }
        }
    }

    private static void mapKeys(ArrayData data) {
        ArrayData entries = data.child(0).slice(data.start(0), data.start(data.length()) - data.start(0));
        if (entries.nullCount() > 0 || entries.field(0).nullCount() > 0) {
            throw new InvalidDataException("a map has a null key or entry");
        }
    }
}
