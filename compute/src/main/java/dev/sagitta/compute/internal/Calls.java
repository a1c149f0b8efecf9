package dev.sagitta.compute.internal;

import dev.sagitta.array.Array;
import dev.sagitta.array.ChunkedArray;
import dev.sagitta.array.Column;
import dev.sagitta.array.Scalar;
import dev.sagitta.compute.internal.elementwise.Driver;
import dev.sagitta.compute.internal.elementwise.ElementFunction;
import dev.sagitta.compute.internal.elementwise.Literals;
import dev.sagitta.core.SagittaException;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.data.Handles;
import dev.sagitta.core.internal.data.Structs;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.core.internal.values.JavaValues;
import dev.sagitta.table.RecordBatch;
import dev.sagitta.table.Table;
import dev.sagitta.type.Schema;
import dev.sagitta.type.StructType;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// The way from users' handles into the functions and back: it pins arguments, and names the function in failures.
public final class Calls {
    private Calls() {}

    /// Filter or take, on chunks.
    @FunctionalInterface
    public interface Selector {
        Chunks select(Chunks values, Chunks rows, Scope scope);
    }

    /// An element-wise function of any arguments, with its result in one array.
    public static <F extends Enum<F> & ElementFunction> Array array(F function, @Nullable Object... arguments) {
        return call(
                function.name(),
                scope -> Handles.array(
                        Driver.run(function, Arrays.asList(arguments), scope).combine(scope)));
    }

    public static <F extends Enum<F> & ElementFunction> ChunkedArray chunked(
            F function, @Nullable Object... arguments) {
        return call(function.name(), scope -> Handles.chunked(Driver.run(function, Arrays.asList(arguments), scope)));
    }

    /// An element-wise function of an array and a number that must fit its type.
    public static <F extends Enum<F> & ElementFunction> Array inOwnType(F function, Array array, Number number) {
        Scalar fitted = call(function.name(), _ -> {
            if (Literals.vanishesIn(array.type(), number)) {
                throw JavaValues.doesNotFit(number, array.type());
            }
            return Scalar.of(array.type(), number);
        });
        return array(function, array, fitted);
    }

    public static <R> R aggregate(String name, Column column, Function<Chunks, R> aggregate) {
        return call(name, scope -> aggregate.apply(Handles.pin(column, scope)));
    }

    @SuppressWarnings("unchecked")
    public static <A extends Array> A select(String name, Selector selector, A values, Column rows) {
        return (A) call(
                name,
                scope -> Handles.array(selector.select(Handles.pin(values, scope), Handles.pin(rows, scope), scope)
                        .combine(scope)));
    }

    public static ChunkedArray select(String name, Selector selector, ChunkedArray values, Column rows) {
        return call(
                name, scope -> Handles.chunked(selector.select(scope.pin(values), Handles.pin(rows, scope), scope)));
    }

    public static RecordBatch select(String name, Selector selector, RecordBatch batch, Column rows) {
        return call(name, scope -> {
            Chunks selected = selector.select(Chunks.of(scope.pin(batch)), Handles.pin(rows, scope), scope);
            Rows rebuilt = Rows.of(batch.schema(), selected);
            return Handles.batch(
                    rebuilt.schema(), batch.metadata(), rebuilt.chunks().combine(scope));
        });
    }

    public static Table select(String name, Selector selector, Table table, Column rows) {
        return call(name, scope -> {
            Rows rebuilt = Rows.of(table.schema(), selector.select(scope.pin(table), Handles.pin(rows, scope), scope));
            return Handles.table(rebuilt.schema(), rebuilt.chunks());
        });
    }

    private static <R> R call(String name, Function<Scope, R> body) {
        try (Scope scope = Scope.open()) {
            return body.apply(scope);
        } catch (SagittaException e) {
            throw e.at(name.toLowerCase(Locale.ROOT));
        }
    }

    /// Selected rows as batches. A null index made a null in every column, so those must allow nulls.
    private record Rows(Schema schema, Chunks chunks) {
        static Rows of(Schema schema, Chunks selected) {
            if (selected.arrays().stream().allMatch(rows -> rows.nullCount() == 0)) {
                return new Rows(schema, selected);
            }
            Schema nullable = new Schema(
                    schema.fields().stream()
                            .map(field -> field.withNullable(true))
                            .toList(),
                    schema.metadata());
            StructType type = nullable.toStruct();
            return new Rows(nullable, selected.map(type, rows -> Structs.of(type, rows.length(), rows.children())));
        }
    }
}
