package dev.sagitta.compute.internal.text.scan;

import dev.sagitta.array.Scalar;
import dev.sagitta.compute.internal.function.Options;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.SagittaException;
import dev.sagitta.core.internal.values.JavaValues;
import dev.sagitta.type.DataType;
import dev.sagitta.type.StringType;
import dev.sagitta.type.Types;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/// The bytes of an option, ready to be written many times.
///
/// @param word the first eight, then zeros
@SuppressWarnings("ArrayRecordComponent") // Never compared, and never changed.
public record Snippet(byte[] bytes, long word) {
    public static Snippet of(byte[] bytes) {
        return new Snippet(
                bytes,
                ByteBuffer.wrap(Arrays.copyOf(bytes, Long.BYTES))
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .getLong());
    }

    /// An option that is text or bytes. Beside strings it must be valid UTF-8, as it may end up in one.
    public static Snippet of(Options options, String name, DataType beside) {
        Object given = options.get(name, Object.class);
        try {
            byte[] bytes = switch (given instanceof Scalar scalar ? scalar.value() : given) {
                case byte[] raw -> raw.clone();
                case CharSequence text -> JavaValues.toBytes(text, Types.string());
                case Character character -> JavaValues.toBytes(character.toString(), Types.string());
                case null, default -> throw new ArgumentException("it takes a String or a byte[], not " + given);
            };
            if (beside instanceof StringType
                    && !Arrays.equals(bytes, of(bytes).text().getBytes(StandardCharsets.UTF_8))) {
                throw new ArgumentException("beside strings it must be valid UTF-8");
            }
            return of(bytes);
        } catch (SagittaException e) {
            throw e.at("option " + name);
        }
    }

    public int length() {
        return bytes.length;
    }

    public String text() {
        return new String(bytes, StandardCharsets.UTF_8);
    }
}
