"""Choosing what the views cover, and from where the surface is seen."""

import math
from dataclasses import replace
from typing import Literal

import numpy as np

from gaussviz.maths.geometry import Box, Pair
from gaussviz.model.document import Document
from gaussviz.model.projection import shown
from gaussviz.model.view import Orbit, View

Viewpoint = Literal["top", "front", "first", "second", "home"]
Part = Literal["region", "orbit"]

_MARGIN = 1.12
_NARROWEST, _WIDEST = 1e-14, 1e26
_FINEST = 1e-13  # relative to the position: beyond this, neighbouring pixels are the same number


def fitted(document: Document) -> View:
    """Room for the outermost contour, and for twice the peak."""
    picture, view = shown(document), document.view
    radius = max([3.0, *(picture.radius(level) for level in document.contours.levels)])
    stds = picture.stds if picture.stds.any() else np.ones(2)
    half = _MARGIN * radius * np.where(stds > 0, stds, stds.max())
    top = 1 / (math.pi * float(stds.max()) ** 2) if picture.singular else 2 * picture.peak
    return replace(with_region(view, Box(_pair(picture.gaussian.mean), _pair(half))), top=top)


def is_usable(document: Document) -> bool:
    picture, region = shown(document), document.view.region
    if not region.contains(picture.gaussian.mean):
        return False
    sizes = (picture.stds / region.half)[picture.stds > 0]
    if len(sizes) and (
        sizes.max() > 1 or (sizes.max() if document.view.equal_scales else sizes.min()) < 0.08
    ):
        return False
    return picture.singular or 0.04 <= picture.peak / document.view.top <= 2.5


def with_region(view: View, region: Box) -> View:
    centre = np.clip(region.centre, -_WIDEST, _WIDEST)
    half = np.clip(region.half, np.maximum(_NARROWEST, _FINEST * np.abs(centre)), _WIDEST)
    return replace(view, centre=_pair(centre), half=_pair(half))


def zoomed(view: View, factor: float, about: Pair = (0.0, 0.0)) -> View:
    """`about` stays in place; it is given in fractions of half the region."""
    half = with_region(view, Box(view.centre, (view.half[0] / factor, view.half[1] / factor))).half
    shift = 1 - half[0] / view.half[0]
    return replace(panned(view, about[0] * shift, about[1] * shift), half=half)


def panned(view: View, right: float, up: float) -> View:
    """By fractions of half the region."""
    return with_region(view, Box(_pair(view.centre + np.multiply((right, up), view.region.half)), view.half))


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
    return replace(with_region(view, Box(centre, half)), top=scaled(start.top, end.top))


def _pair(values: np.ndarray) -> Pair:
    return float(values[0]), float(values[1])
