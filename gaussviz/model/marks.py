"""What a topic lays over the views, in data coordinates. Views decide how each mark looks."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from gaussviz.maths.arrays import Array
from gaussviz.model.document import Document, Edit

# One colour has one meaning everywhere; the theme says which colour.
Ink = Literal["gaussian", "first", "second", "cut", "text", "muted", "error", "good"]
Stroke = Literal["thin", "normal", "bold", "dashed"]

# Takes the pointer's position, and how far from it (along each axis) a special value may attract it.
Drag = Callable[[Array, Array], Edit]


@dataclass(frozen=True)
class Curve:
    points: Array  # (n, 2), within the region shown; a row of NaN is a gap
    ink: Ink
    stroke: Stroke = "normal"
    fill: bool = False


@dataclass(frozen=True)
class Contour:
    """The shown Gaussian's ellipse at this Mahalanobis distance."""

    radius: float
    ink: Ink
    stroke: Stroke = "normal"


@dataclass(frozen=True)
class Dot:
    position: Array
    ink: Ink


@dataclass(frozen=True)
class Arrow:
    start: Array
    end: Array
    ink: Ink


@dataclass(frozen=True)
class Label:
    text: str
    places: Array  # (n, 2), best first: it takes the first that is free
    ink: Ink
    beside: Array | None = None  # stands next to the place, best in this direction, and not on it
    strong: bool = False


@dataclass(frozen=True)
class Key:
    """Labels of nested curves. Crowded curves get their brief ones, and a legend the full ones."""

    labels: tuple[tuple[Label, Label], ...]  # in full, and in brief
    crowded: bool
    on_right: bool  # the corner for the legend


@dataclass(frozen=True)
class Handle:
    id: str
    title: str
    position: Array
    ink: Ink
    drag: Drag
    track: Array | None = None  # a curve along which it can be grabbed too
    caption: Label | None = None


@dataclass(frozen=True)
class Note:
    text: str
    ink: Ink = "muted"


@dataclass(frozen=True)
class LevelPlane:
    height: float
    cut_away: bool
    title: str
    move: Callable[[float], Edit]  # to a height


@dataclass(frozen=True)
class VerticalPlane:
    """It stands on the line `offset·across + t·along`."""

    across: Array
    along: Array
    offset: float
    cut_away: bool
    title: str
    label: str
    move: Drag  # to pass through a point


Mark = Curve | Contour | Dot | Arrow | Label | Key | Handle | Note | LevelPlane | VerticalPlane
Overlay = Callable[[Document], list[Mark]]


def dragging(controller: Callable[[Document, Array, Array], Document]) -> Drag:
    return lambda point, reach: lambda document: controller(document, point, reach)
