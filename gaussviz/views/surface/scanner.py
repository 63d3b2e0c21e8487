"""Turns shapes into a Solid, and scans again only what has changed."""

from dataclasses import dataclass

from gaussviz.maths.geometry import Pair
from gaussviz.maths.surface.bell import Hill
from gaussviz.maths.surface.bowl import Bowl, scan_bowl
from gaussviz.maths.surface.merging import merged
from gaussviz.maths.surface.raster import Raster, scan
from gaussviz.model.marks import Ink
from gaussviz.views.surface.paints import paints_for
from gaussviz.views.surface.solid import Solid
from gaussviz.views.surface.stage import Stage
from gaussviz.widgets.theme import Theme


@dataclass(frozen=True)
class Body:
    shape: Hill | Bowl
    inks: tuple[Ink, ...]  # one for each part
    washed: bool = False


class Scanner:
    def __init__(self, theme: Theme) -> None:
        self._theme = theme
        self._state: object = None
        self._solid: Solid | None = None
        self._others: dict[bool, tuple[object, Raster | None]] = {}  # sharp, and for a moving picture

    def solid(self, stage: Stage, bodies: list[Body], size: Pair, density: float, sharp: bool) -> Solid:
        """The last body is the one that usually changes. A sharp picture is kept while it is right."""

        def scanned(body: Body) -> Raster | None:
            shape, room = body.shape, (stage.floor, stage.camera, size, density)
            paints = paints_for(
                self._theme,
                body.inks,
                not isinstance(shape, Bowl) and shape.ceiling < stage.tall,
                body.washed,
            )
            return scan_bowl(shape, *room, paints) if isinstance(shape, Bowl) else scan(shape, *room, paints)

        state = stage, bodies, size
        if self._solid is None or state != self._state or (sharp and not self._solid.sharp):
            others = stage, bodies[:-1], size, density
            if self._others.get(sharp, (None, None))[0] != others:
                self._others[sharp] = others, merged(list(map(scanned, bodies[:-1])))
            raster = merged([self._others[sharp][1], *map(scanned, bodies[-1:])])
            self._solid = Solid(stage, [body.shape for body in bodies], raster, self._theme, sharp)
            self._state = state
        return self._solid
