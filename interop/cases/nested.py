"""Functions that reach into lists, structs and maps."""

from collections.abc import Iterator

import pyarrow as pa
import pyarrow.compute as pc
from inputs import constant, one_of

from cases import LISTS, MAP, STRUCT, UNIONS, Case, each

KINDS = (*LISTS, pa.large_list_view(pa.string()), pa.list_(STRUCT), pa.list_(pa.list_(pa.int8())))
DEEP = pa.struct({"a": pa.int8(), "inner": STRUCT})


def parents(lists: pa.Array) -> pa.Array:
    """pyarrow counts elements under a null list, and gives those of list views in the order of their storage."""
    return pa.array([row for row, values in enumerate(lists.to_pylist()) for _ in values or ()], "int64")


def element(lists: pa.Array, index: pa.Scalar) -> pa.Array:
    """pyarrow misreads the sizes of list views."""
    if pa.types.is_list_view(lists.type) or pa.types.is_large_list_view(lists.type):
        lists = pa.array(lists.to_pylist(), pa.list_(lists.type.value_type))
    return pc.list_element(lists, index)


def cases() -> Iterator[Case]:
    yield from each("list_value_length list_flatten", KINDS)
    yield from each("list_flatten", KINDS[-1:], [{"recursive": True}])
    yield from each("list_parent_indices", KINDS[:2])
    yield from each("list_parent_indices", KINDS[2:], peer=parents)
    indexed = [(kind, constant(one_of("int32", [0], [1, 2]))) for kind in KINDS]
    yield from each("list_element", indexed, peer=element, rival=pc.list_element)
    slices = [{"start": 1, "stop": 3}, {"start": 0}, {"start": 0, "stop": 9, "step": 2}]
    slices += [{"start": 1, "stop": 4, "return_fixed_size_list": fixed} for fixed in (True, False)]
    yield from each("list_slice", KINDS, slices)
    yield from each("make_struct", [("int64", "string")], [{"field_names": ["n", "s"]}, {}], encodings=False)
    yield from each("make_struct", [(LISTS[0], constant("bool"))], encodings=False)
    yield from each("struct_field", [STRUCT, *UNIONS], [{"indices": [0]}, {"indices": "s"}])
    yield from each("struct_field", [DEEP], [{"indices": [1, 0]}, {"indices": ["inner", "s"]}])
    keys = pa.map_(pa.int8(), pa.string())
    for occurrence in ("first", "last", "all"):
        yield from each("map_lookup", [keys], [{"query_key": pa.scalar(6, "int8"), "occurrence": occurrence}])
    yield from each("map_lookup", [MAP], [{"query_key": pa.scalar("absent"), "occurrence": "first"}])
