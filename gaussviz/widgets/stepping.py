"""Arrow keys on a number. A key that is held down is one gesture, like a drag."""

import math
from contextlib import suppress

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from gaussviz.controllers.problems import InvalidEdit
from gaussviz.maths.rounding import next_multiple
from gaussviz.widgets.quantity import Quantity
from gaussviz.widgets.session import Session

ARROWS: dict[int, tuple[int, int]] = {  # right and down
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


class Stepper:
    def __init__(self, session: Session, quantity: Quantity, keys: dict[Qt.Key, int]) -> None:
        self._session, self._quantity = session, quantity
        self._keys = {int(key): count for key, count in keys.items()}
        self._held: tuple[float, float] | None = None  # the value reached, and the step

    def handles(self, event: QKeyEvent) -> bool:
        return event.key() in self._keys

    def press(self, event: QKeyEvent, value: float) -> None:
        """Shift makes the step ten times larger, and Ctrl ten times smaller."""
        value, step = self._held or (value, self._quantity.step(self._session.document))
        value = value if math.isfinite(value) else 0.0
        factor = 10 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1
        finer = 10 if event.modifiers() & Qt.KeyboardModifier.ControlModifier else 1
        target = next_multiple(value, step / finer, factor * self._keys[event.key()])
        target = self._quantity.limited(target, value)
        self._held = value, step
        with suppress(InvalidEdit):
            self._session.drag(self._quantity.edit(target))
            self._held = target, step

    def release(self, event: QKeyEvent) -> None:
        if self.handles(event) and not event.isAutoRepeat():
            self.end()

    def end(self) -> None:
        if self._held:
            self._held = None
            self._session.finish()
