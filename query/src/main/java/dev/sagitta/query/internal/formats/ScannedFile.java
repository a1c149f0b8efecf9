package dev.sagitta.query.internal.formats;

import dev.sagitta.compute.Expression;
import dev.sagitta.compute.Source;
import dev.sagitta.type.Schema;
import java.util.List;

/// What a scan knows of a file before it reads it. It holds nothing open.
///
/// @param skipsRows as [Source#skipsRows]
public record ScannedFile(Schema schema, boolean skipsRows, Reader reader) {
    @FunctionalInterface
    public interface Reader {
        /// As [Source#read], but the columns may be in any order, and parts may outlive the reading. The columns and
        /// conditions fit this file's own schema.
        Source.Reading read(List<String> columns, List<Expression> conditions);
    }
}
