"""The topics' tabs, and the active one's panel."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QTabBar

from gaussviz.model.document import Document
from gaussviz.text.i18n import _
from gaussviz.topics import ONE_DIMENSION, TOPICS, active_topic
from gaussviz.topics.common.panel import TopicPanel
from gaussviz.widgets.controls import column
from gaussviz.widgets.following import Pages, Panel
from gaussviz.widgets.session import Session
from gaussviz.widgets.text_field import submit_typing


class TopicTabs(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        px = self.theme.px
        self._tabs = QTabBar(drawBase=False, expanding=False)
        self._tabs.setObjectName("topics")
        self._topics = [*TOPICS.values(), ONE_DIMENSION]
        for topic in self._topics:
            self._tabs.addTab(_(topic.title))
        self._tabs.currentChanged.connect(self._open)
        layout = column(
            px(6), self._tabs, Pages(session, active_topic, lambda topic: TopicPanel(session, topic))
        )
        layout.setContentsMargins(px(10), px(1), px(10), px(7))
        self.setLayout(layout)

    def depends(self, document: Document) -> object:
        return active_topic(document)

    def refresh(self, document: Document) -> None:
        with QSignalBlocker(self._tabs):
            for index, topic in enumerate(self._topics):
                self._tabs.setTabVisible(index, (topic is ONE_DIMENSION) == (document.dim == 1))
            self._tabs.setCurrentIndex(self._topics.index(active_topic(document)))

    def _open(self, index: int) -> None:
        submit_typing()
        self.session.open_topic(list(TOPICS)[index])
