import io
import shutil
import subprocess
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from driver import pixels_of
from PIL import Image, ImageSequence
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from gaussviz.app import application
from gaussviz.controllers.loading import example_document, starting_document
from gaussviz.export.figure import Figure
from gaussviz.export.job import export_now
from gaussviz.export.request import SUBJECTS, Request
from gaussviz.model.view import OF_THREE
from gaussviz.resources import resource
from gaussviz.window.export_dialog import ExportDialog

SIZE = 900, 450


@pytest.fixture(autouse=True)
def qt(qapp):
    application("en")


def picture(content, mode="RGB"):
    return np.array(Image.open(io.BytesIO(content)).convert(mode), int)


def exported(subject, format, document=None, **options):
    if subject in OF_THREE:
        document = example_document("ellipsoid").amended("samples", everywhere=True)
    return export_now(document or starting_document(), Request(subject, format, SIZE, **options))


def blurred(pixels):
    return pixels[: SIZE[1], : SIZE[0]].reshape(SIZE[1] // 10, 10, SIZE[0] // 10, 10, 3).mean(axis=(1, 3))


@pytest.mark.parametrize("subject", SUBJECTS)
def test_a_png_has_its_size_and_its_background(subject):
    white, clear = (picture(exported(subject, "png", transparent=each), "RGBA") for each in (False, True))
    assert white.shape == clear.shape == (450, 900, 4)
    assert (white[0, -1].tolist(), clear[0, -1, 3]) == ([255] * 4, 0)
    assert (white[..., 3] == 255).all()
    assert 0.005 < (clear[..., 3] > 128).mean() < 0.7


def test_a_figure_has_no_handles():
    figure = Figure(starting_document(), Request("both", "png", SIZE))
    assert [view.grab() and view.grips for view in figure._views] == [[], []]
    figure.close()


@pytest.mark.parametrize("subject", SUBJECTS)
@pytest.mark.parametrize(
    ("format", "renderer"),
    [
        ("svg", f"rsvg-convert -w {SIZE[0]} -h {SIZE[1]}"),
        ("pdf", f"pdftoppm -png -scale-to-x {SIZE[0]} -scale-to-y {SIZE[1]}"),
    ],
)
def test_another_renderer_draws_a_vector_file_like_the_png(subject, format, renderer, home):
    shutil.copytree(resource("fonts"), home / ".fonts")  # or it would take whatever font the machine has
    if not shutil.which(renderer.split()[0]):
        pytest.skip(f"{renderer.split()[0]} is not installed")
    drawn = subprocess.run(renderer.split(), input=exported(subject, format), capture_output=True, check=True)
    difference = np.abs(blurred(picture(drawn.stdout)) - blurred(picture(exported(subject, "png"))))
    assert difference.mean() < 1.5
    assert np.quantile(difference, 0.995) < 30


def test_curves_and_text_are_vectors_and_names_stay_text():
    document = replace(starting_document(), names=("a<b> & c", "</text>"))
    svg = ElementTree.fromstring(exported("plane", "svg", document))
    tags = [element.tag.rpartition("}")[2] for element in svg.iter()]
    assert tags.count("image") == 1
    assert tags.count("polyline") > 4
    assert {"a<b> & c", "</text>", "r = 1 · 39.3%"} <= {text.strip() for text in svg.itertext()}


def test_a_gif_loops_through_the_sweep():
    gif = Image.open(io.BytesIO(export_now(starting_document(), Request("plane", "gif", (300, 250)))))
    frames, milliseconds = [], 0
    for frame in ImageSequence.Iterator(gif):
        frames.append(np.array(frame.convert("RGB"), int))
        milliseconds += frame.info["duration"]
    assert (gif.info["loop"], milliseconds) == (0, 8000)
    assert frames[0][0, -1].tolist() == [255, 255, 255]
    seam, across = (np.abs(frames[0] - other).sum() for other in (frames[-1], frames[len(frames) // 4]))
    assert seam < 0.7 * across


def test_what_has_no_animation_says_why():
    with pytest.raises(ValueError, match="no density to slice"):
        exported("plane", "gif", example_document("singular"))


def press(ui, *names):
    for name in names:
        QTest.mouseClick(
            ui.dialog(ExportDialog).findChild(QWidget, f"export-{name}"), Qt.MouseButton.LeftButton
        )
    ui.settle()


def test_the_dialog_writes_what_the_command_line_would(ui, tmp_path, qtbot):
    ui.key("Ctrl+Shift+E")
    press(ui, "surface", "svg", "save")
    ui.name_file(tmp_path / "bell")
    qtbot.waitUntil(lambda: ui.shows("export-notice"))
    assert (tmp_path / "bell.svg").read_bytes() == export_now(
        ui.document, Request("surface", "svg", (1920, 1080))
    )


def test_cancelling_a_gif_writes_nothing(ui, tmp_path, qtbot):
    ui.key("Ctrl+Shift+E")
    press(ui, "gif", "save")
    ui.name_file(tmp_path / "sweep")
    press(ui, "cancel")
    qtbot.wait(100)
    assert (list(tmp_path.iterdir()), ui.dialog(ExportDialog)) == ([], None)


def test_a_bad_size_is_explained(ui):
    ui.key("Ctrl+Shift+E")
    ui["export-size"].setCurrentText("99999x5")
    assert "from 200 to 8192" in ui["export-preview"].text()
    assert not ui["export-save"].isEnabled()


def test_a_picture_goes_to_the_clipboard(ui):
    ui.menu("Edit", "Copy as picture", "Surface")
    pixels = pixels_of(QApplication.clipboard().image())
    assert pixels.shape == (1260, 1500, 4)
    assert (pixels[..., 2] - pixels[..., 0] > 100).mean() > 0.01  # the blue bell
