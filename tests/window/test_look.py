"""Themes, text size, language and access."""

import os
import re
import subprocess
import sys

import numpy as np
import pytest
from driver import pixels_of
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QFileDialog, QPushButton, QWidget
from states import every_topic

from gaussviz.app import application
from gaussviz.text.formatting import masked
from gaussviz.widgets.theme import theme_for
from gaussviz.window.commands import COMMANDS
from gaussviz.window.hints import point_out_once
from gaussviz.window.preferences import preferences


def luminance(colour):
    channels = np.array([int(colour[at : at + 2], 16) for at in (1, 3, 5)]) / 255
    return np.where(channels <= 0.04045, channels / 12.92, ((channels + 0.055) / 1.055) ** 2.4) @ (
        0.2126,
        0.7152,
        0.0722,
    )


def contrast(*colours):
    low, high = sorted(map(luminance, colours))
    return (high + 0.05) / (low + 0.05)


@pytest.mark.parametrize("dark", [False, True])
@pytest.mark.parametrize("presenting", [False, True])
def test_text_has_enough_contrast(dark, presenting):
    theme = theme_for(dark, presenting)
    names = "text", "muted", "accent", "error", "good", "first", "second", "third", "cut"
    for ink in (*(getattr(theme, name) for name in names), *theme.gaussians):
        assert min(contrast(ink, theme.card), contrast(ink, theme.window)) >= 4.5, ink
    assert (
        min(contrast(theme.text, each) for each in (theme.positive, theme.negative, theme.selection)) >= 4.5
    )
    assert not presenting or contrast(theme.muted, theme.card) > 12


def test_the_dark_theme_reaches_every_view_and_formula_and_is_remembered(ui):
    ui.menu("View", "Dark theme")
    ui.typeset()
    for name in ("plane", "surface", "topic-plot", "rho"):
        assert np.median(ui.picture(name)) < 60, name
    assert b"#f1f4f9" in ui["line-formula"]._parts[0].svg
    application(None, remembered=True)
    assert preferences().dark


def test_the_text_size(ui):
    before = dict(ui.drawn_texts())
    ui.menu("View", "Text size", "150")
    ui.typeset()
    after = dict(ui.drawn_texts())
    assert all(after[text] >= 1.45 * before[text] for text in ("Copy", "peak 0.06497", "3.464", "Slice"))
    assert (ui.window.height(), ui.clipped()) == (720, [])


def test_the_language_changes_with_the_work_kept(ui):
    ui.type("covariance-1-2", "9")
    ui.type("mean-1", "3", then=None)
    ui.menu("View", "Language", "Chinese")
    assert (ui["undo"].text(), ui.texts("covariance-1-2", "mean-1")) == ("撤销", ["9", "3"])
    assert ui.says("plane", "双曲线")
    ui.key("Ctrl+O")
    assert "取消" in [each.text() for each in ui.dialog(QFileDialog).findChildren(QPushButton)]
    ui.dialog(QFileDialog).reject()
    ui.come_back()
    ui.key("Ctrl+Z", "Ctrl+Z")
    assert ui.matrix() == ["5", "2", "2", "2"]


def test_no_english_is_left_in_chinese_and_every_control_has_a_name(open_window):
    ui = open_window(language="zh_CN")
    for document in every_topic():
        ui.session.start_over(document)
        ui.typeset()
        data = " ".join([*document.names, *(each.name for each in document.components)])
        words = {word for text, _size in ui.drawn_texts() for word in re.findall("[A-Za-z]{3,}", text)}
        assert {word for word in words if word not in data} <= {
            "exp",
            "det",
            "PPCA",
            "BIC",
            "Cholesky",
            "Schur",
            "ZCA",
            "PCA",
            "CSV",
        }
        for each in filter(QWidget.isVisible, ui.window.findChildren(QWidget)):
            if each.focusPolicy() & Qt.FocusPolicy.TabFocus and not each.focusProxy():
                title = each.text() if isinstance(each, QAbstractButton) else ""
                assert each.accessibleName() or re.search(r"\w", title), (type(each), each.objectName())


def test_without_a_chinese_font_it_says_so_in_english(tmp_path):
    (tmp_path / "fonts.conf").write_text("<fontconfig></fontconfig>")
    command = [sys.executable, "-m", "gaussviz", "render", "--lang", "zh_CN", "-o", tmp_path / "a.png"]
    environment = os.environ | {"FONTCONFIG_FILE": str(tmp_path / "fonts.conf")}
    result = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert (result.returncode, "no Chinese font" in result.stderr) == (2, True)


def test_the_window_says_so_too(ui, monkeypatch):
    monkeypatch.setattr("gaussviz.window.preferences.chinese_families", list)
    ui.menu("View", "Language", "Chinese")
    assert "no Chinese font" in ui["font-notice"].text()
    assert ui["undo"].text() == "Undo"


def test_tab_reaches_every_control_and_shows_where_it_is(ui):
    wanted = {
        each
        for each in ui.window.findChildren(QWidget)
        if each.isVisible()
        and each.isEnabled()
        and each.focusPolicy() & Qt.FocusPolicy.TabFocus
        and not each.focusProxy()
    }
    unfocused, seen = {each: pixels_of(each.grab().toImage()) for each in wanted}, set()
    for _press in range(len(wanted) + 12):
        ui.key("Tab")
        seen.add(focus := QApplication.focusWidget())
        assert np.any(pixels_of(focus.grab().toImage()) != unfocused[focus]), focus.objectName()
    assert [each.objectName() for each in wanted - seen if not each.parent().inherits("QFrame")] == []


def test_points_are_added_and_moved_without_a_mouse(ui):
    ui.topic("Data")
    ui.click("part-points")
    ui["add-point"].setFocus()
    ui.key("Space", "Space")
    ui["plane"].setFocus()
    while ui["plane"]._focused != "point":
        ui.key("Tab")
    ui.key("Shift+Right")
    ui.session.finish()
    first, second = (point.values for point in ui.document.data.edits.points)
    assert (first, second[0] > 0.3) == ((0, 0), True)
    ui.click("row-on")
    assert ui["picked"].text() == "Point 1"


def test_each_view_describes_itself(ui, qtbot):
    qtbot.waitUntil(lambda: "26.57°" in ui["plane"].accessibleDescription())
    assert "semi-axes 2.449 and 1" in ui["plane"].accessibleDescription()
    ui.menu("Examples", "An ellipsoid")
    ui.menu("View", "Left view", "Pairs")
    ui.key("Ctrl+I")
    assert "strongest correlation is 0.5196" in ui["description-notice"].text()
    assert "An ellipsoid in x₁, x₂, x₃" in ui["description-notice"].text()


def test_the_sheet_has_every_key(ui):
    ui.key("F1")
    text = ui["keys-sheet"].toPlainText()
    assert [each.id for each in COMMANDS if each.shortcuts and each.title not in text] == []
    ui.dialog(QDialog).reject()


def test_without_animation_views_jump(ui):
    ui.menu("View", "Animation")
    ui.key("Ctrl+1")
    assert (ui.document.view.orbit.elevation, ui.session.clock.runs()) == (90, False)


def test_the_first_start_points_once_and_blocks_nothing(open_window, qtbot):
    ui = open_window()
    point_out_once(ui.window, ui.session)
    qtbot.waitUntil(lambda: all(ui.shows(f"hint-{name}") for name in ("rho-slider", "u1", "plane")))
    assert ui.window.childAt(ui["hint-u1"].geometry().center()).parent() is ui["plane"]
    ui.drag_grip("u1", (3, 2))
    qtbot.waitUntil(lambda: not ui.shows("hint-u1"))
    assert ui.shows("hint-plane")
    again = open_window()
    point_out_once(again.window, again.session)
    assert again.window.findChild(QWidget, "hint-plane") is None


@pytest.mark.parametrize(
    ("text", "hidden"),
    [
        ("r = 1 · 39.3%", "r = 1 · ?%"),
        ("cut 93.6% (2-D)", "cut ?% (2-D)"),
        ("PC2 = −1.5e−7", "PC2 = ?"),
        ("(1, 2,000)", "(?, ?)"),
    ],
)
def test_masking(text, hidden):
    assert masked(text) == hidden
