"""Times a large CSV from Open to the fitted picture, beside pandas and scikit-learn. Prints JSON."""

import json
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
from frames import Painted, drag, knob_of, rest
from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from gaussviz import app
from gaussviz.controllers.data import refit
from gaussviz.controllers.loading import starting_document
from gaussviz.window.import_dialog import ImportDialog
from gaussviz.window.warm_up import warm_up

ROWS, COLUMNS, ROUNDS = 1_000_000, 10, 3


def write(path, rows):
    rng = np.random.default_rng(0)
    values = rng.standard_normal((rows, COLUMNS)) @ rng.standard_normal((COLUMNS, COLUMNS)) + 20
    np.savetxt(
        path, values, "%.6g", ",", header=",".join(f"v{index}" for index in range(COLUMNS)), comments=""
    )


def peer(path):
    from sklearn.covariance import EmpiricalCovariance

    start = time.perf_counter()
    values = pd.read_csv(path).to_numpy()
    model = EmpiricalCovariance().fit(values)
    model.mahalanobis(values)
    return time.perf_counter() - start, model.covariance_.tolist()


def load(window, path):
    """The seconds until both views show the fit, and the longest that the window did not answer."""
    beats, before = [time.perf_counter()], window.session.document.data.table
    heart = QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    heart.timeout.connect(lambda: beats.append(time.perf_counter()))
    heart.start()
    window.scenes.open(path)
    QTest.keyClick(next(filter(QWidget.isVisible, window.findChildren(ImportDialog))), Qt.Key.Key_Return)
    while window.session.document.data.table is before:
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    views = [window.findChild(QWidget, name).viewport() for name in ("plane", "surface")]
    painted = Painted(views)
    painted.milliseconds(lambda: [view.update() for view in views])
    painted.close()
    seconds = time.perf_counter() - beats[0]
    rest(1200)  # the sharp picture and the recovery copy may stall it too
    heart.stop()
    return seconds, 1000 * float(np.diff(beats).max())


def measure(small, large):
    app.application("en")
    window = app.open_window(starting_document(), starting_document())
    warm_up(window, owns_process=True)
    rest(3000)
    window.resize(1280, 720)
    rest(500)
    load(window, small)
    rounds = []
    for _round in range(ROUNDS):
        window.session.start_over(starting_document())
        rest(300)
        theirs, cov = json.loads(subprocess.check_output([sys.executable, __file__, "peer", large]))
        rounds.append((*load(window, large), theirs))
        np.testing.assert_allclose(window.session.document.component.gaussian.cov, cov, rtol=1e-9)

    def find(name):
        return next(filter(QWidget.isVisible, window.workspace.findChildren(QWidget, name)))

    plane, surface = find("plane"), find("surface")
    views, drags = [plane.viewport(), surface.viewport()], {}
    drags["mean"] = drag(window, plane, plane.grip("mean").position, (60, 30), views, 2)
    drags["an entry"] = drag(window, *knob_of(find, "entry"), (-23, 0), views, 2)
    drags["orbit"] = drag(window, surface, (surface.width() - 30, 30), (-150, 40), views[1:], 2)
    drags["pan"] = drag(window, plane, (90, 50), (70, 50), views, 2)
    window.session.do(lambda document: refit(document).amended("data", part="points"), loads=True)
    rest(500)
    drags["a point"] = drag(
        window, plane, plane.grip("mean").position + np.array((-30, 30)), (-60, 30), views, 2
    )
    ours, stalls, theirs = zip(*rounds, strict=True)
    return {
        "seconds": statistics.median(ours),
        "peer": statistics.median(theirs),
        "stall": max(stalls),
        "memory": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024,
        "drags": {name: times["median"] for name, times in drags.items()},
    }


if __name__ == "__main__":
    if sys.argv[1:2] == ["peer"]:
        print(json.dumps(peer(sys.argv[2])))
    else:
        with tempfile.TemporaryDirectory() as folder:
            paths = Path(folder, "small.csv"), Path(folder, "large.csv")
            write(paths[0], 20_000)
            write(paths[1], ROWS)
            print(json.dumps(measure(*paths)))
