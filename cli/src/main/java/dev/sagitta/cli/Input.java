package dev.sagitta.cli;

import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.InvalidDataException;
import dev.sagitta.core.SagittaException;
import dev.sagitta.core.internal.io.Feed;
import dev.sagitta.core.internal.io.IoFailures;
import dev.sagitta.core.internal.io.Origin;
import dev.sagitta.ipc.ReadOptions;
import dev.sagitta.parquet.ParquetReadOptions;
import dev.sagitta.query.internal.formats.FileFormats;
import dev.sagitta.query.internal.formats.OpenFile;
import dev.sagitta.query.internal.formats.Relay;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.RecordBatch;
import dev.sagitta.text.TextReadOptions;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// A file, or standard input for the name `-`. Every command opens its inputs here.
record Input(String argument, Console console, @Nullable ParquetReadOptions parquet, TextReadOptions text) {
    static final String STANDARD = "-";

    // Vector loops take half a second to compile, which a smaller file, or a pipe at its speed, does not win back.
    private static final long LARGE = 2L << 30;
    private static final byte[] MESSAGE_START = {-1, -1, -1, -1};

    Input {
        if (argument.equals(STANDARD) && console.terminals().contains(Console.Terminal.IN)) {
            throw new ArgumentException("standard input is a terminal; name a file, or pipe the data in");
        }
    }

    /// Call this before opening inputs that will be read to their end.
    static void prepareToReadAll(Input... inputs) {
        for (Input input : inputs) {
            if (input.isFile() && input.path().toFile().length() >= LARGE) {
                Jdk.addVectorApi();
            }
        }
    }

    String name() {
        return isStandard() ? "standard input" : argument;
    }

    boolean isStandard() {
        return argument.equals(STANDARD);
    }

    /// Whether all the data is there already, rather than arriving through a pipe.
    boolean isFile() {
        return !isStandard() && Files.isRegularFile(path());
    }

    /// The batches, one at a time.
    BatchStream stream(ReadOptions options) {
        FileFormats formats = new FileFormats(options, parquet, text);
        if (!isStandard()) {
            return formats.stream(path());
        }
        Feed feed = standard();
        BatchStream stream = named(() -> formats.of(feed, Origin.UNNAMED).stream(feed, Origin.UNNAMED));
        return new Relay(stream) {
            @Override
            protected @Nullable RecordBatch read() {
                return named(() -> {
                    RecordBatch batch = super.read();
                    if (batch == null) {
                        requireNothingMore();
                    }
                    return batch;
                });
            }
        };
    }

    /// The batches, with a line of progress on standard error if that is a terminal.
    BatchStream streamWithProgress(ReadOptions options) {
        BatchStream stream = stream(options);
        return console.terminals().contains(Console.Terminal.ERR) ? new Progress(stream, this) : stream;
    }

    /// Applies `work` to the input, opened for random access.
    <T> T withFile(ReadOptions options, Function<OpenFile, T> work) {
        return named(() -> {
            try (OpenFile file = open(new FileFormats(options, parquet, text))) {
                return work.apply(file);
            }
        });
    }

    private OpenFile open(FileFormats formats) {
        if (!isStandard()) {
            return formats.open(path());
        }
        Feed feed = standard();
        return formats.of(feed, Origin.UNNAMED).open(feed, Origin.UNNAMED);
    }

    private Feed standard() {
        return Feed.of(Channels.newChannel(console.in()));
    }

    /// The library leaves what follows a stream to its caller, and here nobody else would read it.
    private void requireNothingMore() {
        try {
            byte[] next = console.in().readNBytes(MESSAGE_START.length);
            if (!Arrays.equals(next, new byte[next.length])) {
                throw new InvalidDataException(
                        Arrays.equals(next, MESSAGE_START)
                                ? "another stream follows the end of the first; give one at a time"
                                : "the stream is damaged: more data follows its end marker");
            }
        } catch (IOException e) {
            throw IoFailures.reading(e);
        }
    }

    private Path path() {
        return Path.of(argument);
    }

    /// The library names a path in its errors, but cannot name a stream.
    private <T extends @Nullable Object> T named(Supplier<T> reading) {
        try {
            return reading.get();
        } catch (SagittaException e) {
            throw isStandard() ? e.at(name()) : e;
        }
    }
}
