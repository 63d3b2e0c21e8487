"""Runs slow work off the UI thread."""

import weakref
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache, partial
from queue import SimpleQueue
from typing import Any

from PySide6.QtCore import QCoreApplication, QObject, Qt, Signal
from shiboken6 import isValid


class Jobs(QObject):
    """One job at a time for its owner: the result of an earlier one is dropped."""

    def __init__(self, owner: QObject, worker: ThreadPoolExecutor | None = None) -> None:
        """Owners whose library is not thread-safe share a `worker`."""
        super().__init__(owner)
        self._worker = worker or ThreadPoolExecutor(max_workers=1)
        self._job: tuple[Future[Any], Callable[[Any], None]] | None = None

    def start(self, work: Callable[[], Any], receive: Callable[[Any], None]) -> None:
        future = self._worker.submit(work)
        self._job = future, receive
        future.add_done_callback(partial(_Courier.shared().announce, weakref.ref(self)))

    def cancel(self) -> None:
        self._job = None

    def wait(self) -> None:
        if self._job:
            self._job[0].result()
            self.deliver()

    def deliver(self) -> None:
        if self._job and self._job[0].done():
            (future, receive), self._job = self._job, None
            receive(future.result())


class _Courier(QObject):
    """Lives as long as the program. A worker that signals through an object being deleted crashes Qt."""

    _ended = Signal()

    def __init__(self) -> None:
        super().__init__(QCoreApplication.instance())
        self._waiting = SimpleQueue[weakref.ref[Jobs]]()
        self._ended.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @classmethod
    @cache
    def shared(cls) -> _Courier:
        return cls()

    def announce(self, jobs: weakref.ref[Jobs], _future: Future[Any]) -> None:
        self._waiting.put(jobs)
        self._ended.emit()

    def _deliver(self) -> None:
        if (jobs := self._waiting.get()()) and isValid(jobs):
            jobs.deliver()
