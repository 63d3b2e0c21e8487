"""Derives the PNG, ICO and ICNS icons from the SVG."""

from pathlib import Path

from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from gaussviz.resources import resource


def draw(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    _at(256).save(folder / "gaussviz.png")
    sides = (16, 24, 32, 48, 64, 128, 256)
    _at(256).save(
        folder / "gaussviz.ico", sizes=[(side, side) for side in sides], append_images=list(map(_at, sides))
    )
    _at(1024).save(folder / "gaussviz.icns", append_images=list(map(_at, (32, 64, 128, 256, 512))))


def _at(side: int) -> Image.Image:
    """Each size is drawn afresh, which is sharper than scaling one down."""
    image = QImage(side, side, QImage.Format.Format_RGBA8888)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(resource("icons", "gaussviz.svg"))).render(painter)
    return Image.frombytes("RGBA", (side, side), bytes(image.constBits()))
