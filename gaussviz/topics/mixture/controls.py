"""The controls of the Mixture topic's three parts."""

from functools import partial
from operator import attrgetter

from PySide6.QtWidgets import QLayout, QWidget

from gaussviz.controllers import em, mixing
from gaussviz.controllers.components import MOST_COMPONENTS
from gaussviz.model.data_records import Cut, MixturePart
from gaussviz.model.document import Document
from gaussviz.model.rows import rows_of
from gaussviz.text.i18n import _
from gaussviz.topics.common.controls import Controls
from gaussviz.topics.common.cuts import line_rows
from gaussviz.widgets.controls import STRETCH, column, label, row, wrapping
from gaussviz.widgets.quantity import Quantity


def mixture_controls(controls: Controls) -> QLayout:
    parts: dict[MixturePart, str] = {"sum": _("Sum"), "em": _("Fit by EM"), "bic": _("How many?")}
    header = row(
        controls.px(4),
        controls.choice("mixture", "part", parts),
        controls.play(_("Play EM, or vary a weight or the cut")),
    )
    pages = controls.pages(
        attrgetter("mixture.part"), {"sum": _sum(controls), "em": _em(controls), "bic": _bic(controls)}
    )
    return column(controls.px(3), header, pages)


def _sum(controls: Controls) -> QLayout:
    px = controls.px
    weight = Quantity(
        "weight",
        _("Weight of the selected Gaussian"),
        mixing.set_weight,
        lambda _: 0.01,
        (0.01, 0.99),
        edges=(1,),
    )
    fraction = Quantity(
        "mixture-level",
        _("Height as a fraction of the peak"),
        mixing.set_fraction,
        lambda _: 0.01,
        (0.001, 1),
    )
    cuts: dict[Cut, str] = {"none": _("No cut"), "level": _("Level"), "vertical": _("Vertical")}
    weights = controls.slider_row(_("Weight"), weight, mixing.own_weight, lambda _document: weight.limits)
    layouts = {
        "none": column(
            px(3), weights, row(0, controls.switch("mixture", "samples", _("Samples")), STRETCH), STRETCH
        ),
        "level": column(
            px(3),
            controls.slider_row(
                _("Of peak"), fraction, attrgetter("mixture.fraction"), lambda _document: fraction.limits
            ),
            STRETCH,
        ),
        "vertical": column(px(3), *line_rows(controls), STRETCH),
    }
    cut_away = controls.enabled(
        controls.switch("mixture", "cut_away", _("Cut away")), lambda document: document.mixture.cut != "none"
    )
    return column(
        px(4),
        row(px(6), controls.choice("mixture", "cut", cuts), STRETCH, cut_away),
        controls.pages(attrgetter("mixture.cut"), layouts),
    )


def _has_rows(document: Document) -> bool:
    return rows_of(document).count > 1


def _count(controls: Controls, name: str, start: QWidget) -> QLayout:
    count = Quantity(
        name, _("Number of components"), em.set_count, lambda _: 1, (1, MOST_COMPONENTS), whole=True
    )
    field = controls.field(count, attrgetter("mixture.count"), 52)
    return row(
        controls.px(4), label(_("Components"), "caption"), field, STRETCH, controls.enabled(start, _has_rows)
    )


def _em(controls: Controls) -> QLayout:
    start = controls.fitting_button(
        _("Start from k-means++"),
        "kmeans",
        em.start_by_kmeans,
        _("Or place the Gaussians yourself, and step"),
    )
    back = controls.fitting_button("‹ " + _("Back"), "em-back", partial(em.step, count=-1))
    forward = controls.fitting_button("", "em-on", partial(em.step, count=1))
    end = controls.fitting_button(_("Run to the end"), "em-end", em.run_to_end, always_slow=True)
    controls.enabled(back, _half_steps)
    controls.follow(
        forward,
        lambda document: forward.setText((_("M step") if _half_steps(document) % 2 else _("E step")) + " ›"),
    )
    for each in (forward, end):
        controls.enabled(
            each,
            lambda document: (
                not em.obstacle(document) and not ((run := em.current_run(document)) and run.converged)
            ),
        )
    status = controls.readout("em-status", _status, "cut", strong=True)
    return column(
        controls.px(4),
        _count(controls, "components", start),
        row(controls.px(6), back, forward, STRETCH, end),
        status,
        STRETCH,
    )


def _half_steps(document: Document) -> int:
    run = em.current_run(document)
    return run.half_steps if run else 0


def _status(document: Document) -> str:
    if (run := em.current_run(document)) is None:
        if em.needs_start(document):
            return _("EM starts from k-means++.")
        return _("EM starts from the {count} shown.").format(count=len(mixing.visible(document)))
    if run.collapsed:
        return _("Collapsed, at iteration {count}").format(count=run.half_steps // 2)
    return (_("Converged at iteration {count}") if run.converged else _("Iteration {count}")).format(
        count=(run.half_steps + 1) // 2
    )


def _bic(controls: Controls) -> QLayout:
    use = controls.fitting_button(_("Show its best fit"), "use-best", em.use_best, always_slow=True)
    words = wrapping(_("Each number of components is fitted from several starts, with full covariances."))
    return column(controls.px(4), _count(controls, "bic-components", use), words, STRETCH)
