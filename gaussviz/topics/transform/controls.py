"""Choosing the map, and scrubbing through its stages."""

from functools import partial
from operator import attrgetter

import numpy as np
from PySide6.QtWidgets import QGridLayout, QLayout

from gaussviz.controllers import transforming
from gaussviz.maths.stages import Method
from gaussviz.model.document import Document
from gaussviz.model.records import TransformMode
from gaussviz.text.formatting import indexed
from gaussviz.text.i18n import _
from gaussviz.topics.common.controls import Controls, position_step
from gaussviz.topics.transform.explanation import stage_name
from gaussviz.widgets.controls import STRETCH, column, label, row
from gaussviz.widgets.quantity import Quantity


def transform_controls(controls: Controls) -> QLayout:
    px = controls.px
    modes: dict[TransformMode, str] = {"generate": "x = Bz + μ", "whiten": _("Whiten"), "map": "Ax + b"}
    methods: dict[Method, str] = {"pca": "PCA", "zca": "ZCA", "cholesky": _("Cholesky")}
    header = row(
        px(4),
        controls.choice("transform", "mode", modes, transforming.set_mode),
        controls.play(_("Go through the stages and back")),
    )
    method = controls.choice("transform", "method", methods, transforming.set_method)
    named = column(px(3), STRETCH, method, controls.readout("stage-names", _stage_names), STRETCH)
    pages = controls.pages(
        lambda document: document.transform.mode == "map", {False: named, True: _entries(controls)}
    )
    progress = Quantity("progress", _("Stages done"), transforming.set_progress, lambda _: 0.1, (0, 4))
    slider = controls.slider_row(
        _("Stage"),
        progress,
        attrgetter("transform.progress"),
        lambda document: (0, transforming.stage_count(document)),
        lambda document: tuple(range(transforming.stage_count(document) + 1)),
    )
    return column(px(5), header, pages, slider)


def _stage_names(document: Document) -> str:
    return " → ".join(stage_name(document, index) for index in range(transforming.stage_count(document)))


def _entries(controls: Controls) -> QLayout:
    grid = QGridLayout()
    grid.setContentsMargins(0, 0, 0, 0)
    grid.setSpacing(controls.px(4))
    grid.addWidget(label("A", "symbol"), 0, 0, 2, 1)
    grid.addWidget(label("  b", "symbol"), 0, 3, 2, 1)
    for line, place in np.ndindex(2, 3):
        name, step = (
            (indexed("A", line, place), lambda _: 0.1)
            if place < 2
            else (indexed("b", line), partial(position_step, axis=line))
        )
        setter = partial(transforming.set_entry, row=line, column=place)
        quantity = Quantity(f"map-{line + 1}-{place + 1}", name, setter, step, snaps_to_zero=True)
        grid.addWidget(controls.field(quantity, partial(_entry, line, place)), line, (1, 2, 4)[place])
    return grid


def _entry(line: int, place: int, document: Document) -> float:
    return document.transform.matrix[line][place] if place < 2 else document.transform.shift[line]
