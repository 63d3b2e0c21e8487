"""Draws the plane view, pans and zooms it, and reads out the point under the pointer."""

import math
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QImage,
    QMouseEvent,
    QPainter,
    QRadialGradient,
    QResizeEvent,
    QTransform,
)

from gaussviz.controllers import framing
from gaussviz.controllers.components import nearest
from gaussviz.maths.arrays import Array
from gaussviz.maths.geometry import Box
from gaussviz.maths.rounding import round_step, to_multiple
from gaussviz.model.document import Document
from gaussviz.model.marks import Busy, Cloud, Mark, Overlay, Sum
from gaussviz.model.projection import Shown, others_shown, shown
from gaussviz.model.view import View
from gaussviz.text.formatting import masked, number
from gaussviz.text.i18n import _
from gaussviz.views import descriptions
from gaussviz.views.common import first_of, subject_of
from gaussviz.views.labels import Labels
from gaussviz.views.pencil import Pencil
from gaussviz.views.plane.content import plane_marks
from gaussviz.views.plot import Plot
from gaussviz.widgets.session import Session
from gaussviz.widgets.theme import BODY, SMALL, faded, text_width

_SHADED_RADIUS = 3.6
_SHADES = [(step / 24, math.exp(-((_SHADED_RADIUS * step / 24) ** 2) / 2)) for step in range(24)] + [
    (1.0, 0.0)
]


class PlaneView(Plot):
    tallest = 1.1  # a long narrow region would leave the surface a small bell on a large floor

    def __init__(self, session: Session, overlay: Overlay) -> None:
        self._overlay = overlay
        self._faded: list[Mark] = []
        self._subject = subject_of(session.document, [])
        super().__init__(session, "plane", _("Contours and eigenvectors"))

    def depends(self, document: Document) -> object:
        view = document.view
        return replace(
            document,
            view=View(
                top=view.top,
                equal_scales=view.equal_scales,
                topic=view.topic,
                line=view.line,
                slots=view.slots,
                hidden=view.hidden,
            ),
        ), view.region

    def refresh(self, document: Document) -> None:
        picture, region, overlay = shown(document), document.view.region, self._overlay(document)
        self.gaussian_colour, self._subject = picture.colour, subject_of(document, overlay)
        self._faded, marks = plane_marks(
            document, overlay, 2 * self.theme.scale * region.half[1] / self.area.height()
        )
        self.set_picture(region, marks, picture.names)
        self._report_shape()

    def summary(self, document: Document) -> str:
        total, picture = first_of(self.marks, Sum), self._subject.picture
        return descriptions.of_sum(len(total.pictures), picture) if total else descriptions.of_plane(picture)

    def pick(self, pixel: Array) -> None:
        if (
            index := nearest(self.session.document, self.to_data(pixel), 12 / np.abs(self.scale_to_pixels))
        ) is not None:
            self.session.select(index)

    def readout(self) -> str:
        """Of the point under the pointer; without one, what the contours' labels mean."""
        picture = self._subject.picture
        if picture.outdated or picture.gaussian.rank == 0 or "shape" in self.session.document.view.hidden:
            return ""
        total = first_of(self.marks, Sum)
        if self.pointer is None or self.session.dragging or not self.area.contains(QPointF(*self.pointer)):
            if (busy := first_of(self.marks, Busy)) and busy.has_ellipses:
                return ""
            has_contours = bool(self.session.document.contours.levels)
            if total:
                return (
                    _("Contours of the sum · each part at r = 2") if has_contours else _("Each part at r = 2")
                )
            return (
                _("Distance r · probability inside ({dim}-D)").format(dim=picture.gaussian.rank)
                * has_contours
            )
        # Rounded first, so that the numbers shown can be checked against each other by hand.
        grains = [round_step(half / 400) for half in self.region.half]
        point = list(map(to_multiple, self.to_data(self.pointer).tolist(), grains, strict=True))
        where = f"x = ({number(point[0], 15)}, {number(point[1], 15)})"
        if total:
            return f"{where}   " + _("density {value}").format(
                value=number(float(total.terrain.density(np.array([point]))[0]))
            )
        radius = number(float(picture.gaussian.mahalanobis(point)))
        if picture.singular:
            return f"{where}   r = {radius}"
        density = _("density {value}").format(value=number(float(picture.gaussian.pdf(point))))
        return f"{where}   {density}   r = {radius}"

    def draw(self, pencil: Pencil) -> Labels:
        text = self.readout()
        text = masked(text) if "results" in self.session.document.view.hidden else text
        font = self.theme.fitting_font(text, self._strip.width(), SMALL)
        if font.pixelSize() >= self.theme.px(self.theme.smallest):
            pencil.painter.setFont(font)
            pencil.painter.setPen(QColor(self.theme.muted))
            pencil.painter.drawText(self._strip, Qt.AlignmentFlag.AlignRight, text)
        return super().draw(pencil)

    def draw_shapes(self, pencil: Pencil) -> None:
        for picture in (*others_shown(self.session.document), self._subject.picture):
            self._shade(pencil, picture)
        if self._faded:
            pencil.painter.setOpacity(0.25)
            self.draw_marks(pencil, self._faded)
            pencil.painter.setOpacity(1)
        super().draw_shapes(pencil)

    def drag_background(self, pixels: Array) -> None:
        right, up = -2 * pixels[0] / self.area.width(), 2 * pixels[1] / self.area.height()
        self.session.look(lambda view: framing.panned(view, right, up))

    def zoom(self, factor: float, about: Array | None) -> None:
        middle = self.area.center()
        x, y = (0.0, 0.0) if about is None else about - (middle.x(), middle.y())
        right, up = 2 * x / self.area.width(), -2 * y / self.area.height()
        self.session.look(lambda view: framing.zoomed(view, factor, (right, up)))

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if event is not None:
            self._report_shape()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        if not event.buttons():  # a drag repaints it all, and this would be a paint of its own
            self.viewport().update(self._strip)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self.viewport().update(self._strip)

    def leaveEvent(self, event: QEvent) -> None:
        super().leaveEvent(event)
        self.viewport().update(self._strip)

    @property
    def _strip(self) -> QRect:
        px, title = self.theme.px, self._subject.picture.names[1] * (self.area.top() < self.theme.px(34))
        left = round(self.area.left() + text_width(title, px(BODY))) + px(8)
        return QRect(left, px(1), self.width() - px(6) - left, px(16))

    def _report_shape(self) -> None:
        aspect = self.area.width() / self.area.height()
        if self.isVisible() and aspect != self.session.document.view.aspect:
            self.session.look(lambda view: replace(view, aspect=aspect))

    def _shade(self, pencil: Pencil, picture: Shown) -> None:
        """A radial gradient in whitened coordinates. A lower bell is paler."""
        if picture.singular or "shape" in self.session.document.view.hidden:
            return
        centre = self.to_pixels(picture.gaussian.mean)
        reach = _SHADED_RADIUS * picture.semi_axes * self.scale_to_pixels[:, None]
        if np.hypot(*reach).min() < 0.5 or np.abs(centre).max() > 1e7:
            return
        strength = min(0.75, 0.72 * math.sqrt(picture.peak / self._subject.top))
        strength *= 0.6 if first_of(self.marks, Sum) else 1
        strength *= 0.25 if picture.outdated else 0.4 if first_of(self.marks, Cloud) else 1
        colour = self.theme.ink("gaussian", picture.colour).lighter(100 if self.theme.dark else 120)
        gradient = QRadialGradient(0, 0, 1000)  # Qt's gradients lose accuracy at a radius near 1
        gradient.setStops([(at, faded(colour, strength * density)) for at, density in _SHADES])
        brush = QBrush(gradient)
        brush.setTransform(QTransform(*(reach.T / 1000).ravel(), *centre))
        bounds = Box(tuple(centre), tuple(np.hypot(*reach.T)))
        target = QRectF(QPointF(*bounds.low), QPointF(*bounds.high)).intersected(self.area).toRect()
        if not pencil.exact:
            pencil.painter.fillRect(target, brush)
        elif not target.isEmpty():  # Qt writes no sheared gradient to a vector file
            density = min(self.export_density or 1.0, 4.0)
            image = QImage(target.size() * density, QImage.Format.Format_ARGB32_Premultiplied)
            image.fill(0)
            with QPainter(image) as painter:
                painter.setWindow(target)
                painter.fillRect(target, brush)
            pencil.image(QRectF(target), image)
