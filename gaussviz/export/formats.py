"""From something that paints to the bytes of a file."""

from collections.abc import Callable

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QRect, QSize, QSizeF, Qt
from PySide6.QtGui import QImage, QPageSize, QPainter, QPdfWriter, QPicture
from PySide6.QtSvg import QSvgGenerator

Paint = Callable[[QPainter], None]
Size = tuple[int, int]


def image_of(paint: Paint, size: Size) -> QImage:
    image = QImage(*size, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        paint(painter)
    return image


def png_bytes(image: QImage) -> bytes:
    buffer = _buffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def svg_bytes(paint: Paint, size: Size) -> bytes:
    buffer = _buffer()
    generator = QSvgGenerator()  # SVG Tiny has no clipping, and Qt misplaces that of SVG 1.1: views need none
    generator.setOutputDevice(buffer)
    generator.setResolution(_recorded_resolution())
    generator.setSize(QSize(*size))
    generator.setViewBox(QRect(0, 0, *size))
    generator.setTitle("GaussViz")
    with QPainter(generator) as painter:
        paint(painter)
    # A computer without the font should fall back on a like one, not on a serif.
    return bytes(buffer.data().data()).replace(
        b'font-family="Inter"', b'font-family="Inter, Helvetica, Arial, sans-serif"'
    )


def pdf_writer(page: QPageSize) -> tuple[QPdfWriter, Callable[[], bytes]]:
    """With what gives its bytes, once its painter has ended."""
    buffer = _buffer()
    writer = QPdfWriter(buffer)
    writer.setCreator("GaussViz")
    writer.setResolution(_recorded_resolution())
    writer.setPageSize(page)
    writer.setPageMargins(QMarginsF())
    return writer, lambda: bytes(buffer.data().data())


def pdf_bytes(paint: Paint, size: Size) -> bytes:
    inches, exactly = QSizeF(*size) / _recorded_resolution(), QPageSize.SizeMatchPolicy.ExactMatch
    writer, content = pdf_writer(QPageSize(inches, QPageSize.Unit.Inch, matchPolicy=exactly))
    with QPainter(writer) as painter:
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        paint(painter)
    return content()


def _recorded_resolution() -> int:
    """pyqtgraph records its axes, and Qt would rescale them on a device of another resolution."""
    return QPicture().logicalDpiX()


def _buffer() -> QBuffer:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    return buffer
