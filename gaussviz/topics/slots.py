"""The views that a slot can show. The topic's own plot is one of them."""

from collections.abc import Callable

from gaussviz.model.document import Document
from gaussviz.model.marks import Overlay
from gaussviz.model.view import OF_THREE, ViewId
from gaussviz.text.i18n import N_, _
from gaussviz.topics import active_overlay, active_topic
from gaussviz.topics.common.controls import but_for_orbit
from gaussviz.topics.common.plot import Picture, TopicPlot, waiting
from gaussviz.views.canvas import Canvas
from gaussviz.views.line import CurveView, ExponentView
from gaussviz.views.matrices import MatricesView
from gaussviz.views.pairs import PairsView
from gaussviz.views.plane.view import PlaneView
from gaussviz.views.surface.ellipsoid import EllipsoidView
from gaussviz.views.surface.view import SurfaceView
from gaussviz.widgets.session import Session

MakeView = Callable[[Session, Overlay], Canvas]


def _topic_plot(session: Session, _overlay: Overlay) -> Canvas:
    def picture(document: Document) -> Picture:
        topic = active_topic(document)
        return waiting(obstacle) if (obstacle := topic.obstacle(document)) else topic.picture(document)

    return TopicPlot(session, picture, lambda _document: "", but_for_orbit, "topic-view")


VIEWS: dict[ViewId, tuple[str, MakeView]] = {
    "plane": (N_("Contours and eigenvectors"), PlaneView),
    "surface": (N_("Density surface"), SurfaceView),
    "ellipsoid": (N_("Ellipsoid"), EllipsoidView),
    "pairs": (N_("Pairs"), PairsView),
    "matrices": (N_("Matrices"), MatricesView),
    "topic": (N_("The topic's plot"), _topic_plot),
}
_IN_ONE_DIMENSION: dict[ViewId, tuple[str, MakeView]] = {
    "plane": (N_("Density"), CurveView),
    "surface": (N_("The exponent"), ExponentView),
}


def views_for(dim: int) -> dict[ViewId, tuple[str, MakeView]]:
    views = VIEWS | _IN_ONE_DIMENSION if dim == 1 else VIEWS
    return {name: view for name, view in views.items() if dim > 2 or name not in OF_THREE}


def make_view(session: Session, name: ViewId) -> Canvas:
    if name not in (views := views_for(session.document.dim)):
        raise ValueError(_("This view needs three or more variables."))
    return views[name][1](session, active_overlay)
