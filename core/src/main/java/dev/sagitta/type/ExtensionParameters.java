package dev.sagitta.type;

import dev.sagitta.core.TypeException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.json.JsonFactory;

/// The JSON object that is an extension's metadata. Only this class loads the JSON parser.
final class ExtensionParameters {
    // Metadata comes from files, and is read again for each array.
    private static final int MAX_CHARACTERS = 1 << 16;
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();

    private final Map<String, @Nullable Object> members = new LinkedHashMap<>();

    /// Empty metadata counts as an empty object.
    static ExtensionParameters parse(String metadata) {
        if (metadata.length() > MAX_CHARACTERS) {
            throw new TypeException("its metadata has more than " + MAX_CHARACTERS + " characters");
        }
        ExtensionParameters parameters = new ExtensionParameters();
        try (JsonParser parser = JSON.createParser(ObjectReadContext.empty(), metadata.isEmpty() ? "{}" : metadata)) {
            boolean isObject = parser.nextToken() == JsonToken.START_OBJECT;
            while (isObject && parser.nextToken() == JsonToken.PROPERTY_NAME) {
                parameters.members.put(parser.currentName(), read(parser, parser.nextToken()));
            }
            if (!isObject || parser.nextToken() != null) {
                throw new TypeException("its metadata is not one JSON object");
            }
        } catch (JacksonException e) {
            throw new TypeException("its metadata is not valid JSON: " + e.getOriginalMessage());
        }
        return parameters;
    }

    String text(String key) {
        if (members.get(key) instanceof String text) {
            return text;
        }
        throw new TypeException("its metadata has no text \"" + key + "\"");
    }

    boolean has(String key) {
        return members.get(key) != null;
    }

    /// Empty if the key is missing or null.
    <T> List<T> list(String key, Class<T> element) {
        return listWithNulls(key, element).stream()
                .map(value -> {
                    if (value == null) {
                        throw malformed(key, element);
                    }
                    return value;
                })
                .toList();
    }

    <T> List<@Nullable T> listWithNulls(String key, Class<T> element) {
        List<@Nullable T> values = new ArrayList<>();
        if (!(Objects.requireNonNullElse(members.get(key), List.of()) instanceof List<?> given)) {
            throw malformed(key, element);
        }
        for (Object value : given) {
            if (value != null && !element.isInstance(value)) {
                throw malformed(key, element);
            }
            values.add(element.cast(value));
        }
        return values;
    }

    /// Adds text, or a list of texts, integers and nulls.
    ExtensionParameters with(String key, Object value) {
        members.put(key, value);
        return this;
    }

    String toJson() {
        StringWriter json = new StringWriter();
        try (JsonGenerator generator = JSON.createGenerator(ObjectWriteContext.empty(), json)) {
            generator.writeStartObject();
            members.forEach((key, value) -> write(generator.writeName(key), value));
            generator.writeEndObject();
        }
        return json.toString();
    }

    /// A value that no parameter can have comes back as its token. The parser limits the depth.
    private static @Nullable Object read(JsonParser parser, JsonToken token) {
        return switch (token) {
            case VALUE_NULL -> null;
            case VALUE_STRING -> parser.getString();
            case VALUE_NUMBER_INT -> parser.getNumberValue();
            case START_ARRAY -> {
                List<@Nullable Object> values = new ArrayList<>();
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    values.add(read(parser, parser.currentToken()));
                }
                yield values;
            }
            default -> {
                parser.skipChildren();
                yield token;
            }
        };
    }

    private static void write(JsonGenerator generator, @Nullable Object value) {
        switch (value) {
            case null -> generator.writeNull();
            case Integer number -> generator.writeNumber(number.intValue());
            case List<?> values -> {
                generator.writeStartArray();
                values.forEach(element -> write(generator, element));
                generator.writeEndArray();
            }
            default -> generator.writeString(value.toString());
        }
    }

    private static TypeException malformed(String key, Class<?> element) {
        return new TypeException("\"" + key + "\" in its metadata is not a list of "
                + (element == String.class ? "texts" : "32-bit integers"));
    }
}
