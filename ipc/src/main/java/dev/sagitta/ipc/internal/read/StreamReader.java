package dev.sagitta.ipc.internal.read;

import dev.sagitta.core.SagittaException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.io.Feed;
import dev.sagitta.core.internal.io.Origin;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.ipc.IpcFormat;
import dev.sagitta.ipc.ReadOptions;
import dev.sagitta.ipc.internal.format.Message;
import dev.sagitta.table.BatchStream;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Reads the stream format from start to end, holding only the dictionaries in force.
public final class StreamReader extends BatchReader {
    private final Frames frames;
    private final Dictionaries dictionaries;

    private StreamReader(Decoder decoder, Message first, Origin origin, Feed feed, Frames frames) {
        super(decoder, first.metadata(), origin, feed);
        this.frames = frames;
        this.dictionaries = new Dictionaries(decoder);
    }

    /// The batches of a feed in either format. The result holds the feed for itself.
    public static BatchStream open(Feed feed, ReadOptions options, Origin origin) {
        if (Frames.formatOf(feed) == IpcFormat.FILE) {
            try (Scope scope = Scope.open()) {
                return IndexedReader.open(feed, options, origin, scope).stream();
            }
        }
        Frames frames = new Frames(feed);
        Message first = frames.schema();
        Decoder decoder = Decoder.of(((Message.OfSchema) first.header()).schema(), options);
        return new StreamReader(decoder, first, origin, feed, frames);
    }

    /// The batches of a stream whose schema has been read before.
    static BatchStream of(Feed feed, Decoder decoder, Origin origin) {
        Frames frames = new Frames(feed);
        try {
            return new StreamReader(decoder, frames.schema(), origin, feed, frames);
        } catch (SagittaException e) {
            throw origin.blame(e);
        }
    }

    @Override
    @Nullable
    Frame find(long number, Scope scope) {
        while (true) {
            try (Scope step = Scope.open()) {
                Frame frame = frames.next(step);
                if (frame == null) {
                    return null;
                }
                if (frame.message().header() instanceof Message.OfBatch) {
                    scope.hold(frame.body());
                    return frame;
                }
                dictionaries.apply(frame);
            }
        }
    }

    @Override
    Map<Long, ArrayData> dictionaries(long number) {
        return dictionaries.current();
    }

    @Override
    protected void release() {
        dictionaries.close();
        super.release();
    }
}
