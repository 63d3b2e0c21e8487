import io
import json
import math
import os
import resource
import signal
import zipfile
from dataclasses import dataclass, replace
from functools import reduce
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gaussviz.controllers import components, contours, covariance, framing, slicing, variables
from gaussviz.controllers.gestures import settled
from gaussviz.controllers.loading import example_document, new_document, starting_document
from gaussviz.controllers.scenes import open_scene
from gaussviz.files import scene
from gaussviz.files.scene import from_plain, scene_bytes, to_plain
from gaussviz.files.writing import FileProblem, write_atomically
from gaussviz.model.document import Level
from gaussviz.model.examples import EXAMPLES
from gaussviz.model.projection import shown

SAMPLES = Path(__file__).parent / "samples"


def reopened(document, folder):
    write_atomically(folder / "a.gaussviz", scene_bytes(document))
    return open_scene(folder / "a.gaussviz")


def plain_scene():
    return {"format": scene.FORMAT, "version": scene.VERSION, "document": to_plain(starting_document())}


def zipped(folder, content, member="scene.json"):
    with zipfile.ZipFile(folder / "a.gaussviz", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(member, content if isinstance(content, str) else json.dumps(content))
    return folder / "a.gaussviz"


def changed(path, value):
    plain = plain_scene()
    *parents, last = path
    reduce(lambda part, key: part[key], parents, plain["document"])[last] = value
    return plain


def leaves(plain, path=()):
    for key, value in plain.items() if isinstance(plain, dict) else enumerate(plain):
        yield (*path, key)
        if isinstance(value, dict | list):
            yield from leaves(value, (*path, key))


@pytest.mark.parametrize("name", EXAMPLES)
def test_every_example_comes_back_whole(name, tmp_path):
    assert reopened(example_document(name), tmp_path) == example_document(name)


@pytest.mark.parametrize(
    "edits",
    [
        [lambda d: covariance.set_rho(d, 0.3), lambda d: covariance.set_std(d, 0, 0)],
        [lambda d: covariance.set_rho(d, -3)],
        [lambda d: covariance.set_eigenvalue(d, 1, 0), lambda d: covariance.set_angle(d, 37)],
        [lambda d: covariance.set_eigenvalue(d, -1, 1)],
        [
            lambda d: covariance.set_cell(d, 0, "precision", 0, 1),
            lambda d: covariance.set_cell(d, 0, "precision", 0, 0),
        ],
        [lambda d: covariance.set_cell(d, 1 / 3, "cholesky", 1, 0)],
        [lambda d: covariance.set_structure(d, "isotropic"), lambda d: covariance.set_std(d, 1e-9, 1)],
        [lambda d: contours.set_levels(d, "0.5, 95%"), lambda d: slicing.hold(d, "height")],
    ],
)
def test_drafts_and_the_numbers_that_sigma_forgets_come_back(edits, tmp_path):
    document = reduce(lambda document, edit: settled(edit(document)), edits, starting_document())
    assert reopened(document, tmp_path) == document


def test_an_infinite_limit_is_written_as_standard_json():
    @dataclass
    class Limits:
        low: tuple[float, float]

    text = json.dumps(to_plain(Limits((-math.inf, math.inf))), allow_nan=False)
    assert from_plain(json.loads(text), Limits) == Limits((-math.inf, math.inf))


def test_there_is_a_sample_of_every_version():
    assert {path.stem for path in SAMPLES.glob("*.gaussviz")} == {
        f"version-{n + 1}" for n in range(scene.VERSION)
    }


def test_the_newest_sample_has_every_field_of_today():
    """If this fails, the format has changed: add a migration and a sample."""
    path = SAMPLES / f"version-{scene.VERSION}.gaussviz"
    with zipfile.ZipFile(path) as archive:
        saved = json.loads(archive.read("scene.json"))
    with zipfile.ZipFile(io.BytesIO(scene_bytes(open_scene(path)))) as archive:
        assert json.loads(archive.read("scene.json")) == saved


def test_version_1_opens_as_it_was_saved():
    document = open_scene(SAMPLES / "version-1.gaussviz")
    component = document.components[2]
    assert component.matrix.tolist() == [[4, -3], [-3, 0.25]]
    assert component.gaussian.cov.tolist() == [[4, 0.5], [0.5, 0.25]]
    assert component.gaussian.mean.tolist() == [1, -2]
    assert document.contours.levels == (Level("radius", 1), Level("inside", 0.95))
    assert (document.slice.mode, document.slice.angle, document.slice.cut_away) == ("vertical", 30, True)
    assert [(each.name, each.hidden) for each in document.components] == [
        ("A", False),
        ("B", True),
        ("身高", False),
    ]
    assert document.probability.corners == ((-math.inf, -2), (1, math.inf))
    assert (document.samples.count, document.samples.seed, document.ghost) == (50, 7, component.gaussian)
    assert (document.data.table.values.tolist(), document.data.table.rows.tolist()) == (
        [[4, 8], [5, 7], [6, 6.5], [7, 5], [8, 8]],
        [2, 3, 4, 6, 7],
    )
    assert (document.data.edits.excluded, document.data.edits.points[0].values) == ((3,), (1, 2))
    assert (document.mixture.run.half_steps, document.data.table.left_out[0].first_row) == (1, 5)
    assert (document.view.locked, document.view.orbit.azimuth) == (True, -40)
    first, second = document.lesson.steps
    assert (document.lesson.title.zh_CN, document.place.step, first.text.en) == ("示例", 1, "ρ = {rho}")
    assert (first.scene.view.hidden, second.scene.data.table) == (("matrix",), document.data.table)


def test_sigma_changed_in_a_text_editor_is_what_counts(tmp_path):
    plain = changed(("components", 0, "gaussian", "cov"), [[9, 0], [0, 1]])
    document = open_scene(zipped(tmp_path, plain))
    assert covariance.numbers_of(document, "covariance").tolist() == [[9, 0], [0, 1]]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is damaged: it is empty"),
        (b"x,y\n1,2\n", "is not a GaussViz scene"),
        (scene_bytes(starting_document())[:200], "is incomplete"),
    ],
)
def test_a_file_that_is_no_whole_zip_is_refused(content, cause, tmp_path):
    (tmp_path / "a.gaussviz").write_bytes(content)
    with pytest.raises(FileProblem, match=cause):
        open_scene(tmp_path / "a.gaussviz")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ({"format": "other"}, "is not a GaussViz scene"),
        (plain_scene() | {"version": scene.VERSION + 1}, "needs a newer GaussViz"),
        (plain_scene() | {"version": "1"}, "no version number"),
        ("{", "cannot be read"),
        ("[" * 100_000, "cannot be read"),
        (" " * 33_000_000, "larger than 32 MB"),
        (changed(("components", 0, "gaussian", "cov"), [[1, 3], [3, 4]]), "ρ = 1.5"),
        (changed(("view", "half"), [0, 1]), "“view” has an impossible value"),
        (changed(("slice", "mode"), "diagonal"), "slice.mode"),
    ],
    ids=range(9),
)
def test_a_bad_scene_is_refused_with_its_cause(content, cause, tmp_path):
    with pytest.raises(FileProblem, match=cause):
        open_scene(zipped(tmp_path, content))


def test_another_programs_zip_and_a_missing_file_are_refused(tmp_path):
    with pytest.raises(FileProblem, match="not a GaussViz scene"):
        open_scene(zipped(tmp_path, "<x/>", "xl/workbook.xml"))
    with pytest.raises(FileProblem, match="does not exist"):
        open_scene(tmp_path / "gone.gaussviz")


@pytest.mark.parametrize("value", [None, -1, 0, 99, 1e308, 10**400, "nan", "inf", "x", [], {}], ids=range(11))
def test_any_altered_field_gives_a_document_or_a_refusal(value, tmp_path):
    refusals = 0
    for path in leaves(plain_scene()["document"]):
        try:
            document = open_scene(zipped(tmp_path, changed(path, value)))
        except FileProblem:
            refusals += 1
        else:
            assert np.isfinite(shown(document).semi_axes).all(), path
            assert reopened(document, tmp_path) == document, path
    assert refusals > 10


@given(st.data())
def test_a_flipped_byte_never_changes_the_scene(tmp_path, data):
    content = bytearray(scene_bytes(starting_document()))
    content[data.draw(st.integers(0, len(content) - 1))] ^= data.draw(st.integers(1, 255))
    (tmp_path / "a.gaussviz").write_bytes(content)
    try:
        document = open_scene(tmp_path / "a.gaussviz")
    except FileProblem as problem:
        assert "a.gaussviz" in str(problem)
    else:
        assert document == starting_document()


def test_twelve_variables_and_chinese_names_come_back(tmp_path):
    document = replace(new_document(np.eye(12) + 0.1), names=tuple("一二三四五六七八九十甲乙"))
    assert reopened(document, tmp_path) == document


def test_a_full_disk_leaves_the_old_file_whole(tmp_path):
    path = tmp_path / "a.gaussviz"
    path.write_bytes(b"old")
    limits, handler = resource.getrlimit(resource.RLIMIT_FSIZE), signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, limits[1]))
    try:
        with pytest.raises(FileProblem, match="the disk is full"):
            write_atomically(path, b"new" * 100)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], b"old")


def test_a_read_only_folder_leaves_the_old_file_whole(tmp_path):
    (tmp_path / "a.gaussviz").write_bytes(b"old")
    tmp_path.chmod(0o555)
    user = os.geteuid()
    os.seteuid(user or 65534)  # root may write anywhere
    try:
        with pytest.raises(FileProblem, match="read-only"):
            write_atomically(tmp_path / "a.gaussviz", b"new")
    finally:
        os.seteuid(user)
    assert (tmp_path / "a.gaussviz").read_bytes() == b"old"


def test_saving_through_a_link_keeps_the_link(tmp_path):
    (tmp_path / "link").symlink_to(tmp_path / "real")
    write_atomically(tmp_path / "link", b"new")
    assert ((tmp_path / "link").is_symlink(), (tmp_path / "real").read_bytes()) == (True, b"new")


def test_whatever_edits_lead_to_can_be_opened(tmp_path):
    isotropic = covariance.set_structure(components.add(starting_document()), "isotropic")
    grown = settled(variables.set_dimension(covariance.set_cell(isotropic, -1, "covariance", 0, 0), 3))
    assert reopened(grown, tmp_path) == grown
    flat = new_document(np.diag([1e16, 1e-16]))
    zoomed = replace(flat, view=framing.zoomed(flat.view, 1.2, (0.5, 0.5)))
    assert reopened(zoomed, tmp_path) == zoomed
