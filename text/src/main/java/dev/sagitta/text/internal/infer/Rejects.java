package dev.sagitta.text.internal.infer;

import dev.sagitta.text.internal.input.Fault;
import java.util.Collection;
import java.util.NavigableMap;
import java.util.TreeMap;

/// The rows of one block that are skipped. If skipping is off, the first one ends the reading.
public final class Rejects {
    private final boolean skips;
    private final NavigableMap<Integer, Reject> byStart = new TreeMap<>();

    /// A row's place in the block's text.
    public record Reject(int start, int end, String cause) {}

    public Rejects(boolean skips) {
        this.skips = skips;
    }

    public void add(int start, int end, Fault fault) {
        if (!skips) {
            throw fault;
        }
        byStart.putIfAbsent(start, new Reject(start, end, fault.cause()));
    }

    /// Where the skipped row that starts here ends, or -1.
    public int endOf(int start) {
        Reject reject = byStart.isEmpty() ? null : byStart.get(start);
        return reject == null ? -1 : reject.end;
    }

    public Collection<Reject> all() {
        return byStart.values();
    }
}
