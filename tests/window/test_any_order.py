"""Nothing that a user does breaks it. `make wander` goes on for 20,000 steps."""

import gc
import os
import random
import re
import shutil
from collections import Counter
from types import SimpleNamespace

import numpy as np
from driver import Driver
from hypothesis import Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test
from numpy.testing import assert_allclose
from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication, QLabel, QLineEdit, QWidget
from pytestqt.exceptions import capture_exceptions, format_captured_exceptions
from shiboken6 import isValid, ownedByPython
from wanderer import Wanderer

from gaussviz.app import application, work_in_background
from gaussviz.controllers.loading import starting_document
from gaussviz.controllers.scenes import open_scene
from gaussviz.files.scene import scene_bytes
from gaussviz.model.projection import pair_block, shown_block
from gaussviz.resources import resource
from gaussviz.views.canvas import Canvas
from gaussviz.widgets.controls import Readout
from gaussviz.widgets.formula import Formula
from gaussviz.widgets.number_field import NumberField
from gaussviz.window.commands import COMMANDS

STEPS, SEED = int(os.environ.get("WANDER_STEPS", 500)), int(os.environ.get("WANDER_SEED", 0))
# The short walk has a clock of its own and no workers, so that it is the same on every machine.
IN_REAL_TIME = "WANDER_STEPS" in os.environ
TEXTS = ["0", "1", "2", "3", "5", "12", "-1", "0.5", "1/3", "0,75", "-0.999", "99.9%"]
TEXTS += ["1e-12", "1e12", "1e24", "-1e24", "1e-24", "inf", "-inf", "nan", "<b>x", "1e999"]
CLIPBOARDS = ["4,1;1,2", "[[1,2],[2,1]]", "0,0;0,0", "2,1;0,2", "9", "3,1,0;1,3,1;0,1,3", "x"]
CLIPBOARDS += ["a\tb\n1\t2\n3\t5\n4\t4"]
KEYS = ["Tab", "Tab", "Tab", "Shift+Tab", "Up", "Down", "Left", "Right", "Shift+Up", "Space", "Delete"]
KEYS += ["Escape", "+", "-", "]", "PgDown", "PgUp"]

# Hypothesis favours small numbers, which would always pick the first thing on the screen.
picks = st.integers(0, 2**32).map(lambda value: random.Random(value).getrandbits(40))
pixels = st.sampled_from([0, 3, -3, 20, -20, 90, -90, 600, -600])


def shown_texts(window):
    for each in filter(QWidget.isVisible, window.findChildren(QWidget)):
        if isinstance(each, QLineEdit):
            yield each.text() if isinstance(each, NumberField) and each.text() not in TEXTS else ""
        elif isinstance(each, QLabel | Readout):
            yield re.sub("“.*?”", "", each.text())  # a message quotes what was typed
        elif isinstance(each, Formula):
            yield from each.numbers
        elif isinstance(each, Canvas):
            yield each.description()


def check_forms(ui):
    """What the editor's fields hold, against NumPy's own conversions of Σ."""
    document = ui.document
    values = {
        each.objectName(): each.value for each in ui.window.findChildren(NumberField) if each.isVisible()
    }
    if document.component.draft or document.dim == 1 or document.projection.principal:
        return

    def cells(kind):
        return np.array([[values.get(f"{kind}-{row}-{column}", 0.0) for column in (1, 2)] for row in (1, 2)])

    def agree(matrix, cov, scale):
        assert_allclose(matrix / scale, cov / scale, atol=1e-9, equal_nan=False)

    cov = pair_block(document)
    units = np.outer(*[np.sqrt(cov.diagonal()) + (cov.diagonal() == 0)] * 2)
    if "covariance-1-1" in values:
        agree(cells("covariance"), cov, units)
    if "rho" in values:
        stds, rho = [values["std-1"], values["std-2"]], np.nan_to_num(values["rho"])
        agree(np.array([[1, rho], [rho, 1]]) * np.outer(stds, stds), cov, units)
    if "cholesky-1-1" in values:
        agree(cells("cholesky") @ cells("cholesky").T, cov, units)
    if (
        "precision-1-1" in values
        and document.component.gaussian.rank == 2
        and np.linalg.cond(cov / units) < 1e5
    ):
        agree(np.linalg.inv(cells("precision") * units) * units, cov, units)
    if "theta" in values and not document.projection.held:
        angle, cov = np.radians(np.nan_to_num(values["theta"])), shown_block(document)
        axes = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
        agree(axes * [values["eigenvalue-1"], values["eigenvalue-2"]] @ axes.T, cov, np.abs(cov).max() or 1)


def left_to_the_collector():
    """It may run in any thread, and only a widget is safe from being deleted there."""
    ours = [
        each
        for each in gc.get_objects()
        if issubclass(type(each), QObject) and "gaussviz" in type(each).__module__
    ]
    return {
        type(each).__name__
        for each in ours
        if isValid(each) and ownedByPython(each) and not each.isWidgetType()
    }


def machine_for(qtbot, qtlog, folder, done):
    class AnyOrder(RuleBasedStateMachine):
        @initialize(example=picks)
        def open_window(self, example):
            application("en")
            self.ui = Driver(qtbot, starting_document(), (1280, 720))
            if IN_REAL_TIME:
                work_in_background(self.ui.session)
            self.ui.window.keep_recoverable(starting_document())
            self.user = Wanderer(self.ui, folder, done)
            self.before = self.ui.document
            self.ui.session.started_over.connect(lambda: setattr(self, "before", None))
            self.step(lambda: self.user.command(example), example)

        def teardown(self):
            left = left_to_the_collector()
            self.ui.close()
            assert left <= {"Preferences", "_Announcer"}  # which live as long as the program

        @rule(pick=picks, what=st.sampled_from("ccccccttssdddbbbbkw"), data=st.data())
        def act(self, pick, what, data):
            """One rule, or Hypothesis would leave most of them out of each walk."""
            user = self.user
            actions = {
                "c": (user.command, picks),
                "t": (user.type, picks, st.sampled_from(TEXTS)),
                "s": (user.slide, picks, pixels, pixels),
                "d": (user.drag, picks, pixels, pixels),
                "b": (user.click, picks),
                "k": (user.keys, st.lists(st.sampled_from(KEYS), min_size=3, max_size=8)),
                "w": (
                    user.run,
                    st.sampled_from(["paste", "paste", "save", "open", "sweep", "present", "undo"]),
                ),
            }
            action, *strategies = actions[what]
            arguments = [data.draw(each) for each in strategies]
            QApplication.clipboard().setText(CLIPBOARDS[pick % len(CLIPBOARDS)])
            self.step(lambda: action(*arguments), pick)

        def step(self, action, pick):
            session = self.ui.session
            self.before, past = session.store.committed, list(session.store._past)
            try:
                with capture_exceptions() as raised:
                    action()
                    self.user.answer_dialogs(pick)
                    if not self.ui.window.isVisible():  # it was quit
                        self.ui.window.show()
                        self.ui.come_back()
                    if pick % 3:  # otherwise the next step interrupts what is moving
                        session.finish()
                        self.check_undo(past)
                    if not IN_REAL_TIME:
                        done["ticks"] += 1
                        session.clock._tick()
                        self.ui.typeset()
                    self.ui.settle()
                    self.check()
                assert not raised, format_captured_exceptions(raised)
            except Exception as error:
                error.add_note(f"After {self.user.trail[-14:]}; the scene is in {folder}")
                (folder / f"failed-{done['steps']}.scene").write_bytes(scene_bytes(self.ui.document))
                raise
            done["steps"] += 1

        def check(self):
            warnings = [
                each.message for each in qtlog.records if not each.ignored and each.type_name != "QtDebugMsg"
            ]
            assert warnings == []
            names = [each.name for each in self.ui.document.components] + list(self.ui.document.names)
            if not {"nan", "inf", "-inf"} & set(names):
                assert [text for text in shown_texts(self.ui.window) if re.search(r"(?i)\bnan\b", text)] == []
            if self.ui.session.clock.runs() or self.ui.session._refresh.isActive():
                self.ui.session.changed.emit()  # the widgets are a frame behind an animation
            check_forms(self.ui)
            document = self.ui.session.store.committed if self.ui.session.playing else self.ui.session.settled
            if not self.ui.session.dragging:
                (folder / "check.zip").write_bytes(scene_bytes(document))
                assert open_scene(folder / "check.zip") == document

        def check_undo(self, past):
            session, now = self.ui.session, list(self.ui.session.store._past)
            went_on = len(now) >= len(past) and all(old is new for old, new in zip(past, now, strict=False))
            if self.before is None or not went_on or session.store.can_redo:
                return
            after, count = session.document, len(now) - len(past)
            if after.lesson and not count:  # more typing in a lesson's text joins the last step
                return
            for move, expected in ((session.undo, self.before), (session.redo, after)):
                for _step in range(count):
                    move()
                assert session.document.same_work(expected)

    return AnyOrder


def test_any_order_of_commands_fields_and_handles(qtbot, qtlog, tmp_path, monkeypatch):
    shutil.copy(resource("data", "iris.csv"), tmp_path)
    done, walk = Counter(), 1000 * SEED

    if not IN_REAL_TIME:
        monkeypatch.setattr(
            "gaussviz.widgets.clock.time", SimpleNamespace(monotonic=lambda: done["ticks"] / 5)
        )
        for pause in (
            "window.notices._PASSING_MS",
            "window.tables._PATIENCE_MS",
            "views.canvas._KEY_PAUSE_MS",
        ):
            monkeypatch.setattr(f"gaussviz.{pause}", 10**8)

    def never_run():
        return [each.id for each in COMMANDS if not done["command", each.id]]

    while done["steps"] < STEPS or (never_run() and done["steps"] < 3 * STEPS):
        run_state_machine_as_test(
            seed(walk := walk + 1)(machine_for(qtbot, qtlog, tmp_path, done)),
            settings=settings(max_examples=4, stateful_step_count=60, phases=[Phase.generate]),
        )
    application("en")
    print(
        done["steps"],
        "steps:",
        Counter(key[0] for key, times in done.items() if times and isinstance(key, tuple)),
    )
    assert never_run() == []
