"""Brings what the topics have placed in the plane back to a Gaussian that has left it behind."""

import numpy as np

from gaussviz.controllers import events
from gaussviz.controllers.density import skew_reach
from gaussviz.controllers.framing import fitted
from gaussviz.controllers.slicing import plane_into_view
from gaussviz.maths.arrays import Array
from gaussviz.maths.geometry import Pair, pair_of
from gaussviz.maths.rounding import round_step, to_multiple
from gaussviz.maths.spectrum import direction
from gaussviz.model.document import Document
from gaussviz.model.projection import others_shown, shown


def into_view(document: Document) -> Document:
    picture = shown(document)
    mean = picture.gaussian.mean
    stds = np.where(picture.stds > 0, picture.stds, picture.stds.max() or 1.0)

    shared = fitted(document).region if others_shown(document) else None  # they may be at another Gaussian

    def lost(*points: Pair) -> bool:
        """Beyond the axes that fit the Gaussian, or all within a few pixels of one place beside its mean."""
        if shared and shared.contains(np.where(np.isinf(points), shared.centre, points)).all():
            return False
        away = np.abs((np.array(points) - mean) / stds)[:, : picture.dim]
        away = away[np.isfinite(away)]
        return bool(len(away) and (away.max() > 3.3 or 0 < away.max() < 0.05))

    def near(step: Array) -> Pair:
        return pair_of(
            np.array(
                [to_multiple(at, round_step(std / 8)) for at, std in zip(mean + step, stds, strict=True)]
            )
        )

    if lost(*document.probability.corners):
        document = document.amended(
            "probability", corners=(near(stds * (-0.5, -1.5)), near(stds * (1.8, 0.4)))
        )
    if picture.dim == 1:
        return document
    if lost(*document.distance.probes):
        axes = picture.directions * stds.max() if picture.singular else picture.semi_axes
        document = document.amended("distance", probes=(near(axes @ (1.6, -0.9)), near(axes @ (0, 2.3))))
    if lost(document.condition.values):
        document = document.amended("condition", values=near(stds * (1.4, -0.7)))
    middle, std = events.across(document)
    low, high = (
        shared.extent(direction(document.probability.angle))
        if shared
        else (middle - 3.3 * std, middle + 3.3 * std)
    )
    if not low <= document.probability.offset <= high:
        document = document.amended("probability", offset=middle)
    if not 0.01 <= (abs(document.density.skew) or skew_reach(document)) / skew_reach(document) <= 1:
        document = document.amended("density", skew=skew_reach(document) / 5)
    return plane_into_view(document)
