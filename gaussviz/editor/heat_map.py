"""Σ as a heat map, in which an entry is chosen by the mouse or the arrow keys, and dragged."""

import math
from contextlib import suppress
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFontMetricsF,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
)

from gaussviz.controllers import entries
from gaussviz.controllers.drafts import suspect_cells
from gaussviz.controllers.problems import InvalidEdit
from gaussviz.maths.rounding import round_step, to_multiple
from gaussviz.model.document import Document
from gaussviz.model.lens import short_name
from gaussviz.text.formatting import number
from gaussviz.text.i18n import _
from gaussviz.widgets.following import Panel
from gaussviz.widgets.matrices import cell_box, draw_cells, draw_names
from gaussviz.widgets.quantity import Quantity
from gaussviz.widgets.rich_text import plain_tip
from gaussviz.widgets.session import Session
from gaussviz.widgets.stepping import ARROWS
from gaussviz.widgets.theme import SMALL

_HEADER, _TALLEST_ROW = 15, 28
_PIXELS_PER_SIZE = 120  # a drag of this length changes a correlation by 1


class HeatMap(Panel):
    typed = Signal(QKeyEvent)  # the start of a number, which belongs in the entry's field

    def __init__(self, session: Session, quantity: Quantity) -> None:
        super().__init__(session)
        self.setObjectName("heat-map")
        self.setAccessibleName(_("The matrix. The arrow keys choose an entry, and typing changes it."))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.matrix = entries.matrix_as(session.document, session.document.view.reading)
        self._quantity = quantity
        self._press: tuple[QPointF, float, float] | None = None
        self._suspects = list[list[int]]()

    def depends(self, document: Document) -> object:
        return document.component, document.names, document.view.reading, document.view.cell

    def refresh(self, document: Document) -> None:
        self.matrix, component = entries.matrix_as(document, document.view.reading), document.component
        in_view = component.draft and document.view.reading in ("covariance", "correlation")
        self._suspects = np.argwhere(suspect_cells(component.matrix)).tolist() if in_view else []
        self._fit_height()
        self.update()

    def cell_box(self, row: int, column: int) -> QRectF:
        return cell_box(self._box, self.matrix.cells.shape, row, column)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_height()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, box, names = self.theme, self._box, list(self.matrix.names)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            draw_cells(painter, theme, self.matrix, box, 0)
            width = box.width() / len(names)
            numbered, numbers = self._widest_name > width, [str(index + 1) for index in range(len(names))]
            if numbered and self._widest_name > theme.px(24):
                names = [f"{place} {name}" for place, name in zip(numbers, names, strict=True)]
            draw_names(painter, theme, numbers if self._is_nameless else names, box, box.left())
            painter.setFont(theme.font(SMALL if width >= theme.px(18) else theme.smallest))
            painter.setPen(QColor(theme.muted))
            stride = 1 if width >= theme.px(theme.smallest * 1.2) else int(round_step(theme.px(24) / width))
            for index in range(stride - 1, len(names), stride):
                place = QRectF(
                    self.cell_box(0, index).center().x() - 50 * theme.scale, 0, 100 * theme.scale, box.top()
                )
                painter.drawText(place, Qt.AlignmentFlag.AlignCenter, (numbers if numbered else names)[index])
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.setPen(QPen(QColor(theme.error), theme.px(1)))
            for cell in self._suspects if len(names) <= 20 else ():
                painter.drawRect(self.cell_box(*cell).adjusted(0.5, 0.5, -1.5, -1.5))
            row, column = entries.chosen_cell(self.session.document)
            for chosen, weight in (((column, row), 1.0), ((row, column), 2.0)):
                painter.setPen(
                    QPen(QColor(theme.accent if self.hasFocus() else theme.text), weight * theme.scale)
                )
                painter.drawRect(self.cell_box(*chosen).adjusted(0, 0, -1, -1))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (cell := self._cell_at(event.position())):
            self.session.finish()
            self._choose(*cell)
            document = self.session.document
            self._press = event.position(), entries.chosen_value(document), entries.natural_size(document)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._press is None:
            cell = self._cell_at(event.position())
            self.setToolTip(plain_tip(self._described(*cell)) if cell else "")
            return
        origin, start, size = self._press
        moved = event.position() - origin
        if math.isfinite(start) and (self.session.dragging or moved.manhattanLength() > 4):
            value = start + size * (moved.x() - moved.y()) / self.theme.px(_PIXELS_PER_SIZE)
            value = to_multiple(value, round_step(size / 100)) * (abs(value) > 0.025 * size)
            with suppress(InvalidEdit):  # a drag just stops at the edge of what is allowed
                self.session.drag(self._quantity.edit(value))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._press = None
        self.session.finish()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := ARROWS.get(event.key()):
            cell = np.add(entries.chosen_cell(self.session.document), step[::-1]).clip(
                0, len(self.matrix.cells) - 1
            )
            self._choose(*cell.tolist())
        elif (
            event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
            or event.text().isdigit()
            or event.text() in tuple("+-−.,")
        ):
            self.typed.emit(event)
        else:
            event.ignore()

    @property
    def _widest_name(self) -> float:
        return QFontMetricsF(self.theme.font(SMALL)).horizontalAdvance(max(self.matrix.names, key=len))

    @property
    def _is_nameless(self) -> bool:
        """The room is better spent on the cells, and the chosen entry's names stand below."""
        return len(self.matrix.names) > 20 or (
            self.theme.presenting and self._widest_name > self.theme.px(24)
        )

    @property
    def _box(self) -> QRectF:
        px, count = self.theme.px, len(self.matrix.names)
        left = min(self._widest_name + px(6), 0.3 * self.width()) if not self._is_nameless else px(18)
        width = max(self.width() - left - px(2), 1)
        return QRectF(round(left), px(_HEADER), round(width), round(min(width, count * px(_TALLEST_ROW))))

    def _fit_height(self) -> None:
        self.setFixedHeight(round(self._box.bottom()) + self.theme.px(2))

    def _cell_at(self, position: QPointF) -> tuple[int, int] | None:
        box, count = self._box, len(self.matrix.names)
        row = math.floor((position.y() - box.top()) / box.height() * count)
        column = math.floor((position.x() - box.left()) / box.width() * count)
        return (row, column) if 0 <= row < count and 0 <= column < count else None

    def _described(self, row: int, column: int) -> str:
        names = (short_name(self.matrix.names[index]) for index in (row, column))
        return f"{' × '.join(names)}: {number(float(self.matrix.cells[row, column]))}"

    def _choose(self, row: int, column: int) -> None:
        self.session.look(lambda view: replace(view, cell=(row, column)))
