"""The Condition topic with three or more variables: the blocks of Σ and Σ⁻¹, and what follows from them."""

import math
from functools import lru_cache, partial
from itertools import zip_longest

import numpy as np
from PySide6.QtWidgets import QLayout, QSizePolicy

from gaussviz.controllers import partition
from gaussviz.controllers.spans import spans_of
from gaussviz.maths.arrays import Array
from gaussviz.maths.blocks import Partition
from gaussviz.maths.geometry import pair_of
from gaussviz.maths.rounding import round_step
from gaussviz.model.document import Document
from gaussviz.model.lens import lens_of, listed_coordinates
from gaussviz.model.marks import Ink, Mark, Matrix, Wire
from gaussviz.model.projection import shown_marginal
from gaussviz.text.i18n import _, holding_text
from gaussviz.topics.common.controls import Controls
from gaussviz.topics.common.derivation import Line, current_matrices
from gaussviz.topics.common.plot import Picture, bar, between
from gaussviz.widgets.controls import column, holding, label, row
from gaussviz.widgets.matrices import MOST_NUMBERED
from gaussviz.widgets.quantity import Quantity
from gaussviz.widgets.rich_text import plain_tip


def partition_controls(controls: Controls) -> QLayout:
    px, chips = controls.px, []
    for place in range(MOST_NUMBERED):
        toggle = partial(_toggle, place=place)
        chips.append(controls.button("", f"block-{place + 1}", toggle))
        chips[-1].setCheckable(True)
        chips[-1].setProperty("role", "block")
        chips[-1].setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        chips[-1].setMaximumWidth(px(46))
    holder = holding(row(px(2), *chips))

    def show(document: Document) -> None:
        lens, indices, b = (
            lens_of(document),
            _with_chips(document),
            [each.index for each in partition.given(document)],
        )
        for chip, index in zip_longest(chips, indices):
            chip.setVisible(index is not None)
            if index is not None:
                chip.setText(lens.symbol(index) if len(indices) <= 7 else str(index + 1))
                chip.setAccessibleName(lens.names[index])
                chip.setToolTip(plain_tip(lens.names[index]))
                chip.setChecked(index in b)

    controls.follow(holder, show)
    controls.bar.toggled.connect(
        lambda: show(controls.session.document)
    )  # a refused click must not stay down
    value = Quantity(
        "latest-given",
        _("The given value"),
        partition.set_latest,
        lambda document: round_step(_span(document)[1] / 50),
    )
    slider = controls.slider(
        value, _latest_value, lambda document: pair_of(_span(document) @ [[1, 1], [-1, 1]])
    )
    field = controls.field(value, _latest_value, 68)
    for each in (slider, field):
        controls.enabled(each, partition.given)
    name = controls.caption(
        lambda document: "".join(
            lens_of(document).symbol(each.index) for each in partition.given(document)[-1:]
        )
    )
    hint = label(_("Click a variable to move it between a and b."), "caption")
    blocks = row(0, controls.readout("block-a", _block_a, "text", strong=True), controls.show_large())
    return column(px(3), hint, holder, row(px(4), name, slider, field), blocks)


def _with_chips(document: Document) -> tuple[int, ...]:
    return tuple(range(document.dim)) if document.dim <= MOST_NUMBERED else listed_coordinates(document)


def _toggle(document: Document, place: int) -> Document:
    return partition.toggle(document, _with_chips(document)[place])


def _latest_value(document: Document) -> float:
    return next((each.value for each in partition.given(document)[::-1]), math.nan)


def _span(document: Document) -> Array:
    return spans_of(document)[next((each.index for each in partition.given(document)[::-1]), 0)]


def _block_a(document: Document) -> str:
    split, lens = partition.partition_of(document), lens_of(document)
    a, b = (
        " ".join(map(lens.symbol, each)) if len(each) <= 6 else f"({len(each)})"
        for each in (split.a, split.b)
    )
    return f"a: {a}   b: {b}"


def partition_overlay(document: Document) -> list[Mark]:
    if partition.obstacle(document):
        return []
    marks = current_matrices(document, partition_lines(document))
    if not document.condition.alone and "ellipsoid" not in document.view.slots:
        marks.append(Wire(shown_marginal(document, document.component.gaussian), "muted", _("marginal")))
    return marks


def partition_picture(document: Document) -> Picture:
    """How much of each standard deviation in a is left."""
    split = partition.partition_of(document)
    before, after = (np.sqrt(each.cov.diagonal()) for each in (split.marginal, split.conditional))
    left = np.divide(after, before, out=np.ones_like(after), where=before > 0)
    marks: list[Mark] = [bar(place, share, "cut") for place, share in enumerate(left.tolist())]
    ticks = tuple((place, str(index + 1)) for place, index in enumerate(split.a))[:: len(left) // 14 + 1]
    return Picture(
        between((-0.5, len(left) - 0.5), (0, 1)), marks, ("", _("conditional SD over marginal SD")), ticks
    )


def partition_lines(document: Document) -> list[Line]:
    return _lines(partition.partition_of(document), lens_of(document).names)


def _line(title: str, words: str, *terms: Matrix | str) -> Line:
    return Line(title, (), (), words, terms=terms)


def _block(title: str, cells: Array, ink: Ink) -> Matrix:
    return Matrix(title, cells.reshape(len(cells), -1), ink=ink)


@holding_text
@lru_cache(maxsize=2)
def _lines(split: Partition, names: tuple[str, ...]) -> list[Line]:
    whole, conditional = split.whole, split.conditional
    (aa, ab, _bb), names = split.blocks(whole.cov), tuple(names[index] for index in split.a + split.b)
    joint = Matrix("Σ", split.ordered(whole.cov), split=len(split.a), names=names)
    schur, mean = (
        _block("Σ_{a|b}", conditional.cov, "gaussian"),
        _block("μ_{a|b}", conditional.mean, "gaussian"),
    )
    links, inverse = _block("Σ_{ab}", ab, "third"), _block("Σ_{bb}⁻¹", split.inverse_bb, "cut")
    start, surprise = (
        _block("μ_{a}", split.marginal.mean, "gaussian"),
        _block("x_{b} − μ_{b}", split.surprise, "cut"),
    )
    from_cov = [
        _line(
            _("The conditional covariance, from Σ's blocks"),
            _("The Schur complement. It does not depend on the given values."),
            *(
                schur,
                "=",
                _block("Σ_{aa}", aa, "gaussian"),
                "−",
                links,
                inverse,
                _block("Σ_{ba}", ab.T, "third"),
            ),
        ),
        _line(
            _("The conditional mean, from Σ's blocks"),
            _("It is linear in the given values: the regression of a on b."),
            *(mean, "=", start, "+", links, inverse, surprise),
        ),
    ]
    if whole.rank < whole.dim:
        words = _(
            "Σ is singular, so there is no Σ⁻¹. If block bb is singular too, a generalised inverse stands in."
        )
        return [_line(_("The blocks of Σ"), words, joint), *from_cov]
    own, across, _given = split.blocks(whole.precision)
    precision = Matrix(
        "P = Σ⁻¹", split.ordered(whole.precision), split=len(split.a), names=names, rings_zeros=True
    )
    p_aa, p_ab, p_bb = split.block_inverse()
    other_mean, other_cov = split.from_precision()
    independent = not ab.any()
    return [
        _line(
            _("The blocks of Σ and Σ⁻¹"),
            _("The variables of a come first, and then the given ones, b.")
            + (" " + _("A ringed 0 marks two that are independent, given all the others."))
            * (not whole.precision.all()),
            joint,
            precision,
        ),
        *from_cov,
        _line(
            _("The block inverse"),
            _("Every block of P = Σ⁻¹ follows from the Schur complement and the slopes K."),
            _block("K = Σ_{ab}Σ_{bb}⁻¹", split.slopes, "third"),
            _block("P_{aa} = (Σ_{a|b})⁻¹", p_aa, "gaussian"),
            _block("P_{ab} = −P_{aa}K", p_ab, "third"),
            _block("P_{bb} = Σ_{bb}⁻¹ + KᵀP_{aa}K", p_bb, "cut"),
        ),
        _line(
            _("The conditional covariance, from the precision"),
            _("To condition, keep the block of Σ⁻¹. Its inverse is the Schur complement again."),
            *(
                _block("P_{aa}", own, "gaussian"),
                "→",
                _block("(P_{aa})⁻¹", other_cov, "gaussian"),
                "=",
                schur,
            ),
        ),
        _line(
            _("The conditional mean, from the precision"),
            _("The same mean. A variable of b with only zeros in its column does not move it."),
            *(
                _block("μ_{a|b}", other_mean, "gaussian"),
                "=",
                start,
                "−",
                _block("(P_{aa})⁻¹", other_cov, "gaussian"),
            ),
            *(_block("P_{ab}", across, "third"), surprise),
        ),
        _line(
            _("The marginal keeps the block of Σ"),
            _("Here a and b are independent, so the marginal and the conditional are the same.")
            if independent
            else _("So its precision is not the block of Σ⁻¹. That block belongs to the conditional."),
            *(
                _block("Σ_{aa}", aa, "gaussian"),
                "→",
                _block("(Σ_{aa})⁻¹", split.marginal.precision, "gaussian"),
            ),
            *("=" if independent else "≠", _block("P_{aa}", own, "gaussian")),
        ),
    ]
