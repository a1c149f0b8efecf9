package dev.sagitta.compute.internal.choose;

import dev.sagitta.compute.internal.compare.Comparison;
import dev.sagitta.compute.internal.compare.Limits;
import dev.sagitta.compute.internal.elementwise.ElementFunction;
import dev.sagitta.compute.internal.elementwise.Kernel;
import dev.sagitta.compute.internal.elementwise.Work;
import dev.sagitta.compute.internal.run.Bits;
import dev.sagitta.compute.internal.run.Failures;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.type.BooleanType;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Field;
import dev.sagitta.type.IntType;
import dev.sagitta.type.StructType;
import dev.sagitta.type.Types;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// The functions that take each row from one of their arguments.
public enum Conditional implements ElementFunction {
    IF_ELSE,
    CASE_WHEN,
    CHOOSE,
    COALESCE;

    @Override
    public Kernel kernel(List<Argument> arguments) {
        DataType selector = arguments.getFirst().type();
        int values = arguments.size() - firstValue();
        return switch (this) {
            case IF_ELSE -> {
                require(selector instanceof BooleanType, selector, "a condition of booleans");
                yield Choice.kernel(
                        arguments,
                        1,
                        (work, bits) -> List.of(bits.holding(true, work.input(0)), bits.valid(work.input(0))));
            }
            case CASE_WHEN -> {
                requireConditions(selector, values);
                yield Choice.kernel(arguments, 1, Conditional::cases);
            }
            case CHOOSE -> {
                require(selector instanceof IntType, selector, "indices that are integers");
                yield Choice.kernel(arguments, 1, Conditional::named);
            }
            case COALESCE ->
                Choice.kernel(
                        arguments,
                        0,
                        (work, bits) -> work.inputs().stream().map(bits::valid).toList());
        };
    }

    @Override
    public DataType typeBeside(int index, List<@Nullable DataType> types) {
        if (index < firstValue()) {
            return this == CHOOSE ? Types.int64() : Types.bool();
        }
        return ElementFunction.super.typeBeside(index, types.subList(firstValue(), types.size()));
    }

    /// A decimal column stays one beside `0` or `9.99`.
    @Override
    public @Nullable DataType literalType(Object literal, DataType beside) {
        return Comparison.EQUAL.literalType(literal, beside);
    }

    @Override
    public boolean keepsExtension(int index) {
        return index >= firstValue();
    }

    @Override
    public Bitmap rowsThatUse(List<ArrayData> earlier, Bits bits) {
        int index = earlier.size();
        ArrayData first = earlier.getFirst();
        return switch (this) {
            case IF_ELSE -> bits.holding(index == 1, first);
            case CASE_WHEN -> {
                Bitmap rows = index > first.children().size() ? Bitmap.ALL_SET : condition(first, index - 1, bits);
                for (int i = 0; i < index - 1; i++) {
                    rows = bits.andNot(rows, condition(first, i, bits));
                }
                yield rows;
            }
            case CHOOSE -> naming(first, index - 1, bits);
            case COALESCE -> earlier.stream().map(bits::valid).reduce(Bitmap.ALL_SET, bits::andNot);
        };
    }

    /// The rows in which none of these conditions is true.
    public static Bitmap undecided(List<ArrayData> conditions, Bits bits) {
        return conditions.stream()
                .map(condition -> bits.holding(true, condition))
                .reduce(Bitmap.ALL_SET, bits::andNot);
    }

    private int firstValue() {
        return this == COALESCE ? 0 : 1;
    }

    private static void require(boolean holds, DataType given, String accepted) {
        if (!holds) {
            throw Failures.wrongTypes(List.of(given), accepted);
        }
    }

    private static void requireConditions(DataType type, int cases) {
        List<Field> fields = type.children();
        require(
                type instanceof StructType && fields.stream().allMatch(field -> field.type() instanceof BooleanType),
                type,
                "conditions in a struct of booleans");
        if (cases != fields.size() && cases != fields.size() + 1) {
            throw new ArgumentException("there are " + cases + " cases for " + fields.size() + " conditions");
        }
    }

    private static List<Bitmap> cases(Work work, Bits bits) {
        ArrayData conditions = work.input(0);
        return IntStream.range(0, work.inputs().size() - 1)
                .mapToObj(i -> i < conditions.children().size() ? condition(conditions, i, bits) : Bitmap.ALL_SET)
                .toList();
    }

    private static Bitmap condition(ArrayData conditions, int index, Bits bits) {
        return bits.and(bits.valid(conditions), bits.holding(true, conditions.field(index)));
    }

    private static List<Bitmap> named(Work work, Bits bits) {
        int count = work.inputs().size() - 1;
        List<Bitmap> masks = IntStream.range(0, count)
                .mapToObj(i -> naming(work.input(0), i, bits))
                .toList();
        long row =
                masks.stream().reduce(bits.valid(work.input(0)), bits::andNot).next(true, 0, work.length());
        if (row < work.length()) {
            throw work.failure(row, "the index " + work.valueAt(0, row) + " is outside the " + count + " values");
        }
        return masks;
    }

    private static Bitmap naming(ArrayData indices, int value, Bits bits) {
        if (value > ((IntType) indices.type()).maxValue()) {
            return bits.all(false);
        }
        Bitmap equal = Limits.where(indices, Comparison.EQUAL, value, bits.scope());
        return bits.and(bits.valid(indices), indices.length() == bits.length() ? equal : bits.all(equal.get(0)));
    }
}
