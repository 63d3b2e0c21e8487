"""The controls of the level plane and of the vertical plane."""

import math
from dataclasses import replace
from functools import partial
from typing import Literal

from PySide6.QtWidgets import QGridLayout, QLayout, QWidget

from gaussviz.controllers import slicing
from gaussviz.maths.rounding import round_step
from gaussviz.maths.sections import Measure
from gaussviz.model.document import Document
from gaussviz.model.projection import shown
from gaussviz.text.i18n import _
from gaussviz.widgets.controls import STRETCH, Segmented, button, column, label, row
from gaussviz.widgets.following import Panel
from gaussviz.widgets.message import MessageBar
from gaussviz.widgets.number_field import NumberField
from gaussviz.widgets.quantity import Quantity
from gaussviz.widgets.session import Session
from gaussviz.widgets.slider import Slider


class SlicePart(Panel):
    def depends(self, document: Document) -> object:
        return document.component, document.projection, document.slice, document.view.region


class LevelControls(SlicePart):
    def __init__(self, session: Session, bar: MessageBar) -> None:
        super().__init__(session)
        px, quantities = self.theme.px, _level_quantities()
        captions: dict[Measure, str] = {
            "height": _("Height"),
            "fraction": _("Of peak"),
            "radius": "r",
            "square": "r²",
            "inside": _("Inside (2-D)"),
        }
        self._fields = {measure: NumberField(session, each, bar) for measure, each in quantities.items()}
        fields = QGridLayout()
        fields.setHorizontalSpacing(px(4))
        fields.setVerticalSpacing(px(1))
        for place, (measure, field) in enumerate(self._fields.items()):
            fields.addWidget(label(captions[measure], "caption"), 0, place)
            fields.addWidget(field, 1, place)
        self._slider = Slider(
            session, replace(quantities["fraction"], id="level"), "cut", slicing.LOWEST_FRACTION, 1.0
        )
        presets: list[tuple[str, str, Measure, float]] = [
            ("r = 1", "r1", "radius", 1.0),
            ("r = 2", "r2", "radius", 2.0),
            ("1/e", "e", "square", 2.0),
            ("95%", "95", "inside", 0.95),
        ]
        buttons = [
            button(
                title,
                f"level-{name}",
                partial(bar.attempt, partial(slicing.set_level, value=value, measure=measure)),
            )
            for title, name, measure, value in presets
        ]
        buttons[2].setToolTip(_("1/e of the peak's height"))
        buttons[3].setToolTip(_("The ellipse that holds 95% in two dimensions"))
        titles: dict[Literal["radius", "height"], str] = {"radius": _("Hold r"), "height": _("Hold height")}
        self._held = Segmented(
            self.theme, titles, lambda held: bar.attempt(partial(slicing.hold, held=held)), "hold-"
        )
        self._held.setToolTip(_("What stays the same while Σ changes"))
        self.setLayout(column(px(4), self._slider, fields, row(0, *buttons, STRETCH, self._held)))

    def refresh(self, document: Document) -> None:
        self._held.set_choice("height" if document.slice.holds_height else "radius")
        level = slicing.level_of(document) if slicing.can_slice(document) else {}
        for measure, field in self._fields.items():
            field.show_value(level.get(measure, math.nan) * (100 if measure == "inside" else 1))
        self._slider.show_value(level.get("fraction", math.nan))


class VerticalControls(SlicePart):
    def __init__(self, session: Session, bar: MessageBar) -> None:
        super().__init__(session)
        px = self.theme.px
        offset = Quantity(
            "offset", _("Offset s of the line from the origin"), slicing.set_offset, _offset_step
        )
        title = _("Angle of the line, anticlockwise from x₁")
        angle = Quantity("angle", title, slicing.set_angle, lambda _: 5.0, (-90, 90), "°", (-90, 90))
        self._offset = Slider(session, offset, "cut"), NumberField(session, offset, bar)
        self._angle = Slider(session, angle, "cut", -90, 90), NumberField(session, angle, bar)
        grid = QGridLayout()
        grid.setSpacing(px(4))
        for place, (caption, widgets) in enumerate(((_("Offset"), self._offset), (_("Angle"), self._angle))):
            widgets[1].setFixedWidth(px(68))
            for index, widget in enumerate((label(caption, "caption"), *widgets)):
                grid.addWidget(widget, place, index)
        self.setLayout(column(px(6), STRETCH, grid, STRETCH, _snaps(bar)))

    def refresh(self, document: Document) -> None:
        self._offset[0].low, self._offset[0].high = slicing.offset_range(document)
        self._offset[0].snaps = (slicing.mean_offset(document),)
        self._angle[0].snaps = tuple(slicing.alignments(document).values())
        for widgets, value in ((self._offset, document.slice.offset), (self._angle, document.slice.angle)):
            for widget in widgets:
                widget.show_value(value)


def _snaps(bar: MessageBar) -> QLayout:
    names: dict[slicing.Alignment, str] = {"x1": "x₁", "x2": "x₂", "u1": "u₁", "u2": "u₂"}
    buttons: list[QWidget] = [
        button(title, f"along-{name}", partial(bar.attempt, partial(slicing.align, alignment=name)))
        for name, title in names.items()
    ]
    centre = button(_("Through the mean"), "through-mean", partial(bar.attempt, slicing.through_mean))
    return row(0, label(_("Along"), "caption"), *buttons, STRETCH, centre)


def _offset_step(document: Document) -> float:
    low, high = slicing.offset_range(document)
    return round_step((high - low) / 150)


def _level_quantities() -> dict[Measure, Quantity]:
    def quantity(measure: Measure, title: str, step: float, low: float, high: float) -> Quantity:
        return Quantity(
            measure, title, partial(slicing.set_level, measure=measure), lambda _: step, (low, high)
        )

    def set_percent(document: Document, value: float) -> Document:
        return slicing.set_level(document, value / 100, "inside")

    height = quantity("height", _("Height of the plane"), 0, 0, math.inf)
    fraction = quantity("fraction", _("Height as a fraction of the peak"), 0.01, slicing.LOWEST_FRACTION, 1)
    return {
        "height": replace(height, step=lambda document: round_step(shown(document).peak / 100)),
        "fraction": replace(fraction, edges=(1,)),
        "radius": quantity("radius", _("Mahalanobis distance r"), 0.1, 0, slicing.LARGEST_RADIUS),
        "square": quantity("square", _("Squared distance r²"), 0.1, 0, slicing.LARGEST_RADIUS**2),
        "inside": Quantity(
            "inside", _("Probability inside, in two dimensions"), set_percent, lambda _: 1, (0, 99.9), "%"
        ),
    }
