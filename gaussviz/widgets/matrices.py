"""Draws matrices of any size: their numbers where they fit, as heat maps, or in coloured blocks."""

from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
    QStaticText,
)
from PySide6.QtWidgets import QSizePolicy, QWidget

from gaussviz.maths.arrays import Array
from gaussviz.maths.rounding import to_digits
from gaussviz.model.marks import Ink, Matrix, Terms
from gaussviz.text.formatting import UNDEFINED, number, two_decimals
from gaussviz.text.i18n import holding_text
from gaussviz.widgets.images import as_image
from gaussviz.widgets.rich_text import with_scripts
from gaussviz.widgets.theme import BODY, HUGE, LARGE, SMALL, Theme, faded

Arrangement = list[tuple[Matrix | str, QRectF]]
MOST_NUMBERED = 13  # rows or columns
_CELL_WIDTH, _CELL_HEIGHT, _TITLE_HEIGHT, _GAP = 56, 17, 19, 7
_CENTRE = Qt.AlignmentFlag.AlignCenter


def as_heat(term: Matrix | str) -> Matrix | str:
    """For one whose numbers would not fit."""
    if isinstance(term, str) or term.heat is not None:
        return term
    return replace(term, heat=term.cells / (np.abs(np.nan_to_num(term.cells)).max() or 1.0))


def arranged(terms: Terms, theme: Theme, width: float, side: float) -> tuple[Arrangement, float]:
    """In rows, each centred, and their height. A heat map is `side` pixels along its longer edge."""
    gap, title = theme.px(_GAP), _title_height(theme)
    rows: list[list[tuple[Matrix | str, QSizeF, float]]] = [[]]
    for term in terms:
        term = as_heat(term) if isinstance(term, Matrix) and max(term.cells.shape) > MOST_NUMBERED else term
        size = _size_of(term, theme, side)
        room = (
            size.width()
            if isinstance(term, str)
            else max(size.width(), _title(term.title, theme).size().width())
        )
        if rows[-1] and sum(each + gap for _term, _size, each in rows[-1]) + room > width:
            at = _break_in([each for each, _size, _room in rows[-1]], term)
            rows[-1:] = rows[-1][:at], rows[-1][at:]
        rows[-1].append((term, size, room))
    placed, top = Arrangement(), 0.0
    for line in filter(None, rows):
        height = max(size.height() for _term, size, _room in line)
        left = max((width + gap - sum(room + gap for _term, _size, room in line)) / 2, 0)
        for term, size, room in line:
            corner = left + (room - size.width()) / 2, top + title + (height - size.height()) / 2
            placed.append((term, QRectF(QPointF(*map(round, corner)), size)))
            left += room + gap
        top += title + height + gap
    return placed, top - gap + theme.px(2)


def draw_terms(painter: QPainter, theme: Theme, placed: Arrangement, colour: int) -> None:
    for term, box in placed:
        painter.setPen(QColor(theme.text))
        painter.setFont(theme.font(LARGE if isinstance(term, str) else BODY))
        if isinstance(term, str):
            painter.drawText(box, _CENTRE, term)
            continue
        title = _title(term.title, theme)
        left, top = box.center().x() - title.size().width() / 2, box.top() - _title_height(theme)
        painter.setPen(theme.ink("text" if term.ink == "muted" else term.ink, colour))
        painter.drawStaticText(QPointF(round(left), top), title)
        draw_cells(painter, theme, term, box, colour)


def draw_cells(painter: QPainter, theme: Theme, matrix: Matrix, box: QRectF, colour: int) -> None:
    (rows, columns), split = matrix.cells.shape, matrix.split
    width, height = box.width() / columns, box.height() / rows
    if matrix.heat is not None:
        _draw_heat(painter, theme, matrix.heat, box)
    blocks: list[tuple[Ink, QRectF]] = [(matrix.ink, box)] if matrix.heat is None else []
    if split:
        middle = box.topLeft() + QPointF(split * width, split * height)
        corners = box.topLeft(), box.topRight(), box.bottomLeft(), box.bottomRight()
        inks: tuple[Ink, ...] = ("gaussian", "third", "third", "cut")
        blocks = [
            (ink, QRectF(corner, middle).normalized()) for ink, corner in zip(inks, corners, strict=True)
        ]
    for ink, part in blocks:
        painter.setPen(QPen(faded(theme.ink(ink, colour), 0.7), theme.px(1)))
        painter.setBrush(faded(theme.ink(ink, colour), 0.11 * (matrix.heat is None)))
        painter.drawRect(part.adjusted(0.5, 0.5, -1.5, -1.5))
    texts, font = _texts(matrix.cells, theme, width, height)
    painter.setFont(font)
    painter.setPen(QColor(theme.text))
    for index, text in enumerate(texts):
        painter.drawText(cell_box(box, matrix.cells.shape, *divmod(index, columns)), _CENTRE, text)
    if matrix.rings_zeros and height >= theme.px(6):
        painter.setPen(QPen(QColor(theme.good), 1.4 * theme.scale))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        radius = min(0.44 * min(width, height), font.pixelSize() * 0.85)
        for row, column in np.argwhere(matrix.cells == 0).tolist():
            painter.drawEllipse(cell_box(box, matrix.cells.shape, row, column).center(), radius, radius)


def cell_box(box: QRectF, shape: tuple[int, ...], row: int, column: int) -> QRectF:
    width, height = box.width() / shape[1], box.height() / shape[0]
    return QRectF(box.left() + column * width, box.top() + row * height, width, height)


def draw_names(painter: QPainter, theme: Theme, names: list[str], box: QRectF, room: float) -> None:
    """Left of the rows of the matrix in `box`."""
    height = box.height() / len(names)
    if int(height / theme.scale) - 1 >= theme.smallest:
        painter.setFont(theme.font(min(SMALL, int(height / theme.scale) - 1)))
        painter.setPen(QColor(theme.muted))
        flags = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        for row, name in enumerate(names):
            text = painter.fontMetrics().elidedText(
                name, Qt.TextElideMode.ElideRight, int(room) - theme.px(3)
            )
            place = QRectF(box.left() - room, box.top() + row * height, room - theme.px(3), height)
            painter.drawText(place, flags, text)


def heat_colours(theme: Theme, heat: Array) -> np.ndarray:
    """As 0xAARRGGBB."""
    stops = np.array([QColor(each).getRgb()[:3] for each in (theme.negative, theme.window, theme.positive)])  # type: ignore[index]
    red, green, blue = (
        np.interp(np.nan_to_num(heat), (-1, 0, 1), each).astype(np.uint32) for each in stops.T
    )
    return np.ascontiguousarray(0xFF000000 | red << 16 | green << 8 | blue, np.uint32)


def _break_in(line: list[Matrix | str], following: Matrix | str) -> int:
    """How many terms stay on a full line. One that ended within the right side would be a false equation."""
    signs = [at for at, term in enumerate(line) if at and isinstance(term, str)]
    equals = [at for at in signs if line[at] == "=" != following]
    return equals[-1] if equals else len(line) - (len(line) - 1 in signs)


def _keeps_sides_whole(placed: Arrangement) -> bool:
    starts = [term for (_last, before), (term, box) in pairwise(placed) if box.top() > before.bottom()]
    return all(term == "=" for term in starts) or all(term != "=" for term, _box in placed)


def _title_height(theme: Theme) -> int:
    return theme.px(_TITLE_HEIGHT + 5 * theme.presenting)  # its subscripts are larger there


def _size_of(term: Matrix | str, theme: Theme, side: float) -> QSizeF:
    if isinstance(term, str):
        return QSizeF(QFontMetricsF(theme.font(LARGE)).horizontalAdvance(term) + 1, theme.px(_TITLE_HEIGHT))
    rows, columns = term.cells.shape
    if term.heat is None:
        short = np.abs(term.cells - term.cells.round()).max() < 1e-12 < 99 - np.abs(term.cells).max()
        return QSizeF(
            columns * theme.px(_CELL_WIDTH * (0.64 if short and term.cells.any() else 1)),
            rows * theme.px(_CELL_HEIGHT),
        )
    return QSizeF(*(max(round(side * count / max(rows, columns)), theme.px(8)) for count in (columns, rows)))


def _draw_heat(painter: QPainter, theme: Theme, heat: Array, box: QRectF) -> None:
    colours = heat_colours(theme, heat)
    if heat.size > 400:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
        painter.drawImage(box, as_image(colours).copy())
        return
    across = np.linspace(box.left(), box.right(), heat.shape[1] + 1).round().astype(int).tolist()
    down = np.linspace(box.top(), box.bottom(), heat.shape[0] + 1).round().astype(int).tolist()
    gap = theme.px(1) * (box.height() / len(heat) >= theme.px(8))
    for (top, bottom), line in zip(pairwise(down), colours.tolist(), strict=True):
        for (left, right), rgb in zip(pairwise(across), line, strict=True):
            painter.fillRect(left, top, right - left - gap, bottom - top - gap, QColor.fromRgb(rgb))


def _texts(cells: Array, theme: Theme, width: float, height: float) -> tuple[list[str], QFont]:
    """With four digits, or three or two, or not at all."""
    largest = min(HUGE if theme.presenting else LARGE, int(0.78 * height / theme.scale))
    if width >= 2.9 * theme.px(theme.smallest) and largest >= theme.smallest:
        values = [to_digits(value, 12) for value in cells.ravel().tolist()]
        for digits in (4, 3, 2):
            texts = [number(value, digits, edges=(-1, 1)).replace(UNDEFINED, "?") for value in values]
            widest = QFontMetricsF(theme.font(largest)).horizontalAdvance(max(texts, key=len))
            size = min(largest, int(largest * (width - theme.px(7)) / widest))
            if size >= max(theme.smallest, 10 + (digits > 2)):
                return texts, theme.font(size)
        return [*map(two_decimals, values)] * bool(np.all(np.abs(cells) <= 1)), theme.font(
            max(theme.smallest, 10)
        )
    return [], theme.font(SMALL)


@holding_text
@lru_cache(maxsize=64)
def _title(text: str, theme: Theme) -> QStaticText:
    shaped = QStaticText(f"<nobr>{with_scripts(text, theme, BODY)}</nobr>")
    shaped.setTextFormat(Qt.TextFormat.RichText)
    shaped.prepare(font=theme.font(BODY))
    return shaped


def fitted_terms(
    terms: Terms, theme: Theme, room: QSizeF, largest: float
) -> tuple[Theme, Arrangement, float]:
    """With numbers if they can be read, and otherwise as heat maps. It shrinks sooner than break a side."""
    for each, breaks_anywhere in ((terms, False), (terms, True), (tuple(map(as_heat, terms)), True)):
        numbered = any(isinstance(term, Matrix) and term.heat is None for term in each)
        for share in np.linspace(1, 0.1, 28).tolist():
            scale = max(
                round(largest * (share + 1) / 2, 1) if numbered else 1.0, 1.0 if theme.presenting else 0.9
            )
            scaled = replace(theme, scale=scale * theme.scale)
            placed, height = arranged(each, scaled, room.width(), share * min(room.width(), room.height()))
            fits = height <= room.height() and all(box.right() <= room.width() for _term, box in placed)
            if fits and (breaks_anywhere or not numbered or _keeps_sides_whole(placed)):
                return scaled, placed, height
    return scaled, placed, height


def without_numbers(terms: Terms) -> Terms:
    """For the class to guess."""
    return tuple(
        each
        if isinstance(each, str)
        else replace(each, cells=np.nan * each.cells, heat=None if each.heat is None else 0 * each.heat)
        for each in terms
    )


class TermsRow(QWidget):
    """It is as tall as its terms need, and never shrinks them. If `narrow`, one too wide is a heat map."""

    def __init__(self, theme: Theme, name: str, side: int, narrow: bool = False) -> None:
        super().__init__()
        self.setObjectName(name)
        self.terms: Terms = ()
        self._theme, self._side, self._colour = theme, theme.px(side), 0
        self._placed, self._narrow = Arrangement(), narrow
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_terms(self, terms: Terms, colour: int) -> None:
        self.terms, self._colour = terms, colour
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            draw_terms(painter, self._theme, self._placed, self._colour)

    def _arrange(self) -> None:
        theme, width = self._theme, self.width()
        if theme.presenting:  # nothing scrolls there
            self._placed, height = fitted_terms(self.terms, theme, QSizeF(width, self._side), 1.0)[1:]
        else:
            too_wide = [
                self._narrow and _size_of(each, theme, self._side).width() > width for each in self.terms
            ]
            terms = tuple(
                as_heat(each) if wide else each for each, wide in zip(self.terms, too_wide, strict=True)
            )
            self._placed, height = arranged(terms, theme, width, self._side)
        if not self._narrow:
            self.setMinimumWidth(round(max((box.width() for _term, box in self._placed), default=0)))
        self.setFixedHeight(max(round(height), 0))
        self.update()
