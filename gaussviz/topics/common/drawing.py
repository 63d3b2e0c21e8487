"""The controls for how many samples are drawn, and which."""

import math
from operator import attrgetter

from PySide6.QtWidgets import QLayout

from gaussviz.controllers import sampling
from gaussviz.maths.rounding import round_step
from gaussviz.model.document import Document
from gaussviz.text.i18n import _
from gaussviz.topics.common.controls import Controls
from gaussviz.widgets.controls import label, row
from gaussviz.widgets.quantity import Quantity


def count_row(controls: Controls) -> QLayout:
    title = _("Number of samples")
    count = Quantity("count", title, sampling.set_count, _count_step, (1, sampling.MOST_SAMPLES), whole=True)
    magnitude = Quantity("count", title, sampling.set_magnitude, lambda _: 0.2, (0, 5))
    slider = controls.slider(
        magnitude, lambda document: math.log10(document.samples.count), lambda _document: magnitude.limits
    )
    again = controls.button(_("Draw again"), "draw-again", sampling.draw_again, _("Take the next seed"))
    return row(
        controls.px(4),
        label("n", "caption"),
        slider,
        controls.field(count, attrgetter("samples.count"), 68),
        again,
    )


def _count_step(document: Document) -> float:
    return round_step(max(document.samples.count / 20, 1))
