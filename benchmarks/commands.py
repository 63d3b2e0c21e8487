"""Times each command of the window, files, exports and the command line, on a small and a large scene."""

import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np
from frames import rest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QDialog
from tables import write

from gaussviz import app
from gaussviz.controllers.loading import starting_document, table_document
from gaussviz.controllers.scenes import open_scene
from gaussviz.export.job import export_now
from gaussviz.export.request import Request
from gaussviz.files.scene import scene_bytes
from gaussviz.files.tables import load_table
from gaussviz.files.writing import write_atomically
from gaussviz.window.commands import COMMANDS
from gaussviz.window.warm_up import warm_up

ROWS = 300_000


def milliseconds(work):
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)


def until_painted(action):
    action.trigger()
    for _turn in range(3):
        QApplication.processEvents()
    QApplication.sync()


def command_times(document):
    """How long the window does not answer, at the first use. Each starts from the same scene."""
    window, times = app.open_window(document, document), {}
    warm_up(window, owns_process=True)
    rest(3000)
    for command in COMMANDS:
        window.scenes.adopt(document, None)
        rest(120)
        if command.enabled(window) and command.id != "quit":
            times[command.id] = milliseconds(partial(until_painted, window.commands[command.id]))
            window.session.work.wait()
            for each in (QApplication.activePopupWidget(), *window.findChildren(QDialog)):
                each and each.close()
            window.present(False)
            if command.id.startswith(("theme", "text-", "language-", "animation")):
                app.application("en")
                window.lay_out(window.size(), presenting=False)
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    window.scenes.adopt(document, None)
    window.close()
    return times


def file_times(document, path):
    work = {"save": lambda: write_atomically(path, scene_bytes(document)), "open": partial(open_scene, path)}
    for kind in ("png", "svg", "pdf"):
        work[kind] = partial(export_now, document, Request("both", kind, (1600, 700)))
    return {name: min(milliseconds(each) for _round in range(3)) for name, each in work.items()}


def command_line_times(table, scene):
    lines = {
        "list": ["list", "examples"],
        "describe": ["describe", scene],
        "render": ["render", scene, "-o", scene.with_suffix(".png")],
        "fit": ["fit", table],
    }
    run = partial(subprocess.run, check=True, capture_output=True)
    return {
        f"gaussviz {name}": min(
            milliseconds(partial(run, [sys.executable, "-m", "gaussviz", *words])) for _round in range(3)
        )
        for name, words in lines.items()
    }


def listed(times):
    return ", ".join(f"{name} {value:.0f}" for name, value in times.items())


if __name__ == "__main__":
    app.application("en")
    with tempfile.TemporaryDirectory() as folder:
        table, scene = Path(folder, "a.csv"), Path(folder, "a.gaussviz")
        for title, rows in (("The opening scene", 300), (f"{ROWS:,} × 10 rows", ROWS)):
            write(table, rows)
            document = table_document(load_table(table)) if rows == ROWS else starting_document()
            times = command_times(document)
            slowest = dict(sorted(times.items(), key=lambda item: -item[1])[:14])
            print(f"\n{title}, in ms. {len(times)} commands: median {np.median(list(times.values())):.0f}")
            print("  slowest:", listed(slowest))
            print(" ", listed(file_times(document, scene)))
            print(" ", listed(command_line_times(table, scene)))
