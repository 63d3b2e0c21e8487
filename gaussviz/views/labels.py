"""Places text on a picture so that nothing collides: each label takes its first free place."""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Literal

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QStaticText

from gaussviz.maths.arrays import Array
from gaussviz.model.marks import Note
from gaussviz.views.pencil import Pencil
from gaussviz.widgets.theme import BODY, SMALL, Theme, faded

# A tick's text has one place and no backing; the others move, with a leader line if need be.
Kind = Literal["tick", "plain", "strong"]

_TURNS = (0, 40, -40, 80, -80, 125, -125, 180)
_GAP, _TICK_GAP, _LEADERS = 12, 2, (28, 48, 72)
_DOWN = np.array([0.0, 1.0])


class Labels:
    def __init__(self, pencil: Pencil, bounds: QRectF) -> None:
        self._pencil, self._painter, self._theme, self._bounds = pencil, pencil.painter, pencil.theme, bounds
        self._taken: list[QRectF] = []
        self.placed: list[tuple[str, QRectF]] = []

    def avoid(self, position: Iterable[float], radius: float) -> None:
        x, y = position
        radius *= self._theme.scale
        self._taken.append(QRectF(x - radius, y - radius, 2 * radius, 2 * radius))

    def notes(self, notes: list[Note]) -> None:
        """Sentences, stacked at the top."""
        pad = self._theme.px(5)
        room = self._bounds.adjusted(2 * pad, pad, -2 * pad, 0)
        flags = Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextWordWrap
        font = self._theme.font(BODY)
        self._painter.setFont(font)
        for note in notes:
            backing = (
                QFontMetricsF(font)
                .boundingRect(room, flags, note.text)
                .adjusted(-pad, -pad / 2, pad, pad / 2)
            )
            self._back(note.text, backing)
            self._painter.setPen(self._theme.ink(note.ink))
            self._painter.drawText(room, flags, note.text)
            room.setTop(backing.bottom() + pad)

    def put(
        self, text: str, places: Array, colour: QColor, beside: Array | None = None, kind: Kind = "plain"
    ) -> None:
        """On one of the places, or `beside` one in about that direction. Without room, not at all."""
        shaped, width, height = _shaped(text, self._theme, kind == "strong")
        pad = self._theme.px(3)
        width += 2 * pad
        for place, gap, angle in self._candidates(places, beside, kind):
            box = _box_at(place, gap * self._theme.scale, angle, width, height)
            if self._bounds.contains(box) and not any(map(box.intersects, self._taken)):
                break
        else:
            return
        if gap > _GAP:
            nearest = np.array(place).clip((box.left(), box.top()), (box.right(), box.bottom()))
            self._pencil.line(np.array([place, nearest]), colour, "thin")
            self._pencil.dot(np.array(place), colour, 2)
        self._back(text, box, visibly=kind != "tick")
        self._painter.setFont(self._theme.font(BODY if kind == "strong" else SMALL, kind == "strong"))
        self._painter.setPen(colour)
        self._painter.drawStaticText(round(box.left() + pad), round(box.top()), shaped)

    def _back(self, text: str, box: QRectF, visibly: bool = True) -> None:
        self._taken.append(box)
        self.placed.append((text, box))
        if visibly:
            self._painter.setPen(Qt.PenStyle.NoPen)
            self._painter.setBrush(faded(self._theme.card, 0.88))
            self._painter.drawRoundedRect(box, self._theme.px(3), self._theme.px(3))

    def _candidates(
        self, places: Array, beside: Array | None, kind: Kind
    ) -> Iterator[tuple[list[float], int, float]]:
        """A place, the gap to it, and the direction from it."""
        x, y = _DOWN if beside is None else beside
        angle = math.atan2(y, x)
        if kind == "tick":
            yield places[0].tolist(), _TICK_GAP, angle
            return
        visible = [place for place in places.tolist() if self._bounds.contains(*place)]
        if beside is None:
            yield from ((place, 0, 0.0) for place in visible)
        for gap in (_GAP, *_LEADERS) if beside is not None else _LEADERS:
            for place in visible[:4]:
                yield from ((place, gap, angle + math.radians(turn)) for turn in _TURNS)


def _box_at(place: list[float], gap: float, angle: float, width: float, height: float) -> QRectF:
    """With a gap, the box's side or corner points at the place."""
    x, y = place
    if gap:
        cos, sin = math.cos(angle), math.sin(angle)
        x += min(max(2.5 * cos, -1), 1) * width / 2 + gap * cos
        y += min(max(2.5 * sin, -1), 1) * height / 2 + gap * sin
    return QRectF(x - width / 2, y - height / 2, width, height)


@lru_cache(maxsize=512)
def _shaped(text: str, theme: Theme, strong: bool) -> tuple[QStaticText, float, float]:
    """With its width and height. Most labels are the same from frame to frame."""
    shaped = QStaticText(text)
    shaped.setTextFormat(Qt.TextFormat.PlainText)
    shaped.prepare(font=theme.font(BODY if strong else SMALL, strong))
    return shaped, shaped.size().width(), shaped.size().height()
