package dev.sagitta.compute;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagitta.array.Array;
import dev.sagitta.array.Column;
import dev.sagitta.array.Datum;
import dev.sagitta.array.Int32Array;
import dev.sagitta.array.Scalar;
import dev.sagitta.compute.internal.function.Definition;
import dev.sagitta.compute.internal.function.Parameter;
import dev.sagitta.compute.internal.function.Registry;
import dev.sagitta.core.SagittaException;
import dev.sagitta.core.Validation;
import dev.sagitta.table.Table;
import dev.sagitta.testing.Leaks;
import dev.sagitta.testing.RandomData;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Field;
import dev.sagitta.type.NullType;
import dev.sagitta.type.Schema;
import dev.sagitta.type.StructType;
import dev.sagitta.type.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/// Each function on each type, with odd options: it refuses, or gives one valid result however the values are stored.
class EveryFunctionTest {
    private static final int ROWS = 5;
    private static final String REFUSED = "refused";
    private static final List<Long> INTEGERS = List.of(0L, 1L, 1L, 2L, 3L, -1L, -3L, Long.MAX_VALUE, Long.MIN_VALUE);

    // One reads no values, and the other passes on a dictionary of a type that it could not encode.
    private static final List<String> LEFT_OUT = List.of("random", "dictionary_encode");

    private RandomData data;

    static Stream<String> names() {
        return Compute.functions().stream().map(FunctionInfo::name).filter(name -> !LEFT_OUT.contains(name));
    }

    @ParameterizedTest
    @MethodSource("names")
    void theResultDoesNotDependOnHowValuesAreStored(String name) {
        Definition function = Registry.find(name);
        data = new RandomData(name.hashCode());
        // The last digits of a moment depend on the chunks.
        boolean inChunks = function.kind() != Definition.Kind.AGGREGATE && !name.startsWith("hash_");
        List<DataType> types = new ArrayList<>(RandomData.flatTypes());
        types.addAll(RandomData.canonicalTypes());
        types.addAll(List.of(Types.list(Types.string()), Types.map(Types.string(), Types.int32())));
        types.addAll(List.of(Types.struct(Field.of("a", Types.bool())), Types.list(data.type(2))));
        for (DataType type : types) {
            List<Array> plain = function.arguments().stream()
                    .map(argument -> argument(argument, type))
                    .toList();
            List<Option> options = function.parameters().stream()
                    .filter(parameter -> parameter.required() || data.random().nextInt(3) == 0)
                    .map(parameter -> Option.of(parameter.name(), option(parameter, type)))
                    .toList();
            Object expected = outcome(() -> Compute.call(name, joined(plain, options)));
            List<Column> others = plain.stream()
                    .map(array -> storedOtherwise(array, inChunks))
                    .toList();
            String call = name + " of " + others.stream().map(Column::type).toList() + " with " + options;
            assertThat(outcome(() -> Compute.call(name, joined(others, options))))
                    .as(call)
                    .isEqualTo(expected);
            if (function.kind() == Definition.Kind.ELEMENT) {
                assertThat(inExpression(name, others, options)).as(call).isEqualTo(expected);
            }
        }
    }

    private Array argument(String name, DataType type) {
        return switch (name) {
            case "mask" -> data.array(Types.bool(), ROWS);
            case "cond" -> data.array(type instanceof StructType ? type : Types.bool(), ROWS);
            case "group_ids", "indices", "index", "ndigits", "num_repeats", "count" -> Int32Array.of(0, 0, 1, 0, 1);
            case "separator" -> data.array(Types.string(), ROWS);
            default -> data.array(type, ROWS);
        };
    }

    private Object option(Parameter parameter, DataType type) {
        if (parameter.type().isEnum()) {
            return data.pick(parameter.choiceNames());
        }
        return switch (parameter.type().getSimpleName()) {
            case "Boolean" -> data.random().nextBoolean();
            case "Long" -> data.pick(INTEGERS);
            case "Double" -> data.pick(List.of(0.1, 0.5, 0.9, Double.NaN));
            case "DataType", "IntType" -> data.pick(RandomData.flatTypes());
            default ->
                switch (parameter.name()) {
                    case "pattern", "replacement", "characters", "padding", "query_key" ->
                        data.pick(List.of("", "e", "ü", "(?P<x>.)e?", "%e_", "\\"));
                    case "format" -> data.pick(List.of("%F %T", "%s", "%"));
                    case "timezone" -> data.pick(List.of("Europe/Paris", "-03:30", "Nowhere"));
                    case "indices" -> data.pick(List.of(0, "a", -1));
                    case "value_set" -> data.array(type, ROWS);
                    default -> data.value(type);
                };
        };
    }

    private Column storedOtherwise(Array array, boolean inChunks) {
        DataType type = array.type();
        if (type instanceof NullType || type instanceof StructType) {
            return array;
        }
        List<Object> values = new ArrayList<>(array.toList());
        DataType dictionary = Types.dictionary(Types.uint8(), type);
        return switch (data.random().nextInt(3)) {
            case 0 -> inChunks ? data.chunked(dictionary, values) : data.array(dictionary, values);
            case 1 -> data.array(Types.runEndEncoded(Types.int16(), type), values);
            default ->
                data.array(
                                type,
                                values.stream()
                                        .map(value -> value == null ? data.value(type) : value)
                                        .toList())
                        .withNulls(Compute.isNull(array));
        };
    }

    private static Object inExpression(String name, List<Column> columns, List<Option> options) {
        List<Field> fields = IntStream.range(0, columns.size())
                .mapToObj(i -> Field.of("c" + i, columns.get(i).type()))
                .toList();
        Table table = Table.of(Schema.of(fields), columns);
        List<Expression> arguments =
                fields.stream().map(field -> Expressions.col(field.name())).toList();
        return outcome(() -> Compute.evaluate(table, Expressions.call(name, joined(arguments, options))));
    }

    private static Object[] joined(List<?> arguments, List<Option> options) {
        return Stream.concat(arguments.stream(), options.stream()).toArray();
    }

    private static Object outcome(Supplier<Datum> call) {
        Object[] outcome = {REFUSED};
        Leaks.assertNone(() -> {
            Datum result;
            try {
                result = call.get();
            } catch (SagittaException _) {
                return;
            }
            try (Column column = result instanceof Scalar scalar ? scalar.toArray() : (Column) result) {
                column.validate(Validation.STRICT);
                outcome[0] = RandomData.comparable(column.toList());
            }
        });
        return outcome[0];
    }
}
