"""Functions that pick, move or accumulate rows."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import accumulate

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import results
from inputs import Input, between, constant, nullable, of, one_of, table

from cases import DECIMALS, DICTIONARY, FLOATS, INTEGERS, LISTS, NESTED, STRUCT, UNIONS, Case, each

INDICES = Input(pa.int64(), lambda rng, rows, _: pa.array(rng.integers(0, max(rows, 1), rows)))
SHUFFLED = Input(pa.int32(), lambda rng, rows, _: pa.array(rng.permutation(rows), "int32"))
FLAT = (
    "int64",
    "string",
    "int8",
    "int32",
    "bool",
    DECIMALS[0],
    "int16",
    "float32",
    "large_binary",
    pa.binary(3),
    "null",
)
TIMED = (*FLAT[:6], DICTIONARY, LISTS[0], LISTS[2], STRUCT, UNIONS[0])
ROWS = table(n="int64", s="string")


def in_runs(kind: pa.DataType | str) -> Input:
    def make(rng: np.random.Generator, rows: int, wild: bool) -> pa.Array:
        return (
            of(kind).column(rng, rows // 4 + 1, wild, 0.15 * wild).take(np.sort(rng.integers(0, rows // 4 + 1, rows)))
        )

    return Input(of(kind).type, make, nulls=0)


def picking() -> Iterator[Case]:
    for kind in (*FLAT, *NESTED, ROWS):
        yield from each("filter", [(kind, "bool")], timed=kind in TIMED)
        yield from each("take", [(kind, nullable(INDICES, 0) if kind is ROWS else INDICES)], timed=kind in TIMED)
    yield from each(
        "filter", [(kind, "bool") for kind in (*FLAT[:2], STRUCT)], [{"null_selection_behavior": "emit_null"}]
    )
    yield from each("take", [("int64", one_of(kind, [0, 1, 4], [127])) for kind in INTEGERS[1:]])
    yield from each("drop_null", [*map(nullable, (*FLAT[:-1], DICTIONARY, *LISTS, STRUCT)), ROWS])
    yield from each("indices_nonzero", [between("int64", 0, 2), "bool", "uint8", *FLOATS, DECIMALS[0]])


def moving() -> Iterator[Case]:
    gaps = [nullable(kind, share) for share in (0.2, 0.99) for kind in FLAT[:-1]]
    yield from each("fill_null_forward fill_null_backward", gaps[:2], timed=True)
    yield from each("fill_null_forward fill_null_backward", gaps[2:])
    yield from each("replace_with_mask", [(kind, "bool", kind) for kind in FLAT[:-1]])
    yield from each("replace_with_mask", [("int64", "bool", constant("int64")), ("string", constant("bool"), "string")])
    yield from each("inverse_permutation", [SHUFFLED, INDICES])
    yield from each("inverse_permutation", [SHUFFLED], [{"max_index": 200}, {"output_type": pa.int64()}])
    yield from each("scatter", [(kind, rows) for kind in FLAT[:2] + (STRUCT,) for rows in (SHUFFLED, INDICES)])
    yield from each("scatter", [("int64", SHUFFLED)], [{"max_index": 200}])
    yield Case("random", (), {"n": 1_000_000, "initializer": 7}, check=is_uniform)


def is_uniform(values: pa.Array, n: int, **_: object) -> None:
    counts, _ = np.histogram(values, 10, (0, 1))
    assert counts.sum() == n and np.allclose(counts, n / 10, rtol=0.02) and len(pc.unique(values)) == n, counts


def decimal_totals(values: pa.Array) -> pa.Array:
    totals = accumulate(values.to_pylist(), lambda a, b: None if a is None or b is None else Decimal(a) + b)
    return pa.array(totals, pa.decimal128(38, values.type.scale))


def cumulative() -> Iterator[Case]:
    nulls = [{}, {"skip_nulls": True}]
    signs = [one_of(kind, [1] if kind[0] == "u" else [1, -1], [2, 3]) for kind in INTEGERS + FLOATS]
    yield from each("cumulative_sum", ["int64", "float64"], timed=True)
    yield from each("cumulative_sum", [one_of(kind, [0, 0, 1], [100]) for kind in INTEGERS] + list(FLOATS), nulls)
    yield from each("cumulative_sum", [DECIMALS[0]], peer=decimal_totals)
    yield from each("cumulative_prod", signs, nulls)
    yield from each("cumulative_sum_wrapping cumulative_prod_wrapping", INTEGERS, nulls)
    ordered = [*INTEGERS, *(between(kind, 1, 1000) for kind in FLOATS)]
    yield from each("cumulative_min cumulative_max", ordered, nulls)
    yield from each("cumulative_sum cumulative_min cumulative_max", [between("int32", 0, 50)], [{"start": 20}])
    yield from each("cumulative_mean", ["float64", "int32", "uint8"], nulls, tolerance=1e-15)
    periods = [{}, {"period": 3}, {"period": -2}, {"period": 0}, {"period": 1000}]
    yield from each("pairwise_diff pairwise_diff_wrapping", ["int64", "int8", "float64"], periods)
    yield from each("pairwise_diff", [DECIMALS[0], pa.timestamp("us"), "date32"])


def encodings() -> Iterator[Case]:
    kinds = [kind for kind in FLAT if kind not in ("null", "float32")] + [between("float64", 0, 1)]
    yield from each("run_end_encode", map(in_runs, kinds), check=has_same_runs)
    yield from each("run_end_encode", [in_runs("int8")], [{"run_end_type": pa.int64()}], check=has_same_runs)
    yield from each(
        "run_end_decode", [pa.run_end_encoded(pa.int32(), of(kind).type) for kind in FLAT[:6]], encodings=False
    )
    yield from each("dictionary_decode", [DICTIONARY, pa.dictionary(pa.int8(), pa.float64()), "int8"], encodings=False)


def has_same_runs(ours: pa.Array, values: pa.Array, **options: object) -> None:
    """A run may also end where a chunk does."""
    results.require_same(ours, values, 0)
    assert len(ours.values) <= len(pc.run_end_encode(values, **options).values) + 2


def cases() -> Iterator[Case]:
    for family in (picking, moving, cumulative, encodings):
        yield from family()
