"""A number that the user can change, shared by its field and its slider."""

from collections.abc import Callable
from dataclasses import dataclass

from gaussviz.controllers.problems import Setter
from gaussviz.model.document import Document, Edit


@dataclass(frozen=True)
class Quantity:
    id: str
    title: str
    set: Setter
    step: Callable[[Document], float]  # of one arrow key, in the unit shown
    limits: tuple[float, float] = (-1e24, 1e24)  # of drags and keys; typing is not bound by them
    unit: str = ""
    edges: tuple[float, ...] = ()  # never shown for a value that only comes close
    snaps_to_zero: bool = False
    whole: bool = False
    endless: bool = False  # it may be typed as ∞ or −∞

    def edit(self, value: float) -> Edit:
        return lambda document: self.set(document, value)

    def limited(self, value: float, start: float) -> float:
        """A value that was typed beyond the limits does not jump when it is nudged."""
        return min(max(value, min(self.limits[0], start)), max(self.limits[1], start))
