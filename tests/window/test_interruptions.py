"""Nothing is lost, and nothing stale is shown."""

import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
import shiboken6
from driver import table_of
from PySide6.QtCore import QObject
from PySide6.QtWidgets import QDialog, QPushButton

from gaussviz.app import offer_recovery
from gaussviz.controllers import data
from gaussviz.controllers.loading import example_document, starting_document
from gaussviz.controllers.scenes import open_scene
from gaussviz.files.scene import scene_bytes
from gaussviz.model.derived import progress
from gaussviz.widgets.jobs import Jobs
from gaussviz.window import recovery, scenes


@pytest.mark.skipif(sys.platform != "linux", reason="it forks")
def test_a_kill_at_any_moment_of_saving_leaves_whole_files_that_belong_together(ui, tmp_path, monkeypatch):
    command = [sys.executable, Path(__file__).with_name("killed.py"), tmp_path]
    subprocess.run(command, env=os.environ | {"QT_QPA_PLATFORM": "offscreen"}, check=True, timeout=300)
    old, new = example_document("negative"), example_document("faithful")
    states, saved, recovered = [old, new, new.amended("samples", count=77)], set(), set()

    def state_of(document):
        return [document.same_work(each) for each in states].index(True)

    for folder in tmp_path.iterdir():
        monkeypatch.setenv("XDG_STATE_HOME", str(folder))
        (slot,) = map(recovery.Slot, recovery.folder().glob("*.gaussviz"))
        saved.add(state_of(open_scene(folder / "new.gaussviz")))
        recovered.add(state := state_of(slot.open()))
        assert slot.origin() in (None, folder / ("new.gaussviz" if state else "old.gaussviz"))
        offer_recovery(ui.window)
        ui.settle()
        ui.click("recovery-choice-1")
        assert list(recovery.folder().iterdir()) == []
    assert (saved, recovered) == ({1, 2}, {0, 1, 2})


def test_the_rows_of_a_first_autosave_that_was_cut_short_are_not_left_behind(ui):
    recovery.folder().mkdir(parents=True)
    for name in ("a.lock", "a.0123.table", ".a.gaussviz.0123.tmp"):
        (recovery.folder() / name).write_text("999999999\ngaussviz\n\n")
    offer_recovery(ui.window)
    assert list(recovery.folder().iterdir()) == []


def test_closing_during_a_long_fit_stops_it_and_keeps_the_work(ui):
    ui.window.keep_recoverable(starting_document())
    ui.type("covariance-1-1", "7")
    started, stopped = threading.Event(), threading.Event()

    def endless(_document):
        started.set()
        try:
            while True:
                progress()
        finally:
            stopped.set()

    ui.window.tables.edit(endless)
    assert started.wait(20)
    ui.key("Ctrl+Q")
    assert (stopped.wait(20), ui.window.isVisible()) == (True, False)
    (slot,) = map(recovery.Slot, recovery.folder().glob("*.gaussviz"))
    assert slot.open().component.matrix[0, 0] == 7


@pytest.mark.parametrize("first", ["scene", "table"])
@pytest.mark.parametrize("second", ["scene", "table", "lesson"])
def test_what_is_opened_last_is_what_stays(ui, tmp_path, monkeypatch, first, second):
    (tmp_path / "slow.gaussviz").write_bytes(scene_bytes(example_document("iris")))
    (tmp_path / "last.gaussviz").write_bytes(scene_bytes(example_document("negative")))
    (tmp_path / "last.csv").write_text("p,q\n1,2\n3,5\n4,4\n")
    gate = threading.Event()

    def slowly(result):
        gate.wait(20)
        return result

    if first == "scene":
        with monkeypatch.context() as patch:
            patch.setattr(scenes, "_QUICK_BYTES", 0)
            patch.setattr(scenes, "open_scene", lambda path: slowly(open_scene(path)))
            ui.drop(tmp_path / "slow.gaussviz")
    else:
        ui.window.tables.edit(lambda document: slowly(data.with_table(document, table_of(np.eye(4)))))
    threading.Timer(0.2, gate.set).start()
    ui.menu("Lessons", "Reading Σ") if second == "lesson" else ui.drop(
        tmp_path / ("last.gaussviz" if second == "scene" else "last.csv")
    )
    ui.qtbot.waitUntil(gate.is_set)
    ui.finish_work()
    if second == "table":
        assert ui.document.dim == 2  # the first never showed
        ui.dialog(QDialog).findChild(QPushButton, "import-open").click()
        ui.qtbot.waitUntil(lambda: ui.document.names == ("p", "q"))
    else:
        assert ui.cov == (
            [[4, 0], [0, 1]] if second == "lesson" else example_document("negative").component.matrix.tolist()
        )


def test_the_result_for_a_deleted_owner_is_dropped(qapp, qtbot):
    received, worker = [], ThreadPoolExecutor(1)
    (jobs := Jobs(owner := QObject(), worker)).start(lambda: "stale", received.append)
    shiboken6.delete(owner)
    Jobs(owner := QObject(), worker).start(lambda: "last", received.append)
    qtbot.waitUntil(lambda: received != [])
    assert (received, shiboken6.isValid(jobs)) == (["last"], False)
    worker.shutdown()
