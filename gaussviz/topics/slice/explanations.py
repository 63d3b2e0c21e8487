"""The cut in a formula and in words, with the current numbers."""

import math

from gaussviz.controllers import slicing
from gaussviz.model.document import Document
from gaussviz.model.projection import shown
from gaussviz.text.i18n import _
from gaussviz.topics.common.cuts import line_names
from gaussviz.topics.common.derivation import Line, named


def slice_lines(document: Document) -> list[Line]:
    return [(_level if document.slice.mode == "level" else _vertical)(document)]


def _level(document: Document) -> Line:
    picture, level = shown(document), slicing.level_of(document)
    radius = level["radius"]
    if math.isnan(radius):
        title = _("Above the peak: the cut is empty.")
    elif radius == 0:
        title = _("At the peak: the cut is one point.")
    elif document.view.hidden:
        title = _("The level cut")
    else:
        title = _("The cut is a circle") if picture.circular else _("The cut is an ellipse")
    equations = (
        r"\frac{k_1^2}{@first{\lambda_1}} + \frac{k_2^2}{@second{\lambda_2}} = @cut{r^2}",
        r"\frac{k_1^2}{<first>} + \frac{k_2^2}{<second>} = <cut>",
        r"r \sqrt{\lambda_i} = <first>, <second>",
    )
    numbers = *picture.variances, level["square"], *(radius * math.sqrt(each) for each in picture.variances)
    return Line(
        title, equations, numbers, _("Its semi-axes are r√λᵢ. kᵢ = (x − μ) · uᵢ is the distance along uᵢ.")
    )


def _vertical(document: Document) -> Line:
    cuts, state = slicing.cuts_of(document), document.slice
    offset, position = line_names(state, *named(document, "x_{#1}", "x_{#2}"))
    equations = (
        rf"p(\mathbf{{x}}) = @cut{{p({offset})}} \, p({position} \mid {offset})",
        rf"= <cut> \, \mathcal{{N}}({position} \mid <text>, <text>)",
        r"\mathrm{SD} = <text>",
    )
    words = _(
        "The area is the marginal density at this offset, not a probability. "
        "Rescaled to area 1, the cut is the conditional density along the line."
    )
    numbers = cuts.area(state.offset), slicing.cut_mean(document), cuts.std**2, cuts.std
    return Line(_("The cut is its area times a bell"), equations, numbers, words)
