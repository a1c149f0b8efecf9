package dev.sagitta.text.internal.write;

import dev.sagitta.compute.internal.notation.Ascii;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.memory.Scope;
import java.nio.charset.StandardCharsets;
import java.util.stream.IntStream;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.TokenStreamFactory;
import tools.jackson.core.json.JsonFactory;

/// Values of `arrow.json` inside JSON. Nothing has checked them, and one that is broken must not break its row.
final class Documents {
    private static final JsonFactory JSON = JsonFactory.builder()
            .disable(TokenStreamFactory.Feature.CHARSET_DETECTION)
            .disable(TokenStreamFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(Integer.MAX_VALUE)
                    .maxNumberLength(Integer.MAX_VALUE)
                    .maxNameLength(Integer.MAX_VALUE)
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .build();

    private Documents() {}

    /// Each document on one line, or as a string if it is not JSON.
    static Tokens of(Tokens texts, Bitmap valid, Scope scope) {
        return Tokens.ofBytes(
                IntStream.range(0, texts.count())
                        .mapToObj(
                                row -> valid.get(row) ? embedded(texts.text(row).toBytes()) : new byte[0])
                        .toList(),
                scope);
    }

    private static byte[] embedded(byte[] text) {
        if (!isJson(text)) {
            return Ascii.bytes(JsonNotation.string(new String(text, StandardCharsets.UTF_8)));
        }
        for (int at = 0; at < text.length; at++) {
            text[at] = text[at] == '\n' || text[at] == '\r' ? (byte) ' ' : text[at];
        }
        return text;
    }

    private static boolean isJson(byte[] text) {
        try (JsonParser parser = JSON.createParser(ObjectReadContext.empty(), text)) {
            return parser.nextToken() != null && parser.skipChildren().nextToken() == null;
        } catch (JacksonException _) {
            return false;
        }
    }
}
