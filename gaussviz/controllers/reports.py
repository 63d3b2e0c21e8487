"""What leaves the app as a table: the samples, the rows with their distances, and the summary."""

from collections.abc import Iterator, Sequence

import numpy as np

from gaussviz.controllers import data, diagnosis, mixing
from gaussviz.files.spreadsheet import Cell, as_text, csv_bytes, table_text
from gaussviz.files.tables import left_out_text
from gaussviz.maths.moments import take
from gaussviz.maths.normality import mardia
from gaussviz.model.data_records import Edits
from gaussviz.model.derived import PENDING, derived
from gaussviz.model.document import Document
from gaussviz.model.rows import Rows, rows_of, selected_rows
from gaussviz.model.sampling import sample_of
from gaussviz.text.i18n import _

_AT_ONCE = 2000


def samples_csv(document: Document) -> bytes:
    rows = sample_of(document).rows()
    return csv_bytes(document.names, (row.tolist() for row in rows), len(rows))


def rows_csv(document: Document) -> bytes:
    """Distances are from the fit of the row's own group, where there are groups."""
    rows, state = rows_of(document), document.data
    mixture = mixing.mixture_of(document)
    members = (
        [each.name for each in mixing.visible(document)]
        if len(mixture.weights) > 1 and mixture.has_density
        else []
    )
    names = [
        "row",
        "label",
        "group",
        *document.names,
        "excluded",
        "r",
        "robust_r",
        "outlier",
        *(f"membership_{name}" for name in members),
    ]
    judges = {}
    for group in range(len(rows.table.group_names)) if state.by_group else [None]:
        if (own := rows_of(document, group)).count:
            found = derived(diagnosis.diagnose, own, slow=False)
            assert found is not PENDING
            judges[group] = data.fit_of(own, state.model, state.factors, state.ddof).gaussian, found

    def lines() -> Iterator[Sequence[Cell]]:
        for numbers, values, groups, excluded in _in_order(rows):
            distances, flags = np.full((2, len(numbers)), np.nan), np.zeros(len(numbers), int)
            for group, (fit, found) in judges.items():
                own = groups == group if group is not None else np.ones(len(groups), bool)
                distances[:, own] = fit.mahalanobis(values[own]), found.judge.mahalanobis(values[own])
                flags[own] = distances[1, own] ** 2 > found.cut_off(state.outlier_level)
            shares = mixture.responsibilities(values) if members else np.empty((len(values), 0))
            columns = numbers, groups, values, excluded.astype(int), distances.T, flags, shares
            for number, group, point, out, both, flag, share in zip(
                *(each.tolist() for each in columns), strict=True
            ):
                name = rows.table.group_names[group] if rows.table.group_names else ""
                yield number, as_text(rows.label(number)), as_text(name), *point, out, *both, flag, *share

    return csv_bytes(names, lines(), rows.count)


def summary_text(document: Document, decimal_mark: str) -> str:
    """Of the selected Gaussian's rows, as cells to paste."""
    rows, state, names = selected_rows(document), document.data, list(map(as_text, document.names))
    fit = data.fit_of(rows, state.model, state.factors, state.ddof)
    gaussian, stds, tests = fit.gaussian, np.sqrt(fit.gaussian.cov.diagonal()), mardia(rows.blocks)
    stds = np.where(stds > 0, stds, np.nan)
    table: list[Sequence[Cell]] = [[_("Group"), as_text(document.component.name)]] if state.by_group else []
    table += [
        ["n", rows.count, *_omissions(document)],
        [_("Divisor"), "n − 1" if state.ddof else "n"],
        [_("Model"), _(data.MODELS[state.model])],
        [_("Log-likelihood"), fit.log_likelihood],
        ["BIC", fit.bic],
        [],
        ["", *names],
        [_("Mean"), *gaussian.mean.tolist()],
    ]
    for title, cells in (
        (_("Covariance"), gaussian.cov),
        (_("Correlation"), (gaussian.cov / np.outer(stds, stds)).clip(-1, 1)),
    ):
        table += [
            [],
            [title, *names],
            *([name, *row] for name, row in zip(names, cells.tolist(), strict=True)),
        ]
    table += [[], [_("Eigenvalues"), *gaussian.eigenvalues.tolist()], []]
    if tests:
        table += [
            [_("Mardia's tests"), "b", _("statistic"), "p"],
            [_("Skewness"), tests.b1, tests.skewness_statistic, tests.skewness_p],
            [_("Kurtosis"), tests.b2, tests.kurtosis_z, tests.kurtosis_p],
            [_("Kurtosis, adjusted for n"), tests.b2, None, tests.adjusted_kurtosis_p],
        ]
    table += [[as_text(sentence)] for sentence in (diagnosis.verdict(tests, document.dim), *fit.notes)]

    def spelled(cell: Cell) -> Cell:
        return (
            ("" if np.isnan(cell) else f"{cell:.12g}".replace(".", decimal_mark))
            if isinstance(cell, float)
            else cell
        )

    return table_text(([spelled(cell) for cell in row] for row in table), "\t")


def _omissions(document: Document) -> list[str]:
    """Of the whole table, since a row that was left out is in no group."""
    table = rows_of(document).table
    if document.data.edits == Edits():
        return [left_out_text(table)]
    return [data.row_counts(document), *[left_out_text(table)] * bool(table.left_out)]


def _in_order(rows: Rows) -> Iterator[tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]]:
    """Blocks of numbers, values, groups and whether each is excluded."""
    table, excluded = rows.table, rows.excluded
    groups = np.zeros(len(table.rows), int) if table.groups is None else table.groups
    groups = np.concatenate([np.delete(groups, rows.gone), rows.edited.groups, excluded.groups])
    numbers = np.concatenate([rows.numbers, excluded.numbers])
    order = np.argsort(numbers, kind="stable")
    for start in range(0, len(order), _AT_ONCE):
        places = order[start : start + _AT_ONCE]
        yield (
            numbers[places],
            take([*rows.blocks, excluded.values], places),
            groups[places],
            places >= rows.count,
        )
