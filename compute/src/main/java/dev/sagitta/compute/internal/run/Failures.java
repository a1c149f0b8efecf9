package dev.sagitta.compute.internal.run;

import dev.sagitta.array.Array;
import dev.sagitta.array.Scalar;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.TypeException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Handles;
import dev.sagitta.type.DataType;
import java.util.List;
import java.util.stream.Collectors;

/// The messages that functions share.
public final class Failures {
    private Failures() {}

    public static TypeException wrongTypes(List<DataType> given, String accepted) {
        return new TypeException("it takes " + accepted + ", not "
                + given.stream().map(DataType::toString).collect(Collectors.joining(" and ")));
    }

    public static ArgumentException differentLengths(long left, long right) {
        return new ArgumentException("the columns have different lengths, " + left + " and " + right);
    }

    public static ArgumentException indexOutside(ArrayData indices, long row, long rows) {
        return new ArgumentException("the index " + valueAt(indices, row) + " is outside the " + rows + " rows");
    }

    /// A row's value, for a message or a result.
    public static Scalar valueAt(ArrayData data, long row) {
        try (Array array = Handles.array(data)) {
            return array.getScalar(row);
        }
    }
}
