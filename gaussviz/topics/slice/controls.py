"""The controls of the level plane and of the vertical plane."""

import math
from dataclasses import replace
from functools import partial
from typing import Literal

from PySide6.QtWidgets import QGridLayout, QLayout

from gaussviz.controllers import slicing
from gaussviz.maths.rounding import round_step
from gaussviz.maths.sections import Measure
from gaussviz.model.document import Document
from gaussviz.model.projection import shown, shown_symbols
from gaussviz.model.slice import Mode
from gaussviz.text.i18n import _
from gaussviz.topics.common.controls import Controls
from gaussviz.topics.common.cuts import line_rows
from gaussviz.widgets.controls import STRETCH, Segmented, column, label, row
from gaussviz.widgets.quantity import Quantity


def slice_controls(controls: Controls) -> QLayout:
    titles: dict[Mode, str] = {"level": _("Level"), "vertical": _("Vertical")}
    mode = controls.choice("slice", "mode", titles, slicing.set_mode)
    tip = _("Remove what is above or in front of the plane, and show the cut face")
    cut_away = controls.switch("slice", "cut_away", _("Cut away"), tip)
    header = row(
        controls.px(6), mode, controls.play(_("Sweep the plane through the surface")), STRETCH, cut_away
    )
    pages = controls.pages(
        lambda document: document.slice.mode, {"level": _level(controls), "vertical": _vertical(controls)}
    )
    controls.follow(controls, lambda document: controls.setEnabled(slicing.can_slice(document)))
    return column(controls.px(4), header, pages)


def _level(controls: Controls) -> QLayout:
    px, quantities = controls.px, _level_quantities()
    captions: dict[Measure, str] = {
        "height": _("Height"),
        "fraction": _("Of peak"),
        "radius": "r",
        "square": "r²",
        "inside": _("Inside (2-D)"),
    }
    fields = QGridLayout()
    fields.setHorizontalSpacing(px(4))
    fields.setVerticalSpacing(px(1))
    for place, (measure, quantity) in enumerate(quantities.items()):
        fields.addWidget(label(captions[measure], "caption"), 0, place)
        fields.addWidget(controls.field(quantity, partial(_measured, measure)), 1, place)
    fraction = replace(quantities["fraction"], id="level")
    slider = controls.slider(fraction, partial(_measured, "fraction"), lambda _document: fraction.limits)
    presets: list[tuple[str, str, Measure, float, str]] = [
        ("r = 1", "r1", "radius", 1.0, ""),
        ("r = 2", "r2", "radius", 2.0, ""),
        ("1/e", "e", "square", 2.0, _("1/e of the peak's height")),
        ("95%", "95", "inside", 0.95, _("The ellipse that holds 95% in two dimensions")),
    ]
    buttons = [
        controls.button(title, f"level-{name}", partial(slicing.set_level, value=value, measure=measure), tip)
        for title, name, measure, value, tip in presets
    ]
    titles: dict[Literal["radius", "height"], str] = {"radius": _("Hold r"), "height": _("Hold height")}
    held = Segmented(
        controls.theme, titles, lambda held: controls.bar.attempt(partial(slicing.hold, held=held)), "hold-"
    )
    held.setToolTip(_("What stays the same while Σ changes"))
    controls.follow(
        held, lambda document: held.set_choice("height" if document.slice.holds_height else "radius")
    )
    return column(px(4), slider, fields, row(0, *buttons, STRETCH, held))


def _measured(measure: Measure, document: Document) -> float:
    if not slicing.can_slice(document):
        return math.nan
    return slicing.level_of(document)[measure] * (100 if measure == "inside" else 1)


def _vertical(controls: Controls) -> QLayout:
    names: dict[slicing.Alignment, str] = {"x1": "x₁", "x2": "x₂", "u1": "u₁", "u2": "u₂"}
    snaps = [
        controls.button(title, f"along-{name}", partial(slicing.align, alignment=name))
        for name, title in names.items()
    ]

    def name_axes(document: Document) -> None:
        for snap, symbol in zip(snaps, shown_symbols(document), strict=False):
            snap.setText(symbol)

    controls.follow(controls, name_axes)
    centre = controls.button(_("Through the mean"), "through-mean", slicing.through_mean)
    return column(
        controls.px(4),
        STRETCH,
        *line_rows(controls),
        STRETCH,
        row(0, label(_("Along"), "caption"), *snaps, STRETCH, centre),
    )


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
