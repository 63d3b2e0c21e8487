"""Times one input until its frame is on the X server. Run by run.py; prints JSON.

A machine's speed drifts, so matplotlib is timed just before and just after each drag.
"""

import json
import math
import os
import resource
import runpy
import statistics
import subprocess
import sys
import time
from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, QEventLoop, QObject, QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


class Painted(QObject):
    """Waits until each of these widgets has been painted again."""

    def __init__(self, widgets):
        super().__init__()
        self.widgets, self.waiting = widgets, set()
        for widget in widgets:
            widget.installEventFilter(self)

    def eventFilter(self, widget, event):
        if event.type() == QEvent.Type.Paint:
            self.waiting.discard(widget)
        return False

    def milliseconds(self, send):
        self.waiting = set(self.widgets)
        start = time.perf_counter()
        send()
        while self.waiting:
            QApplication.processEvents()
            if time.perf_counter() - start > 3:
                raise RuntimeError(f"not repainted: {self.waiting}")
        QApplication.sync()
        return 1000 * (time.perf_counter() - start)

    def close(self):
        for widget in self.widgets:
            widget.removeEventFilter(self)


def rest(milliseconds):
    """Unlike QTest.qWait, it lets Python's other threads run, as the program's own loop does."""
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def summary(times):
    return {
        "median": statistics.median(times),
        "slowest": statistics.quantiles(times, n=100, method="inclusive")[-1],
    }


def serve_baseline(script):
    """Times a few frames for each line that it reads."""
    import matplotlib.pyplot as plt

    plt.show = lambda: None
    figure = runpy.run_path(script)["figure"]
    figure.show()
    painted = Painted([figure.canvas])
    rest(500)
    for _line in sys.stdin:
        figure.canvas.window().raise_()
        rest(50)
        print(press_keys(figure.canvas, painted, 3)["median"], flush=True)


class Baseline:
    def __init__(self, script):
        command = [sys.executable, __file__, "baseline", script]
        unscaled = os.environ | {"QT_SCALE_FACTOR": "1"}
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=unscaled
        )
        self.last = self.milliseconds()

    def milliseconds(self):
        print(file=self.process.stdin, flush=True)
        return float(self.process.stdout.readline())

    def around(self):
        """The mean of the last timing and a new one."""
        before, self.last = self.last, self.milliseconds()
        return (before + self.last) / 2


def press_keys(target, painted, pairs):
    keys = [Qt.Key.Key_BracketLeft, Qt.Key.Key_BracketRight] * pairs
    return summary([painted.milliseconds(lambda key=key: QTest.keyClick(target, key)) for key in keys])


def drag(window, widget, start, reach, repainted, rounds=10):
    """To and fro along `reach`, a few pixels a frame, through the window as the system would send it."""
    handle, painted = window.windowHandle(), Painted(repainted)
    origin = widget.mapTo(window, QPoint(round(start[0]), round(start[1])))
    steps = [*range(2, 12), *range(10, 1, -1), *[*range(3, 12), *range(10, 1, -1)] * rounds]
    points = [origin + QPoint(round(reach[0] * step / 11), round(reach[1] * step / 11)) for step in steps]
    QTest.mouseMove(handle, origin, 0)
    QTest.mousePress(handle, LEFT, PLAIN, origin, 0)
    times = [painted.milliseconds(lambda point=point: QTest.mouseMove(handle, point, 0)) for point in points]
    QTest.mouseRelease(handle, LEFT, PLAIN, points[-1], 0)
    painted.close()
    return summary(times)


def knob_of(find, name):
    slider, value = find(f"{name}-slider"), find("fraction" if name == "level" else name).value
    return slider, (slider.position_of(value), slider.height() / 2)


def open_window(present=False):
    """At the size that run.py names."""
    from gaussviz.app import application, work_in_background
    from gaussviz.controllers.loading import new_document
    from gaussviz.widgets.session import Session
    from gaussviz.window.main_window import MainWindow
    from gaussviz.window.warm_up import warm_up

    application("en")
    size = tuple(map(int, os.environ.get("BENCH_SIZE", "1280x720").split("x")))
    window = MainWindow(Session(new_document(np.array([[4, 1.56], [1.56, 1.69]]))))  # the baseline's Σ
    work_in_background(window.session)
    warm_up(window, owns_process=True)
    window.resize(*size)
    window.show()
    if present:
        window.present(True)
        window.setGeometry(0, 0, *size)
    rest(3000)
    return window


def gaussviz(script, present):
    baseline, window = Baseline(script), open_window(present)

    def find(name):
        return next(filter(QWidget.isVisible, window.workspace.findChildren(QWidget, name)))

    def with_views(*names):
        return [*views, *map(find, names)]

    def grip(view, name):
        return view, view.grip(name).position

    plane, surface = find("plane"), find("surface")
    views = [plane.viewport(), surface.viewport()]
    whole = partial(with_views, "covariance-1-2", "line-formula")
    height, offset, mean = ([] if present else [name] for name in ("height", "offset", "mean-1"))
    level, vertical = (partial(with_views, *field, "line-formula") for field in (height, offset))
    drags = {
        "ρ slider": (None, lambda: knob_of(find, "rho"), (-12 if present else -23, 0), whole),
        "σ₁ slider": (None, lambda: knob_of(find, "std-1"), (12 if present else 33, 0), whole),
        "covariance cell": (None, lambda: (find("covariance-1-2"), (30, 15)), (-66, 0), whole),
        "eigenvector tip": (None, lambda: grip(plane, "u1"), (30, -70), whole),
        "mean": (None, lambda: grip(plane, "mean"), (70, 50), partial(with_views, *mean)),
        "level plane, in the surface": (None, lambda: grip(surface, "plane"), (0, -44), level),
        "level plane, cut away": ("cut", lambda: knob_of(find, "level"), (110, 0), level),
        "vertical plane": ("mode-vertical", lambda: grip(plane, "plane"), (0, -88), vertical),
        "orbit": (None, lambda: (surface, (surface.width() - 30, 30)), (-150, 40), lambda: views[1:]),
        "pan": (None, lambda: (plane, (90, 50)), (70, 50), with_views),
    }
    if present:  # that slider is a key away
        del drags["level plane, cut away"]
    results = {}
    for name, (command, target, reach, repainted) in drags.items():
        window.commands["reset"].trigger()
        if command:
            window.commands[command].trigger()
        window.raise_()
        rest(500)
        results[name] = drag(window, *target(), np.multiply(reach, window.session.theme.scale), repainted())
        results[name]["matplotlib"] = baseline.around()
    window.commands["reset"].trigger()
    window.raise_()
    rest(500)
    painted = Painted(whole())
    window.activateWindow()
    rest(100)
    results["[ and ] keys"] = press_keys(window, painted, 40) | {"matplotlib": baseline.around()}
    painted.close()
    baseline.process.communicate()
    rest(500)
    sharpening = math.inf
    for _attempt in range(3):
        surface.drag_background(np.array([3.0, 0.0]))
        start = time.perf_counter()
        while surface.solid.sharp:
            QApplication.processEvents()
        while not surface.solid.sharp:
            QApplication.processEvents()
        sharpening = min(sharpening, 1000 * (time.perf_counter() - start))
    return {
        "drags": results,
        "sharp after": sharpening,
        "memory": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024,
    }


if __name__ == "__main__":
    if sys.argv[1] == "baseline":
        serve_baseline(sys.argv[2])
    else:
        print(json.dumps(gaussviz(sys.argv[1], "present" in sys.argv)))
