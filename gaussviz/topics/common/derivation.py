"""A derivation with the current numbers: one line at a time, or all of it in a larger window."""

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
from gaussviz.widgets.controls import STRETCH, Readout, button, column, holding, label, row
from gaussviz.widgets.following import Panel
from gaussviz.widgets.formula import Formula
from gaussviz.widgets.matrices import TermsRow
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
    first, second = (str(index + 1) for index in document.projection.pair)
    both = first + "," * (len(first + second) > 2) + second
    return tuple(each.replace("#1#2", both).replace("#1", first).replace("#2", second) for each in equations)


def signed(value: float) -> str:
    """For a slot that brings its own sign, so that no formula reads + −2."""
    return ("+" if value >= 0 else "") + number(value)


def matrix(ink: str, rows: int = 2, columns: int = 2) -> str:
    return r"\begin{bmatrix}" + r" \\ ".join([" & ".join([f"<{ink}>"] * columns)] * rows) + r"\end{bmatrix}"


def vector(ink: str) -> str:
    return matrix(ink, columns=1)


class LineView(QWidget):
    def __init__(self, theme: Theme, name: str, *tools: QWidget) -> None:
        super().__init__()
        self._theme, self._name = theme, name
        self._formulas: dict[object, Formula] = {}
        self._formula: Formula | None = None
        self._title = Readout(theme, f"{name}-title", "text", strong=True)
        self._words = label("")
        self._words.setObjectName(f"{name}-words")
        self._words.setWordWrap(True)
        self._words.setStyleSheet(f"color: {theme.muted}; font-size: {theme.px(SMALL)}px;")
        self._terms = TermsRow(theme, f"{name}-terms", 60 if tools else 200, narrow=bool(tools))
        self._layout = column(
            theme.px(2), row(0, self._title, *tools), STRETCH, self._terms, STRETCH, self._words
        )
        self.setLayout(self._layout)

    def show_line(self, line: Line, colour: int) -> None:
        key = line.equations, line.digits, colour
        if key not in self._formulas:
            equations = (each.replace("<gaussian>", f"<{colour}>") for each in line.equations)
            self._formulas[key] = Formula(
                self._theme, f"{self._name}-formula", *equations, digits=line.digits
            )
            self._layout.insertWidget(2, self._formulas[key])
        formula = self._formulas[key]
        formula.set_numbers(*(each if isinstance(each, str) else number(each) for each in line.numbers))
        if formula is not self._formula:
            if self._formula:
                self._formula.hide()
            self._formula = formula
        formula.setVisible(bool(line.equations))
        self._terms.setVisible(bool(line.terms))
        self._terms.show_terms(line.terms, colour)
        self._title.set_text(line.title)
        self._words.setText(line.words)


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
        if lines := len(self.lines(self.session.document)):
            self.session.look(lambda view: replace(view, line=(min(view.line, lines - 1) + count) % lines))

    def refresh(self, document: Document) -> None:
        if lines := self.lines(document):
            index = min(document.view.line, len(lines) - 1)
            self._view.show_line(lines[index], document.component.colour)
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
                view.show_line(lines[index], document.component.colour)


def current_matrices(document: Document, lines: list[Line]) -> list[Mark]:
    """For the matrices view: those of the line that is open, or else of the first."""
    line = lines[min(document.view.line, len(lines) - 1)]
    line = line if line.terms else lines[0]
    return [Matrices(line.terms, line.title)]


def stepping(lines: Callable[[Document], list[Line]]) -> Callable[[Session, Obstacle], QWidget]:
    return lambda session, obstacle: Derivation(session, lines, obstacle)


def _scrolling(widget: QWidget) -> QLayout:
    """What does not fit is scrolled, never shrunk."""
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(page := holding(column(0, widget)))
    page.setAutoFillBackground(False)
    area.viewport().setAutoFillBackground(False)
    return column(0, area)
