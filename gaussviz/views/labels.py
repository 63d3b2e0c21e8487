"""Places text on a picture so that nothing collides: each label takes its first free place."""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QStaticText

from gaussviz.maths.arrays import Array
from gaussviz.model.marks import Note
from gaussviz.views.pencil import Pencil
from gaussviz.widgets.theme import BODY, SMALL, Theme, faded

_TURNS = (0, 40, -40, 80, -80, 125, -125, 180)


class Labels:
    def __init__(self, pencil: Pencil, bounds: QRectF) -> None:
        self._painter, self._theme, self._bounds = pencil.painter, pencil.theme, bounds
        self._taken: list[QRectF] = []
        self.placed: dict[str, QRectF] = {}

    def avoid(self, position: Iterable[float], radius: float) -> None:
        x, y = position
        radius *= self._theme.scale
        self._taken.append(QRectF(x - radius, y - radius, 2 * radius, 2 * radius))

    def notes(self, notes: list[Note]) -> None:
        """Sentences, stacked at the top."""
        pad = self._theme.px(5)
        room = self._bounds.adjusted(2 * pad, pad, -2 * pad, 0)
        flags = Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextWordWrap
        self._painter.setFont(self._theme.font(BODY))
        for note in notes:
            text = QFontMetricsF(self._painter.font()).boundingRect(room, flags, note.text)
            backing = text.adjusted(-pad, -pad / 2, pad, pad / 2)
            self._painter.fillRect(backing, faded(self._theme.card, 0.9))
            self._painter.setPen(self._theme.ink(note.ink))
            self._painter.drawText(room, flags, note.text)
            self._taken.append(backing)
            self.placed[note.text] = backing
            room.setTop(backing.bottom() + pad / 2)

    def put(
        self,
        text: str,
        places: Array,
        colour: QColor,
        beside: Array | None = None,
        strong: bool = False,
        backed: bool = True,
        fixed: bool = False,
    ) -> None:
        """On a place, or `beside` it in about that direction (exactly that, if `fixed`). With no room, not at all."""
        font = self._theme.font(BODY if strong else SMALL, strong)
        shaped, width, height = _shaped(text, self._theme, strong)
        pad = self._theme.px(3)
        width += 2 * pad
        for x, y in self._centres(places, beside, width, height, fixed):
            box = QRectF(x - width / 2, y - height / 2, width, height)
            if self._bounds.contains(box) and not any(map(box.intersects, self._taken)):
                break
        else:
            return
        self._taken.append(box)
        self.placed[text] = box
        if backed:
            self._painter.setPen(Qt.PenStyle.NoPen)
            self._painter.setBrush(faded(self._theme.card, 0.86))
            self._painter.drawRoundedRect(box, pad, pad)
        self._painter.setFont(font)
        self._painter.setPen(colour)
        self._painter.drawStaticText(round(box.left() + pad), round(box.top()), shaped)

    def _centres(
        self, places: Array, beside: Array | None, width: float, height: float, fixed: bool
    ) -> Iterator[tuple[float, float]]:
        gap = (2 if fixed else 12) * self._theme.scale
        for x, y in places.tolist():
            if beside is None:
                yield x, y
                continue
            for turn in _TURNS[: 1 if fixed else None]:
                angle = math.atan2(beside[1], beside[0]) + math.radians(turn)
                cos, sin = math.cos(angle), math.sin(angle)
                # The label's side or corner points at the place.
                across, down = (min(max(2.5 * part, -1), 1) for part in (cos, sin))
                yield x + across * width / 2 + gap * cos, y + down * height / 2 + gap * sin


@lru_cache(maxsize=512)
def _shaped(text: str, theme: Theme, strong: bool) -> tuple[QStaticText, float, float]:
    """With its width and height. Most labels are the same from frame to frame."""
    shaped = QStaticText(text)
    shaped.setTextFormat(Qt.TextFormat.PlainText)
    shaped.prepare(font=theme.font(BODY if strong else SMALL, strong))
    return shaped, *shaped.size().toTuple()
