"""Runs a script as its user would. Prints the time of its first frame, and then its CPU use at rest."""

import os
import runpy
import sys
import time

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication


class FirstFrame(QObject):
    def __init__(self, classes):
        super().__init__()
        self.waiting = set(classes)

    def eventFilter(self, widget, event):
        if event.type() == QEvent.Type.Paint:
            self.waiting -= {type(widget).__name__, type(widget.parent()).__name__}
            if not self.waiting:
                QApplication.instance().removeEventFilter(self)
                QTimer.singleShot(0, report_frame)
        return False


def report_frame():
    QApplication.sync()
    print(time.time(), flush=True)
    if not MEASURE_IDLE:
        os._exit(0)
    QTimer.singleShot(4000, start_idle)


def start_idle():
    used = time.process_time()
    QTimer.singleShot(3000, lambda: report_idle(used))


def report_idle(used_before):
    print((time.process_time() - used_before) / 3, flush=True)
    os._exit(0)


if __name__ == "__main__":
    script, classes, MEASURE_IDLE = sys.argv[1], sys.argv[2].split(","), "idle" in sys.argv
    watcher, run_loop = FirstFrame(classes), QApplication.exec

    def watched_loop(*_application):
        QApplication.instance().installEventFilter(watcher)
        return run_loop()

    QApplication.exec = watched_loop
    sys.argv = [script]
    runpy.run_path(script, run_name="__main__")
