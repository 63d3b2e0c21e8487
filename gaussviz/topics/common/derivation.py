"""A derivation with the current numbers: one line at a time, or all of it in a larger window."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QDialog, QFrame, QLayout, QScrollArea, QWidget

from gaussviz.model.document import Document
from gaussviz.model.marks import Mark, Matrices, Terms
from gaussviz.text.formatting import number
from gaussviz.text.i18n import _
from gaussviz.topics.common.controls import Obstacle, but_for_orbit
from gaussviz.widgets.controls import STRETCH, Readout, button, column, holding, label, row, wrapping
from gaussviz.widgets.following import Panel
from gaussviz.widgets.formula import Formula
from gaussviz.widgets.matrices import TermsRow, without_numbers
from gaussviz.widgets.session import Session
from gaussviz.widgets.theme import SMALL, Theme

_LARGER = 1.35


@dataclass(frozen=True)
class Line:
    title: str
    equations: tuple[str, ...]  # as a Formula takes them, each at most about 280 pixels wide
    numbers: Iterable[float | str]
    words: str
    digits: int = 7  # the width of its slots
    terms: Terms = ()  # matrices, in place of the equations


def named(document: Document, *equations: str) -> tuple[str, ...]:
    """#1 and #2 stand for the numbers of the two variables shown."""
    numbers = {f"#{axis + 1}": str(index + 1) for axis, index in enumerate(document.projection.pair)}
    comma = "," * (max(document.projection.pair) >= 9)

    def subscript(found: re.Match[str]) -> str:
        return comma.join(numbers[each] for each in re.findall("#.", found[0]))

    return tuple(re.sub("(#[12])+", subscript, each) for each in equations)


def signed(value: float) -> str:
    """For a slot that brings its own sign, so that no formula reads + −2."""
    return ("+" if value >= 0 else "") + number(value)


def matrix(ink: str, rows: int = 2, columns: int = 2) -> str:
    return r"\begin{bmatrix}" + r" \\ ".join([" & ".join([f"<{ink}>"] * columns)] * rows) + r"\end{bmatrix}"


def vector(ink: str) -> str:
    return matrix(ink, columns=1)


class LineBody(QWidget):
    """A line's formula or matrices."""

    def __init__(self, theme: Theme, name: str, side: int, narrow: bool, larger: float = 1.0) -> None:
        super().__init__()
        self._theme, self._name = replace(theme, scale=larger * theme.scale), name
        self._formulas: dict[object, Formula] = {}
        self._terms = TermsRow(theme, f"{name}-terms", side, narrow)
        self._layout = column(0, self._terms)
        self.setLayout(self._layout)

    def show_line(self, line: Line, document: Document) -> None:
        colour, hidden = document.component.colour, "results" in document.view.hidden
        key = line.equations, line.digits, colour
        if key not in self._formulas:
            equations = (each.replace("<gaussian>", f"<{colour}>") for each in line.equations)
            self._formulas[key] = Formula(
                self._theme, f"{self._name}-formula", *equations, digits=line.digits
            )
            self._layout.addWidget(self._formulas[key])
        numbers = (
            "?" if hidden else each if isinstance(each, str) else number(each) for each in line.numbers
        )
        self._formulas[key].set_numbers(*numbers)
        for other, formula in self._formulas.items():
            formula.setVisible(other == key and bool(line.equations))
        self._formulas[key].setAccessibleName(line.title)
        self._terms.setVisible(bool(line.terms))
        self._terms.show_terms(without_numbers(line.terms) if hidden else line.terms, colour)


class LineView(QWidget):
    def __init__(self, theme: Theme, name: str, *tools: QWidget) -> None:
        super().__init__()
        self._title = Readout(theme, f"{name}-title", "text", strong=True)
        self._body = LineBody(theme, name, 60 if tools else 200, narrow=bool(tools))
        self._words = wrapping("", f"{name}-words")
        self._words.setStyleSheet(f"font-size: {theme.px(SMALL)}px;")
        self.setLayout(
            column(theme.px(2), row(0, self._title, *tools), STRETCH, self._body, STRETCH, self._words)
        )

    def show_line(self, line: Line, document: Document) -> None:
        self._body.show_line(line, document)
        self._title.set_text(line.title)
        self._words.setText(
            line.words * (not document.place.asking and "results" not in document.view.hidden)
        )


def line_index(document: Document, count: int) -> int:
    return min(document.view.line, count - 1)


def step_line(session: Session, count: int, step: int) -> None:
    if count:
        session.look(lambda view: replace(view, line=(line_index(session.document, count) + step) % count))


class Lines(Panel):
    def __init__(self, session: Session, lines: Callable[[Document], list[Line]], obstacle: Obstacle) -> None:
        super().__init__(session)
        self._lines, self._obstacle = lines, obstacle

    def depends(self, document: Document) -> object:
        return but_for_orbit(document)

    def lines(self, document: Document) -> list[Line]:
        return [] if self._obstacle(document) else self._lines(document)


class Derivation(Lines):
    def __init__(self, session: Session, lines: Callable[[Document], list[Line]], obstacle: Obstacle) -> None:
        super().__init__(session, lines, obstacle)
        self.setObjectName("derivation")
        self._back = button("‹", "line-back", partial(self.step, -1), _("Previous line"))
        self._on = button("›", "line-on", partial(self.step, 1), _("Next line"))
        self._place = label("", "caption")
        larger = button(
            _("Larger"), "line-larger", self._open_larger, _("Show every line in a larger window")
        )
        for each in (self._back, self._on):
            each.setFixedWidth(self.theme.px(26))
        self._view = LineView(self.theme, "line", self._back, self._place, self._on, larger)
        self._larger: QDialog | None = None
        self.setLayout(_scrolling(self._view))
        self.setMinimumWidth(self.theme.px(280))

    def step(self, count: int) -> None:
        step_line(self.session, len(self.lines(self.session.document)), count)

    def refresh(self, document: Document) -> None:
        if lines := self.lines(document):
            index = line_index(document, len(lines))
            self._view.show_line(lines[index], document)
            self._place.setText(f"{index + 1}/{len(lines)}")
            for each in (self._back, self._place, self._on):
                each.setVisible(len(lines) > 1)

    def hideEvent(self, event: QEvent) -> None:
        if self._larger and not event.spontaneous():
            self._larger.hide()

    def _open_larger(self) -> None:
        if self._larger is None:
            self._larger = QDialog(self)
            self._larger.setWindowTitle(_("Derivation"))
            self._larger.setLayout(_scrolling(WholeDerivation(self.session, self._lines, self._obstacle)))
            self._larger.resize(self.window().width() * 2 // 3, self.window().height() * 4 // 5)
        self._larger.show()
        self._larger.raise_()


class WholeDerivation(Lines):
    def __init__(self, session: Session, lines: Callable[[Document], list[Line]], obstacle: Obstacle) -> None:
        super().__init__(session, lines, obstacle)
        self._views: list[LineView] = []
        self._layout = column(self.theme.px(22), STRETCH, margin=self.theme.px(18))
        self.setLayout(self._layout)

    def refresh(self, document: Document) -> None:
        lines = self.lines(document)
        for index in range(len(self._views), len(lines)):
            self._views.append(
                LineView(replace(self.theme, scale=_LARGER * self.theme.scale), f"line-{index + 1}")
            )
            self._layout.insertWidget(index, self._views[-1])
        for index, view in enumerate(self._views):
            view.setVisible(index < len(lines))
            if index < len(lines):
                view.show_line(lines[index], document)


def current_matrices(document: Document, lines: list[Line]) -> list[Mark]:
    """For the matrices view: those of the line that is open, or else of the first."""
    line = lines[line_index(document, len(lines))]
    line = line if line.terms else lines[0]
    return [Matrices(line.terms, line.title)]


def _scrolling(widget: QWidget) -> QLayout:
    """What does not fit is scrolled, never shrunk."""
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setAccessibleName(_("Derivation"))
    area.verticalScrollBar().rangeChanged.connect(
        lambda _low, high: area.setFocusPolicy(Qt.FocusPolicy.TabFocus if high else Qt.FocusPolicy.NoFocus)
    )
    area.setWidget(page := holding(column(0, widget)))
    page.setAutoFillBackground(False)
    area.viewport().setAutoFillBackground(False)
    return column(0, area)
