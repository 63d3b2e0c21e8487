"""Times work in many dimensions against the 2-D frame, which is timed around it. Prints JSON."""

import json
import statistics
import time

import numpy as np
from frames import open_window, rest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget
from topics import timed

from gaussviz.controllers import projecting
from gaussviz.controllers.loading import example_document, new_document, table_document
from gaussviz.model.table import Table

RANDOM = np.random.default_rng(6)


def correlated(count, dim):
    return (
        RANDOM.normal(size=(count, dim)) + RANDOM.normal(size=(count, 3)) @ RANDOM.normal(size=(3, dim)) / 2
    )


def choosing(window, document):
    """From a click in the pairs view until all is painted; each time a pair that is new."""
    window.session.start_over(document)
    rest(2500)
    pairs, times = next(each for each in window.findChildren(QWidget, "pairs") if each.isVisible()), []
    for row in range(2, 12):
        point = pairs.mapTo(window, QPoint(*map(round, pairs.grid.cell(row, row - 1).center().toTuple())))
        start = time.perf_counter()
        QTest.mouseClick(window.windowHandle(), Qt.MouseButton.LeftButton, pos=point)
        for _turn in range(3):
            QApplication.processEvents()
        times.append(1000 * (time.perf_counter() - start))
        assert window.session.document.projection.pair == (row - 1, row)
        rest(200)
    return statistics.median(times)


def measure():
    window = open_window()
    start, with_pairs = window.session.document, {"slots": ("plane", "pairs")}
    twelve = new_document(np.cov(correlated(500, 12).T)).amended("view", **with_pairs)
    table = Table(
        "wide", tuple(map(str, range(100))), correlated(100_000, 100), np.arange(100_000, dtype=np.int32)
    )
    wide = table_document(table).amended("view", **with_pairs)
    work = {
        "p = 12, pairs: an entry": (timed, twelve, "entry-slider"),
        "p = 12, pairs: an eigenvector": (timed, twelve, "u1"),
        "p = 12, pairs, 200 samples: an entry": (
            timed,
            twelve.amended("samples", everywhere=True),
            "entry-slider",
        ),
        "Wine, pairs: the mean": (
            timed,
            example_document("wine").amended("view", topic="data", **with_pairs),
            "mean",
        ),
        "Wine, spectrum: an entry": (timed, example_document("wine"), "entry-slider"),
        "Chain, matrices: an entry": (
            timed,
            example_document("chain").amended("view", slots=("plane", "matrices")),
            "entry-slider",
        ),
        "Ellipsoid, partition: the held value": (timed, example_document("ellipsoid"), "held-1-slider"),
        "p = 100, 100,000 rows: the mean": (timed, wide, "mean"),
        "p = 100, 100,000 rows: another pair": (choosing, wide),
        "The same, in components": (choosing, projecting.set_principal(wide, True)),
    }
    results, before = {}, timed(window, start, None)
    for name, (run, *arguments) in work.items():
        ratios = []
        for _round in range(3):
            own, after = run(window, *arguments), timed(window, start, None)
            ratios.append(2 * own / (before + after))
            before = after
        results[name] = statistics.median(ratios)
    return results


if __name__ == "__main__":
    print(json.dumps(measure()))
