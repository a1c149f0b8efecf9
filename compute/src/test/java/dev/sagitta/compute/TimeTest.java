package dev.sagitta.compute;

import static dev.sagitta.compute.Replay.assertFails;
import static dev.sagitta.compute.Replay.assertGives;
import static dev.sagitta.compute.Replay.list;
import static dev.sagitta.type.TimeUnit.MICROSECOND;
import static dev.sagitta.type.TimeUnit.MILLISECOND;
import static dev.sagitta.type.TimeUnit.NANOSECOND;
import static dev.sagitta.type.TimeUnit.SECOND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sagitta.array.Array;
import dev.sagitta.array.ChunkedArray;
import dev.sagitta.array.Column;
import dev.sagitta.array.DateArray;
import dev.sagitta.array.DictionaryArray;
import dev.sagitta.array.Int32Array;
import dev.sagitta.array.Int64Array;
import dev.sagitta.array.Scalar;
import dev.sagitta.array.StringArray;
import dev.sagitta.array.TimeArray;
import dev.sagitta.array.TimestampArray;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.TypeException;
import dev.sagitta.core.ValueException;
import dev.sagitta.type.DataType;
import dev.sagitta.type.IntervalType;
import dev.sagitta.type.TimeUnit;
import dev.sagitta.type.Types;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalAdjusters;
import java.time.temporal.TemporalField;
import java.time.temporal.WeekFields;
import java.time.zone.ZoneOffsetTransition;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimeTest {
    private static final ZoneId PARIS = ZoneId.of("Europe/Paris");
    private static final WeekFields US = WeekFields.of(DayOfWeek.SUNDAY, 4);
    private static final Map<String, TemporalField> FIELDS = Map.ofEntries(
            Map.entry("year", ChronoField.YEAR),
            Map.entry("quarter", IsoFields.QUARTER_OF_YEAR),
            Map.entry("month", ChronoField.MONTH_OF_YEAR),
            Map.entry("day", ChronoField.DAY_OF_MONTH),
            Map.entry("day_of_year", ChronoField.DAY_OF_YEAR),
            Map.entry("iso_year", IsoFields.WEEK_BASED_YEAR),
            Map.entry("iso_week", IsoFields.WEEK_OF_WEEK_BASED_YEAR),
            Map.entry("us_year", US.weekBasedYear()),
            Map.entry("us_week", US.weekOfWeekBasedYear()),
            Map.entry("hour", ChronoField.HOUR_OF_DAY),
            Map.entry("minute", ChronoField.MINUTE_OF_HOUR),
            Map.entry("second", ChronoField.SECOND_OF_MINUTE),
            Map.entry("millisecond", ChronoField.MILLI_OF_SECOND));

    @ParameterizedTest
    @ValueSource(
            strings = {"UTC", "-03:30", "Europe/Paris", "America/Sao_Paulo", "Australia/Lord_Howe", "Pacific/Apia"})
    void fieldsAgreeWithJavaTimeInAnyCentury(String zone) {
        List<ZonedDateTime> times = timesIn(ZoneId.of(zone));
        TimestampArray stamps = stamps(zone, times);
        FIELDS.forEach((name, field) ->
                assertGives(() -> (Column) Compute.call(name, stamps), map(times, time -> time.getLong(field))));
        assertGives(
                () -> Compute.isLeapYear(stamps),
                map(times, time -> time.toLocalDate().isLeapYear()));
        assertGives(() -> Compute.localTimestamp(stamps), map(times, ZonedDateTime::toLocalDateTime));
        assertGives(
                () -> Compute.isDst(stamps),
                map(times, time -> time.getZone().getRules().isDaylightSavings(time.toInstant())));
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTC", "Europe/Paris", "America/Sao_Paulo", "Australia/Lord_Howe"})
    void aDayBeginsWhenTheZoneSaysSoEvenWithoutAMidnight(String zone) {
        List<ZonedDateTime> times = timesIn(ZoneId.of(zone));
        TimestampArray stamps = stamps(zone, times);
        Map<CalendarUnit, UnaryOperator<LocalDate>> firstDays = Map.of(
                CalendarUnit.DAY, day -> day,
                CalendarUnit.WEEK, day -> day.with(DayOfWeek.MONDAY),
                CalendarUnit.MONTH, day -> day.withDayOfMonth(1),
                CalendarUnit.YEAR, day -> day.with(TemporalAdjusters.firstDayOfYear()));
        firstDays.forEach((unit, first) -> assertThat(Replay.same(() -> Compute.floorTemporal(stamps, 1, unit)))
                .isEqualTo(stamps(
                        zone, map(times, time -> first.apply(time.toLocalDate()).atStartOfDay(time.getZone())))));
    }

    @Test
    void everyDayOfSixCenturiesHasItsFields() {
        List<LocalDate> days =
                LocalDate.of(1700, 1, 1).datesUntil(LocalDate.of(2300, 1, 1)).toList();
        DateArray dates = DateArray.of(days.toArray(LocalDate[]::new));
        for (String name : List.of("year", "day", "iso_week")) {
            Array expected = Int64Array.of(days.stream()
                    .mapToLong(day -> day.getLong(FIELDS.get(name)))
                    .toArray());
            assertThat(Replay.same(() -> Compute.call(name, dates))).isEqualTo(expected);
        }
    }

    @Test
    void anHourThatComesTwiceIsRoundedWithinItself() {
        TimestampArray stamps = instants("2024-10-27T00:40:00Z", "2024-10-27T01:40:00Z", "2024-03-31T00:40:00Z");
        assertThat(Compute.floorTemporal(stamps, 1, CalendarUnit.HOUR))
                .isEqualTo(instants("2024-10-27T00:00:00Z", "2024-10-27T01:00:00Z", "2024-03-31T00:00:00Z"));
        assertThat(Compute.ceilTemporal(stamps, 1, CalendarUnit.HOUR))
                .isEqualTo(instants("2024-10-27T01:00:00Z", "2024-10-27T02:00:00Z", "2024-03-31T01:00:00Z"));
    }

    @Test
    void roundingKeepsBoundariesAndRefusesWhatTheTypeCannotHold() {
        DateArray dates = DateArray.of(LocalDate.of(1969, 12, 1), LocalDate.of(1969, 12, 2), null);
        assertGives(
                () -> Compute.ceilTemporal(dates, 1, CalendarUnit.MONTH),
                list(LocalDate.of(1969, 12, 1), LocalDate.EPOCH, null));
        TimeArray night = TimeArray.of(SECOND, LocalTime.of(23, 30));
        assertGives(() -> Compute.roundTemporal(night, 1, CalendarUnit.HOUR), list(LocalTime.MIDNIGHT));
        Array late = Compute.cast(Int64Array.of(0, Long.MAX_VALUE), Types.timestamp(NANOSECOND));
        assertFails(() -> Compute.ceilTemporal(late, 1, CalendarUnit.DAY), ValueException.class, "row 1", "2262-04-11");
        Array lastDays = Compute.cast(Replay.repeated(Int32Array.of(0, Integer.MAX_VALUE)), Types.date32());
        assertFails(() -> Compute.ceilTemporal(lastDays, 2, CalendarUnit.DAY), ValueException.class, "row 1:");
        assertFails(() -> Compute.floorTemporal(dates, 5, CalendarUnit.HOUR), ArgumentException.class, "5 hours");
        assertFails(() -> Compute.floorTemporal(dates, 0, CalendarUnit.DAY), ArgumentException.class, "multiple");
    }

    @Test
    void aSkippedOrRepeatedTimeNeedsAChoice() {
        TimestampArray clock = readings("2024-07-01T12:00", "2024-10-27T02:30", "2024-03-31T02:30");
        Option latest = Option.of("ambiguous", ClockChange.LATEST);
        assertFails(
                () -> Compute.assumeTimezone(clock, PARIS),
                ValueException.class,
                "row 1: 2024-10-27 02:30:00 comes twice in Europe/Paris; set the option ambiguous");
        assertFails(
                () -> Compute.assumeTimezone(clock, PARIS, latest),
                ValueException.class,
                "row 2: 2024-03-31 02:30:00 is skipped");
        assertThat(Compute.assumeTimezone(clock, PARIS, latest, Option.of("nonexistent", "latest")))
                .isEqualTo(instants("2024-07-01T10:00:00Z", "2024-10-27T01:30:00Z", "2024-03-31T01:00:00Z"));
    }

    @Test
    void aZoneGetsANameThatOtherReadersKnow() {
        TimestampArray clock = readings("2024-07-01T12:00");
        assertThat(Compute.assumeTimezone(clock, ZoneOffset.UTC).type().zone()).isEqualTo("UTC");
        assertThat(Compute.assumeTimezone(clock, ZoneId.of("UTC+2")).type().zone())
                .isEqualTo("+02:00");
        assertFails(
                () -> Compute.call("assume_timezone", clock, "Paris"),
                ArgumentException.class,
                "no time zone \"Paris\"");
    }

    @Test
    void differencesCountBoundaries() {
        TimestampArray starts = readings("1969-12-31T23:59:59", "1970-01-01T00:00");
        LocalDateTime end = LocalDateTime.parse("1970-01-01T00:00:01");
        assertGives(() -> Compute.yearsBetween(starts, end), list(1L, 0L));
        assertGives(() -> Compute.daysBetween(starts, LocalDate.of(1970, 1, 3)), list(3L, 2L));
        assertGives(() -> Compute.millisecondsBetween(starts, end), list(2000L, 1000L));
        assertThat(Compute.monthIntervalBetween(starts, end).type())
                .isEqualTo(Types.interval(IntervalType.Unit.YEAR_MONTH));
        assertFails(
                () -> Compute.nanosecondsBetween(starts, LocalDateTime.of(2300, 1, 1, 0, 0)),
                ValueException.class,
                "row 0",
                "overflows int64");
        assertFails(() -> Compute.daysBetween(starts, Instant.EPOCH), TypeException.class, "in one zone");
    }

    @Test
    void theLongestDifferencesAreExactOrRefused() {
        DataType type = Types.timestamp(NANOSECOND);
        Array ends = Replay.repeated(Compute.cast(Int64Array.of(Long.MAX_VALUE, 5), type));
        Array starts = Replay.repeated(Compute.cast(Int64Array.of(0, Long.MIN_VALUE), type));
        assertFails(() -> Compute.nanosecondsBetween(starts, ends), ValueException.class, "row 1:", "overflows");
        assertThat(Replay.same(() -> Compute.secondsBetween(starts, ends)).slice(0, 2))
                .isEqualTo(Int64Array.of(9_223_372_036L, 9_223_372_037L));
    }

    @ParameterizedTest
    @EnumSource(TimeUnit.class)
    void vectorsDivideCountsOfAnySizeAsScalarsDo(TimeUnit unit) {
        Random random = new Random(5);
        long[] counts = random.longs(20_000)
                .map(count -> count >> (1 + random.nextInt(Long.SIZE - 1)))
                .toArray();
        for (int i = 0; i < counts.length; i += 2) {
            long period = i % 4 == 0 ? unit.perDay() : unit.perSecond();
            counts[i] = 2 * counts[i] / period * period - random.nextInt(2);
        }
        Array stamps = Compute.cast(Int64Array.of(counts), Types.timestamp(unit));
        Scalar zero = Scalar.of(stamps.type(), LocalDateTime.of(1970, 1, 1, 0, 0));
        assertGives(
                () -> (Column) Compute.call("days_between", zero, stamps),
                LongStream.of(counts)
                        .mapToObj(count -> Math.floorDiv(count, unit.perDay()))
                        .toList());
        Replay.same(() -> Compute.call("seconds_between", zero, stamps));
        for (String name : List.of("hour", "minute", "second", "millisecond", "nanosecond", "subsecond")) {
            Replay.same(() -> Compute.call(name, stamps));
        }
        for (String name : List.of("floor_temporal", "ceil_temporal", "round_temporal")) {
            for (CalendarUnit step : EnumSet.range(CalendarUnit.SECOND, CalendarUnit.WEEK)) {
                Replay.same(() -> Compute.call(name, stamps, 1, step));
                Replay.same(() -> Compute.call(name, stamps, 7, step, Option.of("ceil_is_strictly_greater", true)));
            }
        }
    }

    @Test
    void whatLiesUnderANullNeverFails() {
        TimestampArray holes =
                TimestampArray.of(Types.timestamp(NANOSECOND, "Europe/Paris"), null, Instant.EPOCH, null);
        Array junk = Replay.withJunkUnderNulls(Replay.repeated(holes), new Random(1));
        for (String name : List.of("year", "hour", "ceil_temporal", "strftime", "is_dst")) {
            assertThat(Replay.same(() -> Compute.call(name, junk)))
                    .isEqualTo(Compute.call(name, Replay.repeated(holes)));
        }
    }

    @Test
    void formatsWriteWhatTheyRead() {
        List<ZonedDateTime> times = timesIn(PARIS).stream()
                .filter(time -> time.getYear() > 0 && time.getYear() < 9999)
                .toList();
        for (String format : List.of("%Y-%m-%dT%H:%M:%S%z", "%A, %e %B %Y %I:%M:%S.%f %p %:z", "%Y%j %T%z")) {
            StringArray text = Compute.strftime(stamps("Europe/Paris", times), format);
            assertThat(Replay.same(() -> Compute.strptime(text, format, MILLISECOND)))
                    .isEqualTo(stamps("UTC", times));
        }
        DateArray day = DateArray.of(LocalDate.of(2024, 2, 1));
        assertGives(() -> Compute.strftime(day, "%A %-d %B", Option.of("locale", "fr")), list("jeudi 1 février"));
    }

    @Test
    void textThatIsNoDateNamesItsRow() {
        StringArray text = StringArray.of("29/02/2024", " 1/2/2024 ", null, "30/02/2024", "1/2/24");
        assertFails(
                () -> Compute.strptime(text, "%d/%m/%Y", SECOND),
                ValueException.class,
                "strptime, row 3: 30/02/2024 is a date or time that does not exist");
        assertGives(
                () -> Compute.strptime(text, "%d/%m/%Y", MICROSECOND, Option.of("error_is_null", true)),
                list(LocalDateTime.of(2024, 2, 29, 0, 0), LocalDateTime.of(2024, 2, 1, 0, 0), null, null, null));
        assertFails(() -> Compute.strptime(text, "%Q", SECOND), ArgumentException.class, "\"%Q\" is no field");
        assertFails(() -> Compute.strptime(text, "%F", SECOND), ValueException.class, "in the format \"%F\"");
        assertFails(() -> Compute.strptime(text, "dd/MM/yyyy", SECOND), ArgumentException.class, "has no field");
    }

    @Test
    void aDictionaryIsRoundedToPlainValues() {
        DictionaryArray days = Compute.dictionaryEncode(Array.ofValues(Types.date32(), LocalDate.of(1969, 12, 31)));
        assertThat(Compute.floorTemporal(days, 1, CalendarUnit.YEAR).getObject(0))
                .isEqualTo(LocalDate.of(1969, 1, 1));
    }

    @Test
    void shapesAreKeptAndWrongTypesRefused() {
        DateArray dates = DateArray.of(LocalDate.of(2024, 12, 30));
        ChunkedArray years = Compute.isoYear(ChunkedArray.of(dates, dates));
        assertThat(years.toList()).isEqualTo(list(2025L, 2025L));
        assertThat(Compute.dayOfWeek(Scalar.of(LocalDate.EPOCH)).asLong()).isEqualTo(3);
        Array number = Int32Array.of(1);
        TimestampArray clock = readings("2024-07-01T12:00");
        assertFails(() -> Compute.year(number), TypeException.class, "year", "int32", "dates and timestamps");
        assertFails(() -> Compute.isDst(clock), TypeException.class, "timestamps with a zone");
    }

    /// From any age, from ours, and on both sides of each change of the clocks.
    private static List<ZonedDateTime> timesIn(ZoneId zone) {
        Random random = new Random(zone.getId().hashCode());
        Stream<Instant> anywhere = Stream.of(5_000_000_000_000L, 50_000_000_000_000L, 900_000_000_000_000L)
                .flatMap(bound -> random.longs(300, -bound, bound).mapToObj(Instant::ofEpochMilli));
        Stream<Instant> changes = zone.getRules().getTransitions().stream()
                .map(ZoneOffsetTransition::getInstant)
                .flatMap(change -> Stream.of(change.minusMillis(1), change, change.plus(Duration.ofHours(5))));
        return Stream.concat(anywhere, changes)
                .map(instant -> instant.atZone(zone))
                .toList();
    }

    private static TimestampArray stamps(String zone, List<ZonedDateTime> times) {
        return TimestampArray.of(Types.timestamp(MILLISECOND, zone), times.toArray(Temporal[]::new));
    }

    private static TimestampArray instants(String... texts) {
        return TimestampArray.of(
                Types.timestamp(SECOND, PARIS.getId()),
                Stream.of(texts).map(Instant::parse).toArray(Temporal[]::new));
    }

    private static TimestampArray readings(String... texts) {
        return TimestampArray.of(
                Types.timestamp(SECOND),
                Stream.of(texts).map(LocalDateTime::parse).toArray(Temporal[]::new));
    }

    private static <T> List<T> map(List<ZonedDateTime> times, Function<ZonedDateTime, T> field) {
        return times.stream().map(field).toList();
    }
}
