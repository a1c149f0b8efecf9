package dev.sagitta.text.internal.values;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.GrowingBuffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.DataType;
import dev.sagitta.type.ExtensionType;
import dev.sagitta.type.FixedSizeBinaryType;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Reads binaries from Base64, and UUIDs from their usual text.
///
/// @param type `binary`, a fixed-size binary or the UUID extension
record Bytes(DataType type) implements Form {
    private static final Pattern UUID = Pattern.compile("\\p{XDigit}{8}(-?\\p{XDigit}{4}){3}-?\\p{XDigit}{12}");

    @Override
    public boolean takes(Cells cells, int row, Scratch scratch) {
        return decode(cells, row) != null;
    }

    @Override
    public String explain(Cells cells, int row, Scratch scratch) {
        return type instanceof ExtensionType ? "is not a UUID" : "is not the Base64 of a " + type;
    }

    @Override
    public @Nullable ArrayData read(Cells cells, Scope scope) {
        int size = type.storage() instanceof FixedSizeBinaryType fixed ? fixed.size() : -1;
        try (GrowingBuffer offsets = new GrowingBuffer();
                GrowingBuffer bytes = new GrowingBuffer()) {
            offsets.append(0, Integer.BYTES);
            for (int row = 0; row < cells.count(); row++) {
                byte[] value = cells.isNull(row) ? new byte[Math.max(size, 0)] : decode(cells, row);
                if (value == null) {
                    return null;
                }
                bytes.append(value);
                offsets.append(bytes.size(), Integer.BYTES);
            }
            List<Buffer> buffers =
                    size < 0 ? List.of(offsets.finish(scope), bytes.finish(scope)) : List.of(bytes.finish(scope));
            return cells.array(type, cells.valid(scope), buffers, List.of(), scope);
        }
    }

    private byte @Nullable [] decode(Cells cells, int row) {
        byte[] text = cells.text()
                .slice(cells.start(row), (long) cells.end(row) - cells.start(row))
                .toBytes();
        if (type instanceof ExtensionType) {
            String digits = new String(text, StandardCharsets.US_ASCII).strip();
            return UUID.matcher(digits).matches() ? HexFormat.of().parseHex(digits.replace("-", "")) : null;
        }
        try {
            byte[] value = Base64.getDecoder().decode(text);
            return type instanceof FixedSizeBinaryType(int size) && size != value.length ? null : value;
        } catch (IllegalArgumentException _) {
            return null;
        }
    }
}
