"""The topics' tabs, and the active one's panel."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QTabBar

from gaussviz.model.document import Document
from gaussviz.text.i18n import _
from gaussviz.topics import ONE_DIMENSION, TOPICS, active_topic
from gaussviz.topics.common.panel import TopicPanel
from gaussviz.widgets.controls import Readout, column, row
from gaussviz.widgets.following import Pages, Panel
from gaussviz.widgets.session import Session
from gaussviz.widgets.text_field import submit_typing
from gaussviz.widgets.theme import SMALL


class TopicTabs(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        px = self.theme.px
        self._tabs = QTabBar(drawBase=False, expanding=False)
        self._tabs.setObjectName("topics")
        self._tabs.setAccessibleName(_("Topic"))
        self._topics = [*TOPICS.values(), ONE_DIMENSION]
        for topic in self._topics:
            self._tabs.addTab(_(topic.title))
        self.pages = Pages(session, active_topic, lambda topic: TopicPanel(session, topic))
        self._tabs.currentChanged.connect(self._open)
        self._subject = Readout(self.theme, "topic-subject", size=SMALL, align=Qt.AlignmentFlag.AlignRight)
        layout = column(
            px(6),
            row(0, self._tabs, self._subject),
            self.pages,
        )
        layout.setContentsMargins(px(10), px(1), px(10), px(7))
        self.setLayout(layout)

    def depends(self, document: Document) -> object:
        return (
            active_topic(document),
            document.component.name,
            len(document.components) > 1,
            document.data.by_group,
            document.data.part,
            document.dim,
            document.condition.partitioned,
        )

    def refresh(self, document: Document) -> None:
        of_one = len(document.components) > 1 and active_topic(document) is not TOPICS["mixture"]
        text = _("Of the selected Gaussian, {name}").format(name=document.component.name)
        name, state = document.component.name * of_one, document.data
        if active_topic(document) is TOPICS["data"] and not (
            state.by_group or state.part in ("fit", "points")
        ):
            name, text = "", _("Of one Gaussian for all the rows")
        topic = document.view.topic
        of_all = topic in ("mixture", "spectrum") or (topic == "data" and document.data.part != "regions")
        variables = _("Uses all {count} variables").format(count=document.dim) * (of_all and document.dim > 2)
        if document.dim > 2 and not of_all and not (topic == "condition" and document.condition.partitioned):
            variables = _("Here Σ is the picture's 2×2")
        self._subject.set_text(" · ".join(filter(None, (variables, text * of_one))))
        if not self._subject.fits():
            # The name stays: one group's spectrum would pass for the whole table's.
            self._subject.set_text(" · ".join(filter(None, (name, variables))))
        with QSignalBlocker(self._tabs):
            for index, each in enumerate(self._topics):
                spare = each is TOPICS["spectrum"] and document.dim < 3 and topic != "spectrum"
                visible = (each is ONE_DIMENSION) == (document.dim == 1) and not spare
                # A call that changes nothing makes Qt forget to lay out an earlier change.
                if visible != self._tabs.isTabVisible(index):
                    self._tabs.setTabVisible(index, visible)
                    self._tabs.updateGeometry()
            self._tabs.setCurrentIndex(self._topics.index(active_topic(document)))

    def _open(self, index: int) -> None:
        submit_typing()
        self.session.open_topic(list(TOPICS)[index])
