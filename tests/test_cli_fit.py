import json
import math

import numpy as np
import pytest

from gaussviz.cli import main
from gaussviz.resources import resource

IRIS, FAITHFUL, PENGUINS = (str(resource("data", f"{name}.csv")) for name in ("iris", "faithful", "penguins"))


@pytest.fixture
def fit(capsys, tmp_path):
    def fit(table, *options):
        if "\n" in table:
            (tmp_path / "a.csv").write_text(table, encoding="utf-8")
            table = str(tmp_path / "a.csv")
        status = main(["fit", table, "--json", *options])
        out, fit.stderr = capsys.readouterr()
        assert status == (0 if out else 2)
        return json.loads(out) if out else None

    return fit


def test_a_square_of_points_by_hand(fit):
    square = "Title\n\nx;y\n0;0\n2,0;0\n0;2\n2;2\noops;1\n"
    log_likelihood = -4 * (math.log(2 * math.pi) + 1)
    assert fit(square) == {
        "rows": 4,
        "rows_skipped": 1,
        "columns": ["x", "y"],
        "log_likelihood": pytest.approx(log_likelihood),
        "bic": pytest.approx(5 * math.log(4) - 2 * log_likelihood),
        "mean": [1, 1],
        "cov": [[1, 0], [0, 1]],
        "notes": ["1 row of 5 was left out: 1 with text such as “oops” in “x”."],
    }
    assert "“Title”" in fit.stderr and "(row 8)" in fit.stderr
    assert fit(square, "--ddof", "1")["cov"][0][0] == pytest.approx(4 / 3)


def test_old_faithful_has_two_components(fit):
    report = fit(FAITHFUL, "--components", "2")
    assert report["log_likelihood"] == pytest.approx(-1130.264, abs=1e-3)
    assert [np.shape(report[key]) for key in ("weights", "means", "covs")] == [(2,), (2, 2), (2, 2, 2)]


def test_groups_columns_and_structures(fit):
    columns = "petal width (cm), Sepal length (cm)"
    report = fit(IRIS, "--group", "species", "--columns", columns, "--structure", "diagonal")
    setosa = report["groups"][0]
    assert (report["rows"], len(report["groups"]), setosa["group"], setosa["rows"]) == (150, 3, "setosa", 50)
    assert setosa["mean"] == pytest.approx([0.246, 5.006]) and setosa["cov"][0][1] == 0
    assert fit(IRIS, "--structure", "ppca", "--factors", "2")["bic"] > fit(IRIS)["bic"]


def test_a_numeric_grouping_is_no_variable_and_may_have_many_small_groups(fit):
    table = "site,x\n" + "".join(f"{index % 20},{index**0.5}\n" for index in range(21))
    report = fit(table, "--group", "site")
    assert (report["columns"], len(report["groups"]), report["groups"][1]["bic"]) == (["x"], 20, None)
    assert fit(table, "--group", "site", "--components", "2")["groups"][1]["notes"]


def test_offsets_and_constants(fit):
    report = fit("t,c\n" + "".join(f"{1700000000 + step},0.1\n" for step in range(5)))
    assert (report["mean"][0], report["cov"], report["log_likelihood"]) == (
        1700000002,
        [[2, 0], [0, 0]],
        None,
    )
    assert "“c”" in report["notes"][0]


def test_an_ambiguous_number_is_refused_until_an_option_settles_it(fit):
    table = "a, b\ty\n1,200\t1\n800\t2\n"
    assert fit(table) is None and "could mean 1.2 or 1200" in fit.stderr
    assert fit(table, "--decimal", ".", "--columns", "a, b")["mean"] == [1000]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--columns", "z"], "no column “z”"),
        (["--columns", ""], "at least one column"),
        (["--group", "z"], "no column “z”"),
        (["--sheet", "A"], "not a workbook"),
        (["--factors", "1"], "have factors"),
        (["--structure", "ppca"], "at least 3 columns"),
        (["--components", "0"], "components"),
        (["--components", "2", "--ddof", "1"], "does not apply"),
        (["--components", "2", "--structure", "factor"], "mixture's structure"),
        (["--header-row", "-1"], "1 or more"),
    ],
)
def test_bad_input_ends_with_one_message(fit, options, cause):
    assert fit(FAITHFUL, *options) is None
    assert cause in fit.stderr and fit.stderr.count("\n") == 1


def test_the_text_is_for_people(capsys):
    main(["fit", PENGUINS, "--group", "species", "--columns", "body mass (g)", "--ddof", "1"])
    text = capsys.readouterr().out
    assert text.startswith("Rows: 342; left out: 2\nColumns: body mass (g)\nMean\n  4201.754386\n")
    assert "divisor n − 1" in text and "Group “Gentoo”; rows: 123" in text
    main(["fit", FAITHFUL, "--components", "2"])
    assert "Component 2: weight\n  0.644" in capsys.readouterr().out
