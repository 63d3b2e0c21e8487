"""Frames to a looping GIF. They share one palette, or the colours would flicker."""

import io

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QImage

FRAME_MS = 50

_UNKNOWN = 255  # Pillow needs one spare index, for what a frame leaves unchanged
_WHITE = 0xFFFFFF


class Gif:
    def __init__(self, samples: list[QImage]) -> None:
        from PIL import Image

        colours, counts = np.unique([_packed(image) for image in samples], return_counts=True)
        # By the root of their counts, so that thin lines keep their colour beside wide areas.
        weighted = _channels(np.repeat(colours, np.sqrt(counts).astype(int)))
        chosen = Image.fromarray(weighted[None]).quantize(_UNKNOWN - 1).getpalette() or []
        self._palette = np.concatenate(
            [_channels(np.array([_WHITE])), np.reshape(chosen, (-1, 3))[: _UNKNOWN - 1]]
        )
        # Pillow's own lookup is coarse, and turns white into grey.
        self._nearest = np.full(1 << 24, _UNKNOWN, np.uint8)
        self._frames: list[NDArray[np.uint8]] = []

    def add(self, image: QImage) -> None:
        pixels, palette = _packed(image), self._palette.astype(np.float32)
        new = np.unique(pixels[self._nearest[pixels] == _UNKNOWN])
        self._nearest[new] = ((palette**2).sum(axis=1) - 2 * (_channels(new) @ palette.T)).argmin(axis=1)
        self._frames.append(self._nearest[pixels])

    def encode(self) -> bytes:
        from PIL import Image

        first, *rest = frames = [Image.fromarray(frame) for frame in self._frames]
        for frame in frames:
            frame.putpalette(self._palette.astype(np.uint8).tobytes())
        file = io.BytesIO()
        first.save(file, "GIF", save_all=True, append_images=rest, duration=FRAME_MS, loop=0)
        return file.getvalue()


def _packed(image: QImage) -> NDArray[np.uint32]:
    return np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), image.width()) & np.uint32(
        _WHITE
    )


def _channels(colours: np.ndarray) -> NDArray[np.uint8]:
    return (colours[:, None] >> np.array([16, 8, 0]) & 0xFF).astype(np.uint8)
