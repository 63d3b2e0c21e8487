"""The chosen columns of a file. It never changes, so documents share it."""

import hashlib
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from gaussviz.maths.arrays import Array

MOST_ROWS, MOST_COLUMNS, MOST_CELLS = 2_000_000, 100, 20_000_000
LONGEST_LABEL = 40  # bytes
LONGEST_COLUMN_NAME = 900  # a scene allows 1000, with “z(ln(…))” and a copy's number


@dataclass(frozen=True)
class LeftOut:
    """Rows that were not read. Each counts under the first chosen column that fails."""

    cause: Literal["missing", "text", "infinite", "not-positive"]
    column: str
    count: int
    first_row: int
    first_text: str = ""


@dataclass(frozen=True, eq=False)
class Table:
    source: str  # the file's name, without its folder
    names: tuple[str, ...]
    values: Array  # (n, p), finite, by rows
    rows: NDArray[np.int32]  # (n,) ascending, as a spreadsheet numbers them
    group_names: tuple[str, ...] = ()
    groups: NDArray[np.int32] | None = None  # (n,) places in `group_names`
    labels: NDArray[np.bytes_] | None = None  # (n,) in UTF-8
    left_out: tuple[LeftOut, ...] = ()

    def __post_init__(self) -> None:
        for array in self.arrays.values():
            array.flags.writeable = False

    @property
    def arrays(self) -> dict[str, np.ndarray]:
        arrays: dict[str, np.ndarray | None] = {
            "values": self.values,
            "rows": self.rows,
            "groups": self.groups,
            "labels": self.labels,
        }
        return {name: array for name, array in arrays.items() if array is not None}

    @cached_property
    def digest(self) -> str:
        result = hashlib.sha256(repr((self.source, self.names, self.group_names, self.left_out)).encode())
        for array in self.arrays.values():
            result.update(np.ascontiguousarray(array).view(np.uint8).data)
        return result.hexdigest()[:16]

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, Table)
            and self.values.shape == other.values.shape
            and self.digest == other.digest
        )

    def __hash__(self) -> int:
        return hash((self.names, self.values.shape))
