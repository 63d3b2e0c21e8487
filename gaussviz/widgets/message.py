"""An inline message with its offers. It takes no room while there is nothing to say."""

import re
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QLabel, QPushButton, QVBoxLayout
from shiboken6 import isValid

from gaussviz.controllers.problems import InvalidEdit, Problem
from gaussviz.model.document import Document, Edit
from gaussviz.model.rows import rows_of
from gaussviz.text.parsing import UnreadableText
from gaussviz.widgets.controls import WrappingButton, hide_quietly
from gaussviz.widgets.session import Session


class MessageBar(QFrame):
    """Shows a refusal until the work changes, and otherwise the standing problem, if any."""

    toggled = Signal()

    def __init__(self, session: Session, name: str) -> None:
        super().__init__()
        self.setObjectName(name)
        self._session = session
        self._standing: Problem | None = None
        self._refusal: tuple[Problem, Document] | None = None
        self._shown: Problem | None = None
        self._buttons: list[QPushButton] = []
        self._label = QLabel(wordWrap=True, textFormat=Qt.TextFormat.PlainText)
        self._label.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._layout = QVBoxLayout(self)
        self._layout.setContentsMargins(*[session.theme.px(7)] * 4)
        self._layout.setSpacing(session.theme.px(4))
        self._layout.addWidget(self._label)
        session.changed.connect(self._update)
        self.hide()

    def text(self) -> str:
        return self._label.text().replace("\u00a0", " ")

    def set_standing(self, problem: Problem | None) -> None:
        self._standing = problem
        self._update()

    def attempt(self, edit: Edit) -> bool:
        """Makes the edit, or says why not."""
        try:
            self._session.do(edit)
        except InvalidEdit as error:
            self.refuse(error.problem)
        except UnreadableText as error:
            self.refuse(Problem(str(error)))
        else:
            self.refuse(None)
        return self._refusal is None

    def attempt_fit(self, edit: Edit, always_slow: bool = False) -> None:
        """For an edit that goes through the rows."""
        if always_slow or rows_of(self._session.document).large or self._session.document.dim > 12:
            self._session.do_slowly(edit, self._refuse_error)
        else:
            self.attempt(edit)

    def _refuse_error(self, error: ValueError) -> None:
        if isValid(self):
            self.refuse(error.problem if isinstance(error, InvalidEdit) else Problem(str(error)))

    def refuse(self, problem: Problem | None) -> None:
        self._refusal = (problem, self._session.document) if problem else None
        self._update()

    def _update(self) -> None:
        if self._refusal and not self._refusal[1].same_work(self._session.document):
            self._refusal = None
        problem = self._refusal[0] if self._refusal else self._standing
        if problem is self._shown:
            return
        if self._session.dragging:  # nothing may move a control under the pointer
            if self.isVisible():
                self.setFixedHeight(self.height())
                self._label.setText(_unbroken(problem.text) if problem else "")
                for button in self._buttons:
                    button.setEnabled(False)
                self._shown = Problem("")
            return
        self._shown = problem
        self.setMinimumHeight(0)
        self.setMaximumHeight(1 << 20)
        self._label.setText(_unbroken(problem.text) if problem else "")
        for button in self._buttons:
            hide_quietly(button)
            button.deleteLater()
        self._buttons = []
        for offer in problem.offers if problem else ():
            button = WrappingButton(offer.title, self._session.theme)
            button.clicked.connect(partial(self._accept, offer.edit))
            self._layout.addWidget(button)
            self._buttons.append(button)
        self.setVisible(problem is not None)
        self.toggled.emit()

    def _accept(self, edit: Edit, _checked: bool = False) -> None:
        self.attempt_fit(edit)


def _unbroken(text: str) -> str:
    """Keeps an equation or an interval on one line."""
    return re.sub(r"\[\S+ \S+\]| = ", lambda found: found[0].replace(" ", "\u00a0"), text)
