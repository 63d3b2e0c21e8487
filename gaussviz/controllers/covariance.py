"""Editing μ and Σ, in every form. Numbers that the user did not touch stay exactly as they are."""

import math
from dataclasses import replace
from functools import partial

import numpy as np

from gaussviz.controllers.limits import check_matrix, check_size
from gaussviz.controllers.problems import InvalidEdit, Offer, offer_value
from gaussviz.maths import forms
from gaussviz.maths.arrays import Array
from gaussviz.maths.gaussian import Gaussian, moved
from gaussviz.maths.rounding import next_multiple
from gaussviz.maths.validity import InvalidCovariance
from gaussviz.model.document import Document, Draft, Form, FormKind, MatrixKind, Structure, cells_of
from gaussviz.model.projection import pair_block, shown, with_shown_block
from gaussviz.text.formatting import indexed, number
from gaussviz.text.i18n import _

RHO_STEP = 0.05


def numbers_of(document: Document, kind: FormKind) -> Array:
    """Σ in one of its forms: a matrix, or σ₁, σ₂, ρ, or λ₁, λ₂, θ. NaN stands for undefined."""
    component = document.component
    if component.form.kind == kind:
        numbers = np.array(component.form.numbers)
        return numbers if kind in ("spreads", "axes") else numbers.reshape(document.dim, document.dim)
    if kind == "spreads":
        return np.array(forms.spreads_of(pair_block(document)))
    if kind == "axes":
        picture = shown(document)
        return np.array(picture.draft_axes or (*picture.variances, picture.heading))
    if kind == "precision":
        return forms.inverse_of(component.matrix)
    if kind == "cholesky":
        return (
            np.full_like(component.matrix, np.nan) if component.draft else component.gaussian.cholesky.copy()
        )
    return component.matrix.copy()


def set_mean(document: Document, mean: Array) -> Document:
    if len(mean) != document.dim:
        message = _("Σ is {dim}×{dim}, so the mean must be a list of {dim} finite numbers.")
        raise InvalidEdit(message.format(dim=document.dim))
    for value in mean:
        check_size(value)
    component = document.component
    return document.with_component(replace(component, gaussian=moved(component.gaussian, mean)))


def set_mean_entry(document: Document, value: float, index: int) -> Document:
    mean = document.component.gaussian.mean.copy()
    mean[index] = value
    return set_mean(document, mean)


def set_cell(document: Document, value: float, kind: MatrixKind, row: int, column: int) -> Document:
    check_size(value)
    cells = _editable(document, kind)
    if row != column:
        _require_full(document)
    elif kind == "cholesky" and value < 0:
        message = _(
            "The diagonal of a Cholesky factor is 0 or more: it holds conditional standard deviations."
        )
        raise InvalidEdit(message, offer_value(-value, partial(set_cell, kind=kind, row=row, column=column)))
    elif document.component.structure == "isotropic":
        np.fill_diagonal(cells, value)
    cells[row, column] = value
    if kind == "cholesky":
        return with_form(document, Form(kind, cells_of(cells)), forms.from_cholesky(cells))
    cells[column, row] = value
    matrix = forms.inverse_of(cells) if kind == "precision" else cells
    return with_form(document, Form(kind, cells_of(cells)), matrix)


def set_std(document: Document, value: float, axis: int) -> Document:
    """Keeps every correlation."""
    check_size(value)
    if value < 0:
        message = _("A standard deviation cannot be negative: it must be 0 or more.")
        raise InvalidEdit(message, offer_value(-value, partial(set_std, axis=axis)))
    numbers, matrix = _editable_spreads(document)
    if document.component.structure == "isotropic":
        return with_form(document, Form("spreads", (value, value, 0.0)), value**2 * np.eye(document.dim))
    index = document.projection.pair[axis]
    matrix[index] = matrix[:, index] = matrix[index] * (value / numbers[axis] if numbers[axis] else 0.0)
    matrix[index, index], numbers[axis] = value**2, value
    return _with_spreads(document, numbers, matrix)


def set_rho(document: Document, value: float) -> Document:
    check_size(value)
    _require_full(document)
    if document.projection.principal:
        raise InvalidEdit(_("Principal components are uncorrelated. Show the variables to change ρ."))
    numbers, matrix = _editable_spreads(document)
    numbers[2] = value
    return _with_spreads(document, numbers, matrix)


def step_rho(document: Document, count: int) -> Document:
    _require_full(document)
    rho = next_multiple(_editable_spreads(document)[0][2], RHO_STEP, count)
    return set_rho(document, min(max(rho, -1.0), 1.0))


def set_eigenvalue(document: Document, value: float, axis: int) -> Document:
    check_size(value)
    numbers = numbers_of(document, "axes")
    numbers[axis] = value
    return set_axes(document, numbers, axis)


def set_angle(document: Document, value: float) -> Document:
    check_size(value)
    _require_full(document)
    return set_axes(document, np.append(numbers_of(document, "axes")[:2], value), 0)


def set_axes(document: Document, numbers: Array, edited: int) -> Document:
    """numbers: λ₁, λ₂, θ. An isotropic Σ takes both λ from the `edited` one."""
    if document.component.structure == "isotropic":
        value = float(numbers[edited])
        return with_form(document, Form("axes", (value, value, 0.0)), value * np.eye(document.dim))
    matrix = with_shown_block(document, forms.from_axes(*numbers.tolist()))
    result = with_form(document, Form("axes", cells_of(numbers)), matrix)
    if (
        result.component.draft is None and min(numbers[:2]) < 0
    ):  # the other λ is so large that this one is lost
        return set_axes(document, np.append(numbers[:2].clip(min=0), numbers[2]), edited)
    return result


def set_structure(document: Document, structure: Structure) -> Document:
    component = document.component
    if structure == component.structure:
        return document
    document = document.with_component(replace(component, structure=structure))
    if structure == "full":
        return document
    # The Gaussian behind a draft obeys the structure too, since the views show it.
    document = set_matrix(document, constrained(component.gaussian.cov, structure))
    return set_matrix(document, constrained(component.matrix, structure))


def constrained(matrix: Array, structure: Structure) -> Array:
    """The matrix of this structure that is nearest."""
    if structure == "full":
        return matrix
    variances = matrix.diagonal()
    if structure == "diagonal" or np.all(variances == variances[0]):
        return np.diag(variances)
    return variances.mean() * np.eye(len(matrix))


def set_matrix(document: Document, matrix: Array) -> Document:
    """matrix: symmetric, and of the document's size."""
    return with_form(document, Form("covariance", cells_of(matrix)), matrix)


def with_form(document: Document, form: Form, matrix: Array) -> Document:
    """An invalid matrix becomes a draft, and the last valid Gaussian stays behind it."""
    component = replace(document.component, form=form)
    if np.isnan(matrix).any():
        return document.with_component(replace(component, draft=Draft(None)))
    check_matrix(matrix)
    try:
        gaussian = Gaussian(component.gaussian.mean, matrix)
    except InvalidCovariance:
        return document.with_component(replace(component, draft=Draft(cells_of(matrix))))
    return document.with_component(replace(component, gaussian=gaussian, draft=None))


def _editable(document: Document, kind: MatrixKind) -> Array:
    """Where a form is undefined, editing it starts from the last valid Gaussian, or its variances."""
    cells = numbers_of(document, kind)
    if not np.isnan(cells).any():
        return cells
    gaussian = document.component.gaussian
    if kind == "cholesky":
        return gaussian.cholesky.copy()
    if gaussian.rank == gaussian.dim:
        return gaussian.precision.copy()
    return np.diag([1 / variance if variance else 1.0 for variance in gaussian.cov.diagonal()])


def _editable_spreads(document: Document) -> tuple[Array, Array]:
    numbers, matrix = numbers_of(document, "spreads"), document.component.matrix.copy()
    for axis, index in enumerate(document.projection.pair):
        if math.isnan(numbers[axis]):
            matrix[index, index] = document.component.gaussian.cov[index, index]
            numbers[axis] = math.sqrt(matrix[index, index])
    return np.nan_to_num(numbers), matrix


def _with_spreads(document: Document, numbers: Array, matrix: Array) -> Document:
    i, j = document.projection.pair
    first, second, rho = numbers.tolist()
    if abs(rho) > 1 and first * second == 0:
        message = _("{rho} = {value}, but a correlation lies between −1 and 1.")
        offer = offer_value(math.copysign(1.0, rho), set_rho)
        raise InvalidEdit(
            message.format(rho="ρ" if document.dim == 2 else indexed("ρ", i, j), value=number(rho)), offer
        )
    matrix[i, j] = matrix[j, i] = rho * math.sqrt(matrix[i, i] * matrix[j, j])
    return with_form(document, Form("spreads", cells_of(numbers)), matrix)


def _require_full(document: Document) -> None:
    if document.dim == 1:
        raise InvalidEdit(_("A correlation needs two variables."))
    if document.component.structure != "full":
        message = _("A diagonal or isotropic Σ has no correlation, and its axes do not turn.")
        raise InvalidEdit(message, Offer(_("Switch to Full"), partial(set_structure, structure="full")))
