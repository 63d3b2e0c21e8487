"""Every example in the README and the manual runs, and every link leads somewhere."""

import re
import shlex
import shutil
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from gaussviz.cli import main
from gaussviz.files.matrix_reading import read_matrix
from gaussviz.lessons.placeholders import PLACEHOLDERS

ROOT = Path(__file__).parent.parent
PAGES = {path: path.read_text("utf-8") for path in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])}


def blocks(language):
    return [
        block for text in PAGES.values() for block in re.findall(f"```{language}\n(.*?)```", text, re.DOTALL)
    ]


def commands(program):
    lines = (shlex.split(line, comments=True) for block in blocks("sh") for line in block.splitlines())
    return [words[1:] for words in lines if words[0] == program]


@pytest.mark.parametrize("code", blocks("python"), ids=lambda code: code.partition("\n")[0])
def test_python_gives_what_its_comments_say(qapp, code):
    closer, names = QTimer(interval=50), {"array": np.array}
    closer.timeout.connect(QApplication.closeAllWindows)
    closer.start()
    exec(code, names)
    closer.stop()
    results = re.findall(r"^(\S+)  # (.*?)…?$", code, re.MULTILINE)
    assert results
    for expression, stated in results:
        assert eval(expression, names) == pytest.approx(eval(stated, names), rel=1e-4)


@pytest.mark.parametrize("arguments", commands("gaussviz"), ids=" ".join)
def test_a_command_works(qapp, tmp_path, monkeypatch, capsys, arguments):
    shutil.copytree(ROOT / "resources" / "data", tmp_path / "resources" / "data")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("QT_QPA_PLATFORM", qapp.platformName())  # `render` changes it
    assert main(arguments) == 0
    assert Path(arguments[-1]).stat().st_size > 5000 if "-o" in arguments else capsys.readouterr().out


def test_each_make_target_exists():
    named = {target for text in PAGES.values() for target in re.findall(r"(?m)(?:^|`)make ([\w-]+)", text)}
    assert {"run", "test"} <= named <= set(re.findall(r"(?m)^([\w-]+):", (ROOT / "Makefile").read_text()))


def test_the_spellings_of_a_matrix_are_read():
    spellings = re.findall(r"(?m)^\| [\w ,]+ \| `(.*?)`", PAGES[ROOT / "docs" / "matrix-text.md"])
    assert [read_matrix(each).tolist() for each in spellings] == [[[4, 1], [1, 2]]] * 5


def test_every_placeholder_is_listed():
    assert set(PLACEHOLDERS) <= set(re.findall(r"`(\w+)`", PAGES[ROOT / "docs" / "lessons.md"]))


@pytest.mark.parametrize("page", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", PAGES[page]):
        target = (page.parent / file).resolve() if file else page
        assert target.exists(), file
        headings = re.findall(r"(?m)^#+ (.*)", PAGES.get(target, ""))
        assert not anchor or anchor in [each.lower().replace(" ", "-") for each in headings], anchor
