"""Everything that the window shows, as one frozen value."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np

from gaussviz.maths.arrays import Array
from gaussviz.maths.gaussian import Gaussian
from gaussviz.model.data_records import Data, Mixing
from gaussviz.model.records import Condition, Density, Distance, Probability, Samples, Spectrum, Transform
from gaussviz.model.slice import Slice
from gaussviz.model.table import Table
from gaussviz.model.view import TopicId, View
from gaussviz.text.i18n import current_language

Record = Literal[TopicId, "contours", "projection", "view"]
Structure = Literal["full", "diagonal", "isotropic"]
MatrixKind = Literal["covariance", "precision", "cholesky"]
FormKind = Literal[MatrixKind, "spreads", "axes"]


@dataclass(frozen=True)
class Form:
    """The exact numbers last edited. Σ alone forgets ρ at σ = 0, and θ at a circle."""

    kind: FormKind
    numbers: tuple[float, ...]  # a matrix row by row; or σ₁, σ₂, ρ or λ₁, λ₂, θ of the two variables shown


@dataclass(frozen=True)
class Draft:
    """What the form stands for, while that is no covariance matrix."""

    cells: tuple[float, ...] | None  # row by row; None for a precision that has no inverse


@dataclass(frozen=True)
class Component:
    gaussian: Gaussian  # the last valid one
    form: Form
    draft: Draft | None = None
    structure: Structure = "full"
    heading: float = 0.0  # of u₁, in degrees: θ, except that it does not wrap during a drag
    reversed: tuple[bool, bool] = (False, False)  # an arrow that was dragged round stays there, as −uᵢ
    name: str = "A"
    colour: int = 0  # its place in the theme's palette
    weight: float = 1.0
    hidden: bool = False  # never the selected one

    @property
    def matrix(self) -> Array:
        """Σ as the editor shows it, valid or not."""
        if self.draft is None or self.draft.cells is None:
            return self.gaussian.cov
        return np.reshape(self.draft.cells, self.gaussian.cov.shape)


@dataclass(frozen=True)
class Held:
    index: int
    value: float


@dataclass(frozen=True)
class Projection:
    """The two coordinates that are shown. Each other one is held at a value, or else integrated out."""

    pair: tuple[int, int] = (0, 1)
    principal: bool = False  # the coordinates are principal components, and not the variables
    held: tuple[Held, ...] = ()
    third: int = 2  # the ellipsoid view's, which is never one of the pair
    inside: float = 0.9  # the probability that its ellipsoid holds
    listed: tuple[int, ...] = ()  # those of the pairs view; by default the first twelve


@dataclass(frozen=True)
class Level:
    measure: Literal["radius", "inside"]
    value: float


@dataclass(frozen=True)
class Contours:
    levels: tuple[Level, ...] = (Level("radius", 1.0), Level("radius", 2.0), Level("radius", 3.0))
    box: bool = False
    arrows: bool = True  # the eigenvectors


@dataclass(frozen=True)
class Text:
    en: str = ""
    zh_CN: str = ""

    def __str__(self) -> str:
        """In the current language, or else in the one that it has."""
        return getattr(self, current_language()) or self.en or self.zh_CN


@dataclass(frozen=True)
class Step:
    """Its question is asked over its own scene if that hides something, and otherwise over the one before."""

    scene: Document  # without a lesson
    text: Text = Text()
    look: Text = Text()  # what to look at
    question: Text = Text()
    formula: bool = False  # the topic's stands under the text when presenting

    @property
    def asks(self) -> bool:
        return bool(str(self.question) or self.scene.view.hidden)


@dataclass(frozen=True)
class Lesson:
    title: Text
    steps: tuple[Step, ...]

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:  # every cache asks, many times a frame
        return hash((self.title, self.steps))


@dataclass(frozen=True)
class Place:
    step: int = 0
    asking: bool = False  # its answer has not been revealed


@dataclass(frozen=True)
class Document:
    components: tuple[Component, ...]
    names: tuple[str, ...]  # of the variables
    selected: int = 0  # like the view, it makes no undo step
    projection: Projection = Projection()
    contours: Contours = Contours()
    slice: Slice = field(default_factory=Slice)
    density: Density = field(default_factory=Density)
    distance: Distance = field(default_factory=Distance)
    probability: Probability = field(default_factory=Probability)
    condition: Condition = field(default_factory=Condition)
    transform: Transform = field(default_factory=Transform)
    samples: Samples = field(default_factory=Samples)
    data: Data = field(default_factory=Data)
    mixture: Mixing = field(default_factory=Mixing)
    spectrum: Spectrum = field(default_factory=Spectrum)
    ghost: Gaussian | None = None  # pinned, to compare with
    view: View = field(default_factory=View)  # makes no undo step
    lesson: Lesson | None = None
    place: Place = Place()  # in the lesson

    @property
    def scene(self) -> Document:
        return replace(self, lesson=None, place=Place())

    @property
    def scenes(self) -> list[Document]:
        """Its own, and then its lesson's."""
        return [self, *(step.scene for step in (self.lesson.steps if self.lesson else ()))]

    @property
    def tables(self) -> list[Table]:
        return list(dict.fromkeys(each.data.table for each in self.scenes if each.data.table))

    def with_scenes(self, scenes: list[Document]) -> Document:
        """In the order of `scenes`."""
        own, *others = scenes
        if self.lesson is None:
            return own
        steps = (replace(step, scene=scene) for step, scene in zip(self.lesson.steps, others, strict=True))
        return replace(own, lesson=replace(self.lesson, steps=tuple(steps)))

    @property
    def component(self) -> Component:
        return self.components[self.selected]

    @property
    def dim(self) -> int:
        return len(self.names)

    def with_component(self, component: Component) -> Document:
        before, after = self.components[: self.selected], self.components[self.selected + 1 :]
        return replace(self, components=(*before, component, *after))

    def amended(self, record: Record, **changes: Any) -> Document:
        return replace(self, **{record: replace(getattr(self, record), **changes)})

    def same_work(self, other: Document) -> bool:
        return replace(self, view=other.view, selected=other.selected) == other


Edit = Callable[[Document], Document]


def cells_of(matrix: Array) -> tuple[float, ...]:
    return tuple((matrix + 0.0).ravel().tolist())
