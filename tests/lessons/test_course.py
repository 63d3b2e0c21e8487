"""The ten lessons, played as a lecturer plays them. The numbers come from SciPy, scikit-learn or by hand."""

import math
import re
from functools import cache
from itertools import pairwise

import numpy as np
import pytest
from PySide6.QtGui import QTextDocumentFragment
from scipy import stats
from sklearn.datasets import load_wine
from sklearn.decomposition import FactorAnalysis

from gaussviz.controllers import paging
from gaussviz.controllers.morphing import morphed
from gaussviz.controllers.scenes import open_scene
from gaussviz.files.scene import scene_bytes
from gaussviz.lessons.course import COURSE, built_in
from gaussviz.lessons.placeholders import unknown_names
from gaussviz.model.document import Place
from gaussviz.model.sampling import sample_of

ROOT_2, TAU = math.sqrt(2), math.tau


def scene(name, step):
    return built_in(name).steps[step - 1].scene


def score(points, mean=None, cov=None):
    mean, cov = (points.mean(0), np.cov(points.T, ddof=0)) if mean is None else (mean, cov)
    return stats.multivariate_normal(mean, cov).logpdf(points).sum()


def fitting_numbers():
    clean, spoilt = (scene("fitting", step).data.table.values for step in (1, 6))
    drawn = {step: [np.corrcoef(sample_of(scene("fitting", step)).deviations())[0, 1]] for step in (3, 4, 5)}
    assert drawn[3][0] < 0.3 < 0.62 < drawn[5][0] < 0.65 < 0.85 < drawn[4][0]  # as the words have it
    centred = spoilt - spoilt.mean(0)
    squares = np.sum(centred @ np.linalg.inv(np.cov(spoilt.T, ddof=0)) * centred, axis=1)
    assert squares[-15:].max() < stats.chi2(2).ppf(0.975)  # the strays do hide
    return drawn | {
        1: [score(clean, [-1.5, 1], 2 * np.eye(2))],
        2: [score(clean)],
        6: [*spoilt.mean(0), np.corrcoef(spoilt.T)[0, 1]],
    }


def wine_numbers():
    wine = stats.zscore(load_wine().data)
    values, vectors = np.linalg.eigh(np.corrcoef(wine.T))
    ppca = vectors * np.r_[[values[:10].mean()] * 10, values[10:]] @ vectors.T
    factor = FactorAnalysis(3, tol=1e-9, max_iter=5000, svd_method="lapack").fit(wine).get_covariance()

    def bic(cov, parameters):
        return parameters * math.log(178) - 2 * score(wine, np.zeros(13), cov)

    full = bic(np.corrcoef(wine.T), 104)
    return {
        1: [178, 13, 104],
        2: [bic(np.eye(13), 26), full],
        3: [bic(np.eye(13), 14)],
        4: [100 * values[10:].sum() / 13],
        5: [50, bic(ppca, 50)],
        6: [62, bic(factor, 62)],
        7: [full],
    }


def faithful_numbers():
    points = scene("mixtures", 1).data.table.values
    weights, means, covs, scores = [0.5, 0.5], [[2.5, 75], [4.2, 60]], [np.diag([0.3, 50])] * 2, []
    for _round in range(5):
        parts = [stats.multivariate_normal(*each).pdf(points) for each in zip(means, covs, strict=True)]
        joint = np.array(parts) * np.c_[weights]
        scores.append(np.log(joint.sum(0)).sum())
        shares = joint / joint.sum(0)
        weights, means = shares.mean(1), [np.average(points, 0, each) for each in shares]
        covs = [np.cov(points.T, ddof=0, aweights=each) for each in shares]
    return {
        1: [3.4878, 70.897, score(points)],
        2: [scores[0]],
        4: [scores[1]],
        5: [scores[4]],
        6: [-1130.264, 0.3559],
    }


@cache
def key_numbers(name):
    slow = {"fitting": fitting_numbers, "parameters": wine_numbers, "mixtures": faithful_numbers}
    tilted = 2.5 + np.array([1, -1]) * math.hypot(1.5, 1.6)  # the eigenvalues of [[4, 1.6], [1.6, 1]]
    by_hand = {
        "bell": {
            2: [stats.norm(0, 0.5).pdf(0)],
            3: [stats.norm(0, 0.2).pdf(0), 100 * math.erf(1 / ROOT_2)],
            7: [1 / TAU],
            8: [16 / TAU],
        },
        "reading": {
            2: [0.8],
            3: [-0.6],
            4: [0.3],
            5: [0.95],
            6: [1 + 1.6 * math.sqrt(3) / 2 + 0.75],
            7: [(4 - 12 + 4) / 5],
            8: [0],
        },
        "axes": {
            2: [6, 1],
            4: [math.sqrt(16 / 3)],
            5: [math.sqrt(6)],
            6: [24, math.sqrt(24)],
            7: [math.hypot(3, 1.5), math.hypot(3, 1.5) / math.sqrt(6), math.sqrt(5)],
            8: [math.hypot(3, 1.5)],
        },
        "slices": {
            1: [math.sqrt(-2 * math.log(0.7))],
            2: [math.sqrt(-2 * math.log(0.1))],
            3: [ROOT_2],
            4: [2 * ROOT_2, ROOT_2],
            5: [*tilted, *np.sqrt(2 * tilted)],
            6: [100 * stats.chi2(2).cdf(1)],
            8: [stats.chi(2).ppf(0.95)],
        },
        "independence": {3: [0.8 * -2]},
        "stretching": {2: [math.sqrt(6)], 3: [math.degrees(math.atan(0.5))]},
        "conditionals": {1: [225], 2: [60 + 0.9 * 10, 0.9], 3: [225 - 90**2 / 100], 4: [0.9]},
    }
    return by_hand.get(name) or slow[name]()


def words(ui):
    return QTextDocumentFragment.fromHtml(ui["lesson-words"].text()).toPlainText()


def states(text, value):
    """Whether the text has the value, rounded to the digits that it shows, which are four or all."""
    for written in re.findall(r"-?\d+(?:\.\d+)?", text.replace("−", "-")):
        half_a_digit = 0.51 * 10.0 ** -len(written.partition(".")[2])
        if abs(float(written) - value) <= min(half_a_digit, 5e-4 * abs(value)):
            return True
    return False


@pytest.mark.parametrize(("language", "size"), [("en", (1280, 720)), ("zh_CN", (1024, 768))])
@pytest.mark.parametrize("name", COURSE)
def test_every_step_plays_from_the_clicker(open_window, name, language, size):
    ui, steps = open_window(language=language), built_in(name).steps
    ui.window.lessons.open(name)
    ui.present(size)
    ui.session.animates, picture = False, None
    for number, step in enumerate(steps, 1):
        expected = key_numbers(name).get(number, [])
        if step.asks:
            assert ("Predict" if language == "en" else "猜一猜") in words(ui)
            assert str(step.look) not in words(ui)
            ui.key("PgDown")
        ui.typeset()
        text = words(ui)
        assert f"{number}/{len(steps)}" in text
        assert [value for value in expected if not states(text, value)] == [], text
        assert not re.search(r"[{}…—]|\bnan\b", text), text
        assert language == "en" or not re.search("[a-z]{4}", text), text
        assert ui.clipped() == [], number
        before, picture = picture, ui.picture("views")
        assert before is None or not np.array_equal(before, picture), number
        ui.key("PgDown")
    assert ui.document.place == Place(len(steps) - 1)


@pytest.mark.parametrize("name", COURSE)
def test_a_lesson_has_five_to_ten_steps_and_most_ask_first(name):
    steps = built_in(name).steps
    assert 5 <= len(steps) <= 10
    assert sum(step.asks for step in steps) > len(steps) / 2
    for text in (text for step in steps for text in (step.text, step.look, step.question)):
        assert unknown_names(text.en + text.zh_CN) == []


@pytest.mark.parametrize("name", COURSE)
def test_a_built_in_lesson_is_an_ordinary_file(name, tmp_path):
    document = paging.at(built_in(name), Place(2))
    (tmp_path / "a.gaussviz").write_bytes(scene_bytes(document))
    assert open_scene(tmp_path / "a.gaussviz") == document


@pytest.mark.parametrize("name", COURSE)
def test_a_transition_can_be_drawn_on_its_way_and_ends_on_the_step(ui, name):
    for start, end in pairwise(step.scene for step in built_in(name).steps):
        ui.session.start_over(between := morphed(start, end, 0.5))
        ui.settle()
        assert np.isfinite(between.component.matrix).all()
        assert morphed(start, end, 1) == end


def test_halfway_from_no_covariance_to_1_6_is_0_8():
    assert morphed(scene("reading", 1), scene("reading", 2), 0.5).component.matrix[0, 1] == 0.8
