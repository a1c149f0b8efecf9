package dev.sagitta.core.internal.loop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sagitta.core.ExecutionContext;
import dev.sagitta.core.ValueException;
import java.util.List;
import java.util.concurrent.BrokenBarrierException;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ParallelTest {
    private static final ExecutionContext FOUR = ExecutionContext.current()
            .withThreads(4)
            .withExecutor(task -> Thread.ofPlatform().daemon().start(task));

    @Test
    void rangesCoverEachRowOnce() {
        AtomicIntegerArray visits = new AtomicIntegerArray(1001);
        FOUR.run(() -> Parallel.forRanges(
                1001, 100, (from, to) -> LongStream.range(from, to).forEach(row -> visits.incrementAndGet((int) row))));
        assertThat(IntStream.range(0, 1001).map(visits::get)).containsOnly(1);
    }

    @Test
    void theFirstPiecesFailureWinsEvenIfItComesLast() {
        CyclicBarrier allBegun = new CyclicBarrier(4);
        AtomicInteger ended = new AtomicInteger();
        assertThatThrownBy(() -> FOUR.run(() -> Parallel.forEach(4, piece -> {
                    meet(allBegun);
                    LockSupport.parkNanos(piece < 2 ? 20_000_000L * (2 - piece) : 0);
                    ended.incrementAndGet();
                    if (piece > 0) {
                        throw new ValueException("piece " + piece);
                    }
                })))
                .hasMessage("piece 1");
        assertThat(ended).hasValue(4);
    }

    @Test
    void theContextReachesEveryWorker() {
        CyclicBarrier allBegun = new CyclicBarrier(4);
        assertThat(FOUR.call(() -> Parallel.map(4, _ -> {
                    meet(allBegun);
                    return ExecutionContext.current();
                })))
                .containsOnly(FOUR);
    }

    @Test
    void jobsNestOnAPoolOfOneThread() {
        try (ExecutorService pool = Executors.newSingleThreadExecutor()) {
            assertThat(FOUR.withExecutor(pool).call(() -> Parallel.map(3, i -> Parallel.map(2, j -> 10 * i + j))))
                    .hasToString("[[0, 1], [10, 11], [20, 21]]");
        }
    }

    @Test
    void theCallerDoesWhatAnExecutorRefusesOrNeverRuns() {
        Executor refusing = _ -> {
            throw new RejectedExecutionException();
        };
        for (ExecutionContext context :
                List.of(FOUR.withExecutor(refusing), FOUR.withExecutor(_ -> {}), FOUR.withThreads(1))) {
            assertThat(context.call(() -> Parallel.map(9, _ -> Thread.currentThread())))
                    .hasSize(9)
                    .containsOnly(Thread.currentThread());
        }
    }

    private static void meet(CyclicBarrier barrier) {
        try {
            barrier.await();
        } catch (InterruptedException | BrokenBarrierException e) {
            throw new IllegalStateException(e);
        }
    }
}
