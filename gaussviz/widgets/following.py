"""Keeps a widget in step with the document while it is visible."""

import sys
from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtWidgets import QVBoxLayout, QWidget

from gaussviz.model.derived import derived
from gaussviz.model.document import Document
from gaussviz.model.lens import lens_of
from gaussviz.widgets.controls import hide_quietly
from gaussviz.widgets.session import Session


class Follower(QObject):
    """Calls `refresh` when what `depends` returns has changed. A hidden widget catches up when shown."""

    def __init__(
        self,
        widget: QWidget,
        session: Session,
        refresh: Callable[[Document], None],
        depends: Callable[[Document], object],
    ) -> None:
        super().__init__(widget)
        self._widget, self._session, self._refresh, self._depends = widget, session, refresh, depends
        self._seen: object = self
        session.changed.connect(self.catch_up)

    def forget(self) -> None:
        self._seen = self

    def catch_up(self) -> None:
        document = self._session.document
        if self._widget.isVisible() and (state := (self._depends(document), derived.revision)) != self._seen:
            self._seen = state
            try:
                self._refresh(document)
            except Exception:  # passing through nested show events, it would crash the bindings
                sys.excepthook(*sys.exc_info())


class Panel(QWidget):
    """A widget that shows part of the document."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.theme = session, session.theme
        self._follower = Follower(self, session, self.refresh, self.depends)

    def depends(self, document: Document) -> object:
        return document.component, lens_of(document), self.session.dragging

    def refresh(self, document: Document) -> None:
        raise NotImplementedError

    def showEvent(self, event: QEvent) -> None:
        self._follower.catch_up()


class Pages[Key](Panel):
    """Shows the page that the document calls for. Each is made when it is first needed."""

    turned = Signal(QWidget)

    def __init__(
        self, session: Session, key_of: Callable[[Document], Key], make: Callable[[Key], QWidget]
    ) -> None:
        self._key_of, self._make = key_of, make
        super().__init__(session)
        self._pages: dict[Key, QWidget] = {}
        self._layout = QVBoxLayout(self)
        self._layout.setContentsMargins(0, 0, 0, 0)

    def depends(self, document: Document) -> object:
        return self._key_of(document)

    def prepare(self, key: Key) -> None:
        if key not in self._pages:
            self._pages[key] = self._make(key)
            self._layout.addWidget(self._pages[key])
            self._pages[key].hide()
            self._pages[key].ensurePolished()

    def refresh(self, document: Document) -> None:
        key = self._key_of(document)
        self.prepare(key)
        for other, page in self._pages.items():
            if other != key:
                hide_quietly(page)
        self._pages[key].show()
        self.turned.emit(self._pages[key])

    def hideEvent(self, event: QEvent) -> None:
        """Qt shows children first, so a page that no longer suits the document would catch up with it."""
        if not event.spontaneous():
            for page in self._pages.values():
                page.hide()
            self._follower.forget()
