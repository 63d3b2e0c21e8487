"""The Condition topic. A given value is a vertical slice along the other axis, and uses its code."""

from dataclasses import replace
from typing import Literal

from gaussviz.controllers import slicing
from gaussviz.maths.arrays import Array
from gaussviz.model.animation import Animation
from gaussviz.model.document import Document
from gaussviz.model.projection import shown
from gaussviz.model.slice import Slice
from gaussviz.text.i18n import _

Variable = Literal[0, 1]


def obstacle(document: Document) -> str:
    picture, given = shown(document), document.condition.given
    if picture.outdated:
        return _("This Σ is not a covariance matrix: its conditional variance would be negative.")
    if picture.stds[given] == 0:
        message = _("{name} has variance 0. It takes one value only, so knowing it tells nothing.")
        return message.format(name=picture.names[given])
    return ""


def as_slice(document: Document) -> Document:
    state = document.condition
    plane = Slice(
        "vertical", state.cut_away, angle=0.0 if state.given else 90.0, offset=state.values[state.given]
    )
    return replace(document, slice=plane)


def set_value(document: Document, value: float, given: Variable) -> Document:
    values = list(document.condition.values)
    values[given] = slicing.set_offset(document, value).slice.offset
    return document.amended("condition", given=given, values=tuple(values))


def drag_value(document: Document, point: Array, reach: Array, given: Variable) -> Document:
    sliced = slicing.drag_offset(as_slice(document.amended("condition", given=given)), point, reach)
    return set_value(document, sliced.slice.offset, given)


def animation(document: Document) -> Animation:
    sweep, given = slicing.sweep(as_slice(document)), document.condition.given

    def at(start: Document, seconds: float) -> Document:
        return set_value(start, sweep.at(as_slice(start), seconds).slice.offset, given)

    return replace(sweep, at=at)
