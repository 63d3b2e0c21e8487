"""Arranges a topic: its controls, its plot, and its explanation or a message."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStackedLayout

from gaussviz.model.document import Document
from gaussviz.topics.common.controls import Controls
from gaussviz.topics.common.derivation import Derivation
from gaussviz.topics.common.topic import Topic
from gaussviz.widgets.controls import STRETCH, column, holding, label, row
from gaussviz.widgets.following import Panel
from gaussviz.widgets.message import MessageBar
from gaussviz.widgets.session import Session
from gaussviz.widgets.veil import Veil


def topic_controls(session: Session, topic: Topic, bar: MessageBar) -> Controls:
    controls = Controls(session, bar, topic.obstacle, partial(topic.toggle_play, session))
    controls.setLayout(topic.controls(controls))
    controls.setFixedWidth(session.theme.px(326))
    return controls


class TopicPanel(Panel):
    def __init__(self, session: Session, topic: Topic) -> None:
        super().__init__(session)
        self.setAutoFillBackground(True)  # opaque, so Qt does not repaint the card behind each number
        px, self._obstacle, self._is_wide = self.theme.px, topic.obstacle, topic.is_wide
        self._bar = bar = MessageBar(session, "topic-message")
        controls = topic_controls(session, topic, bar)
        self._plot = topic.plot(session)
        self._plot.setMinimumSize(px(140), px(110))
        Veil(session, self._plot, "shape")
        self._nothing = label("")
        self._nothing.setObjectName("obstacle")
        self._nothing.setWordWrap(True)
        self._nothing.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._words = QStackedLayout()
        layout = row(px(10), controls)
        layout.addWidget(self._plot, 9)
        layout.addLayout(self._words, 15)
        self.setLayout(layout)
        # Only now: a stack shows its first page at once, and without a parent that is a window.
        for page in (
            topic.explanation(session, topic.obstacle)
            if topic.explanation
            else Derivation(session, topic.lines, topic.obstacle),
            self._nothing,
            holding(column(0, bar, STRETCH)),
        ):
            self._words.addWidget(page)
        bar.toggled.connect(lambda: self.refresh(session.document))

    def depends(self, document: Document) -> object:
        return self._obstacle(document), self._is_wide(document)

    def refresh(self, document: Document) -> None:
        obstacle = self._obstacle(document)
        self._plot.setVisible(not obstacle and not self._is_wide(document))
        self._nothing.setText(obstacle)
        self._words.setCurrentIndex(2 if self._bar.text() else 1 if obstacle else 0)
