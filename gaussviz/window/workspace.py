"""Arranges the editor, the two views and the topics, at one scale."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QFrame, QSplitter, QWidget

from gaussviz.editor.chooser import Chooser
from gaussviz.editor.panel import Editor
from gaussviz.widgets.controls import STRETCH, Card, column, holding, row
from gaussviz.widgets.session import Session
from gaussviz.window.actions import Actions
from gaussviz.window.command import GAUSSIANS
from gaussviz.window.lesson_strip import LessonStrip
from gaussviz.window.slots import Slots
from gaussviz.window.topic_tabs import TopicTabs

_EDITOR_WIDTH, _TOPICS_HEIGHT, _GAP = 258, 190, 8
_NARROW = 1120
_ACROSS, _DOWN = Qt.Orientation.Horizontal, Qt.Orientation.Vertical


class TopBar(QFrame):
    def __init__(self, session: Session, actions: Actions) -> None:
        super().__init__()
        px = session.theme.px
        self._files = holding(row(0, *map(actions.button, ("open", "save", "export"))))
        self._history = holding(row(0, *map(actions.button, ("undo", "redo", "reset"))))
        menus = column(0, STRETCH, row(0, actions.menu_bar()), STRETCH)
        layout = row(px(12), menus, STRETCH, self._files, self._history, actions.button("present"))
        layout.setContentsMargins(px(8), px(4), px(8), px(5))
        self.setLayout(layout)

    def suit(self, width: float) -> None:
        """The menus have these too."""
        self._files.setVisible(width >= 1100)
        self._history.setVisible(width >= 930)


class Workspace(QWidget):
    def __init__(self, session: Session, actions: Actions) -> None:
        super().__init__()
        self._theme, px = session.theme, session.theme.px
        self.editor, self.chooser = Editor(session), Chooser(session, actions.menu(GAUSSIANS))
        editor = Card(column(0, self.chooser, self.editor, margin=px(1)))
        editor.setMinimumWidth(px(_EDITOR_WIDTH - 18))
        self._topics, self._top = Card(column(0, TopicTabs(session))), TopBar(session, actions)
        views = column(px(_GAP), LessonStrip(session, actions), Slots(session, actions))
        views.setStretch(1, 1)
        self._beside = self._split(
            "beside", _DOWN, [(holding(views), 1, 1), (self._topics, 0, px(_TOPICS_HEIGHT))]
        )
        columns = self._split("columns", _ACROSS, [(editor, 0, px(_EDITOR_WIDTH)), (self._beside, 1, 1)])
        self._under = self._split("under", _DOWN, [(columns, 1, 1)])
        layout = column(0, self._top, column(0, self._under, margin=px(_GAP)))
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def suit(self, window: QSize) -> None:
        """In a squarish or narrow window, the topics take the whole width, under the editor."""
        wide = window.width() >= self._theme.px(_NARROW)
        splitter = self._beside if wide and window.width() >= 1.5 * window.height() else self._under
        self._top.suit(window.width() / self._theme.scale)
        if splitter.count() == 1:
            splitter.addWidget(self._topics)
            splitter.setSizes([1, self._theme.px(_TOPICS_HEIGHT)])

    def _split(
        self, name: str, orientation: Qt.Orientation, parts: Sequence[tuple[QWidget, int, int]]
    ) -> QSplitter:
        """Each part comes with its share of spare room, and its size."""
        splitter = QSplitter(orientation, childrenCollapsible=False)
        splitter.setObjectName(name)
        splitter.setHandleWidth(self._theme.px(_GAP))
        for index, (widget, stretch, _size) in enumerate(parts):
            splitter.addWidget(widget)
            splitter.setStretchFactor(index, stretch)
        splitter.setSizes([size for _widget, _stretch, size in parts])
        return splitter
