"""The Transform topic: from N(0, I) to the Gaussian, back again, or through any typed map."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from gaussviz.controllers.limits import without_dust
from gaussviz.controllers.problems import InvalidEdit
from gaussviz.maths.arrays import Array, symmetric_part
from gaussviz.maths.gaussian import Gaussian
from gaussviz.maths.geometry import pair_of
from gaussviz.maths.regions import rows_of
from gaussviz.maths.stages import MapStage, Method, colouring_stages, composed, tidy_product
from gaussviz.model.animation import Animation, to_and_fro
from gaussviz.model.document import Document
from gaussviz.model.projection import Shown, shown, shown_instead
from gaussviz.model.records import TransformMode
from gaussviz.text.i18n import _

LARGEST_ENTRY = 1e12


@dataclass(frozen=True)
class Journey:
    """Points z of N(0, I) stand at `factor·z + shift` after a number of stages."""

    stages: list[MapStage]  # in the order in which the user goes through them
    start: Array  # a square root of the selected Σ: the factor at the Gaussian's own end
    _forwards: list[MapStage]
    _backwards: bool = False
    _mean: Array | None = None  # set where the stages start from the Gaussian

    def at(self, progress: float) -> tuple[Array, Array]:
        matrix, shift = composed(self._forwards, len(self.stages) - progress if self._backwards else progress)
        if self._mean is None:
            return matrix, shift
        return tidy_product(matrix, self.start), tidy_product(matrix, self._mean) + shift

    def carried(self, progress: float) -> Array:
        """The matrix of the stages done so far."""
        return composed(self.stages, progress)[0]


def obstacle(document: Document) -> str:
    if shown(document).outdated:
        return _("This Σ is not a covariance matrix: √λ is not a real number, so no map leads to it.")
    if shown(document).singular and document.transform.mode == "whiten":
        return _("Σ is singular, and whitening would divide by √λ₂ = 0. What was flattened cannot be undone.")
    return ""


@lru_cache(maxsize=2)
def journey(document: Document) -> Journey:
    picture, state = shown(document), document.transform
    mean = picture.gaussian.mean
    if state.mode == "map":
        stages = [MapStage("map", np.array(state.matrix)), MapStage("shift", np.array(state.shift))]
        return Journey(stages, picture.semi_axes, stages, _mean=mean)
    stages = colouring_stages(
        state.method, mean, np.sqrt(picture.variances), picture.heading, picture.gaussian.cholesky
    )
    factor = composed(stages, len(stages))[0]
    if state.mode == "whiten" and not picture.singular:
        return Journey([stage.inverse() for stage in reversed(stages)], factor, stages, _backwards=True)
    return Journey(stages, factor, stages)


def picture_at(document: Document, progress: float) -> Shown:
    factor, shift = journey(document).at(progress)
    return shown_instead(
        document, Gaussian(shift, without_dust(symmetric_part(tidy_product(factor, factor.T))))
    )


def far_end(document: Document) -> Shown:
    """The end of the journey that is not the selected Gaussian."""
    return picture_at(document, 0 if document.transform.mode == "generate" else stage_count(document))


def stage_count(document: Document) -> int:
    state = document.transform
    return 2 if state.mode == "map" else 4 if state.method == "zca" else 3


def set_progress(document: Document, value: float) -> Document:
    if not 0 <= value <= stage_count(document):
        raise InvalidEdit(_("The stages run from 0 to {count}.").format(count=stage_count(document)))
    return document.amended("transform", progress=float(value))


def drag_progress(document: Document, point: Array, reach: Array) -> Document:
    value = float(point[0])
    return set_progress(document, round(value, 0 if abs(value - round(value)) <= reach[0] else 2) + 0.0)


def set_mode(document: Document, mode: TransformMode) -> Document:
    """A typed map shows its result at once."""
    return document.amended("transform", mode=mode, progress=2.0 * (mode == "map"))


def set_method(document: Document, method: Method) -> Document:
    """From the end of one method to the end of the other, so that they can be compared."""
    changed, progress = document.amended("transform", method=method), document.transform.progress
    count = stage_count(changed)
    return set_progress(changed, count if progress == stage_count(document) else min(progress, count))


def set_entry(document: Document, value: float, row: int, column: int) -> Document:
    """Column 2 is the shift b."""
    if abs(value) > LARGEST_ENTRY:
        raise InvalidEdit(_("The entries of A and b lie between −1e12 and 1e12."))
    cells = np.column_stack([document.transform.matrix, document.transform.shift])
    cells[row, column] = value
    return document.amended("transform", matrix=rows_of(cells[:, :2]), shift=pair_of(cells[:, 2]))


def animation(document: Document) -> Animation:
    def lingering(start: Document, value: float) -> Document:
        return set_progress(start, round(value - math.sin(math.tau * value) / math.tau, 3) + 0.0)

    return to_and_fro(0.0, stage_count(document), document.transform.progress, lingering)
