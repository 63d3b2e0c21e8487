"""As p grows, the mass leaves the mean for a thin shell at r ≈ √p."""

import math
from functools import partial
from operator import attrgetter

import numpy as np
from PySide6.QtWidgets import QLayout

from gaussviz.controllers import events
from gaussviz.maths.arrays import Array
from gaussviz.maths.probability import probability_within, radius_density, radius_holding
from gaussviz.model.document import Document
from gaussviz.model.marks import Curve, Handle, Label, Mark, dragging
from gaussviz.text.formatting import number
from gaussviz.text.i18n import _
from gaussviz.topics.common.controls import Controls
from gaussviz.topics.common.derivation import Line
from gaussviz.topics.common.limits import chance
from gaussviz.topics.common.plot import RIGHT, Picture, area_under, between, graph
from gaussviz.widgets.controls import STRETCH, column, label, row
from gaussviz.widgets.quantity import Quantity

_FURTHEST, _TOP = 13.0, 0.9
_RADII = np.linspace(1e-6, _FURTHEST, 200)
_MARKED = 1, 2, 10, 100


def shell_controls(controls: Controls) -> QLayout:
    title = _("Number of dimensions p")
    dim = Quantity(
        "shell-dim", title, events.set_shell_dim, lambda _: 1, (1, events.LARGEST_SHELL), whole=True
    )
    magnitude = Quantity("shell-dim", title, events.set_shell_magnitude, lambda _: 0.31, (0, 2))
    slider = controls.slider(
        magnitude, lambda document: math.log10(document.probability.shell_dim), lambda _document: (0, 2)
    )
    presets = [
        controls.button(f"p = {each}", f"shell-{each}", partial(events.set_shell_dim, value=each))
        for each in _MARKED
    ]
    own = controls.button(_("This Σ"), "shell-own", _set_own)
    field = controls.field(dim, attrgetter("probability.shell_dim"), 68)
    return column(
        controls.px(3),
        row(controls.px(4), label("p", "caption"), slider, field),
        row(controls.px(2), *presets, STRETCH, own),
    )


def _set_own(document: Document) -> Document:
    return events.set_shell_dim(document, max(document.component.gaussian.rank, 1))


def _band(document: Document) -> list[float]:
    return radius_holding([0.025, 0.975], document.probability.shell_dim).tolist()


def shell_text(document: Document) -> str:
    low, high = map(number, _band(document))
    message = _("95% ({dim}-D) lies from r = {low} to {high}")
    return message.format(dim=document.probability.shell_dim, low=low, high=high)


def core_text(document: Document) -> str:
    share = float(probability_within(1.0, document.probability.shell_dim))
    return _("Within r = 1 of the mean: {share}").format(share=chance(share))


def shell_picture(document: Document) -> Picture:
    dim = document.probability.shell_dim
    low, high = _band(document)
    band, mode = np.linspace(low, high, 60), math.sqrt(dim - 1)
    top = np.array([mode, float(radius_density(np.array(max(mode, 1e-6)), dim))])
    marks: list[Mark] = [
        Curve(graph(_RADII, radius_density(_RADII, each)), "muted", "hair") for each in _MARKED
    ]
    marks += [
        area_under(band, radius_density(band, dim), "cut"),
        Curve(graph(_RADII, radius_density(_RADII, dim)), "cut"),
        Handle("shell", _("Drag to change p"), top, "cut", dragging(_drag_mode)),
        Label(f"p = {dim}", top[None], "cut", RIGHT, strong=True),
    ]
    return Picture(between((0, _FURTHEST), (0, _TOP)), marks, ("r", _("density of r")))


def _drag_mode(document: Document, point: Array, _reach: Array) -> Document:
    return events.set_shell_dim(document, min(round(float(point[0]) ** 2) + 1, events.LARGEST_SHELL))


def shell_lines(document: Document) -> list[Line]:
    dim = document.probability.shell_dim
    mean = math.sqrt(2) * math.exp(math.lgamma((dim + 1) / 2) - math.lgamma(dim / 2))
    return [
        Line(
            _("The mass lies in a shell"),
            (r"f(r) \propto r^{p - 1} e^{-r^2/2}", r"r_{\mathrm{peak}} = \sqrt{p - 1} = <cut>"),
            (math.sqrt(dim - 1),),
            _("The density is highest at the mean, but there is far more room further out."),
        ),
        Line(
            _("It moves out, and does not widen"),
            (r"\mathrm{E}[r^2] = p = <cut>", r"\mathrm{SD}(r) = <cut>"),
            (dim, math.sqrt(dim - mean**2)),
            _(
                "r² adds up p squares. The shell's radius grows like √p, "
                "while its thickness stays below 0.71."
            ),
        ),
    ]
