"""What holds for every Gaussian: any rank, variances from 1e-12 to 1e12, 1 to 12 or 120 dimensions."""

from typing import NamedTuple

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from gaussviz import Gaussian, InvalidCovariance
from gaussviz.maths.repair import keep_variances, nearest_covariance

quick = settings(max_examples=60, derandomize=True, deadline=None, database=None)


class Case(NamedTuple):
    """Σ = D F Fᵀ D. Small whole numbers in F make exact dependences, constants and ties common."""

    factor: np.ndarray
    units: np.ndarray
    seed: int

    @property
    def root(self):
        return self.units[:, None] * self.factor

    @property
    def gaussian(self):
        return Gaussian(self.units, self.root @ self.root.T)

    def assert_is_cov(self, matrix):
        assert_allclose(matrix / np.outer(self.units, self.units), self.factor @ self.factor.T, atol=1e-10)


@st.composite
def cases(draw, smallest=1, invertible=False):
    dim, seed = draw(st.sampled_from([*range(smallest, 13), 120])), draw(st.integers(0, 2**32))
    rng = np.random.default_rng(seed)
    factor = rng.integers(-2, 3, (dim, draw(st.integers(0, dim + 2)))).astype(float)
    if invertible:
        factor = np.c_[factor, np.eye(dim)]
    return Case(factor, 10 ** rng.uniform(-6, 6, dim), seed)


def rank(matrix):
    return np.linalg.matrix_rank(matrix) if matrix.size else 0


def indefinite(case):
    """In the case's units, with the eigenvalue −1 before them."""
    matrix = case.factor @ case.factor.T
    values, vectors = np.linalg.eigh(matrix)
    matrix = matrix - (values[0] + 1) * np.outer(vectors[:, 0], vectors[:, 0])
    return matrix * np.outer(case.units, case.units)


@quick
@given(cases())
def test_rank_does_not_depend_on_units(case):
    assert case.gaussian.rank == rank(case.factor)


@settings(quick, max_examples=30)
@given(cases())
def test_no_units_make_an_indefinite_matrix_valid(case):
    with pytest.raises(InvalidCovariance):
        Gaussian(case.units, indefinite(case))


@quick
@given(cases())
def test_the_eigen_decomposition_rebuilds_the_matrix(case):
    g = case.gaussian
    case.assert_is_cov(g.eigenvectors * g.eigenvalues @ g.eigenvectors.T)
    assert_allclose(g.eigenvectors.T @ g.eigenvectors, np.eye(g.dim), atol=1e-12)
    assert np.all(np.diff(g.eigenvalues) <= 0)
    assert_array_equal(g.eigenvalues > 0, np.arange(g.dim) < g.rank)


@quick
@given(cases())
def test_both_roots_rebuild_the_matrix(case):
    g = case.gaussian
    case.assert_is_cov(g.root @ g.root.T)
    case.assert_is_cov(g.cholesky @ g.cholesky.T)
    assert not np.triu(g.cholesky, 1).any()
    assert np.count_nonzero(g.cholesky.diagonal()) == g.rank


@quick
@given(cases())
def test_distance_is_the_length_of_the_shortest_cause(case):
    g = case.gaussian
    offset = case.factor @ np.random.default_rng(case.seed).standard_normal(case.factor.shape[1])
    shortest = np.linalg.lstsq(case.factor, offset)[0]
    assert g.mahalanobis(g.mean + case.units * offset) == pytest.approx(np.linalg.norm(shortest))
    assert np.isfinite(g.mahalanobis(g.sample(10))).all()
    if g.rank < g.dim:
        sideways = np.linalg.eigh(case.factor @ case.factor.T)[1][:, 0]
        assert g.mahalanobis(g.mean + case.units * (offset + 0.01 * sideways)) == np.inf


@quick
@given(cases(invertible=True))
def test_density_and_precision_only_scale_with_the_units(case):
    g, plain = case.gaussian, case.factor @ case.factor.T
    offset = np.random.default_rng(case.seed).standard_normal(g.dim)
    expected = -(offset @ np.linalg.solve(plain, offset) + np.linalg.slogdet(2 * np.pi * plain)[1]) / 2
    assert g.logpdf(g.mean + case.units * offset) + np.log(case.units).sum() == pytest.approx(expected)
    assert_allclose(g.precision * np.outer(case.units, case.units) @ plain, np.eye(g.dim), atol=1e-9)


@pytest.mark.parametrize("method", ["pca", "zca", "cholesky"])
@quick
@given(cases(invertible=True))
def test_whitening_gives_the_identity(method, case):
    g = case.gaussian
    white = g.whiten(g.mean + case.root.T, method)
    assert_allclose(white.T @ white, np.eye(g.dim), atol=1e-10)


@quick
@given(cases(smallest=2))
def test_conditioning_projects_the_causes(case):
    g, rng = case.gaussian, np.random.default_rng(case.seed)
    held = rng.permutation(g.dim)[: rng.integers(1, g.dim)]
    kept = np.setdiff1d(np.arange(g.dim), held)
    causes = rng.standard_normal(case.factor.shape[1])
    point = g.mean + case.root @ causes
    rest = g.condition(dict(zip(held, point[held], strict=True)))
    seen = np.linalg.pinv(case.factor[held], rcond=1e-10) @ case.factor[held]
    assert_allclose(rest.mean / case.units[kept], 1 + case.factor[kept] @ seen @ causes, atol=1e-7)
    Case(case.factor[kept] - case.factor[kept] @ seen, case.units[kept], 0).assert_is_cov(rest.cov)
    assert g.marginal(held).rank == rank(case.factor[held])
    assert rest.rank == g.rank - rank(case.factor[held])


@settings(quick, max_examples=30)
@given(cases())
def test_repairs_are_valid(case):
    matrix = indefinite(case)
    kept, nearest = (
        Gaussian(case.units, keep_variances(matrix)),
        Gaussian(case.units, nearest_covariance(matrix)),
    )
    assert_array_equal(kept.cov.diagonal(), np.abs(matrix.diagonal()))
    assert kept.rank == np.count_nonzero(matrix.diagonal())
    assert nearest.rank < nearest.dim
    least = np.linalg.norm(np.linalg.eigvalsh(matrix).clip(max=0))
    assert np.linalg.norm(nearest.cov - matrix) == pytest.approx(least, abs=1e-12 * np.abs(matrix).max())


@quick
@given(st.floats(-1, 1), st.floats(-8, 8), st.floats(-8, 8))
def test_four_quadrants_hold_everything(rho, x, y):
    g = Gaussian([0, 0], [[1, rho], [rho, 1]])
    parts = [g.box_probability([x, y], [a, b]) for a in (-np.inf, np.inf) for b in (-np.inf, np.inf)]
    assert min(parts) >= 0
    assert sum(parts) == pytest.approx(1, abs=1e-10)
