"""The pairs view: every pair's ellipse and points, each marginal on the diagonal, and the correlations."""

import math
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QKeyEvent, QPen

from gaussviz.controllers import projecting
from gaussviz.controllers.spans import spans_of
from gaussviz.maths.arrays import Array
from gaussviz.maths.blocks import block, correlations
from gaussviz.maths.gaussian import Gaussian
from gaussviz.maths.geometry import pair_of
from gaussviz.model.derived import PENDING, derived
from gaussviz.model.document import Document
from gaussviz.model.lens import lens_of, listed_coordinates
from gaussviz.model.marks import Cloud, Note, Overlay
from gaussviz.model.view import View
from gaussviz.text.formatting import number, two_decimals
from gaussviz.text.i18n import _
from gaussviz.views import descriptions
from gaussviz.views.canvas import Canvas
from gaussviz.views.clouds import draw_points, drawn_part
from gaussviz.views.common import clouds_along, outdated_note, share_in
from gaussviz.views.labels import Labels
from gaussviz.views.pair_grid import Grid, counted, steps_in
from gaussviz.views.pencil import Pencil
from gaussviz.widgets.matrices import draw_names, heat_colours
from gaussviz.widgets.session import Session
from gaussviz.widgets.stepping import ARROWS
from gaussviz.widgets.theme import SMALL, faded

RADIUS = 2.0
_TURNS = np.linspace(0, math.tau, 41)
_STEPS = np.linspace(-3.4, 3.4, 29)
_MOST_DOTS, _MOST_AT_ONCE = 16_000, 2_000_000  # over all the cells


class PairsView(Canvas):
    def __init__(self, session: Session, overlay: Overlay) -> None:
        self._overlay = overlay
        self.grid = Grid((0, 1), ((0.0, 1.0),) * 2, 0, 0, 1)
        super().__init__(session, "pairs", _("Pairs"))

    def depends(self, document: Document) -> object:
        return document.amended("view", orbit=View.orbit, cell=(0, 0))

    def summary(self, document: Document) -> str:
        return descriptions.of_pairs(document)

    def pick(self, pixel: Array) -> None:
        column, row = (int(each) for each in (pixel - (self.grid.left, self.grid.top)) // self.grid.side)
        self._choose(row, column)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (step := ARROWS.get(event.key())) is None:
            event.ignore()
            return
        row, column = self._chosen(self.session.document) or (1 - step[1], -step[0])
        row, column = row + step[1], column + step[0]
        self._choose(*((row + step[1], column + step[0]) if row == column else (row, column)))

    def draw(self, pencil: Pencil) -> Labels:
        document, labels = self.session.document, Labels(pencil, QRectF(self.rect()))
        grid = self.grid = self._laid_out(document)
        lens, outdated = lens_of(document), document.component.draft is not None
        rows, columns = grid.lower
        for row, column in zip(rows.tolist(), columns.tolist(), strict=True):
            pencil.painter.fillRect(grid.cell(row, column).adjusted(1, 1, -1, -1), QColor(self.theme.window))
        own = document.component
        if "matrix" not in document.view.hidden:
            self._draw_correlations(
                pencil, lens.turned_matrix(own.matrix) if outdated else lens.turned(own.gaussian).cov
            )
        waiting = [self._draw_cloud(pencil, cloud) for cloud in self._clouds(document)]
        for each in sorted(document.components, key=lambda each: each is document.component):
            if not each.hidden:
                pencil.painter.setOpacity(0.25 if each.draft else 1)
                self._draw_gaussian(
                    pencil, lens.turned(each.gaussian), each.colour, each is document.component
                )
        pencil.painter.setOpacity(1)
        self._draw_choice(pencil, document)
        self._draw_names(pencil, [lens.names[index] for index in grid.axes])
        share = share_in(-math.expm1(-(RADIUS**2) / 2), 2)
        rho = _("ρ of {name}").format(name=own.name) if len(document.components) > 1 else "ρ"
        text = _("Each pair alone, at r = 2: {share}. Above: {rho}.").format(share=share, rho=rho)
        labels.notes([outdated_note() if outdated else Note(_("Working…") if any(waiting) else text)])
        return labels

    def _laid_out(self, document: Document) -> Grid:
        """Its axes stay put during a drag."""
        axes, px, settled = listed_coordinates(document), self.theme.px, self.session.store.committed
        spans = spans_of(settled if lens_of(settled).names == lens_of(document).names else document)[
            list(axes)
        ]
        metrics, names = QFontMetricsF(self.theme.font(SMALL)), lens_of(document).names
        widest = min(
            max(metrics.horizontalAdvance(names[index]) for index in axes) + px(24), 0.26 * self.width()
        )
        side = max(int(min(self.width() - widest - px(8), self.height() - px(44)) / len(axes)), 4)
        left = round((self.width() + widest - px(8) - side * len(axes)) / 2)
        return Grid(
            axes, tuple(map(pair_of, spans)), left, (self.height() + px(6) - side * len(axes)) // 2, side
        )

    def _clouds(self, document: Document) -> list[Cloud]:
        free = projecting.without_holding(document, *lens_of(document).given)
        return clouds_along(free, self._overlay, self.grid.axes)

    def _draw_gaussian(self, pencil: Pencil, gaussian: Gaussian, colour: int, selected: bool) -> None:
        grid, ink = self.grid, self.theme.ink(colour)
        (rows, columns), (middles, scales), count = grid.lower, grid.scales, len(grid.axes)
        cov = block(gaussian.cov, grid.axes, grid.axes)
        means, stds = (gaussian.mean[list(grid.axes)] - middles) * scales, np.sqrt(cov.diagonal()) * scales
        # Cos t and cos (t + φ) trace the ellipse whose correlation is cos φ.
        phases = np.arccos(np.nan_to_num(correlations(cov))[rows, columns].clip(-1, 1))
        across = means[columns, None] + RADIUS * stds[columns, None] * np.cos(_TURNS)
        up = means[rows, None] + RADIUS * stds[rows, None] * np.cos(_TURNS + phases[:, None])
        heights = np.minimum(grid.side**2 / 20 / np.maximum(stds, 1e-9), 0.85 * grid.side)[:, None] * np.exp(
            -(_STEPS**2) / 2
        )
        diagonal = np.arange(count)
        bells = grid.pixels(
            diagonal, diagonal, means[:, None] + np.outer(stds, _STEPS), heights - 0.45 * grid.side
        )
        for curve in (*grid.pixels(rows, columns, across, up), *bells):
            if selected and count <= 6:
                pencil.fill(curve, faded(ink, 0.12), smooth=False)
            pencil.line(curve, self.theme.stronger(ink), "normal" if selected and count <= 6 else "thin")

    def _draw_correlations(self, pencil: Pencil, matrix: Array) -> None:
        grid, painter = self.grid, pencil.painter
        values = correlations(block(matrix, grid.axes, grid.axes))
        size = min(int(grid.side / self.theme.scale / 2.7), 14)
        painter.setFont(self.theme.font(max(size, self.theme.smallest)))
        painter.setPen(QColor(self.theme.text))
        colours = heat_colours(self.theme, values)
        for column, row in zip(*(each.tolist() for each in grid.lower), strict=True):
            cell, value = grid.cell(row, column).adjusted(1, 1, -1, -1), float(values[row, column])
            painter.fillRect(cell, QColor.fromRgb(int(colours[row, column])))
            text = number(round(value, 3), 3) if grid.side > self.theme.px(50) else two_decimals(value)
            painter.drawText(cell, Qt.AlignmentFlag.AlignCenter, text * (size >= self.theme.smallest))

    def _draw_cloud(self, pencil: Pencil, cloud: Cloud) -> bool:
        """Says whether its picture is still being worked out."""
        grid, count = self.grid, cloud.source.shape[1]
        (rows, columns), colour = grid.lower, self.session.document.component.colour
        colours = [self.theme.ink(ink, colour) for ink in cloud.inks]
        if max(cloud.crowd, count) * len(rows) > _MOST_DOTS and count > 20:
            slow = cloud.is_data and count * len(rows) > _MOST_AT_ONCE
            rgbas = tuple(each.rgba() for each in colours)
            image = derived(counted, cloud, replace(grid, left=0, top=0), rgbas, slow=slow, kind=cloud.inks)
            if image is not PENDING:
                pencil.image(QRectF(grid.left, grid.top, image.width(), image.height()), image, smooth=False)
            return image is PENDING
        steps, drawn = steps_in(cloud, grid, slice(0, count)), drawn_part(cloud, slice(0, count))
        inside = np.abs(steps) < grid.side / 2
        cells, points = np.nonzero(inside[rows] & inside[columns] & drawn)
        pixels = grid.pixels(rows, columns, steps[columns], steps[rows])[cells, points]
        classes, size = (
            None if cloud.classes is None else cloud.classes[points],
            grid.side / self.theme.px(150),
        )
        draw_points(pencil, pixels, classes, colours, max(cloud.crowd, count), min(size, 1.0))
        return False

    def _draw_choice(self, pencil: Pencil, document: Document) -> None:
        """The pair that is shown, and the held values."""
        grid, (middles, scales) = self.grid, self.grid.scales
        for held in document.projection.held:
            if held.index in grid.axes:
                place = grid.axes.index(held.index)
                step, cell = np.full((1, 2), (held.value - middles[place]) * scales[place]), np.array([place])
                line = grid.pixels(cell, cell, step, np.array([[-1.0, 1.0]]) * grid.side)[0]
                pencil.line(line, self.theme.ink("cut"))
        if chosen := self._chosen(document):
            pencil.painter.setPen(
                QPen(QColor(self.theme.accent if self.hasFocus() else self.theme.text), self.theme.px(2))
            )
            pencil.painter.setBrush(Qt.BrushStyle.NoBrush)
            pencil.painter.drawRect(grid.cell(*chosen))

    def _draw_names(self, pencil: Pencil, names: list[str]) -> None:
        grid, painter, count = self.grid, pencil.painter, len(names)
        metrics = QFontMetricsF(self.theme.font(SMALL))
        fit = max(map(metrics.horizontalAdvance, names)) < grid.side - 4
        numbers = [str(index + 1) for index in grid.axes]
        titles = names if fit else [f"{each}. {name}" for each, name in zip(numbers, names, strict=True)]
        draw_names(painter, self.theme, titles, QRectF(grid.left, grid.top, 1, count * grid.side), grid.left)
        painter.setFont(self.theme.font(SMALL))
        painter.setPen(QColor(self.theme.muted))
        for column, text in list(enumerate(names if fit else numbers))[
            :: 1 + (grid.side < self.theme.px(16))
        ]:
            place = grid.cell(count, column).adjusted(-20, 0, 20, self.theme.px(18) - grid.side)
            painter.drawText(place, Qt.AlignmentFlag.AlignCenter, text)

    def _chosen(self, document: Document) -> tuple[int, int] | None:
        (across, up), axes = document.projection.pair, self.grid.axes
        return (axes.index(up), axes.index(across)) if across in axes and up in axes else None

    def _choose(self, row: int, column: int) -> None:
        axes = self.grid.axes
        if row != column and min(row, column) >= 0 and max(row, column) < len(axes):
            self.session.do(partial(projecting.show_pair, pair=(axes[column], axes[row])))
