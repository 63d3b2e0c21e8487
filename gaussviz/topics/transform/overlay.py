"""The Gaussian on its way, with the grid and the samples that it carries."""

import math

import numpy as np

from gaussviz.controllers import transforming
from gaussviz.maths.geometry import joined, segment_in
from gaussviz.maths.rounding import round_step
from gaussviz.maths.stages import turn_between
from gaussviz.model.document import Document
from gaussviz.model.marks import Arrow, Cloud, Curve, Ink, Mark, Subject, Wire
from gaussviz.model.projection import shown
from gaussviz.model.sampling import sample_of
from gaussviz.text.i18n import _

_AXIS_INKS: tuple[Ink, Ink] = "first", "second"


def transform_overlay(document: Document) -> list[Mark]:
    if transforming.obstacle(document):
        return []
    picture, state, journey = shown(document), document.transform, transforming.journey(document)
    (factor, shift), sample, top = journey.at(state.progress), sample_of(document), document.view.top
    if state.mode != "map":  # room for the standard bell
        top = max(top, min(1.15 / math.tau, 8 * top))
    turn = turn_between(journey.start, sample.root)
    marks: list[Mark] = [
        Subject(transforming.picture_at(document, state.progress), top),
        Curve(_grid(document), "muted", "hair", lies="floor"),
        Cloud(sample.draws.single, factor @ turn, shift, ("gaussian",)),
    ]
    if state.progress != (len(journey.stages) if state.mode == "generate" else 0):
        marks.append(Wire(picture, "cut", _("goal") if state.mode == "generate" else _("start")))
    if state.mode != "map" and document.view.equal_scales:  # what are, or will be, the eigenvectors' arrows
        arrows = factor @ turn_between(journey.start, picture.semi_axes)
        marks += [
            Arrow(shift, shift + arrow, ink, "floor") for arrow, ink in zip(arrows.T, _AXIS_INKS, strict=True)
        ]
    return marks


def _grid(document: Document) -> np.ndarray:
    """It is square where the journey starts."""
    picture, journey, progress = shown(document), transforming.journey(document), document.transform.progress
    matrix, middle = journey.carried(progress), journey.at(progress)[1]
    if document.transform.mode != "generate":
        stds = np.full(2, picture.stds.max()) if document.view.equal_scales else picture.stds
        matrix = matrix * [round_step(0.7 * std) if std else 1.0 for std in stds.tolist()]
    return joined(
        [
            segment_in(document.view.region, middle + offset * matrix[:, axis], matrix[:, 1 - axis], -3, 3)
            for axis in (0, 1)
            for offset in range(-3, 4)
        ]
    )
