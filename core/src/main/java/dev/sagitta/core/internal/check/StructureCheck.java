package dev.sagitta.core.internal.check;

import dev.sagitta.core.InvalidDataException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.data.Runs;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DictionaryType;
import dev.sagitta.type.Field;
import java.util.List;
import java.util.Locale;

/// The checks on one array that take the same time for any number of rows.
final class StructureCheck {
    private StructureCheck() {}

    /// Counts, buffer sizes, and the types of children.
    static void ownParts(ArrayData data) {
        Layout layout = data.layout();
        long rows = data.offset() + data.length();
        if (data.length() < 0 || data.offset() < 0 || rows < 0) {
            throw invalid("a length of " + data.length() + " at offset " + data.offset() + " is impossible");
        }
        nulls(data, rows);
        int expected = layout.slots().size();
        if (layout.kind() == Layout.Kind.VIEW
                ? data.buffers().size() < expected
                : data.buffers().size() != expected) {
            throw invalid(data.type() + " needs " + expected + " buffers besides validity, not "
                    + data.buffers().size());
        }
        for (int slot = 0; slot < expected && data.length() > 0; slot++) {
            requireSize(
                    layout.slots().get(slot).role().name(),
                    data.buffer(slot),
                    layout.slots().get(slot).bytesFor(rows),
                    rows);
        }
        childTypes(data);
    }

    /// That children, which are sound in themselves, reach as far as this array needs.
    static void reachOfChildren(ArrayData data) {
        if (data.length() == 0) {
            return;
        }
        long rows = data.offset() + data.length();
        switch (data.layout().kind()) {
            case FIXED_LIST -> {
                int size = data.layout().width();
                if (size > 0 && data.child(0).length() / size < rows) {
                    throw invalid(rows + " lists of " + size + " need more than "
                            + data.child(0).length() + " elements");
                }
            }
            case STRUCT, SPARSE_UNION -> {
                for (int i = 0; i < data.children().size(); i++) {
                    if (data.child(i).length() < rows) {
                        throw invalid("\"" + data.type().children().get(i).name() + "\" has "
                                + data.child(i).length() + " rows, but " + rows + " are needed");
                    }
                }
            }
            case RUN_END -> runs(data, rows);
            default -> {}
        }
    }

    private static void nulls(ArrayData data, long rows) {
        long nulls = data.statedNullCount();
        Buffer validity = data.validity();
        if (nulls < ArrayData.UNKNOWN_NULL_COUNT || nulls > data.length()) {
            throw invalid("a null count of " + nulls + " is impossible among " + data.length() + " rows");
        }
        if (!data.layout().hasValidity() && (validity != null || nulls > 0)) {
            throw invalid(data.type() + " has no validity bitmap, and so no null count, of its own");
        }
        if (validity != null) {
            requireSize("validity", validity, Math.ceilDiv(rows, Byte.SIZE), rows);
        } else if (nulls > 0) {
            throw invalid("the null count is " + nulls + ", but there is no validity bitmap");
        }
    }

    private static void childTypes(ArrayData data) {
        List<Field> fields = data.type().children();
        if (data.children().size() != fields.size()) {
            throw invalid(data.type() + " needs " + fields.size() + " children, not "
                    + data.children().size());
        }
        for (int i = 0; i < fields.size(); i++) {
            requireType(
                    "\"" + fields.get(i).name() + "\"",
                    data.child(i),
                    fields.get(i).type());
        }
        if (data.type().storage() instanceof DictionaryType encoded) {
            if (!data.hasDictionary()) {
                throw invalid("the dictionary is missing");
            }
            requireType("the dictionary", data.dictionary(), encoded.values());
        }
    }

    private static void runs(ArrayData data, long rows) {
        long runs = data.child(0).length();
        if (runs > data.child(1).length()) {
            throw invalid(runs + " runs have only " + data.child(1).length() + " values");
        }
        long covered = runs == 0 ? 0 : Runs.storedEnd(data, runs - 1);
        if (covered < rows) {
            throw invalid("the runs end at row " + covered + ", but " + rows + " rows are needed");
        }
    }

    private static void requireType(String name, ArrayData data, DataType expected) {
        if (!data.type().matches(expected)) {
            throw invalid(name + " should be " + expected + ", but is " + data.type());
        }
    }

    private static void requireSize(String name, Buffer buffer, long needed, long rows) {
        if (buffer.size() < needed) {
            throw invalid("the " + name.toLowerCase(Locale.ROOT).replace('_', ' ') + " buffer has " + buffer.size()
                    + " bytes, too few for " + rows + " rows");
        }
    }

    private static InvalidDataException invalid(String cause) {
        return new InvalidDataException(cause);
    }
}
