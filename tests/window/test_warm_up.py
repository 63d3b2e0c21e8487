"""In a process of its own, since SciPy loads once and the BLAS limit is the whole process's."""

import subprocess
import sys

import pytest

WATCHING = """
import os, sys
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from threadpoolctl import threadpool_info, threadpool_limits
import gaussviz
from gaussviz.cli import main
from gaussviz.widgets.jobs import Jobs

def report(app):
    if "scipy.integrate" not in sys.modules:
        return QTimer.singleShot(50, lambda: report(app))
    for window in app.topLevelWidgets():
        for jobs in window.findChildren(Jobs):
            jobs.wait()
    ours = [each["num_threads"] for each in threadpool_info() if "numpy" in each["filepath"]]
    print("scipy.special" in sys.modules, *ours, flush=True)
    os._exit(0)

threadpool_limits(2)
app = QApplication([])
QTimer.singleShot(0, lambda: report(app))
"""
RACING = """
import sys, time
from concurrent.futures import ThreadPoolExecutor
from gaussviz import Gaussian

sys.setswitchinterval(0.0005)
plane, space = Gaussian([0, 0], [[2, 1], [1, 2]]), Gaussian([0, 0, 0], [[2, 1, 0], [1, 2, 0], [0, 0, 5]])
with ThreadPoolExecutor() as pool:
    values = pool.submit(lambda: space.eigenvalues[0])
    time.sleep(0.02)
    inside, quadrant = pool.submit(space.probability, 2), pool.submit(plane.box_probability, [0, 0], [99, 99])
print(*(f"{each.result():.4f}" for each in (values, inside, quadrant)))
"""


def printed(script):
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


@pytest.mark.parametrize(
    ("opening", "threads"), [("main([])", "1"), ("gaussviz.show([[2, 1], [1, 2]], block=True)", "2")]
)
def test_an_idle_window_loads_scipy_and_only_the_app_limits_blas(opening, threads):
    assert printed(WATCHING + opening) == ["True", threads]


def test_threads_that_need_scipy_at_once_all_get_their_answer():
    assert printed(RACING) == ["5.0000", "0.7385", "0.3333"]
