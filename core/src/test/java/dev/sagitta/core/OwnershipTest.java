package dev.sagitta.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sagitta.array.Array;
import dev.sagitta.array.ChunkedArray;
import dev.sagitta.array.Int32Array;
import dev.sagitta.array.Int64Array;
import dev.sagitta.array.Int8Array;
import dev.sagitta.array.ListArray;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Handles;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.table.Table;
import dev.sagitta.testing.Leaks;
import dev.sagitta.type.Types;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class OwnershipTest {
    @Test
    void useAfterCloseThrows() {
        Int32Array array = Int32Array.of(1, 2);
        Iterator<Integer> values = array.iterator();
        array.close();
        array.close();
        List<Runnable> uses = List.of(
                () -> array.get(0),
                () -> array.isNull(0),
                () -> array.slice(1),
                array::toList,
                array::toArray,
                array::retain,
                array::nullCount,
                array::buffers,
                array::validate,
                values::next,
                () -> Table.of("a", array));
        uses.forEach(use -> assertThatThrownBy(use::run).isInstanceOf(ClosedException.class));
    }

    @Test
    void aLentPartIgnoresCloseAndEndsWithItsParent() {
        Leaks.assertNone(() -> {
            ListArray lists =
                    Array.ofValues(Types.list(Types.string()), List.of("a")).as(ListArray.class);
            Array lent = lists.get(0);
            lent.close();
            try (Array kept = lent.retain()) {
                lists.close();
                assertThat(kept.getObject(0)).isEqualTo("a");
                assertThatThrownBy(() -> lent.getObject(0)).hasMessageContaining("call retain()");
            }
        });
    }

    @Test
    void aLentPartKeepsAForgottenParentAlive() {
        Allocator allocator = Allocator.create(Allocator.Options.defaults().withLimit(4096));
        ExecutionContext.current().withAllocator(allocator).run(() -> {
            ChunkedArray lent = Table.of("a", Int32Array.of(7)).column("a");
            // Reaching the limit makes the allocator collect, and reuse whatever is unreachable.
            IntStream.range(0, 50).forEach(_ -> Int32Array.of(-1));
            assertThat(lent.getObject(0)).isEqualTo(7);
        });
    }

    @Test
    void aSelectionHoldsOnlyItsOwnColumns() {
        Allocator allocator = Allocator.create(Allocator.Options.defaults());
        ExecutionContext.current().withAllocator(allocator).run(() -> {
            Table small;
            try (Array big = Int64Array.of(new long[1024]);
                    Array bytes = Int8Array.of(new byte[1024]);
                    Table both = Table.of("big", big, "small", bytes)) {
                small = both.select("small");
            }
            assertThat(allocator.stats().usedBytes()).isEqualTo(1024);
            small.close();
        });
    }

    @Test
    void anExportedSegmentIsReadOnlyAndOutlivesClose() {
        MemorySegment values;
        try (Array array = Int32Array.of(7)) {
            values = array.buffers().getFirst().asSlice(0, Integer.BYTES);
        }
        System.gc();
        IntStream.range(0, 2000).forEach(_ -> Int32Array.of(-1));
        assertThat(values.get(ValueLayout.JAVA_INT, 0)).isEqualTo(7);
        assertThat(values.isReadOnly()).isTrue();
    }

    @Test
    void adoptedMemoryIsReleasedOnceAfterItsLastUse() {
        AtomicInteger releases = new AtomicInteger();
        try (Arena arena = Arena.ofShared()) {
            Array array;
            try (Scope scope = Scope.open()) {
                array = Handles.array(ArrayData.of(
                        Types.int8(), 4, null, scope.adopt(arena.allocate(4).address(), 4, releases::incrementAndGet)));
            }
            Array slice = array.slice(1);
            array.close();
            assertThat(releases).hasValue(0);
            slice.close();
            slice.close();
            assertThat(releases).hasValue(1);
        }
    }

    @Test
    void aCloseThatRacesWithAPinGivesTheDataOrAnError() {
        int[] values = IntStream.range(0, 1000).toArray();
        Leaks.assertNone(() -> {
            for (int round = 0; round < 300; round++) {
                Int32Array array = Int32Array.of(values);
                CountDownLatch reading = new CountDownLatch(1);
                CompletableFuture<Boolean> sound =
                        CompletableFuture.supplyAsync(() -> readsUntilClosed(array, values, reading));
                while (reading.getCount() > 0) {
                    Thread.yield();
                }
                array.close();
                // This takes the same memory, unless the reader has it pinned.
                Int32Array.of(new int[values.length]).close();
                assertThat(sound.join()).isTrue();
            }
        });
    }

    private static boolean readsUntilClosed(Int32Array array, int[] expected, CountDownLatch reading) {
        try {
            do {
                reading.countDown();
            } while (Arrays.equals(array.toArray(), expected));
            return false;
        } catch (ClosedException _) {
            return true;
        }
    }
}
