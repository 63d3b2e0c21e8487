"""On the very first start, points at the three things to drag. Nothing is blocked."""

from PySide6.QtCore import QObject, QPoint, Qt, QTimer
from PySide6.QtWidgets import QLabel, QWidget

from gaussviz.controllers.covariance import numbers_of
from gaussviz.text.i18n import _
from gaussviz.views.canvas import Canvas
from gaussviz.widgets.controls import label
from gaussviz.widgets.session import Session
from gaussviz.widgets.slider import Slider
from gaussviz.window import settings

_SECONDS = 40


def point_out_once(window: QWidget, session: Session) -> None:
    if not settings.choice("hinted"):
        settings.remember_choice("hinted", "yes")
        Hints(window, session)


class Hints(QObject):
    """Each goes when its thing has been dragged, and all go when the window is used for something else."""

    def __init__(self, window: QWidget, session: Session) -> None:
        super().__init__(window)
        self._window, self._session, self._start, self._theme = (
            window,
            session,
            session.document,
            session.theme,
        )
        texts = {
            "rho-slider": "▲ " + _("Drag ρ"),
            "u1": "▲ " + _("Drag the arrow's tip"),
            "plane": _("Drag the plane") + " ▶",
        }
        self._labels: dict[str, QLabel] = {}
        for name, text in texts.items():
            self._labels[name] = hint = label(text, "hint")
            hint.setObjectName(f"hint-{name}")
            hint.setParent(window)
            hint.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._timer = QTimer(self, interval=200)  # handles have their places only after a paint
        self._timer.timeout.connect(self._follow)
        self._timer.start()
        QTimer.singleShot(1000 * _SECONDS, self, lambda: self._drop(*self._labels))

    def _follow(self) -> None:
        document, start = self._session.document, self._start
        form = document.component.form.kind
        moved_on = (
            document.view.topic != "slice" or document.dim != 2 or self._session.theme is not self._theme
        )
        done = {"rho-slider": form == "spreads", "u1": form == "axes", "plane": document.slice != start.slice}
        self._drop(*(name for name in self._labels if moved_on or done[name]))
        for name, hint in self._labels.items():
            point, gap = self._place_of(name), self._theme.px(14)
            hint.setVisible(point is not None)
            if point is not None:
                hint.adjustSize()
                beside = (
                    QPoint(-hint.width() - gap, -hint.height() // 2) if name == "plane" else QPoint(-gap, gap)
                )
                hint.move(point + beside)
                hint.raise_()

    def _place_of(self, name: str) -> QPoint | None:
        holder = {"u1": "plane", "plane": "surface"}.get(name, name)
        widget = next(
            (each for each in self._window.findChildren(QWidget, holder) if each.isVisible()),
            None,
        )
        if isinstance(widget, Canvas):
            points = [QPoint(*map(round, grip.position)) for grip in widget.grips if grip.id == name]
            return widget.mapTo(self._window, points[0]) if points else None
        if isinstance(widget, Slider) and not widget.visibleRegion().isEmpty():
            rho = numbers_of(self._session.document, "spreads")[2]
            return widget.mapTo(self._window, QPoint(round(widget.position_of(rho)), widget.height() // 2))
        return None

    def _drop(self, *names: str) -> None:
        for name in names:
            self._labels.pop(name).deleteLater()
        if not self._labels:
            self._timer.stop()
