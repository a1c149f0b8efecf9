"""Compares a result of Sagitta's with a peer's."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

# pyarrow has no Python class for arrays of these, so they are compared as their bits.
INTERVAL_BITS = {"month_interval": pa.int32(), "day_time_interval": pa.int64()}


def as_array(result: object) -> pa.Array:
    if isinstance(result, pa.ChunkedArray) and (bits := INTERVAL_BITS.get(str(result.type))):
        return as_array(pc.make_struct(result, field_names=["bits"])).view(pa.struct({"bits": bits})).field(0)
    if isinstance(result, pa.Scalar):
        return pa.repeat(result, 1)
    if isinstance(result, pa.Table | pa.RecordBatch):
        return as_array(result.to_struct_array())
    if isinstance(result, pa.ChunkedArray) and not result.num_chunks:
        return pa.nulls(0, result.type)
    return result.combine_chunks() if isinstance(result, pa.ChunkedArray) else result


def decoded(values: pa.Array) -> pa.Array:
    if pa.types.is_dictionary(values.type):
        return decoded(values.dictionary).take(values.indices)
    if pa.types.is_run_end_encoded(values.type):
        rows = np.arange(values.offset, values.offset + len(values))
        return decoded(values.values).take(np.searchsorted(values.run_ends, rows, "right"))
    if pa.types.is_string_view(values.type) or pa.types.is_binary_view(values.type):
        return values.cast("large_string" if pa.types.is_string_view(values.type) else "large_binary")
    return values


def require_same(actual: pa.Array, expected: pa.Array, tolerance: float) -> None:
    """The types may differ in their encoding and width. NaN equals NaN, and the two zeros differ."""
    assert len(actual) == len(expected), f"{len(actual)} rows, not {len(expected)}"
    actual, expected = decoded(actual), decoded(expected)
    kind = expected.type
    if pa.types.is_union(kind):
        assert repr(actual.to_pylist()) == repr(expected.to_pylist()), f"{actual}, not {expected}"
        return
    require_all(np.asarray(actual.is_null()) == np.asarray(expected.is_null()), actual, expected)
    if pa.types.is_struct(kind):
        for ours, theirs in zip(actual.flatten(), expected.flatten(), strict=True):
            require_same(ours, theirs, tolerance)
    elif kind.num_fields:
        if pa.types.is_map(kind):
            actual, expected = (side.cast(pa.list_(side.type.field(0))) for side in (actual, expected))
        require_same(pc.list_value_length(actual), pc.list_value_length(expected), 0)
        require_same(actual.flatten(), expected.flatten(), tolerance)
    elif pa.types.is_floating(kind):
        ours, theirs = (np.asarray(side.cast("float64").fill_null(0)) for side in (actual, expected))
        same = (ours.view(np.int64) == theirs.view(np.int64)) | (np.isnan(ours) & np.isnan(theirs))
        if tolerance:
            same |= np.isclose(ours, theirs, rtol=tolerance, atol=np.finfo(kind.to_pandas_dtype()).tiny)
        require_all(same, actual, expected)
    elif not (actual := actual.cast(kind)).equals(expected):
        require_all(np.array([actual[row].equals(expected[row]) for row in range(len(actual))]), actual, expected)


class Differs(AssertionError):
    def __init__(self, row: int, actual: pa.Array, expected: pa.Array):
        super().__init__(f"row {row} is {shown(actual, row)}, not {shown(expected, row)}")
        self.row = row


def require_all(same: np.ndarray, actual: pa.Array, expected: pa.Array) -> None:
    if not same.all():
        raise Differs(int(np.argmin(same)), actual, expected)


def shown(values: pa.Array, row: int) -> str:
    return values[row : row + 1].to_string(skip_new_lines=True)[1:-1][:200]
