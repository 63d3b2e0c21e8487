"""A lesson's words, above the views."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QLabel

from gaussviz.controllers import paging
from gaussviz.text.i18n import _
from gaussviz.widgets.controls import Card, Readout, button, column, hide_quietly, hold_height, row
from gaussviz.widgets.lesson_text import heading_of, words_of
from gaussviz.widgets.session import Session
from gaussviz.widgets.theme import LARGE
from gaussviz.window.actions import Actions


class LessonStrip(Card):
    def __init__(self, session: Session, actions: Actions) -> None:
        theme, px = session.theme, session.theme.px
        self._heading = Readout(theme, "lesson-heading", strong=True)
        self._words = QLabel(wordWrap=True, textFormat=Qt.TextFormat.RichText)
        self._words.setObjectName("lesson-words")
        self._words.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._words.setMinimumHeight(px(38))
        self._back = button(
            "‹ " + _("Back"), "lesson-back", actions["back"].trigger, actions["back"].toolTip()
        )
        self._on = button("", "lesson-on", actions["forward"].trigger, actions["forward"].toolTip())
        close = button("×", "lesson-close", actions["close-lesson"].trigger, actions["close-lesson"].text())
        layout = column(
            0,
            row(px(6), self._heading, self._back, self._on, actions.button("edit-lesson"), close),
            self._words,
        )
        layout.setContentsMargins(px(10), px(3), px(6), px(5))
        super().__init__(layout)
        self._session, self._theme = session, theme
        self._on.setAccessibleName("")  # its title says it
        self.hide()
        session.changed.connect(self._refresh)
        QTimer.singleShot(0, self, self._refresh)

    def _refresh(self) -> None:
        document = self._session.settled
        if document.lesson is None:
            hide_quietly(self)
            return
        hold_height(self, self._session.dragging)
        self._heading.set_text(heading_of(document))
        self._words.setText(words_of(document, self._theme, LARGE - 1))
        self._on.setText((_("Reveal") if document.place.asking else _("Next")) + " ›")
        self._on.setEnabled(paging.following(document) is not None)
        self._back.setEnabled(paging.preceding(document) is not None)
        self.show()
