import os
import subprocess
import sys
import textwrap

import pytest

import gaussviz

HELPERS = """
import gaussviz
def windows():
    from PySide6.QtWidgets import QApplication, QMainWindow
    return [w for w in QApplication.topLevelWidgets() if isinstance(w, QMainWindow) and w.isVisible()]
def report():
    print("shown", sorted(w.session.document.component.matrix.tolist() for w in windows()), flush=True)
"""


def shown_by(script, *program, **options):
    script = HELPERS + textwrap.dedent(script)
    done = subprocess.run(
        [sys.executable, *program, script], capture_output=True, text=True, timeout=60, **options
    )
    assert done.returncode == 0, done.stderr
    return [line for line in done.stdout.splitlines() if line.startswith("shown")]


def test_a_script_waits_for_each_window_in_turn():
    script = """
    import scipy.stats
    from gaussviz import app
    from PySide6.QtCore import QTimer
    opening = app.open_window
    def open_and_close_soon(*arguments):
        QTimer.singleShot(300, lambda: (report(), windows()[0].close()))
        return opening(*arguments)
    app.open_window = open_and_close_soon
    gaussviz.show(gaussviz.Gaussian([0, 0], [[4, 1], [1, 2]]))
    gaussviz.show(scipy.stats.multivariate_normal([1, 2], 3))
    report()
    """
    assert shown_by(script, "-c") == [
        "shown [[[4.0, 1.0], [1.0, 2.0]]]",
        "shown [[[3.0, 0.0], [0.0, 3.0]]]",
        "shown []",
    ]


def test_ipython_gets_its_prompt_back_with_the_windows_open():
    script = """
    gaussviz.show(gaussviz.Gaussian([0, 0], [[4, 1], [1, 2]]))
    gaussviz.show(gaussviz.Gaussian([0, 0], [[9, 0], [0, 1]]))
    report()
    """
    shown = shown_by(
        script, "-m", "IPython", "--gui=qt", "--no-simple-prompt", "-c", stdin=subprocess.DEVNULL
    )
    assert shown == ["shown [[[4.0, 1.0], [1.0, 2.0]], [[9.0, 0.0], [0.0, 1.0]]]"]


def test_something_else_is_refused_by_name():
    with pytest.raises(TypeError, match="not this str"):
        gaussviz.show("a Gaussian")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_without_a_display_python_survives(monkeypatch):
    for name in {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"} & set(os.environ):
        monkeypatch.delenv(name)
    with pytest.raises(ValueError, match="no display"):
        gaussviz.show(gaussviz.Gaussian([0, 0], [[1, 0], [0, 1]]))


@pytest.mark.skipif(sys.platform == "win32", reason="it has no such signal")
def test_ctrl_c_stops_a_script_that_waits():
    script = """
    import os, signal, threading, time
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job starts with it ignored
    def interrupt():
        while signal.getsignal(signal.SIGINT) is signal.default_int_handler:
            time.sleep(0.05)
        os.kill(os.getpid(), signal.SIGINT)
    threading.Thread(target=interrupt).start()
    try:
        gaussviz.show([gaussviz.Gaussian(0, 1), gaussviz.Gaussian(2, 3)])
    except KeyboardInterrupt:
        report()
    """
    assert shown_by(script, "-c") == ["shown []"]
