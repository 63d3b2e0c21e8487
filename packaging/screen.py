"""Watches the real window from outside, through the pixels on the screen."""

import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from PIL import ImageColor, ImageGrab

from gaussviz.widgets.theme import Theme
from sandbox import Sandbox

_ACCENT = np.array(ImageColor.getrgb(Theme().accent), dtype=np.int16)
_PATIENCE = 60  # seconds


@contextmanager
def window(sandbox: Sandbox, arguments: str = "") -> Iterator[tuple[subprocess.Popen, float]]:
    """Gives the process once its window is painted, and the seconds that took."""
    before = _accented()
    start = time.perf_counter()
    process = sandbox.start(arguments)
    try:
        while np.count_nonzero(_accented() & ~before) < 30:
            if process.poll() is not None:
                sandbox.fail(f"it ended with status {process.returncode} before showing a window")
            if time.perf_counter() - start > _PATIENCE:
                sandbox.fail(f"it had painted no window after {_PATIENCE} s")
            time.sleep(0.01)
        yield process, time.perf_counter() - start
    finally:
        process.kill()
        process.wait()
        time.sleep(0.2)  # the window leaves the screen


def close(sandbox: Sandbox, process: subprocess.Popen) -> None:
    """Lets the work that follows the first frame happen, and then quits."""
    time.sleep(1.5)
    if process.poll() is not None:
        sandbox.fail(f"it ended by itself, with status {process.returncode}")
    sandbox.check_log()
    if sys.platform == "linux":  # elsewhere there is no xdotool, and `window` kills it
        find = ["search", "--all", "--onlyvisible", "--pid", str(process.pid), "--class", "gaussviz"]
        if subprocess.run(["xdotool", *find, "windowfocus", "--sync"], timeout=_PATIENCE).returncode:
            sandbox.fail("it has no window of the class that the desktop entry names")
        subprocess.run(["xdotool", "key", "ctrl+q"], check=True)
        sandbox.finish(process, seconds=20)


def _accented() -> np.ndarray:
    """Where the screen has GaussViz's blue, which neither a blank window nor an error box has."""
    pixels = np.asarray(ImageGrab.grab())[::3, ::3, :3]
    return (np.abs(pixels - _ACCENT) < 16).all(axis=-1)
