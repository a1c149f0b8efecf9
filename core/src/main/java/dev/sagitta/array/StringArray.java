package dev.sagitta.array;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Tenure;
import dev.sagitta.type.StringType;
import dev.sagitta.type.Types;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// An array of text: plain, large or view.
public final class StringArray extends TypedArray<StringArray, String> {
    StringArray(ArrayData data, Tenure tenure) {
        super(data, tenure);
    }

    public static StringArray of(@Nullable String... values) {
        return (StringArray) from(Types.string(), Arrays.asList(values));
    }

    public static ArrayBuilder<StringArray> builder() {
        return new BytesBuilder<>(Types.string());
    }

    @Override
    public StringType type() {
        return (StringType) super.type();
    }

    /// The row's text, or null.
    public @Nullable String get(long row) {
        return getObject(row);
    }

    @Override
    String read(ArrayData data, long row) {
        return new String(data.bytes(row).toBytes(), StandardCharsets.UTF_8);
    }
}
