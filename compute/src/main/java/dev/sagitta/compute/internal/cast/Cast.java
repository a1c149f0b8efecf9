package dev.sagitta.compute.internal.cast;

import dev.sagitta.compute.internal.elementwise.Kernel;
import dev.sagitta.compute.internal.run.Failures;
import dev.sagitta.compute.internal.run.Pieces;
import dev.sagitta.core.SagittaException;
import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.DataType;

/// Converts whole arrays of one type to another, on as many threads as pays.
@FunctionalInterface
interface Cast {
    /// The result is valid while both `input` and `scope` are held. Only a row that is not null can fail.
    ///
    /// @param firstRow where `input` starts in the user's column, for messages
    ArrayData apply(ArrayData input, long firstRow, Scope scope);

    default Chunks apply(Chunks column, DataType to, Scope scope) {
        return new Chunks(
                to, Pieces.mapJobs(column.count(), column.length(), i -> apply(column.get(i), column.start(i), scope)));
    }

    /// The same buffers as another type, whose children are the same too.
    static Cast retyping(DataType to) {
        return (input, _, _) -> input.withType(to);
    }

    /// As [#retyping], once a kernel that would copy each value has found no fault.
    static Cast checking(Kernel copy) {
        return (input, firstRow, _) -> {
            Pieces.of(input.length()).forEach(piece -> {
                try (Scope scratch = Scope.open()) {
                    ArrayData rows = input.slice(piece.from(), piece.length());
                    copy.convert(rows, rows.valid(), firstRow + piece.from(), scratch);
                }
            });
            return input.withType(copy.resultType());
        };
    }

    default Cast then(Cast next) {
        return (input, firstRow, scope) -> {
            try (Scope scratch = Scope.open()) {
                return scope.hold(next.apply(apply(input, firstRow, scratch), firstRow, scratch));
            }
        };
    }

    /// The failure of a row of `input`, whose value comes before these words.
    static SagittaException failure(ArrayData input, long row, long firstRow, String fault) {
        return new ValueException(Failures.valueAt(input, row) + " " + fault).at("row " + (firstRow + row));
    }
}
