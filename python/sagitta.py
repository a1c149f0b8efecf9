"""Sagitta's data in pyarrow, pandas, Polars and NumPy, and theirs in Sagitta, in one process and without copies.

    import sagitta, polars as pl
    Sagitta = sagitta.start().Sagitta
    frame = pl.DataFrame(Sagitta.read(sagitta.path("trips.parquet")))
    Sagitta.write(sagitta.table(frame), sagitta.path("trips.csv"))

It needs JPype. Only `to_pandas`, `to_numpy` and data without the Arrow PyCapsule interface need pyarrow.
"""

import ctypes
import math
import os
from collections.abc import Iterable
from typing import Any

import jpype
import jpype.config

_FLAGS = ("--add-modules=jdk.incubator.vector", "--enable-native-access=ALL-UNNAMED")
# A capsule keeps the pointer to its name, so these must live for ever.
_SCHEMA, _ARRAY, _STREAM = b"arrow_schema", b"arrow_array", b"arrow_array_stream"

_new_capsule = ctypes.PYFUNCTYPE(ctypes.py_object, ctypes.c_void_p, ctypes.c_char_p, ctypes.c_void_p)(
    ("PyCapsule_New", ctypes.pythonapi)
)
_address = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)(
    ("PyCapsule_GetPointer", ctypes.pythonapi)
)


def start(*options: str, classpath: Iterable[str | os.PathLike] = ()) -> Any:
    """Starts a JVM unless one runs, and returns the package `dev.sagitta`.

    The JVM is that of JAVA_HOME. Sagitta's jars must be in `classpath` or CLASSPATH. `options` go to the JVM.
    """
    # Python may release Sagitta's buffers until its very end, and so the JVM must outlive it.
    jpype.config.destroy_jvm = False
    if not jpype.isJVMStarted():
        jars = [*map(os.fspath, classpath), *filter(None, os.environ.get("CLASSPATH", "").split(os.pathsep))]
        jpype.startJVM(*_FLAGS, *options, classpath=jars, interrupt=False, convertStrings=True)
    try:
        _java("cdata.CStream")
    except TypeError as missing:
        raise RuntimeError("Sagitta's jars are not on the class path; give classpath, or set CLASSPATH") from missing
    return jpype.JPackage("dev.sagitta")


def path(name: str | os.PathLike) -> Any:
    """A java.nio.file.Path."""
    return jpype.JClass("java.nio.file.Path").of(os.path.abspath(name))


def stream(data: Any) -> Any:
    """A BatchStream of a table, data frame or reader, which is read only as far as the stream is."""
    capsule = data.__arrow_c_stream__()
    return _java("cdata.CStream").at(_address(capsule, _STREAM)).take()


def table(data: Any) -> Any:
    """A Table of all the rows of a table, data frame or reader."""
    with stream(data) as batches:
        return batches.toTable()


def column(data: Any) -> Any:
    """An Array of a pyarrow or NumPy array, or a ChunkedArray of a chunked array or a series."""
    if hasattr(data, "__arrow_c_array__"):
        schema, array = data.__arrow_c_array__()
        struct = _java("cdata.CArray").at(_address(array, _ARRAY))
        return struct.takeArray(_java("cdata.CSchema").at(_address(schema, _SCHEMA)))
    if hasattr(data, "__arrow_c_stream__"):
        capsule = data.__arrow_c_stream__()
        return _java("cdata.CStream").at(_address(capsule, _STREAM)).takeColumn()
    import pyarrow as pa

    if getattr(data, "ndim", 1) > 1:
        if 0 in data.shape[1:]:
            raise ValueError(f"a tensor needs at least one value, and these have the shape {data.shape[1:]}")
        # pyarrow's own conversion takes the values in the order of memory, which scrambles flipped or transposed views.
        values, shape = pa.array(data.ravel()), data.shape[1:]
        rows = pa.FixedSizeListArray.from_arrays(values, math.prod(shape))
        return column(pa.ExtensionArray.from_storage(pa.fixed_shape_tensor(values.type, shape), rows))
    return column(pa.array(data))


def to_pandas(data: Any) -> Any:
    """A DataFrame of a table, batch, stream or query, whose columns have an ArrowDtype and share its buffers."""
    import pandas as pd
    import pyarrow as pa

    return pa.table(data).to_pandas(types_mapper=pd.ArrowDtype)


def to_numpy(data: Any) -> Any:
    """A read-only view of numbers, or of fixed-size lists or tensors of them. Nulls or several chunks are an error."""
    import pyarrow as pa

    chunks = pa.chunked_array(data)
    if chunks.num_chunks > 1:
        raise ValueError(f"a view needs one chunk, not {chunks.num_chunks}; combine() the column first")
    values = chunks.chunk(0) if chunks.num_chunks else pa.array([], chunks.type)
    if values.null_count:
        raise ValueError(f"NumPy has no nulls, and the column has {values.null_count}; fill or drop them first")
    if isinstance(values, pa.FixedShapeTensorArray):
        to_numpy(values.storage)  # Refuses nulls inside.
        return values.to_numpy_ndarray()
    if pa.types.is_fixed_size_list(values.type):
        inner = to_numpy(values.flatten())
        return inner.reshape(len(values), values.type.list_size, *inner.shape[1:])
    return values.to_numpy(zero_copy_only=True)


def _java(name: str) -> Any:
    return jpype.JClass("dev.sagitta." + name)


def _capsule(struct: Any, name: bytes) -> object:
    """The destructor is Java's: one in Python would fail whenever a consumer's exception is on its way."""
    capsules = _java("cdata.Capsules")
    capsule = _new_capsule(int(struct.address()), name, int(capsules.destructor()))
    capsules.own(id(capsule), struct)
    return capsule


def _schema(kind: Any) -> object:
    return _capsule(_java("cdata.CSchema").of(kind), _SCHEMA)


def _array(data: Any) -> object:
    return _capsule(_java("cdata.CArray").of(data), _ARRAY)


def _stream(data: Any) -> object:
    return _capsule(_java("cdata.CStream").of(data), _STREAM)


# These give Java's objects the Arrow PyCapsule interface. A consumer that asks for other types casts them itself.


@jpype.JImplementationFor("dev.sagitta.type.Schema")
class _Schema:
    def __arrow_c_schema__(self) -> object:
        return _schema(self)


@jpype.JImplementationFor("dev.sagitta.array.Array")
class _Array:
    def __arrow_c_array__(self, requested_schema: object = None) -> tuple[object, object]:
        return _schema(self.type()), _array(self)


@jpype.JImplementationFor("dev.sagitta.array.Column")
class _Column:
    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return _stream(self)


@jpype.JImplementationFor("dev.sagitta.table.RecordBatch")
class _RecordBatch:
    def __arrow_c_array__(self, requested_schema: object = None) -> tuple[object, object]:
        return _schema(self.schema()), _array(self)


@jpype.JImplementationFor("dev.sagitta.table.Table")
class _Table:
    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return _stream(self)


@jpype.JImplementationFor("dev.sagitta.table.BatchStream")
class _BatchStream:
    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return _stream(self)


@jpype.JImplementationFor("dev.sagitta.query.Query")
class _Query:
    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return _stream(self.stream())
