"""Diagonal Σ and independence; normal marginals that are not jointly Gaussian."""

from gaussviz.controllers.loading import gathered
from gaussviz.lessons.building import (
    framed,
    gaussian,
    on,
    showing,
    step,
    with_levels,
)
from gaussviz.model.document import Document, Step
from gaussviz.model.view import ViewId
from gaussviz.text.i18n import N_


def _given(value: float, covariance: float = 0.0, product: bool = False) -> Document:
    document = framed(with_levels(gaussian([[1, covariance], [covariance, 1]]), 2), (3.6, 3.6), 0.3)
    document = on(document, "condition", values=(value, 0.0), regression=False, product=product)
    return showing(document, "plane", "topic")


def _cross(*views: ViewId, **fields: object) -> Document:
    document = gathered([gaussian([[1, rho], [rho, 1]]) for rho in (0.9, -0.9)])
    document = on(framed(with_levels(document), (3.6, 3.6), 0.42), "mixture", 0, **fields)
    return showing(document.amended("samples", count=600), *views)


def steps() -> list[Step]:
    return [
        step(
            _given(1.0),
            say=N_(
                "This Σ is diagonal. The marginal of x₂ is its distribution when we know nothing else. The "
                "conditional is its distribution once we know x₁, here {given}."
            ),
            look=N_("on the right, the two curves lie on top of each other."),
        ),
        step(
            _given(-2.0),
            ask=N_("We learn instead that x₁ = −2. How does the conditional of x₂ change?"),
            say=N_(
                "Not at all. Knowing x₁ tells nothing about x₂: they are independent. With a diagonal Σ the "
                "density is just a product, p(x₁, x₂) = p(x₁) p(x₂)."
            ),
            look=N_("the line has moved, and the curves have not."),
        ),
        step(
            _given(-2.0, 0.8, product=True),
            ask=N_(
                "We keep both marginals, and add the correlation ρ = 0.8. Is the density still their product?"
            ),
            say=N_(
                "No, and the conditional mean moves to {conditional_mean}. So two jointly Gaussian variables "
                "are independent exactly when they are uncorrelated."
            ),
            look=N_("the dashed circle is the product, and the ellipse is the truth."),
        ),
        step(
            _cross("plane", samples=True),
            ask=N_(
                "Now toss a coin for each point. Heads draws it with ρ = 0.9, and tails with ρ = −0.9. What "
                "does the cloud look like?"
            ),
            say=N_(
                "A cross. This is a mixture of two Gaussians, A and B. Their covariances cancel, so over all "
                "the points the correlation is 0."
            ),
            look=N_("the two arms."),
        ),
        step(
            _cross("plane", "topic"),
            ask=N_("Forget x₂, and look at x₁ alone. Is it Gaussian?"),
            say=N_(
                "Yes. Under heads and under tails it is the same standard Gaussian, "
                "so it is that overall. The "
                "same goes for x₂."
            ),
            look=N_("the marginals along the edges are perfect bells."),
        ),
        step(
            _cross("plane", "surface", cut="level", fraction=0.2),
            ask=N_("Both marginals are Gaussian. Is the pair then jointly Gaussian?"),
            say=N_(
                "No. Every level cut of a Gaussian is an ellipse, "
                "and this one is a cross. Gaussian marginals "
                "are not enough."
            ),
            look=N_("the orange outline."),
        ),
        step(
            _cross("plane", "topic", cut="vertical").amended("slice", angle=90.0, offset=1.0),
            ask=N_("They are uncorrelated. Are they independent?"),
            say=N_(
                "No. Given x₁ = 1, x₂ lies near 0.9 or −0.9, and seldom near 0. “Uncorrelated means "
                "independent” holds only for a joint Gaussian."
            ),
            look=N_("the cut has two humps."),
        ),
    ]
