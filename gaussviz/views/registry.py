"""The views that a slot can show."""

from collections.abc import Callable

from gaussviz.model.marks import Overlay
from gaussviz.views.canvas import Canvas
from gaussviz.views.line import CurveView, ExponentView
from gaussviz.views.plane.view import PlaneView
from gaussviz.views.surface.view import SurfaceView
from gaussviz.widgets.session import Session

MakeView = Callable[[Session, Overlay], Canvas]

_VIEWS: dict[str, tuple[MakeView, MakeView]] = {
    "plane": (CurveView, PlaneView),
    "surface": (ExponentView, SurfaceView),
}


def view_for(slot: str, dim: int) -> MakeView:
    return _VIEWS[slot][dim > 1]
