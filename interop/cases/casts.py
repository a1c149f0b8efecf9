"""Casts. Where pyarrow has none, or loses data silently, plain Python gives the expected values."""

import math
import re
from collections.abc import Callable, Iterable, Iterator
from datetime import time
from decimal import ROUND_DOWN, ROUND_HALF_EVEN, Context, Decimal
from fractions import Fraction
from itertools import permutations, product

import inputs
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from inputs import Input, between, one_of

from cases import INTEGERS, MAP, STRUCT, Case

FLOATS = ("float64", "float32", "float16")
DECIMALS = (pa.decimal32(7, 2), pa.decimal64(18, 0), pa.decimal128(30, 5), pa.decimal256(70, 24), pa.decimal128(9, -2))
UNITS = ("s", "ms", "us", "ns")
EXACT = Context(prec=2000)
WHOLE_DOUBLES = Input(pa.float64(), lambda rng, rows, _: pa.array(np.floor(rng.uniform(0, 10**6, rows))))
PRICES = Input(pa.float64(), lambda rng, rows, _: pa.array(rng.integers(0, 100_000, rows) / 100))
FLOAT_TEXT = (
    *(
        "",
        ".",
        "-",
        "+",
        "e5",
        "1e",
        "1e+",
        "1.2.3",
        "1,5",
        "1f",
        "0x1p3",
        "--1",
        "1_0",
        "½",
        "1.é",
        "infinite",
        "nana",
    ),
    *("+1.5", "-0", "-0.0", ".5", "5.", "-.5e1", "1E3", "1e-400", "1e400", "0e999999999999999999999", "00012.500"),
    *("NaN", "-inf", "Infinity", " 1.5", "2\t", "4.9e-324", "2.2250738585072011e-308", "1.7976931348623157e308"),
    *("9007199254740993", "16777217.0000000000001", "2049.0000000000000001", "65520", "0." + "0" * 40 + "123"),
    *("0.1234567890123456789012345", "123456789012345678901234567890", "99999.99", "99999.995", "1.230", "12345678"),
)
INTEGER_TEXT = (
    *("", "-", "+", "1.0", "1e2", "1 2", "0x", "0xg", "١", "+7", "-0", "007", " 12 ", "0x7f", "0xFF", "0" * 30 + "1"),
    *(str(sign * 2**bits + step) for bits in (7, 8, 31, 63, 64) for sign in (1, -1) for step in (0, -1)),
)
TIMESTAMP_TEXT = (
    *("", "2020", "2020-1-2", "2020/01/02", "2023-02-29", "2020-13-01", "2020-00-10", "2020-04-31", "20200102"),
    *("2024-02-29", "2020-01-02T03", "2020-01-02 03:04", "2020-01-02T", "2020-01-02T3", "2020-01-02x03:04"),
    *("2020-01-02T24:00:00", "2020-01-02T03:60", "2020-01-02T03:04:60", "2020-01-02T03:04:05.", "2020-01-02T03:04:"),
    *("2020-01-02T03:04:05.1", "2020-01-02T03:04:05.123456789", "0001-01-01T00:00:00", "9999-12-31 23:59:59"),
    *("2020-01-02T03Z", "2020-01-02T03:04+01", "2020-01-02T03:04:05+0130", "1969-12-31 23:04:05.5-01:30"),
    *("2020-01-02T03:04:05+1", "2020-01-02T03:04:05+25:00", "2020-01-02T03:04:05ZZ", "2020-01-02T03:04:05+01:"),
)


def kind_of(kind: Input | pa.DataType | str) -> pa.DataType:
    return inputs.of(kind).type


def cast(source: Input | pa.DataType | str, target: pa.DataType | str, safe: bool = True, **settings: object) -> Case:
    options = {"target_type": kind_of(target)} | ({} if safe else {"safe": False})
    return Case("cast", (inputs.of(source),), options, **{"encodings": False, **settings})


def by_value(convert: Callable[[object, pa.DataType, bool], object]) -> Callable[..., pa.Array]:
    def peer(values: pa.Array, target_type: pa.DataType, safe: bool = True) -> pa.Array:
        try:
            converted = [None if value is None else convert(value, target_type, safe) for value in values.to_pylist()]
        except (ArithmeticError, ValueError) as fault:
            raise pa.ArrowInvalid from fault
        if pa.types.is_floating(target_type):
            return pa.array(converted, "float64").cast(target_type, safe=False)
        return pa.array(converted, target_type)

    return peer


def require(condition: bool) -> None:
    if not condition:
        raise ValueError


def nearest_float(value: Decimal, kind: pa.DataType) -> float:
    limits = np.finfo(kind.to_pandas_dtype())
    rough = float(value)
    if rough == 0 or not abs(rough) < 2 * float(limits.max):
        return rough if rough == 0 else rough * math.inf
    step = Fraction(2) ** (max(math.frexp(rough)[1] - 1, limits.minexp) - limits.nmant)
    rounded = abs(float(round(Fraction(value) / step) * step))
    return math.copysign(rounded if rounded <= float(limits.max) else math.inf, rough)


def number(value: object, kind: pa.DataType, safe: bool) -> object:
    exact, from_float = Decimal(value), isinstance(value, float)
    if pa.types.is_boolean(kind):
        return value != 0
    if pa.types.is_floating(kind):
        nearest = nearest_float(exact, kind)
        require(
            not safe or (nearest == value if isinstance(value, int) else math.isinf(nearest) == exact.is_infinite())
        )
        return nearest
    if pa.types.is_decimal(kind):
        kept = exact.quantize(Decimal(1).scaleb(-kind.scale), ROUND_HALF_EVEN if from_float else ROUND_DOWN, EXACT)
        require(
            kept.copy_abs() < Decimal(f"1e{kind.precision - kind.scale}") and (from_float or not safe or kept == exact)
        )
        return kept
    limits = np.iinfo(kind.to_pandas_dtype())
    if safe:
        require(int(exact) == exact and limits.min <= exact <= limits.max)
    elif from_float:
        return 0 if exact.is_nan() else int(min(max(exact, limits.min), limits.max))
    return (int(exact) - limits.min) % 2**limits.bits + limits.min


def parsed(text: str, kind: pa.DataType, safe: bool) -> object:
    text = text.strip()
    if pa.types.is_integer(kind):
        require(re.fullmatch(r"[+-]?([0-9]+|0x[0-9a-fA-F]+)", text))
        return number(int(text, 16 if "x" in text else 10), kind, True)
    require(re.fullmatch(r"(?i)[+-]?(([0-9]+\.?[0-9]*|\.[0-9]+)(e[+-]?[0-9]+)?|nan|inf|infinity)", text))
    return number(Decimal(re.sub("^0e9+", "0", text)), kind, safe)


def as_text(source: Input | pa.DataType | str, odd: Iterable[str] = ()) -> Input:
    """The values as pyarrow writes them, and among wild ones the `odd` texts."""
    source, odd = inputs.of(source), pa.array(odd, "string")

    def make(rng: np.random.Generator, rows: int, wild: bool) -> pa.Array:
        text = source.make(rng, rows, wild).cast("string")
        return pc.if_else(rng.random(rows) < 0.6, inputs.pick(odd, rng, rows), text) if wild and odd else text

    return Input(pa.string(), make)


def in_whole(kind: pa.DataType, step: int) -> Input:
    """Counts that are multiples of `step`, except for some wild ones."""

    def make(rng: np.random.Generator, rows: int, wild: bool) -> pa.Array:
        ticks = inputs.ticks(kind, rng, rows, wild)
        whole = np.where(rng.random(rows) < 0.1 * wild, ticks, ticks // step * step)
        return pa.array(whole.astype(f"int{kind.bit_width}")).view(kind)

    return Input(kind, make)


def recent(kind: pa.DataType) -> Input:
    """From 1912, when offsets are whole minutes, to 2037, after which pyarrow knows no summer time."""
    per_second = inputs.TICKS_PER_SECOND[kind.unit]
    return between(kind, -18 * 10**8 * per_second, 21 * 10**8 * per_second)


def through(*kinds: pa.DataType | str) -> Callable[..., pa.Array]:
    def peer(values: pa.Array, target_type: pa.DataType, safe: bool = True) -> pa.Array:
        for kind in (*kinds, target_type):
            values = values.cast(kind, safe=safe)
        return values

    return peer


def rebuilt(values: pa.Array, target_type: pa.DataType, safe: bool = True) -> pa.Array:
    try:
        return pa.array(values.to_pylist(), target_type)
    except (OverflowError, pa.ArrowTypeError) as fault:
        raise pa.ArrowInvalid from fault


def floored(values: pa.Array, target_type: pa.DataType, safe: bool) -> pa.Array:
    return pc.floor_temporal(values, unit="second").cast(target_type)


def timed() -> Iterator[Case]:
    stamps, money = pa.timestamp("us"), pa.decimal128(12, 2)
    yield from (
        cast(source, target, safe, timed=True, encodings=True)
        for source, target, safe in [
            ("int32", "int64", True),
            ("int64", "int32", True),
            ("int32", "float64", True),
            (WHOLE_DOUBLES, "int64", True),
            (PRICES, "int32", False),
            (PRICES, "float32", True),
            ("bool", "int32", True),
            ("int64", "bool", True),
            ("int32", money, True),
            (PRICES, money, True),
            (money, pa.decimal128(20, 4), True),
            (pa.timestamp("ms"), stamps, True),
            (in_whole(stamps, 1000), pa.timestamp("ms"), True),
            (stamps, "date32", True),
            ("int64", "string", True),
            ("float64", "string", True),
            (money, "string", True),
            (stamps, "string", True),
            (as_text("int64"), "int64", True),
            (as_text("float64"), "float64", True),
            (as_text(money), money, True),
            (as_text(stamps), stamps, True),
            (as_text("date32"), "date32", True),
            ("binary", "string", True),
            ("string", "large_string", True),
            ("string", "string_view", True),
            (pa.list_(pa.int32()), pa.list_(pa.int64()), True),
            (pa.dictionary(pa.int32(), pa.string()), "string", True),
        ]
    )
    yield cast(as_text(PRICES), "float64", timed=True)
    yield cast(PRICES, "string", timed=True)
    yield cast("date32", "string", timed=True)
    paris = recent(pa.timestamp("us", "Europe/Paris"))
    yield from (cast(paris, target, timed=True) for target in ("string", "date32"))
    yield cast(as_text(paris), paris.type, timed=True)
    yield cast(money, "float64", timed=True, tolerance=1e-15)


def numbers() -> Iterator[Case]:
    # Each pair once, and every other pair unsafely too.
    pairs = list(permutations(("int8", "int32", "int64", "uint16", "uint64", *FLOATS), 2))
    pairs += [("int16", "uint8"), ("uint8", "int8"), ("uint32", "int32"), ("uint32", "float32"), ("int32", "uint32")]
    pairs += [*permutations(DECIMALS[::2], 2), *permutations(DECIMALS[1:4:2], 2), (DECIMALS[0], pa.decimal32(5, 2))]
    for decimal, other in zip(DECIMALS * 2, ("int32", "uint64", "int64", "int8", *FLOATS, *FLOATS), strict=True):
        pairs += [(decimal, other), (other, decimal)]
    for index, (source, target) in enumerate(pairs):
        yield from (cast(source, target, safe, peer=by_value(number)) for safe in (True, False)[: 1 + index % 2])
    for kind in (INTEGERS[-1], *FLOATS, DECIMALS[2]):
        yield cast(kind, "bool", peer=by_value(number))
        yield cast("bool", kind, peer=by_value(number))


def temporals() -> Iterator[Case]:
    for source, target in [("s", "ns"), ("ns", "us")]:
        yield cast(in_whole(pa.timestamp(source, "UTC"), 1000), pa.timestamp(target, "Asia/Tokyo"))
        yield cast(in_whole(pa.duration(source), 1000), pa.duration(target))
    yield cast(pa.timestamp("ms"), pa.timestamp("s"), False, peer=floored)
    yield cast(pa.duration("ms"), pa.duration("s"), False)
    for source, target in permutations((pa.time32("s"), pa.time32("ms"), pa.time64("ns")), 2):
        yield cast(in_whole(source, inputs.TICKS_PER_SECOND[source.unit]), target)
    yield cast(pa.time64("us"), pa.time32("ms"), False)
    for zone, target in product((None, "Europe/Paris", "-03:30"), ("date32", "date64", pa.time64("ns"))):
        yield cast(recent(pa.timestamp("ms", zone)), target)
    yield cast(recent(pa.timestamp("us", "America/New_York")), pa.time32("s"), False)
    for source, target in [
        *permutations(("date32", "date64")),
        *permutations(("date32", "int32")),
        *permutations((pa.timestamp("us"), "int64")),
        ("date32", pa.timestamp("ns")),
        ("date64", pa.timestamp("s", "UTC")),
    ]:
        yield cast(source, target)
    yield cast(pa.duration("s"), "int16", peer=through("int64"))
    yield cast(pa.time32("ms"), pa.duration("ms"), peer=through("int32", "int64"))


def texts() -> Iterator[Case]:
    for kind in ("int8", "int32", "int64", "uint8", "uint64"):
        yield cast(as_text(kind, INTEGER_TEXT), kind, peer=by_value(parsed))
        yield cast(kind, "large_string")
    for kind, safe in product((*FLOATS, *DECIMALS), (True, False)):
        yield cast(as_text(kind, FLOAT_TEXT), kind, safe, peer=by_value(parsed))
    yield cast(
        as_text("bool", ["TRUE", "False", "1", "0", "2", "", "t", "yes", "truee", "fals"]), "bool", encodings=True
    )
    for kind in (pa.timestamp("s"), pa.timestamp("ns"), pa.timestamp("ms", "UTC"), pa.timestamp("us", "Asia/Kolkata")):
        yield cast(as_text(recent(kind), TIMESTAMP_TEXT), kind)
        yield cast(recent(kind), "string")
    yield cast(as_text("date64", TIMESTAMP_TEXT), "date64")
    for kind in (
        "bool",
        "float32",
        "date32",
        "date64",
        pa.time32("s"),
        pa.time64("ns"),
        pa.duration("ms"),
        *DECIMALS[:2],
    ):
        yield cast(kind, "string")
    yield cast(DECIMALS[3], "string_view", peer=by_value(lambda value, *_: f"{value:f}"))
    yield cast(as_text(pa.time64("us")), pa.time64("us"), peer=by_value(lambda text, *_: time.fromisoformat(text)))
    yield cast(as_text("int64"), pa.duration("ms"), peer=through("int64"))


def containers() -> Iterator[Case]:
    for source, target in product(("string", "binary"), ("string", "large_binary", "string_view", "binary_view")):
        yield cast(source, target, peer=rebuilt, encodings=True)
    not_utf8 = one_of("binary", [b"abc", "é.".encode()], [b"\xff12", b"ab\xc3", b"\xa9ab", b"", b"abcd"])
    for target in ("large_string", "string_view", pa.binary(3)):
        yield cast(not_utf8, target, peer=through("binary"))
    yield from (cast(pa.binary(16), target) for target in ("binary", "large_binary", "binary_view"))
    kinds = (pa.list_, pa.large_list, pa.list_view, pa.large_list_view, lambda element: pa.list_(element, 2))
    for source, target in product(kinds, kinds):
        yield cast(source(pa.int16()), target(pa.int8() if source != target else pa.int64()), peer=rebuilt)
    yield cast(MAP, pa.map_(pa.large_string(), pa.int32()), peer=rebuilt)
    yield cast(STRUCT, pa.struct({"s": pa.binary(), "new": pa.bool_(), "n": pa.int32()}), peer=rebuilt)
    yield cast(pa.list_(STRUCT), pa.large_list(pa.struct({"n": pa.int32()})), peer=rebuilt)
    yield from (cast("null", target, peer=rebuilt) for target in ("int8", "string", STRUCT, MAP))


def cases() -> Iterator[Case]:
    for family in (timed, numbers, temporals, texts, containers):
        yield from family()
