package dev.sagitta.compute.internal.notation;

import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.type.DateType;
import dev.sagitta.type.TimeUnit;

/// Reads `YYYY-MM-DD`.
record DateParser(DateType type) implements Parser {
    @Override
    public Outcome parse(Buffer text, long from, long to, Buffer out, long row) {
        long days = Iso.dateEnd(text, from, to) == to ? Iso.days(text, from, to) : Iso.MALFORMED;
        if (Iso.failed(days)) {
            return Iso.outcome(days);
        }
        if (type.bits() == Long.SIZE) {
            return Iso.store(days, 0, TimeUnit.MILLISECOND.perSecond(), out, row);
        }
        out.setInt(row, (int) days);
        return days == (int) days ? Outcome.PARSED : Outcome.OUT_OF_RANGE;
    }

    @Override
    public String wanted() {
        return "a date such as 2024-03-31; strptime reads other forms";
    }
}
