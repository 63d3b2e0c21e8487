"""Readies the numerical libraries behind the first frame, so that they stall no later one."""

from PySide6.QtCore import QObject, QTimer
from threadpoolctl import threadpool_limits

from gaussviz.maths import lazy_scipy
from gaussviz.widgets.jobs import Jobs

_DELAY_MS = 1000  # the formula is typeset first


def warm_up(window: QObject, owns_process: bool) -> None:
    """A program that calls `show` keeps its own number of BLAS threads."""

    def load() -> None:
        for part in (lazy_scipy.special, lazy_scipy.lapack, lazy_scipy.integrate):
            part()  # or it would load in the middle of a drag, such as one that takes ρ to 1

    def limit_threads(_nothing: None) -> None:
        if owns_process:  # beside a busy core, threads that wait for each other are far slower than one
            threadpool_limits(1, "blas")

    QTimer.singleShot(_DELAY_MS, window, lambda: Jobs(window).start(load, limit_threads))
