"""From NumPy's pixels to Qt's."""

import numpy as np
from PySide6.QtGui import QImage


def as_image(pixels: np.ndarray, premultiplied: bool = True) -> QImage:
    """pixels: (rows, columns) of 0xAARRGGBB, contiguous. The image shares them, so they must outlive it."""
    kind = QImage.Format.Format_ARGB32_Premultiplied if premultiplied else QImage.Format.Format_ARGB32
    return QImage(pixels.data, pixels.shape[1], pixels.shape[0], kind)
