"""Composes the surface view, orbits it, and sharpens it once it rests."""

import math

import numpy as np
from PySide6.QtCore import QRectF, QTimer

from gaussviz.controllers.components import nearest
from gaussviz.maths.arrays import Array
from gaussviz.maths.surface.bell import Mound
from gaussviz.maths.surface.bowl import Bowl
from gaussviz.model.document import Document
from gaussviz.model.marks import (
    Cloud,
    Margin,
    Note,
    OfDraft,
    Overlay,
    Subject,
    Sum,
)
from gaussviz.model.projection import others_shown
from gaussviz.text.formatting import number
from gaussviz.text.i18n import _
from gaussviz.views import descriptions
from gaussviz.views.common import backdrop, first_of, lone_support, outdated_note, support_marks
from gaussviz.views.labels import Labels
from gaussviz.views.pencil import Pencil
from gaussviz.views.rest import rest_notes
from gaussviz.views.surface.axes import draw_axes, draw_floor
from gaussviz.views.surface.draping import UP, Draper
from gaussviz.views.surface.orbiting import Orbiting
from gaussviz.views.surface.planes import sheet_for
from gaussviz.views.surface.scanner import Scanner
from gaussviz.views.surface.scenery import Scenery, scenery_for
from gaussviz.views.surface.solid import Solid
from gaussviz.widgets.session import Session

_REST_MS = 70
_MOST_MOVING_PIXELS = 1920 * 1080
_MOST_SHARP_SAMPLES = 9_000_000  # over the whole view, of which a bell covers about a third
_MOST_SAMPLES = 20_000_000
_GLASS = 0.5  # the opacity of a bell over samples


class SurfaceView(Orbiting):
    def __init__(self, session: Session, overlay: Overlay) -> None:
        self._overlay = overlay
        self.solid: Solid | None = None
        self._volume: Solid | None = None
        self._scanners, self._ratio = (Scanner(session.theme), Scanner(session.theme)), 1.0
        self._resting = True
        super().__init__(session, "surface", _("Density surface"))
        self._rest = QTimer(self, singleShot=True, interval=_REST_MS)
        self._rest.timeout.connect(self.sharpen)

    def sharpen(self) -> None:
        self._resting = True
        self.viewport().update()

    def summary(self, document: Document) -> str:
        overlay = self._overlay(document)
        scenery = scenery_for(document, overlay, (self.width(), self.height()), self.theme.scale)
        if total := first_of(overlay, Sum):
            return descriptions.of_sum(len(total.pictures), scenery.picture)
        return descriptions.of_surface(scenery.picture, scenery.height_name)

    def pick(self, pixel: Array) -> None:
        raster = self.solid.raster if self.solid else None
        if self.solid and raster and (cell := raster.cell_at(pixel)):
            stage = self.solid.stage
            place = raster.offsets[cell[0]] * stage.camera.right + raster.depth[cell] * stage.camera.away
            point, reach = place / stage.stretch + stage.region.centre, 6 / stage.camera.scale / stage.stretch
            if (index := nearest(self.session.document, point, reach)) is not None:
                self.session.select(index)

    def draw(self, pencil: Pencil) -> Labels:
        document, painter = self.session.document, pencil.painter
        overlay = self._overlay(document)
        scenery = scenery_for(document, overlay, (self.width(), self.height()), self.theme.scale)
        stage, picture, region = scenery.stage, scenery.picture, document.view.region
        lasting = backdrop(document, overlay)
        lasting += [
            mark for other in others_shown(document) if other.singular for mark in lone_support(other, region)
        ]
        own = (
            support_marks(picture, region, first_of(overlay, Subject) is not None or document.dim > 2)
            if picture.singular
            else []
        ) + overlay
        faded = picture.outdated and not first_of(overlay, OfDraft)
        see_through = first_of(lasting + own, Cloud) is not None
        solid, volume = self._solids(scenery)
        sheet = sheet_for(scenery.plane, solid, scenery.bell) if scenery.plane else None
        draper = Draper(pencil, document, scenery, volume or solid)

        draw_floor(pencil, stage)
        draper.draw_walls(own)
        painter.setOpacity(0.3 if volume else _GLASS if see_through else 1)
        solid.draw(pencil)
        if volume:
            painter.setOpacity(0.88)
            volume.draw(pencil)
        if sheet:
            painter.setOpacity(0.25 if faded else _GLASS if see_through else 1)
            sheet.draw_fill(pencil)
        painter.setOpacity(1)
        solid.draw_grid(pencil)
        if not volume:
            draper.draw_contours()
        painter.setOpacity(0.5 if volume else 0.85)
        draper.draw_clouds(lasting + own)
        painter.setOpacity(1)
        draper.draw_marks(lasting, see_through)
        painter.setOpacity(0.25 if faded else 1)
        draper.draw_marks(own, see_through)
        if sheet:
            sheet.draw_lines(pencil)
        painter.setOpacity(1)

        labels = Labels(pencil, QRectF(self.rect()))
        notes = rest_notes(document, document.projection.pair, of_points=False) + [
            mark for mark in own if isinstance(mark, Note)
        ]
        notes += [Note(_("The walls have a scale of their own."))] * bool(first_of(own, Margin))
        labels.notes([outdated_note()] if picture.outdated else notes)
        self.grips = []
        if self.shows_handles and not faded:
            self.grips = ([sheet.grip(pencil)] if sheet else []) + draper.grips(own)
        for grip in self.grips:
            labels.avoid(grip.position, 8)
        self._label_peaks(pencil, labels, scenery, named=len(document.components) > 1)
        if not faded:
            draper.draw_labels(labels, own)
            if sheet:
                sheet.draw_label(pencil, labels)
        draw_axes(pencil, labels, stage, picture.names, scenery.height_name)
        return labels

    def _solids(self, scenery: Scenery) -> tuple[Solid, Solid | None]:
        """The bells, and the volume over a region. What has just changed is coarse until it rests."""
        size, ratio = (self.width(), self.height()), self.export_density or self.devicePixelRatioF()
        sharp, pixels = self._resting or self.export_density is not None, size[0] * size[1]
        density = min(1.0, math.sqrt(_MOST_MOVING_PIXELS / pixels))
        if sharp:
            density = ratio * (2 if 4 * ratio**2 * pixels <= _MOST_SHARP_SAMPLES else 1)
            density = min(density, math.sqrt(_MOST_SAMPLES / pixels))
        if ratio != self._ratio:
            self._scanners, self._ratio = (Scanner(self.theme), Scanner(self.theme)), ratio
        before = self.solid, self._volume
        self.solid = self._scanners[0].solid(scenery.stage, scenery.bodies, size, density, sharp)
        self._volume = None
        if scenery.volume:
            self._volume = self._scanners[1].solid(scenery.stage, [scenery.volume], size, density, sharp)
        if not sharp and before != (self.solid, self._volume):
            self._rest.start()
        self._resting = False
        return self.solid, self._volume

    def _label_peaks(self, pencil: Pencil, labels: Labels, scenery: Scenery, named: bool) -> None:
        stage = scenery.stage
        for picture, body in zip(scenery.pictures[::-1], scenery.bodies[::-1], strict=True):
            shape, mean = body.shape, stage.place(picture.gaussian.mean)
            if isinstance(shape, Mound):
                mean, named = np.array(shape.mean), False
            if not stage.floor.contains(mean):
                continue
            colour, text = self.theme.ink(picture.colour), ""
            if isinstance(shape, Bowl):
                top, text = stage.camera.project(mean, shape.vertex_height), _("0 at the mean")
                pencil.dot(top, self.theme.stronger(self.theme.stronger(colour)), 3)
            else:
                top = stage.camera.project(mean, min(shape.peak, stage.tall))
                text = _("peak {value}") if shape.peak <= stage.tall else _("peak {value} ↑")
                text = text.format(value=number(shape.peak / stage.tall * stage.top))
                if shape.height(mean) < 0.999 * min(shape.peak, stage.tall):  # it is cut away
                    pencil.dot(top, colour, 2.5)
            if shape is not scenery.shape or picture.outdated:
                text = ""
            if text := " · ".join(filter(None, ((picture.name + " ✗" * picture.outdated) * named, text))):
                labels.put(text, top[None], colour, UP)
