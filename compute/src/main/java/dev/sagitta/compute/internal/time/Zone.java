package dev.sagitta.compute.internal.time;

import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.internal.values.Civil;
import dev.sagitta.type.DataType;
import dev.sagitta.type.TimestampType;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.LongStream;

/// A time zone as a table of periods, each with one offset. Times are seconds since 1970, and offsets seconds east.
///
/// The table goes on for 400 years after the zone's last irregular change. Later times repeat those years.
public final class Zone {
    private static final long ERA = Civil.DAYS_PER_ERA * Civil.SECONDS_PER_DAY;
    private static final long YEAR = ERA / 400;
    private static final long MONTH = YEAR / 12;
    // No zone has a change before 1800, and all are regular from 2040 or their last listed change.
    private static final long FIRST_SECOND = -170 * YEAR;
    private static final long REGULAR_SECOND = 70 * YEAR;
    private static final Map<ZoneId, Zone> KNOWN = new ConcurrentHashMap<>();

    public static final Zone UTC = new Zone(ZoneOffset.UTC);

    private final ZoneId id;
    private final long repeatsFrom;
    private final long[] starts;
    private final int[] offsets;
    private final byte[] daylight;
    private final Steps byInstant;
    private final Steps byClock;

    private Zone(ZoneId id) {
        this.id = id;
        ZoneRules rules = id.getRules();
        List<ZoneOffsetTransition> listed = rules.getTransitions();
        long regular =
                Math.max(REGULAR_SECOND, listed.isEmpty() ? 0 : listed.getLast().toEpochSecond());
        repeatsFrom = regular + YEAR;
        starts = rules.isFixedOffset() ? new long[] {FIRST_SECOND} : starts(rules, regular, repeatsFrom + ERA + YEAR);
        offsets = new int[starts.length];
        daylight = new byte[starts.length];
        long[] clocks = new long[starts.length];
        for (int i = 0; i < starts.length; i++) {
            offsets[i] = rules.getOffset(Instant.ofEpochSecond(starts[i])).getTotalSeconds();
            daylight[i] = (byte) (isDaylight(rules, starts[i]) ? 1 : 0);
            clocks[i] = starts[i] + Math.min(offsets[i], offsets[Math.max(i - 1, 0)]);
        }
        byInstant = new Steps(starts);
        byClock = new Steps(clocks);
    }

    /// The zone of a timestamp that has one, or else UTC.
    public static Zone of(DataType type) {
        return type instanceof TimestampType timestamp && timestamp.zone() != null ? named(timestamp.zone()) : UTC;
    }

    public static Zone named(String name) {
        try {
            return KNOWN.computeIfAbsent(ZoneId.of(name), Zone::new);
        } catch (DateTimeException _) {
            throw new ArgumentException(
                    "there is no time zone \"" + name + "\"; zones are named like Europe/Paris, UTC or +05:30");
        }
    }

    /// The day on the clock at an instant and offset, whose sum may overflow.
    public static long localDay(long second, int offset) {
        long days = Civil.floorDiv(second, Civil.SECONDS_PER_DAY);
        return days + Civil.floorDiv(second - days * Civil.SECONDS_PER_DAY + offset, Civil.SECONDS_PER_DAY);
    }

    public ZoneId id() {
        return id;
    }

    /// The name for a type. Other readers know neither Java's `Z` nor its `UTC+2`.
    public String name() {
        if (!isFixed() || id.getId().contains("/")) {
            return id.getId();
        }
        return isUtc() ? "UTC" : id.normalized().getId();
    }

    public boolean isFixed() {
        return starts.length == 1;
    }

    public boolean isUtc() {
        return isFixed() && offsets[0] == 0;
    }

    boolean hasClockOf(Zone other) {
        return Arrays.equals(starts, other.starts) && Arrays.equals(offsets, other.offsets);
    }

    public int offsetAt(long second) {
        return offsets[byInstant.find(inTable(second))];
    }

    /// 1 during daylight saving time, or else 0.
    public int daylightAt(long second) {
        return daylight[byInstant.find(inTable(second))];
    }

    /// The offset for a reading of the clock. If a change skips or repeats that reading, it is the one after.
    int offsetAfter(long clock) {
        return offsets[byClock.find(inTable(clock))];
    }

    /// As [#offsetAfter], but the one before: less in a gap, and greater in an overlap.
    int offsetBefore(long clock) {
        long reading = inTable(clock);
        int period = byClock.find(reading);
        int before = offsets[Math.max(period - 1, 0)];
        return reading < starts[period] + Math.max(before, offsets[period]) ? before : offsets[period];
    }

    /// The instant of the change that skips or repeats a reading of the clock.
    long changeAt(long clock) {
        long reading = inTable(clock);
        return starts[byClock.find(reading)] + (clock - reading);
    }

    private long inTable(long second) {
        return second < repeatsFrom + ERA ? second : repeatsFrom + (second - repeatsFrom) % ERA;
    }

    private static long[] starts(ZoneRules rules, long regular, long end) {
        LongStream.Builder starts = LongStream.builder();
        for (long start = FIRST_SECOND; start < end; ) {
            starts.add(start);
            ZoneOffsetTransition change = rules.nextTransition(Instant.ofEpochSecond(start));
            long next = change == null ? end : change.toEpochSecond();
            long flip = daylightChange(rules, start, Math.min(next, regular) - 1);
            start = Math.min(next, flip);
        }
        return starts.build().toArray();
    }

    /// Java lists no transition where summer time became standard time and the clocks stayed, so this looks for one.
    private static long daylightChange(ZoneRules rules, long from, long last) {
        boolean first = isDaylight(rules, from);
        for (long low = from; low < last; low += MONTH) {
            long high = Math.min(low + MONTH, last);
            if (isDaylight(rules, high) != first) {
                for (long step = Long.highestOneBit(high - low); step > 0; step /= 2) {
                    high -= high - step > low && isDaylight(rules, high - step) != first ? step : 0;
                }
                return high;
            }
        }
        return Long.MAX_VALUE;
    }

    private static boolean isDaylight(ZoneRules rules, long second) {
        return rules.isDaylightSavings(Instant.ofEpochSecond(second));
    }
}
