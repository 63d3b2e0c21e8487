"""The matrix of each stage, and what the stages do to the height."""

import math

import numpy as np

from gaussviz.controllers import transforming
from gaussviz.maths.arrays import Array
from gaussviz.maths.stages import composed
from gaussviz.model.document import Document
from gaussviz.model.marks import Curve, Handle, Mark, dragging
from gaussviz.model.projection import shown
from gaussviz.text.i18n import _
from gaussviz.topics.common.derivation import Line, matrix, vector
from gaussviz.topics.common.plot import Picture, between, graph, roomy, upright

# Per method: the symbols of its linear stages from z to x, and of their inverses.
_SYMBOLS = {
    "pca": ((r"\Lambda^{1/2}", r"\Lambda^{-1/2}"), ("U", "U^T")),
    "zca": (("U^T", "U"), (r"\Lambda^{1/2}", r"\Lambda^{-1/2}"), ("U", "U^T")),
    "cholesky": (("D", "D^{-1}"), ("S", "S^{-1}")),
}


def stage_name(document: Document, index: int) -> str:
    stages = transforming.journey(document).stages
    if index and stages[index].kind == "rotate" and any(stage.kind == "rotate" for stage in stages[:index]):
        return _("rotate back")
    names = {
        "scale": _("scale"),
        "rotate": _("rotate"),
        "shear": _("shear"),
        "shift": _("shift"),
        "map": _("apply A"),
    }
    return names[stages[index].kind]


def transform_picture(document: Document) -> Picture:
    """By area rather than height, which is infinite wherever the map is singular."""
    stages, progress = transforming.journey(document).stages, document.transform.progress
    steps, areas = [0.0], [1.0]
    for index, stage in enumerate(stages):
        shares = np.linspace(0, 1, 13)[1:] if stage.kind in ("scale", "map") else np.ones(1)
        areas += [areas[-1] * _area(stage.part(share)[0]) for share in shares.tolist()]
        steps += (index + shares).tolist()
    span = roomy(0, max(areas))
    region, line = between((0, len(stages)), span), upright(progress, span)
    knob = np.array([progress, _area(composed(stages, progress)[0])])
    marks: list[Mark] = [
        Curve(graph(np.array(steps), np.array(areas)), "gaussian"),
        Curve(line, "cut", "thin"),
        Handle("progress", _("Stages done"), knob, "cut", dragging(transforming.drag_progress), line),
    ]
    ticks = tuple((float(index), str(index)) for index in range(len(stages) + 1))
    return Picture(region, marks, ("", _("|det|, which divides the height")), ticks)


def transform_lines(document: Document) -> list[Line]:
    return (
        _map_lines(document)
        if document.transform.mode == "map"
        else [_stage_line(document), _whole_line(document)]
    )


def _area(cells: Array) -> float:
    (a, b), (c, d) = cells.tolist()
    return 0.0 if math.isclose(a * d, b * c, rel_tol=1e-14) else abs(a * d - b * c)


def _symbols(document: Document) -> list[str]:
    """In the order of the stages, without the shift."""
    pairs = _SYMBOLS[document.transform.method]
    return (
        [inverse for _symbol, inverse in pairs[::-1]]
        if document.transform.mode == "whiten"
        else [symbol for symbol, _inverse in pairs]
    )


def _stage_line(document: Document) -> Line:
    state, stages = document.transform, transforming.journey(document).stages
    index, whitens = max(math.ceil(state.progress) - 1, 0), state.mode == "whiten"
    stage, symbols = stages[index], _symbols(document)
    title = _("Stage {index}: {name}").format(index=index + 1, name=stage_name(document, index))
    shift = r"\boldsymbol{\mu}"
    marked = [
        rf"@cut{{{symbol}}}" if place == index - whitens else symbol for place, symbol in enumerate(symbols)
    ]
    product, moved = " ".join(marked[::-1]), rf"@cut{{{shift}}}" if stage.kind == "shift" else shift
    whole = (
        rf"\mathbf{{z}} = {product} (\mathbf{{x}} - {moved})"
        if whitens
        else rf"\mathbf{{x}} = {product} \mathbf{{z}} + {moved}"
    )
    if stage.kind == "shift":
        words = _("A shift moves the mean, and leaves the shape and the height.")
        return Line(
            title, (whole, f"@cut{{{shift}}} = {vector('cut')}"), shown(document).gaussian.mean, words
        )
    words = {
        "scale": _("Scaling changes the area by the determinant, and the height by its inverse."),
        "rotate": _("A rotation keeps lengths, areas and the height."),
        "shear": _("A shear adds a multiple of the first coordinate to the second. It keeps areas."),
    }[stage.kind]
    if stage.kind == "scale" and shown(document).singular:
        words = _("Σ is singular: a factor of 0 flattens the plane, and leaves no density.")
    return Line(
        title,
        (whole, f"@cut{{{symbols[index - whitens]}}} = {matrix('cut')}"),
        stage.part(1)[0].ravel(),
        words,
    )


def _whole_line(document: Document) -> Line:
    state, journey = document.transform, transforming.journey(document)
    name, check = ("W", r"W \Sigma W^T = I") if state.mode == "whiten" else ("B", r"B B^T = \Sigma")
    words = {
        "pca": _("PCA lines the eigenvectors up with the axes."),
        "zca": _("ZCA rotates back. Its matrix is symmetric, and it moves the points least."),
        "cholesky": _(
            "Cholesky is a scale and a shear. Its matrix is triangular, so the first variable is only scaled."
        ),
    }[state.method]
    equations = f"{name} = {' '.join(_symbols(document)[::-1])}", "= " + matrix("gaussian"), check
    return Line(_("The whole map"), equations, journey.carried(len(journey.stages)).ravel(), words)


def _map_lines(document: Document) -> list[Line]:
    picture, result, area = (
        shown(document),
        transforming.far_end(document),
        _area(np.array(document.transform.matrix)),
    )
    moments = (
        r"A \Sigma A^T = " + matrix("gaussian"),
        r"A \boldsymbol{\mu} + \mathbf{b} = " + vector("gaussian"),
    )
    words = (
        _("The result is singular: it has no density.")
        if result.singular
        else _("A linear map of a Gaussian is a Gaussian.")
    )
    lines = [
        Line(
            _("The result y = Ax + b"), moments, (*result.gaussian.cov.ravel(), *result.gaussian.mean), words
        )
    ]
    if result.singular or picture.singular:
        words = _("Everything lands on a line or a point, where the height has no limit.")
        return [*lines, Line(_("The height"), (r"|\det A| = <cut>",), (area,), words)]
    equations = r"p(\mathbf{y}) = \frac{p(\mathbf{x})}{|\det A|}", r"\frac{<muted>}{<cut>} = <gaussian>"
    words = _("At the peak. Areas grow by |det A|, so the height falls by as much, and the volume stays 1.")
    return [*lines, Line(_("The height"), equations, (picture.peak, area, result.peak), words)]
