"""Holds the current document and its history, and tells listeners when it changes."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from gaussviz.model.document import Document
from gaussviz.model.view import View

_UNDO_STEPS = 1000


class Lineage:
    """Documents that were edited from each other share one. An example or a table starts another."""


class Entry(NamedTuple):
    document: Document
    lineage: Lineage
    reframes: bool  # the views were fitted anew when this step was taken


class Store:
    def __init__(self, document: Document) -> None:
        self.document, self.lineage = document, Lineage()
        self.listeners: list[Callable[[], None]] = []
        self._committed = document
        self._past: deque[Entry] = deque(maxlen=_UNDO_STEPS)
        self._future: deque[Entry] = deque()

    @property
    def committed(self) -> Document:
        """The document as it was before the gesture under way, seen as it is now."""
        return replace(self._committed, view=self.document.view)

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def preview(self, document: Document) -> None:
        """Shows a document without making an undo step."""
        self.document = document
        for listener in self.listeners:
            listener()

    def commit(self, document: Document, reframes: bool = False, lineage: Lineage | None = None) -> None:
        if not document.same_work(self._committed):
            self._past.append(Entry(self.committed, self.lineage, reframes))
            self._future.clear()
            if lineage and not document.lesson:  # whatever a lesson's author loads is for its steps
                self.lineage = lineage
        self._committed = document
        self.preview(document)

    def amend(self, document: Document) -> None:
        """Goes into the last undo step."""
        self._committed = document
        self.preview(document)

    def start_over(self, document: Document) -> None:
        self._past.clear()
        self._future.clear()
        self._committed, self.lineage = document, Lineage()
        self.preview(document)

    def look(self, view: View) -> None:
        if view != self.document.view:
            self.preview(replace(self.document, view=view))

    def undo(self) -> Entry | None:
        return self._travel(self._past, self._future)

    def redo(self) -> Entry | None:
        return self._travel(self._future, self._past)

    def _travel(self, source: deque[Entry], destination: deque[Entry]) -> Entry | None:
        """The view stays as it is; the step tells how its document was seen."""
        if not source:
            return None
        step = source.pop()
        destination.append(Entry(self.committed, self.lineage, step.reframes))
        self._committed, self.lineage = step.document, step.lineage
        self.preview(self.committed)
        return step
