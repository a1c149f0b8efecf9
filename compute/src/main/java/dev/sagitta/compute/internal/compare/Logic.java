package dev.sagitta.compute.internal.compare;

import dev.sagitta.compute.internal.elementwise.ElementFunction;
import dev.sagitta.compute.internal.elementwise.Kernel;
import dev.sagitta.compute.internal.run.Failures;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.TruthTable;
import dev.sagitta.type.BooleanType;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Types;
import java.util.List;
import java.util.function.LongBinaryOperator;

/// Boolean logic, 64 rows at a time. A null in either argument gives a null.
public enum Logic implements ElementFunction {
    AND,
    OR,
    XOR,
    AND_NOT,
    INVERT;

    static final String ACCEPTED = "booleans";

    @Override
    public Kernel kernel(List<Argument> arguments) {
        requireBooleans(arguments);
        return onWords(operation());
    }

    static void requireBooleans(List<Argument> arguments) {
        for (Argument argument : arguments) {
            if (!(argument.type() instanceof BooleanType)) {
                throw Failures.wrongTypes(Argument.types(arguments), ACCEPTED);
            }
        }
    }

    LongBinaryOperator operation() {
        return switch (this) {
            case AND -> (a, b) -> a & b;
            case OR -> (a, b) -> a | b;
            case XOR -> (a, b) -> a ^ b;
            case AND_NOT -> (a, b) -> a & ~b;
            case INVERT -> (a, _) -> ~a;
        };
    }

    @Override
    public DataType typeOfNulls() {
        return Types.bool();
    }

    /// A kernel of one or two booleans.
    static Kernel onWords(LongBinaryOperator operation) {
        return new Kernel(Types.bool(), work -> {
            Bitmap left = work.input(0).bits();
            Bitmap right = work.inputs().getLast().bits();
            // A constant goes into the table, and the column stands in for it.
            if (work.input(0).length() < work.length()) {
                TruthTable.of((_, b) -> operation.applyAsLong(-left.bit(0), b))
                        .apply(right, right, work.length(), work.out());
            } else if (work.inputs().getLast().length() < work.length()) {
                TruthTable.of((a, _) -> operation.applyAsLong(a, -right.bit(0)))
                        .apply(left, left, work.length(), work.out());
            } else {
                TruthTable.of(operation).apply(left, right, work.length(), work.out());
            }
        });
    }
}
