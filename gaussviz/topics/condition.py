"""The Condition topic: marginals, the conditional, and the regression line."""

import math
import re
from functools import partial

import numpy as np
from PySide6.QtWidgets import QLayout

from gaussviz.controllers import conditioning, partition, slicing
from gaussviz.controllers.conditioning import Variable, as_slice
from gaussviz.maths.gaussian import Gaussian
from gaussviz.maths.geometry import pair_of, segment_in
from gaussviz.maths.regions import HalfPlane, polygon_in
from gaussviz.maths.sections import bell, bell_positions
from gaussviz.model.document import Document
from gaussviz.model.marks import Arrow, Busy, Curve, Dot, Handle, Ink, Label, Margin, Mark, Wire, dragging
from gaussviz.model.projection import shown, shown_instead, shown_symbols
from gaussviz.text.formatting import number
from gaussviz.text.i18n import _
from gaussviz.topics.common.controls import Controls, position_step
from gaussviz.topics.common.cuts import cut_top, plotted_stretch, vertical_plane
from gaussviz.topics.common.derivation import Line, named, signed
from gaussviz.topics.common.plot import LEFT, RIGHT, Picture, area_under, between, graph, roomy
from gaussviz.topics.partitioned import (
    partition_controls,
    partition_lines,
    partition_overlay,
    partition_picture,
)
from gaussviz.widgets.controls import STRETCH, Segmented, column, row
from gaussviz.widgets.quantity import Quantity

_VARIABLES: tuple[Variable, Variable] = 0, 1


def condition_controls(controls: Controls) -> QLayout:
    def choose(document: Document, choice: int) -> Document:
        if choice == 2:
            return partition.opened(document)
        line = 0 if partition.is_open(document) else document.view.line
        return document.amended("condition", given=choice, partitioned=False, alone=False).amended(
            "view", line=line
        )

    titles = {0: "", 1: "", 2: _("Partition")}
    choice = Segmented(
        controls.theme, titles, lambda each: controls.bar.attempt(partial(choose, choice=each)), "given-"
    )
    choice.setProperty("role", "cut")

    def show(document: Document) -> None:
        for axis, symbol in enumerate(shown_symbols(document)):
            choice[axis].setText(_("Given {name}").format(name=symbol))
        choice[2].setVisible(document.dim > 2)
        choice.set_choice(2 if partition.is_open(document) else document.condition.given)

    controls.follow(choice, show)
    header = row(0, choice, STRETCH, controls.play(_("Sweep the given value")))
    pages = controls.pages(
        partition.is_open, {False: _pair_controls(controls), True: partition_controls(controls)}
    )
    return column(controls.px(4), header, pages)


def _pair_controls(controls: Controls) -> QLayout:
    px = controls.px
    value = Quantity(
        "given-value",
        _("The given value"),
        lambda document, value: conditioning.set_value(document, value, document.condition.given),
        lambda document: position_step(document, document.condition.given),
    )
    slider = controls.slider_row(
        _("Value"),
        value,
        lambda document: as_slice(document).slice.offset,
        lambda document: slicing.offset_range(as_slice(document)),
        lambda document: (slicing.mean_offset(as_slice(document)),),
    )
    regression = controls.switch("condition", "regression", _("Regression line"))
    cut_away = controls.switch("condition", "cut_away", _("Cut away"))
    product = controls.switch("condition", "product", _("Product of the marginals"))
    switches = column(0, row(0, regression, STRETCH, cut_away), row(0, product, STRETCH))
    return column(
        px(4),
        slider,
        switches,
        controls.readout("conditional", _summary, "cut", strong=True),
        STRETCH,
    )


def _moments(document: Document) -> tuple[float, float]:
    """The conditional's mean and standard deviation."""
    sliced = as_slice(document)
    return slicing.cut_mean(sliced), 0.0 if shown(document).singular else slicing.cuts_of(sliced).std


def _summary(document: Document) -> str:
    mean, std = _moments(document)
    return _("Mean {mean}, SD {std} = √{variance}").format(
        mean=number(mean), std=number(std), variance=number(std**2)
    )


def condition_overlay(document: Document) -> list[Mark]:
    if not partition.is_open(document):
        return _pair_overlay(document)
    return partition_overlay(document) + (_pair_overlay(document) if document.condition.alone else [])


def _pair_overlay(document: Document) -> list[Mark]:
    picture, state, region = shown(document), document.condition, document.view.region
    marks: list[Mark] = [
        Margin(
            axis,
            ((1, picture.gaussian.mean[axis], picture.stds[axis]),),
            "gaussian",
            f"p({picture.names[axis]})",
        )
        for axis in _VARIABLES
    ]
    for variable in _VARIABLES:
        along = np.eye(2)[1 - variable]
        line = segment_in(region, state.values[variable] * np.eye(2)[variable], along)
        if len(line):
            given, knob = variable == state.given, line[0] + 0.93 * (line[1] - line[0])
            drag = dragging(partial(conditioning.drag_value, given=variable))
            title = _("Drag the given value of {name}").format(name=picture.names[variable])
            marks.append(
                Handle(
                    f"given-{variable + 1}",
                    title,
                    knob,
                    "cut" if given else "muted",
                    drag,
                    line if given else None,
                )
            )
            text = f"{picture.names[variable]} = {number(state.values[variable])}"
            name = Label(text, knob[None], "cut" if given else "muted", np.eye(2)[variable], strong=given)
            marks += [name] if given else [Curve(np.array([knob, line[1]]), "muted", "dashed")]
    marks += [Busy()] * (state.regression and not state.product)
    if state.product:
        product = Gaussian(picture.gaussian.mean, np.diag(picture.gaussian.cov.diagonal()))
        marks.append(Wire(shown_instead(document, product), "text", "p({}) p({})".format(*picture.names)))
    if conditioning.obstacle(document):
        return marks
    sliced = as_slice(document)
    plane = vertical_plane(sliced, dragging(partial(conditioning.drag_value, given=state.given)))
    marks += [
        plane,
        Dot(cut_top(sliced), "cut", "bell"),
        Margin(
            1 - state.given,
            ((1, *_moments(document)),),
            "cut",
            "p({} | {})".format(*picture.names[:: 1 if state.given else -1]),
        ),
    ]
    return marks + (_regression(document) if state.regression else [])


def _regression(document: Document) -> list[Mark]:
    picture, region, sliced = shown(document), document.view.region, as_slice(document)
    mean, slope, std = picture.gaussian.mean, slicing.cuts_of(sliced).slope, _moments(document)[1]
    across, along = sliced.slice.across, sliced.slice.along
    line, normal = segment_in(region, mean, across + slope * along), along - slope * across
    sides = (HalfPlane(pair_of(side * normal), side * float(normal @ mean) - 2 * std) for side in (-1, 1))
    marks: list[Mark] = [
        Curve(polygon_in(region, *sides), "cut", "none", fill=0.09),
        Curve(line, "cut", lies="bell"),
    ]
    if len(line):
        places = line[0] + np.outer([0.88, 0.16, 0.8], line[1] - line[0])
        marks.append(Label(_("regression ± 2 SD"), places, "cut", -normal * math.copysign(1, slope)))
    major = picture.directions[:, int(np.argmax(picture.variances))]
    if document.view.equal_scales and not picture.circular and len(axis := segment_in(region, mean, major)):
        places = axis[0] + np.outer([0.9, 0.12, 0.8], axis[1] - axis[0])
        marks += [
            Curve(axis, "first", "dashed", lies="bell"),
            Label(_("major axis"), places, "first", normal * math.copysign(1, slope)),
        ]
    return marks


def condition_picture(document: Document) -> Picture:
    if partition.is_open(document):
        return partition_picture(document)
    picture, free = shown(document), 1 - document.condition.given
    (mean, std), name = _moments(document), picture.names[free]
    wide_mean, wide_std = float(picture.gaussian.mean[free]), float(picture.stds[free])
    middle, reach = plotted_stretch(as_slice(document), mean, wide_std)
    span = roomy(0, 1 / (math.sqrt(math.tau) * max(std, wide_std / 8))) if wide_std else (0.0, 1.0)
    curves: list[tuple[float, float, Ink, str]] = [
        (mean, std, "cut", _("conditional")),
        (wide_mean, wide_std, "gaussian", _("marginal")),
    ]
    marks: list[Mark] = []
    for centre, spread, ink, title in curves:
        side = LEFT if (ink == "cut") == (mean < wide_mean) else RIGHT
        if spread == 0:
            top = np.array([centre, 0.8 * span[1]])
            marks += [Arrow(np.array([centre, 0.0]), top, ink), Label(title, top[None], ink, side)]
            continue
        x = bell_positions(middle - reach, middle + reach, centre, spread, 48)
        y = np.minimum(bell(x, centre, spread) / (spread * math.sqrt(math.tau)), span[1])
        place = np.array([[centre + side[0] * spread * 0.6, 0.83 * y.max()]])
        marks += [area_under(x, y, ink, 0.14), Curve(graph(x, y), ink), Label(title, place, ink, side)]
    return Picture(between((middle - reach, middle + reach), span), marks, (name, _("density")))


def condition_lines(document: Document) -> list[Line]:
    if partition.is_open(document):
        return partition_lines(document)
    picture, given, (mean, std) = shown(document), document.condition.given, _moments(document)
    free, gaussian = 1 - given, picture.gaussian
    cov, own_mean, surprise = (
        gaussian.cov,
        gaussian.mean[free],
        document.condition.values[given] - gaussian.mean[given],
    )

    def lettered(*equations: str) -> tuple[str, ...]:
        braced = (re.sub("_(#.)", r"_{\1}", each) for each in equations)
        return named(
            document, *(each.replace("#a", f"#{free + 1}").replace("#b", f"#{given + 1}") for each in braced)
        )

    lines = [
        Line(
            _("The conditional mean, from Σ's blocks"),
            lettered(
                r"@cut{\mu_{#a|#b}} = \mu_#a + \Sigma_{#a#b} \Sigma_{#b#b}^{-1} (x_#b - \mu_#b)",
                r"= <text> + \frac{<text>}{<text>} \times <cut>",
                "= <cut>",
            ),
            (own_mean, cov[0, 1], cov[given, given], surprise, mean),
            _(
                "These means form the regression line. "
                "It passes the top of every cut, but the major axis need not."
            ),
        ),
        Line(
            _("The conditional variance, from Σ's blocks"),
            lettered(
                r"@cut{\Sigma_{#a|#b}} = \Sigma_{#a#a} - \Sigma_{#a#b} \Sigma_{#b#b}^{-1} \Sigma_{#b#a}",
                r"= <gaussian> - \frac{(<text>)^2}{<text>}",
                "= <cut>",
            ),
            (cov[free, free], cov[0, 1], cov[given, given], std**2),
            _("Σ is singular: the given value fixes the other. With no Σ⁻¹ there is no square to complete.")
            if picture.singular
            else _(
                "The Schur complement. It is the same for every given value, and never above the marginal's."
            ),
        ),
    ]
    if not picture.singular:
        own, cross = gaussian.precision[free, free], gaussian.precision[0, 1]
        lines += [
            Line(
                _("Completing the square"),
                lettered(
                    r"r^2 = P_{#a#a} d_#a^2 + 2 P_{#a#b} d_#a d_#b + P_{#b#b} d_#b^2",
                    r"= <text> \, (x_#a \, <cut>)^2",
                    "+ <muted>",
                ),
                (own, signed(-mean), surprise**2 / cov[given, given]),
                _("P = Σ⁻¹ and d = x − μ. With one variable given, r² is a parabola in the other."),
            ),
            Line(
                _("The same, read off the precision"),
                lettered(
                    r"@cut{\mu_{#a|#b}} = \mu_#a - \frac{P_{#a#b}}{P_{#a#a}} d_#b",
                    r"= \mu_#a - \frac{<text>}{<text>} d_#b",
                    "= <cut>",
                    r"@cut{\Sigma_{#a|#b}} = 1 / P_{#a#a} = <cut>",
                ),
                (cross, own, mean, 1 / own),
                _(
                    "The parabola's vertex is the mean, "
                    "and its leading coefficient is the inverse of the variance."
                ),
            ),
        ]
    independent = cov[0, 1] == 0
    words = (
        _(
            "Σ is diagonal, so the product of the marginals is exactly the joint: "
            "the variables are independent."
        )
        if independent
        else _("The product of the marginals drops the covariance. It is the joint only when Σ is diagonal.")
    )
    if document.projection.held:
        words = (
            _("Given the held values, these two are independent. Without them, they need not be.")
            if independent
            else _("Even given the held values, these two are correlated.")
        )
    equations = named(
        document,
        r"p(x_{#1}) \, p(x_{#2}) " + ("=" if independent else r"\ne") + r" p(\mathbf{x})",
        r"\Sigma_{#1#2} = <text>",
    )
    return [*lines, Line(_("The product of the marginals"), equations, (cov[0, 1],), words)]
