"""What each mark of an overlay is, seen from above."""

import numpy as np

from gaussviz.maths.geometry import Box, ellipse_in, joined, on_ellipse, segment_in
from gaussviz.maths.regions import polygon_in
from gaussviz.model.document import Document
from gaussviz.model.marks import Contour, Curve, Dot, Label, Margin, Mark, VerticalPlane, Volume, Wire
from gaussviz.model.projection import Shown, shown
from gaussviz.views.common import margin_profile

_MARGIN_SHARE = 0.36  # of half the region
_NAME_TURNS = np.radians([120, -60, 60, -120, 90, -90, 0, 180])


def flattened(mark: Mark, document: Document) -> list[Mark]:
    region = document.view.region
    if isinstance(mark, Contour):
        return contour_curves(shown(document), mark, region)
    if isinstance(mark, VerticalPlane):
        return [Curve(segment_in(region, mark.offset * mark.across, mark.along), "cut", "bold")]
    if isinstance(mark, Volume):
        return [Curve(polygon_in(region, mark.region), "cut", "none", fill=0.16)]
    if isinstance(mark, Wire):
        return _wire(mark, document)
    return _margin(mark, document) if isinstance(mark, Margin) else [mark]


def radii_of(document: Document, picture: Shown) -> list[float]:
    return [picture.radius(level) for level in document.contours.levels] if picture.gaussian.rank else []


def contour_curves(picture: Shown, contour: Contour, region: Box) -> list[Mark]:
    mean, semi_axes = picture.gaussian.mean, contour.radius * picture.semi_axes
    if not picture.singular:
        return [Curve(ellipse_in(region, mean, semi_axes), contour.ink, contour.stroke)]
    # On a line, a contour is its two ends.
    longest = semi_axes.sum(axis=1)
    along = longest / region.half
    across = 0.03 * np.array([-along[1], along[0]]) / (np.hypot(*along) or 1.0) * region.half
    if region.half[0] != region.half[1]:
        across = np.array([-longest[1], longest[0]]) * np.hypot(*across) / (np.hypot(*longest) or 1.0)
    ends = [segment_in(region, mean + side * longest, across, -1, 1) for side in (-1, 1) if across.any()]
    return [Curve(joined(ends), contour.ink)]


def _wire(wire: Wire, document: Document) -> list[Mark]:
    picture, region = wire.picture, document.view.region
    mean, radii = picture.gaussian.mean, radii_of(document, picture) or [1.0]
    curves = [ellipse_in(region, mean, radius * picture.semi_axes, 65) for radius in radii]
    places = np.concatenate(
        [on_ellipse(mean, radius * picture.semi_axes, _NAME_TURNS) for radius in sorted(radii)[::-1]]
    )
    return [
        Curve(joined(curves), wire.ink, "dashed"),
        Dot(mean, wire.ink),
        Label(wire.name, places, wire.ink),
    ]


def _margin(margin: Margin, document: Document) -> list[Mark]:
    region, order = document.view.region, slice(None, None, -1 if margin.axis else 1)
    positions, heights = margin_profile(margin, document)
    if not len(positions):
        return []
    edge = region.low[1 - margin.axis]
    depth = _MARGIN_SHARE * (min(region.half) if document.view.equal_scales else region.half[1 - margin.axis])
    outline = np.array([[positions[0], *positions, positions[-1]], [edge, *(edge + depth * heights), edge]])[
        order
    ].T
    # Two on one edge keep their names apart, and two of one colour keep theirs out of the shared corner.
    side = 1.0 if margin.ink != "cut" else -1.0
    _weight, mean, std = max(margin.parts)
    places = np.array([[mean + way * std, edge + depth * 0.6 * heights.max()] for way in (side, -side)])[
        :, order
    ]
    name = [Label(margin.name, places, margin.ink, np.array([side, 0.8])[order])] if margin.name else []
    return [Curve(outline, margin.ink, "none", fill=0.14), Curve(outline[1:-1], margin.ink), *name]
