"""Holds the current document and its history, and tells listeners when it changes."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace

from gaussviz.model.document import Document
from gaussviz.model.view import View

_UNDO_STEPS = 1000


class Store:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.listeners: list[Callable[[], None]] = []
        self._committed = document
        self._past: deque[Document] = deque(maxlen=_UNDO_STEPS)
        self._future: deque[Document] = deque()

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

    def commit(self, document: Document) -> None:
        if not document.same_work(self._committed):
            self._past.append(self._committed)
            self._future.clear()
        self._committed = document
        self.preview(document)

    def look(self, view: View) -> None:
        if view != self.document.view:
            self.preview(replace(self.document, view=view))

    def undo(self) -> None:
        self._travel(self._past, self._future)

    def redo(self) -> None:
        self._travel(self._future, self._past)

    def _travel(self, source: deque[Document], destination: deque[Document]) -> None:
        if source:
            destination.append(self._committed)
            self._committed = source.pop()
            self.preview(self.committed)
