"""The controls of the Data topic's five parts."""

from functools import partial
from operator import attrgetter

from PySide6.QtWidgets import QLayout, QMenu, QWidget

from gaussviz.controllers import data, diagnosis, points
from gaussviz.maths.fitting import factor_range
from gaussviz.model.data_records import DataPart, Tool
from gaussviz.model.derived import PENDING
from gaussviz.model.document import Document
from gaussviz.model.rows import rows_of, selected_rows
from gaussviz.text.formatting import number
from gaussviz.text.i18n import _
from gaussviz.topics.common.controls import Controls
from gaussviz.topics.data.overlay import row_name
from gaussviz.widgets.controls import STRETCH, add_choice, column, label, menu_button, row, wrapping
from gaussviz.widgets.quantity import Quantity


def data_controls(controls: Controls) -> QLayout:
    parts: dict[DataPart, str] = {
        "fit": _("Fit"),
        "points": _("Points"),
        "outliers": _("Outliers"),
        "regions": _("Regions"),
        "models": _("Models"),
    }
    layouts = {
        "fit": _fit(controls),
        "points": _points(controls),
        "outliers": _outliers(controls),
        "regions": _regions(controls),
        "models": _models(controls),
    }
    pages = controls.pages(attrgetter("data.part"), layouts)
    return column(
        controls.px(3),
        controls.choice("data", "part", parts),
        pages,
        controls.readout("rows", _row_counts),
    )


def _present(document: Document) -> bool:
    return not data.obstacle(document)


def _fit(controls: Controls) -> QLayout:
    px = controls.px
    by_group = controls.fitting_switch(
        "by-group",
        _("Per group"),
        attrgetter("data.by_group"),
        lambda document, on: data.choose(document, by_group=on),
    )
    divisor = controls.choice(
        "data",
        "ddof",
        {0: "n", 1: "n − 1"},
        lambda document, ddof: data.choose(document, ddof=ddof),
        fits=True,
    )
    refit = controls.fitting_button(
        _("Best fit"), "refit", data.refit, _("Put the Gaussians back on the maximum-likelihood fit")
    )
    exports = (
        controls.command(_("Copy summary"), "copy-summary"),
        controls.command(_("Export rows"), "export-rows"),
    )
    controls.enabled(by_group, lambda document: document.data.table and document.data.table.group_names)
    for each in (divisor, refit, *exports):
        controls.enabled(each, _present)
    return column(
        px(2),
        row(px(4), refit, by_group, STRETCH, label(_("Divisor"), "caption"), divisor),
        row(px(4), _standardise(controls), _logs(controls), STRETCH),
        row(0, controls.command(_("Open…"), "open-table"), STRETCH, *exports),
    )


def _standardise(controls: Controls) -> QWidget:
    switch = controls.fitting_switch(
        "standardise", _("Standardise"), attrgetter("data.standardised"), data.set_standardised
    )
    return controls.enabled(switch, attrgetter("data.table"))


def _logs(controls: Controls) -> QWidget:
    def fill(menu: QMenu) -> None:
        state = controls.session.document.data
        for index, name in enumerate(state.table.names if state.table else ()):
            run = partial(controls.bar.attempt_fit, partial(data.toggle_log, column=index))
            add_choice(menu, name, run, index in state.logged)

    result = menu_button(_("Take logarithms"), "logs", fill)
    return controls.enabled(result, attrgetter("data.table"))


def _points(controls: Controls) -> QLayout:
    tools: dict[Tool, str] = {"move": _("Move"), "add": _("Spray"), "erase": _("Erase")}
    remove = controls.button(
        _("Delete"), "delete-row", lambda document: points.delete(document, [document.data.picked])
    )
    clear = controls.enabled(
        controls.command(_("Remove the data"), "remove-data"), attrgetter("data.present")
    )
    hint = label(_("Or click in the plane view."), "caption")
    add = controls.button(
        _("Add a point"), "add-point", points.add_one, _("At the middle of the picture, ready to be moved")
    )
    steps = [
        controls.button(title, name, partial(points.pick_next, step=step), tip)
        for title, name, step, tip in (
            ("‹", "row-back", -1, _("Previous row")),
            ("›", "row-on", 1, _("Next row")),
        )
    ]
    return column(
        controls.px(3),
        row(0, controls.choice("data", "tool", tools), STRETCH, clear),
        row(controls.px(6), add, hint, STRETCH),
        _picked(controls, remove, *steps),
    )


def _has_pick(document: Document) -> bool:
    return rows_of(document).find(document.data.picked) is not None


def _picked(controls: Controls, tool: QWidget, *before: QWidget) -> QLayout:
    name = controls.readout(
        "picked",
        lambda document: row_name(document, document.data.picked) * _has_pick(document),
        "text",
        strong=True,
    )
    return row(controls.px(2), *before, name, controls.enabled(tool, _has_pick))


def _level(controls: Controls, name: str, title: str) -> QLayout:
    level = Quantity(
        name.replace("_", "-"), title, partial(data.set_level, name=name), lambda _: 0.5, (50, 99.9), "%"
    )
    return controls.slider_row(
        _("Level"),
        level,
        lambda document: 100 * getattr(document.data, name),
        lambda _document: (80, 99.9),
        lambda _document: (90, 95, 97.5, 99),
    )


def _outliers(controls: Controls) -> QLayout:
    steps = [
        controls.button(title, name, partial(diagnosis.pick_outlier, step=step), tip)
        for title, name, step, tip in (
            ("‹", "outlier-back", -1, _("Previous outlier")),
            ("›", "outlier-on", 1, _("Next outlier")),
        )
    ]
    toggle = controls.button("", "exclude", points.toggle_excluded)
    controls.follow(
        toggle,
        lambda document: toggle.setText(
            _("Include") if document.data.picked in document.data.edits.excluded else _("Exclude")
        ),
    )
    restore = controls.enabled(
        controls.button(_("Include all"), "include-all", points.include_all),
        attrgetter("data.edits.excluded"),
    )
    for each in steps:
        controls.enabled(each, _present)
    return column(
        controls.px(2),
        _level(controls, "outlier_level", _("The share of a Gaussian's points that is not flagged")),
        row(0, controls.readout("flagged", _flagged, "cut", strong=True), restore),
        _picked(controls, toggle, *steps),
    )


def _flagged(document: Document) -> str:
    found, level = diagnosis.diagnosis(document), document.data.outlier_level
    if found is PENDING:
        return _("Working…")
    if selected_rows(document).count <= found.judge.rank + 1:  # then every row has the same r
        return _("Too few rows to judge")
    chance = selected_rows(document).count * (1 - level)
    return _("{count} flagged; chance gives {chance}").format(
        count=f"{found.count(level):,}", chance=number(chance, 2) if chance < 10 else f"{chance:,.0f}"
    )


def _row_counts(document: Document) -> str:
    """One group's all-clear must not pass for the table's."""
    if not (document.data.by_group and document.data.part == "outliers" and _present(document)):
        return data.row_counts(document)
    return _("Only {count} of {total} rows: {name}").format(
        count=f"{selected_rows(document).count:,}",
        total=f"{rows_of(document).count:,}",
        name=document.component.name,
    )


def _regions(controls: Controls) -> QLayout:
    words = wrapping(
        _(
            "For the two variables shown alone, with the divisor n − 1. "
            "All three assume that the data is Gaussian."
        )
    )
    return column(
        controls.px(4), _level(controls, "region_level", _("The probability of each region")), words, STRETCH
    )


def _models(controls: Controls) -> QLayout:
    factors = Quantity("factors", _("Number of factors"), data.set_factors, lambda _: 1, (1, 98), whole=True)
    field = controls.enabled(
        controls.field(factors, attrgetter("data.factors"), 52),
        lambda document: _present(document) and factor_range("ppca", document.dim),
    )
    words = wrapping("", "models-words")
    controls.follow(words, lambda document: words.setText(_models_words(document)))
    return column(
        controls.px(3),
        row(controls.px(4), label(_("Factors"), "caption"), field, STRETCH, _standardise(controls)),
        words,
        STRETCH,
    )


def _models_words(document: Document) -> str:
    if not _present(document):
        return ""
    if document.data.model == "factor" and (notes := data.best_fit(document).notes):
        return notes[0]
    if data.spread_ratio(document) > 10:
        return _(
            "The standard deviations differ more than tenfold. "
            "Isotropic and PPCA depend on the units: try Standardise."
        )
    return _("Click a model to draw it. Each is fitted by maximum likelihood, and a lower BIC is better.")
