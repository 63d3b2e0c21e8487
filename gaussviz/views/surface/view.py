"""Composes the surface view, orbits it, and sharpens it once it rests."""

import math

import numpy as np
from PySide6.QtCore import QRectF, QTimer
from PySide6.QtGui import QColor

from gaussviz.controllers import framing
from gaussviz.maths.arrays import Array
from gaussviz.maths.surface.raster import scan
from gaussviz.model.document import Document
from gaussviz.model.marks import Contour, Curve, Dot, LevelPlane, Mark, Note, Overlay, VerticalPlane
from gaussviz.model.projection import Shown, shown
from gaussviz.text.formatting import number
from gaussviz.text.i18n import _
from gaussviz.views.canvas import Canvas
from gaussviz.views.common import outdated_note, support_marks
from gaussviz.views.labels import Labels
from gaussviz.views.pencil import Pencil
from gaussviz.views.surface.axes import draw_axes, draw_floor
from gaussviz.views.surface.paints import paints_for
from gaussviz.views.surface.planes import sheet_for
from gaussviz.views.surface.solid import Solid
from gaussviz.views.surface.stage import Stage, stage_for
from gaussviz.widgets.session import Session
from gaussviz.widgets.theme import faded

_REST_MS = 70
_MOST_MOVING_PIXELS = 1920 * 1080
_MOST_SHARP_SAMPLES = 9_000_000  # over the whole view, of which a bell covers about a third
_MOST_SAMPLES = 20_000_000
_DEGREES_PER_PIXEL = 0.4


class SurfaceView(Canvas):
    def __init__(self, session: Session, overlay: Overlay) -> None:
        self._overlay = overlay
        self.solid: Solid | None = None
        self._scanned: object = None
        self._resting = True
        super().__init__(session, "surface", _("Density surface"))
        self._rest = QTimer(self, singleShot=True, interval=_REST_MS)
        self._rest.timeout.connect(self.sharpen)

    def sharpen(self) -> None:
        self._resting = True
        self.viewport().update()

    def drag_background(self, pixels: Array) -> None:
        right, down = (pixels * _DEGREES_PER_PIXEL / self.theme.scale).tolist()
        self.session.look(lambda view: framing.orbited(view, turn=-right, tilt=down))

    def zoom(self, factor: float, about: Array | None) -> None:
        self.session.look(lambda view: framing.orbited(view, zoom=factor))

    def draw(self, pencil: Pencil) -> Labels:
        document = self.session.document
        picture = shown(document)
        marks = support_marks(picture, document.view.region) if picture.singular else self._overlay(document)
        plane = next((mark for mark in marks if isinstance(mark, LevelPlane | VerticalPlane)), None)
        stage = stage_for(document.view, (self.width(), self.height()), self.theme.scale)
        solid = self._solid(stage, picture, plane)
        sheet = sheet_for(plane, solid) if plane else None

        pencil.painter.setOpacity(0.25 if picture.outdated else 1)
        draw_floor(pencil, stage)
        solid.draw(pencil)
        if sheet:
            sheet.draw_fill(pencil)
        solid.draw_grid(pencil)
        self._draw_marks(pencil, solid, document, marks)
        if sheet:
            sheet.draw_lines(pencil)
        pencil.painter.setOpacity(1)

        labels = Labels(pencil, QRectF(self.rect()))
        labels.notes(
            [outdated_note()] if picture.outdated else [mark for mark in marks if isinstance(mark, Note)]
        )
        self.grips = [sheet.grip(pencil)] if sheet and self.shows_handles and not picture.outdated else []
        for grip in self.grips:
            labels.avoid(grip.position, 8)
        if not picture.singular and not picture.outdated:
            self._label_peak(pencil, labels, solid, picture)
            if sheet:
                sheet.draw_label(pencil, labels)
        draw_axes(pencil, labels, stage, picture.names, None if picture.singular else _("density"))
        return labels

    def _solid(self, stage: Stage, picture: Shown, plane: LevelPlane | VerticalPlane | None) -> Solid:
        """Scans again only if the shape or the camera changed, so a moving plane stays sharp."""
        cut = plane if plane and plane.cut_away else None
        ceiling = min(stage.lift(cut.height), stage.tall) if isinstance(cut, LevelPlane) else stage.tall
        kept = stage.far_half(cut) if isinstance(cut, VerticalPlane) else None
        bell = None if picture.singular else stage.bell(picture, ceiling, kept)
        size = self.width(), self.height()
        ratio = self.export_density or self.devicePixelRatioF()
        self._resting |= self.export_density is not None
        state = stage, bell, picture.colour, size, ratio
        if self.solid is None or state != self._scanned or (self._resting and not self.solid.sharp):
            sharp, pixels = self._resting, size[0] * size[1]
            density = min(1.0, math.sqrt(_MOST_MOVING_PIXELS / pixels))
            if sharp:
                density = ratio * (2 if 4 * ratio**2 * pixels <= _MOST_SHARP_SAMPLES else 1)
                density = min(density, math.sqrt(_MOST_SAMPLES / pixels))
            paints = paints_for(self.theme, picture.colour, ceiling < stage.tall)
            raster = scan(bell, stage.floor, stage.camera, size, density, paints) if bell else None
            self.solid, self._scanned = Solid(stage, bell, raster, self.theme.scale, sharp), state
            if not sharp:
                self._rest.start()
        self._resting = False
        return self.solid

    def _draw_marks(self, pencil: Pencil, solid: Solid, document: Document, marks: list[Mark]) -> None:
        picture, stage = shown(document), solid.stage
        if solid.bell:
            for level in document.contours.levels:
                radius = picture.radius(level)
                # White shows on the bell's colour, and the colour on its pale skirt.
                on_skirt = solid.bell.peak * math.exp(-(radius**2) / 2) < 0.05 * min(
                    solid.bell.peak, stage.tall
                )
                colour = (
                    faded(self.theme.ink("gaussian", picture.colour), 0.6)
                    if on_skirt
                    else QColor(self.theme.card)
                )
                self._draw_ring(
                    pencil,
                    solid,
                    Contour(radius, "gaussian", "thin" if on_skirt else "normal"),
                    colour,
                )
        for mark in marks:
            if isinstance(mark, Contour):
                self._draw_ring(pencil, solid, mark, self.theme.ink(mark.ink))
            elif isinstance(mark, Curve) and picture.singular:
                solid.draw_line(pencil, stage.place(mark.points), 0.0, self.theme.ink(mark.ink), mark.stroke)
            elif isinstance(mark, Dot) and mark.ink != "muted" and stage.region.contains(mark.position):
                place = stage.place(mark.position)[None]
                height = solid.bell.height(place) if solid.bell else 0.0
                if not solid.hides(place, height)[0]:
                    pencil.dot(stage.camera.project(place, height)[0], self.theme.ink(mark.ink), 4)

    def _draw_ring(self, pencil: Pencil, solid: Solid, ring: Contour, colour: QColor) -> None:
        bell = solid.bell
        if bell and (height := bell.peak * math.exp(-(ring.radius**2) / 2)) <= bell.ceiling * (1 + 1e-9):
            trace = solid.ring(ring.radius, height)
            solid.draw_trace(pencil, trace, colour, ring.stroke, ghost=ring.ink == "cut")

    def _label_peak(self, pencil: Pencil, labels: Labels, solid: Solid, picture: Shown) -> None:
        stage, bell = solid.stage, solid.bell
        if bell is None or not stage.floor.contains(np.array(bell.mean)):
            return
        text = _("peak {value}") if bell.peak <= stage.tall else _("peak {value} ↑")
        top = stage.camera.project(np.array(bell.mean), min(bell.peak, stage.tall))
        colour = self.theme.ink("gaussian", picture.colour)
        if bell.height(np.array(bell.mean)) < 0.999 * min(bell.peak, stage.tall):  # it is cut away
            pencil.dot(top, colour, 2.5)
        labels.put(text.format(value=number(picture.peak)), top[None], colour, np.array([0.0, -1.0]))
