package dev.sagitta.compute.internal.time;

import dev.sagitta.compute.internal.run.Signs;
import java.util.Arrays;

/// Finds which of some ascending starts a second lies after, by a table of stretches of 24 days and a step or two.
final class Steps {
    private static final int STRETCH_BITS = 21;

    private final long[] ends;
    private final long origin;
    private final long lastStretch;
    private final char[] atStretch;

    /// The first of `starts` stands for all time before the second.
    Steps(long[] starts) {
        ends = Arrays.copyOfRange(starts, 1, starts.length + 1);
        ends[ends.length - 1] = Long.MAX_VALUE / 2;
        origin = starts.length > 1 ? starts[1] - 1 : 0;
        lastStretch = starts.length > 1 ? (starts[starts.length - 1] - origin) >> STRETCH_BITS : 0;
        atStretch = new char[(int) lastStretch + 1];
        for (int stretch = 0, step = 0; stretch <= lastStretch; stretch++) {
            while (origin + ((long) stretch << STRETCH_BITS) >= ends[step]) {
                step++;
            }
            atStretch[stretch] = (char) step;
        }
    }

    /// For a second that is at most a few centuries after the last start.
    int find(long second) {
        long bounded = Math.max(second, origin);
        int step = atStretch[(int) Math.min((bounded - origin) >> STRETCH_BITS, lastStretch)];
        step += (int) Signs.bit(ends[step] - 1 - bounded);
        while (bounded >= ends[step]) {
            step++;
        }
        return step;
    }
}
