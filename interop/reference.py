"""Writes docs/functions.md from the registry, with Arrow C++'s list of functions as pyarrow gives it."""

import tempfile
from itertools import groupby
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import sagitta_side
from cases import REPORT_OVERFLOW

PAGE = sagitta_side.ROOT / "docs/functions.md"
MOST_MISSING = 15
OPENING = """# Functions

Every function that [`Compute.call` and `Expressions.call`](compute.md) know. `Compute` has the typed methods under the
same names in camel case, mostly without `utf8_`. Named otherwise are `not`, `isAscii`, `substring`, `joinElementWise`,
`selectK`, and `trim` and its kin for whitespace; `count_all` and the `hash_` functions have none. An option that shows
a default may be left out. This page is generated from the registry.
"""


def functions(sagitta: sagitta_side.Sagitta) -> dict[str, dict]:
    listing = sagitta.result("functions")
    return {row["name"]: row for row in listing.to_pylist()}


def counterpart(name: str) -> str:
    """Our name for a function of Arrow C++."""
    if name.removesuffix("_checked") in REPORT_OVERFLOW:
        return name.removesuffix("_checked") if name.endswith("_checked") else f"{name}_wrapping"
    return name.replace("ascii_", "utf8_").removeprefix("array_").removesuffix("_meta_binary")


def missing(ours: dict[str, dict]) -> list[str]:
    return [name for name in pc.list_functions() if counterpart(name) not in ours]


def page(ours: dict[str, dict]) -> str:
    lines = [OPENING]
    for family, members in groupby(ours.values(), lambda row: row["family"]):
        lines += [f"## {family}\n", "| Function | Takes | Gives |", "|---|---|---|"]
        choices = {}
        for row in members:
            cells = (f"`{row['signature']}`", row["accepts"], row["summary"])
            lines.append("| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |")
            choices |= {(option, tuple(values)): None for option, values in row["choices"]}
        lines += [""] + [f"- `{option}` is one of {', '.join(values)}." for option, values in choices]
        lines += [""] * bool(choices)
    absent = missing(ours)
    lines += [
        "## Beside Arrow C++\n",
        f"Arrow C++ {pa.cpp_version_info.major} has {len(pc.list_functions())} functions. Its `_checked` twin of a "
        "function that can overflow is the plain name here, and\nits plain name is `_wrapping`. Each `ascii_` "
        "function is the `utf8_` one, and `array_filter`, `array_take`,\n`array_sort_indices` and the two "
        "`_meta_binary` functions are those without the extra word.\n",
        f"Missing: {', '.join(f'`{name}`' for name in absent) or 'none'}.",
    ]
    return "\n".join(lines) + "\n"


def faults(ours: dict[str, dict]) -> list[str]:
    stale = not PAGE.exists() or PAGE.read_text() != page(ours)
    absent = missing(ours)
    return ["docs/functions.md is out of date: run interop/python reference.py"] * stale + [
        f"{len(absent)} of Arrow C++'s functions are missing"
    ] * (len(absent) > MOST_MISSING)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sagitta_side.start("Caller", Path(folder), Path(folder)) as sagitta:
        PAGE.write_text(page(functions(sagitta)))


if __name__ == "__main__":
    main()
