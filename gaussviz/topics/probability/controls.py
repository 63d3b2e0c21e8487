"""The controls of the three regions."""

import math
from functools import partial
from operator import attrgetter

from PySide6.QtWidgets import QLayout

from gaussviz.controllers import events, slicing
from gaussviz.maths.spectrum import direction
from gaussviz.model.document import Document
from gaussviz.model.projection import shown
from gaussviz.model.records import Shape
from gaussviz.text.i18n import _
from gaussviz.topics.common.controls import Controls, Read, position_step
from gaussviz.topics.common.limits import exact_text, limits_row, share_text
from gaussviz.topics.probability.shell import core_text, shell_controls, shell_text
from gaussviz.widgets.controls import STRETCH, column, label, row
from gaussviz.widgets.quantity import Quantity


def probability_controls(controls: Controls) -> QLayout:
    px = controls.px
    titles: dict[Shape, str] = {
        "ellipse": _("Ellipse"),
        "rectangle": _("Rectangle"),
        "half-plane": _("Half-plane"),
        "shell": _("Shell"),
    }
    header = row(0, controls.choice("probability", "shape", titles), controls.play(_("Move the region")))
    rectangle = column(px(3), limits_row(controls, 0), limits_row(controls, 1))
    pages = controls.pages(
        attrgetter("probability.shape"),
        {
            "ellipse": _ellipse(controls),
            "rectangle": rectangle,
            "half-plane": _half_plane(controls),
            "shell": shell_controls(controls),
        },
    )
    results = (
        controls.readout("exact", _unless_shell(exact_text, shell_text), "cut", strong=True),
        controls.readout("share", _unless_shell(share_text, core_text), "text"),
    )
    return column(px(4), header, pages, STRETCH, column(0, *results))


def _unless_shell(usual: Read[str], of_shell: Read[str]) -> Read[str]:
    return lambda document: (of_shell if document.probability.shape == "shell" else usual)(document)


def _ellipse(controls: Controls) -> QLayout:
    radius = Quantity(
        "region-radius",
        _("Mahalanobis distance r"),
        events.set_radius,
        lambda _: 0.1,
        (0, slicing.LARGEST_RADIUS),
    )
    inside = Quantity(
        "region-inside", _("Probability inside"), events.set_percent, lambda _: 1, (0, 99.9), "%"
    )
    presets = [
        controls.button(f"r = {value}", f"region-r{value}", partial(events.set_radius, value=float(value)))
        for value in (1, 2, 3)
    ]
    presets.append(controls.button("95%", "region-95", partial(events.set_percent, value=95)))
    held = controls.field(
        inside,
        _percent_inside,
        68,
    )
    slider = controls.slider_row("r", radius, attrgetter("probability.radius"), lambda _document: (0, 4))
    return column(
        controls.px(3), slider, row(controls.px(2), *presets, STRETCH, label(_("Inside"), "caption"), held)
    )


def _half_plane(controls: Controls) -> QLayout:
    offset = Quantity("region-offset", _("The limit c in a · x ≤ c"), events.set_offset, position_step)
    angle = Quantity(
        "region-angle",
        _("Angle of the unit vector a in a · x ≤ c"),
        events.set_angle,
        lambda _: 5.0,
        (-180, 180),
        "°",
    )
    return column(
        controls.px(3),
        controls.slider_row(
            "c",
            offset,
            attrgetter("probability.offset"),
            _offset_span,
            lambda document: events.across(document)[:1],
        ),
        controls.slider_row(
            "∠a",
            angle,
            attrgetter("probability.angle"),
            lambda _document: angle.limits,
            lambda _document: (-90, 0, 90),
        ),
    )


def _percent_inside(document: Document) -> float:
    picture = shown(document)
    return (
        math.nan
        if picture.outdated
        else 100 * float(picture.gaussian.probability(document.probability.radius))
    )


def _offset_span(document: Document) -> tuple[float, float]:
    return document.view.region.extent(direction(document.probability.angle))
