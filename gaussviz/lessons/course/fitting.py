"""Fitting data: maximum likelihood, sampling error, outliers."""

import numpy as np

from gaussviz.controllers import covariance
from gaussviz.controllers.gestures import settled
from gaussviz.controllers.loading import table_document
from gaussviz.controllers.variables import default_names
from gaussviz.lessons.building import (
    framed,
    gaussian,
    on,
    showing,
    step,
    with_levels,
)
from gaussviz.maths.gaussian import Gaussian
from gaussviz.model.document import Document, Step
from gaussviz.model.table import Table
from gaussviz.text.i18n import N_

_TRUTH = [[5, 2], [2, 2]]


def _table(strays: int = 0) -> Document:
    """A hundred points of a known Gaussian, of which the last are moved far away."""
    values = Gaussian([0, 0], _TRUTH).sample(100, seed=4).round(2)
    values[100 - strays :] = 20 + (values[100 - strays :] / 4).round(2)
    document = table_document(Table("points", default_names(2), values, np.arange(1, 101, dtype=np.int32)))
    document = with_levels(document, 2).amended("data", tool="move")
    return showing(
        framed(document, (16.0, 15.0), 0.03, (8.0, 8.0)) if strays else framed(document, (7.0, 4.6), 0.13),
        "plane",
    )


def _drawn(count: int, seed: int) -> Document:
    document = framed(with_levels(gaussian(_TRUTH), 2), (7.0, 4.6), 0.13)
    return showing(on(document, "samples", count=count, seed=seed), "plane")


def steps() -> list[Step]:
    fit = _table()
    guess = settled(covariance.set_matrix(covariance.set_mean(fit, np.array([-1.5, 1.0])), 2 * np.eye(2)))
    return [
        step(
            guess,
            say=N_(
                "Here are {rows} points, and a poor guess at their Gaussian. "
                "To score it, add up the logarithm "
                "of its density at every point. This log-likelihood is {log_likelihood}."
            ),
            look=N_("drag the Gaussian, and watch that number."),
        ),
        step(
            fit,
            ask=N_("Which μ and Σ make the log-likelihood as large as it can be?"),
            say=N_(
                "The points' own mean, and their own covariance with the divisor n. This is the "
                "maximum-likelihood fit, and it scores {log_likelihood}."
            ),
            look=N_("any drag now makes it worse."),
        ),
        step(
            _drawn(10, 3),
            ask=N_(
                "Now we know the truth, ρ = 0.63, "
                "and draw only 10 points from it. How close will their fit be?"
            ),
            say=N_("Not very. These {samples} points have the correlation {sample_rho}."),
            look=N_("the dashed fit, against the solid truth."),
        ),
        step(
            _drawn(10, 2),
            ask=N_("And with 10 other points?"),
            say=N_(
                "They give {sample_rho}. A fit is itself random, "
                "and this scatter from sample to sample is its "
                "sampling error."
            ),
            look=N_("the truth has not moved."),
        ),
        step(
            _drawn(1000, 2),
            ask=N_("We take 100 times as many points. How many times smaller is the error?"),
            say=N_(
                "Typically 10 times, since it shrinks like 1/√n. With {samples} points the correlation is "
                "{sample_rho}."
            ),
            look=N_("the two ellipses nearly coincide."),
        ),
        step(
            _table(15),
            ask=N_(
                "Back to our 100 points. A faulty sensor moves 15 of them to (20, "
                "20). What happens to the fit?"
            ),
            say=N_(
                "It is ruined: the mean moves to {mean}, "
                "and ρ becomes {rho}. Squared distances give far points "
                "a huge say."
            ),
            look=N_("the ellipse reaches out to the strays."),
        ),
        step(
            _table(15).amended("data", part="outliers"),
            ask=N_("Does their Mahalanobis distance from this fit give the strays away?"),
            say=N_(
                "No, they have stretched it to hide themselves. "
                "A robust fit uses only the most compact part of "
                "the data. It flags {flagged} points: all 15 strays, and any that chance adds."
            ),
            look=N_("the small orange ellipse is the robust limit."),
        ),
    ]
