package dev.sagitta.core;

import dev.sagitta.core.internal.memory.CountingAllocator;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Collectors;

/// Counts the off-heap memory of arrays against a limit. Most programs never name one.
///
/// ```java
/// Allocator allocator = Allocator.create(Allocator.Options.defaults().withLimit(512 << 20));
/// Table table = ExecutionContext.current().withAllocator(allocator).call(() -> Sagitta.read(path));
/// System.out.println(allocator.stats());
/// ```
public sealed interface Allocator permits CountingAllocator {

    /// A new allocator with its own limit and statistics. All allocators share one pool of pages.
    static Allocator create(Options options) {
        return new CountingAllocator(options);
    }

    /// The most bytes that may be in use at once.
    long limit();

    Stats stats();

    /// The memory in use now, with the place where each part was made. Needs [Options#debug].
    List<Unclosed> unclosed();

    /// How an allocator behaves.
    ///
    /// @param limit the most bytes in use at once; empty means the machine's or container's memory, less the heap
    /// @param collect whether to ask for a garbage collection when much memory may have been left unclosed
    /// @param debug whether to record where memory is made, and to log that place if it is never closed
    record Options(OptionalLong limit, boolean collect, boolean debug) {
        public Options {
            if (limit.orElse(0) < 0) {
                throw new ArgumentException("a memory limit cannot be negative: " + limit.getAsLong());
            }
        }

        /// The options that the system properties `sagitta.memory.limit`, `.collect` and `.debug` give.
        public static Options defaults() {
            return new Options(
                    Settings.bytes(CountingAllocator.LIMIT_PROPERTY),
                    Settings.flag("sagitta.memory.collect", true),
                    Settings.flag("sagitta.memory.debug", false));
        }

        public Options withLimit(long bytes) {
            return new Options(OptionalLong.of(bytes), collect, debug);
        }

        public Options withCollect(boolean enabled) {
            return new Options(limit, enabled, debug);
        }

        public Options withDebug(boolean enabled) {
            return new Options(limit, collect, enabled);
        }
    }

    /// An allocator's counters at one moment.
    ///
    /// @param usedBytes what arrays, builders and running calls hold now
    /// @param peakBytes the most that was in use at once
    /// @param allocations how many buffers were ever made
    /// @param forgottenBytes what came back through the garbage collector rather than `close()`
    /// @param collections how many garbage collections this allocator asked for
    /// @param pooledBytes what the process keeps for reuse, for all allocators
    record Stats(
            long usedBytes,
            long peakBytes,
            long allocations,
            long forgottenBytes,
            long collections,
            long pooledBytes) {}

    /// A buffer still in use, and the calls that made it, innermost first.
    record Unclosed(long bytes, List<StackTraceElement> madeAt) {
        @Override
        public String toString() {
            return bytes + " bytes were not closed, made"
                    + madeAt.stream().map(frame -> "\n\tat " + frame).collect(Collectors.joining());
        }
    }
}
