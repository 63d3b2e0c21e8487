"""The layout for a projector: the formula on top, Σ at the side, and large views."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QLayout, QSizePolicy, QWidget

from gaussviz.editor.chooser import Chooser
from gaussviz.editor.large import LargeNumbers
from gaussviz.editor.panel import Editor
from gaussviz.model.document import Document
from gaussviz.text.i18n import _
from gaussviz.topics import TOPICS, active_topic
from gaussviz.topics.common.panel import topic_controls
from gaussviz.topics.slots import make_view
from gaussviz.widgets.controls import STRETCH, Choices, column, hide_quietly, holding, row
from gaussviz.widgets.following import Pages, Panel
from gaussviz.widgets.message import MessageBar
from gaussviz.widgets.session import Session
from gaussviz.widgets.veil import Veil
from gaussviz.window.actions import Actions
from gaussviz.window.command import GAUSSIANS, Drawer
from gaussviz.window.headline import Headline
from gaussviz.window.slots import Slots

_WIDTH, _HEIGHT = 768, 432  # what it needs at scale 1. At 1280×720, the smallest text then has 20 pixels.
_DRAWERS: dict[Drawer, int] = {"numbers": 216, "topic": 328, "editor": 258}


def presenting_scale(size: QSize) -> float:
    return max(min(size.width() / _WIDTH, size.height() / _HEIGHT), 0.75)


class Presentation(QFrame):
    def __init__(self, session: Session, actions: Actions) -> None:
        super().__init__()
        self._theme, px = session.theme, session.theme.px
        bar = MessageBar(session, "topic-message")
        self.editor, self.chooser = Editor(session), Chooser(session, actions.menu(GAUSSIANS))
        self.editor.refused.connect(
            lambda: None if self.editor.isVisible() else actions["drawer-editor"].trigger()
        )
        numbers = Pages(
            session, lambda document: min(document.dim, 3), lambda _dim: LargeNumbers(session, bar)
        )
        Veil(session, numbers, "matrix")
        self._drawers: dict[Drawer, QWidget] = {
            "numbers": numbers,
            "topic": TopicDrawer(session, bar),
            "editor": holding(column(0, self.chooser, self.editor)),
        }
        keys = row(
            0, *(actions.button(name) for name in ("drawer-topic", "drawer-editor", "menu", "leave")), STRETCH
        )
        self._side = holding(column(0, *self._drawers.values(), keys))
        self._side.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Ignored)
        for each in self._drawers.values():
            each.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        rule = QFrame()
        rule.setFixedHeight(px(1))
        rule.setStyleSheet(f"background: {session.theme.border}")
        layout = column(px(3), Headline(session, bar), rule, row(px(2), self._side, Slots(session, actions)))
        layout.setStretch(2, 1)
        layout.setContentsMargins(px(8), px(5), px(4), px(1))
        layout.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self.setLayout(layout)
        self.setMinimumSize(1, 1)  # the next screen may be smaller
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def open_drawer(self, drawer: Drawer) -> None:
        for name, each in self._drawers.items():
            each.show() if name == drawer else hide_quietly(each)
        self._side.setFixedWidth(self._theme.px(_DRAWERS[drawer]))


class TopicDrawer(Panel):
    """A topic's controls and its plot. Its formula is in the headline."""

    def __init__(self, session: Session, bar: MessageBar) -> None:
        super().__init__(session)
        self._choice = Choices(
            "topic-choice", _("Topic"), lambda index: session.open_topic(list(TOPICS)[index])
        )
        self._choice.setProperty("role", "heading")
        controls = Pages(session, active_topic, lambda topic: topic_controls(session, topic, bar))
        self._plot = make_view(session, "topic")
        Veil(session, self._plot, "shape")
        layout = column(self.theme.px(2), self._choice, controls, self._plot)
        layout.setStretch(2, 1)
        self.setLayout(layout)

    def depends(self, document: Document) -> object:
        return document.view.topic, min(document.dim, 3)

    def refresh(self, document: Document) -> None:
        titles = [_(topic.title) for topic in TOPICS.values()]
        self._choice.show_choice(titles, list(TOPICS).index(document.view.topic))
        self._choice.setVisible(document.dim > 1)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._plot.setVisible(self.height() > self.theme.px(255))
