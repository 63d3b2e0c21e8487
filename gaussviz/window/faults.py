"""An unexpected exception is logged and shown quietly, and the window goes on."""

import logging
import platform
import sys
import traceback
from contextlib import suppress
from functools import partial
from logging.handlers import RotatingFileHandler
from types import TracebackType

import platformdirs
from PySide6.QtCore import QTimer, qVersion
from PySide6.QtWidgets import QApplication

from gaussviz.text.i18n import _
from gaussviz.version import __version__
from gaussviz.window.main_window import MainWindow

_LOG_BYTES = 500_000


class FaultReporter:
    """For `sys.excepthook`, which Qt calls for an exception in a slot or an event."""

    def __init__(self) -> None:
        self._last = ""

    def __call__(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        system = f"GaussViz {__version__}, Python {platform.python_version()}, Qt {qVersion()}"
        details = f"{system}, {platform.platform()}\n" + "".join(
            traceback.format_exception(kind, error, trace)
        )
        if details == self._last:  # a fault in painting comes again with every frame
            return
        self._last = details
        _log(details)
        sys.__excepthook__(kind, error, trace)
        QTimer.singleShot(0, partial(self._show, details))  # not in the middle of the event that failed

    def _show(self, details: str) -> None:
        windows = [
            each
            for each in QApplication.topLevelWidgets()
            if isinstance(each, MainWindow) and each.isVisible()
        ]
        if window := max(windows, key=MainWindow.isActiveWindow, default=None):
            copy = _("Copy details"), partial(QApplication.clipboard().setText, details)
            notice = window.notices.post("fault", _("Something went wrong. Your work is intact."), copy)
            # Soon after it is closed, the same fault is news again.
            notice.close_button.clicked.connect(lambda: QTimer.singleShot(2000, self._forget))

    def _forget(self) -> None:
        self._last = ""


def _log(details: str) -> None:
    with suppress(OSError):
        path = platformdirs.user_log_path("GaussViz", appauthor=False, ensure_exists=True) / "gaussviz.log"
        handler = RotatingFileHandler(path, maxBytes=_LOG_BYTES, backupCount=1, encoding="utf-8")
        handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
        handler.emit(logging.makeLogRecord({"msg": details}))
        handler.close()
