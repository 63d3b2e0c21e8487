"""Each of our parsers gives a result or a clear refusal, whatever is done to good input."""

import io
import json
import os
import resource
import signal
import sys
import zipfile
from contextlib import contextmanager
from functools import reduce
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, note, settings
from hypothesis import strategies as st
from pytestqt.exceptions import capture_exceptions, format_captured_exceptions

from gaussviz.controllers import paging
from gaussviz.controllers.scenes import open_scene
from gaussviz.files.matrix_reading import read_matrix
from gaussviz.files.tables import load_table
from gaussviz.files.writing import FileProblem
from gaussviz.lessons.placeholders import filled
from gaussviz.model.document import Place
from gaussviz.text.parsing import UnreadableText, parse_number
from gaussviz.topics import TOPICS
from gaussviz.widgets.rich_text import styled
from gaussviz.widgets.theme import Theme

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")
SAMPLES = Path(__file__).parent / "files" / "samples"
EXAMPLES = settings(max_examples=int(os.environ.get("FUZZ_EXAMPLES", 150)))

PIECES = st.sampled_from(
    [
        *"()[]{},;.:\t\n\r \0\"'&\\/*^_-+eE09%#=x½，٣",
        "\ufeff",
        "1e999",
        "nan",
        "eye(",
        "diag(",
        "c(",
        "nrow=",
        "999999999",
    ]
)
CHANGES = st.tuples(
    st.integers(0, 400), st.integers(0, 6), PIECES, st.sampled_from([1, 1, 1, 2, 30, 3000, 200_000])
)
ODD_VALUES = [
    None,
    True,
    -1,
    0,
    1,
    2,
    0.5,
    99,
    10**30,
    1e308,
    -1e308,
    1e-320,
    "inf",
    "nan",
    "",
    "x" * 2000,
    [],
    {},
    [[]],
    [0, 0],
]


def spoilt(*texts):
    def spoil(text, change):
        place, length, piece, times = change
        place %= len(text) + 1
        middle = (text[place : place + length] if length % 2 else piece) * times
        return (text[:place] + middle + text[place + length :])[:2_000_000]

    return st.builds(
        lambda text, changes: reduce(spoil, changes, text),
        st.sampled_from(texts),
        st.lists(CHANGES, min_size=1, max_size=4),
    )


@contextmanager
def capped(*refusals):
    """Neither cap measures speed: they turn a hang, or a gigabyte, into a failure."""

    def give_up(_signal, _frame):
        pytest.fail("it hangs")

    used = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    limits, handler = resource.getrlimit(resource.RLIMIT_AS), signal.signal(signal.SIGVTALRM, give_up)
    resource.setrlimit(resource.RLIMIT_AS, (used + 2**30, limits[1]))
    signal.setitimer(signal.ITIMER_VIRTUAL, 10)
    try:
        yield
    except refusals as refusal:
        assert 10 < len(str(refusal)) < 600
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, handler)
        resource.setrlimit(resource.RLIMIT_AS, limits)


@EXAMPLES
@given(spoilt("1/3", "-1,234.5e-3", "2x10^3", "０．７５", "¾"))
def test_numbers(text):
    with capped(UnreadableText):
        assert np.isfinite(parse_number(text))


@EXAMPLES
@given(
    spoilt(
        "S = 2 * np.array([[4, 1], [1, 2]]).T",
        "matrix(c(4, 1, 1, 2), nrow = 2)",
        r"\frac{1}{2}\begin{pmatrix} 4 & 1 \\ 1 & 2 \end{pmatrix}",
        "\ta\tb\na\t4\t\nb\t1\t2",
        "1.0e+03 *\n 4 1\n 1 2",
        "diag([1 2 3])",
    )
)
def test_matrices(text):
    with capped(UnreadableText):
        matrix = read_matrix(text)
        assert np.isfinite(matrix).all() and max(matrix.shape) <= 12


@EXAMPLES
@given(
    spoilt(
        'Title\n\nid;"a; b";c\n1;2,5;3\n2;NA;4\n3;1,5;6\nTotal;4;13\n',
        "# x y\n1.5  2\n3  4e2\n5  6\n",
        'a,b,kind\n"1,234.5",2,u\n3,4,v\n5,7,u\n',
    ),
    st.sampled_from(["utf-8", "utf-16", "gb18030"]),
)
def test_tables(tmp_path, text, encoding):
    (tmp_path / "a.csv").write_bytes(text.encode(encoding))
    with capped(FileProblem):
        assert np.isfinite(load_table(tmp_path / "a.csv").values).all()


@EXAMPLES
@given(spoilt("ρ = {rho}, Σ_{ab}^{-1} and {lambda1} <b>"))
def test_a_lessons_text(ui, text):
    with capped():
        assert "<b>" not in styled(filled(text[:400], ui.document), Theme(), "black", 13)


def places_in(plain):
    for key, value in plain.items() if isinstance(plain, dict) else enumerate(plain):
        yield plain, key
        if isinstance(value, dict | list):
            yield from places_in(value)


@EXAMPLES
@given(st.randoms(use_true_random=True), st.sampled_from(["scene.json"] * 9 + ["table.json"]))
def test_a_scene_with_a_lesson_and_a_table_is_refused_or_can_be_shown(ui, tmp_path, random, member):
    content = io.BytesIO()
    with zipfile.ZipFile(SAMPLES / "version-1.gaussviz") as old, zipfile.ZipFile(content, "w") as new:
        for name in old.namelist():
            data = old.read(name)
            if name.endswith(member):
                holder, key = random.choice(list(places_in(plain := json.loads(data))))
                holder[key] = random.choice(ODD_VALUES)
                note(f"{key}: {holder[key]!r:.40}")
                data = json.dumps(plain)
            new.writestr(name, data)
    (tmp_path / "a.gaussviz").write_bytes(content.getvalue())
    with capped(FileProblem), capture_exceptions() as raised:
        document = open_scene(tmp_path / "a.gaussviz")
        steps = range(len(document.lesson.steps) if document.lesson else 0)
        for scene in (document, *(paging.at(document.lesson, Place(step)) for step in steps)):
            ui.session.start_over(scene.amended("view", topic=random.choice(list(TOPICS))))
            ui.settle()
        assert not raised, format_captured_exceptions(raised)
