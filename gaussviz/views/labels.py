"""Places text on a picture so that nothing collides: each label takes its first free place."""

import math
from collections.abc import Iterable, Iterator

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF

from gaussviz.maths.arrays import Array
from gaussviz.model.marks import Note
from gaussviz.views.pencil import Pencil
from gaussviz.widgets.theme import BODY, SMALL, faded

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
            text = self._painter.boundingRect(room, flags, note.text)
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
        metrics = QFontMetricsF(font)
        pad = self._theme.px(3)
        width, height = metrics.horizontalAdvance(text) + 2 * pad, metrics.height()
        for x, y in self._centres(places, beside, width, height, fixed):
            box = QRectF(x - width / 2, y - height / 2, width, height)
            if self._bounds.contains(box) and not any(box.intersects(other) for other in self._taken):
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
        self._painter.drawText(QPointF(box.left() + pad, round(box.top() + metrics.ascent())), text)

    def _centres(
        self, places: Array, beside: Array | None, width: float, height: float, fixed: bool
    ) -> Iterator[tuple[float, float]]:
        gap = (3 if fixed else 10) * self._theme.scale
        for x, y in places.tolist():
            if beside is None:
                yield x, y
                continue
            for turn in _TURNS[: 1 if fixed else None]:
                angle = math.atan2(beside[1], beside[0]) + math.radians(turn)
                cos, sin = math.cos(angle), math.sin(angle)
                reach = min((width / 2 + gap) / max(abs(cos), 1e-9), (height / 2 + gap) / max(abs(sin), 1e-9))
                yield x + reach * cos, y + reach * sin
