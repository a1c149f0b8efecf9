package dev.sagitta.query.internal.formats;

import dev.sagitta.core.internal.io.Feed;
import dev.sagitta.core.internal.io.ForeignFormats;
import dev.sagitta.core.internal.io.Origin;
import dev.sagitta.core.internal.loop.Parallel;
import dev.sagitta.ipc.ReadOptions;
import dev.sagitta.table.BatchStream;
import dev.sagitta.text.TextReadOptions;
import dev.sagitta.text.internal.read.Document;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// CSV and JSON, plain or compressed. The reader's classes are loaded only for a file that is text.
final class TextFiles implements FileFormat {
    private final ReadOptions general;
    private final @Nullable TextReadOptions own;

    TextFiles(ReadOptions general, @Nullable TextReadOptions own) {
        this.general = general;
        this.own = own;
    }

    /// More than four bytes are needed, as a header may well start with `PARENT` or `ARROW`. But a live stream of
    /// Arrow may not have more yet.
    @Override
    public boolean recognises(Feed input) {
        byte[] first = input.peek(Integer.BYTES);
        return ForeignFormats.isCompressed(first)
                || (ForeignFormats.isText(first) && ForeignFormats.isText(input.peek(ForeignFormats.HEAD_BYTES)));
    }

    @Override
    public BatchStream stream(Feed input, Origin origin) {
        try (Document document = document(input, origin)) {
            return new TextBatches(document);
        }
    }

    @Override
    public OpenFile open(Feed input, Origin origin) {
        Document document = document(input, origin);
        try {
            return new OpenFile.OfText(document.repeatable(), null);
        } catch (RuntimeException | Error e) {
            document.close();
            throw e;
        }
    }

    /// Whether the options say that the input is text, whatever it is called.
    boolean isAskedFor() {
        return own != null && own.format() != null;
    }

    /// Whether they tell of text that may not look like it.
    boolean isUnusual() {
        return own != null && (own.separator() != null || !own.encoding().equals(StandardCharsets.UTF_8));
    }

    /// Regular files, with types from the rows of all.
    List<ScannedFile> inspect(List<Path> files) {
        TextReadOptions options = options();
        List<Document> documents = Parallel.map(files.size(), index -> {
            // That of a regular file holds nothing, and can be read after this.
            try (Document document = Document.open(files.get(index), options)) {
                return document;
            }
        });
        Document.inferTogether(documents);
        return documents.stream()
                .map(document -> new ScannedFile(document.schema(), false, (columns, _) -> document.read(columns)))
                .toList();
    }

    private Document document(Feed input, Origin origin) {
        return Document.of(_ -> input, origin, options());
    }

    private TextReadOptions options() {
        TextReadOptions options = own == null ? TextReadOptions.defaults() : own;
        return general.columns() == null ? options : options.withColumns(general.columns());
    }
}
