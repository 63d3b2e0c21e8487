"""Twenty minutes of dragging, playing and switching topics, and what that does to the memory in use."""

import itertools
import resource
import sys
import time
from pathlib import Path

import numpy as np
from frames import LEFT, PLAIN
from PySide6.QtCore import QPoint, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gaussviz import app
from gaussviz.controllers.loading import example_document, starting_document
from gaussviz.topics import TOPICS
from gaussviz.views.canvas import Canvas

WARM_UP, MINUTES = 2, float(sys.argv[1]) if sys.argv[1:] else 20


def megabytes():
    return int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize() / 2**20


def lecture(window):
    """Yields after each input. It runs in the real event loop, which also deletes what is due."""
    random, handle = np.random.default_rng(0), window.windowHandle()
    for example in itertools.cycle(["positive", "faithful", "three-clouds", "ellipsoid", "iris-4d"]):
        window.session.do(lambda _document, name=example: example_document(name))
        for topic in TOPICS:
            window.commands[f"topic-{topic}"].trigger()
            yield from range(5)
            for view in filter(Canvas.isVisible, window.findChildren(Canvas)):
                place = view.grips[random.integers(len(view.grips))].position if view.grips else (60, 60)
                start, reach = (
                    view.mapTo(window, QPoint(*map(round, place))),
                    QPoint(*random.integers(-2, 3, 2).tolist()),
                )
                QTest.mousePress(handle, LEFT, PLAIN, start, 0)
                for step in range(1, 13):
                    yield QTest.mouseMove(handle, start + reach * step, 0)
                QTest.mouseRelease(handle, LEFT, PLAIN, start + reach * 12, 0)
            window.commands["sweep"].trigger()
            yield from range(20)


if __name__ == "__main__":
    app.application("en")
    window = app.open_window(starting_document(), starting_document())
    inputs, readings, started = lecture(window), [], time.monotonic()

    def go_on():
        next(inputs)
        readings.append(((time.monotonic() - started) / 60, megabytes()))
        QTimer.singleShot(1, go_on if readings[-1][0] < WARM_UP + MINUTES else QApplication.exit)

    QTimer.singleShot(500, go_on)
    QApplication.exec()
    minutes, used = np.transpose(readings)
    means = [used[minutes.astype(int) == minute].mean() for minute in range(WARM_UP - 1, int(minutes[-1]))]
    print(f"\nMB by the minute, over {len(readings):,} turns:", *(f"{each:.0f}" for each in means))
    print(f"Growth after warm-up: {means[-1] / means[0] - 1:.1%} (goal: under 10%)")
