"""A view whose camera the user turns. All of them share one."""

from gaussviz.controllers import framing
from gaussviz.maths.arrays import Array
from gaussviz.views.canvas import Canvas

_DEGREES_PER_PIXEL = 0.4


class Orbiting(Canvas):
    def drag_background(self, pixels: Array) -> None:
        right, down = (pixels * _DEGREES_PER_PIXEL / self.theme.scale).tolist()
        self.session.look(lambda view: framing.orbited(view, turn=-right, tilt=down))

    def zoom(self, factor: float, about: Array | None) -> None:
        self.session.look(lambda view: framing.orbited(view, zoom=factor))
