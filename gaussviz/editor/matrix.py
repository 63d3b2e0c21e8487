"""A matrix of number fields between brackets."""

import math
from functools import partial

import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QGridLayout

from gaussviz.controllers import covariance
from gaussviz.controllers.drafts import suspect_cells
from gaussviz.editor.steps import digits_for, step_for
from gaussviz.model.document import Document, MatrixKind
from gaussviz.text.formatting import indexed
from gaussviz.widgets.controls import label
from gaussviz.widgets.following import Panel
from gaussviz.widgets.message import MessageBar
from gaussviz.widgets.number_field import NumberField
from gaussviz.widgets.quantity import Quantity
from gaussviz.widgets.session import Session
from gaussviz.widgets.theme import BODY

_SYMBOLS: dict[MatrixKind, str] = {"covariance": "Σ", "precision": "(Σ⁻¹)", "cholesky": "L"}


class MatrixGrid(Panel):
    def __init__(self, session: Session, kind: MatrixKind, bar: MessageBar, size: int = BODY) -> None:
        super().__init__(session)
        self._kind = kind
        self._fields: dict[tuple[int, int], NumberField] = {}
        dim, px = session.document.dim, self.theme.px
        grid = QGridLayout(self)
        grid.setContentsMargins(px(12), px(4), px(12), px(4))
        grid.setSpacing(px(5))
        for row, column in np.ndindex(dim, dim):
            grid.setColumnStretch(column, 1)
            if kind == "cholesky" and column > row:
                grid.addWidget(label("0", "caption"), row, column, Qt.AlignmentFlag.AlignCenter)
                continue
            quantity = Quantity(
                f"{kind}-{row + 1}-{column + 1}",
                indexed(_SYMBOLS[kind], row, column),
                partial(covariance.set_cell, kind=kind, row=row, column=column),
                partial(self._step, row, column),
                limits=(0.0 if row == column else -math.inf, math.inf),
                snaps_to_zero=row != column,
            )
            self._fields[row, column] = NumberField(session, quantity, bar, size)
            grid.addWidget(self._fields[row, column], row, column)

    def refresh(self, document: Document) -> None:
        component, cells = document.component, covariance.numbers_of(document, self._kind)
        suspects = suspect_cells(cells) if component.draft and self._kind != "cholesky" else None
        digits = 4 if self._kind == "cholesky" else digits_for(cells)
        for (row, column), field in self._fields.items():
            field.show_value(float(cells[row, column]), digits)
            field.setEnabled(row == column or component.structure == "full")
            edited = self._kind in ("covariance", component.form.kind)
            field.flag(edited and suspects is not None and bool(suspects[row, column]))

    def paintEvent(self, event: QPaintEvent) -> None:
        inset, arm, bottom = self.theme.px(2), self.theme.px(7), self.height() - self.theme.px(1) - 1
        with QPainter(self) as painter:
            painter.setPen(QPen(QColor(self.theme.text), self.theme.px(1.6), j=Qt.PenJoinStyle.MiterJoin))
            for x, reach in ((inset, arm), (self.width() - inset, -arm)):
                top = self.theme.px(1)
                painter.drawPolyline(
                    [QPoint(x + reach, top), QPoint(x, top), QPoint(x, bottom), QPoint(x + reach, bottom)]
                )

    def _step(self, row: int, column: int, document: Document) -> float:
        diagonal = np.abs(covariance.numbers_of(document, self._kind).diagonal())
        size = diagonal[row] if self._kind == "cholesky" else math.sqrt(diagonal[row] * diagonal[column])
        return step_for(size, diagonal.max())
