"""Every Gaussian is a stretched standard one: sampling and whitening."""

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


def _at(progress: float, **fields: object) -> Document:
    document = framed(with_levels(gaussian([[5, 2], [2, 2]], [3, 1]), 2), (7.0, 4.4), 0.2, (2.0, 0.5))
    return showing(on(document, "transform", 0, progress=progress, **fields), "plane")


def steps() -> list[Step]:
    return [
        step(
            _at(0.0),
            say=N_(
                "A computer can draw standard Gaussian numbers. "
                "Two of them make a point z, with mean 0 and the "
                "covariance I. We want points with the μ and Σ on the left."
            ),
            look=N_("the round cloud, and the dashed goal."),
        ),
        step(
            _at(1.0),
            ask=N_("The eigenvalues of Σ are λ₁ = 6 and λ₂ = 1. By how much must we stretch the two axes?"),
            say=N_(
                "By √λ₁ = {root_lambda1} and √λ₂ = {root_lambda2}, "
                "since stretching by c multiplies a variance "
                "by c². The matrix Λ^{1/2} does that."
            ),
            look=N_("the cloud has the goal's shape, but not its tilt."),
        ),
        step(
            _at(2.0),
            ask=N_("What is missing, and which matrix supplies it?"),
            say=N_(
                "A turn by {theta}, by the matrix U whose columns are the eigenvectors. "
                "Now the covariance is "
                "UΛUᵀ, which is Σ."
            ),
            look=N_("the grid turns with the points."),
        ),
        step(
            _at(3.0),
            say=N_(
                "Last, add the mean: x = UΛ^{1/2}z + μ. "
                "Every Gaussian is the standard one, stretched, turned "
                "and shifted, and that is how its samples are drawn."
            ),
            look=N_("the cloud now fills the goal."),
        ),
        step(
            _at(3.0, mode="whiten"),
            ask=N_("Can we go back, from these points to a standard cloud?"),
            say=N_(
                "Yes, by undoing the steps in reverse: z = "
                "Λ^{−1/2}Uᵀ(x − μ). This is whitening. The length of "
                "z is the Mahalanobis distance of x."
            ),
            look=N_("the ellipse has become a circle."),
        ),
        step(
            _at(4.0, mode="whiten", method="zca"),
            ask=N_("Is that the only way to whiten?"),
            say=N_(
                "No. A round cloud stays round when it is turned. "
                "Turning back by U gives ZCA whitening, which "
                "moves the points least."
            ),
            look=N_("the same circle, with another grid."),
        ),
        step(
            _at(2.0, mode="map", matrix=((1.0, 0.0), (-1.0, 1.0)), shift=(-1.0, 1.5)),
            ask=N_("Take any matrix A and any vector b. Is Ax + b still Gaussian?"),
            say=N_(
                "Yes, since it is again a stretched standard one. "
                "Its mean is Aμ + b, and its covariance AΣAᵀ."
            ),
            look=N_("the grid's lines stay straight, and the contour stays an ellipse."),
        ),
    ]
