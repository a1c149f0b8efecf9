package dev.sagitta.compute.internal.aggregate;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Structs;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Field;
import dev.sagitta.type.Types;
import java.util.List;
import java.util.function.IntFunction;

/// Which of a pair of results is wanted, such as the least value and the greatest.
enum Side {
    FIRST,
    SECOND,
    BOTH;

    /// One of the two arrays that `each` makes for 0 and 1, or a struct of both.
    ArrayData of(String firstName, String secondName, IntFunction<ArrayData> each) {
        ArrayData one = each.apply(this == SECOND ? 1 : 0);
        if (this != BOTH) {
            return one;
        }
        DataType pair = Types.struct(Field.of(firstName, one.type()), Field.of(secondName, one.type()));
        return Structs.of(pair, one.length(), List.of(one, each.apply(1)));
    }
}
