from functools import partial

import pytest
from driver import Driver
from hypothesis import HealthCheck, settings
from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QApplication

from gaussviz.app import application
from gaussviz.controllers.loading import new_document
from gaussviz.files.matrix_reading import read_matrix, read_vector
from gaussviz.model.derived import derived
from gaussviz.text.i18n import set_language

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def english():
    yield
    set_language("en")
    derived.announce = None


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Settings, recovery copies and logs go to a folder of the test's own, also in a subprocess."""
    folder = tmp_path_factory.mktemp("home")
    for name in ("HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(name, str(folder))
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(folder))
    return folder


@pytest.fixture
def qtbot(qtbot):
    """Patient, since no test is about speed."""
    for name in ("waitUntil", "waitActive"):
        setattr(qtbot, name, partial(getattr(qtbot, name), timeout=60_000))
    return qtbot


@pytest.fixture
def open_window(qtbot):
    """Opens real windows, and fails if a test leaves another one behind."""
    drivers = []

    def open_window(cov="5,2;2,2", mean=None, size=(1280, 720), language="en"):
        application(language)
        document = new_document(read_matrix(cov), None if mean is None else read_vector(mean))
        drivers.append(Driver(qtbot, document, size))
        return drivers[-1]

    yield open_window
    for driver in drivers:
        driver.close()
    assert [widget for widget in QApplication.topLevelWidgets() if widget.isVisible()] == []


@pytest.fixture
def ui(open_window):
    """On Σ = [[5, 2], [2, 2]], whose eigenvalues are 6 and 1."""
    return open_window()
