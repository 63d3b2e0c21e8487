"""The controls of the Density topic's four parts."""

from functools import partial
from operator import attrgetter

from PySide6.QtWidgets import QLayout

from gaussviz.controllers import density
from gaussviz.maths.spectrum import whole_turn
from gaussviz.model.document import Document
from gaussviz.model.records import DensityPart, DensityStage
from gaussviz.text.formatting import indexed
from gaussviz.text.i18n import _
from gaussviz.topics.common.controls import Controls
from gaussviz.widgets.controls import STRETCH, column, label, row
from gaussviz.widgets.quantity import Quantity


def density_controls(controls: Controls) -> QLayout:
    parts: dict[DensityPart, str] = {
        "formula": _("Formula"),
        "terms": _("Terms"),
        "skew": _("Antisymmetric"),
        "direction": _("Direction"),
    }
    stages: dict[DensityStage, str] = {
        "square": "r²",
        "exponent": "−r²/2",
        "exponential": "exp(−r²/2)",
        "normalised": "p(x)",
    }
    skew = Quantity(
        "skew",
        _("Size a of the antisymmetric part"),
        density.set_skew,
        lambda document: density.skew_reach(document) / 20,
        snaps_to_zero=True,
    )
    turning = _turning(controls)
    layouts = {
        "formula": _captioned(
            controls,
            _("The surface shows each stage in turn:"),
            row(0, controls.choice("density", "stage", stages)),
        ),
        "skew": _captioned(
            controls,
            _("Add K = [[0, a], [−a, 0]] to Σ⁻¹:"),
            controls.slider_row("a", skew, attrgetter("density.skew"), _skew_span),
        ),
        "turning": turning,
    }
    pages = controls.pages(
        lambda document: document.density.part if document.density.part in layouts else "turning", layouts
    )
    footer = row(0, controls.play(_("Go through the stages, or turn z")), STRETCH)
    return column(controls.px(4), controls.choice("density", "part", parts), pages, footer)


def _captioned(controls: Controls, caption: str, content: QLayout) -> QLayout:
    return column(controls.px(4), STRETCH, label(caption, "caption"), content, STRETCH)


def _skew_span(document: Document) -> tuple[float, float]:
    return -density.skew_reach(document), density.skew_reach(document)


def _turning(controls: Controls) -> QLayout:
    angle = Quantity(
        "direction",
        _("Angle of z, anticlockwise from the horizontal"),
        density.set_angle,
        lambda _: 5.0,
        (-180, 180),
        "°",
    )

    def eigenvectors(document: Document) -> tuple[float, ...]:
        return tuple(whole_turn(density.axes(document)[2] + turn) for turn in (0, 90, 180, 270))

    slider = controls.slider_row(
        "z", angle, attrgetter("density.angle"), lambda _document: angle.limits, eigenvectors
    )
    snaps = [
        controls.button(indexed("u", axis), f"along-u{axis + 1}", partial(density.align, axis=axis))
        for axis in (0, 1)
    ]
    caption = label(_("The plot splits zᵀΣz into the two terms:"), "caption")
    controls.follow(controls, lambda document: caption.setVisible(document.density.part == "terms"))
    return column(
        controls.px(3),
        STRETCH,
        caption,
        slider,
        row(0, label(_("Along"), "caption"), *snaps, STRETCH),
        STRETCH,
    )
