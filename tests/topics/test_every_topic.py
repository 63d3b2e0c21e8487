"""What must hold in every state of every topic."""

import re

import numpy as np
import pytest
from PySide6.QtWidgets import QScrollArea

from gaussviz.app import application
from gaussviz.controllers.loading import new_document, starting_document, with_topic
from gaussviz.controllers.scenes import open_scene
from gaussviz.export.job import export_now
from gaussviz.export.request import Request
from gaussviz.files.matrix_reading import read_matrix
from gaussviz.files.scene import scene_bytes
from gaussviz.topics import TOPICS, active_topic
from gaussviz.widgets.controls import Readout
from gaussviz.widgets.formula import _COLOURED

STATES = [
    *(("density", {"stage": stage}) for stage in ("square", "exponent", "exponential", "normalised")),
    *(("density", {"part": part}) for part in ("terms", "skew", "direction")),
    ("distance", {"compares": True}),
    *(("probability", {"shape": shape}) for shape in ("ellipse", "rectangle", "half-plane", "shell")),
    *(("condition", {"given": given, "product": True}) for given in (0, 1)),
    ("transform", {"method": "zca", "progress": 1.5}),
    ("transform", {"mode": "whiten", "method": "cholesky", "progress": 2.5}),
    ("transform", {"mode": "map", "progress": 2.0}),
    ("samples", {"quadrants": True}),
    ("samples", {"count": 1, "ddof": 1}),
]
MATRICES = [
    "4,6;6,9",
    "0,0;0,0",
    "0,0;0,3",
    "4,-3;-3,0.25",
    "-1,0;0,-2",
    "1e-24,0;0,1e-24",
    "1e12,0.5;0.5,1e-12",
    "5,2,1;2,2,0;1,0,3",
]


def in_state(document, topic, fields):
    return with_topic(document.amended(topic, **fields), topic)


def each_line(ui):
    for _line in range(6):
        yield
        if not ui.shows("line-on"):
            return
        ui.click("line-on")
        if ui.document.view.line == 0:
            return


@pytest.mark.parametrize("matrix", MATRICES)
def test_awkward_matrices_are_drawn_or_explained(ui, matrix):
    for topic, fields in STATES:
        ui.session.start_over(in_state(new_document(read_matrix(matrix)), topic, fields))
        ui.settle()
        for _line in each_line(ui):
            words = [
                *ui.labels("plane"),
                *ui.labels("surface"),
                ui["obstacle" if ui.shows("obstacle") else "line-words"].text(),
            ]
            assert words[-1]
            numbers = [] if ui.shows("obstacle") else ui.numbers()
            assert not re.search(r"\bnan\b|\binf\b", " ".join(words + numbers)), (topic, fields)
            assert "—" not in numbers or fields.get("count") == 1, (topic, fields)


@pytest.mark.parametrize(("size", "language"), [((1280, 720), "en"), ((1024, 768), "zh_CN")])
def test_every_line_fits_and_has_a_slot_for_each_number(open_window, size, language):
    ui = open_window(size=size, language=language)
    for document in [*(in_state(starting_document(), *state) for state in STATES), new_document(np.eye(1))]:
        ui.session.start_over(document)
        ui.settle()
        for _line in each_line(ui):
            formula = ui["line-formula"]
            formula.complete()
            ui.settle()
            area, title = ui["derivation"].findChild(QScrollArea), ui["line-title"].text()
            assert sum(len(part.slots) for part in formula._parts) == len(formula.numbers), title
            assert not any("@" in _COLOURED.sub("", each) for each in formula._equations), title
            assert (area.horizontalScrollBar().maximum(), area.verticalScrollBar().maximum()) == (0, 0), title
            assert [
                each.text()
                for each in ui.window.findChildren(Readout)
                if each.isVisible() and not each.fits()
            ] == []
        assert ui.window.size().toTuple() == size


@pytest.mark.parametrize(("topic", "fields"), STATES)
def test_it_saves_exports_and_animates(qapp, tmp_path, topic, fields):
    application("en")
    document = in_state(starting_document(), topic, fields)
    animation = active_topic(document).animation(document)
    later = animation.at(document, 0.3 * animation.seconds)
    assert later != document
    (tmp_path / "a.gaussviz").write_bytes(scene_bytes(later))
    assert open_scene(tmp_path / "a.gaussviz") == later
    for subject in ("both", "topic"):
        first, second = (export_now(each, Request(subject, "svg", (600, 260))) for each in (document, later))
        # χ² is the same for any rectangle, and the views are the same for any shell.
        assert first != second or (
            topic == "probability" and (subject == "both") == (fields["shape"] == "shell")
        )


@pytest.mark.parametrize(
    "place", [place for place, topic in enumerate(TOPICS.values(), 1) if topic.animation]
)
def test_play_is_one_undo_step(open_window, qtbot, place):
    ui = open_window("5,2,1;2,2,0;1,0,3" if place == 10 else "5,2;2,2")
    ui.key(f"Alt+{place % 10}")
    before = ui.document
    ui.click("play")
    qtbot.waitUntil(lambda: not ui.document.same_work(before))
    ui.click("play")
    ui.key("Ctrl+Z")
    assert (ui.document.same_work(before), ui.session.store.can_undo) == (True, False)


def test_a_derivation_opens_larger_and_stays_live(ui):
    ui.topic("Condition")
    ui.click("line-larger")
    ui["line-2-formula"].complete()
    ui.numbers(2)
    ui["line-formula"].complete()
    assert (
        ui["line-2-formula"].minimumSizeHint().width() > 1.25 * ui["line-formula"].minimumSizeHint().width()
    )
    ui.click("given-1")
    assert ui["line-2-formula"].numbers == ["5", "2", "2", "3"]
    assert ui.shows("line-5-title")


def test_a_mean_beyond_the_reach_of_its_spread_is_still_drawn(open_window):
    ui = open_window(mean="1e24,1e24")
    for place in range(1, len(TOPICS) + 1):
        ui.key(f"Alt+{place % 10}", "F8")
        ui.qtbot.wait(40)
        assert ui.says("surface", "density") or ui.says("surface", "r²")
