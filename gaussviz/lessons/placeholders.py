"""The numbers that a lesson's text can name. A name is only ever looked up in this list."""

import math
import re
from collections.abc import Callable
from functools import partial

import numpy as np

from gaussviz.controllers import (
    conditioning,
    data,
    density,
    diagnosis,
    em,
    events,
    mixing,
    probing,
    simplifying,
    slicing,
)
from gaussviz.maths.fitting import FitStructure, structures_for
from gaussviz.maths.forms import spreads_of
from gaussviz.maths.moments import log_likelihood
from gaussviz.maths.sections import Measure, Sections
from gaussviz.model.derived import PENDING
from gaussviz.model.document import Document
from gaussviz.model.projection import shown, shown_block
from gaussviz.model.rows import selected_rows
from gaussviz.model.sampling import sample_of
from gaussviz.text.formatting import UNDEFINED, figure, number, percent, point
from gaussviz.text.i18n import N_

Read = Callable[[Document], object]  # a float is shown with four digits
_NAMED = re.compile(r"(?<![_^])\{([^{}]*)\}")


def _unless(obstacle: Callable[[Document], object], read: Read) -> Read:
    return lambda document: math.nan if obstacle(document) else read(document)


def _planar(read: Read, obstacle: Callable[[Document], str] = lambda _document: "") -> Read:
    return _unless(lambda document: document.dim < 2 or obstacle(document), read)


def _std(axis: int, document: Document) -> float:
    variance = shown_block(document)[axis, axis] if document.dim > 1 else document.component.matrix[0, 0]
    return math.sqrt(variance) if variance >= 0 and axis < document.dim else math.nan


def _eigenvalue(axis: int, document: Document) -> float:
    return density.axes(document)[axis]


def _root(axis: int, document: Document) -> float:
    return math.sqrt(value) if (value := _eigenvalue(axis, document)) >= 0 else math.nan


def _level(measure: Measure, document: Document) -> float:
    return slicing.level_of(document)[measure]


def _sample_rho(document: Document) -> float:
    return spreads_of(np.nan_to_num(sample_of(document).covariance))[2]


def _cuts(document: Document) -> Sections:
    return slicing.cuts_of(conditioning.as_slice(document))


def _flagged(document: Document) -> object:
    found = diagnosis.diagnosis(document)
    return found if found is PENDING else found.count(document.data.outlier_level)


def _own_likelihood(document: Document) -> str:
    return figure(log_likelihood(document.component.gaussian, selected_rows(document).moments))


def _mixture_likelihood(document: Document) -> object:
    value = em.log_likelihood(document) if document.data.present else None
    return value if value is PENDING else figure(value)


def _bic(model: FitStructure | None, document: Document) -> str:
    if model and model not in structures_for(document.dim):
        return UNDEFINED
    return figure(
        data.fit_of(selected_rows(document), model or document.data.model, document.data.factors, 0).bic
    )


_sliced = partial(_planar, obstacle=slicing.obstacle)
_probed = partial(_planar, obstacle=probing.obstacle)
_fitted = partial(_unless, data.obstacle)

PLACEHOLDERS: dict[str, tuple[str, Read]] = {
    "dim": (N_("Dimensions"), lambda document: document.dim),
    "mean": (N_("The mean"), lambda document: point(shown(document).gaussian.mean[: document.dim])),
    "sigma1": ("σ₁", partial(_std, 0)),
    "sigma2": ("σ₂", _planar(partial(_std, 1))),
    "variance1": ("Σ₁₁", lambda document: _std(0, document) ** 2),
    "variance2": ("Σ₂₂", _planar(lambda document: _std(1, document) ** 2)),
    "covariance": ("Σ₁₂", _planar(lambda document: shown_block(document)[0, 1])),
    "rho": ("ρ", _planar(lambda document: spreads_of(shown_block(document))[2])),
    "determinant": (
        "|Σ|",
        _unless(events.obstacle, lambda document: document.component.gaussian.determinant),
    ),
    "lambda1": ("λ₁", _planar(partial(_eigenvalue, 0))),
    "lambda2": ("λ₂", _planar(partial(_eigenvalue, 1))),
    "root_lambda1": ("√λ₁", _planar(partial(_root, 0))),
    "root_lambda2": ("√λ₂", _planar(partial(_root, 1))),
    "theta": ("θ", _planar(lambda document: number(density.axes(document)[2]) + "°")),
    "peak": (N_("The peak density"), _unless(events.obstacle, lambda document: shown(document).peak)),
    "cut_r": (N_("Slice: r of the cut"), _sliced(partial(_level, "radius"))),
    "cut_inside": (
        N_("Slice: the probability inside"),
        _sliced(lambda document: percent(_level("inside", document))),
    ),
    "semi_axis1": ("r√λ₁", _sliced(lambda document: _level("radius", document) * _root(0, document))),
    "semi_axis2": ("r√λ₂", _sliced(lambda document: _level("radius", document) * _root(1, document))),
    "variance_along_z": ("zᵀΣz", _planar(density.variance_along)),
    "r_of_p": (N_("Distance: r of P"), _probed(lambda document: probing.reading(document, 0).radius)),
    "r_of_q": (N_("Distance: r of Q"), _probed(lambda document: probing.reading(document, 1).radius)),
    "length_of_p": (
        N_("Distance: Euclidean, of P"),
        _probed(lambda document: probing.reading(document, 0).euclidean),
    ),
    "length_of_q": (
        N_("Distance: Euclidean, of Q"),
        _probed(lambda document: probing.reading(document, 1).euclidean),
    ),
    "region_r": (N_("Probability: r of the ellipse"), lambda document: document.probability.radius),
    "probability": (
        N_("Probability: of the region"),
        _unless(events.obstacle, lambda document: percent(events.outcome(document)[0])),
    ),
    "given": (N_("The given value"), lambda document: document.condition.values[document.condition.given]),
    "conditional_mean": (
        N_("The conditional mean"),
        _planar(lambda document: slicing.cut_mean(conditioning.as_slice(document)), conditioning.obstacle),
    ),
    "conditional_variance": (
        N_("The conditional variance"),
        _sliced(lambda document: _cuts(document).std ** 2),
    ),
    "slope": (N_("The regression's slope"), _sliced(lambda document: _cuts(document).slope)),
    "samples": (N_("Number of samples"), lambda document: document.samples.count),
    "sample_rho": (N_("The samples' correlation"), _planar(_sample_rho)),
    "rows": (N_("The number of rows"), _fitted(lambda document: selected_rows(document).count)),
    "log_likelihood": (N_("The log-likelihood"), _fitted(_own_likelihood)),
    "parameters": (N_("The fit's parameters"), _fitted(lambda document: data.best_fit(document).parameters)),
    "bic": ("BIC", _fitted(partial(_bic, None))),
    "bic_full": (N_("BIC with a full Σ"), _fitted(partial(_bic, "full"))),
    "flagged": (N_("The number of outliers"), _fitted(_flagged)),
    "factors": (N_("Number of factors"), _planar(simplifying.factors_of)),
    "explained": (
        N_("The variance explained"),
        _planar(lambda document: percent(simplifying.explained(document)), simplifying.obstacle),
    ),
    "weight": (N_("Weight of the selected Gaussian"), mixing.own_weight),
    "iteration": (
        N_("EM's iteration"),
        lambda document: run.half_steps // 2 if (run := em.current_run(document)) else 0,
    ),
    "mixture_log_likelihood": (
        N_("The mixture's log-likelihood"),
        _unless(mixing.obstacle, _mixture_likelihood),
    ),
}


def filled(text: str, document: Document) -> str:
    """Anything else in braces stays as it is."""

    def shown_value(found: re.Match[str]) -> str:
        if found[1] not in PLACEHOLDERS:
            return found[0]
        value = PLACEHOLDERS[found[1]][1](document)
        if isinstance(value, int):
            return f"{value:,}"
        return number(value) if isinstance(value, float) else "…" if value is PENDING else str(value)

    return _NAMED.sub(shown_value, text)


def unknown_names(text: str) -> list[str]:
    return [name for name in _NAMED.findall(text) if name not in PLACEHOLDERS]
