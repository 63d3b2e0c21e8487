"""The floor and the three ticked axes."""

import math
from functools import lru_cache

import numpy as np
from PySide6.QtGui import QColor

from gaussviz.maths.arrays import Array
from gaussviz.maths.geometry import joined
from gaussviz.views.labels import Labels
from gaussviz.views.pencil import Pencil
from gaussviz.views.surface.stage import Stage
from gaussviz.views.ticks import ticks

_LEFT, _UP = np.array([-1.0, 0.0]), np.array([0.0, -1.0])

Caption = tuple[
    str, Array, Array, bool
]  # the text, its place, the side on which it stands, and whether it is a title


@lru_cache(maxsize=4)
def floor_ticks(stage: Stage, ui_scale: float) -> list[list[tuple[float, str]]]:
    """Per axis, in scene units."""
    result = []
    for axis in (0, 1):
        low, high, centre = stage.region.low[axis], stage.region.high[axis], stage.region.centre[axis]
        pixels = 2 * stage.floor.half[axis] * stage.camera.scale
        longest = max((len(text) for _, text in ticks(low, high, pixels, 30 * ui_scale)), default=1)
        along = ticks(low, high, pixels, max(30, 11 * longest) * ui_scale)
        result.append([((value - centre) * stage.stretch[axis], text) for value, text in along])
    return result


def draw_floor(pencil: Pencil, stage: Stage) -> None:
    outline = stage.camera.project(stage.corners[[0, 1, 2, 3, 0]])
    pencil.fill(outline, QColor(pencil.theme.floor), smooth=False)
    pencil.line(outline, QColor(pencil.theme.border), "thin")


def draw_axes(
    pencil: Pencil, labels: Labels, stage: Stage, names: tuple[str, str], height_name: str | None
) -> None:
    lines, captions = _layout(stage, pencil.theme.scale, names, height_name)
    pencil.line(lines, QColor(pencil.theme.muted), "thin")
    for text, place, side, title in captions:
        colour = QColor(pencil.theme.text if title else pencil.theme.muted)
        labels.put(text, place[None], colour, side, "title" if title else "tick")


@lru_cache(maxsize=4)
def _layout(
    stage: Stage, ui_scale: float, names: tuple[str, str], height_name: str | None
) -> tuple[Array, list[Caption]]:
    camera, lines, captions = stage.camera, [], []
    tick = 4 * ui_scale
    for axis, unit in enumerate(np.eye(2)):
        # The edge nearer to the camera; of two that are as near, the left one.
        outward = np.eye(2)[1 - axis]
        outward = outward * (-1 if outward @ (camera.away + 1e-6 * camera.right) > 0 else 1)
        middle = outward * stage.floor.half
        ends = camera.project(np.array([middle - unit * stage.floor.half, middle + unit * stage.floor.half]))
        run = ends[1] - ends[0]
        if math.hypot(*run) < 50 * ui_scale:
            continue
        side = np.array([-run[1], run[0]]) / math.hypot(*run)
        side = side * (1 if side @ (ends.mean(axis=0) - camera.origin + (0, 1e-6)) > 0 else -1)
        lines.append(ends)
        along = floor_ticks(stage, ui_scale)[axis]
        along = along if math.hypot(*run) > 80 * ui_scale else []
        width, height = (7.5 * max((len(text) for _, text in along), default=1) + 8) * ui_scale, 16 * ui_scale
        extent = width * abs(side[0]) + height * abs(side[1]) + tick
        captions.append((names[axis], ends.mean(axis=0) + side * extent, side, True))
        places = camera.project(middle + np.outer([at for at, _ in along], unit))
        lines += [np.array([place, place + tick * side]) for place in places]
        # Foreshortened ticks lose their texts evenly, counting from 0.
        across, down = np.abs(places[1] - places[0]) if len(places) > 1 else (width, height)
        stride = math.ceil(1 / max(across / width, down / height))
        zero = next((index for index, (_, text) in enumerate(along) if text == "0"), 0)
        for index in range(zero % stride, len(along), stride):
            captions.append((along[index][1], places[index] + tick * side, side, False))
    if height_name and (pixels := stage.tall * camera.rise[1]) > 40 * ui_scale:
        corner = stage.corners[np.argmin(stage.corners @ (camera.right - 1e-6 * camera.away))]
        foot = camera.project(corner)
        lines.append(np.array([foot, foot + pixels * _UP]))
        upright: list[Caption] = [(height_name, foot + (pixels + 3 * ui_scale) * _UP, _UP, True)]
        for value, text in ticks(stage.bottom, stage.top, pixels, 28 * ui_scale)[1:]:
            place = foot + stage.lift(value) / stage.tall * pixels * _UP
            lines.append(np.array([place, place + tick * _LEFT]))
            wide = 7.5 * len(text) * ui_scale + 2 * tick > foot[0]
            upright.append(
                (text, place, -_LEFT, False) if wide else (text, place + tick * _LEFT / 2, _LEFT, False)
            )
        captions = upright + captions
    return joined(lines), sorted(captions, key=lambda caption: not caption[3])
