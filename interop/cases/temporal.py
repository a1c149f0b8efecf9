"""Functions on dates and times."""

from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from itertools import product

import inputs
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from inputs import Input

from cases import TIMES, Case, each, pairs

NAIVE = (pa.timestamp("us"), pa.timestamp("s"), pa.timestamp("ms"), pa.timestamp("ns"))
DATES = ("date32", "date64")
CLOCK_UNITS = ("hour", "minute", "second", "millisecond", "microsecond", "nanosecond")
FLAGS = (True, False)
EVERY_FIELD = (
    "%a %A %b %B %c %C %d %D %e %F %g %G %h %H %I %j %m %M %n %p %r %R %S %t %T %u %U %V %w %W %x %X %y %Y %% é"
)
BAD_TEXT = (
    *("", "2020", "2020-02-30 00:00:00", "2023-02-29 01:02:03", "2020-13-01 00:00:00", "2020-01-01 24:00:00"),
    *("2020-1-2 3:4:5", "2020-01-02   03:04:05", "2020-01-02 03:04:05x", "2020-01-02T03:04:05", "20-01-02 03:04:05"),
)


def around_changes(unit: str, zone: str, zoned: bool = True) -> Input:
    """From 1912, when offsets are whole minutes, to 2036, after which pyarrow knows no summer time.

    Many wild ones are within three hours of a change of the clocks.
    """
    kind, per_second = pa.timestamp(unit, zone if zoned else None), inputs.TICKS_PER_SECOND[unit]

    def make(rng: np.random.Generator, rows: int, wild: bool) -> pa.Array:
        seconds = rng.integers(-18 * 10**8 if wild else 10**9, 21 * 10**8, rows)
        if wild:
            hours = np.arange(2010 - 1970, 2013 - 1970, 1 / (365 * 24)) * 365 * 24 // 1 * 3600
            instants = pa.array(hours.astype(np.int64), pa.timestamp("s", zone))
            clock = np.asarray(pc.local_timestamp(instants).view("int64"))
            changes = (hours if zoned else clock)[1:][np.diff(clock - hours) != 0].astype(np.int64)
            near = rng.choice([*changes, 0], rows) + rng.integers(-12, 13, rows) * 900 - rng.integers(0, 2, rows)
            seconds = inputs.mixed(rng, seconds, near)
        elif not zoned:
            seconds = seconds // inputs.DAY * inputs.DAY + 6 * 3600 + seconds % 60_000
        return pa.array(seconds * per_second + rng.integers(0, per_second, rows) * rng.integers(0, 2, rows), kind)

    return Input(kind, make)


PARIS = around_changes("us", "Europe/Paris")
ZONED = (PARIS, around_changes("s", "America/Sao_Paulo"), pa.timestamp("ms", "+05:45"), pa.timestamp("ns", "UTC"))


def by_fields(values: pa.Array) -> pa.Array:
    """pyarrow's `year_month_day` gives wrong fields, and can crash."""
    names = ["year", "month", "day"]
    return pa.StructArray.from_arrays([getattr(pc, name)(values) for name in names], names, mask=values.is_null())


def fields() -> Iterator[Case]:
    days = (NAIVE[0], NAIVE[1], *ZONED[:3], *DATES)
    yield from each("year quarter month day day_of_year is_leap_year", days)
    yield from each("year_month_day", days, peer=by_fields)
    yield from each("iso_year iso_week iso_calendar us_year us_week week day_of_week", days[::3])
    yield from each("year hour", [around_changes("ms", "America/New_York")], timed=True)
    yield from each("year day_of_week", ["date32"], timed=True)
    yield from each("hour", TIMES[1:2], timed=True)
    yield from each("day_of_week", ["date32"], [{"count_from_zero": False, "week_start": day} for day in (3, 7)])
    names = ("week_starts_monday", "count_from_zero", "first_week_is_fully_in_year")
    yield from each("week", ["date32"], [dict(zip(names, flags, strict=True)) for flags in product(FLAGS, repeat=3)])
    yield from each(" ".join([*CLOCK_UNITS, "subsecond"]), (NAIVE[3], NAIVE[1], *ZONED[::2], *TIMES[1:3]))
    yield from each("is_dst", (*ZONED[:2], around_changes("ms", "Australia/Lord_Howe"), ZONED[3]))
    yield from each("local_timestamp", (*ZONED, NAIVE[0]))


def by_floor(name: str) -> Callable[..., pa.Array]:
    """pyarrow moves the first instant of a month, a quarter or a year up to the next one."""

    def peer(values: pa.Array, **options: object) -> pa.Array:
        on_boundary = pc.equal(pc.floor_temporal(values, **options), values)
        return pc.if_else(on_boundary, values, getattr(pc, name)(values, **options))

    return peer


def on_clock(name: str) -> Callable[..., pa.Array]:
    """pyarrow is an hour off when several weeks span a change of the clocks."""

    def peer(values: pa.Array, **options: object) -> pa.Array:
        return pc.assume_timezone(getattr(pc, name)(pc.local_timestamp(values), **options), values.type.tz)

    return peer


def within_day(name: str) -> Callable[..., pa.Array]:
    """pyarrow rounds up to 24:00, which is no time of day."""

    def peer(values: pa.Array, **options: object) -> pa.Array:
        ticks = getattr(pc, name)(values, **options).view(f"int{values.type.bit_width}")
        return ticks.cast("int64").view(pa.timestamp(values.type.unit)).cast(values.type)

    return peer


def away_from_changes(unit: str, zone: str) -> Input:
    """pyarrow refuses to round to a time that the clocks skip or repeat. These are in the day, within 1980 to 2036."""
    kind, per_second = pa.timestamp(unit, zone), inputs.TICKS_PER_SECOND[unit]
    start = lambda rng, rows: (rng.integers(3700, 24_000, rows) * 24 + 9) * 3600 * per_second  # noqa: E731
    return Input(
        kind, lambda rng, rows, _: pa.array(start(rng, rows) + rng.integers(0, 20_000 * per_second, rows), kind)
    )


def rounding() -> Iterator[Case]:
    names = "floor_temporal ceil_temporal round_temporal"
    paris = away_from_changes("ms", "Europe/Paris")
    yield from each(names, NAIVE[:1], [{"multiple": 15, "unit": "minute"}])
    yield from each("floor_temporal", NAIVE[:1], [{"unit": "month"}], timed=True)
    yield from each("floor_temporal", [paris], timed=True)
    yield from each("floor_temporal", ["date32"], [{"unit": "week"}], timed=True)
    steps = [{"multiple": 7, "unit": unit} for unit in (*CLOCK_UNITS[::2], "nanosecond", "day")]
    yield from each(names, NAIVE[3:], [step | {"calendar_based_origin": anew} for step in steps for anew in FLAGS])
    weeks = [{"multiple": count, "unit": "week", "week_starts_monday": count == 1} for count in (1, 3)]
    yield from each(names, (NAIVE[1], "date32"), [*weeks, {"multiple": 2}])
    yield from each("ceil_temporal", (NAIVE[1], "date64"), [{"ceil_is_strictly_greater": True}])
    yield from each(names, (paris, ZONED[2]), [{"multiple": 40, "unit": "minute"}])
    yield from each(names, NAIVE[1:2], [{"unit": "millisecond"}])
    months = [
        {"unit": "month"},
        {"multiple": 5, "unit": "month", "calendar_based_origin": True},
        {"multiple": 3, "unit": "quarter"},
        {"multiple": 7, "unit": "year"},
    ]
    for name in names.split():
        yield from each(name, (NAIVE[2], "date32"), months, peer=by_floor(name))
        yield from each(name, [paris], [*weeks, {"multiple": 2}], peer=on_clock(name))
        yield from each(name, TIMES[:2], [{"multiple": 40, "unit": "minute"}], peer=within_day(name))
    yield from each("floor_temporal", [paris], months)


def in_chunks(name: str) -> Callable[..., pa.ChunkedArray]:
    return lambda start, end: getattr(pc, name)(pa.chunked_array([start]), pa.chunked_array([end]))


def differences() -> Iterator[Case]:
    days = pairs((NAIVE[0], PARIS, *DATES))
    clocks = pairs((NAIVE[0], PARIS, "date32", TIMES[1]))
    yield from each("years_between quarters_between weeks_between days_between", days)
    yield from each("days_between", [NAIVE[1:3]], peer=lambda start, end: pc.days_between(start.cast(end.type), end))
    yield from each("days_between", days[1:3], timed=True)
    yield from each("weeks_between", days[:1], [{"week_start": 7}])
    yield from each(" ".join(f"{unit}s_between" for unit in CLOCK_UNITS[:-1]), clocks)
    yield from each("nanoseconds_between", [*pairs((inputs.between(NAIVE[0], -(10**15), 10**15), PARIS)), clocks[3]])
    yield from each("month_day_nano_interval_between", clocks)
    yield from each("month_interval_between", days[:3], peer=in_chunks("month_interval_between"))
    yield from each("day_time_interval_between", clocks, peer=in_chunks("day_time_interval_between"))


def written(format: str, odd: tuple[str, ...] = ()) -> Input:
    def make(rng: np.random.Generator, rows: int, wild: bool) -> pa.Array:
        text = pc.strftime(around_changes("s", "Europe/Paris").make(rng, rows, False), format)
        return pc.if_else(rng.random(rows) < 0.3, inputs.pick(pa.array(odd), rng, rows), text) if wild and odd else text

    return Input(pa.string(), make)


def by_python(strings: pa.Array, format: str, unit: str, error_is_null: bool = False) -> pa.Array:
    """pyarrow rolls the 30th of February over into March, and has no %f."""

    def parse(text: str | None) -> datetime | None:
        try:
            return None if text is None else datetime.strptime(text, format).replace(tzinfo=UTC)
        except ValueError as fault:
            if error_is_null:
                return None
            raise pa.ArrowInvalid from fault

    return pa.array(map(parse, strings.to_pylist()), pa.timestamp(unit))


def patterns() -> Iterator[Case]:
    yield from each("strftime", NAIVE[:1])
    yield from each("strftime", (NAIVE[1], NAIVE[3], "date32", "date64", TIMES[2]), [{"format": EVERY_FIELD}])
    yield from each("strftime", ["date32"], [{"format": "%d/%m/%Y"}], timed=True)
    yield from each("strftime", [PARIS], [{"format": "%F %T %z %Ez"}])
    yield from each("strftime", [away_from_changes("s", "Europe/Paris")], [{"format": "%Z"}])
    usual = "%Y-%m-%d %H:%M:%S"
    for format in (
        usual,
        "%a, %d %b %y %I:%M %p",
        "%Y%m%dT%H%M%S%z",
        "%A %e %B %Y",
        "%Y %j",
        "%D %R",
        "%T",
        "%d/%m/%Y",
        "%Y%m%d",
    ):
        yield from each("strptime", [written(format)], [{"format": format, "unit": "us"}])
    lenient = [{"format": usual, "unit": "s", "error_is_null": flag} for flag in FLAGS]
    yield from each("strptime", [written(usual, BAD_TEXT)], lenient, peer=by_python)


def zones() -> Iterator[Case]:
    choices = [{}, *({"ambiguous": choice, "nonexistent": choice} for choice in ("earliest", "latest"))]
    for unit, zone in [("us", "Europe/Paris"), ("s", "America/Sao_Paulo"), ("ns", "Pacific/Apia"), ("ms", "-02:30")]:
        yield from each(
            "assume_timezone", [around_changes(unit, zone, False)], [{"timezone": zone} | c for c in choices]
        )


def cases() -> Iterator[Case]:
    for family in (fields, rounding, differences, patterns, zones):
        yield from family()
