"""Choosing what the views cover, and from where the surface is seen."""

import math
from dataclasses import replace
from typing import Literal

import numpy as np

from gaussviz.controllers import transforming
from gaussviz.controllers.spans import fitted_spans
from gaussviz.maths.geometry import Box, Pair, pair_of
from gaussviz.model.document import Document
from gaussviz.model.points import extent
from gaussviz.model.projection import Shown, others_shown, shown, shown_instead, shown_marginal
from gaussviz.model.view import Orbit, View

Viewpoint = Literal["top", "front", "first", "second", "home"]
Part = Literal["region", "orbit"]

_MARGIN = 1.12
_NARROWEST, _WIDEST = 1e-14, 1e26
_FINEST = 1e-13  # relative to the position: beyond this, neighbouring pixels are the same number


def fitted(document: Document) -> View:
    """Room for every outermost contour, and for twice the peak."""
    pictures, view = [*followed(document), *others_shown(document)], document.view
    if document.ghost:
        pictures.append(shown_instead(document, document.ghost))
    origin, corners = pictures[0].gaussian.mean, []
    for picture in pictures + _room_to_move(document):
        radius = max([3.0, *(picture.radius(level) for level in document.contours.levels)])
        stds = picture.stds if picture.stds.any() else np.ones(2)
        half = _MARGIN * radius * np.where(stds > 0, stds, stds.max())
        corners += [picture.gaussian.mean - origin + side * half for side in (-1, 1)]
    if points := [corner - origin for corner in extent(document)]:
        middle = np.mean([np.min(points, axis=0), np.max(points, axis=0)], axis=0)
        corners += [middle + 1.06 * (point - middle) for point in points]
    low, high = np.min(corners, axis=0), np.max(corners, axis=0)
    region = Box(pair_of(origin + (low + high) / 2), pair_of((high - low) / 2))
    bells = [picture for picture in pictures if math.isfinite(picture.peak)]
    peaks = [picture.peak for picture in [each for each in bells if not each.outdated] or bells]
    if view.topic == "mixture" and peaks:  # a collapsed component must not flatten the others
        peaks = [float(np.median(peaks)) / len(peaks)]
    if not peaks:
        peaks = [(math.tau * (float(pictures[0].stds.max()) or 1.0) ** 2) ** (-pictures[0].dim / 2)]
    spans = tuple(map(pair_of, fitted_spans(document))) if document.dim > 2 else ()
    top = max(2 * peaks[0], min(1.15 * max(peaks), 8 * peaks[0]))
    return replace(with_region(view, region), top=top, spans=spans)


def _room_to_move(document: Document) -> list[Shown]:
    """A conditional travels over its marginal, which is left out only if it would dwarf it."""
    if not document.projection.held:
        return []
    marginal = shown_marginal(document, document.component.gaussian)
    return [marginal] if np.all(marginal.stds <= 3 * shown(document).stds.max()) else []


def followed(document: Document) -> list[Shown]:
    """What must be in view: the selected Gaussian, and where Transform takes it."""
    travels = document.view.topic == "transform" and document.dim > 1 and not transforming.obstacle(document)
    return [shown(document), transforming.far_end(document)] if travels else [shown(document)]


def is_usable(document: Document) -> bool:
    pictures, view = followed(document), document.view
    if document.data.present and view.topic in ("data", "mixture") and document.dim > 1:
        return True  # the points set the axes, whatever a fit does
    region = view.region if document.dim > 1 else Box((view.centre[0], 0.0), view.half)
    if not all(region.contains(picture.gaussian.mean) for picture in pictures):
        return False
    stds = np.max([picture.stds for picture in pictures], axis=0)
    sizes = (stds / region.half)[stds > 0]
    smallest = 0.08 if len(document.components) == 1 else 0.02
    if len(sizes) and (sizes.max() > 1 or (sizes.max() if view.equal_scales else sizes.min()) < smallest):
        return False
    return math.isinf(pictures[0].peak) or 0.04 <= pictures[0].peak / view.top <= 2.5


def is_in_view(document: Document) -> bool:
    """Usable, with every Gaussian's bulk inside, and no bell cut off."""
    region, pictures = document.view.region, [shown(document), *others_shown(document)]
    inside = all(
        region.contains(each.gaussian.mean + np.outer([-2, 2], each.stds)).all() for each in pictures
    )
    return inside and is_usable(document) and not document.view.top < shown(document).peak < math.inf


def is_left_over(document: Document) -> bool:
    """Whether axes that were right for Transform or for a mixture are far too wide or too low now."""
    view, better = document.view, fitted(document)
    too_low = shown(document).peak > view.top and better.top > view.top
    return too_low or bool(np.any(np.array(view.region.half) > 1.6 * np.array(better.region.half)))


def with_region(view: View, region: Box) -> View:
    centre = np.clip(region.centre, -_WIDEST, _WIDEST)
    half = np.clip(region.half, np.maximum(_NARROWEST, _FINEST * np.abs(centre)), _WIDEST)
    return replace(view, centre=pair_of(centre), half=pair_of(half))


def zoomed(view: View, factor: float, about: Pair = (0.0, 0.0)) -> View:
    """`about` stays in place; it is given in fractions of half the region."""
    half = with_region(view, Box(view.centre, (view.half[0] / factor, view.half[1] / factor))).half
    shift = 1 - half[0] / view.half[0]
    return with_region(view, Box(panned(view, about[0] * shift, about[1] * shift).centre, half))


def panned(view: View, right: float, up: float) -> View:
    """By fractions of half the region."""
    return with_region(
        view, Box(pair_of(view.centre + np.multiply((right, up), view.region.half)), view.half)
    )


def orbited(view: View, turn: float = 0.0, tilt: float = 0.0, zoom: float = 1.0) -> View:
    orbit = view.orbit
    elevation = min(max(orbit.elevation + tilt, 0.0), 90.0)
    return replace(view, orbit=Orbit(orbit.azimuth + turn, elevation, min(max(orbit.zoom * zoom, 0.5), 6.0)))


def seen_from(document: Document, viewpoint: Viewpoint) -> View:
    view = document.view
    # Seen square on, the floor needs no room for its diagonal.
    filling = 0.95 * math.hypot(view.aspect, 1) / max(view.aspect, 1)
    orbit = {"top": Orbit(0.0, 90.0, filling), "front": Orbit(0.0, 0.0)}.get(viewpoint, Orbit())
    if viewpoint in ("first", "second"):
        # On the floor, which has its own scale per axis when the plane view does.
        x, y = shown(document).directions[:, int(viewpoint == "second")] / view.region.half
        orbit = Orbit(math.degrees(math.atan2(y, x * view.aspect)) - 90, 12.0)
    return replace(view, orbit=orbit)


def between(view: View, start: View, end: View, progress: float, part: Part) -> View:
    """Moves one part of `view` on its way from `start` to `end`. Sizes change by equal factors."""

    def scaled(first: float, last: float) -> float:
        return last if progress >= 1 else first * (last / first) ** progress

    def moved(first: float, last: float, share: float = progress) -> float:
        return last if progress >= 1 else first + (last - first) * share

    if part == "orbit":
        old, new = start.orbit, end.orbit
        azimuth = moved(new.azimuth + (old.azimuth - new.azimuth + 180) % 360 - 180, new.azimuth)
        return replace(
            view, orbit=Orbit(azimuth, moved(old.elevation, new.elevation), scaled(old.zoom, new.zoom))
        )
    half = scaled(start.half[0], end.half[0]), scaled(start.half[1], end.half[1])
    # The centre moves in step with the size, or the target would leave the picture on the way.
    growth = end.half[0] - start.half[0]
    share = (half[0] - start.half[0]) / growth if abs(growth) > 0.01 * half[0] else progress
    centre = moved(start.centre[0], end.centre[0], share), moved(start.centre[1], end.centre[1], share)
    return replace(with_region(view, Box(centre, half)), top=scaled(start.top, end.top), spans=end.spans)
