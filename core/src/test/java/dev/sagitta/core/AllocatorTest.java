package dev.sagitta.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sagitta.array.Array;
import dev.sagitta.array.Int8Array;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.testing.Leaks;
import dev.sagitta.type.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AllocatorTest {
    private static final long MEGABYTE = 1 << 20;
    private static final Allocator.Options DEFAULTS = Allocator.Options.defaults();

    @Test
    void buffersAreAlignedPaddedWithZerosAndApart() {
        Leaks.assertNone(() -> {
            for (int round = 0; round < 2; round++) {
                try (Scope scope = Scope.open()) {
                    List<Buffer> padded = new ArrayList<>();
                    for (long size = 1; size < 12 * MEGABYTE; size += size / 3 + 1) {
                        Buffer buffer = scope.allocate(size);
                        assertThat(buffer.address() % 64).isZero();
                        padded.add(new Buffer(buffer.address(), Math.ceilDiv(size, 64) * 64, null));
                        assertThat(padded.getLast().from(size).toBytes()).isEqualTo(new byte[(int) (-size & 63)]);
                        padded.getLast().view().fill((byte) padded.size());
                    }
                    for (int i = 0; i < padded.size(); i++) {
                        Buffer buffer = padded.get(i);
                        assertThat(List.of(buffer.getByte(0), buffer.getByte(buffer.size() - 1)))
                                .containsOnly((byte) (i + 1));
                    }
                }
            }
        });
    }

    @Test
    void theLimitRefusesAndTheStatisticsCount() {
        Allocator allocator = with(DEFAULTS.withLimit(1024).withCollect(false), () -> {
            try (Scope scope = Scope.open()) {
                scope.allocate(1);
                scope.allocate(900);
                assertThatThrownBy(() -> scope.allocate(1))
                        .isInstanceOf(MemoryLimitException.class)
                        .hasMessageContaining("1,024 are in use and the limit is 1,024");
                assertThatThrownBy(() -> scope.allocate(Long.MAX_VALUE / 2, 8))
                        .isInstanceOf(MemoryLimitException.class);
            }
        });
        assertThat(allocator.stats())
                .extracting("usedBytes", "peakBytes", "allocations", "forgottenBytes", "collections")
                .containsExactly(0L, 1024L, 2L, 0L, 0L);
    }

    @Test
    void aHugeRequestIsRefusedUnderTheDefaultLimit() {
        assertThatThrownBy(() -> Array.nulls(Types.int64(), 1L << 50)).isInstanceOf(MemoryLimitException.class);
    }

    @Test
    void debugModeNamesTheCaller() {
        with(DEFAULTS.withDebug(true), () -> {
            try (Array _ = Int8Array.of(1)) {
                assertThat(ExecutionContext.current().allocator().unclosed())
                        .singleElement()
                        .asString()
                        .contains("AllocatorTest.debugModeNamesTheCaller");
            }
        });
        assertThatThrownBy(Allocator.create(DEFAULTS)::unclosed).hasMessageContaining("sagitta.memory.debug");
    }

    @Test
    void forgottenMemoryComesBackBeforeTheLimitRefuses() {
        Allocator allocator = with(
                DEFAULTS.withLimit(8 * MEGABYTE),
                () -> IntStream.range(0, 30).forEach(_ -> Array.nulls(Types.int8(), MEGABYTE)));
        assertThat(allocator.stats().forgottenBytes()).isGreaterThan(22 * MEGABYTE);
    }

    @Test
    void forgottenMemoryDoesNotPileUp() {
        Allocator allocator = with(
                DEFAULTS.withLimit(1L << 40),
                () -> IntStream.range(0, 40).forEach(_ -> Scope.lasting().allocate(64 * MEGABYTE)));
        assertThat(allocator.stats().peakBytes()).isLessThanOrEqualTo(640 * MEGABYTE);
        assertThat(allocator.stats().collections()).isLessThanOrEqualTo(5);
    }

    @Test
    void closedMemoryNeedsNoCollection() {
        Allocator allocator = with(DEFAULTS, () -> IntStream.range(0, 100).forEach(_ -> hold(1)));
        assertThat(allocator.stats().collections()).isZero();
    }

    @Test
    void collectionsGetRarerAsLiveMemoryGrowsAndCanBeSwitchedOff() {
        Allocator.Options roomy = DEFAULTS.withLimit(1L << 40);
        // At about 0.5, 1 and 2 GB, and not again when the same work is repeated.
        assertThat(with(roomy, () -> IntStream.range(0, 3).forEach(_ -> hold(48)))
                        .stats()
                        .collections())
                .isEqualTo(3);
        assertThat(with(roomy.withCollect(false), () -> hold(48)).stats().collections())
                .isZero();
    }

    /// The pages are never touched.
    private static void hold(int buffers) {
        try (Scope scope = Scope.open()) {
            IntStream.range(0, buffers).forEach(_ -> scope.allocate(64 * MEGABYTE));
        }
    }

    private static Allocator with(Allocator.Options options, Runnable work) {
        Allocator allocator = Allocator.create(options);
        ExecutionContext.current().withAllocator(allocator).run(work);
        return allocator;
    }
}
