"""Fields and handles for the limits of a rectangle or an interval."""

from functools import partial

import numpy as np
from PySide6.QtWidgets import QLayout

from gaussviz.controllers import events
from gaussviz.maths.arrays import Array
from gaussviz.model.document import Document
from gaussviz.model.marks import Handle, dragging
from gaussviz.model.projection import shown, shown_symbols
from gaussviz.text.formatting import number, percent
from gaussviz.text.i18n import _
from gaussviz.topics.common.controls import Controls, position_step
from gaussviz.widgets.controls import label, row
from gaussviz.widgets.quantity import Quantity


def limits_row(controls: Controls, axis: int) -> QLayout:
    fields = []
    for corner in (0, 1):
        title = (
            _("A limit of the vertical variable, or inf")
            if axis
            else _("A limit of the horizontal variable, or inf")
        )
        setter = partial(events.set_limit, corner=corner, axis=axis)
        quantity = Quantity(
            f"limit-{axis + 1}-{corner + 1}", title, setter, partial(position_step, axis=axis), endless=True
        )
        fields.append(controls.field(quantity, partial(_limit, corner, axis)))
    return row(
        controls.px(6),
        controls.caption(lambda document: _("{name} from").format(name=shown_symbols(document)[axis])),
        fields[0],
        label(_("to"), "caption"),
        fields[1],
    )


def limit_handle(corner: int, axis: int, edge: Array) -> Handle:
    title = _("Drag to move this limit; at the edge of the picture it is infinite")
    drag = dragging(partial(events.drag_limit, corner=corner, axis=axis))
    return Handle(f"limit-{axis + 1}-{corner + 1}", title, np.mean(edge, axis=0), "cut", drag, edge)


def chance(probability: float) -> str:
    """Unlike an ellipse, a region with infinite limits can hold everything."""
    return percent(probability) if 1e-6 < probability < 1 else number(100 * probability) + "%"


def exact_text(document: Document) -> str:
    dim = shown(document).gaussian.rank
    return _("Exact ({dim}-D): {value}").format(dim=dim, value=chance(events.outcome(document)[0]))


def share_text(document: Document) -> str:
    inside = events.outcome(document)[1]
    count = int(np.count_nonzero(inside))
    return _("Samples: {count} of {total} = {share}").format(
        count=f"{count:,}", total=f"{len(inside):,}", share=chance(count / len(inside))
    )


def _limit(corner: int, axis: int, document: Document) -> float:
    return document.probability.corners[corner][axis]
