"""Slicing the bell: level cuts, and the probability inside."""

import math

from gaussviz.controllers import events
from gaussviz.lessons.building import (
    framed,
    gaussian,
    hiding,
    on,
    showing,
    step,
    with_levels,
)
from gaussviz.model.document import Document, Step
from gaussviz.text.i18n import N_


def _bell(covariance: float = 0.0) -> Document:
    return framed(with_levels(gaussian([[4, covariance], [covariance, 1]])), (5.0, 2.8), 0.14)


def _cut(fraction: float, covariance: float = 0.0, cut_away: bool = False) -> Document:
    return on(_bell(covariance), "slice", measure="square", value=-2 * math.log(fraction), cut_away=cut_away)


def steps() -> list[Step]:
    inner = on(_bell(), "probability", radius=1.0)
    return [
        step(
            _cut(0.7),
            say=N_(
                "The density is its peak times exp(−r²/2), "
                "where r is the Mahalanobis distance. A level plane "
                "therefore cuts the bell where r is constant: in an ellipse, here r = {cut_r}."
            ),
            look=N_("the orange ring in both views."),
        ),
        step(
            _cut(0.1),
            ask=N_("We lower the plane. Does the cut change its shape?"),
            say=N_(
                "No, only its size. Its semi-axes are r√λ₁ and r√λ₂, "
                "where λ₁ and λ₂ are the eigenvalues of Σ, "
                "so both grow with r = {cut_r}."
            ),
            look=N_("it is still twice as wide as it is tall."),
        ),
        step(
            _cut(1 / math.e),
            ask=N_("We cut at 1/e of the peak, which is about 37%. What is r there?"),
            say=N_("exp(−r²/2) = 1/e gives r² = 2, so r = √2 = {cut_r}, whatever Σ is."),
            look=N_("the height of the plane, against the peak."),
        ),
        step(
            hiding(_cut(1 / math.e, cut_away=True), "results"),
            ask=N_("This Σ is diagonal, with σ₁ = 2 and σ₂ = 1. How long are the semi-axes of the cut?"),
            say=N_(
                "They are √(2λᵢ). A diagonal Σ has λᵢ = σᵢ², so they are √2·σ₁ = {semi_axis1} and √2·σ₂ = "
                "{semi_axis2}."
            ),
            look=N_("where the ring crosses the axes."),
            formula=True,
        ),
        step(
            _cut(1 / math.e, 1.6, cut_away=True),
            ask=N_("We add correlation and keep σ₁ and σ₂. Are the semi-axes still √2·σᵢ?"),
            say=N_(
                "No. They are still √(2λᵢ), but the eigenvalues are now {lambda1} and {lambda2}, which gives "
                "{semi_axis1} and {semi_axis2}."
            ),
            look=N_("the ellipse has turned, and grown thinner."),
        ),
        step(
            hiding(inner, "results"),
            ask=N_("In one dimension, 68% lies within r = 1. How much lies inside this ellipse, r = 1?"),
            say=N_("Only {probability}. In two dimensions the probability inside is 1 − exp(−r²/2)."),
            look=N_("most of the points lie outside."),
        ),
        step(
            showing(inner, "plane", "topic"),
            say=N_(
                "Why so little? r² is now a sum of two squares, and both must be small at once. Its "
                "distribution, χ², moves outwards with every dimension that is added."
            ),
            look=N_("on the right, 2-D has less area than 1-D to the left of r² = 1."),
        ),
        step(
            events.set_percent(inner, 95),
            ask=N_("In one dimension, r = 1.96 holds 95%. Which r does that here?"),
            say=N_(
                "r = {region_r}. The 68–95–99.7 rule is for one dimension only, "
                "so never call an ellipse “two "
                "sigma”."
            ),
            look=N_("about 1 point in 20 is still outside."),
        ),
    ]
