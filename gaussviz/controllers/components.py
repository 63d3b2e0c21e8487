"""Several Gaussians, and the ghost."""

from dataclasses import replace
from string import ascii_uppercase

import numpy as np

from gaussviz.controllers.limits import LARGEST
from gaussviz.controllers.problems import InvalidEdit
from gaussviz.maths.arrays import Array
from gaussviz.maths.gaussian import Gaussian
from gaussviz.maths.rounding import to_digits
from gaussviz.model.document import Component, Document, Form, cells_of
from gaussviz.model.projection import shown
from gaussviz.text.i18n import _

MOST_COMPONENTS = 8
LONGEST_NAME = 40
# Where each new Gaussian goes, in standard deviations from the first.
_PLACES = (0, 0), (1, -3), (-1, 3), (3, 2), (-3, -2), (4, -2), (-4, 2), (2, 5)


def component_of(gaussian: Gaussian) -> Component:
    return Component(gaussian, Form("covariance", cells_of(gaussian.cov)))


def append(document: Document, component: Component) -> Document:
    """With the first colour and letter that are free. It is selected."""
    if len(document.components) >= MOST_COMPONENTS:
        raise InvalidEdit(_("At most {count} Gaussians can be shown.").format(count=MOST_COMPONENTS))
    colour, names = _free_colour(document), {each.name for each in document.components}
    name = next(letter for letter in ascii_uppercase[colour:] if letter not in names)
    weight = float(np.mean([each.weight for each in document.components]))
    components = (
        *document.components,
        replace(component, name=name, colour=colour, hidden=False, weight=weight),
    )
    return replace(document, components=components, selected=len(components) - 1)


def add(document: Document) -> Document:
    """An uncorrelated one beside the first, and of a like size."""
    first = document.components[0].gaussian
    variances = np.array([to_digits(variance, 1) or 1.0 for variance in first.cov.diagonal().tolist()])
    if variances.max() < 25 * variances.min():
        variances[:] = variances.min()
    place = np.zeros(document.dim)
    place[list(document.projection.pair)[: document.dim]] = np.subtract(
        _PLACES[_free_colour(document)], _PLACES[document.components[0].colour]
    )[-document.dim :]
    steps = [to_digits(step, 1) for step in (place * np.sqrt(variances)).tolist()]
    return append(
        document, component_of(Gaussian((first.mean + steps).clip(-LARGEST, LARGEST), np.diag(variances)))
    )


def duplicate(document: Document) -> Document:
    return append(document, document.component)


def rename(document: Document, text: str) -> Document:
    name = " ".join(text.split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise InvalidEdit(_("A name has 1 to {count} characters.").format(count=LONGEST_NAME))
    if name != document.component.name and any(each.name == name for each in document.components):
        raise InvalidEdit(_("Another Gaussian is called “{name}”.").format(name=name))
    return document.with_component(replace(document.component, name=name))


def select(document: Document, index: int) -> Document:
    """A hidden one is shown again."""
    document = replace(document, selected=index)
    return document.with_component(replace(document.component, hidden=False))


def nearest(document: Document, point: Array, reach: Array) -> int | None:
    """The visible Gaussian that a click means. Each is blurred by `reach`, so that a line can be hit."""
    distances = {}
    for index, component in enumerate(document.components):
        if not component.hidden:
            gaussian, count = shown(replace(document, selected=index)).gaussian, min(document.dim, 2)
            blurred = Gaussian(gaussian.mean, gaussian.cov + np.diag(np.square(reach / 3)))
            distances[index] = float(blurred.marginal(range(count)).mahalanobis(point[:count]))
    best = min(distances, key=distances.__getitem__)
    return best if distances[best] < 3.5 else None


def next_visible(document: Document) -> int:
    """The selected one, if there is no other."""
    count = len(document.components)
    following = ((document.selected + step) % count for step in range(1, count + 1))
    return next(index for index in following if not document.components[index].hidden)


def hide(document: Document) -> Document:
    if (other := next_visible(document)) == document.selected:
        raise InvalidEdit(_("One Gaussian must stay visible."))
    return select(document.with_component(replace(document.component, hidden=True)), other)


def remove(document: Document) -> Document:
    index, other = document.selected, next_visible(document)
    rest = document.components[:index] + document.components[index + 1 :]
    if not rest:
        raise InvalidEdit(_("One Gaussian must stay visible."))
    return select(replace(document, components=rest), 0 if other == index else other - (other > index))


def toggle_ghost(document: Document) -> Document:
    return replace(document, ghost=None if document.ghost else document.component.gaussian)


def _free_colour(document: Document) -> int:
    return min(set(range(MOST_COMPONENTS)) - {each.colour for each in document.components}, default=0)
