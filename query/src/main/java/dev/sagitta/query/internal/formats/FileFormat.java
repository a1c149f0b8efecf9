package dev.sagitta.query.internal.formats;

import dev.sagitta.compute.Expression;
import dev.sagitta.compute.Source;
import dev.sagitta.core.internal.io.Feed;
import dev.sagitta.core.internal.io.Origin;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.WriteFormat;
import dev.sagitta.type.Schema;
import java.nio.file.Path;
import java.util.List;
import java.util.SequencedMap;

/// One kind of file, with the options for reading it. Failures name the file. [FileFormats] chooses among these.
public interface FileFormat {
    /// What messages call it.
    String name();

    /// How the names of its files end, in lower case.
    List<String> endings();

    /// Whether the input starts as this format does. It consumes nothing.
    boolean recognises(Feed input);

    /// Leaves nothing open.
    Schema schema(Feed input, Origin origin);

    BatchStream stream(Feed input, Origin origin);

    OpenFile open(Feed input, Origin origin);

    /// As [Source#read], but the columns may be in any order, and parts may outlive the reading. The columns and
    /// conditions fit this file's own schema.
    Source.Reading read(Path file, List<String> columns, List<Expression> conditions);

    /// As [Source#skipsRows].
    boolean skipsRows();

    /// The default options for writing.
    WriteFormat writing();

    /// The same with each kind of compression, by its name in lower case.
    SequencedMap<String, WriteFormat> compressions();
}
