"""From what a Python user holds to a document."""

from dataclasses import replace
from typing import Any

import numpy as np

from gaussviz.controllers.loading import gathered, new_document, table_document
from gaussviz.controllers.projecting import reframed
from gaussviz.controllers.variables import default_names
from gaussviz.maths.fitting import Fit
from gaussviz.maths.gaussian import Gaussian
from gaussviz.maths.mixture_fitting import MixtureFit
from gaussviz.model.document import Document
from gaussviz.model.table import MOST_CELLS, MOST_COLUMNS, MOST_ROWS, LeftOut, Table
from gaussviz.text.i18n import _


def document_of(given: Any) -> Document:
    """Other libraries' objects are known by what they have, so none of them is imported."""
    if isinstance(given, MixtureFit):
        return _mixture(given.weights, given.gaussians)
    if hasattr(given, "covariance_type"):
        return _from_scikit_learn(given)
    listed = list(given) if isinstance(given, list | tuple) else [given]
    gaussians = [gaussian for each in listed if (gaussian := _gaussian(each))]
    if gaussians and len(gaussians) == len(listed):
        return _gathered(gaussians)
    return table_document(_table(given))


def _gaussian(given: Any) -> Gaussian | None:
    if type(given).__name__ == "multivariate_normal_frozen":
        return Gaussian(given.mean, given.cov)
    return given.gaussian if isinstance(given, Fit) else given if isinstance(given, Gaussian) else None


def _gathered(gaussians: Any) -> Document:
    return gathered([new_document(each.cov, each.mean, MOST_COLUMNS) for each in gaussians])


def _mixture(weights: Any, gaussians: Any) -> Document:
    document = _gathered(gaussians)
    components = tuple(
        replace(each, weight=max(float(weight), 1e-300))
        for each, weight in zip(document.components, weights, strict=True)
    )
    document = replace(document, components=components, selected=0).amended("view", topic="mixture")
    return reframed(document)


def _from_scikit_learn(model: Any) -> Document:
    if not hasattr(model, "means_"):
        raise ValueError(_("This GaussianMixture has not been fitted."))
    identity = np.eye(model.means_.shape[1])
    covs = [model.covariances_] * len(model.means_) if model.covariance_type == "tied" else model.covariances_
    return _mixture(
        model.weights_,
        [
            Gaussian(mean, cov if np.ndim(cov) == 2 else identity * cov)
            for mean, cov in zip(model.means_, covs, strict=True)
        ],
    )


def _table(given: Any) -> Table:
    """Of a DataFrame, the numeric columns. Rows with a gap are left out, and count from 1."""
    frame = given.select_dtypes("number") if hasattr(given, "select_dtypes") else None
    values = np.asarray(given) if frame is None else frame.to_numpy(float, na_value=np.nan)
    if values.dtype.kind not in "biuf" or values.ndim not in (1, 2) or not values.size:
        message = _(
            "show takes Gaussians, a fit, a mixture, "
            "or rows of numbers as an array or a DataFrame, not this {kind}."
        )
        raise TypeError(message.format(kind=type(given).__name__))
    values = values.reshape(len(values), -1)
    if len(values) > MOST_ROWS or values.shape[1] > MOST_COLUMNS or values.size > MOST_CELLS:
        raise ValueError(_("The limits are 2,000,000 rows, 100 columns and 20,000,000 cells."))
    names = (
        tuple(str(name)[:900] for name in frame.columns)
        if frame is not None
        else default_names(values.shape[1])
    )
    kept, left_out = np.ones(len(values), bool), []
    for name, column in zip(names, values.T, strict=True):
        for cause, failed in (
            ("missing", np.isnan(column)),
            ("infinite", np.abs(column.astype(float)) > 1e150),
        ):
            if (failed := failed & kept).any():
                left_out.append(LeftOut(cause, name, int(failed.sum()), int(failed.argmax()) + 1))  # type: ignore[arg-type]
                kept &= ~failed
    if not kept.any():
        raise ValueError(_("There are no rows to fit."))
    rows = (np.flatnonzero(kept) + 1).astype(np.int32)
    return Table(
        type(given).__name__, names, np.ascontiguousarray(values[kept], float), rows, left_out=tuple(left_out)
    )
