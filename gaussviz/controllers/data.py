"""Bringing data in, preparing it, and fitting Gaussians to it."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np

from gaussviz.controllers.components import LONGEST_NAME, MOST_COMPONENTS, component_of
from gaussviz.controllers.gestures import all_settled, settled
from gaussviz.controllers.limits import check_matrix, check_size, whole_number
from gaussviz.controllers.problems import InvalidEdit
from gaussviz.controllers.projecting import reframed
from gaussviz.maths.fitting import Fit, FitStructure, factor_range, fit_moments
from gaussviz.maths.gaussian import Gaussian, moved
from gaussviz.model.data_records import Data, Mixing
from gaussviz.model.document import Component, Document, Form, Projection, cells_of
from gaussviz.model.rows import Rows, preparation, rows_of, selected_rows
from gaussviz.model.table import Table
from gaussviz.text.i18n import N_, _, holding_text

MODELS: dict[FitStructure, str] = {
    "full": N_("Full"),
    "diagonal": N_("Diagonal"),
    "isotropic": N_("Isotropic"),
    "ppca": "PPCA",
    "factor": N_("Factor analysis"),
}
FEWEST_DRAWN = 3  # before the Gaussian starts to follow them


def obstacle(document: Document) -> str:
    if not document.data.present:
        return _("Open, drop or paste a table, or choose Points and spray some onto the plane.")
    if document.data.by_group and document.component.colour >= len(rows_of(document).table.group_names):
        return _("{name} belongs to no group. Select one that does.").format(name=document.component.name)
    return "" if selected_rows(document).count else _("There are no rows to fit.")


def row_counts(document: Document) -> str:
    """Accounts for every row and drawn point, also for one that was put where it has no logarithm."""
    rows, table, edits = rows_of(document), document.data.table, document.data.edits
    read = len(table.rows) + sum(each.count for each in table.left_out) if table else 0
    last_read = int(table.rows[-1]) if table else 0
    total, excluded = read + sum(point.row > last_read for point in edits.points), len(rows.excluded.numbers)
    counts = {
        _("{count} left out"): total - rows.count - excluded - len(edits.deleted),
        _("{count} excluded"): excluded,
        _("{count} deleted"): len(edits.deleted),
    }
    used = _("{count} rows used").format(count=f"{rows.count:,}")
    return " · ".join([used, *(text.format(count=f"{count:,}") for text, count in counts.items() if count)])


def with_table(document: Document, table: Table) -> Document:
    """Its fit takes the place of the Gaussians."""
    if len(table.group_names) > MOST_COMPONENTS:
        raise InvalidEdit(_("At most {count} groups can be shown.").format(count=MOST_COMPONENTS))
    data = Data(table, by_group=table.groups is not None, ddof=document.data.ddof, tool="move")
    document = replace(
        document, data=data, mixture=Mixing(), ghost=None, projection=Projection(), names=table.names
    )
    document = document.amended("samples", everywhere=False).amended(
        "view", topic="data", line=0, cell=(0, 1)
    )
    try:
        return reframed(refit(document))
    except InvalidEdit:  # its numbers are too large or too small to draw
        return reframed(refit(document.amended("data", standardised=True)))


@holding_text
@lru_cache(maxsize=32)
def fit_of(rows: Rows, model: FitStructure, factors: int, ddof: int) -> Fit:
    allowed = factor_range(model, len(rows.table.names)) if model in ("ppca", "factor") else None
    count = min(factors, allowed[-1]) if allowed else None
    return fit_moments(rows.moments, model, count, ddof if rows.count > 1 else 0, names=rows.table.names)


def best_fit(document: Document) -> Fit:
    """To the selected Gaussian's rows, by maximum likelihood."""
    return fit_of(selected_rows(document), document.data.model, document.data.factors, 0)


def refit(document: Document) -> Document:
    components = _fitted_components(document)
    if not components:
        raise InvalidEdit(_("There are no rows to fit."))
    for component in components:
        check_matrix(component.gaussian.cov)
        check_size(float(np.abs(component.gaussian.mean).max()))
    alike = [(each.colour, each.gaussian.dim) for each in components] == [
        (each.colour, each.gaussian.dim) for each in document.components
    ]
    if alike and (document.data.by_group or len(components) == 1):  # they keep what the user gave them
        components = [
            replace(new, hidden=old.hidden, name=new.name if document.data.by_group else old.name)
            for new, old in zip(components, document.components, strict=True)
        ]
    names = preparation(document).table.names
    return all_settled(
        replace(document, components=tuple(components), selected=document.selected * alike, names=names)
    )


def is_fitted(document: Document) -> bool:
    """Whether the Gaussians are still the fit, and so should follow the points."""
    fits = _fitted_components(document)
    return len(fits) == len(document.components) and all(
        own.draft is None and _alike(own.gaussian, fit.gaussian)
        for own, fit in zip(document.components, fits, strict=True)
    )


def choose(document: Document, **changes: Any) -> Document:
    """Another way of fitting."""
    return refit(document.amended("data", **changes))


def set_factors(document: Document, value: float) -> Document:
    model: FitStructure = "factor" if document.data.model == "factor" else "ppca"
    return choose(
        document, model=model, factors=whole_number(value, 1, factor_range(model, document.dim)[-1])
    )


def toggle_log(document: Document, column: int) -> Document:
    return _rescaled(document.amended("data", logged=tuple(sorted(set(document.data.logged) ^ {column}))))


def set_standardised(document: Document, on: bool) -> Document:
    """Gaussians that are not the fit, such as a mixture, are carried into the new units."""
    changed = document.amended("data", standardised=on)
    if is_fitted(document) or any(each.draft for each in document.components):
        return _rescaled(changed)
    old, new = preparation(document), preparation(changed)
    factor, components = old.scale / new.scale, []
    for each in document.components:
        mean = each.gaussian.mean * factor + (old.centre - new.centre) / new.scale
        gaussian = Gaussian(mean, each.gaussian.cov * np.outer(factor, factor))
        check_matrix(gaussian.cov)
        structure = "diagonal" if each.structure == "isotropic" else each.structure
        carried = replace(
            each, gaussian=gaussian, form=Form("covariance", cells_of(gaussian.cov)), structure=structure
        )
        components.append(settled(replace(document, components=(carried,), selected=0)).component)
    changed = changed.amended("projection", held=())
    return reframed(replace(changed, components=tuple(components), names=new.table.names, ghost=None))


def spread_ratio(document: Document) -> float:
    """The largest standard deviation in the table over the smallest."""
    variances = rows_of(document).moments.scatter.diagonal() if document.data.table else np.zeros(0)
    return float(np.sqrt(variances.max() / variances[variances > 0].min())) if variances.any() else 1.0


def set_level(document: Document, value: float, name: str) -> Document:
    if not 0 < value < 100:
        raise InvalidEdit(_("Give a level above 0% and below 100%."))
    return document.amended("data", **{name: value / 100})


def _fitted_components(document: Document) -> list[Component]:
    state, total = document.data, rows_of(document).count
    names = preparation(document).table.group_names if state.by_group else ("A",)
    components = []
    for group, name in enumerate(names):
        rows = rows_of(document, group if state.by_group else None)
        if rows.count:
            fit = fit_of(rows, state.model, state.factors, state.ddof).gaussian
            noise = np.abs(fit.mean) < 1e-13 * np.sqrt(fit.cov.diagonal())  # as after standardising
            component = component_of(moved(fit, np.where(noise, 0.0, fit.mean)) if noise.any() else fit)
            structure = state.model if state.model in ("diagonal", "isotropic") else "full"
            components.append(
                replace(
                    component,
                    structure=structure,
                    name=name[:LONGEST_NAME] or "—",
                    colour=group,
                    weight=rows.count / total,
                )
            )
    return components


def _alike(first: Gaussian, second: Gaussian) -> bool:
    """But for the rounding of another computer."""
    stds = np.sqrt(second.cov.diagonal())
    return bool(
        np.all(np.abs(first.cov - second.cov) <= 1e-7 * np.outer(stds, stds))
        and np.all(np.abs(first.mean - second.mean) <= 1e-7 * stds)
    )


def _rescaled(document: Document) -> Document:
    return reframed(refit(replace(document, ghost=None).amended("projection", held=())))
