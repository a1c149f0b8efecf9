package dev.sagitta.text;

import dev.sagitta.table.WriteFormat;
import dev.sagitta.type.Schema;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Path;

/// How JSON is written: `JsonWriteOptions.defaults().withArray(true)`. Each row is an object on a line of its own.
///
/// @param array whether the rows are in one array. By default they are not, which is JSON Lines.
/// @param compression none by default
public record JsonWriteOptions(boolean array, TextCompression compression) implements WriteFormat {
    private static final JsonWriteOptions DEFAULTS = new JsonWriteOptions(false, TextCompression.NONE);

    public static JsonWriteOptions defaults() {
        return DEFAULTS;
    }

    public JsonWriteOptions withArray(boolean inArray) {
        return new JsonWriteOptions(inArray, compression);
    }

    public JsonWriteOptions withCompression(TextCompression kind) {
        return new JsonWriteOptions(array, kind);
    }

    @Override
    public String ending() {
        return (array ? ".json" : ".jsonl") + compression.ending();
    }

    @Override
    public TextWriter open(Path path, Schema schema) {
        return TextWriter.open(path, schema, this);
    }

    @Override
    public TextWriter open(WritableByteChannel channel, Schema schema) {
        return TextWriter.open(channel, schema, this);
    }
}
