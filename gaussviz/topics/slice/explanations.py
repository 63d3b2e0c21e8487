"""The cut in a formula and in words, with the current numbers."""

import math

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStackedLayout

from gaussviz.controllers import slicing
from gaussviz.model.document import Document
from gaussviz.model.projection import shown
from gaussviz.text.formatting import indexed, number
from gaussviz.text.i18n import _
from gaussviz.topics.common.controls import Obstacle
from gaussviz.topics.common.cuts import line_names
from gaussviz.widgets.controls import STRETCH, Readout, column, row, wrapping
from gaussviz.widgets.following import Panel
from gaussviz.widgets.formula import Formula
from gaussviz.widgets.session import Session
from gaussviz.widgets.theme import BODY, SMALL


class SliceExplanation(Panel):
    def __init__(self, session: Session, _obstacle: Obstacle) -> None:
        super().__init__(session)
        self._pages = QStackedLayout(self)
        self._pages.addWidget(LevelExplanation(session))
        self._pages.addWidget(VerticalExplanation(session))

    def depends(self, document: Document) -> object:
        return document.slice.mode

    def refresh(self, document: Document) -> None:
        self._pages.setCurrentIndex(int(document.slice.mode == "vertical"))


class SlicePart(Panel):
    def depends(self, document: Document) -> object:
        return shown(document), document.projection, document.slice


class LevelExplanation(SlicePart):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        theme = self.theme
        self._formula = Formula(
            theme,
            "level-formula",
            r"\frac{k_1^2}{@first{\lambda_1}} + \frac{k_2^2}{@second{\lambda_2}} = @cut{r^2}",
            r"\frac{k_1^2}{<first>} + \frac{k_2^2}{<second>} = <cut>",
            digits=7,
        )
        self._caption = Readout(theme, "cut-caption")
        self._semi_axes = [
            Readout(theme, "semi-axis-1", "first", BODY, strong=True),
            Readout(theme, "semi-axis-2", "second", BODY, strong=True),
        ]
        for readout in self._semi_axes:
            readout.setFixedWidth(theme.px(118))
        semi_axes = row(0, *self._semi_axes)
        semi_axes.setAlignment(Qt.AlignmentFlag.AlignLeft)
        meaning = Readout(theme, "k-meaning", size=SMALL)
        meaning.set_text(_("kᵢ = (x − μ) · uᵢ, the distance along uᵢ"))
        self.setLayout(
            column(theme.px(1), STRETCH, self._formula, meaning, STRETCH, self._caption, semi_axes, STRETCH)
        )

    def refresh(self, document: Document) -> None:
        picture = shown(document)
        if picture.singular:
            return
        level = slicing.level_of(document)
        radius = level["radius"]
        self._formula.set_numbers(*map(number, (*picture.variances, level["square"])))
        if math.isnan(radius):
            self._caption.set_text(_("Above the peak: the cut is empty."), "cut")
        elif radius == 0:
            self._caption.set_text(_("At the peak: the cut is one point."), "muted")
        else:
            text = (
                _("The cut is a circle, with radius")
                if picture.circular
                else _("The cut is an ellipse, with semi-axes")
            )
            self._caption.set_text(text, "muted")
        for axis, readout in enumerate(self._semi_axes):
            length = radius * math.sqrt(picture.variances[axis])
            readout.set_text(f"r√{indexed('λ', axis)} = {number(length)}" if radius > 0 else "")


class VerticalExplanation(SlicePart):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        theme = self.theme
        self._formula = Formula(theme, "vertical-formula", *_factorised("s", "t"))
        self._area = Readout(theme, "cut-area", "cut", BODY, strong=True)
        self._moments = Readout(theme, "cut-moments", "text", BODY, strong=True)
        words = wrapping(
            _(
                "The area is the marginal density at this offset, not a probability. "
                "Rescaled to area 1, the cut is the conditional density along the line."
            )
        )
        self.setLayout(column(0, self._formula, STRETCH, self._area, self._moments, STRETCH, words))

    def refresh(self, document: Document) -> None:
        if shown(document).singular:
            return
        cuts, offset = slicing.cuts_of(document), document.slice.offset
        area, mean = cuts.area(offset), slicing.cut_mean(document)
        first, second = (f"x_{{{index + 1}}}" for index in document.projection.pair)
        self._formula.set_equations(*_factorised(*line_names(document.slice, first, second)))
        self._formula.set_numbers(*map(number, (area, mean, cuts.std**2)))
        self._area.set_text(_("Area of the cut {value}").format(value=number(area)))
        self._moments.set_text(
            _("Mean {mean}, SD {std} = √{variance}").format(
                mean=number(mean), std=number(cuts.std), variance=number(cuts.std**2)
            )
        )


def _factorised(offset: str, position: str) -> tuple[str, str]:
    return (
        rf"p(\mathbf{{x}}) = @cut{{p({offset})}} \, p({position} \mid {offset})",
        rf"= <cut> \, \mathcal{{N}}({position} \mid <text>, <text>)",
    )
