package dev.sagitta.ipc.internal.read;

import static java.util.Objects.requireNonNull;

import dev.sagitta.core.InvalidDataException;
import dev.sagitta.core.SagittaException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.ipc.internal.format.Message;
import dev.sagitta.ipc.internal.format.WireField;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// The dictionaries in force at some point of a stream. What earlier batches hold never changes.
final class Dictionaries implements AutoCloseable {
    private final Decoder decoder;
    private final Map<Long, WireField> used;
    private final Set<Long> declared;
    private final Map<Long, Entry> entries = new HashMap<>();
    private final Map<Long, ArrayData> current = new HashMap<>();
    private final Set<Long> grown = new HashSet<>();

    /// One dictionary since it was last replaced.
    private static final class Entry implements AutoCloseable {
        final List<ArrayData> unjoined = new ArrayList<>();
        Scope scope = Scope.lasting();

        @Nullable
        GrowingArray joined;

        @Override
        public void close() {
            scope.close();
            if (joined != null) {
                joined.close();
            }
        }
    }

    Dictionaries(Decoder decoder) {
        this.decoder = decoder;
        this.used = decoder.usedDictionaries();
        this.declared = decoder.declaredDictionaries();
    }

    /// Applies the dictionaries of a file, where none may be replaced and an inner one may follow its owner.
    void applyAll(List<Frame> frames) {
        Map<Long, List<Frame>> byId = new LinkedHashMap<>();
        used.keySet().forEach(id -> byId.put(id, new ArrayList<>()));
        for (Frame frame : frames) {
            var header = (Message.OfDictionary) frame.message().header();
            List<Frame> parts = byId.computeIfAbsent(header.id(), _ -> new ArrayList<>());
            if (!header.delta() && !parts.isEmpty()) {
                throw new InvalidDataException("a file cannot replace a dictionary").at(place(frame));
            }
            parts.add(frame);
        }
        byId.values().forEach(parts -> parts.forEach(this::apply));
    }

    void apply(Frame frame) {
        var header = (Message.OfDictionary) frame.message().header();
        try (Scope scope = Scope.open()) {
            if (!declared.contains(header.id())) {
                throw new InvalidDataException("no field of the schema uses it");
            }
            WireField values = used.get(header.id());
            if (values == null) {
                return;
            }

            values.forEachDictionary(inner -> join(inner.id()));
            ArrayData data = decoder.dictionary(frame, values, current, scope);
            Entry entry = entries.get(header.id());
            if (entry != null && header.delta()) {
                grown.add(header.id());
            } else {
                if (entry != null) {
                    entry.close();
                }
                entry = new Entry();
                entries.put(header.id(), entry);
                current.put(header.id(), data);
                grown.remove(header.id());
            }
            entry.unjoined.add(entry.scope.hold(data));
        } catch (SagittaException e) {
            throw e.at(place(frame));
        }
    }

    /// Each dictionary by its id, valid until the next is applied.
    Map<Long, ArrayData> current() {
        if (!grown.isEmpty()) {
            List.copyOf(grown).forEach(this::join);
        }
        return current;
    }

    @Override
    public void close() {
        entries.values().forEach(Entry::close);
    }

    private void join(long id) {
        if (!grown.remove(id)) {
            return;
        }
        Entry entry = requireNonNull(entries.get(id));
        if (entry.joined == null) {
            entry.joined = new GrowingArray(entry.unjoined.getFirst().type());
        }
        try (Scope _ = entry.scope) {
            entry.scope = Scope.lasting();
            ArrayData whole = entry.joined.append(entry.unjoined);
            entry.unjoined.clear();
            whole.markPassed(decoder.level());
            current.put(id, whole);
        }
    }

    private static String place(Frame frame) {
        return "dictionary " + ((Message.OfDictionary) frame.message().header()).id() + " at " + frame.place();
    }
}
