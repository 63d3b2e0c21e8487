"""Values that are slow to work out. In the window a worker computes them, and the newest request wins."""

import queue
import threading
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from enum import Enum
from typing import Any

Key = tuple[Hashable, ...]
Slot = tuple[Callable[..., Any], Hashable]

_KEPT = 3  # results of each kind
_SETTLING_SECONDS = 0.08  # a drag outdates its request sooner, and work on it would only slow the next frame


class Pending(Enum):
    PENDING = "…"


class Cancelled(Exception):
    """Nobody wants the result any more."""


PENDING = Pending.PENDING
_thread = threading.local()


def progress(share: float | None = None) -> None:
    """Long work calls this now and then. It raises Cancelled when the work should stop."""
    if report := getattr(_thread, "report", None):
        report(share)


@contextmanager
def reporting(report: Callable[[float | None], None]) -> Iterator[None]:
    _thread.report = report
    try:
        yield
    finally:
        _thread.report = None


class Derived:
    def __init__(self) -> None:
        self.revision = 0  # grows with every result from the worker, so that what shows one can follow
        self.announce: Callable[[], None] | None = None  # from the worker; without it, callers wait
        self._results: dict[Slot, dict[Key, Any]] = {}
        self._wanted: dict[Slot, Key] = {}
        self._requests: queue.SimpleQueue[tuple[float, Slot, Key]] = queue.SimpleQueue()
        self._worker = threading.Thread(target=self._serve, daemon=True)

    def __call__[Value](
        self, function: Callable[..., Value], *inputs: Hashable, slow: bool, kind: Hashable = None
    ) -> Value | Pending:
        """Requests of one function replace each other, unless they differ in `kind`."""
        slot = function, kind
        result = self._results.get(slot, {}).get(inputs, PENDING)
        if isinstance(result, Exception):
            raise result
        if result is not PENDING:
            return result
        if not slow or self.announce is None or threading.current_thread() is not threading.main_thread():
            return self._keep(slot, inputs, function(*inputs))
        if self._wanted.get(slot) != inputs:
            self._wanted[slot] = inputs
            self._requests.put((time.monotonic() + _SETTLING_SECONDS, slot, inputs))
            if self._worker.ident is None:
                self._worker.start()
        return PENDING

    def withdraw(self, function: Callable[..., Any]) -> None:
        """Nothing shows its values any more, and they would hold up the others."""
        for slot in [slot for slot in list(self._wanted) if slot[0] is function]:
            self._wanted.pop(slot, None)
        self.revision += 1

    @contextmanager
    def waiting(self) -> Iterator[None]:
        """For an export, which must not show a gap."""
        announce, self.announce = self.announce, None
        self.revision += bool(self._wanted)
        try:
            yield
        finally:
            self.announce = announce

    def _keep[Value](self, slot: Slot, inputs: Key, result: Value) -> Value:
        self._results[slot] = dict([*self._results.get(slot, {}).items(), (inputs, result)][-_KEPT:])
        return result

    def _serve(self) -> None:
        while True:
            self._answer(*self._requests.get())

    def _answer(self, due: float, slot: Slot, inputs: Key) -> None:
        def check(_share: float | None) -> None:
            if self._wanted.get(slot) != inputs:
                raise Cancelled

        time.sleep(max(due - time.monotonic(), 0))
        try:
            with reporting(check):
                progress()
                result = slot[0](*inputs)
        except Cancelled:
            return
        except Exception as error:  # it is raised where the value is asked for
            result = error
        self._keep(slot, inputs, result)
        if self._wanted.get(slot) == inputs:
            self._wanted.pop(slot, None)
        self.revision += 1
        if announce := self.announce:
            announce()


derived = Derived()
