package dev.sagitta.ipc.internal.write;

import static java.util.Objects.requireNonNull;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.data.DictionaryMerger;
import dev.sagitta.core.internal.data.Equality;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.DictionaryType;
import org.jspecify.annotations.Nullable;

/// The dictionary of one field as a writer's batches change it, and how much of it a reader has been sent.
final class DictionaryHistory implements AutoCloseable {
    private final DictionaryType type;
    private final boolean merges;
    private Scope kept = Scope.lasting();
    // The longest of the dictionaries that have extended one another, until one does not and merging starts.
    private @Nullable ArrayData latest;
    private @Nullable DictionaryMerger merger;
    // The last that was found to be the start of the latest. Compared by identity alone, so it need not be held.
    private @Nullable ArrayData known;
    private long sent = -1;

    /// A history that `merges` only ever adds entries, as a file requires. Otherwise a new dictionary replaces the
    /// old.
    DictionaryHistory(DictionaryType type, boolean merges) {
        this.type = type;
        this.merges = merges;
    }

    /// Takes note of an array's dictionary, and returns the array with indices into what [#send] gives.
    @SuppressWarnings("ReferenceEquality")
    ArrayData encode(ArrayData array, Scope scope) {
        if (merger != null) {
            return merger.reindex(array, scope);
        }
        ArrayData dictionary = array.dictionary();
        if (dictionary == known) {
            return array;
        }
        if (latest == null || ((merges || dictionary.length() >= latest.length()) && agree(latest, dictionary))) {
            if (latest == null || dictionary.length() > latest.length()) {
                keep(dictionary);
            }
        } else if (merges) {
            merger = new DictionaryMerger(type);
            merger.reindex(ArrayData.empty(type).withDictionary(type, latest), scope);
            return merger.reindex(array, scope);
        } else {
            keep(dictionary);
            sent = -1;
        }
        known = dictionary;
        return array;
    }

    /// How many of the entries a reader has, or -1 if it has no dictionary or an outdated one.
    long sent() {
        return sent;
    }

    boolean hasUnsent() {
        return latest != null && sent < length();
    }

    /// The entries from `from` on, all of which then count as sent.
    ArrayData send(long from, Scope scope) {
        sent = length();
        return merger != null
                ? merger.entries(from, scope)
                : scope.hold(requireNonNull(latest).slice(from, sent - from));
    }

    @Override
    public void close() {
        kept.close();
        if (merger != null) {
            merger.close();
        }
    }

    private long length() {
        return merger != null ? merger.length() : requireNonNull(latest).length();
    }

    private void keep(ArrayData dictionary) {
        try (Scope _ = kept) {
            kept = Scope.lasting();
            latest = kept.hold(dictionary);
        }
    }

    /// Whether one dictionary is the start of the other.
    private static boolean agree(ArrayData left, ArrayData right) {
        return startAtTheSameBytes(left, right)
                || Equality.firstDifference(Chunks.of(left), Chunks.of(right), Math.min(left.length(), right.length()))
                        < 0;
    }

    /// True of the versions of a dictionary that grows in place, which saves comparing them again for every delta.
    private static boolean startAtTheSameBytes(ArrayData left, ArrayData right) {
        boolean same = left.offset() == right.offset()
                && !left.hasDictionary()
                && left.buffers().size() == right.buffers().size()
                && address(left.validity()) == address(right.validity());
        for (int i = 0; same && i < left.buffers().size(); i++) {
            same = address(left.buffer(i)) == address(right.buffer(i));
        }
        for (int i = 0; same && i < left.children().size(); i++) {
            same = startAtTheSameBytes(left.child(i), right.child(i));
        }
        return same;
    }

    private static long address(@Nullable Buffer buffer) {
        return buffer == null ? -1 : buffer.address();
    }
}
