"""How the document is looked at: ranges, camera and layout."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from gaussviz.maths.geometry import Box, Pair

TopicId = Literal[
    "slice",
    "density",
    "distance",
    "probability",
    "condition",
    "transform",
    "samples",
    "data",
    "mixture",
    "spectrum",
]
ViewId = Literal["plane", "surface", "ellipsoid", "pairs", "matrices", "topic"]
Secret = Literal["matrix", "results", "shape", "left", "right"]
OF_THREE: tuple[ViewId, ...] = "ellipsoid", "pairs", "matrices"  # they need three or more variables
Reading = Literal["covariance", "correlation", "precision", "partial", "cholesky"]


@dataclass(frozen=True)
class Orbit:
    azimuth: float = 28.0
    elevation: float = 24.0
    zoom: float = 1.0


@dataclass(frozen=True)
class View:
    centre: Pair = (0.0, 0.0)
    half: Pair = (1.0, 1.0)  # at least this much is shown on either side of the centre
    aspect: float = 1.2  # of the plane view: width over height
    top: float = 1.0  # of the height axis
    equal_scales: bool = True
    locked: bool = False
    orbit: Orbit = Orbit()
    topic: TopicId = "slice"
    line: int = 0  # of the topic's derivation
    slots: tuple[ViewId, ViewId] = ("plane", "surface")
    hidden: tuple[Secret, ...] = ()  # for the class to guess
    maximised: Literal[0, 1] | None = None
    form: Literal["axes", "precision", "cholesky"] = "axes"  # the editor's open tab
    # With three or more variables: how the editor shows Σ, its chosen entry, and each coordinate's axis.
    reading: Reading = "covariance"
    cell: tuple[int, int] = (0, 1)
    spans: tuple[Pair, ...] = ()  # the middle, and half the length

    @property
    def region(self) -> Box:
        """What both the plane view and the surface's floor cover."""
        if not self.equal_scales:
            return Box(self.centre, self.half)
        height = max(self.half[0] / self.aspect, self.half[1])
        return Box(self.centre, (height * self.aspect, height))


Look = Callable[[View], View]
