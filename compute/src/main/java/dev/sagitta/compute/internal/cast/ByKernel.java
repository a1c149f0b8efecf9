package dev.sagitta.compute.internal.cast;

import dev.sagitta.compute.internal.elementwise.Driver;
import dev.sagitta.compute.internal.elementwise.Kernel;
import dev.sagitta.compute.internal.elementwise.Operand;
import dev.sagitta.compute.internal.elementwise.Work;
import dev.sagitta.compute.internal.run.Pieces;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.DataType;
import java.util.List;

/// A cast that computes each row anew, piece by piece.
record ByKernel(Kernel kernel) implements Cast {
    @Override
    public ArrayData apply(ArrayData input, long firstRow, Scope scope) {
        if (input.length() <= Pieces.ROWS) {
            return kernel.apply(List.of(input), input.length(), firstRow, scope);
        }
        Kernel placed = kernel.fills()
                ? new Kernel(kernel.resultType(), work -> kernel.fill(moved(work, firstRow)))
                : Kernel.building(
                        kernel.resultType(),
                        work -> kernel.apply(work.inputs(), work.length(), firstRow + work.firstRow(), work.scope()));
        try (Scope scratch = Scope.open()) {
            return scope.hold(run(placed, Chunks.of(input), scratch).combine(scratch));
        }
    }

    @Override
    public Chunks apply(Chunks column, DataType to, Scope scope) {
        return run(kernel, column, scope);
    }

    private static Chunks run(Kernel kernel, Chunks column, Scope scope) {
        return new Driver(kernel, List.of(new Operand(column, false)), false, scope).run();
    }

    private static Work moved(Work work, long rows) {
        return new Work(
                work.inputs(),
                work.length(),
                work.valid(),
                rows + work.firstRow(),
                work.out(),
                work.outValid(),
                work.scope());
    }
}
