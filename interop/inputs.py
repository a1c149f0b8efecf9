"""Seeded random columns. A tame column holds everyday values; a wild one also holds each type's extremes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

Maker = Callable[[np.random.Generator, int, bool], pa.Array]

WORDS = (
    "alpha Bravo charlie delta ECHO foxtrot golf hotel india juliett kilo lima mike November "
    "oscar papa quebec romeo sierra tango uniform victor whiskey xray yankee 2027 Zürich 北京"
).split()
ODD_TEXT = (
    *(
        "",
        " ",
        "a",
        "A",
        "aa",
        "aaa",
        "abab",
        "0",
        "-12",
        "+7",
        "a,b,,c,",
        "%_\\.*",
        "\0",
        "a\0b",
        "\t a b \r\n",
        "a\nb",
    ),
    *("é", "e\u0301", "ÉCOLE", "Straße", "İi ıI", "ǅ ǆ", "ſ", "ȿ Ⱥ", "ΣΑΣ σας", "ﬁ", "Привет мир", "٣½²", "한글"),
    *("\u00a0a\u2003", "\u3000", "😀", "a😀b 𐐀𐐨", "Title Case", "it's o'clock", "twelve bytes", "thirteen byte"),
    *("tango " * 30, "é" * 70),
)
TICKS_PER_SECOND = {"s": 1, "ms": 10**3, "us": 10**6, "ns": 10**9}
DAY = 86_400


@dataclass(frozen=True)
class Input:
    """How to make one argument.

    `nulls` fixes the share of nulls, which otherwise varies with the check. A `constant` is passed as a scalar, and a
    `table` is a struct that is passed as a table.
    """

    type: pa.DataType
    make: Maker
    nulls: float | None = None
    constant: bool = False
    table: bool = False

    def column(self, rng: np.random.Generator, rows: int, wild: bool, nulls: float) -> pa.Array:
        values = self.make(rng, 1 if self.constant else rows, wild)
        share = 0 if self.constant or self.table else nulls if self.nulls is None else self.nulls
        return with_nulls(values, rng.random(len(values)) < share) if share else values

    def __str__(self) -> str:
        return f"={self.type}" if self.constant else f"{self.type}?" if self.nulls else str(self.type)


def of(kind: "Input | pa.DataType | str") -> Input:
    if isinstance(kind, Input):
        return kind
    kind = pa.type_for_alias(kind) if isinstance(kind, str) else kind
    return Input(kind, partial(values_of, kind))


def between(kind: pa.DataType | str, low: float, high: float) -> Input:
    """Numbers from `low` up to but not including `high`, wild or not."""
    kind = of(kind).type
    if pa.types.is_floating(kind):
        return Input(kind, lambda rng, rows, _: pa.array(rng.uniform(low, high, rows)).cast(kind, safe=False))
    return Input(kind, lambda rng, rows, _: pa.array(rng.integers(low, high, rows)).cast(kind))


def one_of(kind: pa.DataType | str, tame: Sequence, wild: Sequence = ()) -> Input:
    kind = of(kind).type
    return Input(kind, lambda rng, rows, is_wild: pick(pa.array([*tame, *wild] if is_wild else tame, kind), rng, rows))


def constant(kind: Input | pa.DataType | str) -> Input:
    return replace(of(kind), constant=True)


def nullable(kind: Input | pa.DataType | str, share: float = 0.2) -> Input:
    return replace(of(kind), nulls=share)


def table(**columns: Input | pa.DataType | str) -> Input:
    fields = {name: of(kind) for name, kind in columns.items()}

    def make(rng: np.random.Generator, rows: int, wild: bool) -> pa.Array:
        return pa.StructArray.from_arrays([f.column(rng, rows, wild, 0.15 * wild) for f in fields.values()], fields)

    return Input(pa.struct({name: field.type for name, field in fields.items()}), make, table=True)


def pick(pool: pa.Array, rng: np.random.Generator, rows: int) -> pa.Array:
    return pool.take(rng.integers(0, len(pool), rows))


def with_nulls(values: pa.Array, nulls: np.ndarray) -> pa.Array:
    """Flat values stay under their nulls, where nothing may look at them."""
    kind = values.type
    if pa.types.is_null(kind) or pa.types.is_union(kind) or pa.types.is_run_end_encoded(kind):
        return values
    if kind.num_fields or pa.types.is_dictionary(kind) or values.offset or values.null_count:
        return values.take(pa.array(np.arange(len(values)), mask=nulls))
    return pa.Array.from_buffers(kind, len(values), [pa.array(~nulls).buffers()[1], *values.buffers()[1:]])


def mixed(rng: np.random.Generator, *choices: np.ndarray) -> np.ndarray:
    return np.choose(rng.integers(0, len(choices), len(choices[0])), choices)


def integers(kind: pa.DataType, rng: np.random.Generator, rows: int, wild: bool) -> np.ndarray:
    limits = np.iinfo(kind.to_pandas_dtype())
    if not wild:
        return rng.integers(1, min(10_000, 2 ** (limits.bits // 2 - 1) + 3), rows, limits.dtype)
    edges = np.array([0, 1, limits.min, limits.min + 1, limits.max, limits.max - 1], limits.dtype)
    small = rng.integers(max(limits.min, -12), 13, rows, limits.dtype)
    anywhere = rng.integers(limits.min, limits.max, rows, limits.dtype)
    shorter = anywhere >> rng.integers(0, limits.bits, rows, limits.dtype)
    return mixed(rng, rng.choice(edges, rows), small, small, anywhere, shorter)


def floats(kind: pa.DataType, rng: np.random.Generator, rows: int, wild: bool) -> np.ndarray:
    limits = np.finfo(kind.to_pandas_dtype())
    if not wild:
        return rng.uniform(0.01, 100, rows).astype(limits.dtype)
    edges = [0.0, -0.0, np.nan, np.inf, -np.inf, 1, -1, limits.max, limits.min, limits.tiny, limits.smallest_subnormal]
    sizes = 10.0 ** rng.integers(-limits.precision, limits.precision + 2, rows)
    choices = (rng.choice(np.array(edges, float), rows), rng.integers(-20, 20, rows) / 4, rng.uniform(-1, 1, rows))
    return mixed(rng, *choices, rng.standard_normal(rows) * sizes).astype(limits.dtype)


def decimals(kind: pa.DataType, rng: np.random.Generator, rows: int, wild: bool) -> pa.Array:
    most = 10**kind.precision - 1
    pool = [int(value) for value in rng.integers(1, min(most, 10**6), min(rows, 5000) + 1)]
    if wild:
        anywhere = [int.from_bytes(rng.bytes(32)) % 10 ** int(rng.integers(1, kind.precision + 1)) for _ in pool]
        pool = [sign * value for value in [0, 1, 5, 15, 25, most, most // 2 + 1] * 5 + anywhere for sign in (1, -1)]
    return pick(pa.array([Decimal(f"{value}e{-kind.scale}") for value in pool], kind), rng, rows)


def ticks(kind: pa.DataType, rng: np.random.Generator, rows: int, wild: bool) -> np.ndarray:
    """Wild dates are from the year 1700 to 2250, many of them at the turn of a day or a year."""
    per_second = TICKS_PER_SECOND[getattr(kind, "unit", "s")]
    seconds = rng.integers(10**9, 2 * 10**9, rows)
    fraction = rng.integers(0, per_second, rows)
    if wild:
        new_years = rng.integers(-270, 280, rows).astype("M8[Y]").astype("M8[s]").astype(np.int64)
        near = new_years + rng.integers(-4, 5, rows) * DAY - rng.integers(0, 2, rows)
        seconds = mixed(rng, seconds, rng.integers(-85 * 10**8, 88 * 10**8, rows), near, rng.integers(-2, 2, rows))
        fraction *= rng.integers(0, 2, rows)
    if pa.types.is_date(kind):
        return seconds // DAY * (1 if kind == pa.date32() else DAY * 1000)
    if pa.types.is_time(kind) or (pa.types.is_duration(kind) and not wild):
        seconds %= DAY
    return seconds * per_second + fraction


def text(rng: np.random.Generator, rows: int, wild: bool) -> pa.Array:
    words = pa.array(WORDS)
    if not wild:
        return pc.binary_join_element_wise(*(pick(words, rng, rows) for _ in range(3)), " ")
    odd = pick(pa.array(ODD_TEXT), rng, rows)
    return pc.binary_join_element_wise(odd, pick(pa.array([""] * 70 + WORDS + list(ODD_TEXT)), rng, rows), "")


def lists(kind: pa.DataType, rng: np.random.Generator, rows: int, wild: bool) -> pa.Array:
    fixed = pa.types.is_fixed_size_list(kind)
    sizes = np.full(rows, kind.list_size) if fixed else rng.integers(0 if wild else 1, 5, rows)
    offsets = np.concatenate([[0], np.cumsum(sizes)])
    if pa.types.is_map(kind):
        keys = pick(values_of(kind.key_type, np.random.default_rng(0), 6, False), rng, offsets[-1])
        items = of(kind.item_type).column(rng, offsets[-1], wild, 0.15 * wild)
        return pa.MapArray.from_arrays(offsets.astype(np.int32), keys, items, type=kind)
    elements = of(kind.value_type).column(rng, offsets[-1], wild, 0.15 * wild)
    if pa.types.is_list_view(kind) or pa.types.is_large_list_view(kind):
        views = pa.ListViewArray if pa.types.is_list_view(kind) else pa.LargeListViewArray
        return views.from_arrays(offsets[:-1][::-1].copy(), sizes[::-1].copy(), elements)
    return pa.LargeListArray.from_arrays(offsets, elements).cast(kind)


def nested(kind: pa.DataType, rng: np.random.Generator, rows: int, wild: bool) -> pa.Array:
    if pa.types.is_run_end_encoded(kind):
        runs = of(kind.value_type).column(rng, rows // 4 + 1, wild, 0.15 * wild)
        return pc.run_end_encode(runs.take(np.sort(rng.integers(0, len(runs), rows))), run_end_type=kind.run_end_type)
    if not (pa.types.is_struct(kind) or pa.types.is_union(kind)):
        return lists(kind, rng, rows, wild)
    children = [of(field.type).column(rng, rows, wild, 0.15 * wild) for field in kind]
    if pa.types.is_struct(kind):
        return pa.StructArray.from_arrays(children, fields=list(kind))
    ids, names = rng.integers(0, len(children), rows, np.int8), [field.name for field in kind]
    if kind.mode == "sparse":
        return pa.UnionArray.from_sparse(pa.array(ids), children, names)
    return pa.UnionArray.from_dense(pa.array(ids), pa.array(np.arange(rows, dtype=np.int32)), children, names)


def values_of(kind: pa.DataType, rng: np.random.Generator, rows: int, wild: bool) -> pa.Array:
    if kind.num_fields:
        return nested(kind, rng, rows, wild)
    if pa.types.is_dictionary(kind):
        entries = pc.unique(values_of(kind.value_type, rng, 100, wild))
        return pa.DictionaryArray.from_arrays(pa.array(rng.integers(0, len(entries), rows), kind.index_type), entries)
    if pa.types.is_null(kind):
        return pa.nulls(rows)
    if pa.types.is_boolean(kind):
        return pa.array(rng.random(rows) < 0.5)
    if pa.types.is_integer(kind) or pa.types.is_floating(kind):
        return pa.array((integers if pa.types.is_integer(kind) else floats)(kind, rng, rows, wild))
    if pa.types.is_decimal(kind):
        return decimals(kind, rng, rows, wild)
    if pa.types.is_interval(kind):
        return pick(pa.array([tuple(map(int, rng.integers(-3, 4, 3))) for _ in range(20)], kind), rng, rows)
    if pa.types.is_temporal(kind):
        return pa.array(ticks(kind, rng, rows, wild).astype(f"int{kind.bit_width}")).view(kind)
    if pa.types.is_fixed_size_binary(kind):
        return pick(pa.array([rng.bytes(kind.byte_width) for _ in range(min(rows // 2, 5000) + 1)], kind), rng, rows)
    return text(rng, rows, wild).cast(kind)
