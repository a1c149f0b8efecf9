package dev.sagitta.core.internal.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sagitta.array.Array;
import dev.sagitta.array.ArrayBuilder;
import dev.sagitta.array.DictionaryArray;
import dev.sagitta.array.Int32Array;
import dev.sagitta.array.IntegerArray;
import dev.sagitta.array.ListArray;
import dev.sagitta.array.NullArray;
import dev.sagitta.core.ExecutionContext;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.testing.RandomData;
import dev.sagitta.type.IntType;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// The vector and the scalar checks, each against a naive answer.
class ScanTwinsTest {
    private static final int[] CODE_POINTS = {'a', 0x7F, 0x80, 0x7FF, 0x800, 0xD7FF, 0xE000, 0xFFFF, 0x10000, 0x10FFFF};
    private static final byte[] EDGES = HexFormat.of().parseHex("007f808f909fa0bfc0c1c2dfe0edeff0f4f5ff");

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void utf8AgreesWithTheJdkOnAMutationAtEveryPosition(boolean simd) {
        in(simd, () -> {
            for (int seed = 0; seed < 12; seed++) {
                Random random = new Random(seed);
                StringBuilder text = new StringBuilder("x".repeat(seed % 3 * 130));
                random.ints(seed == 2 ? 0 : 120, 0, CODE_POINTS.length)
                        .forEach(i -> text.appendCodePoint(CODE_POINTS[i]));
                byte[] bytes = text.toString().getBytes(StandardCharsets.UTF_8);
                for (int position = 0; position < bytes.length; position++) {
                    assertVerdict(Arrays.copyOf(bytes, position));
                    for (byte edge : EDGES) {
                        byte[] changed = bytes.clone();
                        changed[position] = edge;
                        assertVerdict(changed);
                    }
                }
            }
        });
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aBadOffsetOrIndexIsFoundInEveryRow(boolean simd) {
        in(simd, () -> {
            Array entries = NullArray.ofLength(100);
            for (int row = 0; row < 100; row++) {
                int[] values = IntStream.rangeClosed(0, 100).toArray();
                values[row] = 100;
                for (IntType type : RandomData.integerTypes()) {
                    IntegerArray<?, ?> indices = (IntegerArray<?, ?>) ArrayBuilder.of(type)
                            .asIntegers()
                            .appendAll(values)
                            .build()
                            .slice(0, 100);
                    assertThatThrownBy(() -> DictionaryArray.of(indices, entries))
                            .hasMessageStartingWith("row " + row + ": the index 100");
                }
                if (row < 99) {
                    assertThatThrownBy(() -> ListArray.of(Int32Array.of(values), entries))
                            .hasMessageStartingWith("row " + row + ": the offsets");
                }
            }
        });
    }

    private static void in(boolean simd, Runnable work) {
        ExecutionContext context = ExecutionContext.current().withSimd(simd);
        assertThat(context.simd()).isEqualTo(simd);
        context.run(work);
    }

    private static void assertVerdict(byte[] bytes) {
        CharBuffer decoded = CharBuffer.allocate(bytes.length);
        boolean broken = StandardCharsets.UTF_8
                .newDecoder()
                .decode(ByteBuffer.wrap(bytes), decoded, true)
                .isError();
        Utf8.Verdict expected =
                broken ? Utf8.Verdict.INVALID : decoded.hasRemaining() ? Utf8.Verdict.VALID : Utf8.Verdict.ASCII;
        try (Scope scope = Scope.open()) {
            assertThat(Utf8.check(scope.copyOf(MemorySegment.ofArray(bytes))))
                    .as(() -> HexFormat.of().formatHex(bytes))
                    .isEqualTo(expected);
        }
    }
}
