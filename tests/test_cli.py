import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from driver import pixels_of
from PySide6.QtGui import QImage

from gaussviz import __version__
from gaussviz.cli import main

MAIN = Path(__file__).parent.parent / "main.py"


def without_display(*arguments):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    return subprocess.run([sys.executable, MAIN, *arguments], env=environment, capture_output=True, text=True)


def test_describe_gives_exact_json(capsys):
    assert main(["describe", "--mean", "-1,2", "--cov", "5,2;2,2", "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    vectors = result.pop("eigenvectors")
    assert result == {
        "mean": [-1, 2],
        "cov": [[5, 2], [2, 2]],
        "rank": 2,
        "eigenvalues": [6, 1],
        "determinant": 6,
    }
    assert [row[0] for row in vectors] == pytest.approx([2 / 5**0.5, 1 / 5**0.5])


def test_describe_speaks_to_people_in_either_language(capsys):
    main(["describe", "--example", "singular"])
    assert "Rank\n  1\nEigenvalues\n  5  0\n" in capsys.readouterr().out
    main(["describe", "--lang", "zh_CN"])
    assert "特征值\n  6  1\n" in capsys.readouterr().out


def test_every_listed_example_has_its_id_first(capsys):
    assert main(["list", "examples"]) == 0
    ids = [line.split()[0] for line in capsys.readouterr().out.splitlines()]
    assert len(ids) == 18
    assert [name for name in ids if main(["describe", "--example", name])] == [
        "not-a-covariance",
        "three-clouds",
        "impossible-correlations",
    ]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("describe --cov 4,-3;-3,0.25", "ρ = −3"),
        ("describe --cov 2,0.9;0.1,1", "not symmetric"),
        ("describe --cov 1,2,3;4,5,6", "square"),
        ("describe --mean 1,2,3 --cov 1,0;0,1", "2 finite numbers"),
        ("describe --example nothing", "no example"),
        ("describe --example standard --cov 1", "not both"),
        ("render --cov 2,0.9;0.1,1 -o a.png", "not symmetric"),
        ("render --size 10x10 -o a.png", "200 to 8192"),
        ("render -o a.bmp", ".png"),
        ("render", "-o"),
        ("--colour red", "--colour"),
        ("--lang fr", "fr"),
    ],
)
def test_bad_input_ends_with_one_plain_message(capsys, arguments, words):
    assert main(arguments.split()) == 2
    output = capsys.readouterr()
    assert output.out == ""
    assert words in output.err
    assert output.err.count("\n") == 1


@pytest.mark.parametrize(("option", "words"), [("--version", __version__), ("--help", "gaussviz render")])
def test_help_and_version(capsys, option, words):
    with pytest.raises(SystemExit, match="0"):
        main([option])
    assert words in capsys.readouterr().out


@pytest.mark.parametrize(
    ("view", "size"), [("window", (1280, 720)), ("plane", (500, 400)), ("surface", (900, 700))]
)
def test_render_needs_no_display(tmp_path, view, size):
    result = without_display(
        "render", "--view", view, "--size", "{}x{}".format(*size), "-o", tmp_path / "图.png"
    )
    assert (result.returncode, result.stderr) == (0, "")
    red, _green, blue, _alpha = pixels_of(QImage(str(tmp_path / "图.png"))).transpose(2, 0, 1)
    assert red.shape == size[::-1]
    assert (blue - red > 80).sum() > 1000
    assert (red - blue > 120).sum() > 300


def test_render_says_when_it_cannot_write(tmp_path):
    result = without_display("render", "-o", tmp_path / "missing" / "a.png")
    assert result.returncode == 2
    assert "could not be written" in result.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_the_window_says_when_there_is_no_display():
    result = without_display()
    assert result.returncode == 2
    assert "no display" in result.stderr


def test_a_table_stands_for_its_fit(tmp_path, capsys):
    (tmp_path / "a.csv").write_text("x,y\n4,8\n5,7\n7,5\n6,6\n8,8\n9,\n")
    assert main(["describe", str(tmp_path / "a.csv"), "--json"]) == 0
    printed = capsys.readouterr()
    assert json.loads(printed.out)["mean"] == pytest.approx([6, 6.8])
    assert "1 row of 6 was left out" in printed.err
