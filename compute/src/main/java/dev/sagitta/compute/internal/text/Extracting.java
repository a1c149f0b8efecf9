package dev.sagitta.compute.internal.text;

import dev.sagitta.compute.internal.elementwise.Kernel;
import dev.sagitta.compute.internal.elementwise.Work;
import dev.sagitta.compute.internal.function.Definition;
import dev.sagitta.compute.internal.run.Signs;
import dev.sagitta.compute.internal.text.scan.Strings;
import dev.sagitta.compute.internal.text.search.Finder;
import dev.sagitta.compute.internal.text.search.Groups;
import dev.sagitta.compute.internal.text.search.Search;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.BitWriter;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Field;
import dev.sagitta.type.StructType;
import dev.sagitta.type.Types;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;

/// Makes a struct of the named groups of each row's first match.
final class Extracting {
    private Extracting() {}

    /// Builds a field from where its group is in each row: a position within the row, then a length.
    @FunctionalInterface
    private interface FieldBuilder {
        ArrayData build(DataType type, Strings text, Buffer spans, Buffer matched, Scope owner);
    }

    static List<Definition> all() {
        return List.of(
                define("extract_regex", "the text", Kernels::varying, Extracting::texts),
                define(
                        "extract_regex_span",
                        "the byte position and length",
                        type -> Types.fixedSizeList(Kernels.integers(type), 2),
                        Extracting::spans));
    }

    private static Definition define(String name, String what, UnaryOperator<DataType> fieldType, FieldBuilder field) {
        String summary = "A struct with " + what + " of each named group of the first match, or null.";
        return Accepted.BOTH
                .define(
                        name,
                        summary,
                        (options, type) -> kernel(Matching.regex(options, type), fieldType.apply(type), field))
                .required("pattern", Object.class);
    }

    private static Kernel kernel(Search search, DataType fieldType, FieldBuilder field) {
        if (search.groupNames().contains("")) {
            throw new ArgumentException("each group needs a name, as in (?P<name>...), or must be (?:...)")
                    .at("option pattern");
        }
        StructType result = new StructType(search.groupNames().stream()
                .map(name -> Field.of(name, fieldType))
                .toList());
        return Kernel.building(result, work -> {
            try (Scope scratch = Scope.open()) {
                Strings text = Strings.of(work.input(0), scratch);
                Buffer[] spans = new Buffer[result.fields().size()];
                Arrays.setAll(spans, _ -> scratch.allocate(text.rows(), 2 * Long.BYTES));
                BitWriter found = new BitWriter(work.scope().allocateBits(text.rows()));
                locate(text, work, search.finder(text, scratch), search.groups(text, scratch), spans, found);
                Buffer matched = found.finish();
                List<ArrayData> fields = Arrays.stream(spans)
                        .map(own -> field.build(fieldType, text, own, matched, work.scope()))
                        .toList();
                return ArrayData.of(result, text.rows(), matched, List.of(), fields);
            }
        });
    }

    /// A group that took no part gets a negative position.
    private static void locate(Strings text, Work work, Finder finder, Groups groups, Buffer[] spans, BitWriter found) {
        for (long row = 0; row < text.rows(); row++) {
            long start = text.start(row);
            long end = text.start(row + 1);
            boolean matches = work.valid().get(row) && finder.find(start, start, end);
            if (matches) {
                try {
                    groups.resolve(finder, start, end);
                } catch (ValueException e) {
                    throw work.failure(row, String.valueOf(e.getMessage()));
                }
            }
            for (int group = 0; group < spans.length; group++) {
                spans[group].setLong(2 * row, matches ? groups.start(group) - start : -1);
                spans[group].setLong(2 * row + 1, matches ? groups.end(group) - groups.start(group) : 0);
            }
            found.append(matches ? 1 : 0, 1);
        }
    }

    private static ArrayData texts(DataType type, Strings text, Buffer spans, Buffer matched, Scope owner) {
        try (Scope scratch = Scope.open()) {
            StringsWriter out = new StringsWriter(type, text.rows(), scratch);
            out.expect(text.size());
            out.write(text.rows(), Bitmap.ALL_SET, (row, room, at) -> {
                long from = text.start(row) + Math.max(0, spans.getLong(2 * row));
                return room.copy(at, text.bytes(), from, from + spans.getLong(2 * row + 1));
            });
            return out.finish(matched, owner);
        }
    }

    private static ArrayData spans(DataType type, Strings text, Buffer spans, Buffer matched, Scope owner) {
        DataType integers = type.children().getFirst().type();
        int width = Layout.of(integers).width();
        Buffer values = owner.allocate(2 * text.rows(), width);
        BitWriter present = new BitWriter(owner.allocateBits(text.rows()));
        for (long row = 0; row < text.rows(); row++) {
            values.set(2 * row, width, Math.max(0, spans.getLong(2 * row)));
            values.set(2 * row + 1, width, spans.getLong(2 * row + 1));
            present.append(Signs.bit(~spans.getLong(2 * row)), 1);
        }
        ArrayData elements = ArrayData.of(integers, 2 * text.rows(), null, values);
        return ArrayData.of(type, text.rows(), present.finish(), List.of(), List.of(elements));
    }
}
