"""Too many parameters: simpler covariances for the standardised wine data."""

from gaussviz.controllers import data
from gaussviz.controllers.loading import example_document
from gaussviz.lessons.building import (
    on,
    showing,
    step,
    with_levels,
)
from gaussviz.maths.fitting import FitStructure
from gaussviz.model.document import Document, Step
from gaussviz.model.view import ViewId
from gaussviz.text.i18n import N_


def steps() -> list[Step]:
    wine = with_levels(example_document("wine"), 2)

    def fitted(model: FitStructure, *views: ViewId) -> Document:
        return showing(on(data.choose(wine, model=model, factors=3), "data", part="models"), *views)

    def spectrum(line: int, *views: ViewId) -> Document:
        return showing(on(wine, "spectrum", line, factors=3), *views)

    return [
        step(
            fitted("full", "plane"),
            say=N_(
                "{rows} wines have {dim} measurements each, standardised to variance 1. A full Σ needs p(p + "
                "1)/2 = 91 numbers, and with the means there are {parameters} parameters."
            ),
            look=N_("the heat map has all the correlations, and the plane shows one pair."),
        ),
        step(
            fitted("diagonal", "plane"),
            ask=N_("A diagonal Σ needs only 13 numbers. What does it lose?"),
            say=N_(
                "Every correlation. To judge that, "
                "BIC adds a price for each parameter to the misfit, so lower "
                "is better. It is {bic} here, against {bic_full} for the full Σ."
            ),
            look=N_("the ellipse no longer follows the points."),
        ),
        step(
            fitted("isotropic", "plane", "topic"),
            ask=N_("An isotropic Σ has one variance for all the variables. Does it lose still more here?"),
            say=N_(
                "No, since standardising has made the variances equal. "
                "It fits just as badly with 12 parameters "
                "fewer, so BIC falls a little, to {bic}."
            ),
            look=N_("bars 2 and 3, diagonal and isotropic, tower over bar 1, the full Σ."),
        ),
        step(
            spectrum(0, "topic"),
            ask=N_(
                "We need something in between. How much of the variance do 3 of the 13 eigenvectors carry?"
            ),
            say=N_(
                "{explained}. The measurements move together, so a few directions carry most of the pattern."
            ),
            look=N_("the eigenvalues fall off quickly."),
        ),
        step(
            fitted("ppca", "plane"),
            say=N_(
                "Probabilistic PCA keeps q = 3 directions, "
                "the columns of a matrix W, and calls the rest noise: "
                "Σ = WWᵀ + σ²I. That takes {parameters} parameters, and BIC is {bic}."
            ),
            look=N_("the heat map's pattern is back, but the ellipse is too fat."),
        ),
        step(
            fitted("factor", "plane"),
            ask=N_("PPCA gives every variable the same noise. What if each had its own?"),
            say=N_(
                "That is factor analysis: Σ = WWᵀ + Ψ, "
                "with a diagonal Ψ. It takes {parameters} parameters, and "
                "BIC falls to {bic}."
            ),
            look=N_("these two variables have little noise, and the ellipse is slim again."),
        ),
        step(
            spectrum(0, "matrices"),
            ask=N_("The full Σ fits best. Does it also have the lowest BIC?"),
            say=N_(
                "No. Its {bic_full} is above that of factor analysis, which needs 42 parameters fewer. With "
                "only {rows} rows, the extra ones do not earn their price."
            ),
            look=N_("how alike the three heat maps are."),
        ),
    ]
