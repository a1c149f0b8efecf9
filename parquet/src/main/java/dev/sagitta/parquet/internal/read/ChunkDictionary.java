package dev.sagitta.parquet.internal.read;

import static java.util.Objects.requireNonNull;

import dev.sagitta.core.InvalidDataException;
import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.io.Storage;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.parquet.internal.encoding.Input;
import dev.sagitta.parquet.internal.format.Chunk;
import dev.sagitta.parquet.internal.format.Encoding;
import dev.sagitta.parquet.internal.format.PageHeader;
import dev.sagitta.parquet.internal.schema.Conversions;
import dev.sagitta.parquet.internal.schema.Leaf;
import dev.sagitta.parquet.internal.schema.Node;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DictionaryType;
import dev.sagitta.type.Types;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The dictionary of a column chunk, which is empty if it has none, and the way from its decoded rows to Arrow's.
final class ChunkDictionary implements AutoCloseable {
    private final Storage file;
    private final Chunk chunk;
    private final Leaf leaf;
    private final DataType type;
    private final boolean truncates;
    private final Scope held = Scope.open();
    private int size = -1;
    private @Nullable ArrayData raw;
    private @Nullable ArrayData entries;
    private boolean kept;

    ChunkDictionary(Storage file, Chunk chunk, Node node, boolean truncates) {
        this.file = file;
        this.chunk = chunk;
        this.leaf = requireNonNull(node.leaf());
        this.type = node.field().type();
        this.truncates = truncates;
    }

    /// Passes the chunk's first page if it is the dictionary. Later calls do nothing.
    void load(Pages pages) {
        if (size < 0) {
            boolean present = chunk.entries() > 0 && pages.peek().kind() == PageHeader.Kind.DICTIONARY;
            size = present ? pages.peek().entries() : 0;
            if (present) {
                pages.skip();
            }
            kept = type.storage() instanceof DictionaryType encoded
                    && size() - 1 <= encoded.indices().maxValue()
                    && isComplete();
        }
    }

    /// It is read at first use, as the pages that a filter leaves may not need it.
    ArrayData raw() {
        if (raw == null) {
            try (Pages pages = new Pages(file, chunk)) {
                raw = read(pages);
            }
        }
        return raw;
    }

    long size() {
        return size;
    }

    /// Whether it has every value of the chunk.
    boolean isComplete() {
        return size() > 0 && Pages.hasOnlyIndices(file, chunk);
    }

    /// Whether rows stay indices into it.
    boolean isKept() {
        return kept;
    }

    ArrayData entries() {
        if (entries == null) {
            entries = Conversions.toArrow(raw(), leaf, valueType(), truncates, held);
        }
        return entries;
    }

    /// Rows as the field's type. The buffers have indices if the dictionary is kept, and else raw values.
    ArrayData toArrow(long length, @Nullable Buffer validity, List<Buffer> buffers, Growth growth, Scope scope) {
        if (kept) {
            DictionaryType encoded = (DictionaryType) type.storage();
            ArrayData indices = ArrayData.of(Types.int32(), length, validity, buffers, List.of());
            return Conversions.restore(indices, encoded.indices(), scope).withDictionary(type, entries());
        }
        ArrayData values = Conversions.toArrow(
                ArrayData.of(leaf.raw(), length, validity, buffers, List.of()), leaf, valueType(), truncates, scope);
        try {
            return Conversions.restore(values, type, scope);
        } catch (ValueException e) {
            // There are more distinct values than its indices can count.
            throw growth.fewerRowsOr(e);
        }
    }

    @Override
    public void close() {
        held.close();
    }

    private DataType valueType() {
        return type.storage() instanceof DictionaryType encoded ? encoded.values() : type;
    }

    private ArrayData read(Pages pages) {
        PageHeader header = pages.peek();
        int count = header.entries();
        if (header.encoding() != Encoding.PLAIN && header.encoding() != Encoding.PLAIN_DICTIONARY) {
            throw new InvalidDataException("a dictionary cannot be encoded as " + header.encoding());
        }
        try (Scope scratch = Scope.open()) {
            Input in = new Input(chunk.packing().decompress(pages.take(scratch), header.expandedBytes(), scratch));
            Buffer plain = Page.decode(in, Encoding.PLAIN, leaf, count, count, scratch);
            if (!(Values.of(leaf, new Growth(0, 0), scratch) instanceof ByteArrays values)) {
                return held.hold(ArrayData.of(leaf.raw(), count, null, plain.slice(0, (long) count * leaf.width())));
            }
            values.addPlain(plain, count, new Structure.Rows(count, Bitmap.ALL_SET), scratch);
            return ArrayData.of(leaf.raw(), count, null, values.finishPadded(held), List.of());
        }
    }
}
