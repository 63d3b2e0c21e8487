"""Decides what stands on the floor: bells or a bowl, on which height axis, and what is cut away."""

import math
from dataclasses import dataclass

from gaussviz.maths.geometry import Pair, pair_of
from gaussviz.maths.surface.bell import Bell, Hill, Mound
from gaussviz.maths.surface.bowl import Bowl
from gaussviz.model.document import Document
from gaussviz.model.marks import LevelPlane, Mark, Relief, Sum, VerticalPlane, Volume
from gaussviz.model.projection import Shown, others_shown
from gaussviz.text.i18n import _
from gaussviz.views.common import first_of, subject_of
from gaussviz.views.surface.scanner import Body
from gaussviz.views.surface.stage import Stage, stage_for

_RIM_SQUARE = 10.0  # the r² at which a bowl ends
_RELIEFS: dict[str, tuple[Pair, str]] = {
    "square": ((0.0, 14.0), "r²"),
    "exponent": ((-_RIM_SQUARE / 2, 2.0), "−r²/2"),
    "exponential": ((0.0, 1.4), "exp(−r²/2)"),
}


@dataclass(frozen=True)
class Scenery:
    stage: Stage
    height_name: str | None
    picture: Shown  # the selected Gaussian, or what stands in for it
    pictures: list[Shown]  # of the bodies
    bodies: list[Body]
    shape: Hill | Bowl | None  # the selected one's
    plane: LevelPlane | VerticalPlane | None
    volume: Body | None
    relief: Relief | None

    @property
    def bell(self) -> Hill | None:
        return None if isinstance(self.shape, Bowl) else self.shape


def scenery_for(document: Document, overlay: list[Mark], size: Pair, ui_scale: float) -> Scenery:
    subject, relief = subject_of(document, overlay), first_of(overlay, Relief)
    picture = subject.picture
    heights, name = _RELIEFS[relief.stage] if relief else ((0.0, subject.top), _("density"))
    stage = stage_for(document.view, heights, size, ui_scale)
    plane = first_of(overlay, LevelPlane) or first_of(overlay, VerticalPlane)
    cut = plane if plane and plane.cut_away else None
    ceiling = min(stage.lift(cut.height), stage.tall) if isinstance(cut, LevelPlane) else stage.tall
    kept = stage.far_half(cut) if isinstance(cut, VerticalPlane) else None

    if total := first_of(overlay, Sum):
        weighted = zip(total.pictures, total.terrain.mixture.weights, strict=True)
        parts = tuple(
            stage.bell(each, ceiling, peak=max(weight, 1e-30) * each.peak) for each, weight in weighted
        )
        mound = Mound(
            parts, pair_of(stage.place(total.terrain.summit)), stage.lift(total.terrain.peak), ceiling, kept
        )
        body = Body(mound, tuple(each.colour for each in total.pictures))
        return Scenery(stage, name, picture, [picture], [body], mound, plane, None, None)

    def shape_of(each: Shown) -> Bell | Bowl:
        if relief is None or relief.stage == "exponential":
            return stage.bell(each, ceiling, kept, 1.0 if relief else None)
        radius, rim = math.sqrt(_RIM_SQUARE), _RIM_SQUARE if relief.stage == "square" else -_RIM_SQUARE / 2
        return Bowl(
            stage.ellipse(each.gaussian.mean, radius * each.semi_axes), radius, stage.lift(0), stage.lift(rim)
        )

    pictures = [each for each in (*others_shown(document), picture) if not each.singular]
    bodies = [Body(shape_of(each), (each.colour,), each.outdated) for each in pictures]
    shape, shaded = None if picture.singular else bodies[-1].shape, first_of(overlay, Volume)
    volume = (
        Body(stage.bell(picture, ceiling, stage.placed(shaded.region)), ("cut",))
        if shaded and shape
        else None
    )
    return Scenery(stage, name if bodies else None, picture, pictures, bodies, shape, plane, volume, relief)
