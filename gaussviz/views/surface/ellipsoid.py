"""The ellipsoid view: three coordinates, with axes, points, shadows on the walls, and a cutting plane."""

import math
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QTransform

from gaussviz.controllers import projecting
from gaussviz.controllers.spans import spans_of
from gaussviz.maths.arrays import Array
from gaussviz.maths.geometry import Box, joined, on_ellipse
from gaussviz.maths.rounding import round_step, to_multiple
from gaussviz.maths.surface.globe import Globe
from gaussviz.model.document import Document, Edit
from gaussviz.model.ellipsoid import Ellipsoid, axes_of_ellipsoid, ellipsoid_of
from gaussviz.model.lens import lens_of, short_name
from gaussviz.model.marks import Ink, Note, Overlay
from gaussviz.model.projection import Shown, shown
from gaussviz.text.formatting import masked, number
from gaussviz.text.i18n import _
from gaussviz.views import descriptions
from gaussviz.views.canvas import Grip
from gaussviz.views.clouds import draw_cloud
from gaussviz.views.common import clouds_along, cut_text, outdated_note, share_in
from gaussviz.views.labels import Labels
from gaussviz.views.pencil import Pencil
from gaussviz.views.rest import rest_notes
from gaussviz.views.surface.axes import draw_axes, draw_floor, floor_ticks
from gaussviz.views.surface.draping import UP
from gaussviz.views.surface.orbiting import Orbiting
from gaussviz.views.surface.paints import paints_for
from gaussviz.views.surface.room import Room
from gaussviz.widgets.images import as_image
from gaussviz.widgets.session import Session
from gaussviz.widgets.theme import faded

_TURNS = np.linspace(0, math.tau, 97)
_CIRCLE = np.array([np.cos(_TURNS), np.sin(_TURNS)]).T
_AXIS_INKS: tuple[Ink, ...] = ("first", "second", "third")
_WALLS = (0, 1), (0, 2), (1, 2)  # the coordinates that each one keeps
_FLATTEST = 0.3


class EllipsoidView(Orbiting):
    def __init__(self, session: Session, overlay: Overlay) -> None:
        self._overlay = overlay
        self.room: Room | None = None
        super().__init__(session, "ellipsoid", _("Ellipsoid"))

    def summary(self, document: Document) -> str:
        return descriptions.of_ellipsoid(document)

    def draw(self, pencil: Pencil) -> Labels:
        document, axes = self.session.document, axes_of_ellipsoid(self.session.document)
        if document.dim < 3:  # a paint that was due can come before the slot has changed views
            return Labels(pencil, QRectF(self.rect()))
        equal, room = self._room(document)
        self.room, own, picture = room, ellipsoid_of(document), shown(document)
        others = [each for each in document.components if each is not document.component and not each.hidden]
        bodies = [(ellipsoid_of(document, each), each.colour) for each in others] + [(own, picture.colour)]
        level = own.gaussian.mean[2] if own.level is None else own.level
        height = float(np.clip(room.place(np.full(3, level))[2], 0, room.stage.tall))
        sheet = room.stage.camera.project(room.stage.corners, height)

        self._draw_walls(pencil, room)
        pencil.painter.setOpacity(0.25 if picture.outdated else 1)
        shadows = [self._draw_shadows(pencil, room, each, colour, each is own) for each, colour in bodies][-1]
        scans = sorted(
            ((room.globe(each), colour) for each, colour in bodies), key=lambda each: -each[0].depth
        )
        self._draw_globes(pencil, scans, None if own.level is None else (sheet, height))
        self._draw_clouds(pencil, document, room, axes)
        tips = self._draw_axes(pencil, room, own) if equal and document.contours.arrows else []
        cut = self._draw_cut(pencil, room, own, picture)
        pencil.painter.setOpacity(1)
        pencil.line(sheet[[0, 1, 2, 3, 0]], self.theme.ink("cut"), "dashed" if own.level is None else "thin")

        labels = Labels(pencil, QRectF(self.rect()))
        notes = rest_notes(projecting.without_holding(document, axes[2]), axes)
        notes += [Note(_("Unequal scales: no axes."))] * (not equal)
        labels.notes([outdated_note()] if picture.outdated else [_caption(document, own), *notes])
        knob = sheet[np.argmax(sheet[:, 0])]
        self.grips = [self._grip(room, knob, level, axes[2], own)] if self.shows_handles else []
        labels.avoid(knob, 8)
        names = [short_name(lens_of(document).names[index]) for index in axes]
        if not picture.outdated:
            self._label_cut(labels, own, picture, knob, cut, names[2])
            for name, tip, ink in tips:
                labels.put(
                    name, tip[None], self.theme.ink(ink), tip - room.globe(own).pixels(np.zeros(3)), "strong"
                )
        draw_axes(pencil, labels, room.stage, (names[0], names[1]), names[2])
        if not picture.outdated:
            self._label_shadows(labels, own, shadows)
        return labels

    def _label_shadows(self, labels: Labels, own: Ellipsoid, outlines: list[Array]) -> None:
        """They all hold the same, unless Σ is singular."""
        ranks = [own.gaussian.marginal(wall).rank for wall in _WALLS]
        for wall, rank, outline in zip(_WALLS, ranks, outlines, strict=True):
            share = share_in(own.shadow_probability(wall), rank)
            text = _("each shadow {share}") if len(set(ranks)) == 1 else _("shadow {share}")
            text, colour = text.format(share=share), self.theme.ink("muted")
            lowest = outline[[outline[:, 1].argmax()]]  # under it first, since the text can be as large
            places = np.vstack([outline.mean(axis=0), outline[::12]])
            placed = labels.put(text, lowest, colour, np.array([0.0, 1.0])) or labels.put(
                text, places, colour
            )
            if placed and len(set(ranks)) == 1:
                return

    def _room(self, document: Document) -> tuple[bool, Room]:
        """It stays put during a drag."""
        settled = self.session.store.committed
        alike = lens_of(settled).names == lens_of(document).names
        spans = spans_of(settled if alike else document)[list(axes_of_ellipsoid(document))]
        equal = document.view.equal_scales and (
            not document.data.present or spans[:, 1].max() <= 5 * spans[:, 1].min()
        )
        return bool(equal), Room(
            document.view, spans, bool(equal), (self.width(), self.height()), self.theme.scale
        )

    def _draw_walls(self, pencil: Pencil, room: Room) -> None:
        stage, half = room.stage, room.stage.floor.half[0]
        upright = np.array([(-half, 0), (half, 0), (half, stage.tall), (-half, stage.tall), (-half, 0)])
        for wall in _WALLS[1:]:
            pencil.fill(room.on_wall(wall, upright), faded(self.theme.floor, 0.55), smooth=False)
            pencil.line(room.on_wall(wall, upright), QColor(self.theme.border), "thin")
        draw_floor(pencil, stage)
        lines = []
        for axis, along in enumerate(floor_ticks(stage, self.theme.scale)):
            for at, _text in along:
                lines.append(room.on_wall((axis, 1 - axis), np.array([(at, -half), (at, half)])))
                lines.append(room.on_wall((axis, 2), np.array([(at, 0), (at, stage.tall)])))
        pencil.hairline(joined(lines), faded(self.theme.text, 0.08))

    def _draw_shadows(
        self, pencil: Pencil, room: Room, ellipsoid: Ellipsoid, colour: int, own: bool
    ) -> list[Array]:
        globe, outlines, ink = room.globe(ellipsoid), [], self.theme.ink(colour)
        for wall in _WALLS:
            flat = np.linalg.qr(globe.root[list(wall)].T, mode="r")
            outlines.append(room.on_wall(wall, globe.centre[list(wall)] + _CIRCLE @ flat))
            pencil.fill(outlines[-1], faded(ink, 0.11 if own else 0.06), smooth=False)
            pencil.line(outlines[-1], faded(ink, 0.6), "thin" if own else "hair")
        return outlines

    def _draw_globes(
        self, pencil: Pencil, globes: list[tuple[Globe, int]], cut: tuple[Array, float] | None
    ) -> None:
        """What lies under the plane, then the plane, then the rest."""
        ratio, scans = self.export_density or self.devicePixelRatioF(), []
        for globe, colour in globes:
            count = 64 * int(
                np.clip(np.abs(globe.outline).max() * ratio / 48, 1, 12 if self.export_density else 4)
            )
            scans.append((globe, *globe.scan(count, paints_for(self.theme, (colour,), False, False))))
        for above in (False, True) if cut else (True,):
            for globe, colours, heights in scans:
                self._draw_image(pencil, globe, colours * ((heights >= cut[1]) == above) if cut else colours)
            if cut and not above:
                pencil.fill(cut[0], faded(self.theme.cut_fill, 0.3), smooth=False)
        for globe, colour in globes:
            pencil.line(globe.pixels(np.zeros(3)) + _CIRCLE @ globe.outline.T, self.theme.ink(colour))

    def _draw_image(self, pencil: Pencil, globe: Globe, colours: np.ndarray) -> None:
        if abs(np.linalg.det(globe.outline)) > 1 and np.abs(globe.outline).max() < 1e4:
            painter = pencil.painter
            painter.save()
            painter.setOpacity(painter.opacity() * 0.5)
            painter.setTransform(
                QTransform(*globe.outline.T.ravel(), *globe.pixels(np.zeros(3))), combine=True
            )
            pencil.image(QRectF(-1, -1, 2, 2), as_image(colours))
            painter.restore()

    def _draw_clouds(self, pencil: Pencil, document: Document, room: Room, axes: tuple[int, ...]) -> None:
        origin, half = room.pixels(np.zeros(3)), (self.width() / 2, self.height() / 2)
        to_screen = (room.pixels(np.eye(3)) - origin).T * room.stretch
        corners = np.array([(1, 1), (2, 1), (1, 2)]) * half
        for cloud in clouds_along(document, self._overlay, axes):
            flat = replace(cloud, matrix=to_screen @ cloud.matrix, shift=room.pixels(room.place(cloud.shift)))
            colours = [self.theme.ink(ink, document.component.colour) for ink in cloud.inks]
            draw_cloud(
                pencil, replace(flat, crowd=4 * max(cloud.crowd, 200)), colours, Box(half, half), corners
            )

    def _draw_axes(self, pencil: Pencil, room: Room, own: Ellipsoid) -> list[tuple[str, Array, Ink]]:
        """With the ellipses through their tips, which show the shape."""
        gaussian, globe, tips = own.gaussian, room.globe(own), []
        arms = own.radius * gaussian.eigenvectors * np.sqrt(gaussian.eigenvalues) * room.stretch[:, None]
        turned, middle = replace(globe, root=arms), globe.pixels(np.zeros(3))
        for plane in _WALLS:
            directions = _CIRCLE @ np.eye(3)[list(plane)]
            ring = np.where(
                turned.faces_camera(directions)[:, None], turned.pixels(directions @ arms.T), np.nan
            )
            pencil.line(ring, faded(self.theme.card, 0.85), "thin")
        for axis, ink in enumerate(_AXIS_INKS[: gaussian.rank]):
            back, tip = globe.pixels(np.outer([-1, 1], arms[:, axis]))
            pencil.line(np.array([back, middle]), self.theme.ink(ink), "thin")
            pencil.arrow(middle, tip, self.theme.ink(ink))
            tips.append((_("axis {number}").format(number=axis + 1), tip, ink))
        pencil.dot(middle, self.theme.ink("text"))
        return tips

    def _draw_cut(self, pencil: Pencil, room: Room, own: Ellipsoid, picture: Shown) -> Array | None:
        if own.cut_radius is None:
            return None
        points = on_ellipse(picture.gaussian.mean, own.cut_radius * picture.semi_axes, _TURNS)
        outline = room.pixels(room.place(np.column_stack([points, np.full(len(points), own.level)])))
        pencil.fill(outline, faded(self.theme.cut_fill, 0.4))
        pencil.line(outline, self.theme.ink("cut"), "bold")
        return outline

    def _label_cut(
        self, labels: Labels, own: Ellipsoid, picture: Shown, knob: Array, cut: Array | None, name: str
    ) -> None:
        colour = self.theme.ink("cut")
        if own.level is not None:
            labels.put(f"{name} = {number(own.level)}", knob[None], colour, UP, "strong")
        elif self.shows_handles:
            labels.put(_("drag to cut"), knob[None], colour, UP)
        if cut is not None and own.cut_radius is not None:
            places = cut[np.argsort(cut[:, 0])][[0, -1]]
            labels.put(cut_text(picture, own.cut_radius), places, colour, np.array([-1.0, 0.6]), "strong")

    def _grip(self, room: Room, knob: Array, level: float, index: int, own: Ellipsoid) -> Grip:
        camera, mean = room.stage.camera, float(own.gaussian.mean[2])
        per_pixel = 1 / room.stretch[2] / max(camera.rise[1], _FLATTEST * camera.scale)

        def move(start: Array, end: Array, reach: float) -> Edit:
            value = min(max(level + (start[1] - end[1]) * per_pixel, room.stage.bottom), room.stage.top)
            value = to_multiple(value, round_step(room.halves[2] / 200))
            value = mean if abs(value - mean) <= reach * per_pixel else value
            return partial(projecting.set_held, value=value, index=index)

        return Grip(
            "plane", _("Drag to hold the third variable at a value"), knob, self.theme.ink("cut"), move
        )


def _caption(document: Document, own: Ellipsoid) -> Note:
    share = share_in(document.projection.inside if own.gaussian.rank else 1.0, own.gaussian.rank)
    text = _("The ellipsoid r = {radius} holds {share}").format(radius=number(own.radius), share=share)
    text = masked(text) if "results" in document.view.hidden else text
    return Note(text + _(". Σ is singular, so it is flat.") * (own.gaussian.rank < 3), "text")
