"""The Mixture topic's plots and formulas."""

import math

import numpy as np

from gaussviz.controllers import em, mixing
from gaussviz.maths.arrays import Array
from gaussviz.maths.geometry import Pair
from gaussviz.maths.rounding import round_step
from gaussviz.maths.sections import Parts, sections, weighted_bells
from gaussviz.model.derived import PENDING
from gaussviz.model.document import Document
from gaussviz.model.marks import Curve, Dot, Handle, Label, Mark, dragging
from gaussviz.model.projection import shown
from gaussviz.text.formatting import figure
from gaussviz.text.i18n import _
from gaussviz.topics.common.cuts import line_names
from gaussviz.topics.common.derivation import Line
from gaussviz.topics.common.plot import UP, Picture, area_under, between, graph, roomy, waiting

_NORMAL = r"\mathcal{N}(\mathbf{x} \mid \boldsymbol{\mu}_k, \Sigma_k)"


def mixture_picture(document: Document) -> Picture:
    return {"sum": _profile, "em": _climb, "bic": _bic}[document.mixture.part](document)


def _profile(document: Document) -> Picture:
    """The vertical cut, or else the first variable's marginal: the parts and their sum."""
    state, region, names = document.slice, document.view.region, shown(document).names
    weighted = list(zip(mixing.shown_weights(document), mixing.pictures(document), strict=True))
    parts: Parts = tuple((weight, each.gaussian.mean[0], each.stds[0]) for weight, each in weighted)
    along, titles, highest = np.array([1.0, 0.0]), (names[0], _("marginal density")), 0.0
    if document.mixture.cut == "vertical":
        cuts = [
            (weight, sections(each.gaussian.mean, each.semi_axes, state.across, state.along))
            for weight, each in weighted
        ]
        parts = tuple(
            (weight * each.area(state.offset), float(each.mean(state.offset)), each.std)
            for weight, each in cuts
        )
        along, titles, highest = (
            state.along,
            (line_names(state, *names)[1], _("the cut")),
            mixing.terrain(document).peak,
        )
    low, high = region.extent(along)
    x, heights = weighted_bells(parts, low, high, 64)
    total = heights.sum(axis=0)
    marks: list[Mark] = [
        area_under(x, y, each.colour) for y, (_weight, each) in zip(heights, weighted, strict=True)
    ]
    marks.append(Curve(graph(x, total), "cut" if highest else "text"))
    return Picture(between((low, high), roomy(0, highest or float(total.max()))), marks, titles)


def _span(values: Array) -> Pair:
    step = round_step(max(float(np.ptp(values)), 1.0, 1e-9 * float(np.abs(values).max())) / 3)
    return math.floor(values.min() / step - 0.1) * step, math.ceil(values.max() / step + 0.1) * step


def _climb(document: Document) -> Picture:
    run, now = em.current_run(document), em.log_likelihood(document)
    if now is PENDING or now is None:
        return waiting("" if now is PENDING else _("No likelihood"))
    values = np.array(run.log_likelihoods if run else [now])
    points = graph(np.arange(len(values), dtype=float), values)
    marks: list[Mark] = [Curve(points, "gaussian"), Dot(points[-1], "cut")]
    return Picture(
        between((0, round_step(max(len(values), 10))), _span(values)),
        marks,
        ("", _("log-likelihood by iteration")),
    )


def _scores(document: Document) -> dict[int, float]:
    fits = enumerate(em.comparison(document), 1)
    return {count: fit.bic for count, fit in fits if fit is not PENDING and fit.bic is not None}


def _bic(document: Document) -> Picture:
    scores, most = _scores(document), len(em.comparison(document))
    if not scores:
        return waiting("" if PENDING in em.comparison(document) else _("No likelihood"))
    points, count = np.array(list(scores.items())), document.mixture.count
    marks: list[Mark] = [Curve(points, "gaussian"), *(Dot(point, "gaussian") for point in points)]
    if count in scores:
        drag = dragging(
            lambda document, point, _reach: em.set_count(document, min(max(round(point[0]), 1), most))
        )
        marks.append(
            Handle("count", _("Number of components"), np.array([count, scores[count]]), "cut", drag, points)
        )
    lowest = points[points[:, 1].argmin()]
    marks.append(Label(_("lowest: {count}").format(count=f"K = {lowest[0]:.0f}"), lowest[None], "good", UP))
    return Picture(
        between((0.5, most + 0.5), _span(points[:, 1])),
        marks,
        ("K", "BIC"),
        tuple((each, str(each)) for each in range(1, most + 1)),
    )


def mixture_lines(document: Document) -> list[Line]:
    return {"sum": _sum_lines, "em": _em_lines, "bic": _bic_lines}[document.mixture.part](document)


def _sum_lines(document: Document) -> list[Line]:
    words = {
        "none": _(
            "The weights add up to 1, so the volume is 1. "
            "Each contour is labelled with the probability inside it (2-D)."
        ),
        "level": _("A level cut is no longer an ellipse, and can fall into pieces."),
        "vertical": _(
            "A vertical cut is a sum of bells. "
            "Each counts by its weight times its own marginal density there."
        ),
    }[document.mixture.cut]
    colours = [each.colour for each in mixing.visible(document)]
    terms = [
        rf"{'+' if index else '='} <{colour}> \, \mathcal{{N}}_{index + 1}"
        for index, colour in enumerate(colours)
    ]
    reweighted = Line(
        _("Holding changes the weights"),
        (r"\pi_k' \propto \pi_k \, \mathcal{N}_k(\mathbf{x}_b)", r"p(\mathbf{x} \mid \mathbf{x}_b)", *terms),
        mixing.shown_weights(document),
        _("Each weight is multiplied by the density that its Gaussian gives the held values."),
        digits=6,
    )
    return [
        *[reweighted] * bool(document.projection.held),
        Line(
            _("The weighted sum"),
            (rf"p(\mathbf{{x}}) = \sum_k \pi_k \, {_NORMAL}", *terms),
            mixing.weights(document),
            words,
            digits=6,
        ),
    ]


def _em_lines(document: Document) -> list[Line]:
    run, now = em.current_run(document), em.log_likelihood(document)
    value, likelihood = "…" if now is PENDING else figure(now), r"\ell = <cut>"
    if run and run.collapsed:
        names = ", ".join(mixing.visible(document)[index].name for index in run.collapsed)
        words = _(
            "{names}: no points, or only points that span no volume. "
            "The likelihood then has no maximum, so its figure means nothing. "
            "Start again, or use fewer components."
        )
        return [
            Line(
                _("A component has collapsed"),
                (r"|\Sigma_k| \to 0", r"\ell \to \infty"),
                (),
                words.format(names=names),
            )
        ]
    if run and run.half_steps % 2:
        equation = (
            r"\gamma_{ik} = \frac{\pi_k \, "
            r"\mathcal{N}_k(\mathbf{x}_i)}{\sum_j \pi_j \, \mathcal{N}_j(\mathbf{x}_i)}"
        )
        return [
            Line(
                _("E step: responsibilities"),
                (equation, likelihood),
                (value,),
                _("Each point is coloured by the probability that each Gaussian drew it."),
                9,
            )
        ]
    if run and run.half_steps and not run.converged:
        equations = (
            r"\pi_k = \tfrac{1}{n} \sum_i \gamma_{ik}",
            r"\boldsymbol{\mu}_k = \tfrac{\sum_i \gamma_{ik} \mathbf{x}_i}{\sum_i \gamma_{ik}}",
            likelihood,
        )
        return [
            Line(
                _("M step: weighted fits"),
                equations,
                (value,),
                _("Each μ and Σ is refitted with those weights. The log-likelihood cannot fall."),
                9,
            )
        ]
    if run and run.converged:
        words = _("This is a local maximum. Another start may find a higher one.")
    elif run or len(mixing.visible(document)) == 1:  # there are no borders yet
        words = _("The E step will share the points out among the Gaussians.")
    else:
        words = _(
            "The dashed lines are where the most responsible Gaussian changes, in the two variables shown."
        )
    return [
        Line(
            _("The log-likelihood"),
            (r"\ell = \sum_i \ln \sum_k \pi_k \, \mathcal{N}_k(\mathbf{x}_i)", "= <cut>"),
            (value,),
            words,
            9,
        )
    ]


def _bic_lines(document: Document) -> list[Line]:
    fits, scores, count = em.comparison(document), _scores(document), document.mixture.count
    fit = fits[count - 1] if count <= len(fits) else None
    numbers = (
        ["…"] * 3
        if fit is PENDING or fit is None
        else [str(fit.parameters), figure(fit.log_likelihood), figure(fit.bic)]
    )
    if fit is None:
        words = _("There are too few rows for so many components.")
    elif fit is not PENDING and fit.collapsed:
        words = _("Every start collapsed, so this number of components has no BIC.")
    elif PENDING in fits or not scores:
        words = _("Working…")
    else:
        words = _("BIC is lowest at K = {count}. Each of the m parameters must earn its place.").format(
            count=min(scores, key=scores.__getitem__)
        )
    equations = "m = <text>", r"\ell = <text>", r"\mathrm{BIC} = m \ln n - 2 \ell = <cut>"
    return [Line(_("The best fit with K = {count}").format(count=count), equations, numbers, words, 9)]
