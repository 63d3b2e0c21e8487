"""A topic's small plot, drawn from a function of the document."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from gaussviz.maths.arrays import Array
from gaussviz.maths.geometry import Box, Pair
from gaussviz.maths.rounding import round_step
from gaussviz.model.document import Document
from gaussviz.model.marks import Curve, Ink, Mark, Note
from gaussviz.text.i18n import _
from gaussviz.topics.common.controls import Obstacle
from gaussviz.views.plot import Plot, Ticks
from gaussviz.widgets.session import Session

RIGHT, LEFT, UP = np.array([1.0, 0.5]), np.array([-1.0, 0.5]), np.array([0.0, 1.0])


class Picture(NamedTuple):
    region: Box
    marks: list[Mark]
    titles: tuple[str, str]
    x_ticks: Ticks = ()


class TopicPlot(Plot):
    def __init__(
        self,
        session: Session,
        picture: Callable[[Document], Picture],
        obstacle: Obstacle,
        depends: Callable[[Document], object],
        name: str = "topic-plot",
    ) -> None:
        self._picture, self._obstacle, self._depends = picture, obstacle, depends
        super().__init__(session, name, _("The topic's plot"))

    def depends(self, document: Document) -> object:
        return (
            None
            if self._obstacle(document)
            else (self._depends(document), document.component.colour, document.view.hidden)
        )

    def refresh(self, document: Document) -> None:
        if not self._obstacle(document):
            self.gaussian_colour = document.component.colour
            self.set_picture(*self._picture(document))


def between(x: Pair, y: Pair) -> Box:
    return Box(((x[0] + x[1]) / 2, (y[0] + y[1]) / 2), ((x[1] - x[0]) / 2, (y[1] - y[0]) / 2))


def roomy(low: float, high: float) -> Pair:
    """A range around these values and 0, in coarse steps so that it seldom moves."""
    low, high = 1.1 * min(low, 0.0), 1.1 * max(high, 0.0)
    step = round_step((high - low) / 4 or 1.0)
    return math.floor(low / step) * step, max(math.ceil(high / step), not low) * step


def graph(x: Array, y: Array) -> Array:
    return np.array([x, y]).T


def area_under(x: Array, y: Array, ink: Ink, opacity: float = 0.2) -> Curve:
    return Curve(graph(np.pad(x, 1, "edge"), np.pad(y, 1)), ink, "none", fill=opacity)


def bar(place: float, height: float, ink: Ink) -> Curve:
    return Curve(
        graph(place + np.array([-0.3, -0.3, 0.3, 0.3]), height * np.array([0, 1, 1, 0])), ink, fill=0.25
    )


def upright(x: float, span: Pair) -> Array:
    return np.array([[x, span[0]], [x, span[1]]])


def waiting(text: str = "") -> Picture:
    return Picture(between((0, 1), (0, 1)), [Note(text or _("Working…"))], ("", ""))
