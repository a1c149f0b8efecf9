"""Functions that pick, move or accumulate rows."""

from collections.abc import Iterator

import pyarrow as pa
from inputs import Input

from cases import Case, each

INDICES = Input(pa.int64(), lambda rng, rows, _: pa.array(rng.integers(0, max(rows, 1), rows)))


def cases() -> Iterator[Case]:
    kinds = ["int64", pa.binary(16), pa.decimal128(12, 2), "string", pa.list_(pa.float64())]
    yield from each("take", [(kind, INDICES) for kind in kinds], timed=True)
