"""Bringing in a whole matrix: at the start, from an example, or from the clipboard."""

from dataclasses import replace
from functools import partial

import numpy as np

from gaussviz.controllers.covariance import constrained, set_matrix, set_mean, set_structure
from gaussviz.controllers.drafts import cause_of
from gaussviz.controllers.framing import fitted
from gaussviz.controllers.gestures import settled
from gaussviz.controllers.limits import check_matrix
from gaussviz.controllers.problems import InvalidEdit, Offer
from gaussviz.controllers.slicing import into_view
from gaussviz.files.matrix_reading import MAX_DIM
from gaussviz.maths.arrays import Array, symmetric_part
from gaussviz.maths.gaussian import Gaussian
from gaussviz.maths.repair import keep_variances
from gaussviz.maths.validity import explain_asymmetry
from gaussviz.model.document import Component, Document, Form, cells_of
from gaussviz.model.examples import EXAMPLES, START
from gaussviz.text.formatting import indexed
from gaussviz.text.i18n import _


def new_document(matrix: Array, mean: Array | None = None) -> Document:
    """One that starts invalid has its repair behind it."""
    if len(matrix) < 2:
        raise InvalidEdit(_("The window needs two variables or more: a matrix of at least 2×2."))
    if len(matrix) > MAX_DIM:
        raise InvalidEdit(_("This is too large: the limit is {limit} variables.").format(limit=MAX_DIM))
    check_matrix(matrix)
    if cause := explain_asymmetry(matrix):
        raise InvalidEdit(cause)
    matrix = symmetric_part(matrix)
    valid = keep_variances(matrix) if cause_of(matrix) else matrix
    component = Component(Gaussian(np.zeros(len(matrix)), valid), Form("covariance", cells_of(valid)))
    document = Document((component,), tuple(indexed("x", index) for index in range(len(matrix))))
    document = settled(set_matrix(document if mean is None else set_mean(document, mean), matrix))
    return into_view(replace(document, view=fitted(document)))


def starting_document() -> Document:
    return new_document(np.array(START, dtype=float))


def example_document(name: str) -> Document:
    return new_document(np.array(EXAMPLES[name].cov, dtype=float))


def adopt(document: Document, source: Document) -> Document:
    """Takes another document's Gaussians, and keeps how they are sliced and looked at."""
    return into_view(replace(source, contours=document.contours, slice=document.slice, view=document.view))


def paste_matrix(document: Document, matrix: Array) -> Document:
    if cause := explain_asymmetry(matrix):
        repair = partial(_paste_as_full, matrix=symmetric_part(matrix))
        raise InvalidEdit(
            _("Not pasted. {cause}").format(cause=cause),
            Offer(_("Use its symmetric part, (A + Aᵀ)/2"), repair),
        )
    structure = document.component.structure
    if not np.array_equal(matrix, nearest := constrained(matrix, structure)):
        raise InvalidEdit(
            _("Not pasted: that matrix is not diagonal.")
            if structure == "diagonal"
            else _("Not pasted: that matrix is not isotropic."),
            Offer(_("Switch to Full and paste it"), partial(_paste_as_full, matrix=matrix)),
            Offer(_("Paste the nearest matrix of this structure"), partial(paste_matrix, matrix=nearest)),
        )
    mean = np.zeros(len(matrix))
    mean[: document.dim] = document.component.gaussian.mean[: len(matrix)]
    return set_structure(adopt(document, new_document(matrix, mean)), structure)


def _paste_as_full(document: Document, matrix: Array) -> Document:
    return paste_matrix(set_structure(document, "full"), matrix)
