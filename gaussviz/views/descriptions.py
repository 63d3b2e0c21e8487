"""What each view shows, in words, for those who cannot see it."""

import math
import re
from itertools import combinations

import numpy as np

from gaussviz.maths.blocks import block, correlations
from gaussviz.maths.geometry import Box
from gaussviz.maths.spectrum import half_turn
from gaussviz.model.document import Document
from gaussviz.model.ellipsoid import axes_of_ellipsoid, ellipsoid_of
from gaussviz.model.lens import lens_of, listed_coordinates
from gaussviz.model.marks import Matrix, Terms
from gaussviz.model.projection import Shown
from gaussviz.text.formatting import number, point
from gaussviz.text.i18n import _


def of_plane(picture: Shown) -> str:
    values = {"first": picture.names[0], "second": picture.names[1], "mean": point(picture.gaussian.mean)}
    long, short = (number(math.sqrt(each)) for each in sorted(picture.variances, reverse=True))
    angle = number(half_turn(picture.heading + 90 * (picture.variances[0] < picture.variances[1])))
    if picture.gaussian.rank == 0:
        text = _("{first} across and {second} up. One point, at {mean}.")
    elif picture.singular:
        text = _("{first} across and {second} up. A line through {mean}, at {angle}°.")
    elif picture.circular:
        text = _("{first} across and {second} up. Circles around {mean}, of radius {long} at r = 1.")
    else:
        text = _(
            "{first} across and {second} up. Ellipses around {mean}, with the long axis at {angle}° "
            "and semi-axes {long} and {short} at r = 1."
        )
    return text.format(**values, long=long, short=short, angle=angle)


def of_sum(count: int, picture: Shown) -> str:
    return _("The weighted sum of {count} Gaussians, over {first} and {second}.").format(
        count=count, first=picture.names[0], second=picture.names[1]
    )


def of_surface(picture: Shown, height_name: str | None) -> str:
    if picture.singular or height_name is None:
        return _("A flat floor, since this Gaussian has no density.")
    text = _("A surface of {height} over {first} and {second}, centred on {mean}.")
    return text.format(
        height=height_name, first=picture.names[0], second=picture.names[1], mean=point(picture.gaussian.mean)
    )


def of_ellipsoid(document: Document) -> str:
    own, names = ellipsoid_of(document), lens_of(document).names
    return _("An ellipsoid in {names} around {mean}, with semi-axes {lengths}.").format(
        names=", ".join(names[index] for index in axes_of_ellipsoid(document)),
        mean=point(own.gaussian.mean),
        lengths=", ".join(number(own.radius * math.sqrt(each)) for each in own.gaussian.eigenvalues),
    )


def of_pairs(document: Document) -> str:
    lens, axes = lens_of(document), listed_coordinates(document)
    values = np.nan_to_num(correlations(block(lens.turned(document.component.gaussian).cov, axes, axes)))
    row, column = max(combinations(range(len(axes)), 2), key=lambda cell: abs(values[cell]))
    text = _(
        "A grid of the pairs of {count} variables. "
        "The strongest correlation is {value}, of {first} and {second}."
    )
    return text.format(
        count=len(axes),
        value=number(values[row, column]),
        first=lens.names[axes[row]],
        second=lens.names[axes[column]],
    )


def of_terms(terms: Terms) -> str:
    """Row by row, as far as anyone would listen."""

    def spoken(matrix: Matrix) -> str:
        rows = "; ".join(", ".join(map(number, row)) for row in matrix.cells.tolist()[:6])
        return f"{re.sub('[_{}]', '', matrix.title)} [{rows if max(matrix.cells.shape) <= 6 else '…'}]"

    return " ".join(each if isinstance(each, str) else spoken(each) for each in terms)


def of_plot(titles: tuple[str, str], region: Box) -> str:
    text = _("A plot of {second} against {first}, from {low} to {high}.")
    return text.format(
        first=titles[0] or "i", second=titles[1], low=number(region.low[0], 3), high=number(region.high[0], 3)
    )
