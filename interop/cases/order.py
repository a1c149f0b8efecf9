"""Functions that put rows in order."""

import warnings
from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import results
from inputs import Input, between, nullable, of, one_of, table

from cases import DECIMALS, DICTIONARY, Case, each
from cases.distinct import ADDRESSES, CATEGORIES

# pyarrow wants the placement in each key, but still takes it for all of them.
warnings.filterwarnings("ignore", "Specifying null_placement")

TIMED = ("float64", "int64", "string", ADDRESSES, nullable("float32"), DECIMALS[0], DICTIONARY)
OTHERS = ("int8", "int16", "int32", "uint8", "uint32", "uint64", "bool", "null", "large_binary", "date32", DECIMALS[2])
MORE = (pa.binary(3), pa.binary(16), pa.timestamp("us"), pa.time32("s"), pa.duration("ms"))
BRANCHING = ("float64", "int16", "string", "bool", DECIMALS[1])
DIRECTIONS = [
    {"sort_keys": [("", order, nulls)]}
    for order, nulls in (("descending", "at_end"), ("ascending", "at_start"), ("descending", "at_start"))
]
NEAR = (between("int8", -9, 9), between("uint8", 100, 200), one_of("uint64", [2**63 - 1, 2**63, 2**63 + 5]))
ROWS = table(shop=CATEGORIES, size=between("int32", 0, 4), price="float64", flag="bool", name="string")
KEYS = [
    {"sort_keys": [("shop", "ascending"), ("price", "descending")]},
    {
        "sort_keys": [
            ("flag", "descending", "at_start"),
            ("size", "ascending", "at_end"),
            ("name", "descending", "at_start"),
        ]
    },
    {"sort_keys": [("size", "ascending"), ("price", "ascending")], "null_placement": "at_start"},
]


def presorted(kind: str, order: str) -> Input:
    given = of(kind)
    return Input(given.type, lambda rng, rows, wild: given.make(rng, rows, wild).sort(order), nulls=0)


def prefixed(prefixes: int) -> Input:
    """Strings that differ only after one of a few long prefixes."""

    def make(rng: np.random.Generator, rows: int, _: bool) -> pa.Array:
        return pa.array([f"{n % prefixes}{'/folder' * 12}/{n}" for n in rng.integers(0, 10**6, rows)], "string")

    return Input(pa.string(), make)


def sorted_rows(rows: pa.Array | pa.Table, **options: object) -> pa.Array | pa.Table:
    return rows.take(pc.sort_indices(rows, **options))


def first_indices(rows: pa.Array | pa.Table, k: int, sort_keys: list) -> pa.Array:
    """Ours is stable, so the result is unique."""
    return pc.sort_indices(rows, sort_keys)[:k]


def first_rows(rows: pa.Array | pa.Table, k: int, sort_keys: list = (("", "descending"),)) -> pa.Array | pa.Table:
    return rows.take(first_indices(rows, k, sort_keys))


def quickest_first_rows(rows: pa.Array, k: int) -> pa.Array:
    return rows.take(pc.top_k_unstable(rows, k))


def is_partition(actual: pa.Array, values: pa.Array, pivot: int, null_placement: str = "at_end") -> None:
    assert np.array_equal(np.sort(actual), np.arange(len(values))), "it is no permutation"
    ranks = np.asarray(pc.rank(values, [("", "ascending", null_placement)], tiebreaker="min").take(actual))
    if pivot < len(ranks):
        assert (ranks[:pivot] <= ranks[pivot]).all() and (ranks[pivot:] >= ranks[pivot]).all(), "it is not partitioned"


def same_numbers(actual: pa.Array, values: pa.Array, **limits: float) -> None:
    """Where a limit is zero, either zero may stand for it."""
    results.require_same(actual, pc.winsorize(values, **limits), 1e-300)


def selections() -> Iterator[Case]:
    top = [{"k": 10, "sort_keys": [("", "descending")]}]
    stable = {"peer": first_indices, "rival": pc.select_k_unstable}
    yield from each("select_k_unstable", ["float64", "int64", "string"], top, timed=True, **stable)
    yield from each("select_k_unstable", BRANCHING, [{"k": 3, **direction} for direction in DIRECTIONS[1:]], **stable)
    yield from each("select_k_unstable", ["int32"], [top[0] | {"k": k} for k in (1, 149, 1000)], **stable)
    yield from each("select_k_unstable", [ROWS], [{"k": 100, **KEYS[0]}], timed=True, **stable)
    yield from each("top_k", ["float64", "string"], [{"k": 5}], peer=first_rows, rival=quickest_first_rows)
    yield from each("top_k", [ROWS], [{"k": 7, **KEYS[1]}], peer=first_rows)
    pivots = [{"pivot": 75}, {"pivot": 0}, {"pivot": 5, "null_placement": "at_start"}, {"pivot": 150}]
    yield from each("partition_nth_indices", BRANCHING, pivots, check=is_partition)


def cases() -> Iterator[Case]:
    yield from each("sort_indices", TIMED, timed=True)
    shapes = [presorted(kind, order) for kind in ("float64", "int32") for order in ("ascending", "descending")]
    yield from each("sort_indices", [*shapes, one_of("int64", range(5)), prefixed(1), prefixed(50)], timed=True)
    yield from each("sort_indices", OTHERS + MORE)
    yield from each("sort_indices", (*BRANCHING, "uint64", DICTIONARY, *NEAR), DIRECTIONS)
    yield from each("sort_indices", [ROWS], KEYS[:1], timed=True)
    yield from each("sort_indices", [ROWS], KEYS[1:])
    yield from each("sort_indices", [pa.struct({"size": pa.int8(), "price": pa.float32()})], KEYS[2:])
    yield from each("sort", ["float64", "string"], [{}, DIRECTIONS[0]], peer=sorted_rows)
    yield from each("sort", [ROWS], KEYS[:1], peer=sorted_rows)
    yield from selections()
    ties = [{"tiebreaker": "first"}, {"tiebreaker": "min"}, {"tiebreaker": "max"}, {"tiebreaker": "dense"}]
    yield from each("rank", BRANCHING, ties)
    yield from each("rank", ["int64"], ties[3:], timed=True)
    yield from each("rank", ["float32"], [{"sort_keys": "descending"}, ties[1] | DIRECTIONS[2]])
    yield from each("rank_quantile rank_normal", ["float64", "int8", "string"], [{}, DIRECTIONS[2]], tolerance=1e-14)
    limits = [{"lower_limit": low, "upper_limit": high} for low, high in ((0.05, 0.9), (0, 1), (0.5, 0.5))]
    yield from each("winsorize", ["float64", "float32", "int64", "uint8", DECIMALS[2]], limits, check=same_numbers)
