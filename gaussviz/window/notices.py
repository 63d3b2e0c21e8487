"""Quiet notices that float over the window, so that they move no control and block nothing."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtWidgets import QFrame, QWidget

from gaussviz.text.i18n import _
from gaussviz.widgets.controls import button, hide_quietly, label, row
from gaussviz.widgets.session import Session

Choice = tuple[str, Callable[[], object]]

_PASSING_MS = 3000


class Notice(QFrame):
    def __init__(
        self,
        window: QWidget,
        session: Session,
        name: str,
        text: str,
        choices: tuple[Choice, ...],
        close: Callable[[], None],
    ) -> None:
        super().__init__(window)
        self.setObjectName(f"{name}-notice")
        px = session.theme.px
        self._label = label(text)
        buttons = [button(title, f"{name}-choice-{index}", run) for index, (title, run) in enumerate(choices)]
        self.close_button = button("×", f"{name}-close", close, _("Close"))
        layout = row(px(6), self._label, *buttons, self.close_button)
        layout.setContentsMargins(px(12), px(6), px(6), px(6))
        layout.setStretch(0, 1)
        self.setLayout(layout)

    def text(self) -> str:
        return self._label.text()

    def set_text(self, text: str) -> None:
        self._label.setText(text)

    def fit(self, room: int) -> None:
        self._label.setWordWrap(False)
        width = min(self.sizeHint().width() + 2, room)
        self._label.setWordWrap(True)
        self._label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.resize(width, self.heightForWidth(width))


class Notices(QObject):
    """One notice per name: a new one takes the place of the old."""

    def __init__(self, window: QWidget, session: Session) -> None:
        super().__init__(window)
        self._window, self._session = window, session
        self._notices: dict[str, Notice] = {}

    def post(self, name: str, text: str, *choices: Choice, problem: bool = False) -> Notice:
        self.withdraw(name)
        notice = self._notices[name] = Notice(
            self._window, self._session, name, text, choices, partial(self.withdraw, name)
        )
        notice.setProperty("problem", problem)
        notice.show()
        self.arrange()
        return notice

    def confirm(self, name: str, text: str) -> None:
        """Says that something worked, and goes by itself."""
        notice = self.post(name, text)
        QTimer.singleShot(_PASSING_MS, notice, lambda: self.withdraw(name))

    def reword(self, name: str, text: str) -> bool:
        """Says whether there was such a notice."""
        if notice := self._notices.get(name):
            notice.set_text(text)
            self.arrange()
        return notice is not None

    def withdraw(self, name: str) -> None:
        if notice := self._notices.pop(name, None):
            hide_quietly(notice)
            notice.deleteLater()
            self.arrange()

    def arrange(self) -> None:
        px = self._session.theme.px
        top = px(34)
        for name, notice in self._notices.items():
            notice.setHidden(name == "recovery" and self._session.theme.presenting)  # it can wait
            if notice.isHidden():
                continue
            notice.fit(min(px(760), self._window.width() - px(40)))
            notice.move((self._window.width() - notice.width()) // 2, top)
            notice.raise_()
            top += notice.height() + px(4)
