package dev.sagitta.compute.internal.nested;

import dev.sagitta.compute.internal.compare.Comparison;
import dev.sagitta.compute.internal.compare.Limits;
import dev.sagitta.compute.internal.elementwise.ElementFunction;
import dev.sagitta.compute.internal.elementwise.Kernel;
import dev.sagitta.compute.internal.run.Failures;
import dev.sagitta.compute.internal.select.Decoding;
import dev.sagitta.compute.internal.select.Selecting;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.NullMask;
import dev.sagitta.core.internal.data.Structs;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.core.internal.values.Numbers;
import dev.sagitta.type.DataType;
import dev.sagitta.type.StructType;
import dev.sagitta.type.Types;
import dev.sagitta.type.UnionType;
import java.util.List;

/// A field of structs or unions, then a field of that, and so on. Each step is a name or a position.
record StructField(List<Object> path) implements ElementFunction {
    static final String ACCEPTED = "structs or unions";

    @Override
    public Kernel kernel(List<Argument> arguments) {
        DataType type = arguments.getFirst().type();
        int[] positions = new int[path.size()];
        for (int step = 0; step < positions.length; step++) {
            positions[step] = position(Decoding.valueType(type), path.get(step));
            type = Decoding.valueType(type).children().get(positions[step]).type();
        }
        return Kernel.sharing(type, work -> {
            ArrayData values = work.input(0);
            for (int position : positions) {
                values = field(Decoding.decode(values, work.scope()), position, work.scope());
            }
            return values;
        });
    }

    private static int position(DataType type, Object step) {
        if (!(type instanceof StructType || type instanceof UnionType)) {
            throw Failures.wrongTypes(List.of(type), ACCEPTED);
        }
        if (step instanceof String name) {
            return type instanceof UnionType union ? union.indexOf(name) : ((StructType) type).indexOf(name);
        }
        long position = step instanceof Number number ? Numbers.toInteger(number, Types.int64()) : -1;
        if (position < 0 || position >= type.children().size()) {
            throw new ArgumentException(
                    "there is no field " + step + " among " + type.children().size());
        }
        return (int) position;
    }

    /// A union's row is null where it holds another field.
    private static ArrayData field(ArrayData parent, int position, Scope scope) {
        if (!(parent.type() instanceof UnionType union)) {
            return Structs.flattenedField(parent, position, scope);
        }
        long length = parent.length();
        if (length == 0) {
            return parent.child(position).slice(0, 0);
        }
        ArrayData ids = ArrayData.of(Types.int8(), length, null, parent.rows(0));
        Bitmap holds = Limits.where(ids, Comparison.EQUAL, union.typeIds().get(position), scope);
        return union.mode() == UnionType.Mode.SPARSE
                ? NullMask.outside(parent.field(position), holds, scope)
                : Selecting.take(
                        parent.child(position),
                        ArrayData.of(Types.int32(), length, holds.rebased(length, scope), parent.rows(1)),
                        scope);
    }
}
