"""The Density topic's formulas."""

import math

import numpy as np

from gaussviz.controllers import density, probing
from gaussviz.maths.spectrum import direction
from gaussviz.model.document import Document
from gaussviz.model.projection import shown, shown_block
from gaussviz.text.i18n import _
from gaussviz.topics.common.derivation import Line, matrix, signed, vector

_FORM = r"(\mathbf{x} - \boldsymbol{\mu})^T \Sigma^{-1} (\mathbf{x} - \boldsymbol{\mu})"
_POLYNOMIAL = r"= <text> \, d_1^2", r"<text> \, d_1 d_2", r"<text> \, d_2^2"
_TERM = (
    r"@first{{{0} \mathbf{{u}}_1 \mathbf{{u}}_1^T {1}}} + @second{{{2} \mathbf{{u}}_2 \mathbf{{u}}_2^T {3}}}"
)


def density_lines(document: Document) -> list[Line]:
    return {"formula": _stage, "terms": _terms, "skew": _skew, "direction": _direction}[
        document.density.part
    ](document)


def _stage(document: Document) -> list[Line]:
    picture, stage = shown(document), document.density.stage
    (a, b), (_mirrored, c) = picture.gaussian.precision.tolist()
    if stage == "square":
        words = _("With d = x − μ. It is 0 at the mean, and each contour is a level of this bowl.")
        return [
            Line(
                _("1. The quadratic form"),
                (f"r^2 = {_FORM}", *_POLYNOMIAL),
                (a, signed(2 * b), signed(c)),
                words,
            )
        ]
    if stage == "exponent":
        words = _("Times −1/2, the bowl hangs below zero. Its highest point is the mean.")
        return [
            Line(
                _("2. The exponent"),
                (rf"-r^2/2 = -\tfrac{{1}}{{2}} {_FORM}", *_POLYNOMIAL),
                (-a / 2, signed(-b), signed(-c / 2)),
                words,
            )
        ]
    determinant = picture.gaussian.determinant
    if stage == "exponential":
        equations = (
            r"\int e^{-r^2/2} \, d\mathbf{x} = 2\pi \sqrt{|\Sigma|}",
            r"= 2\pi \sqrt{<text>} = <gaussian>",
        )
        words = _("The exponential makes it a bell of height 1. Its volume is not yet 1.")
        return [
            Line(_("3. The exponential"), equations, (determinant, math.tau * math.sqrt(determinant)), words)
        ]
    equations = r"p(\mathbf{x}) = \frac{e^{-r^2/2}}{2\pi \sqrt{|\Sigma|}}", r"= <gaussian> \, e^{-r^2/2}"
    words = _("Divided by its volume, the bell has volume 1. So a wider bell is a lower one.")
    return [Line(_("4. The normalising factor"), equations, (picture.peak,), words)]


def _terms(document: Document) -> list[Line]:
    picture = shown(document)
    values, vectors = np.array(picture.variances), picture.directions
    outers = np.array([np.outer(each, each) for each in vectors.T])
    columns = r"\begin{bmatrix} <first> & <second> \\ <first> & <second> \end{bmatrix}"
    diagonal = r"\begin{bmatrix} <first> & 0 \\ 0 & <second> \end{bmatrix}"
    parts = "= " + matrix("first"), "+ " + matrix("second")
    lines = [
        Line(
            _("Σ from its eigenvectors"),
            (r"\Sigma = U \Lambda U^T", "U = " + columns, r"\Lambda = " + diagonal),
            (*vectors.ravel(), *values),
            _("The columns of U are u₁ and u₂. Λ holds the variance along each."),
        ),
        Line(
            _("Σ term by term"),
            (r"\Sigma = " + _TERM.format(r"\lambda_1", "", r"\lambda_2", ""), *parts),
            (values[:, None, None] * outers).ravel(),
            _("Each term alone is a singular Gaussian on one axis."),
        ),
    ]
    if picture.singular:
        words = _("Σ is singular: this term would divide by 0, so there is no inverse.")
        return [
            *lines,
            Line(
                _("Σ⁻¹ term by term"),
                (r"@second{\mathbf{u}_2 \mathbf{u}_2^T / \lambda_2}", r"\lambda_2 = <second>"),
                (values.min(),),
                words,
            ),
        ]
    equation = r"\Sigma^{-1} = " + _TERM.format("", r"/ \lambda_1", "", r"/ \lambda_2")
    words = _("The same eigenvectors, with 1/λ. Each term alone allows a strip.")
    return [
        *lines,
        Line(_("Σ⁻¹ term by term"), (equation, *parts), (outers / values[:, None, None]).ravel(), words),
    ]


def _skew(document: Document) -> list[Line]:
    picture, skew, reading = shown(document), document.density.skew, probing.reading(document, 0)
    precision, (first, second) = picture.gaussian.precision, reading.point - picture.gaussian.mean
    cross, square = skew * (first * second), reading.radius**2
    return [
        Line(
            _("The exponent does not change"),
            (
                r"\mathbf{d}^T (\Sigma^{-1} + @cut{K}) \mathbf{d} = r^2 + @cut{a d_1 d_2 - a d_2 d_1}",
                "= <gaussian>",
                "<cut>",
                "<cut>",
                "= <gaussian>",
            ),
            (square, signed(cross), signed(-cross), square),
            _("The two new terms cancel at every point, so the bell stays as it is."),
        ),
        Line(
            _("Only the symmetric part counts"),
            (
                r"\Sigma^{-1} + @cut{K} = " + matrix("cut"),
                r"|\Sigma^{-1} + @cut{K}| = <cut>",
                r"|\Sigma^{-1}| = <gaussian>",
            ),
            (
                *(precision + skew * np.array([[0, 1], [-1, 0]])).ravel(),
                1 / picture.gaussian.determinant + skew**2,
                1 / picture.gaussian.determinant,
            ),
            _("The determinant grows by a², so the normaliser uses the symmetric part."),
        ),
    ]


def _direction(document: Document) -> list[Line]:
    angle, variance = document.density.angle, density.variance_along(document)
    terms, ink = (
        density.variance_terms(document, np.array([angle])).ravel(),
        "error" if variance < 0 else "cut",
    )
    if shown(document).outdated:
        words = _(
            "Along the red directions this variance is negative. "
            "No data can do that, so Σ must be positive semi-definite."
        )
    elif shown(document).singular:
        words = _("Along u₂ the variance is 0: every sample has the same shadow.")
    else:
        words = _("The variance of the samples' shadows on z: λ₁ along u₁, λ₂ along u₂.")
    split = (
        r"\mathbf{z}^T \Sigma \mathbf{z} = @first{\lambda_1 (\mathbf{z}^T \mathbf{u}_1)^2} + "
        r"@second{\lambda_2 (\mathbf{z}^T \mathbf{u}_2)^2}"
    )
    return [
        Line(
            _("The variance along z"),
            (split, "= <first>", "<second>", f"= <{ink}>"),
            (terms[0], signed(terms[1]), variance),
            words,
        ),
        Line(
            _("The same from Σ's cells"),
            (
                r"\mathbf{z} = " + vector("cut"),
                r"\Sigma = " + matrix("text"),
                (
                    rf"\mathrm{{Var}}(\mathbf{{z}}^T \mathbf{{x}}) = "
                    rf"\mathbf{{z}}^T \Sigma \mathbf{{z}} = <{ink}>"
                ),
            ),
            (*direction(angle), *shown_block(document).ravel(), variance),
            _("z is a unit vector, so zᵀx is the position along it."),
        ),
    ]
