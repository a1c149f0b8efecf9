package dev.sagitta.compute.internal.nested;

import dev.sagitta.array.Scalar;
import dev.sagitta.compute.Occurrence;
import dev.sagitta.compute.internal.compare.Comparison;
import dev.sagitta.compute.internal.compare.Limits;
import dev.sagitta.compute.internal.elementwise.Driver;
import dev.sagitta.compute.internal.elementwise.ElementFunction;
import dev.sagitta.compute.internal.elementwise.Kernel;
import dev.sagitta.compute.internal.elementwise.Work;
import dev.sagitta.compute.internal.run.Bits;
import dev.sagitta.compute.internal.run.Failures;
import dev.sagitta.compute.internal.select.Selecting;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.SagittaException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.DataType;
import dev.sagitta.type.MapType;
import dev.sagitta.type.Types;
import java.util.List;

/// The items of each map whose key is one value. A map without that key gives null.
record MapLookup(Object key, Occurrence occurrence) implements ElementFunction {

    @Override
    public Kernel kernel(List<Argument> arguments) {
        if (!(arguments.getFirst().type() instanceof MapType map)) {
            throw Failures.wrongTypes(Argument.types(arguments), "maps");
        }
        try (Scope scope = Scope.open()) {
            if (key instanceof Scalar scalar && scalar.isNull()) {
                throw new ArgumentException("no key is null");
            }
            matching(ArrayData.empty(map.key().type()), scope);
        } catch (SagittaException e) {
            throw e.at("option query_key");
        }
        DataType type = occurrence == Occurrence.ALL
                ? Types.list(map.value().type())
                : map.value().type();
        return Kernel.building(type, work -> lookUp(work, type));
    }

    private ArrayData lookUp(Work work, DataType type) {
        Scope scope = work.scope();
        ArrayData maps = work.input(0);
        long base = maps.start(0);
        ArrayData entries = maps.child(0).slice(base, maps.start(work.length()) - base);
        Bitmap matches = matching(entries.field(0), scope);
        Spans spans = Spans.of(maps, scope);
        Buffer found = scope.allocate(
                occurrence == Occurrence.ALL ? matches.count(0, entries.length()) : work.length(), Long.BYTES);
        long count = 0;
        for (long row = 0; row < work.length(); row++) {
            long end = spans.starts().getLong(row) - base + spans.sizes().getLong(row);
            long entry = matches.next(true, spans.starts().getLong(row) - base, end);
            long hits = 0;
            if (occurrence != Occurrence.ALL) {
                found.setLong(row, entry);
            }
            for (; entry < end; entry = occurrence == Occurrence.FIRST ? end : matches.next(true, entry + 1, end)) {
                found.setLong(occurrence == Occurrence.ALL ? count++ : row, entry);
                hits++;
            }
            spans.sizes().setLong(row, hits);
        }
        ArrayData sizes = ArrayData.of(Types.int64(), work.length(), null, spans.sizes());
        Buffer validity = Limits.where(sizes, Comparison.GREATER, 0, scope).rebased(work.length(), scope);
        if (occurrence != Occurrence.ALL) {
            return Selecting.take(entries.field(1), ArrayData.of(Types.int64(), work.length(), validity, found), scope);
        }
        return spans.lists(
                type,
                validity,
                Selecting.take(entries.field(1), ArrayData.of(Types.int64(), count, null, found), scope),
                scope);
    }

    private Bitmap matching(ArrayData keys, Scope scope) {
        ArrayData equal = Driver.run(Comparison.EQUAL, List.of(Chunks.of(keys), key), scope)
                .combine(scope);
        return new Bits(keys.length(), scope).holding(true, equal);
    }
}
