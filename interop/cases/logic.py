"""Comparisons, boolean logic, tests for nulls, and choices between values."""

from collections.abc import Iterator

import pyarrow as pa
import pyarrow.compute as pc
from inputs import Input, between, constant, nullable, of

from cases import DECIMALS, DICTIONARY, FLOATS, LISTS, MAP, NESTED, ORDERED, STRUCT, UNIONS, Case, each, pairs

COMPARISONS = "equal not_equal less less_equal greater greater_equal"
CHOSEN = ("int64", "string", "bool", "int8", "int16", "float32", DECIMALS[0], pa.timestamp("us"), pa.binary(3))
UNLIKE = [("int32", "int64"), ("int8", "float64"), (pa.timestamp("s"), pa.timestamp("us"))]


def conditions(count: int) -> Input:
    """pyarrow refuses a null in the struct itself."""
    return nullable(pa.struct({f"c{index}": pa.bool_() for index in range(count)}), 0)


def without_negative_zero(kind: str) -> Input:
    """Either zero may be the greater."""
    return Input(of(kind).type, lambda *how: pc.add(of(kind).make(*how), pa.scalar(0, kind)))


def null_members(unions: pa.Array) -> pa.Array:
    """pyarrow calls no row of a union null."""
    return pa.array([value is None for value in unions.to_pylist()], "bool")


def cases() -> Iterator[Case]:
    yield from each(COMPARISONS, pairs(ORDERED) + UNLIKE)
    yield from each("less", pairs(["int8", "float64", DECIMALS[0], "string"]), timed=True)
    yield from each("equal", [(kind, constant("string")) for kind in ("string", DICTIONARY)], timed=True)
    yield from each("and or xor and_not and_kleene or_kleene and_not_kleene", pairs(["bool"]))
    yield from each("and_kleene", pairs([nullable("bool")]), timed=True)
    yield from each("invert", ["bool"])
    yield from each("is_null is_valid", [nullable("int64"), "int8", "bool", "string", "null", *NESTED[:-2]])
    yield from each("is_null", UNIONS, peer=null_members)
    yield from each("is_valid", UNIONS, peer=lambda values: pc.invert(null_members(values)))
    yield from each("true_unless_null", [nullable("int64"), "string", STRUCT])
    yield from each("is_null", [*FLOATS, "int8"], [{"nan_is_null": True}])
    yield from each("is_nan is_inf is_finite", [*FLOATS, "int32", DECIMALS[0]])

    alike = pairs(CHOSEN + (DICTIONARY, LISTS[0], STRUCT, MAP)) + UNLIKE
    decoded = {"peer": lambda cond, *both: pc.if_else(cond, *(side.dictionary_decode() for side in both))}
    for left, right in alike:
        yield from each(
            "if_else", [("bool", left, right)], timed=left in CHOSEN[:3], **decoded if left == DICTIONARY else {}
        )
    yield from each("if_else", [("bool", "float64", constant("float64"))], timed=True)
    for kind in CHOSEN + (LISTS[0],):
        timed = kind in CHOSEN[:2]
        yield from each("case_when", [(conditions(2), kind, kind, kind)], timed=timed)
        yield from each("case_when", [(conditions(2), kind, kind), (conditions(1), kind)])
        yield from each("coalesce", [(nullable(kind, 0.5), nullable(kind, 0.5), kind)], timed=timed)
        yield from each("fill_null", [(nullable(kind), constant(kind))], timed=timed)
    yield from each("choose", [(between("int64", 0, 3), kind, kind, kind) for kind in CHOSEN])
    yield from each("choose", [(between("int8", 0, 2), "int64", "int32")])
    yield from each("coalesce", ["int64", *UNLIKE])

    ordered = ("int64", *map(without_negative_zero, FLOATS), "uint8", DECIMALS[0], "date32", "string")
    extremes = [(kind, kind) for kind in ordered] + [(kind,) * 3 for kind in ordered] + ["int64", UNLIKE[0]]
    yield from each("min_element_wise max_element_wise", extremes, [{}, {"skip_nulls": False}])
