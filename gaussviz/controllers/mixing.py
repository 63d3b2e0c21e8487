"""The visible Gaussians as a mixture: their weights, and the cuts through their sum."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from gaussviz.controllers.problems import InvalidEdit
from gaussviz.maths.arrays import Array
from gaussviz.maths.mixture import Mixture
from gaussviz.maths.relief import Terrain
from gaussviz.maths.rounding import to_digits
from gaussviz.model.document import Component, Document
from gaussviz.model.lens import Lens, lens_of
from gaussviz.model.projection import Shown, shown
from gaussviz.text.i18n import _


def visible(document: Document) -> list[Component]:
    return [each for each in document.components if not each.hidden]


def pictures(document: Document) -> tuple[Shown, ...]:
    return tuple(shown(document, each) for each in visible(document))


def weights(document: Document) -> tuple[float, ...]:
    total = sum(each.weight for each in visible(document))
    return tuple(each.weight / total for each in visible(document))


def shown_weights(document: Document) -> tuple[float, ...]:
    """By Bayes' rule, each grows with the density that its Gaussian gives the held values."""
    lens = lens_of(document)
    if not lens.held:
        return weights(document)
    shares = _of_held(mixture_of(document), lens).responsibilities(lens.values)
    return tuple(np.nan_to_num(shares, nan=1 / len(shares)).tolist())


@lru_cache(maxsize=2)
def _of_held(mixture: Mixture, lens: Lens) -> Mixture:
    return Mixture(
        mixture.weights, tuple(lens.turned(each).marginal(lens.given) for each in mixture.gaussians)
    )


def mixture_of(document: Document) -> Mixture:
    return Mixture(weights(document), tuple(each.gaussian for each in visible(document)))


def terrain(document: Document) -> Terrain:
    """Of the two variables shown."""
    return _terrain(Mixture(shown_weights(document), tuple(each.gaussian for each in pictures(document))))


def obstacle(document: Document) -> str:
    for picture in pictures(document):
        if picture.outdated or picture.singular:
            cause = _("{name} is not a covariance matrix") if picture.outdated else _("{name} is singular")
            return _("{cause}, so the sum has no density. Repair or hide it.").format(
                cause=cause.format(name=picture.name)
            )
    if document.projection.held and not _of_held(mixture_of(document), lens_of(document)).has_density:
        return _("The held variables have no density under one of the Gaussians, so there are no weights.")
    return ""


def own_weight(document: Document) -> float:
    return document.component.weight / sum(each.weight for each in visible(document))


def set_weight(document: Document, value: float) -> Document:
    """The others share the rest as before."""
    rest = sum(each.weight for each in visible(document) if each is not document.component)
    if not rest:
        raise InvalidEdit(_("A lone Gaussian has weight 1. Add another with +."))
    if not 0 < value < 1:
        raise InvalidEdit(_("A weight lies above 0 and below 1."))
    scaled = tuple(
        replace(each, weight=max(each.weight / rest * (1 - value), 1e-300)) for each in document.components
    )
    return replace(document, components=scaled).with_component(replace(document.component, weight=value))


def set_fraction(document: Document, value: float) -> Document:
    if not 0 < value <= 1:
        raise InvalidEdit(_("Give a fraction of the peak above 0, and at most 1."))
    return document.amended("mixture", fraction=value)


def drag_height(document: Document, height: float) -> Document:
    return set_fraction(document, to_digits(min(max(height / terrain(document).peak, 0.001), 1.0), 3))


def drag_level(document: Document, point: Array, _reach: Array) -> Document:
    return drag_height(document, float(terrain(document).mixture.pdf(point)))


@lru_cache(maxsize=2)
def _terrain(mixture: Mixture) -> Terrain:
    return Terrain(mixture)
