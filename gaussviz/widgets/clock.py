"""The one clock that drives every animation. It runs only while there is one."""

import time
from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, QTimer

_FRAME_MS = 16

# Takes the seconds since its start, and says whether it goes on.
Track = Callable[[float], bool]


class Clock(QObject):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._tracks: dict[str, tuple[Track, float]] = {}
        self._timer = QTimer(self, interval=_FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)

    def runs(self, name: str | None = None) -> bool:
        return bool(self._tracks) if name is None else name in self._tracks

    def start(self, name: str, track: Track) -> None:
        self._tracks[name] = track, time.monotonic()
        self._timer.start()

    def stop(self, name: str) -> None:
        self._tracks.pop(name, None)
        if not self._tracks:
            self._timer.stop()

    def _tick(self) -> None:
        for name, (track, started) in list(self._tracks.items()):
            goes_on = False
            try:
                goes_on = track(time.monotonic() - started)
            finally:  # one that fails would fail sixty times a second
                if not goes_on:
                    self.stop(name)
