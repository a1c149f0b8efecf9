"""Functions that reduce a column, or each group of its rows."""

import math
from collections.abc import Callable, Iterable, Iterator
from decimal import ROUND_HALF_UP, Decimal, localcontext
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import results
from inputs import Input, between, constant, nullable, one_of

from cases import DECIMALS, FLOATS, INTEGERS, Case, each, twin
from cases.distinct import CATEGORIES

QUORUMS = [{"skip_nulls": False}, {"min_count": 0}, {"min_count": 18}, {"min_count": 140}]
MODES = [{"mode": mode} for mode in ("only_valid", "only_null", "all")]
ORDERED = (
    *("float64", "int64", "string", "float32", "int8", "uint16", "uint64", "bool", "large_binary"),
    *(pa.binary(3), pa.timestamp("us"), "date32"),
)
# Sums of wild floats depend on their order.
MODERATE = (between("float64", -20, 100), between("float32", 0, 9))
SPECIAL = one_of("float64", [0.5, 1, 2, -1], [math.nan, math.inf, -math.inf])
GROUP_OPTIONS = {
    **dict.fromkeys(("count", "count_distinct", "distinct"), pc.CountOptions),
    **dict.fromkeys(("variance", "stddev"), pc.VarianceOptions),
    **dict.fromkeys(("skew", "kurtosis"), pc.SkewOptions),
    "tdigest": pc.TDigestOptions,
}


def group_ids(most: int | None) -> Input:
    """Ids without gaps: up to `most`, or else one for about ten rows."""

    def make(rng: np.random.Generator, rows: int, _: bool) -> pa.Array:
        drawn = rng.integers(0, min(most, rows // 20 + 1) if most else rows // 10 + 1, rows)
        return pa.array(np.unique(drawn, return_inverse=True)[1], "int32")

    return Input(pa.int32(), make, nulls=0)


FEW_GROUPS, MANY_GROUPS = group_ids(100), group_ids(None)


def group_by(name: str, threads: bool, values: pa.Array, ids: pa.Array, **options: object) -> pa.Table:
    name = name.removesuffix("_wrapping")
    settings = GROUP_OPTIONS.get(name, pc.ScalarAggregateOptions)(**options) if options else None
    request = ([], name) if name == "count_all" else ("value", name, settings)
    in_order = name in ("first", "last", "first_last", "list")
    return pa.table({"value": values, "id": ids}).group_by("id", threads and not in_order).aggregate([request])


def by_group(name: str, values: pa.Array, ids: pa.Array, **options: object) -> pa.ChunkedArray:
    return group_by(name, False, values, ids, **options).sort_by("id").column(1)


def one_by_one(function: Callable, values: pa.Array, ids: pa.Array, **options: object) -> pa.Array:
    """For what pyarrow has only for whole columns."""
    parts = by_group("list", pa.array(np.arange(len(values))), ids)
    found = [function(values.take(rows.values), **options) for rows in parts]
    like = function(values[:0], **options)
    if isinstance(like, pa.Scalar):
        return pa.array(found, like.type)
    kind = pa.list_(like.type) if pa.types.is_struct(like.type) else pa.list_(like.type, len(like))
    return pa.array([part.to_pylist() for part in found], kind)


def grouped(names: str, kinds: Iterable, options: Iterable[dict] = ({},), **settings: object) -> Iterator[Case]:
    """With `whole`, that function gives each group's result. Otherwise pyarrow's `group_by` does."""
    whole, ids = settings.pop("whole", None), settings.pop("ids", FEW_GROUPS)
    for name in names.split():
        peers = {"peer": partial(one_by_one, whole) if whole else partial(by_group, name)}
        peers |= {} if name in ("mode", "quantile") else {"rival": partial(group_by, name, True)}
        yield from each(f"hash_{name}", [(kind, ids) for kind in kinds], options, **peers, **settings)


def both(names: str, kinds: Iterable, options: Iterable[dict] = ({},), **settings: object) -> Iterator[Case]:
    yield from each(names, kinds, options, **settings)
    yield from grouped(names, kinds, options, **settings)


def exactly(name: str, values: pa.Array) -> pa.Scalar:
    """Python's numbers do not wrap around, and its decimals are rounded once."""
    decimal = pa.types.is_decimal(values.type)
    kind = pc.sum(values[:0]).type
    numbers = values.drop_null().to_pylist()
    if not numbers:
        return pa.scalar(None, kind)
    with localcontext(prec=2000):
        result = sum(numbers) if name == "sum" else math.prod(numbers)
        return pa.scalar(result.quantize(Decimal(10) ** -kind.scale, ROUND_HALF_UP) if decimal else result, kind)


def sums() -> Iterator[Case]:
    total, product = partial(exactly, "sum"), partial(exactly, "product")
    yield from each("sum", ["int64"], peer=total, rival=pc.sum)
    yield from each("sum", ["uint64"], peer=total)
    yield from both("sum", [between("int64", -(10**9), 10**9), "int32", "int8", "uint16", "bool", "null", DECIMALS[2]])
    yield from both("sum mean", [MODERATE[0], nullable("int32"), DECIMALS[0]], tolerance=1e-12, timed=True)
    yield from both("sum mean", [MODERATE[1], SPECIAL, "uint8", "bool", "null", DECIMALS[1]], tolerance=1e-12)
    yield from both("sum mean", ["int16"], QUORUMS)
    yield from grouped("sum", ["int32"], ids=MANY_GROUPS, timed=True)
    yield from grouped("sum", ["int64", "uint64"], whole=total)
    yield from both("sum_wrapping product_wrapping", [*INTEGERS[:2], *INTEGERS[4:], "bool"])
    yield from both("product", [between("float64", 0.999, 1.001)], tolerance=1e-9)
    yield from both("product", [one_of("int64", [1, -1])], timed=True)
    yield from both("product", [SPECIAL, one_of("float32", [1, -1], [0.0]), "null"])
    yield from both("product", [one_of("int8", [1, 1, 1, -2])], QUORUMS)
    factors = [one_of(kind, [1] * 30 + [2], [3, 200, 2**32]) for kind in ("int64", "uint64")]
    factors.append(one_of(DECIMALS[0], [Decimal("1.05"), Decimal("-0.99")], [Decimal("7.77")]))
    yield from each("product", factors, peer=product)
    yield from grouped("product", factors, whole=product)


def moments() -> Iterator[Case]:
    names = "variance stddev skew kurtosis"
    yield from both(names, [*MODERATE, "int64", "uint8", DECIMALS[0], SPECIAL], tolerance=1e-7)
    yield from both("stddev", [nullable("int32")], tolerance=1e-9, timed=True)
    yield from both("variance", MODERATE[:1], [{"ddof": 1}, {"ddof": 20}, *QUORUMS], tolerance=1e-12)
    yield from both("skew kurtosis", MODERATE[:1], [{"biased": False}, *QUORUMS], tolerance=1e-9)


def choices() -> Iterator[Case]:
    # Either zero may be an extreme in pyarrow.
    either_zero = {"tolerance": 1e-300}
    yield from both("min max", ["float64", "string", "uint32"], **either_zero)
    yield from both("min_max", ["int64", nullable("float64"), "string", DECIMALS[0]], timed=True, **either_zero)
    yield from both("min_max", [*ORDERED[3:], DECIMALS[2], "null"], **either_zero)
    yield from both("first last", ["int64", "string"])
    yield from both("first_last", ORDERED)
    for name in ("min", "first_last"):
        yield from each(name, ["int16", "string"], QUORUMS)
        yield from grouped(name, ["int16", "string"], QUORUMS, whole=twin(name))
    yield from grouped("one", ["int64", "string"], whole=pc.first)
    rare = [one_of("bool", [value] * 150 + [not value]) for value in (False, True)]
    yield from both("any all", ["bool", *rare], [{}, *QUORUMS])
    yield from each("any", [one_of("bool", [False])], timed=True)
    sought = [between("int64", 0, 10**7), "int8", "float64", CATEGORIES, "bool", pa.timestamp("us")]
    yield from each("index", [(kind, constant(kind)) for kind in sought])


def collections() -> Iterator[Case]:
    yield from both("count", [nullable("int64"), "string", pa.list_(pa.int8())], MODES)
    yield from each(
        "count_all", ["int64"], peer=lambda values: pa.scalar(len(values)), rival=partial(pc.count, mode="all")
    )
    peer, rival = (lambda ids: by_group("count_all", ids, ids)), (lambda ids: group_by("count_all", True, ids, ids))
    yield from each("hash_count_all", [FEW_GROUPS], peer=peer, rival=rival)
    yield from both("count_distinct", ["int64", CATEGORIES], timed=True)
    yield from both("count_distinct", ["float64", "bool", "string", DECIMALS[0]], MODES)
    yield from grouped("distinct", ["int64", "string"], check=same_sets)
    yield from grouped("distinct", ["int8"], MODES[1:], check=same_sets)
    yield from grouped("list", [*ORDERED, DECIMALS[0], "null"])


def same_sets(actual: pa.Array, values: pa.Array, ids: pa.Array, **options: object) -> None:
    """pyarrow's lists are in no particular order."""
    for ours, theirs in zip(actual, by_group("distinct", values, ids, **options), strict=True):
        results.require_same(results.decoded(ours.values).sort(), theirs.values.sort(), 0)


def is_near(actual: pa.Array, values: pa.Array, ids: pa.Array | None = None, **options: object) -> None:
    """Each estimate lies between the exact quantiles a hundredth to either side."""
    shares = np.array(options.pop("q", [0.5]), float)
    quorum = {name: options[name] for name in ("skip_nulls", "min_count") if name in options}
    estimates = actual.flatten() if actual.type.num_fields else actual
    for offset, side, holds in ((-0.01, "lower", pc.greater_equal), (0.01, "higher", pc.less_equal)):
        bound = partial(pc.quantile, q=np.clip(shares + offset, 0, 1), interpolation=side, **quorum)
        numbers = values.cast("float64", safe=False)
        exact = bound(numbers) if ids is None else one_by_one(bound, numbers, ids).flatten()
        assert estimates.is_null().equals(exact.is_null()), "the nulls differ"
        assert pc.all(holds(estimates, exact), min_count=0).as_py(), f"{estimates} is past {exact}"


def ranks() -> Iterator[Case]:
    shares = [0, 0.01, 0.25, 0.5, 0.9, 1]
    ways = [{"q": shares, "interpolation": way} for way in ("linear", "lower", "higher", "nearest", "midpoint")]
    modes = [{}, {"n": 4}, QUORUMS[2]]
    close = {"tolerance": 1e-14}
    yield from each("quantile mode", ["float64", "int64"], timed=True, **close)
    yield from each("quantile", [*FLOATS, "int8", "uint64", DECIMALS[0]], ways, **close)
    yield from each("quantile", ["int32"], QUORUMS, **close)
    yield from each("mode", ["float32", "uint8", "bool", DECIMALS[0]], modes, **close)
    yield from grouped("quantile", ["float64", "int16"], [{}, *ways, *QUORUMS[::2]], whole=pc.quantile, **close)
    yield from grouped("mode", ["int64", "float64"], [*modes, QUORUMS[0]], whole=pc.mode, **close)
    yield from grouped("mode", ["int32", "float32"], [*modes, QUORUMS[0]], whole=pc.mode, ids=group_ids(3), **close)
    yield from both("tdigest", ["float64", "int32"], [{"q": shares}, {"delta": 200}, *QUORUMS[::2]], check=is_near)
    yield from both("approximate_median", ["float64", "uint8"], check=is_near)


def cases() -> Iterator[Case]:
    for family in (sums, moments, choices, collections, ranks):
        yield from family()
