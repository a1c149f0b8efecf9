package dev.sagitta.compute.internal.cast;

import dev.sagitta.compute.internal.run.Pieces;
import dev.sagitta.core.SagittaException;
import dev.sagitta.core.TypeException;
import dev.sagitta.core.internal.check.Validator;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Gather;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.Field;
import dev.sagitta.type.StructType;
import dev.sagitta.type.Types;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/// Casts each field of a struct.
///
/// @param sources for each field of the result, the field that it comes from, or -1 if it is all nulls
record StructCast(StructType to, List<Integer> sources, List<FieldCast> casts) implements Cast {

    /// Fields that `to` lacks are dropped, and those that only `to` has are null.
    static StructCast byName(StructType from, StructType to, boolean safe) {
        List<Integer> sources = match(from.fields(), to.fields());
        if (!sources.isEmpty() && Collections.max(sources) < 0 && !from.fields().isEmpty()) {
            throw new TypeException("fields go by name, and " + from + " has none of those of " + to);
        }
        return of(from, to, sources, safe);
    }

    /// For the entries of maps, whose names differ from writer to writer.
    static StructCast byPosition(StructType from, StructType to, boolean safe) {
        if (from.fields().size() != to.fields().size()) {
            throw new TypeException(
                    "the entries of a map have two fields, so there is no cast from " + from + " to " + to);
        }
        return of(from, to, IntStream.range(0, to.fields().size()).boxed().toList(), safe);
    }

    /// For each of `to`, the first of `from` that has its name and is not yet taken, or else -1.
    static List<Integer> match(List<Field> from, List<Field> to) {
        Map<String, Deque<Integer>> byName = new HashMap<>();
        for (int i = 0; i < from.size(); i++) {
            byName.computeIfAbsent(from.get(i).name(), _ -> new ArrayDeque<>()).add(i);
        }
        List<Integer> sources = new ArrayList<>();
        for (Field field : to) {
            Deque<Integer> named = byName.get(field.name());
            sources.add(named == null || named.isEmpty() ? -1 : named.remove());
        }
        return sources;
    }

    @Override
    public ArrayData apply(ArrayData input, long firstRow, Scope scope) {
        long length = input.length();
        if (length == 0) {
            return ArrayData.empty(to);
        }
        List<ArrayData> children = Pieces.mapJobs(casts.size(), length, index -> {
            int source = sources.get(index);
            ArrayData child = source < 0 ? Gather.nulls(Types.nulls(), length, scope) : input.field(source);
            try {
                return casts.get(index).apply(child, input.valid(), firstRow, scope);
            } catch (SagittaException e) {
                throw e.at(Validator.place("field", to.fields().get(index)));
            }
        });
        return ArrayData.of(to, length, input.valid().rebased(length, scope), List.of(), children);
    }

    private static StructCast of(StructType from, StructType to, List<Integer> sources, boolean safe) {
        List<FieldCast> casts = new ArrayList<>();
        for (int source : sources) {
            Field field = to.fields().get(casts.size());
            try {
                if (source < 0 && !field.nullable()) {
                    throw new TypeException("it cannot be null, and " + from + " has no such field");
                }
                casts.add(FieldCast.of(
                        source < 0 ? Types.nulls() : from.fields().get(source).type(), field, false, safe));
            } catch (SagittaException e) {
                throw e.at(Validator.place("field", field));
            }
        }
        return new StructCast(to, sources, casts);
    }
}
