"""Typeset formulas whose shape is set once, and whose numbers are drawn into slots."""

import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache, partial
from typing import cast
from xml.etree import ElementTree

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap, QResizeEvent
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QSizePolicy, QWidget

from gaussviz.model.marks import Ink
from gaussviz.widgets.jobs import Jobs
from gaussviz.widgets.theme import Theme, faded, text_width

_SIZE = 17
_NUMBER_SIZE = 15
_SLOT = re.compile(r"<(\w+)>")
_COLOURED = re.compile(r"@(\w+)\{((?:[^{}]|\{[^{}]*\})*)\}")
_GAP = 24
_TYPESETTER = ThreadPoolExecutor(max_workers=1)


@dataclass(frozen=True)
class Typeset:
    svg: bytes
    bounds: QRectF  # with the baseline at y = 0
    slots: tuple[QRectF, ...]


@cache
def typeset(latex: str, size: int, colour: str, digits: int) -> Typeset:
    import ziamath

    ziamath.config.svg2 = False  # Qt draws no glyphs otherwise
    marker = "#000001"
    filled = _SLOT.sub(lambda _: rf"\colorbox{{{marker}}}{{{'0' * digits}}}", latex)
    svg = ziamath.Latex(filled, size=size, color=colour).svgxml()
    svg.set("stroke-width", "0")  # or a vector file gets outlines around the glyphs
    slots: list[QRectF] = []
    digits_left = 0
    for element in list(svg):
        if element.get("fill") == marker:
            slot = QRectF(*(float(element.attrib[name]) for name in ("x", "y", "width", "height")))
            slots += [] if slot in slots else [slot]
            digits_left = digits
            svg.remove(element)
        elif digits_left:
            digits_left -= 1
            svg.remove(element)
    bounds = QRectF(*map(float, svg.attrib["viewBox"].split())).adjusted(
        0, -size / 8, 0, size / 8
    )  # for the slots' tint
    svg.set("viewBox", f"{bounds.x()} {bounds.y()} {bounds.width()} {bounds.height()}")
    return Typeset(ElementTree.tostring(svg), bounds, tuple(slots))


class Formula(QWidget):
    """Equations side by side, or stacked where the room is narrow.

    In the LaTeX, `<first>` is a slot for a number in that ink, and `@first{…}` colours symbols.
    """

    def __init__(self, theme: Theme, name: str, *equations: str, digits: int = 6) -> None:
        super().__init__()
        self.setObjectName(name)
        self._theme = theme
        self._digits = digits
        self._equations: tuple[str, ...] = ()
        self._inks: list[Ink] = []
        self._parts: list[Typeset] = []
        self._pictures: dict[tuple[int, float], QPixmap] = {}
        self.numbers: list[str] = []
        self._jobs = Jobs(self, _TYPESETTER)
        self._started = False
        self.as_vectors = False  # for a vector file; on screen a stored bitmap is faster
        policy = QSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Minimum)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.set_equations(*equations)

    @property
    def ready(self) -> bool:
        return bool(self._parts)

    def set_equations(self, *equations: str) -> None:
        """The old shape stays until the new one is typeset, so both must have the same slots."""
        if equations != self._equations:
            self._equations, self._inks = (
                equations,
                [int(ink) if ink.isdigit() else ink for ink in _SLOT.findall(" ".join(equations))],
            )
            self._started = False
            self.update()

    def set_numbers(self, *numbers: str) -> None:
        if list(numbers) != self.numbers:
            self.numbers = list(numbers)
            self.update()

    def complete(self) -> None:
        self._start()
        self._jobs.wait()

    def minimumSizeHint(self) -> QSize:
        return QSize(round(max((part.bounds.width() for part in self._parts), default=0)), self._theme.px(24))

    def heightForWidth(self, width: int) -> int:
        ends = [
            origin.y() + part.bounds.bottom()
            for part, origin in zip(self._parts, self._origins(width), strict=True)
        ]
        return round(max(ends, default=self._theme.px(40))) + 1

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.setMinimumHeight(self.heightForWidth(self.width()))  # a splitter knows no height for width

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._started:  # the typesetter is slow to load, so the first frame goes without it
            QTimer.singleShot(0, self, self._start)
        numbers = zip(self.numbers, self._inks, strict=True)
        with QPainter(self) as painter:
            for index, origin in enumerate(self._origins(self.width())):
                place = self._parts[index].bounds.translated(origin)
                left = round(place.left() - self._theme.px(_GAP) / 2)
                if left > 0 and not self._continues(index):
                    painter.fillRect(
                        left, int(place.top()), self._theme.px(1), int(place.height()), self._theme.border
                    )
                if self.as_vectors:
                    QSvgRenderer(self._parts[index].svg).render(painter, place)
                else:
                    painter.drawPixmap(place.topLeft(), self._picture(index))
                for slot, (text, ink) in zip(self._parts[index].slots, numbers, strict=False):
                    self._draw_number(painter, slot.translated(origin), text, ink)

    def _coloured(self, found: re.Match[str]) -> str:
        return rf"{{\color{{{self._theme.ink(cast(Ink, found[1])).name()}}}{{{found[2]}}}}}"

    def _start(self) -> None:
        if not self._started:
            self._started = True
            work = partial(typeset, size=self._theme.px(_SIZE), colour=self._theme.text, digits=self._digits)
            equations = [_COLOURED.sub(self._coloured, equation) for equation in self._equations]
            self._jobs.start(lambda: list(map(work, equations)), self._receive)

    def _receive(self, parts: list[Typeset]) -> None:
        self._parts, self._pictures = parts, {}
        self.setMinimumHeight(self.heightForWidth(self.width()))
        self.updateGeometry()
        self.update()

    def _origins(self, width: int) -> list[QPointF]:
        """An equation starts a new row unless all of it fits; one that is too long breaks before a sign."""
        widths = [part.bounds.width() + self._gap(index) for index, part in enumerate(self._parts)]
        rows: list[list[int]] = []
        for index in range(len(widths)):
            end = next((at for at in range(index + 1, len(widths)) if not self._is_term(at)), len(widths))
            needed = widths[index] if self._is_term(index) else sum(widths[index:end])
            if rows and sum(widths[at] for at in rows[-1]) - self._gap(rows[-1][0]) + needed <= width:
                rows[-1].append(index)
            else:
                rows.append([index])
        origins, y = [], 0.0
        for row in rows:
            x, y = 0.0, y + max(-self._parts[index].bounds.top() for index in row)
            for index in row:
                x += self._gap(index) * (index != row[0])
                origins.append(QPointF(round(x) - self._parts[index].bounds.left(), round(y)))
                x += self._parts[index].bounds.width()
            y += max(self._parts[index].bounds.bottom() for index in row) + self._theme.px(5)
        return origins

    def _is_term(self, index: int) -> bool:
        return self._equations[index].startswith(("<", "+", "-", r"\times"))

    def _continues(self, index: int) -> bool:
        return self._is_term(index) or self._equations[index].startswith("=")

    def _gap(self, index: int) -> int:
        return self._theme.px(5 if self._continues(index) else _GAP)

    def _picture(self, index: int) -> QPixmap:
        ratio, part = self.devicePixelRatioF(), self._parts[index]
        if (index, ratio) not in self._pictures:
            picture = QPixmap((part.bounds.size() * ratio).toSize() + QSize(1, 1))
            picture.setDevicePixelRatio(ratio)
            picture.fill(Qt.GlobalColor.transparent)
            with QPainter(picture) as painter:
                QSvgRenderer(part.svg).render(painter, QRectF(QPointF(), part.bounds.size()))
            self._pictures[index, ratio] = picture
        return self._pictures[index, ratio]

    def _draw_number(self, painter: QPainter, slot: QRectF, text: str, ink: Ink) -> None:
        font, pad = self._theme.fitting_font(text, slot.width(), _NUMBER_SIZE), self._theme.px(2)
        width = text_width(text, font.pixelSize())
        painter.fillRect(slot.adjusted(0, -pad, 0, pad).toRect(), faded(self._theme.ink(ink), 0.07))
        painter.setFont(font)
        painter.setPen(self._theme.ink(ink))
        painter.drawText(QPointF(slot.center().x() - width / 2, slot.bottom() - self._theme.scale / 2), text)
