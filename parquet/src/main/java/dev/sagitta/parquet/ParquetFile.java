package dev.sagitta.parquet;

import dev.sagitta.compute.Expression;
import dev.sagitta.compute.Source;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.SagittaException;
import dev.sagitta.core.internal.io.Feed;
import dev.sagitta.core.internal.io.Origin;
import dev.sagitta.core.internal.io.Storage;
import dev.sagitta.core.internal.memory.Handle;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.core.internal.memory.Tenure;
import dev.sagitta.parquet.internal.format.Footer;
import dev.sagitta.parquet.internal.read.Batches;
import dev.sagitta.parquet.internal.read.Description;
import dev.sagitta.parquet.internal.read.FileReader;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.Table;
import dev.sagitta.type.Schema;
import java.io.InputStream;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.PrimitiveIterator;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// An open Parquet file, for any number of threads.
///
/// ```java
/// try (ParquetFile file = ParquetFile.open(path);
///         ParquetFile fares = file.select("fare");
///         Table first = fares.rowGroup(0)) { ... }
/// ```
///
/// As a [Source] it can be queried, and then skips what the query's filters rule out. Whatever comes from a file
/// outlives it. Everything that is read is checked.
public final class ParquetFile extends Handle<FileReader> implements Source, AutoCloseable {
    private ParquetFile(FileReader reader) {
        super(reader, Tenure.owning(reader));
    }

    /// Whether these first bytes of a file are those of Parquet.
    public static boolean startsWith(byte[] first) {
        return Footer.isMagic(first);
    }

    public static ParquetFile open(Path path) {
        return open(path, ParquetReadOptions.defaults());
    }

    /// The path may also be a pipe, which is first copied, to a temporary file if it is large.
    public static ParquetFile open(Path path, ParquetReadOptions options) {
        return open(scope -> Feed.open(path, scope), options, new Origin(path));
    }

    public static ParquetFile open(SeekableByteChannel channel) {
        return open(channel, ParquetReadOptions.defaults());
    }

    /// Reads all of a channel, from position 0. It must stay open while this file is used, and is never closed.
    public static ParquetFile open(SeekableByteChannel channel, ParquetReadOptions options) {
        return open(_ -> Feed.of(Storage.of(channel)), options, Origin.UNNAMED);
    }

    /// First copies all of a stream, to a temporary file if it is large. The stream is not closed.
    public static ParquetFile open(InputStream stream, ParquetReadOptions options) {
        return open(_ -> Feed.of(stream), options, Origin.UNNAMED);
    }

    public static ParquetFile open(byte[] bytes) {
        return open(bytes, ParquetReadOptions.defaults());
    }

    public static ParquetFile open(byte[] bytes, ParquetReadOptions options) {
        return open(_ -> Feed.of(Storage.of(bytes)), options, Origin.UNNAMED);
    }

    /// The schema of the chosen columns, with the file's metadata.
    @Override
    public Schema schema() {
        return content().schema();
    }

    public long rowCount() {
        return content().footer().rows();
    }

    public int rowGroupCount() {
        return content().footer().groups().size();
    }

    /// Reads no values.
    public ParquetInfo info() {
        return pinned(Description::of);
    }

    /// The same file with only these columns, named as in [ParquetReadOptions#columns]. Only their bytes are read.
    public ParquetFile select(String... names) {
        return pinned(reader -> new ParquetFile(reader.select(List.of(names))));
    }

    /// The same file with only the column at this position, whose name may be shared by others.
    public ParquetFile selectAt(int index) {
        return pinned(
                reader -> new ParquetFile(reader.with(List.of(reader.columns().get(index)))));
    }

    /// One whole row group, counted from 0.
    public Table rowGroup(int index) {
        if (index < 0 || index >= rowGroupCount()) {
            throw content()
                    .origin()
                    .blame(new ArgumentException("there is no row group " + index + " among " + rowGroupCount()));
        }
        return pinned(reader -> reader.toTable(index, index + 1));
    }

    /// Every row, read in parallel.
    public Table toTable() {
        return pinned(reader -> reader.toTable(0, rowGroupCount()));
    }

    /// The rows in order, in little memory however large the row groups are.
    public BatchStream stream() {
        return pinned(Batches::of);
    }

    /// A part for each row group that the conditions do not rule out. The parts outlive the reading.
    @Override
    public Reading read(List<String> columns, List<Expression> conditions) {
        ParquetFile chosen = select(columns.toArray(String[]::new));
        PrimitiveIterator.OfInt groups;
        try {
            groups = chosen.pinned(reader -> reader.groups(conditions)).stream().iterator();
        } catch (RuntimeException e) {
            chosen.close();
            throw e;
        }
        return new Reading() {
            @Override
            public @Nullable BatchStream next() {
                return groups.hasNext()
                        ? chosen.pinned(reader -> Batches.of(reader, groups.nextInt(), conditions))
                        : null;
            }

            @Override
            public void close() {
                chosen.close();
            }
        };
    }

    @Override
    public boolean skipsRows() {
        return true;
    }

    /// Lets go of the file, once the streams that came from it have too. Calling it is optional.
    @Override
    public void close() {
        release();
    }

    @Override
    public String toString() {
        return Objects.toString(content().origin().path(), "a Parquet file");
    }

    /// For Sagitta's own modules, which look at an input before they know its format.
    public static ParquetFile open(Function<Scope, Feed> input, ParquetReadOptions options, Origin origin) {
        try (Scope scope = Scope.open()) {
            return new ParquetFile(FileReader.open(input.apply(scope).rest(scope), origin, options));
        } catch (SagittaException e) {
            throw origin.blame(e);
        }
    }
}
