package dev.sagitta.query.internal.formats;

import dev.sagitta.compute.Expression;
import dev.sagitta.compute.Source;
import dev.sagitta.core.internal.io.Feed;
import dev.sagitta.core.internal.io.Origin;
import dev.sagitta.type.Schema;
import java.nio.file.Path;
import java.util.List;

/// A format whose files state their schema.
sealed interface TypedFormat extends FileFormat permits IpcFiles, ParquetFiles {
    /// Leaves nothing open.
    Schema schema(Feed input, Origin origin);

    /// See [ScannedFile.Reader].
    Source.Reading read(Path file, List<String> columns, List<Expression> conditions);

    /// As [Source#skipsRows].
    boolean skipsRows();
}
