package dev.sagitta.core.internal.io;

import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Says what a file looks like when it is not what its reader expects.
public final class ForeignFormats {
    /// Enough to tell text from what only starts with letters.
    public static final int HEAD_BYTES = 64;

    private static final String TEXT = "text, such as CSV or JSON";
    private static final String GZIP = "\u001f\u008b";
    private static final String ZSTD = "(\u00b5/\u00fd";
    private static final Map<String, String> BY_START = Map.of(
            "ARRO",
            "an Arrow IPC file",
            "PAR1",
            "a Parquet file",
            "PARE",
            "an encrypted Parquet file",
            "FEA1",
            "a Feather V1 file, which pyarrow can rewrite as Feather V2",
            GZIP,
            "a gzip file, so unpack it first",
            ZSTD,
            "a Zstandard file, so unpack it first",
            "PK\u0003\u0004",
            "a zip archive, so unpack it first",
            "\u00ff\u00fe",
            "UTF-16 text, such as CSV",
            "\u00ef\u00bb\u00bf",
            TEXT);

    private ForeignFormats() {}

    /// A description such as "a Parquet file" from the first four bytes, or null if they say nothing.
    public static @Nullable String describe(byte[] first) {
        String known = byStart(first);
        if (known != null) {
            return known;
        }
        boolean text =
                new String(first, StandardCharsets.UTF_8).chars().allMatch(c -> c >= ' ' || Character.isWhitespace(c));
        boolean startsCharacter = first[0] >= 0 || (first[0] >= (byte) 0xC2 && first[0] <= (byte) 0xF4);
        return text && startsCharacter ? TEXT : null;
    }

    /// A description of a format that is not text and marks its start, or else null.
    public static @Nullable String describeBinary(byte[] head) {
        return isText(head) ? null : isArrowStream(head) ? "an Arrow IPC stream" : byStart(head);
    }

    /// Whether the bytes may be the start of text: in UTF-16 with its mark, or else with no unusual control character.
    public static boolean isText(byte[] head) {
        String start = new String(head, StandardCharsets.ISO_8859_1);
        if (start.startsWith("\u00ff\u00fe") || start.startsWith("\u00fe\u00ff")) {
            return true;
        }
        for (byte unit : head) {
            if (unit >= 0 && unit < ' ' && "\t\n\r\f\033".indexOf(unit) < 0) {
                return false;
            }
        }
        return head.length > 0 && !isArrowStream(head);
    }

    /// Whether the first four bytes are those of gzip or Zstandard.
    public static boolean isCompressed(byte[] first) {
        String start = new String(first, StandardCharsets.ISO_8859_1);
        // Zstandard may also start with a frame to skip.
        return start.startsWith(GZIP) || start.startsWith(ZSTD) || start.startsWith("*M\u0018", 1);
    }

    private static boolean isArrowStream(byte[] head) {
        return head.length > 1 && head[0] == -1 && head[1] == -1;
    }

    private static @Nullable String byStart(byte[] head) {
        String start = new String(head, StandardCharsets.ISO_8859_1);
        for (Map.Entry<String, String> known : BY_START.entrySet()) {
            if (start.startsWith(known.getKey())) {
                return known.getValue();
            }
        }
        return null;
    }
}
