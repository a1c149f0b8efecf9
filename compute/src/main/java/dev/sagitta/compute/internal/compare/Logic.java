package dev.sagitta.compute.internal.compare;

import static java.util.Objects.requireNonNull;

import dev.sagitta.compute.internal.elementwise.ElementFunction;
import dev.sagitta.compute.internal.elementwise.Kernel;
import dev.sagitta.compute.internal.run.Failures;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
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
    NOT;

    @Override
    public Kernel kernel(List<Argument> arguments) {
        List<DataType> types = arguments.stream().map(Argument::type).toList();
        if (!types.stream().allMatch(BooleanType.class::isInstance)) {
            throw Failures.wrongTypes(types, "booleans");
        }
        return onWords(
                switch (this) {
                    case AND -> (a, b) -> a & b;
                    case OR -> (a, b) -> a | b;
                    case XOR -> (a, b) -> a ^ b;
                    case AND_NOT -> (a, b) -> a & ~b;
                    case NOT -> (a, _) -> ~a;
                });
    }

    @Override
    public DataType typeOfNulls() {
        return Types.bool();
    }

    /// A kernel of one or two booleans. `operation` only fills a truth table, so that one loop serves all of them.
    static Kernel onWords(LongBinaryOperator operation) {
        long neither = operation.applyAsLong(0, 0);
        long onlyRight = operation.applyAsLong(0, -1);
        long onlyLeft = operation.applyAsLong(-1, 0);
        long both = operation.applyAsLong(-1, -1);
        return new Kernel(Types.bool(), work -> {
            try (Scope scratch = Scope.open()) {
                long count = work.out().size() / Long.BYTES;
                Buffer left = words(work.input(0), work.length(), scratch);
                Buffer right = words(work.inputs().getLast(), work.length(), scratch);
                Buffer out = work.out();
                for (long i = 0; i < count; i++) {
                    long a = left.getLong(i);
                    long b = right.getLong(i);
                    out.setLong(i, (a & ((b & both) | (~b & onlyLeft))) | (~a & ((b & onlyRight) | (~b & neither))));
                }
                out.setLong(
                        count - 1, out.getLong(count - 1) & Bitmap.lowBits(work.length() - (count - 1) * Long.SIZE));
            }
        });
    }

    /// The bits as whole words, copied only if they are not.
    private static Buffer words(ArrayData booleans, long length, Scope scratch) {
        if (booleans.length() < length) {
            Buffer repeated = scratch.allocateBits(length);
            repeated.view().fill((byte) (booleans.bits().get(0) ? -1 : 0));
            return repeated;
        }
        Buffer bits = requireNonNull(booleans.bits().rebased(length, scratch));
        return bits.size() % Long.BYTES == 0 ? bits : booleans.bits().copy(length, scratch);
    }
}
