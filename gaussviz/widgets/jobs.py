"""Runs slow work off the UI thread."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal


class Jobs(QObject):
    """One job at a time for its owner: the result of an earlier one is dropped."""

    _ended = Signal()

    def __init__(self, owner: QObject, worker: ThreadPoolExecutor | None = None) -> None:
        """Owners whose library is not thread-safe share a `worker`."""
        super().__init__(owner)
        self._worker = worker or ThreadPoolExecutor(max_workers=1)
        self._job: tuple[Future[Any], Callable[[Any], None]] | None = None
        self._ended.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def start(self, work: Callable[[], Any], receive: Callable[[Any], None]) -> None:
        future = self._worker.submit(work)
        self._job = future, receive
        future.add_done_callback(self._announce)

    def cancel(self) -> None:
        self._job = None

    def wait(self) -> None:
        if self._job:
            self._job[0].result()
            self._deliver()

    def _announce(self, _future: Future[Any]) -> None:
        try:
            self._ended.emit()
        except RuntimeError:  # the owner was closed meanwhile
            return

    def _deliver(self) -> None:
        if self._job and self._job[0].done():
            (future, receive), self._job = self._job, None
            receive(future.result())
