package dev.sagitta.compute.internal;

import dev.sagitta.array.Array;
import dev.sagitta.array.ChunkedArray;
import dev.sagitta.array.Column;
import dev.sagitta.array.Datum;
import dev.sagitta.array.Scalar;
import dev.sagitta.compute.Option;
import dev.sagitta.compute.internal.elementwise.Literals;
import dev.sagitta.compute.internal.function.Call;
import dev.sagitta.compute.internal.function.Definition;
import dev.sagitta.compute.internal.function.Registry;
import dev.sagitta.compute.internal.run.Failures;
import dev.sagitta.core.ArgumentException;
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
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// The way from users' handles into the functions and back: it pins arguments, and names the function in failures.
public final class Calls {
    private Calls() {}

    /// The result in the shape that the function's [Definition.Kind] says.
    public static Datum call(String name, @Nullable Object... given) {
        Definition function = Registry.find(name);
        return within(name, scope -> {
            Call call = Call.of(function, Arrays.asList(given), scope);
            Chunks result = function.body().apply(call);
            Object first = firstColumn(call.arguments());
            Definition.Kind kind = function.kind();
            if (kind == Definition.Kind.AGGREGATE || (kind == Definition.Kind.ELEMENT && first == null)) {
                return Failures.valueAt(result.combine(scope), 0);
            }
            return kind != Definition.Kind.ARRAY && (first instanceof ChunkedArray || first instanceof Table)
                    ? Handles.chunked(result)
                    : Handles.array(result.combine(scope));
        });
    }

    /// [#call] with these arguments and then these options, for a typed method that knows the class of its result.
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    public static <R extends Datum> R typed(String name, Option[] options, @Nullable Object... arguments) {
        @Nullable Object[] all = Arrays.copyOf(arguments, arguments.length + options.length, Object[].class);
        System.arraycopy(options, 0, all, arguments.length, options.length);
        Datum result = call(name, all);
        if (all.length > 0
                && all[0] instanceof Scalar
                && result instanceof Column
                && Registry.find(name).kind() == Definition.Kind.ELEMENT) {
            result.close();
            throw new ArgumentException("a scalar before a column gives a column; use Compute.call for that").at(name);
        }
        return (R) result;
    }

    @SuppressWarnings("TypeParameterUnusedInFormals")
    public static <R extends Datum> R typed(String name, @Nullable Object... arguments) {
        return typed(name, new Option[0], arguments);
    }

    @SuppressWarnings("TypeParameterUnusedInFormals")
    public static <R extends Datum> R variadic(String name, Datum first, @Nullable Object[] others) {
        return typed(name, prepend(first, others));
    }

    public static @Nullable Object[] prepend(Object first, @Nullable Object[] others) {
        @Nullable Object[] all = new Object[others.length + 1];
        all[0] = first;
        System.arraycopy(others, 0, all, 1, others.length);
        return all;
    }

    /// An element-wise function of an array and a number that must fit its type.
    @SuppressWarnings("unchecked")
    public static <A extends Array> A inOwnType(String name, A array, Number number) {
        Scalar fitted = within(name, _ -> {
            if (Literals.vanishesIn(array.type(), number)) {
                throw JavaValues.doesNotFit(number, array.type());
            }
            return Scalar.of(array.type(), number);
        });
        return (A) call(name, array, fitted);
    }

    /// A function that picks rows of its first argument, as a batch.
    public static RecordBatch rows(String name, RecordBatch batch, @Nullable Object... more) {
        return within(name, scope -> {
            Rows rows = Rows.of(batch.schema(), chunks(name, batch, more, scope));
            return Handles.batch(rows.schema(), batch.metadata(), rows.chunks().combine(scope));
        });
    }

    /// A function that picks rows of its first argument, as a table.
    public static Table rows(String name, Table table, @Nullable Object... more) {
        return within(name, scope -> {
            Rows rows = Rows.of(table.schema(), chunks(name, table, more, scope));
            return Handles.table(rows.schema(), rows.chunks());
        });
    }

    /// Runs `body` in a scope of its own, and puts `name` in front of any failure.
    public static <R> R within(String name, Function<Scope, R> body) {
        try (Scope scope = Scope.open()) {
            return body.apply(scope);
        } catch (SagittaException e) {
            throw e.at(name);
        }
    }

    private static Chunks chunks(String name, Object first, @Nullable Object[] more, Scope scope) {
        return Registry.find(name).run(Arrays.asList(prepend(first, more)), scope);
    }

    private static @Nullable Object firstColumn(List<@Nullable Object> arguments) {
        for (Object argument : arguments) {
            if (argument instanceof Column || argument instanceof Table || argument instanceof RecordBatch) {
                return argument;
            }
        }
        return null;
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
