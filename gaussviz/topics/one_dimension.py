"""What takes the topics' place in one dimension: an interval's probability, and a histogram of samples."""

import math
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtWidgets import QLayout

from gaussviz.controllers import events
from gaussviz.maths.probability import interval_probability, share_below
from gaussviz.maths.rounding import round_step
from gaussviz.maths.sections import bell, bell_positions
from gaussviz.model.document import Document
from gaussviz.model.marks import Curve, Dot, Label, Mark
from gaussviz.model.projection import shown
from gaussviz.model.sampling import sample_of
from gaussviz.text.formatting import percent
from gaussviz.text.i18n import _
from gaussviz.topics.common.controls import Controls
from gaussviz.topics.common.derivation import Line, signed
from gaussviz.topics.common.drawing import count_row
from gaussviz.topics.common.limits import chance, exact_text, limit_handle, limits_row, share_text
from gaussviz.topics.common.plot import Picture, area_under, between, graph, upright
from gaussviz.widgets.controls import STRETCH, column, row


def obstacle(document: Document) -> str:
    return (
        _("A variance cannot be negative, so there are no probabilities.") if shown(document).outdated else ""
    )


def interval_controls(controls: Controls) -> QLayout:
    presets = [
        controls.button(
            f"μ ± {count}σ".replace(" 1", " "), f"within-{count}", partial(events.around_mean, value=count)
        )
        for count in (1, 2, 3)
    ]
    footer = row(0, *presets, STRETCH, controls.play(_("Widen and narrow the interval")))
    results = (
        controls.readout("exact", exact_text, "cut", strong=True),
        controls.readout("share", share_text, "text"),
    )
    return column(
        controls.px(3), limits_row(controls, 0), footer, count_row(controls), STRETCH, column(0, *results)
    )


def _stretch(document: Document) -> tuple[float, float]:
    return document.view.centre[0] - document.view.half[0], document.view.centre[0] + document.view.half[0]


def interval_overlay(document: Document) -> list[Mark]:
    """In the coordinates of the curve: x₁ and density."""
    if obstacle(document):
        return []
    picture, top, (left, right) = shown(document), document.view.top, _stretch(document)
    mean, std, inset = float(picture.gaussian.mean[0]), float(picture.stds[0]), 0.015 * document.view.half[0]
    low, high = events.limits(document)[:, 0].clip(left, right).tolist()
    marks: list[Mark] = []
    if std:
        x = bell_positions(low, high, mean, std, 80)
        marks += [
            *_histogram(document),
            area_under(x, np.minimum(picture.peak * bell(x, mean, std), top), "cut", 0.3),
        ]
    for corner, (limit, _other) in enumerate(document.probability.corners):
        edge = upright(min(max(limit, left + inset), right - inset), (0, 0.85 * top))
        marks += [Curve(edge, "cut")] * (left < limit < right) + [
            replace(limit_handle(corner, 0, edge), position=edge[1])
        ]
    places = np.array([((low + high) / 2, share * top) for share in (0.1, 0.75, 0.9)])
    return [*marks, Label(chance(events.outcome(document)[0]), places, "cut", strong=True)]


def _histogram(document: Document) -> list[Mark]:
    """Its bars are densities, and their edges stay put while the samples move."""
    values, (left, right) = events.line_values(document), _stretch(document)
    width = round_step((right - left) / min(10 * max(len(values), 1) ** (1 / 3), 160))
    first, count = math.ceil(left / width), int((right - left) / width) - 1
    bins = (values - first * width) / width
    heights = np.bincount((bins.clip(-1, count) + 1).astype(np.intp), minlength=count + 2)[1:-1] / (
        max(len(values), 1) * width
    )
    x, y = (
        np.repeat((first + np.arange(count + 1)) * width, 2),
        np.pad(np.repeat(np.minimum(heights, document.view.top), 2), 1),
    )
    return [Curve(graph(x, y), "muted", "hair", fill=0.14)]


def cumulative_picture(document: Document) -> Picture:
    picture, (left, right) = shown(document), _stretch(document)
    mean, std = float(picture.gaussian.mean[0]), float(picture.stds[0])
    x = bell_positions(left, right, mean, std or 1e-6 * (right - left), 32)
    marks: list[Mark] = [
        Curve(graph(x, np.array([share_below(each, mean, std) for each in x.tolist()])), "gaussian")
    ]
    for limit in events.limits(document)[:, 0].tolist():
        place = np.array([min(max(limit, left), right), share_below(limit, mean, std)])
        marks += [
            Curve(np.array([(left, place[1]), place, (place[0], 0)]), "cut", "dashed"),
            Dot(place, "cut"),
        ]
    return Picture(between((left, right), (0, 1)), marks, (picture.names[0], _("probability below")))


def interval_lines(document: Document) -> list[Line]:
    picture, result = shown(document), chance(events.outcome(document)[0])
    mean, std, (low, high) = (
        float(picture.gaussian.mean[0]),
        float(picture.stds[0]),
        events.limits(document)[:, 0].tolist(),
    )
    event, sample = r"\Pr(a \le x \le b)", sample_of(document)
    if std == 0:
        return [
            Line(
                _("The probability of the interval"),
                (f"{event} = <cut>",),
                (result,),
                _("With σ = 0 it is all or nothing."),
            )
        ]
    density = r"p(x) = \frac{1}{\sqrt{2\pi} \, @first{\sigma}} \, e^{-(x - \mu)^2 / 2 @first{\sigma^2}}"
    rule = (
        r"\begin{matrix} \mu \pm \sigma & \mu \pm 2\sigma & \mu \pm 3\sigma \\ "
        r"<gaussian> & <gaussian> & <gaussian> \end{matrix}"
    )
    return [
        Line(
            _("The density"),
            (density, "= <gaussian>", r"\times \exp(-(x \, <text>)^2 / <first>)"),
            (picture.peak, signed(-mean), 2 * std**2),
            _("The exponent is a parabola. The factor in front makes the area 1."),
        ),
        Line(
            _("The probability of the interval"),
            (
                event + r" = \Phi(\tfrac{b - \mu}{\sigma}) - \Phi(\tfrac{a - \mu}{\sigma})",
                r"= \Phi(<cut>) - \Phi(<cut>)",
                "= <cut>",
            ),
            ((high - mean) / std, (low - mean) / std, result),
            _("A probability is an area. The density itself can be above 1."),
        ),
        Line(
            _("The 68–95–99.7 rule"),
            (rule,),
            [percent(interval_probability(-r, r)) for r in (1, 2, 3)],
            _("It holds in one dimension only."),
        ),
        Line(
            _("The samples"),
            (r"\bar{x} = <text>", r"\mu = <gaussian>", "s^2 = <text>", r"\sigma^2 = <gaussian>"),
            (sample.mean[0], mean, sample.covariance[0, 0], std**2),
            _("The histogram is scaled to area 1. The variance has the divisor {divisor}.").format(
                divisor="n − 1" if sample.ddof else "n"
            ),
        ),
    ]
