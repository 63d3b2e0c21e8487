"""Σ as three numbers on sliders: σ₁, σ₂, ρ, or λ₁, λ₂, θ."""

import math
from functools import partial
from typing import Literal

from PySide6.QtWidgets import QGridLayout, QLabel

from gaussviz.controllers import covariance
from gaussviz.editor.steps import slider_end, step_for
from gaussviz.model.document import Document
from gaussviz.model.marks import Ink
from gaussviz.model.projection import shown
from gaussviz.text.formatting import indexed
from gaussviz.text.i18n import _
from gaussviz.widgets.controls import label, row
from gaussviz.widgets.following import Panel
from gaussviz.widgets.message import MessageBar
from gaussviz.widgets.number_field import NumberField
from gaussviz.widgets.quantity import Quantity
from gaussviz.widgets.session import Session
from gaussviz.widgets.slider import Slider
from gaussviz.widgets.theme import BODY

Kind = Literal["spreads", "axes"]
Row = tuple[str, Quantity, Ink]


class SliderRows(Panel):
    def __init__(self, session: Session, kind: Kind, bar: MessageBar, size: int = BODY) -> None:
        super().__init__(session)
        self._kind = kind
        self._rows: list[tuple[Slider, NumberField]] = []
        self._symbols: list[QLabel] = []
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(self.theme.px(6))
        grid.setColumnMinimumWidth(0, self.theme.px(20))
        for index, (symbol, quantity, ink) in enumerate(_spreads() if kind == "spreads" else _axes()):
            slider = Slider(session, quantity, ink, *(quantity.limits if index == 2 else (0.0, 1.0)))
            field = NumberField(session, quantity, bar, size)
            field.setFixedWidth(self.theme.px(68 if size == BODY else 94))
            self._symbols.append(label(symbol, "symbol" if ink == "gaussian" else str(ink)))
            for place, widget in enumerate((self._symbols[-1], slider, field)):
                grid.addWidget(widget, index, place)
            self._rows.append((slider, field))

    def refresh(self, document: Document) -> None:
        numbers, component = covariance.numbers_of(document, self._kind).tolist(), document.component
        for index, (slider, field) in enumerate(self._rows):
            value = numbers[index]
            if index < 2 and not self.session.dragging:
                slider.high = slider_end(slider.high, value, numbers[1 - index] * document.view.equal_scales)
            slider.show_value(value)
            field.show_value(value)
            field.flag(value < 0 if index < 2 else self._kind == "spreads" and abs(value) > 1)
        for symbol, index in zip(
            self._symbols, document.projection.pair * (self._kind == "spreads"), strict=False
        ):
            symbol.setText(indexed("σ", index))
        for widget in self._rows[2]:
            widget.setEnabled(component.structure == "full")


def _step(kind: Kind, axis: int, document: Document) -> float:
    numbers = covariance.numbers_of(document, kind)
    return step_for(abs(numbers[axis]), abs(numbers[1 - axis]))


def _spreads() -> list[Row]:
    rows: list[Row] = []
    for axis in (0, 1):
        title = _("Standard deviation {symbol}").format(symbol=indexed("σ", axis))
        setter, step = partial(covariance.set_std, axis=axis), partial(_step, "spreads", axis)
        rows.append(
            (
                indexed("σ", axis),
                Quantity(f"std-{axis + 1}", title, setter, step, (0.0, math.inf)),
                "gaussian",
            )
        )
    rho = Quantity(
        "rho",
        _("Correlation ρ"),
        covariance.set_rho,
        lambda _: 0.05,
        (-1, 1),
        edges=(-1, 1),
        snaps_to_zero=True,
    )
    return [*rows, ("ρ", rho, "gaussian")]


def _axes() -> list[Row]:
    rows: list[Row] = []
    inks: tuple[Ink, Ink] = ("first", "second")
    for axis, ink in enumerate(inks):
        title = _("Eigenvalue {symbol}").format(symbol=indexed("λ", axis))
        setter, step = partial(covariance.set_eigenvalue, axis=axis), partial(_step, "axes", axis)
        rows.append(
            (
                indexed("λ", axis),
                Quantity(f"eigenvalue-{axis + 1}", title, setter, step, (0.0, math.inf)),
                ink,
            )
        )
    title = _("Angle θ of u₁, anticlockwise from the horizontal")
    angle = Quantity(
        "theta", title, covariance.set_angle, lambda _: 5.0, (-90, 90), "°", (-90, 90), snaps_to_zero=True
    )
    return [*rows, ("θ", angle, "gaussian")]


class StdRow(Panel):
    """In one dimension, where σ is the Cholesky factor."""

    def __init__(self, session: Session, bar: MessageBar, size: int = BODY) -> None:
        super().__init__(session)
        setter, px = partial(covariance.set_cell, kind="cholesky", row=0, column=0), self.theme.px
        title = _("Standard deviation {symbol}").format(symbol="σ")
        std = Quantity(
            "std-1", title, setter, lambda document: step_for(shown(document).stds[0]), (0.0, math.inf)
        )
        self._slider, self._field = Slider(session, std, "first"), NumberField(session, std, bar, size)
        self._field.setFixedWidth(px(68 if size == BODY else 94))
        self.setLayout(row(px(6), label("σ", "first"), self._slider, self._field))

    def refresh(self, document: Document) -> None:
        std = float(covariance.numbers_of(document, "cholesky")[0, 0])
        if not self.session.dragging:
            self._slider.high = slider_end(self._slider.high, std)
        self._slider.show_value(std)
        self._field.show_value(std)
