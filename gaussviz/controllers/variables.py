"""The variables that all the Gaussians share: their number and their names."""

from dataclasses import replace

import numpy as np

from gaussviz.controllers.components import LONGEST_NAME
from gaussviz.controllers.covariance import set_matrix
from gaussviz.controllers.gestures import all_settled
from gaussviz.controllers.limits import whole_number
from gaussviz.controllers.problems import InvalidEdit, Offer
from gaussviz.files.matrix_refusals import MAX_DIM
from gaussviz.maths.arrays import Array
from gaussviz.maths.blocks import block
from gaussviz.maths.gaussian import Gaussian
from gaussviz.model.data_records import Data
from gaussviz.model.document import Component, Document, Edit, Held, Projection
from gaussviz.text.formatting import indexed
from gaussviz.text.i18n import _


def default_names(dim: int) -> tuple[str, ...]:
    return tuple(indexed("x", index) for index in range(dim))


def without_rows(document: Document) -> Document:
    """The Gaussians and the columns' names stay."""
    return replace(document, data=Data(part=document.data.part)).amended("mixture", run=None)


def without_data(document: Document) -> Document:
    """The Gaussians stay, as far as they can be typed."""
    document = replace(without_rows(document), names=default_names(document.dim))
    return set_dimension(document, min(document.dim, MAX_DIM))


def set_dimension(document: Document, value: float) -> Document:
    """The variables that stay keep their marginal. A new one is independent of them."""
    dim = whole_number(value, 1, MAX_DIM)
    if dim == document.dim:
        return document
    _require_no_data(document, lambda document: set_dimension(without_data(document), dim))
    return _with_variables(document, list(range(min(dim, document.dim))), dim)


def add_variable(document: Document) -> Document:
    if document.dim >= MAX_DIM:
        raise InvalidEdit(_("This is too large: the limit is {limit} variables.").format(limit=MAX_DIM))
    return set_dimension(document, document.dim + 1).amended("view", cell=(document.dim, document.dim))


def remove_variable(document: Document, index: int) -> Document:
    _require_no_data(document, lambda document: remove_variable(without_rows(document), index))
    return _with_variables(
        document, [each for each in range(document.dim) if each != index], document.dim - 1
    )


def rename_variable(document: Document, text: str, index: int) -> Document:
    name = " ".join(text.split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise InvalidEdit(_("A name has 1 to {count} characters.").format(count=LONGEST_NAME))
    if name != document.names[index] and name in document.names:
        raise InvalidEdit(_("Another variable is called “{name}”.").format(name=name))
    return replace(document, names=(*document.names[:index], name, *document.names[index + 1 :]))


def _require_no_data(document: Document, instead: Edit) -> None:
    if document.data.present:
        offer = Offer(_("Remove the data"), instead)
        raise InvalidEdit(_("The data has {count} variables.").format(count=document.dim), offer)


def _with_variables(document: Document, kept: list[int], dim: int) -> Document:
    """Those that are kept, and then new ones. A variable that has no name of its own is numbered anew."""
    names = list(default_names(dim))
    for place, index in enumerate(kept):
        if document.names[index] not in default_names(max(dim, document.dim)):
            names[place] = document.names[index]
    document = replace(
        without_rows(document),  # erased points leave their model behind
        components=tuple(_resized_component(each, kept, tuple(names)) for each in document.components),
        names=tuple(names),
        ghost=document.ghost and _resized(document.ghost, kept, dim),
        projection=_carried(document.projection, kept, dim),
    )
    return all_settled(document.amended("view", line=0))


def _carried(projection: Projection, kept: list[int], dim: int) -> Projection:
    if dim <= 2 or projection.principal:
        return Projection(principal=dim > 2, inside=projection.inside)
    axes = [kept.index(index) for index in (*projection.pair, projection.third) if index in kept]
    first, second, third, *_rest = dict.fromkeys([*axes, *range(dim)])
    held = (Held(kept.index(each.index), each.value) for each in projection.held if each.index in kept)
    others = tuple(each for each in held if each.index not in (first, second))
    return Projection((first, second), held=others, third=third, inside=projection.inside)


def _resized_component(component: Component, kept: list[int], names: tuple[str, ...]) -> Component:
    valid = _resized(component.gaussian, kept, len(names))
    matrix = valid.cov
    if component.draft:
        matrix = _padded(block(component.matrix, kept, kept), len(names), component.structure == "isotropic")
    resized = replace(component, gaussian=valid, reversed=(False, False))
    return set_matrix(Document((resized,), names), matrix).component


def _resized(gaussian: Gaussian, kept: list[int], dim: int) -> Gaussian:
    gaussian = gaussian.marginal(kept)
    return Gaussian(np.pad(gaussian.mean, (0, dim - gaussian.dim)), _padded(gaussian.cov, dim))


def _padded(matrix: Array, dim: int, isotropic: bool = False) -> Array:
    """A new variable has the last one's variance, so it is on the same scale, and an isotropic Σ stays so."""
    result = np.eye(dim) * (matrix[-1, -1] if isotropic else abs(matrix[-1, -1]))
    result[: len(matrix), : len(matrix)] = matrix
    return result
