"""The tabs at the bottom. A topic is its record, its controller, its panel, and one line in this list."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtWidgets import QWidget

from gaussviz.controllers import slicing
from gaussviz.model.animation import Animation
from gaussviz.model.document import Document
from gaussviz.model.marks import Mark, Overlay
from gaussviz.model.view import TopicId
from gaussviz.text.i18n import N_
from gaussviz.topics.slice.overlay import slice_overlay
from gaussviz.topics.slice.panel import SlicePanel
from gaussviz.topics.slice.plots import SlicePlot
from gaussviz.views.canvas import Canvas
from gaussviz.widgets.session import Session


@dataclass(frozen=True)
class Topic:
    title: str
    panel: Callable[[Session], QWidget]
    overlay: Overlay
    plot: Callable[[Session], Canvas]
    animation: Callable[[Document], Animation]
    obstacle: Callable[[Document], str]  # why it has no plot and no animation just now; empty if it has


TOPICS: dict[TopicId, Topic] = {
    "slice": Topic(N_("Slice"), SlicePanel, slice_overlay, SlicePlot, slicing.sweep, slicing.obstacle),
}


@lru_cache(maxsize=1)  # each view asks for it
def active_overlay(document: Document) -> list[Mark]:
    return TOPICS[document.view.topic].overlay(document)
