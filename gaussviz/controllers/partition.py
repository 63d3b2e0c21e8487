"""The variables as a and b. Block b is what is held, so the views show the conditional of a."""

import math
from dataclasses import replace
from functools import lru_cache, partial

from gaussviz.controllers import conditioning, projecting
from gaussviz.controllers.problems import InvalidEdit
from gaussviz.maths.blocks import Partition
from gaussviz.maths.gaussian import Gaussian, SingularCovariance
from gaussviz.model.animation import Animation, to_and_fro
from gaussviz.model.document import Document, Held
from gaussviz.model.lens import lens_of
from gaussviz.model.projection import shown
from gaussviz.text.i18n import _


def is_open(document: Document) -> bool:
    return document.dim > 2 and document.condition.partitioned


def given(document: Document) -> tuple[Held, ...]:
    """Block b, with the latest last."""
    state, projection = document.condition, document.projection
    sliced = Held(projection.pair[state.given], state.values[state.given])
    return (*projection.held, sliced) if state.alone else projection.held


def partition_of(document: Document) -> Partition:
    ordered = sorted((each.index, each.value) for each in given(document))
    return _partition(lens_of(document).turned(document.component.gaussian), *zip(*ordered, strict=True))


def obstacle(document: Document) -> str:
    if not is_open(document) or shown(document).outdated:
        return conditioning.obstacle(document)
    if not given(document):
        return _("Choose the variables that are given. They form block b, and the others block a.")
    try:
        _conditional = partition_of(document).conditional
    except SingularCovariance as error:
        return str(error)
    return ""


def opened(document: Document) -> Document:
    document = document.amended("condition", partitioned=True).amended("view", line=0)
    return document if given(document) else toggle(document, document.projection.third)


def toggle(document: Document, index: int) -> Document:
    """Moves a variable to the other block. The views then show two of a, or its only one and one of b."""
    b, pair = [each for each in given(document) if each.index != index], document.projection.pair
    if len(b) == len(given(document)):
        known = projecting.reprojected(document, held=tuple(b))
        b.append(Held(index, projecting.usual_value(known, index)))
    taken = [each.index for each in b]
    a = [each for each in range(document.dim) if each not in taken]
    if not a:
        raise InvalidEdit(_("At least one variable must remain."))
    spare = (each for each in a if each not in pair)
    first, second = (each if each in a else next(spare, each) for each in pair)
    document = projecting.show_pair(document, (first, second)).amended("condition", alone=len(a) == 1)
    if len(a) == 1:
        axis: conditioning.Variable = 0 if first in taken else 1
        document = conditioning.set_value(document, b.pop(taken.index((first, second)[axis])).value, axis)
    moved = projecting.reprojected(document, held=tuple(b))
    return replace(moved, view=projecting.refitted(moved).view)


def set_latest(document: Document, value: float) -> Document:
    if document.condition.alone:
        return conditioning.set_value(document, value, document.condition.given)
    return projecting.set_held(document, value, given(document)[-1].index)


def animation(document: Document) -> Animation:
    if not is_open(document) or document.condition.alone:
        return conditioning.animation(document)
    latest = given(document)[-1]
    own, _possible = lens_of(document).seen(document.component.gaussian, [latest.index])
    mean, reach = float(own.mean[0]), 2.5 * math.sqrt(own.cov[0, 0])
    setter = partial(projecting.set_held, index=latest.index)
    return to_and_fro(mean - reach, mean + reach, latest.value, setter)


@lru_cache(maxsize=2)
def _partition(whole: Gaussian, b: tuple[int, ...], values: tuple[float, ...]) -> Partition:
    return Partition(whole, b, values)
