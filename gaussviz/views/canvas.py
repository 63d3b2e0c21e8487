"""A picture with grips: things that the mouse and the keyboard can move."""

import math
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPen, QWheelEvent

from gaussviz.controllers.problems import InvalidEdit
from gaussviz.maths.arrays import Array
from gaussviz.model.document import Document, Edit
from gaussviz.text.formatting import masked
from gaussviz.text.i18n import _
from gaussviz.views.labels import Labels
from gaussviz.views.pencil import Pencil
from gaussviz.widgets.following import Follower
from gaussviz.widgets.rich_text import plain_tip
from gaussviz.widgets.session import Session
from gaussviz.widgets.stepping import ARROWS
from gaussviz.widgets.theme import faded

SNAP_PIXELS = 4
_KNOB, _REACH = 6.0, 13.0
_KEY_PIXELS = 3
_DESCRIBE_MS = 300
_CLICK_PIXELS = 2
_KEY_PAUSE_MS = 600  # arrow keys closer together than this are one gesture


@dataclass(frozen=True)
class Grip:
    """All positions are pixels."""

    id: str
    title: str
    position: Array
    colour: QColor
    move: Callable[[Array, Array, float], Edit]  # from, to, and the reach of snapping
    covers: Callable[[Array], bool] | None = None  # where else it can be grabbed
    tip: bool = False  # rings an arrow's point, which stays visible
    brush: bool = False  # it has no knob, and acts from the press on


class Canvas(pg.GraphicsView):
    """Subclasses give `draw`, which also sets the grips, and say what the background does."""

    def __init__(self, session: Session, name: str, title: str) -> None:
        self.session, self.theme = session, session.theme
        self.grips: list[Grip] = []
        self.labels: list[tuple[str, QRectF]] = []
        self.pointer: Array | None = None
        self.export_density: float | None = None  # device pixels per pixel, while drawing to a file
        self.shows_handles = True
        self._hovered: str | None = None
        self._has_tab_focus = False
        self._said: list[str] = []
        self._focused: str | None = None
        self._gesture: tuple[Grip, Array, Array] | None = (
            None  # the grip, its start, and the press or the end
        )
        self._last: Array | None = None  # of a drag on the background
        self._click: Array | None = None  # a press on the background that has not moved yet
        super().__init__(useOpenGL=False, background=self.theme.card)
        self.setObjectName(name)
        self.setAccessibleName(title)
        self.setAcceptDrops(False)  # a dropped file is for the window
        self.setCacheMode(self.CacheModeFlag.CacheNone)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self._pause = QTimer(self, singleShot=True, interval=_KEY_PAUSE_MS)
        self._pause.timeout.connect(self._end_gesture)
        self._rested = QTimer(self, singleShot=True, interval=_DESCRIBE_MS)
        self._rested.timeout.connect(lambda: self.setAccessibleDescription(self.description()))
        for each in (self, self.viewport()):  # or an input method would swallow the keys
            each.setAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled, False)
        self._follower = Follower(self, session, self.refresh, self.depends)

    def depends(self, document: Document) -> object:
        return document

    def refresh(self, document: Document) -> None:
        self.viewport().update()

    def draw(self, pencil: Pencil) -> Labels:
        raise NotImplementedError

    def summary(self, document: Document) -> str:
        """What the picture shows, in words."""
        return ""

    def description(self) -> str:
        document = self.session.document
        summary = self.summary(document) if self.isVisible() else ""
        summary = masked(summary) if document.view.hidden else summary
        return f"{summary} {_labelled(self._said)}".strip()

    def drag_background(self, pixels: Array) -> None:
        """The default is a picture that stays put."""

    def zoom(self, factor: float, about: Array | None) -> None:
        """The default is a picture that stays put."""

    def pick(self, pixel: Array) -> None:
        """A click on the background."""

    def grip(self, name: str) -> Grip:
        return next(grip for grip in self.grips if grip.id == name)

    def prepare_for_export(self, density: float, handles: bool = False) -> None:
        self.export_density, self.shows_handles = density, handles
        if not handles:
            self.setBackground(None)

    def drawForeground(self, painter: QPainter, _rect: QRectF) -> None:
        painter.save()
        try:
            masks = "results" in self.session.document.view.hidden
            pencil = Pencil(painter, self.theme, (self.export_density or 1) != 1, masks)
            labels = self.draw(pencil)
            self.labels, self._said = labels.placed, labels.said
            self._rested.start()
            if self._has_tab_focus and self._focused is None:
                painter.setPen(QPen(QColor(self.theme.accent), self.theme.px(2)))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRect(QRectF(self.rect()).adjusted(1, 1, -1, -1))
            for grip in self._knobs:
                self._draw_grip(pencil, grip)
        except Exception:  # passing through nested paint events, it would crash the bindings
            sys.excepthook(*sys.exc_info())
        finally:
            painter.restore()

    def showEvent(self, event: QEvent) -> None:
        super().showEvent(event)
        self._follower.catch_up()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._end_gesture()
        self._focused = None
        point = _pixel(event)
        found = self._grip_at(point) if event.button() == Qt.MouseButton.LeftButton else None
        if found:
            grip, on_knob = found
            self._gesture = grip, grip.position if on_knob else point, point
            if grip.brush:
                self._move(grip, point, point, 0)
        else:
            self._last = self._click = point
        self.viewport().update()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = self.pointer = _pixel(event)
        if self._gesture and event.buttons():
            grip, start, press = self._gesture
            self._move(grip, start, start + point - press, self.theme.px(SNAP_PIXELS))
        elif self._last is not None and event.buttons():
            if self._click is None or math.dist(point, self._click) > _CLICK_PIXELS:
                self.drag_background(point - self._last)
                self._last, self._click = point, None
        else:
            found = self._grip_at(point)
            self._hover(found[0] if found else None)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._click is not None and event.button() == Qt.MouseButton.LeftButton:
            self.pick(self._click)
        self._last = self._click = None
        self._end_gesture()
        self._hover(None)  # the grips may just have changed their names

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(1.0015 ** event.angleDelta().y(), _pixel(event))

    def leaveEvent(self, event: QEvent) -> None:
        self.pointer = None
        self._hover(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        factor = 5 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1
        step = self.theme.px(_KEY_PIXELS) * factor * np.array(ARROWS.get(event.key(), (0, 0)))
        grip = next((grip for grip in self.grips if grip.id == self._focused), None)
        if event.text() in ("+", "=", "-"):
            self.zoom(1 / 1.2 if event.text() == "-" else 1.2, None)
        elif not step.any():
            event.ignore()
        elif grip is None:
            self.drag_background(4 * step)
        else:
            grip, start, end = self._gesture or (grip, grip.position, grip.position)
            self._gesture = grip, start, end + step
            self._move(grip, start, end + step, 0)
            self._pause.start()

    def focusNextPrevChild(self, forwards: bool) -> bool:
        """Tab visits the picture itself and then each grip."""
        stops = [None, *(grip.id for grip in self._knobs)]
        index = (stops.index(self._focused) if self._focused in stops else 0) + (1 if forwards else -1)
        if not 0 <= index < len(stops):
            return self.parentWidget().focusNextPrevChild(forwards)
        self._end_gesture()
        self._focused = stops[index]
        self.viewport().update()
        return True

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._has_tab_focus = event.reason() in (
            Qt.FocusReason.TabFocusReason,
            Qt.FocusReason.BacktabFocusReason,
        )
        if event.reason() == Qt.FocusReason.BacktabFocusReason and self._knobs:
            self._focused = self._knobs[-1].id
        self.viewport().update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._end_gesture()
        self._focused, self._has_tab_focus = None, False
        self.viewport().update()

    @property
    def _knobs(self) -> list[Grip]:
        return [grip for grip in self.grips if not grip.brush]

    def _move(self, grip: Grip, start: Array, end: Array, reach: float) -> None:
        with suppress(InvalidEdit):  # a drag just stops at the edge of what is allowed
            self.session.drag(grip.move(start, end, reach))

    def _end_gesture(self) -> None:
        self._pause.stop()
        if self._gesture:
            self._gesture = None
            self.session.finish()

    def _grip_at(self, point: Array) -> tuple[Grip, bool] | None:
        def distance(grip: Grip) -> float:
            # Where a tip lies on the mean, the middle belongs to the mean and the rim to the tip.
            away = math.dist(grip.position, point) / self.theme.scale
            return away if grip.tip else away - 0.5 if away < _KNOB else away + 0.5

        nearest = min(self._knobs, key=distance, default=None)
        if nearest and distance(nearest) <= _REACH:
            return nearest, True
        return next(((grip, False) for grip in self.grips if grip.covers and grip.covers(point)), None)

    def _hover(self, grip: Grip | None) -> None:
        if (name := grip.id if grip else None) != self._hovered:
            self._hovered = name
            shapes = Qt.CursorShape.SizeAllCursor, Qt.CursorShape.CrossCursor
            self.viewport().setCursor(shapes[grip.brush] if grip else Qt.CursorShape.ArrowCursor)
            self.setToolTip(plain_tip(grip.title) if grip else "")
            self.viewport().update()

    def _draw_grip(self, pencil: Pencil, grip: Grip) -> None:
        painter, scale = pencil.painter, self.theme.scale
        centre = QPointF(*grip.position)
        if grip.id in (self._hovered, self._focused):
            pencil.dot(grip.position, faded(grip.colour, 0.22), _REACH)
        if grip.id == self._focused:
            painter.setPen(QPen(QColor(self.theme.text), scale))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawEllipse(centre, _REACH * scale, _REACH * scale)
        painter.setPen(QPen(grip.colour, (1.5 if grip.tip else 2) * scale))
        painter.setBrush(Qt.BrushStyle.NoBrush if grip.tip else QColor(self.theme.card))
        radius = scale * (_KNOB + 1.5 if grip.tip else _KNOB - 0.5)
        painter.drawEllipse(centre, radius, radius)


def _labelled(texts: list[str]) -> str:
    return _("Labels: {texts}").format(texts="; ".join(texts)) if texts else ""


def _pixel(event: QMouseEvent | QWheelEvent) -> Array:
    return np.array([event.position().x(), event.position().y()])
