package dev.sagitta.query.internal.formats;

import dev.sagitta.table.BatchStream;
import dev.sagitta.text.TextFormat;
import dev.sagitta.text.internal.read.Document;
import org.jspecify.annotations.Nullable;

/// The batches of CSV or JSON, with what finding their types has shown.
public final class TextBatches extends Relay {
    private final Document document;

    TextBatches(Document document) {
        super(document.stream());
        this.document = document;
    }

    /// The text that a stream relays, or null if it has another source.
    public static @Nullable TextBatches behind(BatchStream stream) {
        return stream instanceof TextBatches text ? text : stream instanceof Relay relay ? behind(relay.source) : null;
    }

    /// The format of that text, or null.
    public static @Nullable TextFormat formatOf(BatchStream stream) {
        TextBatches text = behind(stream);
        return text == null ? null : text.document.format();
    }

    /// Only of a regular file.
    public long rowCount() {
        return document.rowCount();
    }
}
