package dev.sagitta.query.internal.formats;

import dev.sagitta.core.internal.io.Feed;
import dev.sagitta.core.internal.io.Origin;
import dev.sagitta.table.BatchStream;

/// One way to read files, with its options. Failures name the file. [FileFormats] chooses among these.
public sealed interface FileFormat permits TypedFormat, TextFiles {
    /// Whether the input starts as this format does. It consumes nothing.
    boolean recognises(Feed input);

    BatchStream stream(Feed input, Origin origin);

    OpenFile open(Feed input, Origin origin);
}
