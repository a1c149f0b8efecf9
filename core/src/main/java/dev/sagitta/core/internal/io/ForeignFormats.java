package dev.sagitta.core.internal.io;

import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Says what a file looks like when it is not what its reader expects.
public final class ForeignFormats {
    private static final Map<String, String> BY_START = Map.of(
            "ARRO", "an Arrow IPC file",
            "PAR1", "a Parquet file",
            "PARE", "an encrypted Parquet file",
            "FEA1", "a Feather V1 file, which pyarrow can rewrite as Feather V2",
            "\u001f\u008b", "a gzip file, so unpack it first",
            "(\u00b5/\u00fd", "a Zstandard file, so unpack it first",
            "PK\u0003\u0004", "a zip archive, so unpack it first",
            "\u00ff\u00fe", "UTF-16 text, such as CSV",
            "\u00ef\u00bb\u00bf", "text, such as CSV or JSON");

    private ForeignFormats() {}

    /// A description such as "a Parquet file" from the first four bytes, or null if they say nothing.
    public static @Nullable String describe(byte[] first) {
        String start = new String(first, StandardCharsets.ISO_8859_1);
        for (Map.Entry<String, String> known : BY_START.entrySet()) {
            if (start.startsWith(known.getKey())) {
                return known.getValue();
            }
        }
        boolean text =
                new String(first, StandardCharsets.UTF_8).chars().allMatch(c -> c >= ' ' || Character.isWhitespace(c));
        boolean startsCharacter = first[0] >= 0 || (first[0] >= (byte) 0xC2 && first[0] <= (byte) 0xF4);
        return text && startsCharacter ? "text, such as CSV or JSON" : null;
    }
}
