"""The records of the topics that follow the derivation."""

from dataclasses import dataclass
from typing import Literal

from gaussviz.maths.geometry import Pair
from gaussviz.maths.stages import Method

DensityPart = Literal["formula", "terms", "skew", "direction"]
DensityStage = Literal["square", "exponent", "exponential", "normalised"]
Shape = Literal["ellipse", "rectangle", "half-plane", "shell"]
TransformMode = Literal["generate", "whiten", "map"]


@dataclass(frozen=True)
class Density:
    part: DensityPart = "formula"
    stage: DensityStage = "square"
    skew: float = 0.2  # a, in the antisymmetric [[0, a], [−a, 0]] that is added to Σ⁻¹
    angle: float = 70.0  # of the direction z


@dataclass(frozen=True)
class Distance:
    probes: tuple[Pair, Pair] = ((4.0, 1.0), (-1.0, 2.0))
    compares: bool = False  # the second probe is shown


@dataclass(frozen=True)
class Probability:
    shape: Shape = "ellipse"
    radius: float = 1.5
    # Opposite corners, in either order and perhaps infinite. In one dimension, x₁'s limits are the interval.
    corners: tuple[Pair, Pair] = ((-1.0, -2.0), (4.0, 0.5))
    # The half-plane is a·x ≤ offset, for the unit vector a at this angle.
    angle: float = 0.0
    offset: float = -1.0
    shell_dim: int = 10  # the p whose shell is plotted


@dataclass(frozen=True)
class Condition:
    given: Literal[0, 1] = 0
    values: Pair = (3.0, -1.0)  # each variable keeps its own
    regression: bool = True
    product: bool = False
    cut_away: bool = False
    partitioned: bool = False  # into a and b, where b is the held variables
    alone: bool = False  # b also has the given one of the two shown, so that a can be a single variable


@dataclass(frozen=True)
class Transform:
    mode: TransformMode = "generate"
    method: Method = "pca"
    progress: float = 0.0  # in stages
    matrix: tuple[Pair, Pair] = ((0.5, -1.0), (0.0, 1.0))  # A, by rows
    shift: Pair = (1.0, 0.0)  # b


@dataclass(frozen=True)
class Samples:
    count: int = 200
    seed: int = 0
    ddof: Literal[0, 1] = 0  # the divisor is n − ddof
    quadrants: bool = False
    everywhere: bool = False  # they stay in every topic


@dataclass(frozen=True)
class Spectrum:
    factors: int = 1  # q
