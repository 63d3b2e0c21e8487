"""Σ in three or more dimensions: the heat map, its chosen entry, and that entry's variable."""

import math
from dataclasses import replace
from functools import partial

from PySide6.QtGui import QFontMetrics, QKeyEvent
from PySide6.QtWidgets import QWidget

from gaussviz.controllers import covariance, entries, variables
from gaussviz.editor.heat_map import HeatMap
from gaussviz.editor.sections import Section, Status, mean_step, show_mean
from gaussviz.files.matrix_refusals import MAX_DIM
from gaussviz.maths.geometry import Pair
from gaussviz.maths.rounding import round_step, rounded_inwards
from gaussviz.model.document import Document
from gaussviz.model.lens import short_name
from gaussviz.text.formatting import number
from gaussviz.text.i18n import _
from gaussviz.widgets.controls import STRETCH, Choices, Readout, button, column, label, row
from gaussviz.widgets.following import Panel
from gaussviz.widgets.message import MessageBar
from gaussviz.widgets.number_field import NumberField
from gaussviz.widgets.quantity import Quantity
from gaussviz.widgets.session import Session
from gaussviz.widgets.slider import Slider
from gaussviz.widgets.text_field import TextField, submit_typing
from gaussviz.widgets.theme import BODY, SMALL


class MatrixSection(Section):
    forms = ("covariance", "precision", "cholesky")

    def __init__(self, session: Session, tools: list[QWidget]) -> None:
        super().__init__(session, "covariance")
        self._reading = Choices("reading", _("How Σ is shown"), self._choose)
        self._reading.setProperty("role", "heading")
        self._status = Status(self.theme)
        header = row(0, self._reading, STRETCH, *tools)
        header.setStretch(0, 100)
        self.setLayout(
            column(self.theme.px(3), header, ChosenEntry(session, self.bar), self._status, self.bar)
        )

    def depends(self, document: Document) -> object:
        return super().depends(document), document.view.reading

    def refresh(self, document: Document) -> None:
        super().refresh(document)
        readings = entries.READINGS
        self._reading.show_choice(
            list(map(_, readings.values())), list(readings).index(document.view.reading)
        )
        self._status.show_for(document)

    def _choose(self, index: int) -> None:
        submit_typing()
        self.session.look(lambda view: replace(view, reading=list(entries.READINGS)[index]))


class ChosenEntry(Panel):
    """The heat map, and under it the chosen entry with its slider and its valid range."""

    def __init__(self, session: Session, bar: MessageBar, size: int = BODY) -> None:
        super().__init__(session)
        theme, px = self.theme, self.theme.px
        entry = Quantity(
            "entry",
            _("The chosen entry"),
            entries.set_chosen,
            lambda document: round_step(entries.natural_size(document) / 20),
            snaps_to_zero=True,
        )
        self._map = HeatMap(session, entry)
        self._symbol = Readout(theme, "entry-symbol", "text")
        self._slider, self._field = Slider(session, entry, "gaussian"), NumberField(session, entry, bar, size)
        self._field.setFixedWidth(px(68 if size == BODY else 94))
        self._map.typed.connect(self._start_typing)
        self._field.ended.connect(self._end_typing)
        self._typing = False
        self._names = Readout(theme, "entry-names", size=SMALL)
        self._range = Readout(theme, "entry-range", "good", SMALL)
        self._range.setToolTip(_("While all the other entries stay as they are"))
        chosen = column(0, row(px(4), self._symbol, self._slider, self._field), self._names, self._range)
        self.setLayout(column(px(3), self._map, chosen))

    def depends(self, document: Document) -> object:
        return super().depends(document), document.names, document.view.reading, document.view.cell

    def refresh(self, document: Document) -> None:
        reading, (row, column) = document.view.reading, entries.chosen_cell(document)
        value, fixed = entries.chosen_value(document), entries.why_fixed(document)
        allowed = None if fixed else entries.valid_range(document)
        self._symbol.set_text(symbol := entries.symbol_of(document))
        self._symbol.setFixedWidth(QFontMetrics(self.theme.font()).horizontalAdvance(symbol) + 2)
        if not self.session.dragging:
            size = entries.natural_size(document)
            self._slider.low, self._slider.high = (
                (0.0, round_step(1.5 * size)) if row == column else (-size, size)
            )
        self._slider.allowed = allowed
        self._slider.show_value(value)
        self._field.show_value(value)
        self._field.flag(document.component.draft is not None)
        for each in (self._slider, self._field):
            each.setEnabled(not fixed)
        names = [short_name(document.names[index], 18) for index in dict.fromkeys((row, column))]
        if (
            value == 0
            and row != column
            and reading in ("precision", "partial")
            and not document.component.draft
        ):
            self._names.set_text(_("0: independent, given the rest"), "good")
        else:
            self._names.set_text(" × ".join(names), "muted")
        self._range.set_text(
            fixed or _range_text(allowed), "muted" if fixed else "good" if allowed else "error"
        )

    def _start_typing(self, event: QKeyEvent) -> None:
        if self._field.isEnabled():
            self._field.setFocus()
            self._field.selectAll()
            if event.text().isprintable():
                self._field.keyPressEvent(event)
            self._typing = True

    def _end_typing(self) -> None:
        """Back to the matrix, so that one entry can be typed after another."""
        if self._typing and self._field.hasFocus():
            self._map.setFocus()
        self._typing = False


def _range_text(allowed: Pair | None) -> str:
    if allowed is None:
        return _("No value here alone makes it valid.")
    if allowed[0] == -math.inf:
        return _("Any value is valid.")
    ends = rounded_inwards(allowed[0], 1), rounded_inwards(allowed[1], -1)
    low, high = map(number, ends if ends[0] <= ends[1] else allowed)  # those of a narrow range would cross
    return _("Valid from {low} to {high}").format(low=low, high=high)


class VariableSection(Section):
    """Of the chosen entry's row."""

    def __init__(self, session: Session) -> None:
        super().__init__(session, "variable")
        px, attempt = self.theme.px, self.bar.attempt
        self._name = TextField("variable-name", _("Name of the variable"), _rename, self.bar)
        self._name.setFixedHeight(px(26))
        mean = Quantity(
            "variable-mean",
            _("Mean of the variable"),
            _set_mean,
            lambda document: mean_step(_chosen(document), document),
        )
        self._mean = NumberField(session, mean, self.bar)
        self._mean.setFixedWidth(px(68))
        self._heading = Readout(self.theme, "variable-heading", "text", strong=True)
        remove = partial(attempt, lambda document: variables.remove_variable(document, _chosen(document)))
        self._add = button(
            _("Add"), "add-variable", partial(attempt, variables.add_variable), _("Add a variable")
        )
        header = row(
            0,
            self._heading,
            self._add,
            button(_("Remove"), "remove-variable", remove, _("Remove this variable")),
        )
        self._mean.setParent(self)
        self._mean.setVisible(wide := session.document.dim > MAX_DIM)  # or else all the means are listed
        fields = row(px(5), self._name, *([label("μ", "symbol"), self._mean] if wide else []))
        self.setLayout(column(px(3), header, fields, self.bar))

    def depends(self, document: Document) -> object:
        return document.component.gaussian, document.names, _chosen(document), document.data.table

    def refresh(self, document: Document) -> None:
        index = _chosen(document)
        self._heading.set_text(_("Variable {number}").format(number=index + 1))
        self._name.show_text(document.names[index])
        self._name.setEnabled(document.data.table is None)  # a column has its file's name
        self._add.setEnabled(document.dim < MAX_DIM)
        show_mean(self._mean, document.component.gaussian, index)


def _chosen(document: Document) -> int:
    return entries.chosen_cell(document)[0]


def _rename(document: Document, text: str) -> Document:
    return variables.rename_variable(document, text, _chosen(document))


def _set_mean(document: Document, value: float) -> Document:
    return covariance.set_mean_entry(document, value, _chosen(document))
