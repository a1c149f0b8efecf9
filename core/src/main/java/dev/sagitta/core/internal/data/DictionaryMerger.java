package dev.sagitta.core.internal.data;

import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.DictionaryType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Grows one dictionary that serves arrays whose dictionaries differ. Entries are only ever added at the end.
public final class DictionaryMerger implements AutoCloseable {
    private final DictionaryType type;
    private final Scope kept = Scope.lasting();
    private final List<ArrayData> parts = new ArrayList<>();
    // Filled only once a dictionary arrives that neither starts nor extends the merged one.
    private final Map<Entry, Entry> known = new HashMap<>();
    private int hashedParts;
    private long length;
    // Compared by identity alone, so its memory need not be held.
    private @Nullable ArrayData lastDictionary;
    private long @Nullable [] lastMapping;

    public DictionaryMerger(DictionaryType type) {
        this.type = type;
    }

    /// The number of entries so far.
    public long length() {
        return length;
    }

    /// The entries from `from` on, in one array that `scope` holds.
    public ArrayData entries(long from, Scope scope) {
        Chunks all = new Chunks(type.values(), parts);
        return scope.hold((from == 0 ? all : all.slice(from, length - from)).combine(scope));
    }

    /// Adds the entries of the array's dictionary, and returns its indices into the merged one as plain integers.
    @SuppressWarnings("ReferenceEquality")
    public ArrayData reindex(ArrayData array, Scope scope) {
        if (array.dictionary() != lastDictionary) {
            lastMapping = add(array.dictionary());
            lastDictionary = array.dictionary();
        }
        long[] mapping = lastMapping;
        if (mapping == null) {
            return array.withType(type.indices());
        }
        int width = array.layout().width();
        Buffer indices = scope.allocate(array.length(), width);
        for (long row = 0; row < array.length(); row++) {
            long index = array.isValid(row) ? mapping[(int) array.index(row)] : 0;
            if (index > type.indices().maxValue()) {
                throw new ValueException("the dictionaries have " + length + " different entries together, which "
                        + type.indices() + " cannot index; use a wider index type");
            }
            indices.set(row, width, index);
        }
        return ArrayData.of(type.indices(), array.length(), array.valid().rebased(array.length(), scope), indices);
    }

    @Override
    public void close() {
        kept.close();
    }

    /// Where each entry is in the merged dictionary, or null if each is where it was.
    private long @Nullable [] add(ArrayData dictionary) {
        if (parts.isEmpty()) {
            append(kept.hold(dictionary));
            return null;
        }
        long common = Math.min(length, dictionary.length());
        if (Equality.firstDifference(new Chunks(type.values(), parts), Chunks.of(dictionary), common) >= 0) {
            return merge(dictionary);
        }
        if (dictionary.length() > common) {
            append(Gather.concatenate(
                    type.values(), List.of(dictionary.slice(common, dictionary.length() - common)), kept));
        }
        return null;
    }

    private long[] merge(ArrayData dictionary) {
        if (dictionary.length() + length >= Integer.MAX_VALUE / 2) {
            throw new ValueException("dictionaries of over a billion entries that differ cannot be merged");
        }
        hashNewParts();
        long[] mapping = new long[(int) dictionary.length()];
        List<Entry> added = new ArrayList<>();
        try (Ranges fresh = new Ranges()) {
            for (int row = 0; row < mapping.length; row++) {
                Entry entry = new Entry(dictionary, row, length + added.size());
                Entry earlier = known.putIfAbsent(entry, entry);
                if (earlier == null) {
                    added.add(entry);
                    fresh.add(0, row, 1);
                }
                mapping[row] = (earlier == null ? entry : earlier).index;
                if (type.ordered() && row > 0 && mapping[row] < mapping[row - 1]) {
                    throw new ValueException(
                            "ordered dictionaries that put entries in different places cannot be merged");
                }
            }
            if (!added.isEmpty()) {
                append(Gather.copy(type.values(), List.of(dictionary), fresh, kept));
                hashedParts++;
            }
        } catch (RuntimeException e) {
            added.forEach(known::remove);
            throw e;
        }
        for (int row = 0; row < added.size(); row++) {
            added.get(row).moveTo(parts.getLast(), row);
        }
        return mapping;
    }

    private void hashNewParts() {
        long index = length;
        for (ArrayData part : parts.subList(hashedParts, parts.size())) {
            index -= part.length();
        }
        for (; hashedParts < parts.size(); hashedParts++) {
            ArrayData part = parts.get(hashedParts);
            for (long row = 0; row < part.length(); row++) {
                Entry entry = new Entry(part, row, index++);
                known.putIfAbsent(entry, entry);
            }
        }
    }

    private void append(ArrayData part) {
        parts.add(part);
        length += part.length();
    }

    /// A row that stands for its value.
    private static final class Entry {
        final long index;
        private final int hash;
        private ArrayData data;
        private long row;

        Entry(ArrayData data, long row, long index) {
            this.data = data;
            this.row = row;
            this.index = index;
            this.hash = Long.hashCode(RowHash.of(data, row));
        }

        void moveTo(ArrayData copy, long copiedRow) {
            data = copy;
            row = copiedRow;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Entry entry && Equality.sameRow(data, row, entry.data, entry.row);
        }

        @Override
        public int hashCode() {
            return hash;
        }
    }
}
