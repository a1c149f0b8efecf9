package dev.sagitta.query.internal.files;

import dev.sagitta.compute.Expression;
import dev.sagitta.compute.Source;
import dev.sagitta.type.Schema;
import java.nio.file.Path;
import java.util.List;

/// How files of one kind are read. Failures name the file.
interface FileFormat {
    /// Leaves nothing open.
    Schema schema(Path file);

    /// As [Source#read], but the columns may be in any order, and parts may outlive the reading. The columns and
    /// conditions fit this file's own schema.
    Source.Reading read(Path file, List<String> columns, List<Expression> conditions);
}
