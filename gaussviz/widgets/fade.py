"""Fades from the last picture of a widget to whatever it shows next."""

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from gaussviz.widgets.session import Session

_SECONDS = 0.45


class Fade(QWidget):
    def __init__(self, session: Session, covered: QWidget) -> None:
        super().__init__(covered.window())
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._picture, self._opacity = covered.grab(), 1.0
        self.setGeometry(QRect(covered.mapTo(covered.window(), QPoint()), covered.size()))
        self.show()
        session.clock.start(f"fade-{id(self)}", self._track)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setOpacity(self._opacity)
            painter.drawPixmap(0, 0, self._picture)

    def _track(self, seconds: float) -> bool:
        if not isValid(self):
            return False
        self._opacity = max(1 - seconds / _SECONDS, 0.0)
        self.update()
        if not self._opacity:
            self.hide()
            self.deleteLater()
        return self._opacity > 0
