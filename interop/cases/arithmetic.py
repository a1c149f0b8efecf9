"""Functions on numbers."""

from collections.abc import Callable, Iterator
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from inputs import between, constant, one_of

from cases import DECIMALS, FLOATS, INTEGERS, SIGNED, Case, each, pairs, twin

MODES = (
    *("half_to_even", "down", "up", "towards_zero", "towards_infinity", "half_down", "half_up"),
    *("half_towards_zero", "half_towards_infinity", "half_to_odd"),
)
MIXED = [("int32", "int64"), ("uint8", "int8"), ("uint32", "int16"), ("int16", "float32"), ("float32", "float64")]
MONEY = DECIMALS[0]
DURATION = pa.duration("ms")
SPECIAL = [
    0.0,
    -0.0,
    float("nan"),
    float("inf"),
    float("-inf"),
    0.5,
    1.5,
    2.5,
    -0.5,
    -2.5,
    0.125,
    -0.375,
    250,
    -35,
    1e20,
]
ULPS = {"float64": 5e-16, "float32": 3e-7}


def arithmetic() -> Iterator[Case]:
    timed = pairs(["int64", "int32", "int8", "float64", MONEY])
    yield from each("add subtract multiply", timed, timed=True)
    yield from each("add subtract multiply", pairs(["int16", *INTEGERS[4:], "float32"]) + MIXED)
    yield from each("add subtract", [(DECIMALS[1], MONEY), (DECIMALS[2], "int32"), (DURATION, DURATION)])
    yield from each("add subtract", [(pa.timestamp("us"), DURATION)])
    yield from each("subtract", pairs([pa.timestamp("us"), "date32", pa.time32("s")]))
    yield from each("multiply", [("float64", constant("float64")), ("int32", "float64")], timed=True)
    yield from each("divide", pairs(["int64", "int32", MONEY]), timed=True)
    yield from each("divide", pairs(INTEGERS[2:]) + MIXED[:3])
    yield from each("divide", pairs(FLOATS), peer=pc.divide, timed=True)
    yield from each("add_wrapping subtract_wrapping multiply_wrapping", pairs(INTEGERS + FLOATS) + MIXED)
    yield from each("divide_wrapping", pairs(INTEGERS), peer=wrapped_quotient, rival=pc.divide)


def wrapped_quotient(left: pa.Array, right: pa.Array) -> pa.Array:
    """pyarrow gives 0 for the least value divided by -1."""
    if pa.types.is_unsigned_integer(left.type):
        return pc.divide(left, right)
    return pc.if_else(pc.equal(right, -1), pc.negate(left), pc.divide(left, right))


def signs_and_powers() -> Iterator[Case]:
    yield from each("abs abs_wrapping negate_wrapping sign", INTEGERS + FLOATS + DECIMALS + (DURATION,))
    yield from each("negate", SIGNED[::-1] + FLOATS + DECIMALS + (DURATION,))
    yield from each(
        "negate", [one_of("uint8", [0], [1, 255])], peer=lambda x: pc.subtract_checked(pa.scalar(0, x.type), x)
    )
    yield from each("abs negate sign", ["float64", MONEY], timed=True)
    yield from each("power power_wrapping", [(between(kind, 0, 11), between(kind, 0, 3)) for kind in INTEGERS])
    yield from each(
        "power power_wrapping", [(kind, one_of(kind, [0, 1], [2, 3, 7, 8, 31, 63, 64])) for kind in INTEGERS]
    )
    yield from each("power", [("int64", one_of("int64", [1], [-1, 0]))])
    for kind in FLOATS:
        yield from each(
            "power", [(kind, between(kind, -3, 3)), (kind, kind)], tolerance=ULPS[kind], timed=kind == "float64"
        )


def in_doubles(name: str) -> Callable[..., pa.Array]:
    """pyarrow refuses an integer that a double rounds."""
    return lambda *values: twin(name)(*(value.cast("float64", safe=False) for value in values))


def ratio_of_logs(values: pa.Array, bases: pa.Array) -> pa.Array:
    """pyarrow gives minus infinity for 0 even if the base is NaN."""
    return pc.divide(pc.ln(values), pc.ln(bases))


def reals() -> Iterator[Case]:
    ranges = dict.fromkeys(["asin", "acos", "atanh"], (-0.99, 0.99)) | {"acosh": (1, 100)}
    plain = "exp expm1 atan sinh cosh tanh asinh hypot atan2".split()
    limited = "sqrt ln log2 log10 log1p logb sin cos tan asin acos acosh atanh".split()
    for name in plain + limited + [f"{name}_checked" for name in limited]:
        base = name.removesuffix("_checked")
        count = 2 if base in ("hypot", "atan2", "logb") else 1
        for kind in FLOATS:
            usual = between(kind, *ranges.get(base, (0.01, 20)))
            yield from each(name, [(usual,) * count], tolerance=ULPS[kind] * count)
            peer = ratio_of_logs if name == "logb" else None
            yield from each(name, [(kind,) * count], peer=peer, tolerance=ULPS[kind] * count)
        if name == base:
            yield from each(name, [("int64",) * count], peer=in_doubles(name), tolerance=ULPS["float64"] * count)
    yield from each("sqrt", [MONEY, "uint8"], tolerance=ULPS["float64"])
    yield from each("sqrt ln", ["float32"], tolerance=ULPS["float32"], timed=True)
    yield from each("log2", [one_of("float64", [2.0**power for power in range(-1000, 1000)])])


def whole_decimals(mode: str) -> Callable[[pa.Array], pa.Array]:
    def peer(values: pa.Array) -> pa.Array:
        return pa.array([v if v is None else v.quantize(Decimal(1), mode) for v in values.to_pylist()], values.type)

    return peer


def singly(name: str) -> Callable[..., pa.Array]:
    """pyarrow forgets that a decimal overflowed once a later one has not."""

    def peer(values: pa.Array, **options: object) -> pa.Array:
        for extreme in pc.min_max(values).values():
            twin(name)(extreme, **options)
        return twin(name)(values, **options)

    return peer


def rounding() -> Iterator[Case]:
    reals = [one_of(kind, np.random.default_rng(1).uniform(-1000, 1000, 40).tolist(), SPECIAL * 4) for kind in FLOATS]
    modes = [{"round_mode": mode} for mode in MODES]
    yield from each("round", reals[:1], [{"ndigits": 2}])
    yield from each("round", reals, [{"ndigits": digits} | mode for digits in (0, 2, -1) for mode in modes])
    exact = {"peer": singly("round"), "rival": pc.round}
    yield from each("round", ["int64", MONEY], [{"ndigits": -1}], timed=True, **exact)
    yield from each("round", ["int8", "uint64", DECIMALS[1]], [{"ndigits": -1} | mode for mode in modes], **exact)
    yield from each("round", INTEGERS + DECIMALS, [{"ndigits": 1}], **exact)
    yield from each("round", ("int16", "uint16", "int32", "uint32") + DECIMALS, [{"ndigits": -2}], **exact)
    yield from each("round_to_multiple", reals, [{"multiple": 0.25} | mode for mode in modes])
    yield from each("round_to_multiple", INTEGERS, [{"multiple": 6}, {"multiple": 5, "round_mode": "up"}])
    nickel = {"multiple": pa.scalar(Decimal("0.05"), MONEY)}
    yield from each("round_to_multiple", [MONEY], [nickel], peer=singly("round_to_multiple"))
    digits = between("int32", -1, 4)
    yield from each("round_binary", [(values, digits) for values in [reals[0], "int64"]], modes[:3])
    yield from each("round_binary", [(reals[1], between("int32", -1, 2))], modes[:3])
    yield from each("floor ceil trunc", FLOATS)
    yield from each("floor ceil trunc", ["int64"], peer=lambda values: values)
    yield from each("floor", [MONEY], peer=whole_decimals(ROUND_FLOOR))
    yield from each("ceil", [MONEY], peer=whole_decimals(ROUND_CEILING))


def bits() -> Iterator[Case]:
    yield from each("bit_wise_and bit_wise_or bit_wise_xor", pairs(INTEGERS) + MIXED[:3])
    yield from each("bit_wise_not", INTEGERS)
    counts = [(kind, one_of(kind, range(7), [8, 14, 16, 30, 32, 62, 64, 100])) for kind in INTEGERS]
    negative = [("int32", one_of("int32", [1], [-1]))]
    yield from each("shift_left shift_right shift_left_wrapping shift_right_wrapping", counts + negative)


def cases() -> Iterator[Case]:
    for family in (arithmetic, signs_and_powers, reals, rounding, bits):
        yield from family()
