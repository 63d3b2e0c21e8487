"""The views of one dimension: the familiar curve, and the parabola in its exponent."""

import math
from dataclasses import replace

import numpy as np

from gaussviz.controllers import framing
from gaussviz.controllers.components import nearest
from gaussviz.controllers.gestures import drag_mean, drag_spread
from gaussviz.maths.arrays import Array
from gaussviz.maths.geometry import Box, clipped
from gaussviz.maths.sections import bell, bell_positions
from gaussviz.model.document import Document
from gaussviz.model.marks import Arrow, Curve, Dot, Handle, Ink, Label, Mark, Note, Overlay, Stroke, dragging
from gaussviz.model.projection import Shown, others_shown, shown, shown_instead
from gaussviz.text.formatting import number, percent
from gaussviz.text.i18n import _
from gaussviz.views.plot import Plot
from gaussviz.widgets.session import Session

_UP, _RIGHT = np.array([0.0, 1.0]), np.array([1.0, 0.4])


class LineView(Plot):
    """Subclasses say how high each x is drawn."""

    def heights(self, picture: Shown, x: Array) -> Array:
        raise NotImplementedError

    def show_picture(
        self, document: Document, low: float, high: float, title: str, extra: list[Mark]
    ) -> None:
        view, picture = document.view, shown(document)
        self.gaussian_colour = picture.colour
        region = Box((view.centre[0], (low + high) / 2), (view.half[0], (high - low) / 2))
        marks = list(extra)
        if document.ghost:
            marks += self._curve(
                shown_instead(document, document.ghost), region, "muted", "dashed", _("ghost")
            )
        for each in (*others_shown(document), picture):
            stroke: Stroke = "dashed" if each.outdated else "bold" if each is picture else "normal"
            marks += self._curve(
                each, region, each.colour, stroke, each.name * (len(document.components) > 1)
            )
        if picture.outdated:
            marks.append(
                Note(_("A variance cannot be negative. The dashed curve is of a valid one."), "error")
            )
        else:
            marks += self._handles(picture, region)
            if picture.stds[0] == 0:
                marks.append(Note(_("σ = 0: all the probability sits at one point. There is no density.")))
        self.set_picture(region, marks, (picture.names[0], title))

    def drag_background(self, pixels: Array) -> None:
        shift = -2 * pixels[0] / self.area.width() * self.region.half[0]
        self.session.look(
            lambda view: framing.with_region(view, Box((view.centre[0] + shift, view.centre[1]), view.half))
        )

    def zoom(self, factor: float, about: Array | None) -> None:
        right = 0.0 if about is None else 2 * (about[0] - self.area.center().x()) / self.area.width()
        self.session.look(
            lambda view: framing.zoomed(view, factor, (right * view.half[0] / view.region.half[0], 0.0))
        )

    def pick(self, pixel: Array) -> None:
        if (
            index := nearest(self.session.document, self.to_data(pixel), 12 / np.abs(self.scale_to_pixels))
        ) is not None:
            self.session.select(index)

    def _curve(self, picture: Shown, region: Box, ink: Ink, stroke: Stroke, name: str) -> list[Mark]:
        mean, std = float(picture.gaussian.mean[0]), float(picture.stds[0])
        if std == 0:
            foot, top = (
                np.array([mean, end]) for end in (region.low[1], region.high[1] - region.half[1] / 2)
            )
            return [Arrow(foot, top, ink), *([Label(name, top[None], ink, _UP)] if name else [])]
        x = bell_positions(region.low[0], region.high[0], mean, std, 120)
        curve = clipped(
            replace(region, half=(1.0001 * region.half[0], region.half[1])),
            np.array([x, self.heights(picture, x)]).T,
        )
        x = mean + std * np.array([-0.7, 0.7, -1.5, 1.5])
        places = np.array([x, self.heights(picture, x)]).T
        return [
            Curve(curve, ink, stroke),
            *([Label(name, places, ink, _RIGHT * (-1, 1), True)] if name else []),
        ]

    def _handles(self, picture: Shown, region: Box) -> list[Mark]:
        mean, std = float(picture.gaussian.mean[0]), float(picture.stds[0])
        x = np.array([mean, mean + std])
        heights = self.heights(picture, x) if std else region.centre[1] + np.array([0.5, 0]) * region.half[1]
        top, side = np.array(
            [x, np.minimum(heights, region.high[1] - region.half[1] * np.array([0.02, 0.3]))]
        ).T
        return [
            Curve(
                clipped(region, np.array([[mean, region.low[1] + 1e-9 * region.half[1]], top])),
                "muted",
                "dashed",
            ),
            Arrow(np.array([mean, side[1]]), side, "first"),
            Handle("mean", _("Drag to move the mean"), top, "text", dragging(drag_mean)),
            Handle("spread", _("Drag to change σ"), side, "first", dragging(drag_spread)),
            Label("μ", top[None], "text", _RIGHT, strong=True),
            Label(f"σ = {number(std)}", side[None], "first", _RIGHT, strong=True),
        ]


class CurveView(LineView):
    def __init__(self, session: Session, overlay: Overlay) -> None:
        self._overlay = overlay
        super().__init__(session, "curve", _("Density"))

    def heights(self, picture: Shown, x: Array) -> Array:
        return picture.peak * bell(x, picture.gaussian.mean[0], picture.stds[0])

    def refresh(self, document: Document) -> None:
        picture, top, marks = shown(document), document.view.top, self._overlay(document)
        if math.isfinite(picture.peak) and not picture.outdated:
            text = (_("peak {value}") if picture.peak <= top else _("peak {value} ↑")).format(
                value=number(picture.peak)
            )
            marks = [
                *marks,
                Label(text, np.array([[picture.gaussian.mean[0], min(picture.peak, top)]]), "gaussian", _UP),
            ]
        self.show_picture(document, 0.0, top, _("density"), marks)


class ExponentView(LineView):
    def __init__(self, session: Session, _overlay: Overlay) -> None:
        super().__init__(session, "exponent", _("The exponent"))

    def heights(self, picture: Shown, x: Array) -> Array:
        return -0.5 * np.square((x - picture.gaussian.mean[0]) / picture.stds[0])

    def refresh(self, document: Document) -> None:
        picture, marks = shown(document), list[Mark]()
        for radius in map(
            picture.radius, document.contours.levels if picture.stds[0] and not picture.outdated else ()
        ):
            x = picture.gaussian.mean[0] + radius * picture.stds[0] * np.array([-1.0, 1.0])
            ends = np.array([x, self.heights(picture, x)]).T
            text = f"r = {number(radius)} · {percent(float(picture.gaussian.probability(radius)), 3)} " + _(
                "(1-D)"
            )
            marks += [
                Dot(ends[0], "gaussian"),
                Dot(ends[1], "gaussian"),
                Label(text, ends, "gaussian", _RIGHT * (-1, 1) if radius < 2.5 else _RIGHT * (1, -0.5)),
            ]
        self.show_picture(document, -6.0, 1.0, "−r²/2 = −(x − μ)² / 2σ²", marks)
