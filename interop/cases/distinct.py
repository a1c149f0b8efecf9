"""Functions that tell equal values from distinct ones."""

from collections.abc import Callable, Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from inputs import Input, between, of, one_of

from cases import DICTIONARY, Case, each

KEYS = (
    *("int64", "int32", "int16", "uint8", "float64", "float32", "bool", "null", "string", "large_binary"),
    *(pa.decimal128(12, 2), pa.decimal256(45, 10), pa.binary(3), pa.binary(16), pa.timestamp("us"), "date32"),
    pa.month_day_nano_interval(),
)
CATEGORIES = one_of("string", [f"shop {n}" for n in range(50)], ["", "\0", "shop 1\0", "fifteen bytes..", "x" * 16])
ADDRESSES = Input(
    pa.large_string(),
    lambda rng, rows, _: pa.array([f"https://example.org/a/{n}" for n in rng.integers(0, 10**6, rows)], "large_string"),
)
TIMED = ("int64", "float64", "string", CATEGORIES, ADDRESSES, DICTIONARY)


def with_one_zero(function: Callable[..., pa.Array]) -> Callable[..., pa.Array]:
    """pyarrow tells -0.0 from 0.0 in a set."""
    return lambda values, value_set: function(pc.add(values, pa.scalar(0, values.type)), value_set)


def as_python(name: str) -> Callable[..., pa.Array]:
    """Python compares numbers of different types exactly, where pyarrow casts one side."""

    def look_up(values: pa.Array, value_set: pa.Array) -> pa.Array:
        members = value_set.to_pylist()
        found = pa.array([members.index(value) if value in members else None for value in values.to_pylist()], "int32")
        return found.is_valid() if name == "is_in" else found

    return look_up


def lookups() -> Iterator[Case]:
    names = "is_in index_in"
    yield from each(names, ["int64"], [{"value_set": pa.array(range(0, 10_000, 7))}], timed=True)
    yield from each(names, [CATEGORIES], [{"value_set": pa.array(["shop 1", "shop 22", "x" * 16])}], timed=True)
    for kind in map(of, KEYS):
        members = pa.concat_arrays([kind.column(np.random.default_rng(1), 300, wild, 0.02) for wild in (True, False)])
        if pa.types.is_floating(kind.type):
            members = pc.add(members, pa.scalar(0, kind.type))
            yield from (Case(n, (kind,), {"value_set": members}, with_one_zero(getattr(pc, n))) for n in names.split())
        else:
            some = members[:1] if kind.type == pa.bool_() else members
            yield from each("index_in", [kind], [{"value_set": some}])
    sets = (pa.array([3, None, 3, 1]), pa.array([], "int64"), pa.array([1, 2]))
    options = [{"value_set": members, "skip_nulls": skips} for members in sets for skips in (False, True)]
    yield from each(names, [between("int64", 0, 5)], options)
    yield from each(
        "is_in",
        [between("int64", 0, 5)],
        [{"value_set": [1, 4]}],
        peer=lambda values, value_set: pc.is_in(values, pa.array(value_set)),
    )
    mixed = (pa.array([-1, 2**40, 3, 255, -(2**63)]), pa.array([0.5, 2.0, 1e300, -1.0, 2.0**63]))
    for name in names.split():
        kinds = ("uint8", "int32", "uint64", "float32", pa.decimal128(4, 1))
        yield from each(name, kinds, [{"value_set": members} for members in mixed], peer=as_python(name))


def cases() -> Iterator[Case]:
    names = "unique value_counts dictionary_encode"
    yield from each(names, TIMED, timed=True)
    yield from each(names, [kind for kind in KEYS if kind not in TIMED])
    yield from each("dictionary_encode", ["int64", "string"], [{"null_encoding": "encode"}])
    yield from lookups()
