"""Places text on a picture so that nothing collides: each label takes its first free place."""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import product
from typing import Literal

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QStaticText

from gaussviz.maths.arrays import Array
from gaussviz.model.marks import Note
from gaussviz.text.formatting import masked
from gaussviz.text.i18n import holding_text
from gaussviz.views.pencil import Pencil
from gaussviz.widgets.theme import BODY, SMALL, Theme, faded

# A tick has one place, and a title is pushed into view there. The others move, and have a backing.
Kind = Literal["tick", "title", "plain", "strong"]

_TURNS = (0, 40, -40, 80, -80, 125, -125, 180)
_GAP, _TICK_GAP, _LEADERS = 12, 2, (28, 48)
_MOST_LEGEND = 0.4  # of the picture's width


class Labels:
    def __init__(self, pencil: Pencil, bounds: QRectF) -> None:
        self._pencil, self._painter, self._theme, self._bounds = pencil, pencil.painter, pencil.theme, bounds
        self._taken: list[QRectF] = []
        self.placed: list[tuple[str, QRectF]] = []
        self.said: list[str] = []  # all but the ticks and the axes' titles

    def avoid(self, position: Iterable[float], radius: float) -> None:
        x, y = position
        radius *= self._theme.scale
        self._taken.append(QRectF(x - radius, y - radius, 2 * radius, 2 * radius))

    def notes(self, notes: list[Note], room_above: float = 0.0) -> None:
        """Sentences, stacked at the top; above the bounds as far as there is room."""
        pad, font = self._theme.px(4), self._theme.font(BODY)
        flags = Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextWordWrap
        room = self._bounds.adjusted(pad, 0, -pad, 0)
        boxes = [QFontMetricsF(font).boundingRect(room, flags, note.text) for note in notes]
        top = room.top() - min(room_above, sum(box.height() + pad for box in boxes))
        self._painter.setFont(font)
        for note, box in zip(notes, boxes, strict=True):
            box.moveTop(top + pad / 2)
            self._back(note.text, box.adjusted(-pad, -pad / 2, pad, pad / 2))
            self._painter.setPen(self._theme.ink(note.ink))
            self._painter.drawText(box.adjusted(-1, 0, 1, 0), flags, note.text)
            top += box.height() + pad

    def legend(self, lines: list[str], colour: QColor, on_right: bool) -> None:
        """In a bottom corner or else the opposite one, unless it would bury the picture."""
        lines = list(map(masked, lines)) if self._pencil.masks else lines
        sizes = [_shaped(line, self._theme, False)[1:] for line in lines]
        width = max(width for width, _ in sizes) + self._theme.px(6)
        if width > _MOST_LEGEND * self._bounds.width():
            return
        room = self._bounds.adjusted(pad := self._theme.px(2), pad, 0, -pad)
        tall, lefts = sum(height for _, height in sizes), (room.left(), room.right() - width)
        corners = (lefts[on_right], room.bottom() - tall), (lefts[not on_right], room.top())
        free = (each for each in corners if not any(map(QRectF(*each, width, tall).intersects, self._taken)))
        left, top = next(free, corners[0])
        for line, (_width, height) in zip(lines, sizes, strict=True):
            self._write(line, QRectF(left, top, width, height), colour, "plain")
            top += height

    def put(
        self, text: str, places: Array, colour: QColor, beside: Array | None = None, kind: Kind = "plain"
    ) -> bool:
        """On one of the places, or `beside` one in about that direction. Says whether there was room."""
        text = masked(text) if self._pencil.masks and kind in ("plain", "strong") else text
        _text, width, height = _shaped(text, self._theme, kind == "strong")
        for place, gap, angle in self._candidates(places, beside, kind):
            box = _box_at(place, gap * self._theme.scale, angle, width + 2 * self._theme.px(3), height)
            if kind == "title":
                box.moveLeft(
                    min(max(box.left(), self._bounds.left()), self._bounds.right() - box.width() - 1e-6)
                )
                box.moveTop(
                    min(max(box.top(), self._bounds.top()), self._bounds.bottom() - box.height() - 1e-6)
                )
            if self._bounds.contains(box) and not any(map(box.intersects, self._taken)):
                if gap > _GAP:
                    nearest = np.array(place).clip((box.left(), box.top()), (box.right(), box.bottom()))
                    self._pencil.line(np.array([place, nearest]), colour, "thin")
                self._write(text, box, colour, kind)
                return True
        return False

    def _write(self, text: str, box: QRectF, colour: QColor, kind: Kind) -> None:
        strong = kind == "strong"
        self._back(text, box, visibly=strong or kind == "plain")
        self._painter.setFont(self._theme.font(BODY if strong else SMALL, strong))
        self._painter.setPen(colour)
        left = round(box.left() + self._theme.px(3))
        self._painter.drawStaticText(left, round(box.top()), _shaped(text, self._theme, strong)[0])

    def _back(self, text: str, box: QRectF, visibly: bool = True) -> None:
        self._taken.append(box)
        self.placed.append((text, box))
        self.said += [text] * visibly
        if visibly:
            self._painter.setPen(Qt.PenStyle.NoPen)
            self._painter.setBrush(faded(self._theme.card, 0.88))
            self._painter.drawRoundedRect(box, self._theme.px(3), self._theme.px(3))

    def _candidates(
        self, places: Array, beside: Array | None, kind: Kind
    ) -> Iterator[tuple[list[float], int, float]]:
        """A place, the gap to it, and the direction from it."""
        if beside is None:
            yield from ((place, 0, 0.0) for place in places.tolist())
            return
        angle = math.atan2(beside[1], beside[0])
        if kind in ("tick", "title"):
            yield places[0].tolist(), _TICK_GAP, angle
            return
        visible = [place for place in places.tolist() if self._bounds.contains(*place)]
        for gap, place, turn in product((_GAP, *_LEADERS), visible, _TURNS):
            yield place, gap, angle + math.radians(turn)


def _box_at(place: list[float], gap: float, angle: float, width: float, height: float) -> QRectF:
    """With a gap, the box's side or corner points at the place."""
    x, y = place
    if gap:
        cos, sin = math.cos(angle), math.sin(angle)
        x += min(max(2.5 * cos, -1), 1) * width / 2 + gap * cos
        y += min(max(2.5 * sin, -1), 1) * height / 2 + gap * sin
    return QRectF(x - width / 2, y - height / 2, width, height)


@holding_text
@lru_cache(maxsize=512)
def _shaped(text: str, theme: Theme, strong: bool) -> tuple[QStaticText, float, float]:
    """With its width and height. Most labels are the same from frame to frame."""
    shaped = QStaticText(text)
    shaped.setTextFormat(Qt.TextFormat.PlainText)
    shaped.prepare(font=theme.font(BODY if strong else SMALL, strong))
    return shaped, shaped.size().width(), shaped.size().height()
