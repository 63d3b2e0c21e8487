"""Arranges the editor, the two views and the topics, at one scale."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QFrame, QLayout, QSplitter, QWidget

from gaussviz.editor.chooser import Chooser
from gaussviz.editor.panel import Editor
from gaussviz.model.document import Document
from gaussviz.widgets.controls import STRETCH, column, row
from gaussviz.widgets.following import Panel
from gaussviz.widgets.session import Session
from gaussviz.window.actions import Actions
from gaussviz.window.command import GAUSSIANS
from gaussviz.window.slots import Slot
from gaussviz.window.style import style_sheet
from gaussviz.window.topic_tabs import TopicTabs

_EDITOR_WIDTH, _TOPICS_HEIGHT, _GAP = 258, 190, 8
_ACROSS, _DOWN = Qt.Orientation.Horizontal, Qt.Orientation.Vertical


def is_squarish(size: QSize) -> bool:
    return size.width() < 1.5 * size.height()


class Card(QFrame):
    def __init__(self, layout: QLayout) -> None:
        super().__init__()
        self.setLayout(layout)


class TopBar(QFrame):
    """It is for the lecturer and not the room, so presenting enlarges it less."""

    def __init__(self, session: Session, actions: Actions, presenting: bool) -> None:
        super().__init__()
        theme = replace(session.theme, scale=max(1.0, session.theme.scale / 1.4))
        px = theme.px
        self.setStyleSheet(style_sheet(theme))
        menus = actions.menu_bar()
        history = row(0, *map(actions.button, ("undo", "redo", "reset")))
        files = row(0, *map(actions.button, () if presenting else ("open", "save", "export")))
        layout = row(
            px(16),
            column(0, STRETCH, row(0, menus), STRETCH),
            STRETCH,
            files,
            history,
            actions.button("leave" if presenting else "present"),
        )
        layout.setContentsMargins(px(8), px(4), px(8), px(5))
        self.setLayout(layout)


class Workspace(Panel):
    def __init__(self, session: Session, actions: Actions, presenting: bool) -> None:
        super().__init__(session)
        px = self.theme.px
        self._presenting = presenting
        self.editor = Editor(session)
        self.chooser = Chooser(session, actions.menu(GAUSSIANS))
        self._slots = [Card(column(0, Slot(session, actions, index, presenting))) for index in (0, 1)]
        editor, topics = (
            Card(column(0, self.chooser, self.editor, margin=px(1))),
            Card(column(0, TopicTabs(session))),
        )
        editor.setMinimumWidth(px(_EDITOR_WIDTH - 18))
        views = self._split("views", _ACROSS, [(slot, 1, 1000) for slot in self._slots])
        self._beside = self._split("beside", _DOWN, [(views, 1, 1), (topics, 0, px(_TOPICS_HEIGHT))])
        columns = [(editor, 0, px(_EDITOR_WIDTH - 18 * presenting)), (self._beside, 1, 1)]
        self._under = self._split("under", _DOWN, [(self._split("columns", _ACROSS, columns), 1, 1)])
        self._topics_card = topics
        self.setLayout(column(0, self._under, margin=px(4 if presenting else _GAP)))

    def suit(self, window: QSize) -> None:
        """In a squarish window, and when presenting, the topics take the whole width, under the editor."""
        splitter = self._under if self._presenting or is_squarish(window) else self._beside
        if splitter.count() == 1:
            splitter.addWidget(self._topics_card)
            splitter.setSizes([1, self.theme.px(_TOPICS_HEIGHT)])

    def depends(self, document: Document) -> object:
        return document.view.maximised

    def refresh(self, document: Document) -> None:
        for index, slot in enumerate(self._slots):
            slot.setVisible(document.view.maximised in (None, index))

    def _split(
        self, name: str, orientation: Qt.Orientation, parts: Sequence[tuple[QWidget, int, int]]
    ) -> QSplitter:
        """Each part comes with its share of spare room, and its size."""
        splitter = QSplitter(orientation, childrenCollapsible=False)
        splitter.setObjectName(name)
        splitter.setHandleWidth(self.theme.px(4 if self._presenting else _GAP))
        for index, (widget, stretch, _size) in enumerate(parts):
            splitter.addWidget(widget)
            splitter.setStretchFactor(index, stretch)
        splitter.setSizes([size for _widget, _stretch, size in parts])
        return splitter
