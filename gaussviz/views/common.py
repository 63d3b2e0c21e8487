"""What the plane view and the surface view show alike."""

import numpy as np

from gaussviz.maths.geometry import Box, segment_in
from gaussviz.model.marks import Curve, Dot, Mark, Note
from gaussviz.model.projection import Shown
from gaussviz.text.i18n import _


def support_marks(picture: Shown, region: Box) -> list[Mark]:
    """The line or the point that holds all of a singular Gaussian."""
    mean = picture.gaussian.mean
    if picture.gaussian.rank == 0:
        note = _("Σ = 0: all the probability sits at one point. There is no density and no inverse.")
        return [Dot(mean, "gaussian"), Note(note)]
    longest = picture.semi_axes[:, int(np.argmax(picture.variances))]
    note = _("Σ is singular: all the probability lies on a line. There is no density and no inverse.")
    return [
        Curve(segment_in(region, mean, longest), "gaussian", "dashed"),
        Curve(segment_in(region, mean, longest, -3, 3), "gaussian", "bold"),
        Note(note),
    ]


def outdated_note() -> Note:
    return Note(_("Not a covariance matrix. The faded picture is of a valid one."), "error")
