package dev.sagitta.compute.internal.cast;

import dev.sagitta.compute.internal.elementwise.Kernel;
import dev.sagitta.compute.internal.elementwise.Work;
import dev.sagitta.compute.internal.notation.Formats;
import dev.sagitta.compute.internal.select.Decoding;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.type.DataType;
import dev.sagitta.type.StringType;
import dev.sagitta.type.Types;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// UUIDs to and from their usual text, `123e4567-e89b-12d3-a456-426614174000`.
final class UuidCasts {
    private static final Pattern TEXT = Pattern.compile("\\p{XDigit}{8}(-?\\p{XDigit}{4}){3}-?\\p{XDigit}{12}");
    private static final int WIDTH = 16;

    private UuidCasts() {}

    /// Null unless one type is UUIDs and the other strings.
    static @Nullable Cast between(DataType from, DataType to, boolean safe) {
        if (Decoding.valueType(from).equals(Types.uuid()) && Decoding.valueType(to) instanceof StringType text) {
            Cast decoding = (input, _, scope) -> Decoding.decode(input, scope);
            return decoding.then(new ByKernel(TextCasts.formatting(Formats::uuids, text)))
                    .then(Casts.between(text, to, safe));
        }
        if (Decoding.valueType(from) instanceof StringType text
                && Decoding.valueType(to).equals(Types.uuid())) {
            return Casts.between(from, text, safe)
                    .then(new ByKernel(new Kernel(Types.uuid(), UuidCasts::parse)))
                    .then(Casts.between(Types.uuid(), to, safe));
        }
        return null;
    }

    private static void parse(Work work) {
        Buffer out = work.out().zeroed();
        for (long row = 0; row < work.length(); row++) {
            if (work.valid().get(row)) {
                String text = new String(work.input(0).bytes(row).toBytes(), StandardCharsets.US_ASCII).strip();
                if (!TEXT.matcher(text).matches()) {
                    throw work.failure(row, work.valueAt(0, row) + " is not a UUID");
                }
                out.setBytes(row * WIDTH, HexFormat.of().parseHex(text.replace("-", "")));
            }
        }
    }
}
