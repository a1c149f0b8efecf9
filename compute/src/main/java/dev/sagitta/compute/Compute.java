package dev.sagitta.compute;

import dev.sagitta.array.Array;
import dev.sagitta.array.ChunkedArray;
import dev.sagitta.array.Datum;
import dev.sagitta.compute.internal.Calls;
import dev.sagitta.compute.internal.expression.Evaluation;
import dev.sagitta.compute.internal.expression.UserFunction;
import dev.sagitta.compute.internal.function.Registry;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.data.Handles;
import dev.sagitta.core.internal.data.Structs;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.table.RecordBatch;
import dev.sagitta.table.Table;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Field;
import dev.sagitta.type.Schema;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Functions on whole columns, on every core and with vector instructions.
///
/// ```java
/// Int32Array ages = Int32Array.of(22, 31, null, 25);
/// Int32Array older = Compute.filter(ages, Compute.greater(ages, 30));
/// double average = Compute.mean(ages).asDouble();
/// ```
///
/// The result has the shape of the first column: an array gives an array, and a chunked array gives one too. The other
/// argument may be either, a [Scalar] or a Java value. A row is null if either argument is null in it.
///
/// Overflow, integer division by zero and any conversion that would change a value throw a [ValueException] that names
/// the row. What lies under a null never does. Results do not depend on the number of threads.
public final class Compute extends OrderFunctions {
    private Compute() {}

    /// Any function by its name in the function reference. Options follow the arguments, in order or as an [Option].
    ///
    /// ```java
    /// Datum rounded = Compute.call("round", prices, 2);
    /// ```
    public static Datum call(String name, @Nullable Object... arguments) {
        return Calls.call(name, arguments);
    }

    /// The expression's value in each row. Names and types are checked before any row is read.
    public static ChunkedArray evaluate(Table table, Expression expression) {
        try (Scope scope = Scope.open()) {
            return Handles.chunked(Evaluation.run(List.of(expression), table.schema(), scope.pin(table), scope)
                    .getFirst());
        }
    }

    /// The expression's value in each row.
    public static Array evaluate(RecordBatch batch, Expression expression) {
        try (Table table = Table.of(batch);
                ChunkedArray result = evaluate(table, expression)) {
            return result.combine();
        }
    }

    /// A table with one column for each expression, under its [Expression#name].
    public static Table project(Table table, Expression... expressions) {
        try (Scope scope = Scope.open()) {
            List<Chunks> columns = Evaluation.run(List.of(expressions), table.schema(), scope.pin(table), scope);
            Schema schema = Schema.of(IntStream.range(0, expressions.length)
                    .mapToObj(i -> expressions[i] instanceof Expression.Column(String name)
                            ? table.schema().field(name)
                            : Field.of(expressions[i].name(), columns.get(i).type()))
                    .toList());
            return Handles.table(schema, Structs.ofChunks(schema.toStruct(), columns));
        }
    }

    /// The rows in which the condition is true.
    public static Table filter(Table table, Expression condition) {
        try (ChunkedArray mask = evaluate(table, condition)) {
            return filter(table, mask);
        }
    }

    /// The rows in which the condition is true.
    public static RecordBatch filter(RecordBatch batch, Expression condition) {
        try (Array mask = evaluate(batch, condition)) {
            return filter(batch, mask);
        }
    }

    /// Makes a function of your own known by its name, to [#call] and to expressions.
    ///
    /// ```java
    /// Compute.register("fahrenheit", List.of(Types.float64()), Types.float64(), arguments -> {
    ///     try (Array scaled = Compute.multiply(arguments.getFirst(), 1.8)) {
    ///         return Compute.add(scaled, 32);
    ///     }
    /// });
    /// ```
    ///
    /// `body` gets plain arrays of the given types, nulls included, which end with the call. It returns a new array
    /// of as many rows, which is closed for it. It runs on pieces of a column, on several threads at once, and for
    /// a dictionary on its entries, so each row's result must depend on that row alone.
    public static Registration register(
            String name,
            List<? extends DataType> argumentTypes,
            DataType resultType,
            Function<List<Array>, ? extends Array> body) {
        return new Registration(new UserFunction(List.copyOf(argumentTypes), resultType, body).definition(name));
    }

    /// The built-in functions.
    public static List<FunctionInfo> functions() {
        return Registry.families().entrySet().stream()
                .flatMap(family ->
                        family.getValue().stream().map(function -> FunctionInfo.of(family.getKey(), function)))
                .toList();
    }
}
