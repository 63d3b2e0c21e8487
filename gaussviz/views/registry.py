"""The views that a slot can show."""

from collections.abc import Callable

from gaussviz.model.marks import Overlay
from gaussviz.views.canvas import Canvas
from gaussviz.views.plane.view import PlaneView
from gaussviz.views.surface.view import SurfaceView
from gaussviz.widgets.session import Session

VIEWS: dict[str, Callable[[Session, Overlay], Canvas]] = {"plane": PlaneView, "surface": SurfaceView}
