package dev.sagitta.compute.internal.notation;

import dev.sagitta.core.internal.memory.Buffer;

/// Reads a date, then perhaps a `T` or a space and a time of day, then an offset from UTC if and only if `zoned`.
record TimestampParser(long perSecond, boolean zoned, boolean exact) implements Parser {
    @Override
    public Outcome parse(Buffer text, long from, long to, Buffer out, long row) {
        long dateEnd = Iso.dateEnd(text, from, to);
        long end = dateEnd < to ? Iso.clockEnd(text, dateEnd + 1, to) : dateEnd;
        int mark = Ascii.peek(text, dateEnd, to);
        if (end > to || (mark >= 0 && mark != ' ' && (mark | 0x20) != 't')) {
            return Outcome.MALFORMED;
        }
        long days = Iso.days(text, from, dateEnd);
        long ticks = end == dateEnd ? 0 : Iso.clock(text, dateEnd + 1, end, perSecond, exact);
        long offset = end == to ? 0 : offset(text, end, to);
        if (Iso.failed(days) || Iso.failed(ticks) || Iso.failed(offset)) {
            return Iso.outcome(Math.min(days, Math.min(ticks, offset)));
        }
        if (zoned == (end == to)) {
            return zoned ? Outcome.LACKS_OFFSET : Outcome.HAS_OFFSET;
        }
        return Iso.store(days, ticks - offset * perSecond, perSecond, out, row);
    }

    @Override
    public String wanted() {
        return "a timestamp such as 2024-03-31 17:30:00" + (zoned ? "+02:00" : "") + "; strptime reads other forms";
    }

    private static long offset(Buffer text, long from, long to) {
        long usual = Iso.usualOffset(text, from, to);
        if (usual != Iso.MALFORMED) {
            return usual;
        }
        long start = text.getByte(from) == ' ' ? from + 1 : from;
        return Iso.offsetEnd(text, start, to) == to ? Iso.offset(text, start, to) : Iso.MALFORMED;
    }
}
