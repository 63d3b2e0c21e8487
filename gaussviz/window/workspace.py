"""Arranges the editor, the two views and the topics, at one scale."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QFrame, QLayout, QSplitter, QStackedLayout, QTabBar, QWidget

from gaussviz.controllers import contours
from gaussviz.editor.panel import Editor
from gaussviz.model.document import Document
from gaussviz.resources import resource
from gaussviz.text.i18n import _
from gaussviz.topics import TOPICS, active_overlay
from gaussviz.views.canvas import Canvas
from gaussviz.views.registry import VIEWS
from gaussviz.widgets.controls import STRETCH, Readout, column, label, row
from gaussviz.widgets.following import Panel
from gaussviz.widgets.message import MessageBar
from gaussviz.widgets.session import Session
from gaussviz.widgets.text_field import TextField
from gaussviz.window.actions import Actions
from gaussviz.window.style import style_sheet

_EDITOR_WIDTH, _TOPICS_HEIGHT, _GAP = 258, 188, 8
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
        self._actions, self._presenting = actions, presenting
        self.editor = Editor(session)
        self.views = {name: make(session, active_overlay) for name, make in VIEWS.items()}
        self._levels_bar = MessageBar(session, "levels-message")
        title = _("Contours: radii or percentages, such as 1, 2, 95%")
        self._levels = TextField("levels", title, contours.set_levels, self._levels_bar)
        self._levels.setFixedHeight(px(23))
        self._levels.setMinimumWidth(px(70))
        self._slots = {"plane": self._plane_slot(), "surface": self._surface_slot()}
        editor, topics = Card(column(0, self.editor, margin=px(1))), self._topics()
        editor.setMinimumWidth(px(_EDITOR_WIDTH - 18))
        views = self._split("views", _ACROSS, [(slot, 1, 1000) for slot in self._slots.values()])
        self._beside = self._split("beside", _DOWN, [(views, 1, 1), (topics, 0, px(_TOPICS_HEIGHT))])
        columns = [(editor, 0, px(_EDITOR_WIDTH - 18 * presenting)), (self._beside, 1, 1)]
        self._under = self._split("under", _DOWN, [(self._split("columns", _ACROSS, columns), 1, 1)])
        self._topics_card = topics
        self.setLayout(column(0, self._under, margin=px(4 if presenting else _GAP)))

    def suit(self, window: QSize) -> None:
        """In a squarish window the topics take the whole width, under the editor."""
        splitter = self._under if is_squarish(window) else self._beside
        if splitter.count() == 1:
            splitter.addWidget(self._topics_card)
            splitter.setSizes([1, self.theme.px(_TOPICS_HEIGHT)])

    def depends(self, document: Document) -> object:
        return document.view.maximised, document.view.topic, document.contours

    def refresh(self, document: Document) -> None:
        for name, slot in self._slots.items():
            slot.setVisible(document.view.maximised in (None, name))
        index = list(TOPICS).index(document.view.topic)
        self._tabs.setCurrentIndex(index)
        self._pages.setCurrentIndex(index)
        self._levels.show_text(contours.levels_text(document))

    def _plane_slot(self) -> Card:
        switches = map(self._actions.switch, ("box", "equal-scales", "lock"))
        footer = row(self.theme.px(6), label("r", "caption"), self._levels, STRETCH, *switches)
        return self._slot(self.views["plane"], "fit", column(self.theme.px(4), self._levels_bar, footer))

    def _surface_slot(self) -> Card:
        presets = (self._actions.button(f"camera-{name}") for name in ("top", "front", "first", "second"))
        return self._slot(
            self.views["surface"], "camera-home", row(self.theme.px(4), STRETCH, *presets, STRETCH)
        )

    def _slot(self, view: Canvas, command: str, footer: QLayout) -> Card:
        px = self.theme.px
        title = Readout(self.theme, f"{view.objectName()}-title", "text", strong=True)
        title.set_text(view.accessibleName())
        maximise = self._actions.button(f"maximise-{view.objectName()}")
        maximise.defaultAction().setIcon(QIcon(str(resource("icons", "maximise.svg"))))
        maximise.defaultAction().setIconVisibleInMenu(False)
        maximise.setIconSize(QSize(px(14), px(14)))
        maximise.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonIconOnly)
        header, below = QWidget(), QWidget()
        header.setLayout(row(0, title, self._actions.button(command), maximise))
        below.setLayout(footer)
        view.setMinimumSize(px(200), px(180))
        layout = column(0, header, view, below)
        layout.setStretch(1, 1)
        layout.setContentsMargins(px(2), px(5), px(2), px(5))
        for part in (header, below):
            part.setContentsMargins(px(8), 0, px(5), 0)
            if self._presenting:
                part.hide()
        return Card(layout)

    def _topics(self) -> Card:
        px, names = self.theme.px, list(TOPICS)
        self._tabs, self._pages = QTabBar(drawBase=False, expanding=False), QStackedLayout()
        for topic in TOPICS.values():
            self._tabs.addTab(_(topic.title))
            self._pages.addWidget(topic.panel(self.session))
        self._tabs.currentChanged.connect(
            lambda index: self.session.look(lambda view: replace(view, topic=names[index]))
        )
        layout = column(px(6), self._tabs, self._pages)
        layout.setContentsMargins(px(10), px(1), px(10), px(7))
        return Card(layout)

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
