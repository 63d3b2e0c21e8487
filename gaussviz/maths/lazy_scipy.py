"""SciPy's parts, loaded at their first use. Two threads that import them at once can deadlock."""

import threading
from functools import cache
from types import ModuleType

_IMPORTING = threading.Lock()


@cache
def special() -> ModuleType:
    with _IMPORTING:
        import scipy.special
    return scipy.special


@cache
def lapack() -> ModuleType:
    with _IMPORTING:
        import scipy.linalg.lapack
    return scipy.linalg.lapack


@cache
def integrate() -> ModuleType:
    with _IMPORTING:
        import scipy.integrate
    return scipy.integrate
