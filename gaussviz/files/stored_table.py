"""A Table inside a zip, in a folder named by its digest: table.json and .npy arrays, without pickle."""

import math
import zipfile

import msgspec
import numpy as np

from gaussviz.model.derived import progress
from gaussviz.model.table import LONGEST_LABEL, MOST_CELLS, MOST_COLUMNS, MOST_ROWS, LeftOut, Table

_KINDS = {"values": "f", "rows": "i", "groups": "i", "labels": "S"}


class _Header(msgspec.Struct):
    source: str
    names: tuple[str, ...]
    group_names: tuple[str, ...] = ()
    left_out: tuple[LeftOut, ...] = ()


def write_table(archive: zipfile.ZipFile, table: Table) -> None:
    header = _Header(table.source, table.names, table.group_names, table.left_out)
    archive.writestr(f"{table.digest}/table.json", msgspec.json.format(msgspec.json.encode(header)))
    for name, array in table.arrays.items():
        with archive.open(
            zipfile.ZipInfo(f"{table.digest}/{name}.npy"), "w"
        ) as member:  # numbers hardly compress
            np.lib.format.write_array(member, array, allow_pickle=False)


def read_table(archive: zipfile.ZipFile, digest: str) -> Table:
    """Raises ValueError or KeyError if it is not whole."""
    with archive.open(f"{digest}/table.json") as member:
        header = msgspec.json.decode(member.read(1_000_000), type=_Header)
    present = (name for name in _KINDS if f"{digest}/{name}.npy" in archive.namelist())
    arrays = {name: _read_array(archive, digest, name) for name in present}
    values, rows, groups = arrays["values"], arrays["rows"], arrays.get("groups")
    count = len(rows)
    sound = (
        values.shape == (count, len(header.names))
        and all(array.shape == (count,) for name, array in arrays.items() if name != "values")
        and 0 < count <= MOST_ROWS
        and 0 < len(header.names) <= MOST_COLUMNS
        and -1e150 <= values.min() <= values.max() <= 1e150
        and 0 < rows[0] <= rows[-1] < 2**30
        and np.all(rows[1:] > rows[:-1])
        and (groups is None or 0 <= groups.min() <= groups.max() < len(header.group_names))
    )
    if not sound:
        raise ValueError("the table's arrays do not agree")
    groups = None if groups is None else groups.astype(np.int32, copy=False)
    return Table(
        header.source,
        header.names,
        np.ascontiguousarray(values, float),
        rows.astype(np.int32, copy=False),
        header.group_names,
        groups,
        arrays.get("labels"),
        header.left_out,
    )


def _read_array(archive: zipfile.ZipFile, digest: str, name: str) -> np.ndarray:
    progress()
    with archive.open(f"{digest}/{name}.npy") as member:
        np.lib.format.read_magic(member)
        shape, _by_columns, kind = np.lib.format.read_array_header_1_0(member)
        if (
            kind.kind != _KINDS[name]
            or kind.itemsize > LONGEST_LABEL
            or not 0 < math.prod(shape) <= MOST_CELLS
            or not shape
        ):
            raise ValueError(f"{name}.npy has the wrong type or size")
        member.seek(0)
        return np.lib.format.read_array(member, allow_pickle=False)
