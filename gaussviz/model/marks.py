"""What a topic lays over the views, in data coordinates. Views decide how each mark looks."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from gaussviz.maths.arrays import Array
from gaussviz.maths.regions import Region
from gaussviz.maths.relief import Terrain
from gaussviz.maths.sections import Parts
from gaussviz.model.document import Document, Edit
from gaussviz.model.projection import Shown

# One colour has one meaning everywhere; the theme says which colour. "gaussian" is the selected one's,
# and a number is a place in the palette.
Ink = Literal["gaussian", "first", "second", "third", "cut", "text", "muted", "error", "good"] | int
Stroke = Literal["none", "hair", "thin", "normal", "bold", "dashed"]
Lies = Literal["floor", "bell"] | None  # where the surface view shows a mark, if at all

# Takes the pointer's position, and how far from it (along each axis) a special value may attract it.
Drag = Callable[[Array, Array], Edit]


@dataclass(frozen=True)
class Curve:
    points: Array  # (n, 2), within the region shown; a row of NaN is a gap
    ink: Ink
    stroke: Stroke = "normal"
    fill: float = 0.0  # the opacity of its inside
    lies: Lies = None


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
    lies: Lies = None


@dataclass(frozen=True)
class Arrow:
    start: Array
    end: Array
    ink: Ink
    lies: Lies = None


@dataclass(frozen=True)
class Label:
    text: str
    places: Array  # (n, 2), best first: it takes the first that is free
    ink: Ink
    beside: Array | None = None  # stands next to the place, best in this direction, and not on it
    strong: bool = False
    lies: Lies = None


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
    lies: Lies = None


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


Placed = tuple[NDArray[np.float32], Array, Array]  # a cloud's source, matrix and shift


@dataclass(frozen=True, eq=False)
class Cloud:
    """The points `shift + matrix @ source`. A view folds its own map in, and so passes over them once."""

    source: NDArray[np.float32]  # (p, n)
    matrix: Array  # (2, p)
    shift: Array
    inks: tuple[Ink, ...]
    classes: np.ndarray | None = None  # (n,) each point's place in `inks`; or (n, inks), its share of each
    skipped: tuple[int, ...] = ()
    crowd: int = 0  # of all the points that are drawn alike, if there are more than these
    is_data: bool = False
    near: np.ndarray | None = None  # (n,) which of them lie near the held values
    placing: Callable[[tuple[int, ...]], Placed] | None = None  # gives them in other coordinates

    def along(self, axes: tuple[int, ...]) -> Cloud:
        """The same points, with a row of `matrix` for each of these coordinates."""
        assert self.placing is not None
        (source, matrix, shift), count = self.placing(axes), self.source.shape[1]
        source = source if source.shape[1] == count else source[:, :count]
        return replace(self, source=source, matrix=matrix, shift=shift)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Cloud) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)

    @property
    def _key(self) -> object:
        """Equal clouds fall on the same pixels. The large arrays never change, so they go by identity."""
        return (
            id(self.source),
            id(self.classes),
            id(self.near),
            self.matrix.tobytes(),
            self.shift.tobytes(),
            self.skipped,
        )


@dataclass(frozen=True)
class Wire:
    """Another Gaussian, as dashed contours to compare with."""

    picture: Shown
    ink: Ink
    name: str


@dataclass(frozen=True)
class Margin:
    """A density of one variable, along the plane view's edge and on the surface's back wall."""

    axis: int
    parts: Parts
    ink: Ink
    name: str = ""


@dataclass(frozen=True)
class Volume:
    """Shades a region, and the solid that stands on it."""

    region: Region


@dataclass(frozen=True)
class Subject:
    """The views show this in the selected Gaussian's place, without its handles."""

    picture: Shown
    top: float  # of the height axis


@dataclass(frozen=True)
class Sum:
    """The views show the visible Gaussians added up, with their weights."""

    pictures: tuple[Shown, ...]
    terrain: Terrain


@dataclass(frozen=True)
class Brush:
    """What the plane's background does under the pointer, in place of panning."""

    covers: Callable[[Array, Array], bool]  # a point, and a few pixels in data units
    stroke: Drag  # takes the whole path so far, (n, 2), and the same few pixels


@dataclass(frozen=True)
class Relief:
    """The surface shows a stage on the way to the density, on a height axis of its own."""

    stage: Literal["square", "exponent", "exponential"]


@dataclass(frozen=True)
class OfDraft:
    """This overlay describes the invalid matrix itself, so it is not faded."""


@dataclass(frozen=True)
class Busy:
    """This overlay has many curves of its own, so the contours step back."""

    has_ellipses: bool = False  # that could be taken for contours, which are then left out


@dataclass(frozen=True, eq=False)
class Matrix:
    """Numbers in a grid, coloured by `heat`, by `ink`, or as the four blocks after `split` variables."""

    title: str  # ours, never the user's; _{ab} is a subscript
    cells: Array
    heat: Array | None = None  # from −1 to 1
    ink: Ink = "muted"
    split: int = 0
    names: tuple[str, ...] = ()  # of the rows
    rings_zeros: bool = False


Terms = tuple[Matrix | str, ...]  # with the signs between them


@dataclass(frozen=True)
class Matrices:
    """For the matrices view."""

    terms: Terms
    words: str


Drawn = Curve | Contour | Dot | Arrow | Label | Key | Handle | Note | Cloud | Wire | Margin
Mark = (
    Drawn | LevelPlane | VerticalPlane | Volume | Subject | Relief | OfDraft | Busy | Sum | Brush | Matrices
)
Overlay = Callable[[Document], list[Mark]]


def dragging(controller: Callable[[Document, Array, Array], Document]) -> Drag:
    return lambda point, reach: lambda document: controller(document, point, reach)
