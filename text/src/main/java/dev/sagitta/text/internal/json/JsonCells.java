package dev.sagitta.text.internal.json;

import dev.sagitta.compute.internal.notation.Ascii;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.text.TextReadOptions;
import dev.sagitta.text.internal.infer.Conversion;
import dev.sagitta.text.internal.infer.Given;
import dev.sagitta.text.internal.infer.Outline;
import dev.sagitta.text.internal.infer.Rejects;
import dev.sagitta.text.internal.input.Block;
import dev.sagitta.text.internal.input.Fault;
import dev.sagitta.text.internal.values.Cells;
import dev.sagitta.text.internal.values.Form;
import dev.sagitta.text.internal.values.Ladder;
import dev.sagitta.text.internal.values.NullWords;
import dev.sagitta.text.internal.values.Scratch;
import dev.sagitta.text.internal.values.Style;
import dev.sagitta.type.DataType;
import java.io.ByteArrayOutputStream;
import org.jspecify.annotations.Nullable;

/// Reads cells of CSV that hold JSON, as lists, structs or maps. Each becomes a record with one key.
public record JsonCells(Outline shape, Conversion.Rules rules) implements Form {
    private static final String KEY = "v";
    private static final byte[] OPENING = Ascii.bytes("{\"" + KEY + "\":");
    private static final byte[] NULL = Ascii.bytes("null");
    private static final byte[] CLOSING = Ascii.bytes("}\n");

    /// The outline of a column of CSV that was given a nested type.
    public static Outline outline(DataType type) {
        Style style = Style.of(true, false, TextReadOptions.defaults());
        Conversion.Rules fixed = new Conversion.Rules(new Outline.Leaf(style.inferred(), 0, 0), null, "", true);
        return new Outline.Leaf(Ladder.given(new JsonCells(Given.outline(type, style), fixed)), 0, 0);
    }

    @Override
    public DataType type() {
        return shape.type();
    }

    @Override
    public boolean takes(Cells cells, int row, Scratch scratch) {
        try (Scope scope = Scope.open()) {
            return read(cells, row, row + 1, scope) != null;
        }
    }

    @Override
    public @Nullable ArrayData read(Cells cells, Scope scope) {
        return read(cells, 0, cells.count(), scope);
    }

    private @Nullable ArrayData read(Cells cells, int from, int to, Scope scope) {
        ByteArrayOutputStream records = new ByteArrayOutputStream();
        int[] starts = new int[to - from + 1];
        for (int row = from; row < to; row++) {
            records.writeBytes(OPENING);
            records.writeBytes(
                    cells.isNull(row) || NullWords.USUAL.isNull(cells, row)
                            ? NULL
                            : cells.text()
                                    .slice(cells.start(row), cells.end(row) - cells.start(row))
                                    .toBytes());
            records.writeBytes(CLOSING);
            starts[row - from + 1] = records.size();
        }
        try (Block block = Block.of(0, records.toByteArray(), 0, records.size(), true)) {
            Buffer stops = block.mark((byte) '\\').any(block.length(), block.scope);
            Shredder shredder = new Shredder(block, stops, _ -> shape, _ -> true);
            for (int row = 0; row < to - from; row++) {
                if (shredder.record(starts[row]) != starts[row + 1] - 1 || shredder.root.members.size() > 1) {
                    return null;
                }
            }
            ArrayData values = new Conversion(block, rules, shredder.root.cells(), new Rejects(false), scope)
                    .columns(shredder.root, _ -> shape)
                    .values();
            return Given.completed(values.child(0), type(), scope);
        } catch (Fault _) {
            return null;
        }
    }
}
