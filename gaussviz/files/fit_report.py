"""The fit of a table, for programs and for people."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from gaussviz.files.description import aligned
from gaussviz.files.tables import Survey, left_out_text
from gaussviz.maths.arrays import Array
from gaussviz.maths.fitting import FitStructure, fit_moments
from gaussviz.maths.mixture_fitting import best_mixture
from gaussviz.maths.moments import moments_of
from gaussviz.model.table import Table
from gaussviz.text.i18n import _

Report = dict[str, Any]


@dataclass(frozen=True)
class Model:
    structure: FitStructure = "full"
    factors: int | None = None
    components: int | None = None  # None is one Gaussian, and not a mixture of one
    ddof: int = 0

    def __post_init__(self) -> None:
        has_factors = self.structure in ("ppca", "factor")
        if self.factors is not None and not has_factors:
            raise ValueError(_("Only the structures “ppca” and “factor” have factors."))
        if self.components is not None and has_factors:
            raise ValueError(_("A mixture's structure is “full”, “diagonal” or “isotropic”."))
        if self.components is not None and self.ddof:
            raise ValueError(_("A mixture is fitted by maximum likelihood, so --ddof 1 does not apply."))


def fit_report(table: Table, model: Model, doubts: tuple[str, ...] = ()) -> Report:
    """doubts: guesses made in reading. With groups, the main figures are still those of all rows."""
    fitted = _figures(table.values, table.names, model)
    # Without row numbers, so that a title or a blank row does not change the report.
    left_out = [left_out_text(table, with_rows=False)] if table.left_out else []
    report = {
        "rows": len(table.rows),
        "rows_skipped": sum(each.count for each in table.left_out),
        "columns": list(table.names),
        **fitted,
        "notes": [*doubts, *left_out, *fitted["notes"]],
    }
    if table.groups is not None:
        order = np.argsort(table.groups, kind="stable")
        members = np.split(order, np.cumsum(np.bincount(table.groups))[:-1])
        report["groups"] = [
            _group_report(name, table.values[rows], table.names, model)
            for name, rows in zip(table.group_names, members, strict=True)
        ]
    return report


def reading_remarks(found: Survey, table: Table, chosen_by_default: bool) -> list[str]:
    """What was guessed, and where in the file to find what is not in the report."""
    sheet = [_("Read the sheet “{name}”.").format(name=found.sheet)] if len(found.sheets) > 1 else []
    passed_over = found.passed_over(table.names) if chosen_by_default else []
    left_out = [left_out_text(table)] if table.left_out else []
    return [*sheet, *found.doubts, *found.skipped, *passed_over, *left_out]


def report_text(report: Report, model: Model) -> str:
    counts = _("Rows: {count}; left out: {skipped}").format(
        count=report["rows"], skipped=report["rows_skipped"]
    )
    columns = _("Columns: {names}").format(names=", ".join(report["columns"]))
    parts = [f"{counts}\n{columns}\n{_figures_text(report, model)}"]
    for group in report.get("groups", ()):
        title = _("Group “{name}”; rows: {count}").format(name=group["group"], count=group["rows"])
        parts.append(f"{title}\n{_figures_text(group, model)}")
    return "\n\n".join(parts)


def _group_report(name: str, values: Array, names: tuple[str, ...], model: Model) -> Report:
    try:
        return {"group": name, "rows": len(values), **_figures(values, names, model)}
    except ValueError as error:  # one small group must not hide the others
        return {
            "group": name,
            "rows": len(values),
            "log_likelihood": None,
            "bic": None,
            "notes": [str(error)],
        }


def _figures(values: Array, names: tuple[str, ...], model: Model) -> Report:
    if model.components is None:
        fit = fit_moments(moments_of([values]), model.structure, model.factors, model.ddof, names=names)
        return {
            "log_likelihood": fit.log_likelihood,
            "bic": fit.bic,
            "mean": fit.gaussian.mean.tolist(),
            "cov": fit.gaussian.cov.tolist(),
            "notes": list(fit.notes),
        }
    assert model.structure != "ppca" and model.structure != "factor"
    mixture = best_mixture([values], model.components, structure=model.structure, names=names)
    return {
        "log_likelihood": mixture.log_likelihood,
        "bic": mixture.bic,
        "weights": list(mixture.weights),
        "means": [gaussian.mean.tolist() for gaussian in mixture.gaussians],
        "covs": [gaussian.cov.tolist() for gaussian in mixture.gaussians],
        "notes": list(mixture.notes),
    }


def _figures_text(figures: Report, model: Model) -> str:
    parts = []
    if "mean" in figures:
        title = _("Covariance, divisor n − 1") if model.ddof else _("Covariance, divisor n")
        parts += [(_("Mean"), figures["mean"]), (title, figures["cov"])]
    for index, weight in enumerate(figures.get("weights", ())):
        parts += [
            (_("Component {number}: weight").format(number=index + 1), weight),
            (_("Component {number}: mean").format(number=index + 1), figures["means"][index]),
            (_("Component {number}: covariance").format(number=index + 1), figures["covs"][index]),
        ]
    parts += [(_("Log-likelihood"), figures["log_likelihood"]), (_("BIC, lower is better"), figures["bic"])]
    lines = [f"{title}\n{aligned(np.array(values))}" for title, values in parts if values is not None]
    return "\n".join(lines + figures["notes"])
