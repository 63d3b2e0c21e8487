import io
import zipfile

import numpy as np
import pandas as pd
import pytest
from driver import table_of
from PySide6.QtWidgets import QDialog, QMessageBox
from sklearn.mixture import GaussianMixture

from gaussviz import fit, fit_mixture
from gaussviz.app import offer_recovery
from gaussviz.controllers import em, points
from gaussviz.controllers.loading import example_document, starting_document
from gaussviz.controllers.python_objects import document_of
from gaussviz.controllers.scenes import open_scene
from gaussviz.files.scene import scene_bytes
from gaussviz.files.writing import FileProblem
from gaussviz.model.derived import derived
from gaussviz.window import recovery
from gaussviz.window.import_dialog import ImportDialog

POINTS = np.random.default_rng(0).standard_normal((300, 2)) + np.repeat([[0, 0], [6, 2]], 150, axis=0)


def test_a_scene_brings_back_the_table_its_edits_and_the_run(tmp_path):
    document = points.toggle_excluded(points.pick(example_document("penguins"), 16))
    document = em.step(
        em.start_by_kmeans(points.move_picked(points.pick(document, 2), np.array([50.0, 20.0]), 0)), 3
    )
    (tmp_path / "a.gaussviz").write_bytes(scene_bytes(document))
    opened = open_scene(tmp_path / "a.gaussviz")
    assert opened == document
    assert em.step(opened, -3).components == em.step(document, -3).components


@pytest.mark.parametrize("array", [np.array([{}], object), np.zeros((3, 2)), np.full((272, 2), np.nan)])
def test_an_altered_table_is_refused(tmp_path, array):
    with (
        zipfile.ZipFile(io.BytesIO(scene_bytes(example_document("faithful")))) as old,
        zipfile.ZipFile(tmp_path / "a.gaussviz", "w") as new,
    ):
        for name in old.namelist():
            with new.open(name, "w") as member:
                np.save(member, array) if name.endswith("/values.npy") else member.write(old.read(name))
    with pytest.raises(FileProblem, match="damaged"):
        open_scene(tmp_path / "a.gaussviz")


@pytest.mark.parametrize(("answer", "holds"), [("Yes", True), ("No", False)])
def test_saving_says_that_it_takes_the_rows_and_can_leave_them_out(ui, tmp_path, answer, holds):
    ui.load(table_of(POINTS))
    ui.key("Ctrl+S")
    ui.name_file(tmp_path / "a")
    assert "300 rows" in ui.dialog(QMessageBox).text()
    ui.answer(answer)
    ui.key("Ctrl+S")
    saved = open_scene(tmp_path / "a.gaussviz")
    assert (saved.data.present, saved.components, saved.names) == (holds, ui.document.components, ("a", "b"))
    assert ui.dialog(QDialog) is None


def test_autosave_writes_the_table_once_and_restores_it(open_window):
    first = open_window()
    first.window.keep_recoverable(starting_document())
    first.load(table := table_of(POINTS))
    first.window.autosave.flush()
    (copy,) = recovery.folder().glob("*.table")
    written = copy.stat().st_ino, copy.stat().st_mtime_ns
    first.click("ddof-1")
    first.key("Ctrl+Q")
    assert (copy.stat().st_ino, copy.stat().st_mtime_ns) == written
    second = open_window()
    second.window.keep_recoverable(starting_document())
    offer_recovery(second.window)
    second.click("recovery-choice-0")
    second.finish_work()
    assert (second.document.data.table, second.document.data.ddof, copy.exists()) == (table, 1, False)


@pytest.mark.parametrize("way", ["drop", "paste"])
def test_a_table_is_dropped_or_pasted(ui, tmp_path, qtbot, way):
    text = (
        "height\tweight\n"
        + "".join(f"{160 + step}\t{50 + step * step % 7}\n" for step in range(9))
        + "170\t\n"
    )
    (tmp_path / "a.txt").write_text(text)
    ui.drop(tmp_path / "a.txt") if way == "drop" else ui.paste(text)
    qtbot.keyClick(ui.dialog(ImportDialog), "\r")
    qtbot.waitUntil(lambda: ui.document.data.present, timeout=20_000)
    ui.settle()
    assert ui["mean-1"].text() == "164"
    assert "weight" in ui["left-out-notice"].text()


def test_slow_results_arrive_later_and_work_can_be_cancelled(ui, qtbot):
    derived.announce = lambda: None
    ui.load(table_of(np.random.default_rng(1).standard_normal((50_000, 2))))
    ui.click("part-outliers")

    def flagged():
        ui.session.changed.emit()
        return "chance gives 1,250" in ui["flagged"].text()

    qtbot.waitUntil(flagged, timeout=20_000)
    ui.topic("Mixture")
    ui.click("part-em")
    ui.type("components", "8")
    ui.click("kmeans")
    ui.finish_work()
    before = ui.document
    ui.click("em-end")
    qtbot.waitUntil(lambda: ui.shows("work-notice"))
    ui.click("work-choice-0")
    qtbot.wait(100)
    assert (ui.document, ui.shows("work-notice")) == (before, False)


def test_show_takes_arrays_frames_and_fits():
    frame = pd.DataFrame({"name": "x", "h": [1, 2, 4, None], "w": pd.array([1, 3, 2, 5], "Int64")})
    document = document_of(frame)
    assert (document.names, document.data.table.left_out[0].first_row) == (("h", "w"), 4)
    assert document.component.gaussian.mean == pytest.approx([7 / 3, 2])
    assert document_of(POINTS).component.gaussian == document_of(fit(POINTS)).component.gaussian
    assert [each.weight for each in document_of(fit_mixture(POINTS)).components] == pytest.approx(
        [0.5, 0.5], abs=0.01
    )


@pytest.mark.parametrize("kind", ["full", "tied", "diag", "spherical"])
def test_show_takes_a_scikit_learn_mixture(kind):
    model = GaussianMixture(2, covariance_type=kind, random_state=0).fit(POINTS)
    total = sum(each.weight * each.gaussian.pdf(POINTS) for each in document_of(model).components)
    assert np.log(total) == pytest.approx(model.score_samples(POINTS))


def test_a_table_is_not_saved_over_the_scene_that_was_open(ui, tmp_path):
    (tmp_path / "a.gaussviz").write_bytes(scene_bytes(starting_document()))
    ui.drop(tmp_path / "a.gaussviz")
    ui.load(table_of(POINTS))
    assert ui.window.windowTitle() == "Untitled* – GaussViz"
