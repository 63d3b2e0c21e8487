"""The colours of the lit surface."""

from dataclasses import replace
from functools import lru_cache

import numpy as np
from PySide6.QtGui import QColor

from gaussviz.maths.arrays import Array
from gaussviz.maths.surface.raster import LEVELS, LIGHT, SHADES, Paints
from gaussviz.model.marks import Ink
from gaussviz.widgets.theme import Theme


@lru_cache(maxsize=32)
def paints_for(theme: Theme, inks: tuple[Ink, ...], sliced_lid: bool, washed: bool) -> Paints:
    each = [_paints(theme, ink, sliced_lid, washed) for ink in inks]
    return replace(each[0], table=np.concatenate([paints.table for paints in each]))


def _paints(theme: Theme, ink: Ink, sliced_lid: bool, washed: bool) -> Paints:
    """Where the surface is flat and low it has exactly the floor's colour, so it has no edge."""
    floor, colour = _rgb(theme.floor), theme.ink(ink)
    hue, vivid = colour.hsvHueF() + 0.02 * (ink == "cut"), min(colour.hsvSaturationF() / 0.84, 1.0)
    dark = 1 - min(colour.valueF() / 0.7, 1.0)
    steps = (
        (-0.010, 0.17, 0.98),
        (-0.015, 0.46, 0.98 - dark / 4),
        (-0.005, 0.74, 0.95 - dark / 2),
        (0.015, 0.83, 0.78 - dark / 2),
    )
    if theme.dark:  # the higher, the brighter
        vivid = min(colour.hsvSaturationF() / 0.5, 1.0)
        steps = (0.005, 0.6, 0.42), (0.0, 0.7, 0.66), (-0.01, 0.64, 0.88), (-0.02, 0.42, 1.0)
    ramp = [
        floor,
        *(
            _rgb(QColor.fromHsvF((hue + turn) % 1, vivid * strength, value))
            for turn, strength, value in steps
        ),
    ]
    levels = np.linspace(0, 1, LEVELS)
    base = np.array(
        [np.interp(levels, [0.02, 0.22, 0.48, 0.76, 1], channel) for channel in np.transpose(ramp)]
    ).T
    light = ((np.arange(SHADES) + 0.5) / SHADES * 2 - 1 - LIGHT[2])[:, None]
    light = light - light[np.abs(light).argmin()]
    shadow = 1 + np.minimum(light, 0) * np.array([0.52, 0.47, 0.34])  # shadows are a little blue
    table = base[:, None] * shadow
    table += (1 - table) * (np.maximum(light, 0) / (1 - LIGHT[2])) ** 1.5 * 0.28
    table = floor + (table - floor) * (0.25 if washed else 1)
    face = _packed(_rgb(theme.cut_fill))
    side = _packed(floor + (0.55 * ramp[2] + 0.45 * _rgb(theme.border) - floor) * (0.25 if washed else 1))
    return Paints(_packed(table), int(face if sliced_lid else side), int(face), int(side))


def _rgb(colour: QColor | str) -> Array:
    colour = QColor(colour)
    return np.array([colour.redF(), colour.greenF(), colour.blueF()])


def _packed(colours: Array) -> np.ndarray:
    return ((colours.clip(0, 1) * 255).round().astype(np.uint32) @ [1 << 16, 1 << 8, 1] + (255 << 24)).astype(
        np.uint32
    )
