"""The Data topic's formulas and verdicts."""

import math

from PySide6.QtWidgets import QWidget

from gaussviz.controllers import data, diagnosis
from gaussviz.files.tables import left_out_text
from gaussviz.maths.moments import log_likelihood
from gaussviz.model.derived import PENDING
from gaussviz.model.document import Document
from gaussviz.model.projection import shown_instead
from gaussviz.model.rows import rows_of, selected_rows
from gaussviz.text.formatting import figure, number
from gaussviz.text.i18n import _
from gaussviz.topics.common.controls import Obstacle
from gaussviz.topics.common.derivation import Derivation, Line, matrix, vector
from gaussviz.topics.data.models import ModelTable, fits_of
from gaussviz.topics.data.overlay import radii_of
from gaussviz.widgets.following import Pages
from gaussviz.widgets.session import Session


def data_explanation(session: Session, obstacle: Obstacle) -> QWidget:
    def make(compares: bool) -> QWidget:
        return ModelTable(session, obstacle) if compares else Derivation(session, data_lines, obstacle)

    return Pages(session, lambda document: document.data.part == "models", make)


def data_lines(document: Document) -> list[Line]:
    return {"outliers": _outliers, "regions": _regions, "models": _models}.get(document.data.part, _fit)(
        document
    )


def _fit(document: Document) -> list[Line]:
    rows, state, best = selected_rows(document), document.data, data.best_fit(document)
    own = None if document.component.draft else log_likelihood(document.component.gaussian, rows.moments)
    gap = None if own is None or best.log_likelihood is None else round(own - best.log_likelihood, 6) + 0.0
    if best.notes:
        words = " ".join(best.notes)
    elif state.table and rows.table.left_out:
        words = left_out_text(rows_of(document).table)
    elif own is None:
        words = _("This Σ has no density, so the rows have no likelihood.")
    else:
        words = _(
            "Drag the Gaussian: no other μ and Σ of this model make the rows as likely as the fit does."
        )
    equations = (
        r"\ell = \sum \ln p(\mathbf{x}_i) = <gaussian>",
        r"\ell_{\max} = <good>",
        r"\ell - \ell_{\max} = <cut>",
    )
    fit = shown_instead(document, data.fit_of(rows, state.model, state.factors, state.ddof).gaussian).gaussian
    divisor = (
        _("The divisor is n − 1, as in R and Excel.")
        if state.ddof
        else _("The divisor is n, which gives the maximum likelihood.")
    )
    return [
        Line(
            _("The log-likelihood"), equations, map(figure, (own, best.log_likelihood, gap)), words, digits=9
        ),
        Line(
            _("The fit, in the two variables shown"),
            (r"\hat{\boldsymbol{\mu}} = " + vector("gaussian"), r"\hat{\Sigma} = " + matrix("gaussian")),
            (*fit.mean, *fit.cov.ravel()),
            divisor,
        ),
    ]


def _outliers(document: Document) -> list[Line]:
    found, tests, rows = diagnosis.diagnosis(document), diagnosis.normality(document), selected_rows(document)
    table = r"\begin{matrix} b_{1} = <text> & p = <cut> \\ b_{2} = <text> & p = <cut> \end{matrix}"
    title = _("Mardia's tests: skewness b₁, kurtosis b₂")
    if tests is PENDING or tests is None:
        verdict = Line(
            title,
            (table,),
            ["…" if tests is PENDING else math.nan] * 4,
            _("Working…") if tests is PENDING else diagnosis.verdict(None, document.dim),
        )
    else:
        words = diagnosis.verdict(tests, document.dim)
        words += _(" The tests used {count} of the rows.").format(count=f"{tests.rows_used:,}") * (
            tests.rows_used < rows.count
        )
        verdict = Line(
            title,
            (table,),
            (tests.b1, _p_value(tests.skewness_p), tests.b2, _p_value(tests.adjusted_kurtosis_p)),
            words,
        )
    if found is PENDING:
        return [verdict]
    if found.robust:
        words = _(
            "r is measured from a robust fit (MCD) in all the variables, "
            "since a group of outliers can hide from the ordinary fit."
        )
    else:
        words = _(
            "These rows have no robust fit, so r is measured from the ordinary one, where outliers can hide."
        )
    equations, numbers = [r"r^2 > \chi^2_{p, q} = <cut>"], [found.cut_off(document.data.outlier_level)]
    if picked := rows.find(document.data.picked):
        equations += [r"r^2_{\mathrm{MCD}} = <cut>"] * found.robust + [r"r^2_{\mathrm{ML}} = <gaussian>"]
        judges = [found.judge] * found.robust + [data.fit_of(rows, "full", 1, 0).gaussian]
        numbers += [float(judge.mahalanobis(picked[0])) ** 2 for judge in judges]
    return [verdict, Line(_("Which rows are flagged"), tuple(equations), numbers, words)]


def _models(document: Document) -> list[Line]:
    fits = {model: fit for model, fit in fits_of(document).items() if fit is not PENDING}
    fit, title = fits.get(document.data.model), _(data.MODELS[document.data.model])
    numbers = [str(fit.parameters), figure(fit.log_likelihood), figure(fit.bic)] if fit else ["…"] * 3
    scores = " · ".join(f"{_(data.MODELS[model])} {figure(each.bic)}" for model, each in fits.items())
    equations = "m = <text>", r"\ell = <text>", r"\mathrm{BIC} = m \ln n - 2 \ell = <cut>"
    return [Line(title, equations, numbers, _("A lower BIC is better: {scores}").format(scores=scores), 9)]


def _p_value(value: float) -> str:
    return "<1e−9" if value < 1e-9 else number(value, 3)


def _regions(document: Document) -> list[Line]:
    distribution, mean, prediction = radii_of(document)
    missing = _("It needs more rows than variables.") * math.isnan(mean)
    return [
        Line(
            _("The fitted distribution"),
            (r"r^2 = \chi^2_{p, q}", "r = <gaussian>"),
            (distribution,),
            _(
                "It holds that share of the fitted Gaussian, "
                "as if the fit were the truth. It is no confidence region."
            ),
        ),
        Line(
            _("The confidence region of the mean"),
            (r"r^2 = \frac{p (n - 1)}{n (n - p)} F_{p, n - p, q}", "r = <cut>"),
            (mean,),
            missing
            or _(
                "In that share of data sets it covers the true mean (Hotelling). "
                "It shrinks to a point as n grows."
            ),
        ),
        Line(
            _("The prediction region"),
            (r"r^2 = \frac{p (n - 1)(n + 1)}{n (n - p)} F_{p, n - p, q}", "r = <text>"),
            (prediction,),
            missing
            or _("One new point falls inside with that probability. It allows for the error of the fit."),
        ),
    ]
