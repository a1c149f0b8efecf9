package dev.sagitta.ipc.internal.write;

import static java.util.Objects.requireNonNull;

import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.check.Validator;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.ipc.IpcFormat;
import dev.sagitta.ipc.internal.format.WireField;
import dev.sagitta.type.DictionaryType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// Decides which dictionary messages go before a batch.
///
/// A stream sends a dictionary again when it changes. A file may hold only one for each field, so differing ones are
/// merged. If that happens after the first has been written, the additions follow as deltas, which keeps the file
/// readable as a stream, and the whole dictionary is written once more at the end. The footer lists only that last
/// one, because some readers, such as Polars, refuse deltas.
final class DictionaryWriter implements AutoCloseable {
    private final List<WireField> columns;
    private final boolean deltas;
    // Outer dictionaries come before those in their values.
    private final List<WireField> fields = new ArrayList<>();
    private final Map<Long, DictionaryHistory> histories = new HashMap<>();
    private final Set<Long> inParts = new HashSet<>();

    /// The entries of one dictionary message.
    record Update(long id, boolean delta, ArrayData entries) {}

    DictionaryWriter(List<WireField> columns, IpcFormat format, boolean deltas) {
        this.columns = columns;
        this.deltas = deltas || format == IpcFormat.FILE;
        for (WireField column : columns.reversed()) {
            column.forEachDictionary(fields::add);
        }
        Collections.reverse(fields);
        for (WireField field : fields) {
            var type = (DictionaryType) field.type().storage();
            histories.put(field.id(), new DictionaryHistory(type, format == IpcFormat.FILE));
        }
    }

    boolean isEmpty() {
        return fields.isEmpty();
    }

    /// The rows with indices that are right once the next [#updates] are written.
    ArrayData encode(ArrayData rows, Scope scope) {
        return encodeChildren(columns, rows, "column", scope);
    }

    /// What a reader lacks, inner dictionaries first.
    List<Update> updates(Scope scope) {
        return collect(false, scope);
    }

    /// The whole of each dictionary that was written in parts.
    List<Update> wholes(Scope scope) {
        return collect(true, scope);
    }

    @Override
    public void close() {
        histories.values().forEach(DictionaryHistory::close);
    }

    private List<Update> collect(boolean last, Scope scope) {
        List<Update> updates = new ArrayList<>();
        for (WireField field : fields) {
            DictionaryHistory history = requireNonNull(histories.get(field.id()));
            if (history.hasUnsent() || (last && inParts.remove(field.id()))) {
                WireField values = requireNonNull(field.values());
                // Arrow C++ reads no delta to a dictionary that holds another.
                boolean delta = deltas && !last && history.sent() >= 0 && !holdsDictionary(values);
                ArrayData entries = history.send(delta ? history.sent() : 0, scope);
                updates.add(new Update(field.id(), delta, encode(values, entries, scope)));
                if (delta) {
                    inParts.add(field.id());
                }
            }
        }
        return updates.reversed();
    }

    private ArrayData encode(WireField field, ArrayData data, Scope scope) {
        if (field.values() != null) {
            ArrayData indices = requireNonNull(histories.get(field.id())).encode(data, scope);
            // Only the indices are written from here, so it does no harm that they may not fit this dictionary.
            return indices.withDictionary(data.type(), data.dictionary());
        }
        return field.children().isEmpty() ? data : encodeChildren(field.children(), data, "field", scope);
    }

    private ArrayData encodeChildren(List<WireField> children, ArrayData data, String noun, Scope scope) {
        List<ArrayData> encoded = new ArrayList<>(children.size());
        for (WireField child : children) {
            try {
                encoded.add(encode(child, data.child(encoded.size()), scope));
            } catch (ValueException e) {
                throw e.at(Validator.place(noun, child.field()));
            }
        }
        return new ArrayData(
                data.type(),
                data.length(),
                data.offset(),
                data.statedNullCount(),
                data.validity(),
                data.buffers(),
                encoded,
                null);
    }

    private static boolean holdsDictionary(WireField field) {
        return field.values() != null || field.children().stream().anyMatch(DictionaryWriter::holdsDictionary);
    }
}
