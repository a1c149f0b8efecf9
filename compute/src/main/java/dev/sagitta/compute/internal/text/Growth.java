package dev.sagitta.compute.internal.text;

import dev.sagitta.array.ChunkedArray;
import dev.sagitta.compute.internal.function.Call;
import dev.sagitta.compute.internal.function.Definition;
import dev.sagitta.compute.internal.select.Decoding;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.DataType;
import java.util.function.ToDoubleFunction;

/// Refuses a result that cannot fit before any of it is written. Each piece alone might fit, so no kernel can tell.
final class Growth {
    private Growth() {}

    /// The function, whose result has the layout of its first argument and takes at least so many bytes.
    static Definition checked(Definition function, ToDoubleFunction<Call> leastBytes) {
        return function.withBody(call -> {
            long bytes = (long) leastBytes.applyAsDouble(call);
            if (bytes > StringsWriter.MOST_EXPECTED) {
                requireRoom(call, bytes);
            }
            return function.body().apply(call);
        });
    }

    private static void requireRoom(Call call, long bytes) {
        DataType type = call.column(0).type();
        Layout layout = Layout.of(Kernels.varying(Decoding.valueType(type)));
        if (layout.kind() == Layout.Kind.BINARY
                && call.arguments().stream().noneMatch(ChunkedArray.class::isInstance)) {
            layout.checkOffset(bytes);
        }
        // The rows of an encoded column of views share their bytes.
        if (layout.kind() == Layout.Kind.BINARY || !Decoding.isEncoded(type)) {
            try (Scope trial = Scope.open()) {
                trial.allocate(bytes);
            }
        }
    }
}
