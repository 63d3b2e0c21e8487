"""The vertical cut, which several topics share."""

from operator import attrgetter

from PySide6.QtWidgets import QLayout

from gaussviz.controllers import slicing
from gaussviz.maths.arrays import Array
from gaussviz.maths.rounding import round_step, to_multiple
from gaussviz.model.document import Document
from gaussviz.model.marks import Drag, VerticalPlane
from gaussviz.model.projection import shown
from gaussviz.model.slice import Slice
from gaussviz.text.formatting import number
from gaussviz.text.i18n import _
from gaussviz.topics.common.controls import Controls
from gaussviz.widgets.quantity import Quantity


def line_names(state: Slice, first: str, second: str) -> tuple[str, str]:
    """What the offset and the position along the line are called, given the variables' names."""
    return {0.0: (second, first), 90.0: (first, second)}.get(state.angle, ("s", "t"))


def vertical_plane(document: Document, move: Drag) -> VerticalPlane:
    state = document.slice
    name = f"{line_names(state, *shown(document).names)[0]} = {number(state.offset)}"
    title = _("Drag to move the slicing plane")
    return VerticalPlane(state.across, state.along, state.offset, state.cut_away, title, name, move)


def cut_top(document: Document) -> Array:
    """Where the cut is highest: the conditional mean."""
    state = document.slice
    return state.offset * state.across + slicing.cuts_of(document).mean(state.offset) * state.along


def plotted_stretch(document: Document, mean: float, std: float) -> tuple[float, float]:
    """The middle and the reach of the line: those of the region, unless that would hide this bell."""
    region, along = document.view.region, document.slice.along
    middle, reach = float(along @ region.centre), float(abs(along) @ region.half)
    if std and (std < reach / 40 or abs(mean - middle) > reach - std):
        reach = round_step(4 * std)
        middle = to_multiple(mean, reach / 5)
    return middle, max(reach, 1e-13 * abs(middle))


def line_rows(controls: Controls) -> list[QLayout]:
    offset = Quantity("offset", _("Offset s of the line from the origin"), slicing.set_offset, _offset_step)
    title = _("Angle of the line, anticlockwise from the horizontal")
    angle = Quantity("angle", title, slicing.set_angle, lambda _: 5.0, (-90, 90), "°", (-90, 90))
    return [
        controls.slider_row(
            _("Offset"),
            offset,
            attrgetter("slice.offset"),
            slicing.offset_range,
            lambda document: (slicing.mean_offset(document),),
        ),
        controls.slider_row(
            _("Angle"),
            angle,
            attrgetter("slice.angle"),
            lambda _document: angle.limits,
            lambda document: tuple(slicing.alignments(document).values()),
        ),
    ]


def _offset_step(document: Document) -> float:
    low, high = slicing.offset_range(document)
    return round_step((high - low) / 150)
