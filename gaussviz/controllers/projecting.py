"""Choosing which coordinates are shown, and what becomes of the others."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from gaussviz.controllers.framing import fitted
from gaussviz.controllers.gestures import all_settled
from gaussviz.controllers.limits import check_size
from gaussviz.controllers.placing import into_view
from gaussviz.controllers.problems import InvalidEdit
from gaussviz.maths.rounding import round_step, to_multiple
from gaussviz.model.document import Document, Form, Held, cells_of
from gaussviz.model.lens import MOST_LISTED, lens_of, listed_coordinates
from gaussviz.model.projection import shown_marginal
from gaussviz.model.view import OF_THREE, Secret, View, ViewId
from gaussviz.text.i18n import _


def show_pair(document: Document, pair: tuple[int, int]) -> Document:
    """One that was held is let go."""
    projection = document.projection
    if pair == projection.pair:
        return document
    third = next(each for each in (projection.third, *projection.pair) if each not in pair)
    held = tuple(each for each in projection.held if each.index not in pair)
    return reframed(reprojected(document, pair=pair, third=third, held=held))


def show_coordinate(document: Document, index: int, axis: int) -> Document:
    """Axis 2 is the ellipsoid's third. One that is already on another axis changes places."""
    axes = [*document.projection.pair, document.projection.third]
    if index in axes[:2] or (index == axes[2] and axis < 2):
        axes[axes.index(index)] = axes[axis]
    axes[axis] = index
    return show_pair(document, (axes[0], axes[1])).amended("projection", third=axes[2])


def set_principal(document: Document, on: bool) -> Document:
    if on == document.projection.principal:
        return document
    document = document.amended("condition", alone=False)  # this one of block b is let go with the rest
    return reframed(reprojected(document, principal=on, pair=(0, 1), third=2, held=(), listed=()))


def hold(document: Document, index: int) -> Document:
    """At about its mean, given those that are held already."""
    held = (*document.projection.held, Held(index, usual_value(document, index)))
    return refitted(reprojected(document, held=held))


def let_go(document: Document, *indices: int) -> Document:
    return refitted(without_holding(document, *indices))


def without_holding(document: Document, *indices: int) -> Document:
    held = tuple(each for each in document.projection.held if each.index not in indices)
    return document if held == document.projection.held else reprojected(document, held=held)


def set_held(document: Document, value: float, index: int) -> Document:
    """It is held from now on."""
    check_size(value)
    held = document.projection.held
    if index not in lens_of(document).given:
        return reprojected(document, held=(*held, Held(index, value)))
    return document.amended(
        "projection", held=tuple(Held(index, value) if each.index == index else each for each in held)
    )


def usual_value(document: Document, index: int) -> float:
    own, _possible = lens_of(document).seen(document.component.gaussian, [index])
    mean, std = float(own.mean[0]), math.sqrt(own.cov[0, 0])
    return to_multiple(mean, round_step(std / 50)) if std else mean


def integrated_out(document: Document, shown_axes: tuple[int, ...]) -> list[int]:
    taken = {*shown_axes, *lens_of(document).given}
    return [index for index in range(document.dim) if index not in taken]


def set_inside(document: Document, value: float) -> Document:
    if not 0 < value < 100:
        raise InvalidEdit(_("Give a level above 0% and below 100%."))
    return document.amended("projection", inside=value / 100)


def toggle_listed(document: Document, index: int) -> Document:
    listed = tuple(sorted(set(listed_coordinates(document)) ^ {index}))
    if not 2 <= len(listed) <= MOST_LISTED:
        raise InvalidEdit(_("The pairs view shows 2 to {count} variables.").format(count=MOST_LISTED))
    return document.amended("projection", listed=listed)


def slots_of(document: Document) -> tuple[ViewId, ViewId]:
    """One that needs more variables gives way to a usual one."""
    slots = document.view.slots
    if document.dim > 2 or not set(slots) & set(OF_THREE):
        return slots
    kept = [name for name in slots if name not in OF_THREE]
    spare = [name for name in View.slots if name not in kept]
    left, right = (name if name in kept else spare[-slot] for slot, name in enumerate(slots))
    return left, right


def with_slot(document: Document, slot: int, name: ViewId) -> View:
    """A view that is in the other slot changes places."""
    slots = slots_of(document)
    other = slots[slot] if slots[1 - slot] == name else slots[1 - slot]
    return replace(document.view, slots=(other, name) if slot else (name, other))


def toggle_hidden(view: View, *secrets: Secret) -> View:
    hidden = set(view.hidden)
    return replace(
        view, hidden=tuple(sorted(hidden - set(secrets) if set(secrets) <= hidden else {*hidden, *secrets}))
    )


def reprojected(document: Document, **changes: Any) -> Document:
    """The σ, ρ, λ and θ that were typed belong to the old picture, so each Σ is a matrix again."""
    components = tuple(
        replace(each, form=Form("covariance", cells_of(each.matrix)))
        if each.form.kind in ("spreads", "axes")
        else each
        for each in document.components
    )
    return all_settled(replace(document.amended("projection", **changes), components=components))


def refitted(document: Document) -> Document:
    """Holding a variable makes the bell narrower and taller."""
    return document if document.view.locked else into_view(replace(document, view=fitted(document)))


def reframed(document: Document) -> Document:
    """The old axes mean nothing for other variables or units, so even locked ones go."""
    stds = np.sqrt(shown_marginal(document, document.component.gaussian).gaussian.cov.diagonal())
    if document.data.present:
        document = document.amended("view", equal_scales=bool(stds.max() <= 5 * stds.min()))
    return into_view(replace(document, view=fitted(document)))
