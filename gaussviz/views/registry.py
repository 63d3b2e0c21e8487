"""The views that a slot can show."""

from collections.abc import Callable

from gaussviz.model.marks import Overlay
from gaussviz.model.view import ViewId
from gaussviz.text.i18n import N_, _
from gaussviz.views.canvas import Canvas
from gaussviz.views.line import CurveView, ExponentView
from gaussviz.views.matrices import MatricesView
from gaussviz.views.pairs import PairsView
from gaussviz.views.plane.view import PlaneView
from gaussviz.views.surface.ellipsoid import EllipsoidView
from gaussviz.views.surface.view import SurfaceView
from gaussviz.widgets.session import Session

MakeView = Callable[[Session, Overlay], Canvas]

VIEWS: dict[ViewId, tuple[str, MakeView]] = {
    "plane": (N_("Contours and eigenvectors"), PlaneView),
    "surface": (N_("Density surface"), SurfaceView),
    "ellipsoid": (N_("Ellipsoid"), EllipsoidView),
    "pairs": (N_("Pairs"), PairsView),
    "matrices": (N_("Matrices"), MatricesView),
}
_IN_ONE_DIMENSION: dict[ViewId, MakeView] = {"plane": CurveView, "surface": ExponentView}


def view_for(name: ViewId, dim: int) -> MakeView:
    if dim < 3 and name not in _IN_ONE_DIMENSION:
        raise ValueError(_("This view needs three or more variables."))
    return VIEWS[name][1] if dim > 1 else _IN_ONE_DIMENSION[name]
