"""The topic's small plot: how the level's measures hang together, or the vertical cut seen face on."""

import math
from dataclasses import replace

import numpy as np

from gaussviz.controllers import slicing
from gaussviz.maths.arrays import Array
from gaussviz.maths.geometry import Box
from gaussviz.maths.probability import probability_within
from gaussviz.maths.rounding import round_step
from gaussviz.maths.sections import bell, bell_positions
from gaussviz.model.document import Document
from gaussviz.model.marks import Curve, Dot, Handle, Label, Mark, dragging
from gaussviz.model.projection import shown
from gaussviz.text.formatting import number
from gaussviz.text.i18n import _
from gaussviz.topics.common.cuts import line_names, plotted_stretch
from gaussviz.topics.common.plot import LEFT, RIGHT, Picture

_FURTHEST = 3.8
_RADII = np.linspace(0, _FURTHEST, 48)


def slice_picture(document: Document) -> Picture:
    return (_level_picture if document.slice.mode == "level" else _cut_picture)(document)


def picture_inputs(document: Document) -> object:
    if document.slice.mode == "level":
        return str(slicing.level_of(document)["radius"])
    return shown(document), replace(document.slice, cut_away=False), document.view.region


def _level_picture(document: Document) -> Picture:
    level = slicing.level_of(document)
    radius = level["radius"]
    marks: list[Mark] = [
        Curve(np.array([_RADII, probability_within(_RADII, 2)]).T, "muted"),
        Curve(np.array([_RADII, bell(_RADII, 0.0, 1.0)]).T, "gaussian"),
        Label(_("height / peak"), np.array([[3.0, 0.14], [3.0, 0.26]]), "gaussian"),
        Label(_("inside (2-D)"), np.array([[3.1, 0.8], [3.1, 0.7]]), "muted"),
    ]
    if radius <= _FURTHEST:
        line = np.array([[radius, 0.0], [radius, 1.0]])
        title = _("Drag to move the slicing plane")
        marks += [
            Curve(line, "cut"),
            Dot(np.array([radius, level["inside"]]), "muted"),
            Dot(np.array([radius, level["fraction"]]), "gaussian"),
            Handle(
                "plane", title, np.array([radius, level["fraction"]]), "cut", dragging(_drag_radius), line
            ),
        ]
    return Picture(Box((_FURTHEST / 2, 0.5), (_FURTHEST / 2, 0.5)), marks, ("r", ""))


def _drag_radius(document: Document, point: Array, _reach: Array) -> Document:
    return slicing.set_level(document, max(round(float(point[0]), 2), 0.0), "radius")


def _cut_picture(document: Document) -> Picture:
    state, peak = document.slice, shown(document).peak
    cuts = slicing.cuts_of(document)
    mean, unit_top = float(cuts.mean(state.offset)), 1 / (cuts.std * math.sqrt(math.tau))
    # Where the two curves differ too much to share an axis, the cut is drawn magnified, and says so.
    decades = math.log10(unit_top / peak)
    gain = 10.0 ** round(decades) if abs(decades) > 1.3 else 1.0
    highest = 1.15 * max(unit_top, gain * peak)
    top = math.ceil(highest / (step := round_step(highest / 5))) * step
    middle, reach = plotted_stretch(document, mean, cuts.std)
    t = bell_positions(middle - reach, middle + reach, mean, cuts.std, 64)
    shape, cut_top = bell(t, mean, cuts.std), gain * peak * float(cuts.falloff(state.offset))
    outline = np.array([[t[0], *t, t[-1]], [0, *(cut_top * shape), 0]]).T
    level = unit_top * math.exp(-0.5)
    spread = np.array(
        [[mean - cuts.std, level], [mean + cuts.std, level], [np.nan, np.nan], [mean, 0], [mean, unit_top]]
    )
    name = _("cut") + ("" if gain == 1 else f" × {number(gain)}")
    marks: list[Mark] = [
        Curve(outline, "cut", fill=0.16),
        Curve(np.array([t, unit_top * shape]).T, "text"),
        Curve(spread.clip((t[0], 0), (t[-1], top)), "muted", "dashed"),
        Label(_("area 1"), np.array([[mean + cuts.std, level], [mean - cuts.std, level]]), "text", RIGHT),
        Label(
            name,
            np.array([[mean - 1.6 * cuts.std, 0.28 * cut_top], [mean, cut_top]]),
            "cut",
            LEFT,
        ),
    ]
    return Picture(
        Box((middle, top / 2), (reach, top / 2)),
        marks,
        (line_names(state, *shown(document).names)[1], _("density")),
    )
