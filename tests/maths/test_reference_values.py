"""Published figures, read from ../shared beside the checkout."""

import csv
import json
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose

from gaussviz import Gaussian
from gaussviz.maths.blocks import partial_correlations
from gaussviz.maths.repair import nearest_covariance

SHARED = Path(__file__).resolve().parents[3] / "shared"
FILE = SHARED / "reference-values.json"
ENTRIES = json.loads(FILE.read_text(encoding="utf-8")) if FILE.exists() else []


def table(name, columns):
    if not (SHARED / name).exists():
        pytest.skip(f"../shared/{name} is absent")
    with (SHARED / name).open(encoding="utf-8", newline="") as file:
        return np.array([[float(row[column]) for column in columns] for row in csv.DictReader(file)])


def gaussian(given):
    if "file" not in given:
        return Gaussian(given.get("mean", np.zeros(len(given["cov"]))), given["cov"])
    rows = table(given["file"], given["columns"])
    return Gaussian(rows.mean(axis=0), np.cov(rows.T, ddof={"n": 0, "n-1": 1}[given["divisor"]]))


def standard(given):
    return Gaussian(np.zeros(given["dimension"]), np.eye(given["dimension"]))


def coverage(given):
    return {"probabilities": standard(given).probability(given["radii"])}


def radius(given):
    return {"radii": standard(given).radius(given["probabilities"])}


def density(given):
    return {"densities": gaussian(given).pdf(given["points"])}


def mahalanobis(given):
    points = given.get("points") or table(given["file"], given["columns"])
    squared = gaussian(given).mahalanobis(points) ** 2
    furthest = np.argsort(-squared)[:2]
    return {
        "squared_distances": squared,
        "largest_squared_distances": squared[furthest],
        "row_indices": furthest,
    }


def eigen(given):
    g = gaussian(given)
    return {
        "eigenvalues": g.eigenvalues,
        "leading_eigenvalues": g.eigenvalues[:3],
        "eigenvectors": g.eigenvectors.T,
    }


def condition(given):
    g = gaussian(given).condition(dict(zip(given["given_indices"], given["given_values"], strict=True)))
    return {"mean": g.mean, "cov": g.cov}


def box_probability(given):
    lower = [-np.inf if limit is None else limit for limit in given["lower"]]
    upper = [np.inf if limit is None else limit for limit in given["upper"]]
    return {"probability": gaussian(given).box_probability(lower, upper)}


def nearest_correlation(given):
    matrix = np.array(given["matrix"], dtype=float)
    nearest = nearest_covariance(matrix)
    return {
        "matrix": nearest,
        "entry_0_1": nearest[0, 1],
        "frobenius_distance": np.linalg.norm(nearest - matrix),
    }


def partial_correlation(given):
    return {"matrix": partial_correlations(gaussian(given).precision)}


def regression(given):
    fits = [gaussian({"file": given["file"], "columns": pair, "divisor": "n"}) for pair in given["pairs"]]
    at_0, at_1 = (np.array([g.condition({0: x}).mean[0] for g in fits]) for x in (0, 1))
    return {"intercepts": at_0, "slopes": at_1 - at_0}


KINDS = {
    compute.__name__: compute
    for compute in (
        coverage,
        radius,
        density,
        mahalanobis,
        eigen,
        condition,
        box_probability,
        nearest_correlation,
        partial_correlation,
        regression,
    )
}
CASES = [
    pytest.param(entry, id=entry["id"])
    for entry in ENTRIES
    if entry["kind"] in KINDS and len(entry["input"].get("lower", ())) <= 2  # boxes stop at two dimensions
]
ABSENT = pytest.param(None, marks=pytest.mark.skip(reason="../shared/reference-values.json is absent"))


@pytest.mark.parametrize("entry", CASES if ENTRIES else [ABSENT])
def test_reference_value(entry):
    results = KINDS[entry["kind"]](entry["input"])
    for name, expected in entry["expected"].items():
        actual = results[name]
        if name == "eigenvectors":  # published up to sign
            actual = actual * np.sign((actual * expected).sum(axis=1, keepdims=True))
        assert_allclose(actual, expected, rtol=0, atol=entry["tolerance"], err_msg=name)
