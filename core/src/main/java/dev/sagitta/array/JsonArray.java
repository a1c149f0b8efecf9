package dev.sagitta.array;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Tenure;
import dev.sagitta.type.Types;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// An array of `arrow.json`. Each value is the document's text, which is neither parsed nor checked.
public final class JsonArray extends CanonicalArray<JsonArray, String> {
    JsonArray(ArrayData data, Tenure tenure) {
        super(data, tenure);
    }

    public static JsonArray of(@Nullable String... values) {
        return (JsonArray) from(Types.json(), Arrays.asList(values));
    }
}
