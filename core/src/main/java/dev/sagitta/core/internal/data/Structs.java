package dev.sagitta.core.internal.data;

import dev.sagitta.array.Column;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.TypeException;
import dev.sagitta.core.internal.check.Validator;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Field;
import dev.sagitta.type.StructType;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/// Puts columns together as the fields of a struct, which is also how a batch is held, and takes them apart.
public final class Structs {
    private Structs() {}

    /// Nullable fields with these names and the types of these columns.
    public static StructType type(List<String> names, List<? extends Column> columns) {
        if (names.size() != columns.size()) {
            throw new ArgumentException("there are " + names.size() + " names for " + columns.size() + " columns");
        }
        return new StructType(IntStream.range(0, names.size())
                .mapToObj(i -> Field.of(names.get(i), columns.get(i).type()))
                .toList());
    }

    /// A user's columns as a struct without nulls, once they are known to suit its fields.
    public static ArrayData of(StructType type, List<ArrayData> columns) {
        check(type, columns.stream().map(Chunks::of).toList());
        return of(type, columns.isEmpty() ? 0 : columns.getFirst().length(), columns);
    }

    /// A struct without nulls, unchecked.
    public static ArrayData of(DataType type, long length, List<ArrayData> columns) {
        return ArrayData.of(type, length, null, List.of(), columns);
    }

    /// A user's columns as chunks of structs, cut wherever any column is.
    public static Chunks ofChunks(StructType type, List<Chunks> columns) {
        check(type, columns);
        return new Chunks(
                type,
                Chunks.align(columns).stream()
                        .map(slices -> of(type, slices.getFirst().length(), slices))
                        .toList());
    }

    /// The fields at these positions as a struct of `type`.
    public static ArrayData select(DataType type, ArrayData rows, int[] indices) {
        return of(
                type,
                rows.length(),
                Arrays.stream(indices).mapToObj(rows::field).toList());
    }

    /// A field that is null wherever its struct is.
    public static ArrayData flattenedField(ArrayData struct, int index, Scope scope) {
        return struct.nullCount() == 0
                ? struct.field(index)
                : NullMask.outside(struct.field(index), struct.valid(), scope);
    }

    private static void check(StructType type, List<Chunks> columns) {
        if (columns.size() != type.fields().size()) {
            throw new ArgumentException("there are " + columns.size() + " columns for "
                    + type.fields().size() + " fields");
        }
        for (int i = 0; i < columns.size(); i++) {
            Field field = type.fields().get(i);
            Chunks column = columns.get(i);
            if (!column.type().matches(field.type())) {
                throw new TypeException("the values are " + column.type() + ", not " + field.type())
                        .at(Validator.place("column", field));
            }
            if (column.length() != columns.getFirst().length()) {
                throw new ArgumentException("it has " + column.length() + " rows, but the first column has "
                                + columns.getFirst().length())
                        .at(Validator.place("column", field));
            }
            column.arrays().forEach(chunk -> Validator.requireDeclaredNulls(field, chunk));
        }
    }
}
