"""Explains an invalid draft, and offers its repairs."""

from functools import partial

import numpy as np

from gaussviz.controllers.covariance import constrained, numbers_of, set_matrix
from gaussviz.controllers.limits import without_dust
from gaussviz.controllers.problems import Offer, Problem
from gaussviz.maths.arrays import Array, symmetric_part
from gaussviz.maths.blocks import correlations
from gaussviz.maths.forms import spreads_of
from gaussviz.maths.repair import keep_variances, nearest_covariance
from gaussviz.maths.validity import InvalidCovariance, check_covariance
from gaussviz.model.document import Document
from gaussviz.text.formatting import indexed, number
from gaussviz.text.i18n import _


def explain_draft(document: Document) -> Problem | None:
    component = document.component
    if component.draft is None:
        return None
    back = Offer(_("Back to the last valid matrix"), partial(set_matrix, matrix=component.gaussian.cov))
    if component.form.kind == "precision":
        return Problem(_explain_precision(document), (back,))
    matrix = component.matrix
    nearest = constrained(without_dust(nearest_covariance(matrix)), component.structure)
    offers = (
        _offer_bell(matrix),
        Offer(_("Nearest valid matrix (singular)"), partial(set_matrix, matrix=nearest)),
    )
    if component.form.kind == "axes":
        axis = int(np.argmin(component.form.numbers[:2]))
        message = _("{name} = {value} is the variance along an eigenvector, so it must be 0 or more.")
        value = number(component.form.numbers[axis])
        return Problem(message.format(name=indexed("λ", axis), value=value), (back, offers[1]))
    return Problem(cause_of(matrix), (*_offer_correlations(matrix), *offers))


def _offer_correlations(matrix: Array) -> list[Offer]:
    """Unless that is the nearest valid matrix anyway."""
    variances = matrix.diagonal()
    if len(matrix) < 3 or variances.min() <= 0 or np.all(variances == 1):
        return []

    def repair(document: Document) -> Document:
        repaired = nearest_covariance(correlations(matrix)) * np.outer(np.sqrt(variances), np.sqrt(variances))
        np.fill_diagonal(repaired, variances)
        return set_matrix(document, symmetric_part(repaired))

    return [Offer(_("Keep the variances, with the nearest valid correlations"), repair)]


def cause_of(matrix: Array) -> str:
    """Why it is no covariance matrix; empty if it is one."""
    try:
        check_covariance(matrix)
    except InvalidCovariance as error:
        return str(error)
    return ""


def _offer_bell(matrix: Array) -> Offer:
    repaired = keep_variances(matrix)
    if matrix.diagonal().min() < 0:
        title = _("Make the variances positive")
    elif len(matrix) > 2:
        title = _("Keep the variances, weaken the correlations")
    else:
        rho = np.nan_to_num(spreads_of(repaired)[2])
        title = _("Keep the variances, with ρ\u00a0=\u00a0{value}").format(value=number(rho))
    return Offer(title, partial(set_matrix, matrix=repaired))


def _explain_precision(document: Document) -> str:
    precision = numbers_of(document, "precision")
    diagonal = precision.diagonal()
    if diagonal.min() <= 0:
        return _("The diagonal of Σ⁻¹ holds inverse variances, so it must be above 0.")
    if len(precision) > 2:
        return _("Σ⁻¹ must be positive definite: every eigenvalue above 0. This one is not.")
    message = _(
        "Σ⁻¹ must be positive definite. With this diagonal, the other entry must lie strictly "
        "between −{bound} and {bound}."
    )
    return message.format(bound=number(float(np.sqrt(diagonal.prod()))))


def suspect_cells(matrix: Array) -> np.ndarray:
    """The cells of an invalid matrix to look at first."""
    diagonal = matrix.diagonal()
    if diagonal.min() < 0:
        return np.diag(diagonal < 0)
    off_diagonal = ~np.eye(len(matrix), dtype=bool)
    too_large = off_diagonal & (matrix**2 > np.outer(diagonal, diagonal))
    return too_large if too_large.any() else off_diagonal & (matrix != 0)
