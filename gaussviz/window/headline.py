"""The active formula, at the top of the projected picture, where no head hides it."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from gaussviz.controllers import paging
from gaussviz.controllers.drafts import explain_draft
from gaussviz.controllers.projecting import slots_of
from gaussviz.model.document import Document
from gaussviz.topics import active_topic
from gaussviz.topics.common.controls import but_for_orbit
from gaussviz.topics.common.derivation import LineBody, line_index
from gaussviz.widgets.controls import STRETCH, column, hold_height
from gaussviz.widgets.following import Panel
from gaussviz.widgets.lesson_text import heading_of, words_of
from gaussviz.widgets.message import MessageBar
from gaussviz.widgets.rich_text import styled
from gaussviz.widgets.session import Session
from gaussviz.widgets.theme import BODY, LARGE

_LARGER = 1.3  # so that its numbers are among the main ones
_TERMS_HEIGHT = 92


class Headline(Panel):
    def __init__(self, session: Session, bar: MessageBar) -> None:
        super().__init__(session)
        self._bar = bar
        self._words = QLabel(wordWrap=True, textFormat=Qt.TextFormat.RichText)
        self._words.setObjectName("line-words")
        self._body = LineBody(self.theme, "line", _TERMS_HEIGHT, narrow=True, larger=_LARGER)
        self._lesson = QLabel(wordWrap=True, textFormat=Qt.TextFormat.RichText)
        self._lesson.setObjectName("lesson-words")
        self._lesson.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._lesson.setMinimumHeight(self.theme.px(54))
        self.setLayout(column(self.theme.px(2), self._lesson, self._body, self._words, bar, STRETCH))
        bar.toggled.connect(lambda: self.refresh(session.document))

    def depends(self, document: Document) -> object:
        return but_for_orbit(document), self.session.dragging

    def refresh(self, document: Document) -> None:
        hold_height(self, self.session.dragging)
        topic, theme = active_topic(document), self.theme
        lines, problem = topic.lines_now(document), explain_draft(document)
        line = lines[index := line_index(document, len(lines))] if lines else None
        secret = "results" in document.view.hidden
        if line:
            self._body.show_line(line, document)
            place = f" ({index + 1}/{len(lines)})" * (len(lines) > 1)
            text = styled(line.title + place, theme, theme.text, BODY, strong=True) + 3 * "&nbsp;"
            text += styled(line.words * (not secret), theme, theme.muted, BODY)
        else:
            words = "?" if secret else problem.text if problem else topic.obstacle(document)
            text = styled(words, theme, theme.error if problem else theme.text, LARGE)
        in_a_view = line is not None and bool(line.terms) and "matrices" in slots_of(document)
        wanted = document.lesson is None or paging.shows_formula(document)
        self._body.setVisible(line is not None and wanted and not in_a_view and not self._bar.text())
        self._words.setVisible(not self._bar.text() and not document.lesson)
        self._lesson.setVisible(not self._bar.text() and bool(document.lesson))
        if document.lesson:
            count = f"{document.place.step + 1}/{len(document.lesson.steps)}"
            place = heading_of(document) if document.place.step == 0 else count
            words = words_of(self.session.settled, theme, BODY + 1)
            self._lesson.setText(
                styled(place, theme, theme.muted, BODY + 1, strong=True) + 3 * "&nbsp;" + words
            )
        self._words.setText(text)
