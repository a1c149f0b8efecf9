"""Describes a call for `Caller.java`: the function's name, then a word and an Arrow file for each value."""

from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa

JUNK_ROWS = 3


@dataclass(frozen=True)
class Value:
    """`form` is how Java takes the column: array, sliced, chunked, table, scalar, literal or type."""

    form: str
    column: pa.Array | pa.ChunkedArray


def option(value: object) -> Value:
    if isinstance(value, pa.DataType):
        return Value("type", pa.chunked_array([], value))
    if isinstance(value, pa.Array | pa.ChunkedArray):
        return Value("array", value)
    if isinstance(value, pa.Scalar):
        return Value("scalar", pa.repeat(value, 1))
    if isinstance(value, list | tuple) and value and isinstance(value[0], tuple):
        return Value("literal", pa.array([[list(key) for key in value]]))
    return Value("literal", pa.array([value]))


def sliced(values: pa.Array) -> Value:
    """A file keeps no offset, so Java drops the first rows itself."""
    return Value("sliced", pa.concat_arrays([values[-JUNK_ROWS:], values]))


def describe(name: str, arguments: list[Value], options: dict[str, object], folder: Path) -> str:
    named = [("", value) for value in arguments] + [(key, option(value)) for key, value in options.items()]
    for index, (_, value) in enumerate(named):
        chunks = value.column.chunks if isinstance(value.column, pa.ChunkedArray) else [value.column]
        with pa.ipc.new_stream(folder / f"{index}.arrows", pa.schema({"value": value.column.type})) as writer:
            for chunk in chunks:
                writer.write_batch(pa.record_batch({"value": chunk}))
    return " ".join([name, *(f"{key}:{value.form}" for key, value in named)])
