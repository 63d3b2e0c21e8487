"""Eigenvectors and Mahalanobis distance."""

from gaussviz.controllers import density
from gaussviz.lessons.building import (
    framed,
    gaussian,
    hiding,
    on,
    showing,
    step,
    with_levels,
)
from gaussviz.maths.geometry import Pair, pair_of
from gaussviz.model.document import Document, Step
from gaussviz.model.projection import shown
from gaussviz.text.i18n import N_


def _probed(document: Document, first: Pair, second: Pair | None = None) -> Document:
    probes = first, second or first
    return showing(
        on(with_levels(document, arrows=True), "distance", probes=probes, compares=second is not None),
        "plane",
    )


def _tip(document: Document) -> Pair:
    return pair_of(shown(document).semi_axes[:, 0])


def steps() -> list[Step]:
    start = framed(with_levels(gaussian([[5, 2], [2, 2]]), 2, arrows=True), (5.4, 3.6), 0.13)
    along = showing(on(start, "density", part="direction", angle=75.0), "plane", "topic")
    longer = framed(gaussian([[19.4, 9.2], [9.2, 5.6]]), (5.4, 3.6), 0.13)  # λ₁ = 24
    round_one = framed(gaussian([[1, 0], [0, 1]]), (5.4, 3.6), 0.2)
    return [
        step(
            with_levels(along, 2),
            say=N_(
                "Along a unit vector z, the points have the variance zᵀΣz, "
                "here {variance_along_z}. It depends "
                "on the direction."
            ),
            look=N_("on the right, the variance against the angle of z."),
        ),
        step(
            density.align(along, 0),
            ask=N_("In which direction is the variance greatest, and in which least?"),
            say=N_(
                "Greatest along u₁, where it is λ₁ = {lambda1}, "
                "and least at right angles, along u₂, where it "
                "is λ₂ = {lambda2}. These are the eigenvectors and eigenvalues: Σu = λu."
            ),
            look=N_("the two arrows."),
        ),
        step(
            showing(on(start, "density", part="terms"), "plane"),
            say=N_(
                "They rebuild the matrix: Σ = UΛUᵀ, with u₁ and u₂ in the columns of U, and λ₁ and λ₂ on the "
                "diagonal of Λ. So Σ⁻¹ = UΛ⁻¹Uᵀ: the same axes, with 1/λ."
            ),
            look=N_("Σ is the sum of two terms, one along each axis."),
        ),
        step(
            _probed(start, (4.0, 0.0)),
            say=N_(
                "Measure a point P along those axes, as k₁ and k₂. "
                "Then (x − μ)ᵀΣ⁻¹(x − μ) = k₁²/λ₁ + k₂²/λ₂ = "
                "r². This r is the Mahalanobis distance, here {r_of_p}."
            ),
            look=N_("the two legs from the mean to P."),
            formula=True,
        ),
        step(
            _probed(start, _tip(start)),
            ask=N_("Which points have r = 1?"),
            say=N_(
                "Those with k₁²/λ₁ + k₂²/λ₂ = 1. "
                "That is the equation of an ellipse, with the semi-axes √λ₁ = "
                "{root_lambda1} and √λ₂ = {root_lambda2}."
            ),
            look=N_("the ellipse passes through both arrows' tips."),
        ),
        step(
            _probed(longer, _tip(longer)),
            ask=N_("We make λ₁ four times as large. How many times longer is the ellipse?"),
            say=N_(
                "Only twice. λ₁ = {lambda1} is a variance, in squared units. The length is its square root, "
                "{root_lambda1}."
            ),
            look=N_("the long arrow."),
        ),
        step(
            hiding(_probed(start, (3.0, 1.5), (-1.0, 2.0)), "results"),
            ask=N_("Q is nearer to the mean than P. Which of them has the higher density?"),
            say=N_(
                "P. By the ruler it is {length_of_p} away and Q only {length_of_q}, "
                "but r is {r_of_p} for P and "
                "{r_of_q} for Q. The density depends on r alone."
            ),
            look=N_("P lies inside Q's ellipse."),
        ),
        step(
            _probed(round_one, (3.0, 1.5), (-1.0, 2.0)),
            ask=N_("For which Σ do the ruler and r always agree?"),
            say=N_(
                "For the identity, Σ = I. Now P has r = {r_of_p}, which is just its length, and the nearer "
                "point Q is the likelier one."
            ),
            look=N_("the ellipses have become circles."),
        ),
    ]
