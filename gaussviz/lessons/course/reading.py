"""Reading Σ: variances, covariance, correlation, and which matrices are allowed."""

import math

from gaussviz.lessons.building import (
    framed,
    gaussian,
    hiding,
    on,
    plain,
    showing,
    step,
    with_levels,
    with_samples,
)
from gaussviz.model.document import Document, Step
from gaussviz.text.i18n import N_


def _cloud(covariance: float, second: float = 1.0, seed: int = 0) -> Document:
    document = framed(gaussian([[4, covariance], [covariance, second]]), (6.5, 4.0), 0.2)
    return showing(plain(with_samples(with_levels(document, 2), 400, seed)), "plane")


def _guess(covariance: float, second: float, seed: int) -> Document:
    return hiding(_cloud(covariance, second, seed), "matrix", "results", "shape")


def _along(covariance: float, angle: float) -> Document:
    document = with_levels(_cloud(covariance)).amended("samples", count=150, everywhere=False)
    document = framed(document, (4.8, 4.0), 0.2)
    return showing(on(document, "density", part="direction", angle=angle), "plane", "topic")


def steps() -> list[Step]:
    across = math.degrees(math.atan2(2, -1))  # at right angles to the line of ρ = 1
    return [
        step(
            _cloud(0),
            say=N_(
                "The diagonal of the covariance matrix Σ holds the variances: {variance1} for x₁ and "
                "{variance2} for x₂. Their square roots are the standard deviations, σ₁ = {sigma1} and σ₂ = "
                "{sigma2}."
            ),
            look=N_("the cloud is twice as wide as it is tall."),
        ),
        step(
            _cloud(1.6),
            ask=N_(
                "The other two cells hold the covariance, Σ₁₂. We raise it from 0 to 1.6. How does the cloud "
                "change?"
            ),
            say=N_(
                "It tilts: a large x₁ now tends to come with a large x₂. "
                "The correlation ρ = Σ₁₂/(σ₁σ₂) = {rho} "
                "says how strongly, on a scale from −1 to 1."
            ),
            look=N_("its width and height have not changed."),
        ),
        step(
            _guess(-1.5, 1.5625, 1),
            ask=N_("Here is a fresh cloud. Guess ρ."),
            say=N_("ρ = {rho}. The cloud falls to the right, so the sign is negative."),
            look=N_("the tilt of the ellipse."),
        ),
        step(
            _guess(0.75, 1.5625, 2),
            ask=N_("And this one?"),
            say=N_("ρ = {rho}. A correlation of this size is hard to see, even in {samples} points."),
            look=N_("how round the cloud still is."),
        ),
        step(
            _guess(0.95, 0.25, 3),
            ask=N_("This one is nearly level. Is ρ small?"),
            say=N_(
                "No, ρ = {rho}. Correlation says how closely the points follow a line, "
                "and not how steep that "
                "line is."
            ),
            look=N_("how thin the ellipse is."),
        ),
        step(
            _along(1.6, 60.0),
            say=N_(
                "Choose a direction, a unit vector z, and drop each point onto it. These shadows have the "
                "variance zᵀΣz, here {variance_along_z}."
            ),
            look=N_(
                "on the right, that variance for every direction, from the least, λ₂, "
                "to the greatest, λ₁. It never falls below 0."
            ),
        ),
        step(
            _along(3, across),
            ask=N_("We keep both variances and raise the covariance to 3. Is that allowed?"),
            say=N_(
                "No. Along this z, zᵀΣz = {variance_along_z}, "
                "and no variance is negative. Σ must give zᵀΣz ≥ 0 "
                "for every z: it is positive semi-definite. Here that means |ρ| ≤ 1."
            ),
            look=N_("the red directions."),
        ),
        step(
            _along(2, across),
            ask=N_("What does the cloud look like at the very edge, where ρ = 1?"),
            say=N_(
                "It is a line. Across it the variance is {variance_along_z}, and the determinant |Σ| is "
                "{determinant}. Such a Σ is singular: it is allowed, but has no inverse and no density."
            ),
            look=N_("the curve just touches 0."),
        ),
    ]
