package dev.sagitta.compute;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sagitta.array.Array;
import dev.sagitta.array.Column;
import dev.sagitta.core.ExecutionContext;
import dev.sagitta.core.SagittaException;
import dev.sagitta.core.Validation;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.testing.Leaks;
import dev.sagitta.testing.RandomData;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;

/// Runs a call on the vector and scalar paths and on several numbers of threads, which must all agree.
final class Replay {
    /// More than two tasks' worth of rows, so that threads take part.
    static final int MANY_ROWS = 140_000;

    private Replay() {}

    /// The call's one result.
    static <T> T same(Supplier<T> call) {
        ExecutionContext context = ExecutionContext.current();
        assertThat(context.withSimd(true).simd())
                .as("the Vector API is on in tests")
                .isTrue();
        T scalar = context.withSimd(false).withThreads(1).call(call);
        for (int threads : new int[] {1, 3}) {
            assertThat(context.withSimd(true).withThreads(threads).call(call).equals(scalar))
                    .as("vectors on %d threads give what scalars give", threads)
                    .isTrue();
        }
        return scalar;
    }

    /// The result holds these values on every path, is valid, and leaks nothing.
    static void assertGives(Supplier<? extends Column> call, List<?> expected) {
        Column result = same(call);
        result.validate(Validation.STRICT);
        assertThat(RandomData.comparable(result.toList()))
                .as("%s", result.type())
                .isEqualTo(RandomData.comparable(expected));
        Leaks.assertNone(() -> call.get().close());
    }

    /// The call fails on every path, with a message that contains these parts, and leaks nothing.
    static void assertFails(Supplier<?> call, Class<? extends SagittaException> kind, String... parts) {
        same(() -> {
            Leaks.assertNone(
                    () -> assertThatThrownBy(call::get).isInstanceOf(kind).hasMessageContainingAll(parts));
            return parts;
        });
    }

    static List<Object> list(Object... values) {
        return Arrays.asList(values);
    }

    /// The same values with arbitrary bytes under their nulls.
    static Array withJunkUnderNulls(Array array, Random random) {
        if (array.validityBuffer().isEmpty()) {
            return array;
        }
        byte[] values = array.buffers().getFirst().toArray(ValueLayout.JAVA_BYTE);
        int width = Layout.of(array.type()).width();
        for (int row = 0; row < array.length(); row++) {
            for (int i = 0; i < width && array.isNull(row); i++) {
                values[(int) (array.offset() + row) * width + i] = (byte) random.nextInt();
            }
        }
        long rows = array.offset() + array.length();
        return Array.fromBuffers(
                        array.type(),
                        rows,
                        array.validityBuffer().get(),
                        List.of(MemorySegment.ofArray(values)),
                        List.of())
                .slice(array.offset(), array.length());
    }

    /// The values again and again, up to [#MANY_ROWS].
    static Array repeated(Array array) {
        return Array.concat(Collections.nCopies((int) (MANY_ROWS / array.length()) + 1, array));
    }

    static BigDecimal exact(Object number) {
        return number instanceof Float || number instanceof Double
                ? new BigDecimal(((Number) number).doubleValue())
                : new BigDecimal(number.toString());
    }
}
