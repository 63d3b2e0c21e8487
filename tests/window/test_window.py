import pytest
from PySide6.QtGui import QColor, QKeySequence
from PySide6.QtWidgets import QAbstractButton, QLabel, QMessageBox, QWidget

from gaussviz.model.examples import EXAMPLES
from gaussviz.widgets.controls import Readout
from gaussviz.widgets.theme import Theme
from gaussviz.window.commands import COMMANDS


@pytest.mark.parametrize("name", EXAMPLES)
def test_each_example_loads_and_can_be_undone(ui, name):
    ui.menu("Examples", EXAMPLES[name].title)
    if ui.shows("heat-map"):
        ui.choose("reading", "Covariance")
        cells = ui["heat-map"].matrix.cells.ravel().tolist()
    else:
        cells = [ui[f"covariance-{cell}"].value for cell in ("1-1", "1-2", "2-1", "2-2")]
    assert cells == [value for row in EXAMPLES[name].cov for value in row]
    ui.click("undo")
    assert ui.matrix() == ["5", "2", "2", "2"]


def test_reset_returns_to_the_opening_scene_and_can_be_undone(open_window):
    ui = open_window("4,1;1,2")
    opening = ui.document
    ui.key("]", "F7", "Ctrl+1", "Ctrl+-", "F4")
    ui.click("reset")
    ui.rest()
    assert ui.document == opening
    ui.key("Ctrl+Z")
    assert ui.texts("rho", "angle") == ["0.4", "0°"]


def test_either_view_can_be_maximised(ui):
    width = ui["surface"].width()
    ui.click("maximise-right")
    assert not ui.shows("plane")
    assert ui["surface"].width() > 1.9 * width
    ui.key("]", "F3")
    assert not ui.shows("surface")
    assert ui["plane"].to_data(ui["plane"].grip("u1").position)[1] > 1.1


def test_no_two_commands_share_an_id_or_a_key():
    keys = [QKeySequence(key).toString() for command in COMMANDS for key in command.shortcuts]
    assert len(set(keys)) == len(keys)
    assert len({command.id for command in COMMANDS}) == len(COMMANDS)


def test_about_names_the_version(ui):
    ui.menu("Help", "About")
    box = ui.window.findChild(QMessageBox)
    assert "GaussViz 0." in box.text()
    box.close()


@pytest.mark.parametrize("language", ["en", "zh_CN"])
@pytest.mark.parametrize("size", [(1024, 700), (1280, 680)])
def test_nothing_is_clipped_on_a_small_screen(open_window, size, language):
    ui = open_window(size=size, language=language)
    for mode in ("level", "vertical"):
        ui.click(f"mode-{mode}")
        assert ui.window.size().toTuple() == size
        assert not ui.window.editor.horizontalScrollBar().isVisible()
        for widget in filter(QWidget.isVisible, ui.window.findChildren(QWidget)):
            if isinstance(widget, QLabel) and widget.wordWrap():
                assert widget.heightForWidth(widget.width()) <= widget.height(), widget.text()
            elif isinstance(widget, QLabel | QAbstractButton):
                assert (
                    widget.fontMetrics().horizontalAdvance(widget.text()) <= widget.width() or widget.icon()
                )
            elif isinstance(widget, Readout):
                assert widget.fits(), widget.text()


@pytest.mark.parametrize(
    "ink", ["text", "muted", "error", "good", "gaussian", "first", "second", "cut", *range(8)]
)
def test_text_has_enough_contrast(ink):
    def luminance(colour):
        channels = QColor(colour).getRgbF()[:3]
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    theme = Theme()
    for ground in (theme.card, theme.window):
        assert (luminance(ground) + 0.05) / (luminance(theme.ink(ink)) + 0.05) >= 4.5


def test_undoing_an_example_brings_its_framing_back(ui):
    opening = ui.document.view
    ui.menu("Examples", "Standard")
    ui.rest()
    standard = ui.document.view
    ui.key("Ctrl+Z")
    ui.rest()
    assert ui.document.view == opening != standard
    ui.key("Ctrl+Y")
    ui.rest()
    assert ui.document.view == standard


def test_shortcuts_work_from_a_number_field(ui):
    ui.click("mean-1")
    ui.key("Ctrl+E", "Ctrl+B", "Ctrl+K", "Ctrl+L")
    assert [ui[name].isChecked() for name in ("equal-scales", "box", "cut-away", "lock")] == [
        False,
        True,
        True,
        True,
    ]
