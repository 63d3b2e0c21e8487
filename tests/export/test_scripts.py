import json
import math
import os
import subprocess
import sys

import numpy as np
import pytest
from PySide6.QtWidgets import QApplication

REPORT = """
import json
curves = [line.get_xydata().tolist() for line in plane.lines if len(line.get_xydata()) > 2]
print(json.dumps({"curves": curves, "peak": float(density.max()) if "density" in dir() else None}))
"""


def run_copied_script(ui):
    ui.menu("Edit", "Copy as code", "Python")
    script = QApplication.clipboard().text()
    assert len(script.splitlines()) < 36
    environment = os.environ | {"MPLBACKEND": "Agg"}
    done = subprocess.run(
        [sys.executable, "-c", script + REPORT], env=environment, capture_output=True, check=True
    )
    return json.loads(done.stdout)


@pytest.mark.parametrize(("cov", "mean"), [("5,2;2,2", "1,-2"), ("5,2,1;2,2,0;1,0,3", "1,-2,9")])
def test_the_python_script_draws_this_gaussian(open_window, cov, mean):
    drawn = run_copied_script(open_window(cov, mean))
    x, y = (np.array(drawn["curves"]) - (1, -2)).T
    assert np.allclose((2 * x**2 - 4 * x * y + 5 * y**2) / 6, [1, 4, 9])  # Σ⁻¹ = [[2, −2], [−2, 5]] / 6
    assert drawn["peak"] == pytest.approx(1 / (math.tau * math.sqrt(6)), rel=1e-3)


def test_a_singular_gaussians_script_draws_its_line(open_window):
    drawn = run_copied_script(open_window("4,2;2,1"))
    x, y = np.array(drawn["curves"]).T
    assert np.allclose(x, 2 * y, atol=1e-6)
    assert drawn["peak"] is None


def test_the_script_has_every_visible_valid_gaussian(ui):
    ui.menu("Examples", "Three clouds")
    drawn = run_copied_script(ui)
    outermost = np.array(drawn["curves"])[[2, 5]]
    assert len(drawn["curves"]) == 6
    assert outermost.max(axis=1) == pytest.approx(np.array([[3, 3], [6, -3.5]]), abs=1e-3)


def test_the_script_of_one_dimension_draws_the_curve(open_window):
    x, y = np.array(run_copied_script(open_window("4", "1"))["curves"][0]).T
    assert y == pytest.approx(np.exp(-((x - 1) ** 2) / 8) / math.sqrt(8 * math.pi))
