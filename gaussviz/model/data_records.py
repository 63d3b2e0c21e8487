"""The records of the Data and Mixture topics."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from gaussviz.maths.fitting import FitStructure
from gaussviz.maths.mixture import Mixture
from gaussviz.model.table import Table

DataPart = Literal["fit", "points", "outliers", "regions", "models"]
Tool = Literal["move", "add", "erase"]
MixturePart = Literal["sum", "em", "bic"]
Cut = Literal["none", "level", "vertical"]


@dataclass(frozen=True)
class Point:
    """One that was drawn, or a row that was moved. Drawn ones are numbered on from the last row."""

    row: int
    values: tuple[float, ...]  # in the file's units
    group: int = 0


@dataclass(frozen=True)
class Edits:
    """They lie over the table, which is never copied for them. Rows go by their numbers."""

    points: tuple[Point, ...] = ()
    deleted: tuple[int, ...] = ()
    excluded: tuple[int, ...] = ()  # still drawn, but not fitted

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:  # every cache asks, many times a frame
        return hash((self.points, self.deleted, self.excluded))


@dataclass(frozen=True)
class Data:
    table: Table | None = None
    edits: Edits = Edits()
    logged: tuple[int, ...] = ()
    standardised: bool = False
    by_group: bool = False  # then each group's Gaussian has that group's number as its colour
    ddof: Literal[0, 1] = 0
    model: FitStructure = "full"
    factors: int = 1
    part: DataPart = "fit"
    tool: Tool = "add"
    outlier_level: float = 0.975
    region_level: float = 0.95
    picked: int = 0  # the number of the row that is pointed out, or 0

    @property
    def present(self) -> bool:
        return self.table is not None or bool(self.edits.points)


@dataclass(frozen=True)
class Run:
    """EM so far. An earlier step is worked out again from the start."""

    start: Mixture
    half_steps: int  # odd after an E step
    colouring: Mixture  # the one that the last E step used
    log_likelihoods: tuple[float, ...]  # of the start, and after each M step
    stamp: str  # of the rows and the Gaussians as EM left them: once these change, the run is over
    collapsed: tuple[int, ...] = ()
    converged: bool = False


@dataclass(frozen=True)
class Mixing:
    part: MixturePart = "sum"
    cut: Cut = "none"  # the vertical one is the Slice topic's
    fraction: float = 0.3  # of the highest peak, for the level cut
    cut_away: bool = False
    samples: bool = False
    count: int = 2  # of components, for k-means++
    seed: int = 0
    run: Run | None = None
