import threading

import numpy as np
import pytest
from driver import table_of

from gaussviz.controllers import components, data, points, projecting, reports, variables
from gaussviz.controllers.loading import example_document, new_document, table_document
from gaussviz.controllers.problems import InvalidEdit
from gaussviz.controllers.scenes import open_scene
from gaussviz.files.scene import digest_of, scene_bytes
from gaussviz.files.tables import load_table
from gaussviz.model.derived import PENDING, Derived
from gaussviz.window import scenes

REACH = np.array([0.1, 0.1])
VALUES = np.random.default_rng(0).standard_normal((40, 3))


def reopened(document, folder):
    (folder / "a.gaussviz").write_bytes(scene_bytes(document))
    return open_scene(folder / "a.gaussviz")


def test_no_point_is_sprayed_into_a_group_that_does_not_exist():
    with pytest.raises(InvalidEdit, match="no group"):
        points.spray(components.add(example_document("iris")), np.array([[5.0, 3.0]]), REACH)


def test_erased_points_leave_no_model_that_fewer_dimensions_cannot_have(tmp_path):
    document = points.spray(new_document(np.eye(3)), np.array([[0.0, 0.0], [2.0, 1.0]]), REACH)
    document = data.choose(document, model="ppca")
    document = points.delete(document, [point.row for point in document.data.edits.points])
    assert reopened(variables.set_dimension(document, 2), tmp_path).dim == 2


def test_a_fit_per_group_opens_as_it_was_saved(tmp_path):
    for document in (example_document("iris"), projecting.show_coordinate(example_document("iris"), 3, 0)):
        assert reopened(document, tmp_path) == document


def test_a_very_long_column_name_does_not_spoil_the_scene(tmp_path):
    (tmp_path / "a.csv").write_text("a" * 1200 + ",b\n1.5,2\n3.1,5\n4.2,4.5\n7,1\n")
    document = table_document(load_table(tmp_path / "a.csv"))
    assert reopened(document, tmp_path) == document


def test_a_sprayed_point_gets_its_conditional_mean_in_any_units():
    values = VALUES[:, [0, 1, 1]] * (1e7, 1e-3, 1)
    document = points.spray(table_document(table_of(values)), np.array([[0.0, 0.002]]), REACH)
    _first, second, third = document.data.edits.points[0].values
    assert third == pytest.approx(1000 * second)


def test_a_drawn_point_without_a_logarithm_is_counted(ui):
    document = points.spray(table_document(table_of(np.exp(VALUES))), np.array([[-1.0, 1.0]]), REACH)
    ui.session.do(lambda _old: data.toggle_log(document, 0))
    ui.settle()
    assert ui.texts("rows") == ["40 rows used · 1 left out"]


def test_the_summary_accounts_for_every_row():
    text = reports.summary_text(points.toggle_excluded(points.pick(example_document("faithful"), 5)), ".")
    assert ("1 excluded" in text, "No rows were left out" in text) == (True, False)
    assert "2 rows of 344" in reports.summary_text(example_document("penguins"), ".")


def test_other_work_does_not_cancel_an_export(ui, tmp_path):
    ui.load(table_of(VALUES))
    go = threading.Event()
    ui.window.tables.export(lambda _document: b"rows" * go.wait(5), tmp_path / "rows.csv")
    ui.name_file(tmp_path / "rows.csv")
    ui.window.tables.edit(lambda document: data.choose(document, ddof=1))
    go.set()
    ui.finish_work()
    assert ((tmp_path / "rows.csv").read_bytes(), ui.document.data.ddof) == (b"rows", 1)


def test_saving_twice_is_no_change_from_elsewhere(ui, tmp_path, monkeypatch):
    monkeypatch.setattr(scenes, "_QUICK_BYTES", 0)
    path, own = tmp_path / "a.gaussviz", ui.window.scenes
    own.adopt(reopened(table_document(table_of(VALUES)), tmp_path), path)
    ui.session.do(lambda document: data.choose(document, ddof=1))
    own.save()
    while digest_of(path) == own.digest:  # written, but not yet reported
        threading.Event().wait(0.01)
    ui.session.do(lambda document: data.choose(document, model="diagonal"))
    own.save()
    own.wait()
    assert open_scene(path).data.model == "diagonal"


def test_a_slow_value_that_a_drag_has_outdated_is_never_worked_out(monkeypatch):
    monkeypatch.setattr("gaussviz.model.derived._SETTLING_SECONDS", 1)
    values, worked, arrived = Derived(), [], threading.Event()
    values.announce, work = arrived.set, worked.append
    for frame in range(5):
        assert values(work, frame, slow=True) is PENDING
        arrived.wait(0.01)
    assert arrived.wait(60)
    assert worked == [4]
