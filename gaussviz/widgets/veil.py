"""Covers a widget while the class guesses what is behind it."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from gaussviz.controllers.projecting import toggle_hidden
from gaussviz.model.document import Document
from gaussviz.model.view import Secret
from gaussviz.text.i18n import _
from gaussviz.widgets.controls import hide_quietly
from gaussviz.widgets.session import Session


class Veil(QAbstractButton):
    def __init__(
        self,
        session: Session,
        covered: QWidget,
        secret: Secret,
        applies: Callable[[Document], bool] = lambda _: True,
    ) -> None:
        super().__init__(covered)
        self.setObjectName(f"{secret}-veil")
        self.setAccessibleName(_("Hidden for guessing. Click to reveal."))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._session, self._secret, self._theme = session, secret, session.theme
        self._applies = applies
        self.clicked.connect(lambda: session.look(lambda view: toggle_hidden(view, secret)))
        covered.installEventFilter(self)
        session.changed.connect(self._follow)
        self._follow()

    def eventFilter(self, _covered: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.Show):
            self._follow()
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(self._theme.card))
            painter.setFont(self._theme.font(72, strong=True))
            painter.setPen(QColor(self._theme.accent if self.hasFocus() else self._theme.disabled))
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, "?")

    def _follow(self) -> None:
        if self._secret in self._session.document.view.hidden and self._applies(self._session.document):
            self.setGeometry(self.parentWidget().rect())  # type: ignore[union-attr]
            self.show()
            self.raise_()
        else:
            hide_quietly(self)
