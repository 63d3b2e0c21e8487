"""From one dimension to two: bowl, bell, normaliser; a density above 1."""

from gaussviz.controllers.events import around_mean
from gaussviz.lessons.building import (
    framed,
    gaussian,
    on,
    showing,
    step,
    with_levels,
)
from gaussviz.model.document import Document, Step
from gaussviz.text.i18n import N_


def _line(std: float, top: float, half: float = 3.6) -> Document:
    return around_mean(framed(with_levels(gaussian([[std**2]]), 1, 2), (half, half), top), 1.0).amended(
        "samples", count=100_000
    )


def _stage(stage: str, variance: float = 1.0, top: float = 0.25) -> Document:
    document = framed(gaussian([[variance, 0], [0, variance]]), (3.4, 3.4), top)
    return on(with_levels(document, 1, 2), "density", stage=stage)


def steps() -> list[Step]:
    return [
        step(
            _line(1, 1.0),
            say=N_(
                "A Gaussian has a mean μ and a standard deviation σ. "
                "The distance r = |x − μ|/σ counts standard "
                "deviations, and the density is exp(−r²/2) times a constant."
            ),
            look=N_("the parabola −r²/2 on the right, and the curve that it gives on the left."),
        ),
        step(
            _line(0.5, 1.0),
            ask=N_("We halve σ. What happens to the height of the curve?"),
            say=N_(
                "It doubles, to {peak}. The area under a density is always 1, "
                "so a curve that is half as wide "
                "is twice as tall."
            ),
            look=N_("the peak."),
        ),
        step(
            _line(0.2, 2.6, 1.2),
            ask=N_("Can a density be greater than 1?"),
            say=N_(
                "Yes. With σ = {sigma1} the peak is {peak}. "
                "A density is probability per unit of length. Only "
                "an area under it is a probability, and the shaded one is {probability}."
            ),
            look=N_("the height axis."),
        ),
        step(
            showing(_stage("square"), "surface"),
            ask=N_(
                "Now take two variables, each with σ = 1, "
                "and add their squares: r² = x₁² + x₂². What shape is "
                "that over the plane?"
            ),
            say=N_(
                "A bowl. It is 0 at the mean and rises alike in every direction. On the left, Σ is the "
                "covariance matrix: its diagonal holds the variances σ₁² and σ₂²."
            ),
            look=N_("the rings at r = 1 and r = 2."),
        ),
        step(
            showing(_stage("exponent"), "surface"),
            say=N_(
                "As in one dimension, multiply by −1/2. "
                "The bowl turns over, and every vertical cut through it "
                "is a parabola like the one before."
            ),
            look=N_("the top, which is at height 0."),
        ),
        step(
            showing(_stage("exponential"), "surface"),
            ask=N_("Now take the exponential. How high is the top, and what happens far from it?"),
            say=N_(
                "The top is exp(0) = 1, and far away the surface "
                "sinks towards 0 without reaching it. This is "
                "the bell. But its volume is 2π, and a density needs volume 1."
            ),
            look=N_("the height axis."),
        ),
        step(
            _stage("normalised"),
            ask=N_("How high is the bell once its volume is 1?"),
            say=N_("Dividing by 2π leaves a peak of {peak}. That is the density."),
            look=N_("the circles on the left. They are the same bell, seen from above."),
        ),
        step(
            framed(_stage("normalised", 1 / 16), (1.2, 1.2), 3.0),
            ask=N_("We make both standard deviations a quarter as large. How many times taller is the bell?"),
            say=N_(
                "16 times: the peak is {peak}. "
                "The volume to divide by is 2πσ₁σ₂, and in general 2π√|Σ|, where "
                "|Σ| is the determinant."
            ),
            look=N_("a density above 1 again."),
            formula=True,
        ),
    ]
