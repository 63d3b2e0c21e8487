"""Slow work that the user asked for: one piece at a time, off the UI thread, with progress and Cancel."""

import threading
from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal

from gaussviz.model.derived import Cancelled, reporting
from gaussviz.widgets.jobs import Jobs


class Work(QObject):
    toggled = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.title = ""  # empty while there is none
        self.share: float | None = None
        self._jobs, self._stop = Jobs(self), threading.Event()
        self._yields = True
        self._next: Callable[[], None] | None = None

    def start(
        self,
        title: str,
        work: Callable[[], Any],
        receive: Callable[[Any], object],
        refuse: Callable[[ValueError], object],
        yields: bool = True,
    ) -> None:
        """`refuse` gets what is wrong with the input. Any other exception is a fault.

        Newer work replaces work that `yields`, and otherwise waits for it.
        """
        if self.title and not self._yields:
            self._next = partial(self.start, title, work, receive, refuse, yields)
            return
        self.cancel()
        self._yields = yields
        self.title, self.share, stop = title, None, threading.Event()
        self._stop = stop

        def report(share: float | None) -> None:
            if stop.is_set():
                raise Cancelled
            self.share = share

        def run() -> Any:
            try:
                with reporting(report):
                    return work()
            except Exception as error:
                return error

        def end(result: Any) -> None:
            following = self._next
            self.cancel()
            if following:
                following()
            if isinstance(result, ValueError):
                refuse(result)
            elif isinstance(result, Exception):
                raise result
            else:
                receive(result)

        self._jobs.start(run, end)
        self.toggled.emit()

    def give_way(self) -> None:
        """To something newer that is not work yet."""
        if self._yields:
            self.cancel()

    def cancel(self) -> None:
        self._stop.set()
        self._jobs.cancel()
        self.title, self._next = "", None
        self.toggled.emit()

    def wait(self) -> None:
        while self.title:
            self._jobs.wait()
