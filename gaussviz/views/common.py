"""What the plane view and the surface view show alike."""

import math
from dataclasses import replace

import numpy as np

from gaussviz.controllers.projecting import without_holding
from gaussviz.maths.arrays import Array
from gaussviz.maths.geometry import Box, segment_in
from gaussviz.maths.sections import weighted_bells
from gaussviz.model.document import Document
from gaussviz.model.marks import Cloud, Curve, Dot, Label, Margin, Mark, Note, Overlay, Subject, Sum, Wire
from gaussviz.model.points import plain_clouds
from gaussviz.model.projection import Shown, shown, shown_instead
from gaussviz.model.sampling import sample_of
from gaussviz.text.formatting import percent
from gaussviz.text.i18n import _


def first_of[Kind](marks: list[Mark], kind: type[Kind]) -> Kind | None:
    return next((mark for mark in marks if isinstance(mark, kind)), None)


def subject_of(document: Document, overlay: list[Mark]) -> Subject:
    return first_of(overlay, Subject) or Subject(shown(document), document.view.top)


def backdrop(document: Document, overlay: list[Mark]) -> list[Mark]:
    """What stays from topic to topic: the ghost, and the points that the topic does not draw itself."""
    marks: list[Mark] = (
        [Wire(shown_instead(document, document.ghost), "muted", _("ghost"))] if document.ghost else []
    )
    drawn = {mark.is_data for mark in overlay if isinstance(mark, Cloud)}
    if document.data.present and True not in drawn:
        marks += plain_clouds(document)
    if (document.samples.everywhere or document.view.topic == "samples") and first_of(overlay, Sum) is None:
        for component in document.components:
            if component.hidden or (component is document.component and False in drawn):
                continue
            sample = sample_of(document, component)
            marks.append(sample.cloud("cut" if document.data.present else component.colour))
            if component.draft and component.draft.cells:
                reach = np.hypot.reduce(sample.root, axis=1)
                places = sample.shift + reach * np.array([(0, 2), (0, 1.4), (0, 0.8), (0, -0.8), (-1, 0)])
                marks.append(Label(_("what NumPy draws instead"), places, component.colour, strong=True))
    return marks


def lone_support(picture: Shown, region: Box) -> list[Mark]:
    """Of a Gaussian that is not selected."""
    marks = support_marks(picture, region)
    return [replace(mark, ink=picture.colour) for mark in marks if isinstance(mark, Curve | Dot)]


def margin_profile(margin: Margin, document: Document) -> tuple[Array, Array]:
    """Positions across the region, and heights from 0 to 1 on a scale that stays put while Σ changes."""
    region = document.view.region
    low, high = region.low[margin.axis], region.high[margin.axis]
    _weight, mean, std = margin.parts[0]
    if std == 0:
        inside = int(low <= mean <= high)
        return np.full(2 * inside, mean), np.array([0.0, 1.0] * inside)
    narrowest = (min(region.half) if document.view.equal_scales else region.half[margin.axis]) / 7
    positions, densities = weighted_bells(margin.parts, low, high, 48)
    return positions, np.minimum(narrowest * math.sqrt(math.tau) * densities.sum(axis=0), 1.0)


def support_marks(picture: Shown, region: Box, mapped: bool = False) -> list[Mark]:
    """The line or the point that holds all of a singular Gaussian."""
    mean = picture.gaussian.mean
    flattened = (
        _("Here the covariance is singular: the points span no area, and there is no density.") * mapped
    )
    if picture.gaussian.rank == 0:
        note = _("Σ = 0: all the probability sits at one point. There is no density and no inverse.")
        return [Dot(mean, "gaussian", "floor"), Note(flattened or note)]
    longest = picture.semi_axes[:, int(np.argmax(picture.variances))]
    note = _("Σ is singular: all the probability lies on a line. There is no density and no inverse.")
    return [
        Curve(segment_in(region, mean, longest), "gaussian", "dashed", lies="floor"),
        Curve(segment_in(region, mean, longest, -3, 3), "gaussian", "bold", lies="floor"),
        Note(flattened or note),
    ]


def outdated_note() -> Note:
    return Note(_("Not a covariance matrix. The faded picture is of a valid one."), "error")


def clouds_along(document: Document, overlay: Overlay, axes: tuple[int, ...]) -> list[Cloud]:
    """The points of the plane view, in these coordinates and with none of them held."""
    document = without_holding(document, *axes)
    marks = overlay(document)
    clouds = (mark for mark in backdrop(document, marks) + marks if isinstance(mark, Cloud) and mark.placing)
    # What a topic says of a sample, such as that it is inside a region, is of the plane alone.
    return [
        (
            cloud
            if cloud.is_data or cloud.classes is None
            else replace(cloud, classes=None, inks=("gaussian",))
        ).along(axes)
        for cloud in clouds
    ]


def share_in(probability: float, dim: int) -> str:
    return _("{share} ({dim}-D)").format(share=percent(probability, 3), dim=dim)


def cut_text(picture: Shown, radius: float) -> str:
    """Of the ellipsoid's cut, under the conditional."""
    share = share_in(float(picture.gaussian.probability(radius)), picture.gaussian.rank)
    return _("cut {share}").format(share=share)
