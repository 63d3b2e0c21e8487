"""The tabs at the bottom. A topic is its record, its controller, its panel, and one line in this list."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtWidgets import QWidget

from gaussviz.model.document import Document
from gaussviz.model.marks import Mark, Overlay
from gaussviz.text.i18n import N_
from gaussviz.topics.slice.overlay import slice_overlay
from gaussviz.topics.slice.panel import SlicePanel
from gaussviz.widgets.session import Session


@dataclass(frozen=True)
class Topic:
    title: str
    panel: Callable[[Session], QWidget]
    overlay: Overlay


TOPICS = {
    "slice": Topic(N_("Slice"), SlicePanel, slice_overlay),
}


@lru_cache(maxsize=1)  # each view asks for it
def active_overlay(document: Document) -> list[Mark]:
    return TOPICS[document.view.topic].overlay(document)
