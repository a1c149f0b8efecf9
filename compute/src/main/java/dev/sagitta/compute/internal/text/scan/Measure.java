package dev.sagitta.compute.internal.text.scan;

import dev.sagitta.core.internal.memory.Buffer;

/// A number for the row of [Strings] that lies from `start` up to `end`. A test gives 1 or 0, so that it need not
/// branch.
///
/// It is also asked about what lies under a null, so it must not fail on any bytes.
@FunctionalInterface
public interface Measure {
    long of(Buffer bytes, long start, long end);
}
