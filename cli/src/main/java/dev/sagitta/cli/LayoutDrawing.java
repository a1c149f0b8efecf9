package dev.sagitta.cli;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.data.Views;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.text.Escapes;
import dev.sagitta.core.internal.text.Previews;
import dev.sagitta.core.internal.text.ValueFormat;
import dev.sagitta.core.internal.text.ValueFormats;
import dev.sagitta.core.internal.text.Widths;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DateType;
import dev.sagitta.type.DecimalType;
import dev.sagitta.type.DictionaryType;
import dev.sagitta.type.DurationType;
import dev.sagitta.type.Field;
import dev.sagitta.type.IntType;
import dev.sagitta.type.StringType;
import dev.sagitta.type.TimeType;
import dev.sagitta.type.TimestampType;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.LongStream;

/// Draws the buffers of an array as a tree, with the first elements of each.
///
/// ```text
/// name: string (3 rows, 1 null)
/// ├─ validity   1 B │ 1     │ 0 │ 1      │
/// ├─ offsets   16 B │ 0     │ 3 │ 3      │ 7 │
/// └─ data       7 B │ "joe" │ _ │ "mark" │
/// ```
final class LayoutDrawing {
    private static final int WIDEST_ELEMENT = 32;
    private static final String UNUSED = "_";

    private final long limit;
    private final List<String> lines = new ArrayList<>();

    /// A buffer, or the note that stands for one that is left out.
    private record Strip(String name, String size, List<String> elements, String ending) {}

    private LayoutDrawing(long limit) {
        this.limit = limit;
    }

    /// Shows up to `limit` elements of each buffer.
    static List<String> of(Field field, ArrayData data, long limit) {
        LayoutDrawing drawing = new LayoutDrawing(limit);
        drawing.draw(field.name(), data, "", "");
        return drawing.lines;
    }

    private void draw(String name, ArrayData data, String branch, String indent) {
        String nulls = data.nullCount() == 0 ? "" : ", " + Previews.counted(data.nullCount(), "null");
        lines.add(
                branch + Escapes.cell(name) + ": " + Escapes.visible(data.type().toString()) + " ("
                        + Previews.counted(data.length(), "row") + nulls + ")");
        List<String> buffers = aligned(strips(data));
        List<ArrayData> parts = data.hasDictionary() ? List.of(data.dictionary()) : data.children();
        for (int i = 0, count = buffers.size() + parts.size(); i < count; i++) {
            String fork = indent + (i + 1 < count ? "├─ " : "└─ ");
            int part = i - buffers.size();
            if (part < 0) {
                lines.add(fork + buffers.get(i));
            } else {
                String label = data.hasDictionary()
                        ? "dictionary"
                        : data.type().children().get(part).name();
                draw(label, parts.get(part), fork, indent + (i + 1 < count ? "│  " : "   "));
            }
        }
    }

    private List<Strip> strips(ArrayData data) {
        List<Strip> strips = new ArrayList<>();
        Buffer validity = data.validity();
        if (validity != null) {
            strips.add(strip("validity", validity, data.length(), row -> data.isValid(row) ? "1" : "0"));
        } else if (data.layout().hasValidity()) {
            strips.add(new Strip("validity", "0 B", List.of(), "all valid"));
        }
        List<Layout.Slot> slots = data.layout().slots();
        for (int i = 0; i < data.buffers().size(); i++) {
            strips.add(i < slots.size() ? slot(data, i) : viewData(data, i));
        }
        return strips;
    }

    private Strip slot(ArrayData data, int index) {
        Layout.Slot slot = data.layout().slots().get(index);
        Buffer buffer = data.buffer(index);
        long rows = data.length();
        LongFunction<String> number = row -> Long.toString(buffer.getSigned(data.offset() + row, slot.width()));
        return switch (slot.role()) {
            case BITS -> strip("values", buffer, rows, row -> data.bits().get(row) ? "1" : "0");
            case VALUES -> strip(data.hasDictionary() ? "indices" : "values", buffer, rows, values(data));
            case DATA -> strip("data", buffer, rows, values(data));
            case OFFSETS -> strip("offsets", buffer, rows == 0 ? 0 : rows + 1, number);
            case STARTS -> strip("offsets", buffer, rows, number);
            case SIZES -> strip("sizes", buffer, rows, number);
            case TYPE_IDS -> strip("type ids", buffer, rows, number);
            case VIEWS -> strip("views", buffer, rows, views(data));
        };
    }

    /// What is stored: a dictionary's indices, a time's count and a decimal's digits.
    private static LongFunction<String> values(ArrayData data) {
        DataType stored = switch (data.type().storage()) {
            case DictionaryType dictionary -> dictionary.indices();
            case DateType _, TimeType _, TimestampType _, DurationType _ ->
                new IntType(data.layout().width() * Byte.SIZE, true);
            case DecimalType decimal -> new DecimalType(decimal.precision(), 0, decimal.bits());
            case DataType other -> other;
        };
        ValueFormat format = ValueFormats.literals(data.withType(stored));
        return row -> data.isValid(row) ? format.text(row, WIDEST_ELEMENT) : UNUSED;
    }

    private static LongFunction<String> views(ArrayData data) {
        LongFunction<String> inline = values(data);
        Buffer views = data.buffer(0);
        return row -> {
            long at = data.offset() + row;
            return !data.isValid(row) || Views.length(views, at) <= Views.MAX_INLINE
                    ? inline.apply(row)
                    : Views.length(views, at) + " B in data " + Views.bufferIndex(views, at) + " at "
                            + Views.position(views, at);
        };
    }

    private static Strip viewData(ArrayData data, int index) {
        Buffer buffer = data.buffer(index);
        byte[] start = buffer.slice(0, Math.min(buffer.size(), WIDEST_ELEMENT)).toBytes();
        String shown = data.type().storage() instanceof StringType
                ? Escapes.quoted(new String(start, StandardCharsets.UTF_8))
                : "0x" + HexFormat.of().formatHex(start);
        return new Strip(
                "data " + (index - 1), size(buffer), List.of(), shown + (start.length < buffer.size() ? " ..." : ""));
    }

    private Strip strip(String name, Buffer buffer, long count, LongFunction<String> element) {
        List<String> elements =
                LongStream.range(0, Math.min(count, limit)).mapToObj(element).toList();
        return new Strip(name, size(buffer), elements, count > limit ? "..." : "");
    }

    private static String size(Buffer buffer) {
        return Previews.grouped(buffer.size()) + " B";
    }

    private static List<String> aligned(List<Strip> strips) {
        int sizeWidth = 0;
        int[] widths = new int
                [strips.stream().mapToInt(strip -> strip.elements.size()).max().orElse(0)];
        for (Strip strip : strips) {
            sizeWidth = Math.max(sizeWidth, strip.size.length());
            for (int i = 0; i < strip.elements.size(); i++) {
                widths[i] = Math.max(widths[i], Widths.of(strip.elements.get(i)));
            }
        }
        List<String> aligned = new ArrayList<>();
        for (Strip strip : strips) {
            StringBuilder line = new StringBuilder(strip.name)
                    .repeat(' ', Math.max(1, 10 - strip.name.length() + sizeWidth - strip.size.length()))
                    .append(strip.size)
                    .append(strip.elements.isEmpty() ? "  " : " │");
            for (int i = 0; i < strip.elements.size(); i++) {
                String element = strip.elements.get(i);
                line.append(' ')
                        .append(element)
                        .repeat(' ', widths[i] - Widths.of(element))
                        .append(" │");
            }
            aligned.add(line.append(' ').append(strip.ending).toString().stripTrailing());
        }
        return aligned;
    }
}
