package dev.sagitta.array;

import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.GrowingBuffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.core.internal.values.JavaValues;
import dev.sagitta.type.DictionaryType;
import dev.sagitta.type.Field;
import dev.sagitta.type.IntType;
import java.util.LinkedHashMap;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/// Builds a dictionary array from plain values, with entries in the order in which they first appear.
final class DictionaryBuilder extends ArrayBuilder<DictionaryArray> {
    private final IntType indexType;
    private final GrowingBuffer indices = addBuffer();
    private final ArrayBuilder<?> entries;
    private final SequencedMap<@Nullable Object, Entry> known = new LinkedHashMap<>();

    private record Entry(long index, long firstRow) {}

    DictionaryBuilder(DictionaryType type) {
        super(type);
        indexType = type.indices();
        entries = addChild(Field.notNull("dictionary", type.values()));
    }

    @Override
    void write(Object value) {
        writeIndex(JavaValues.snapshot(value), () -> entries.append(value));
    }

    @Override
    void writeEmpty() {
        writeIndex(known.isEmpty() ? null : known.firstEntry().getKey(), entries::appendFiller);
    }

    @Override
    void writeNull() {
        indices.append(0, width());
        validity.put(length, false);
    }

    @Override
    void cut(long rows) {
        while (!known.isEmpty() && known.lastEntry().getValue().firstRow() >= rows) {
            known.pollLastEntry();
        }
        entries.truncate(known.size());
        indices.truncate(rows * width());
    }

    @Override
    ArrayData finish(Scope scope) {
        known.clear();
        ArrayData parts = super.finish(scope);
        return ArrayData.of(indexType, length, parts.validity(), parts.buffer(0))
                .withDictionary(type, parts.child(0));
    }

    private void writeIndex(@Nullable Object key, Runnable appendEntry) {
        Entry entry = known.get(key);
        if (entry == null) {
            if (known.size() > indexType.maxValue()) {
                throw new ValueException(
                        "more than " + known.size() + " different values need wider indices than " + indexType);
            }
            entry = new Entry(known.size(), length);
            appendEntry.run();
            known.put(key, entry);
        }
        indices.append(entry.index(), width());
    }

    private int width() {
        return indexType.bits() / Byte.SIZE;
    }
}
