"""The scenes on the way from one to another."""

from contextlib import suppress
from dataclasses import fields, replace
from typing import Any

import numpy as np

from gaussviz.controllers import framing
from gaussviz.maths.gaussian import Gaussian
from gaussviz.maths.validity import InvalidCovariance
from gaussviz.model.document import Component, Document, Draft, Form, Held, cells_of

# The numbers that glide, where the rest of their record agrees. Switches need not.
_GLIDING = {
    "slice": ("value", "angle", "offset"),
    "density": ("angle", "skew"),
    "distance": ("probes",),
    "probability": ("radius", "corners", "angle", "offset"),
    "condition": ("values",),
    "transform": ("progress", "matrix", "shift"),
}


def shares_axes(start: Document, end: Document) -> bool:
    """Otherwise the ranges of one mean nothing for the other."""

    def axes(document: Document) -> object:
        data, projection = document.data, document.projection
        return document.dim, data.table, data.logged, data.standardised, projection.pair, projection.principal

    return axes(start) == axes(end)


def only_glides(start: Document, end: Document) -> bool:
    """Whether nothing jumps at the start, which would have to be faded."""
    first = morphed(start, end, 0.0)

    def look(document: Document) -> object:
        gaussians = [(each.gaussian, each.hidden) for each in document.components]
        plain = replace(document.scene, components=()).amended("view", spans=(), aspect=1.0)
        return plain, gaussians

    return look(first) == look(start)


def morphed(start: Document, end: Document, share: float) -> Document:
    if share >= 1 or not shares_axes(start, end):
        return end
    view = end.view
    for part in ("region", "orbit") if start.view.equal_scales == view.equal_scales else ("orbit",):
        view = framing.between(view, start.view, end.view, share, part)
    if (start.transform.mode, start.transform.method) != (end.transform.mode, end.transform.method):
        reached = min(start.transform.progress, end.transform.progress) * (
            start.transform.mode == end.transform.mode
        )
        start = replace(start, transform=replace(end.transform, progress=reached))
    changes: dict[str, Any] = {
        name: _record(getattr(start, name), getattr(end, name), gliding, share)
        for name, gliding in _GLIDING.items()
    }
    if len(start.components) == len(end.components):
        pairs = zip(start.components, end.components, strict=True)
        changes["components"] = tuple(_component(first, last, share) for first, last in pairs)
    before = {each.index: each.value for each in start.projection.held}
    held = (
        Held(each.index, _mixed(before.get(each.index, each.value), each.value, share))
        for each in end.projection.held
    )
    return replace(end, view=view, **changes).amended("projection", held=tuple(held))


def _record(first: Any, last: Any, gliding: tuple[str, ...], share: float) -> Any:
    others = (each.name for each in fields(last) if each.name not in gliding and each.type is not bool)
    if any(getattr(first, name) != getattr(last, name) for name in others):
        return last
    return replace(
        last, **{name: _mixed(getattr(first, name), getattr(last, name), share) for name in gliding}
    )


def _mixed(first: Any, last: Any, share: float) -> Any:
    if isinstance(last, tuple):
        return tuple(_mixed(*pair, share) for pair in zip(first, last, strict=True))
    return first + (last - first) * share if np.isfinite(last - first) else last


def _component(first: Component, last: Component, share: float) -> Component:
    """Every blend of two covariance matrices is one."""
    if first.gaussian == last.gaussian and first.draft == last.draft:
        return replace(last, weight=_mixed(first.weight, last.weight, share))
    mean, matrix = (
        (1 - share) * a + share * b
        for a, b in ((first.gaussian.mean, last.gaussian.mean), (first.matrix, last.matrix))
    )
    between = replace(
        last, form=Form("covariance", cells_of(matrix)), weight=_mixed(first.weight, last.weight, share)
    )
    with suppress(InvalidCovariance):
        return replace(between, gaussian=Gaussian(mean, matrix), draft=None)
    return replace(between, gaussian=(last if last.draft else first).gaussian, draft=Draft(cells_of(matrix)))
