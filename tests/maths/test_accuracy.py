"""Against mpmath at 60 digits, on the same floats. docs/formulas.md states the result."""

import mpmath
import numpy as np
import pytest

from gaussviz import Gaussian

EPSILON = np.finfo(float).eps


def exact(matrix):
    return np.array(matrix.tolist(), float)


def errors(dim, condition, seed):
    """Each is relative. The units differ by up to 1e±6 on top of the condition number."""
    rng = np.random.default_rng(seed)
    rotation, units = (
        np.linalg.qr(rng.normal(size=(dim, dim)))[0],
        10 ** rng.uniform(-6, 6, dim) if seed % 2 else np.ones(dim),
    )
    cov = rotation * np.geomspace(1, 1 / condition, dim) @ rotation.T * np.outer(units, units)
    g = Gaussian(np.zeros(dim), cov := (cov + cov.T) / 2)
    point = g.sample(1, seed)[0]
    with mpmath.workdps(60):
        big, x = mpmath.matrix(cov.tolist()), mpmath.matrix(point.tolist())
        inverse, determinant = big**-1, mpmath.det(big)
        square = (x.T * inverse * x)[0]
        logpdf = float(-(square + mpmath.log(determinant) + dim * mpmath.log(2 * mpmath.pi)) / 2)
        eigenvalues = exact(mpmath.eigsy(big, eigvals_only=True))[::-1, 0]
        left = exact(inverse[1:, 1:] ** -1)  # given the first variable

    def of_matrix(ours, right):
        return np.abs((ours - right) / np.sqrt(np.outer(right.diagonal(), right.diagonal()))).max()

    return {
        "logpdf": abs(g.logpdf(point) - logpdf),  # which is the density's relative error
        "mahalanobis": abs(g.mahalanobis(point) / float(square) ** 0.5 - 1),
        "determinant": abs(g.determinant / float(determinant) - 1),
        "eigenvalues": np.abs(g.eigenvalues / eigenvalues - 1).max(),
        "precision": of_matrix(g.precision, exact(inverse)),
        "condition": of_matrix(g.condition({0: point[0]}).cov, left),
    }


@pytest.mark.parametrize("condition", [1e2, 1e6, 1e9, 1e12])
def test_no_more_is_lost_than_the_condition_number_costs(condition):
    found = [errors(dim, condition, seed) for dim in (2, 3, 6, 12) for seed in range(10)]
    worst = {name: max(each[name] for each in found) for name in found[0]}
    print(f"{condition:.0e}", {name: f"{value:.0e}" for name, value in worst.items()})
    assert max(worst.values()) < 4 * EPSILON * condition + 1e-13
