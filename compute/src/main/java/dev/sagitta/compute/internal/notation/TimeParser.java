package dev.sagitta.compute.internal.notation;

import dev.sagitta.core.internal.memory.Buffer;

/// Reads `hh:mm`, `hh:mm:ss` or that with decimals.
record TimeParser(long perSecond, int width, boolean exact) implements Parser {
    @Override
    public Outcome parse(Buffer text, long from, long to, Buffer out, long row) {
        boolean whole = to - from > 2 && Iso.clockEnd(text, from, to) == to;
        long ticks = whole ? Iso.clock(text, from, to, perSecond, exact) : Iso.MALFORMED;
        out.set(row, width, ticks);
        return Iso.failed(ticks) ? Iso.outcome(ticks) : Outcome.PARSED;
    }

    @Override
    public String wanted() {
        return "a time such as 17:30:00";
    }
}
