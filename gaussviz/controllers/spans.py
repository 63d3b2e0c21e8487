"""An axis for every coordinate, for the views that show more than two and for the held values."""

import numpy as np

from gaussviz.maths.arrays import Array
from gaussviz.model.document import Document
from gaussviz.model.lens import lens_of
from gaussviz.model.points import limits_of_rows

_REACH = 3.4  # in standard deviations


def fitted_spans(document: Document) -> Array:
    """(p, 2): the middle and half the length."""
    lens = lens_of(document)
    gaussians = [lens.turned(each.gaussian) for each in document.components if not each.hidden]
    origin = gaussians[0].mean
    ends = [
        each.mean - origin + side * _REACH * np.sqrt(each.cov.diagonal())
        for each in gaussians
        for side in (-1, 1)
    ]
    for low, high in limits_of_rows(document):
        ends += [low - origin - 0.03 * (high - low), high - origin + 0.03 * (high - low)]
    low, high = np.min(ends, axis=0), np.max(ends, axis=0)
    middles, halves = origin + (low + high) / 2, (high - low) / 2
    halves = np.where(halves > 0, halves, halves.max() or 1.0)
    return np.array([middles, np.maximum(halves, np.maximum(1e-13 * np.abs(middles), 1e-14))]).T


def spans_of(document: Document) -> Array:
    """Each axis stays put for as long as it suits."""
    new = fitted_spans(document)
    if len(document.view.spans) != document.dim:
        return new
    old = np.array(document.view.spans)
    suits = (np.abs(new[:, 0] - old[:, 0]) + new[:, 1] <= 1.6 * old[:, 1]) & (4 * new[:, 1] >= old[:, 1])
    return np.where((suits | document.view.locked)[:, None], old, new)
